package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/openqa-go/openqa/internal/app/launch"
	"github.com/openqa-go/openqa/internal/author/appserver"
	"github.com/openqa-go/openqa/internal/author/author"
	"github.com/openqa-go/openqa/internal/compile/generate"
	"github.com/openqa-go/openqa/internal/compile/scaffold"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/report/report"
)

func runCommand() *cli.Command {
	return &cli.Command{
		Name:        "run",
		Usage:       "generate the tests and run them; given a URL, write the specs first",
		ArgsUsage:   "[paths...] or URL",
		Description: pathsHelp,
		Flags: slices.Concat([]cli.Flag{
			&cli.BoolFlag{Name: "watch", Aliases: []string{"w"}, Usage: "rerun the tests of each spec that changes", DisableDefaultText: true},
		}, generateFlags(), exploreFlags(), executeFlags()),
		Action: orURL(selecting(runSelected), runExplored),
	}
}

func runSelected(c *cli.Context, s *settings.Settings, o launch.Options, specPaths []string) error {
	if c.Bool("watch") {
		return watchTests(c, s, specPaths, o)
	}
	return recorded(c, s, results.KindRun, o.Title(s), func(record *report.Recorder) error {
		o.Record = record
		return generateAndExecute(c, s, o, specPaths)
	})
}

// runExplored writes an app's specs and runs them, as one run.
func runExplored(c *cli.Context, s *settings.Settings, o author.Options) error {
	return recorded(c, s, results.KindExplore, launch.ExploreTitle, func(record *report.Recorder) error {
		return writeSpecs(c, s, launch.Recorded(s, record, o), record.Spend, func(paths []string) error {
			targets, specPaths, err := launch.Resolve(s, paths)
			if err != nil {
				return withUsageCode(err)
			}
			return generateAndExecute(c, s, launch.Options{Targets: targets, Record: record}, specPaths)
		})
	})
}

// generateAndExecute runs the tests that o selects. A bad spec does not keep the
// others from running: it fails in the report, and decides the exit code.
func generateAndExecute(c *cli.Context, s *settings.Settings, o launch.Options, specPaths []string) (err error) {
	if len(o.Targets) == 0 || len(specPaths) > 0 {
		o.Generated, err = generateSpecs(c, s, specPaths)
	} else {
		err = scaffold.Refresh(c.Context, s.Root)
	}
	if err != nil {
		return err
	}
	err = executeTests(c, s, o)
	if o.Generated.Failed() && (err == nil || codeOf(err) == exitFailed) {
		return exit(exitUsage)
	}
	return err
}

// watchTests runs the tests that o selects, and then those of each spec that
// changes. The app and the browser stay up in between.
func watchTests(c *cli.Context, s *settings.Settings, specPaths []string, o launch.Options) error {
	if err := s.Missing(); err != nil {
		return err
	}
	server, err := appserver.Start(c.Context, s)
	if err != nil {
		return err
	}
	defer server.Stop()
	browsers := &launch.Browsers{}
	defer browsers.Close()
	first := true
	return watchSpecs(c, s, specPaths, func(s *settings.Settings, result generate.Result) {
		next := o
		if !first {
			if next = (launch.Options{Targets: launch.Narrow(o.Targets, result.Changed)}); next.Targets == nil {
				return
			}
		}
		first, next.Generated, next.Browsers, next.OwnsApp = false, result, browsers, server.Started()
		err := executeRecorded(c, s, next)
		browsers.Anticipate()
		if err != nil && err.Error() != "" && !errors.Is(err, c.Context.Err()) {
			fmt.Fprintln(c.App.ErrWriter, "openqa:", err)
		}
	})
}
