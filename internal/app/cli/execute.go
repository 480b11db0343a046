package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/openqa-go/openqa/internal/app/launch"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/report/report"
)

const pathsHelp = "A path is a spec, a hand-written Go test file, a folder or a glob. FILE:LINE is the one test there."

func executeCommand() *cli.Command {
	return &cli.Command{
		Name:        "execute",
		Usage:       "run the generated tests, and write the reports",
		ArgsUsage:   "[paths...]",
		Description: pathsHelp,
		Flags:       executeFlags(),
		Action: selecting(func(c *cli.Context, s *settings.Settings, o launch.Options, _ []string) error {
			return executeRecorded(c, s, o)
		}),
	}
}

func executeFlags() []cli.Flag {
	return append([]cli.Flag{
		&cli.BoolFlag{Name: "failed", Usage: "run only the tests that failed last time", DisableDefaultText: true},
		&cli.BoolFlag{Name: "open", Usage: "open the HTML report afterwards", DisableDefaultText: true},
	}, settingFlags()...)
}

// executeRecorded is executeTests as a run of its own.
func executeRecorded(c *cli.Context, s *settings.Settings, o launch.Options) error {
	return recorded(c, s, results.KindRun, o.Title(s), func(record *report.Recorder) error {
		o.Record = record
		return executeTests(c, s, o)
	})
}

// executeTests runs the tests that o selects, printing as they go. Its error
// has the run's exit code.
func executeTests(c *cli.Context, s *settings.Settings, o launch.Options) error {
	printer := newProgress(c.App.Writer, s.Verbose)
	o.OnStart, o.OnEvent, o.OnNotice = printer.Start, printer.Event, printer.Notice
	s = pauseAtPrompt(c, s, &o.Direct, printer)
	run, err := launch.Run(c.Context, s, o)
	printer.Close()
	if run == nil {
		return withUsageCode(err)
	}

	reports := fromWorkingDir(s.ReportDir)
	printer.Summary(run, reports)
	if o.Record.Reported() {
		fmt.Fprintln(c.App.Writer, "Report:", filepath.Join(reports, report.LatestHTML))
	}
	if c.Bool("open") && o.Record.Reported() && !run.Interrupted {
		if err := report.Open(s); err != nil {
			fmt.Fprintln(c.App.ErrWriter, "warning:", err)
		}
	}
	switch {
	case err != nil: // the summary has shown it
		return exit(exitEnvironment)
	case c.Context.Err() != nil:
		return exit(exitInterrupted)
	case !run.OK():
		return exit(exitFailed)
	case !o.Record.Reported(): // a warning has said why
		return exit(exitEnvironment)
	}
	return nil
}

// withUsageCode gives err the code of bad usage, if that is its cause.
func withUsageCode(err error) error {
	if _, ok := errors.AsType[*launch.UsageError](err); ok {
		return withCode(exitUsage, err)
	}
	return err
}

// fromWorkingDir shortens a path that lies below the working folder.
func fromWorkingDir(path string) string {
	dir, _ := os.Getwd() // without it, Rel fails
	if rel, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(rel) {
		return rel
	}
	return path
}
