package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/openqa-go/openqa/internal/app/launch"
	"github.com/openqa-go/openqa/internal/author/appserver"
	"github.com/openqa-go/openqa/internal/compile/generate"
	"github.com/openqa-go/openqa/internal/compile/scaffold"
	"github.com/openqa-go/openqa/internal/core/settings"
)

func runCommand() *cli.Command {
	return &cli.Command{
		Name:        "run",
		Usage:       "generate, then execute; given a URL, write the specs first",
		ArgsUsage:   "[paths...] or URL",
		Description: pathsHelp,
		Flags: slices.Concat([]cli.Flag{
			&cli.BoolFlag{Name: "watch", Aliases: []string{"w"}, Usage: "rerun the tests of each spec that changes", DisableDefaultText: true},
		}, generateFlags(), exploreFlags(), executeFlags()),
		Action: orURL(func(c *cli.Context) error {
			s, err := loadSettings(c)
			if err != nil {
				return err
			}
			return runPaths(c, s, c.Args().Slice())
		}, runPaths),
	}
}

// runPaths generates and runs the tests at paths. A bad spec does not keep the
// others from running: it fails in the report, and decides the exit code.
func runPaths(c *cli.Context, s *settings.Settings, paths []string) error {
	targets, specPaths, err := launch.Resolve(s, paths)
	if err != nil {
		return withUsageCode(err)
	}
	o := launch.Options{Targets: targets, Failed: c.Bool("failed")}
	if c.Bool("watch") {
		return watchTests(c, s, specPaths, o)
	}

	var generated generate.Result
	if len(paths) == 0 || len(specPaths) > 0 {
		generated, err = generateSpecs(c, s, specPaths)
	} else {
		err = scaffold.Refresh(c.Context, s.Root)
	}
	if err != nil {
		return err
	}
	err = executeTests(c, s, o)
	if generated.Failed() && (err == nil || codeOf(err) == exitFailed) {
		return exit(exitUsage)
	}
	return err
}

// watchTests runs the tests that o selects, and then those of each spec that
// changes. The app stays up in between.
func watchTests(c *cli.Context, s *settings.Settings, specPaths []string, o launch.Options) error {
	if err := s.Missing(); err != nil {
		return err
	}
	server, err := appserver.Start(c.Context, s)
	if err != nil {
		return err
	}
	defer server.Stop()
	first := true
	return watchSpecs(c, specPaths, func(s *settings.Settings, result generate.Result) {
		next := o
		if !first {
			if next = (launch.Options{Targets: launch.Narrow(o.Targets, result.Changed)}); next.Targets == nil {
				return
			}
		}
		first = false
		err := executeTests(c, s, next)
		if err != nil && err.Error() != "" && !errors.Is(err, c.Context.Err()) {
			fmt.Fprintln(c.App.ErrWriter, "openqa:", err)
		}
	})
}
