package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/openqa-go/openqa/internal/compile/generate"
	"github.com/openqa-go/openqa/internal/compile/gomodule"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/core/specpaths"
)

func generateCommand() *cli.Command {
	return &cli.Command{
		Name:      "generate",
		Usage:     "turn specs into Go tests; given a URL, write the specs first",
		ArgsUsage: "[files, folders or globs...] or URL",
		Flags: slices.Concat([]cli.Flag{
			&cli.BoolFlag{Name: "watch", Aliases: []string{"w"}, Usage: "generate again on every change", DisableDefaultText: true},
			&cli.BoolFlag{Name: "check", Usage: "write nothing, and exit 1 if the output is out of date", DisableDefaultText: true},
		}, generateFlags(), exploreFlags(), settingFlags(append([]string{"output-dir"}, browsingSettings...)...)),
		Action: orURL(generateAction, generateExplored),
	}
}

// generateFlags returns the flags of every command that generates.
func generateFlags() []cli.Flag {
	return []cli.Flag{
		&cli.BoolFlag{Name: "fix", Usage: "write the model's repairs of syntax errors to the sources", DisableDefaultText: true},
		&cli.BoolFlag{Name: "no-repair", Usage: "do not ask the model to repair syntax errors", DisableDefaultText: true},
		&cli.StringFlag{Name: "format", Value: "text", Usage: "print problems as `FORMAT`: text, or github for annotations"},
	}
}

// generateOptions reads generateFlags.
func generateOptions(c *cli.Context, paths []string) (generate.Options, error) {
	opts := generate.Options{Paths: paths, Check: c.Bool("check"), Fix: c.Bool("fix"), NoRepair: c.Bool("no-repair"), ForRun: c.Command.Name == "run"}
	var err error
	switch format := c.String("format"); {
	case format != "text" && format != "github":
		err = fmt.Errorf("--format is text or github, not %q", format)
	case opts.Check && (opts.Fix || c.Bool("watch")):
		err = errors.New("--check writes nothing, so it cannot go with --fix or --watch")
	case opts.Fix && opts.NoRepair:
		err = errors.New("--fix writes repairs, so it cannot go with --no-repair")
	}
	return opts, withCode(exitUsage, err)
}

func generateAction(c *cli.Context) error {
	s, err := loadSettings(c)
	if err != nil {
		return err
	}
	if c.Bool("watch") {
		return watchSpecs(c, s, c.Args().Slice(), nil)
	}
	result, err := generateSpecs(c, s, c.Args().Slice())
	switch {
	case err != nil:
		return err
	case result.Failed():
		return exit(exitUsage)
	case len(result.Stale) > 0:
		return exit(exitFailed)
	case len(result.Specs)+len(result.Removed) == 0:
		return withCode(exitUsage, fmt.Errorf("there is no spec (*.spec.yaml, *.spec.yml or *.feature) in %s: `openqa init` writes a first one", s.Root))
	}
	return nil
}

// generateSpecs generates the specs at paths, and prints what came of it. The
// caller picks the exit code for a Result that Failed.
func generateSpecs(c *cli.Context, s *settings.Settings, paths []string) (generate.Result, error) {
	opts, err := generateOptions(c, paths)
	if err != nil {
		return generate.Result{}, err
	}
	result, err := generate.Run(c.Context, s, opts)
	if err == nil {
		printGenerated(c, s, result)
	}
	return result, pathErrorCode(err)
}

// watchSpecs generates the specs at paths on every change, until c.Context
// ends. It calls then, if not nil, after printing each pass.
func watchSpecs(c *cli.Context, s *settings.Settings, paths []string, then func(*settings.Settings, generate.Result)) error {
	opts, err := generateOptions(c, paths)
	if err != nil {
		return err
	}
	load := func() (*settings.Settings, error) { return loadSettings(c) }
	return pathErrorCode(generate.Watch(c.Context, s, load, opts, func(s *settings.Settings, result generate.Result, err error) {
		if err != nil {
			fmt.Fprintln(c.App.ErrWriter, "openqa:", err)
		} else if printGenerated(c, s, result); then != nil {
			then(s, result)
		}
		if c.Context.Err() == nil {
			fmt.Fprintln(c.App.Writer, "Watching for changes. Press Ctrl-C to stop.")
		}
	}))
}

func pathErrorCode(err error) error {
	if _, ok := errors.AsType[*specpaths.PathError](err); ok || errors.Is(err, gomodule.ErrNoProject) {
		return withCode(exitUsage, err)
	}
	return err
}
