package cli

import (
	"errors"
	"fmt"
	"maps"

	"github.com/urfave/cli/v2"

	"github.com/openqa-go/openqa/internal/app/launch"
	"github.com/openqa-go/openqa/internal/compile/gomodule"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/report/report"
)

// recorded does work as one run of the history, however that ends.
func recorded(c *cli.Context, s *settings.Settings, kind results.RunKind, title string, work func(*report.Recorder) error) error {
	if err := gomodule.CheckProject(s.Root); err != nil { // before the history is written into an app's folder
		return withCode(exitUsage, err)
	}
	record := report.Queue(s, kind, title)
	record.Start()
	err := work(record)
	if unsaved := record.End(c.Context, err); unsaved != nil {
		fmt.Fprintln(c.App.ErrWriter, "warning:", unsaved)
	}
	return err
}

// selecting returns the action of a command that runs the tests which its
// paths and --failed select. With --failed, it runs them where they failed.
func selecting(run func(c *cli.Context, s *settings.Settings, o launch.Options, specPaths []string) error) cli.ActionFunc {
	return func(c *cli.Context) error {
		s, err := loadSettings(c)
		if err != nil {
			return err
		}
		var o launch.Options
		var specPaths []string
		o.Targets, specPaths, err = launch.Resolve(s, c.Args().Slice())
		if err == nil && c.Bool("failed") {
			s, o.RerunOf, err = asLastRun(c, s)
		}
		if errors.Is(err, launch.ErrNothingFailed) {
			fmt.Fprintln(c.App.Writer, "Nothing to rerun:", err)
			return nil
		} else if err != nil {
			return withUsageCode(err)
		}
		return run(c, s, o, specPaths)
	}
}

// asLastRun returns s with what the last run was given, and that run's ID.
func asLastRun(c *cli.Context, s *settings.Settings) (*settings.Settings, string, error) {
	last, err := launch.LastToRerun(c.Context, s)
	if err != nil {
		return nil, "", err
	}
	vars, err := launch.Inherited(s, last, c.IsSet("url"))
	if err != nil {
		return nil, "", err
	}
	maps.Copy(vars, flagVariables(c))
	s, err = settings.Load(s.Root, vars)
	return s, last.ID, withCode(exitUsage, err)
}
