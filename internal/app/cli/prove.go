package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/openqa-go/openqa/internal/app/launch"
	"github.com/openqa-go/openqa/internal/compile/generate"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/core/specpaths"
	"github.com/openqa-go/openqa/internal/report/report"
	"github.com/openqa-go/openqa/internal/run/prove"
	"github.com/openqa-go/openqa/internal/run/runlog"
	"github.com/openqa-go/openqa/internal/run/suite"
)

func proveCommand() *cli.Command {
	return &cli.Command{
		Name:      "prove",
		Usage:     "find the tests that cannot fail, by rerunning each with an action left out",
		ArgsUsage: "[paths...]",
		Description: "A path is a spec, a folder or a glob. FILE:LINE is the one test there.\n" +
			"It asks no model, heals nothing, and leaves the recordings and reports as they are.",
		Flags: slices.Concat([]cli.Flag{
			&cli.BoolFlag{Name: "quick", Usage: "leave a test alone once a check has noticed one action", DisableDefaultText: true},
			&cli.BoolFlag{Name: "every-action", Usage: "fail unless no action goes unnoticed", DisableDefaultText: true},
			&cli.BoolFlag{Name: "json", Usage: "print the verdicts as JSON", DisableDefaultText: true},
		}, settingFlags("url", "project", "tags", "grep", "shard", "workers", "timeout", "wait", "serial", "headed", "browser", "browser-path", "browser-url",
			"viewport", "device", "locale", "timezone", "headers", "ignore-https-errors", "origins", "server-command", "server-url",
			"exclude", "tests-dir", "state-dir", "output-dir", "verbose")),
		Action: proveTests,
	}
}

func proveTests(c *cli.Context) error {
	depth := prove.Every
	if c.Bool("quick") {
		depth = prove.Quick
	}
	if c.Bool("quick") && c.Bool("every-action") {
		return withCode(exitUsage, errors.New("--quick does not try every action: leave out it or --every-action"))
	}
	s, err := loadSettings(c)
	if err != nil {
		return err
	}
	s = prove.Settings(s)
	targets, specPaths, err := specTargets(s, c.Args().Slice())
	if err != nil {
		return err
	}
	generated, err := generate.Run(c.Context, s, generate.Options{Paths: specPaths, NoRepair: true, ForRun: true})
	if err != nil {
		return pathErrorCode(err)
	}

	// The run's log and reports go to a folder of their own.
	if s.ReportDir, err = os.MkdirTemp("", "openqa-prove-"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(s.ReportDir) }()
	s.Vars = maps.Clone(s.Vars)
	s.Vars["OPENQA_REPORT_DIR"], s.Vars[prove.Variable] = s.ReportDir, string(depth)

	printer := proofPrinter{w: c.App.Writer, verbose: s.Verbose}
	record := report.Queue(s, results.KindRun, "")
	record.Start()
	defer func() { _ = record.End(c.Context, nil) }() // its folder is about to go
	o := launch.Options{Targets: targets, Record: record, Generated: generated, Direct: suite.Options{Study: prove.Study(depth)}}
	o.OnEvent = func(e runlog.Event) {
		if e.Kind == runlog.TestDone && e.Test.Proof != nil && !c.Bool("json") && c.Context.Err() == nil {
			printer.test(e.Test)
		}
	}
	run, notReady := launch.Run(c.Context, s, o)
	switch {
	case c.Context.Err() != nil:
		return c.Context.Err()
	case run == nil || notReady != nil:
		return withUsageCode(notReady)
	}
	for _, problem := range run.Errors {
		fmt.Fprintln(c.App.ErrWriter, "openqa:", problem)
	}
	tally := prove.Count(run.Tests)
	if c.Bool("json") {
		out := json.NewEncoder(c.App.Writer)
		out.SetIndent("", "  ")
		if err := out.Encode(tally); err != nil {
			return err
		}
	} else {
		printer.summary(run.Tests, tally)
	}
	switch {
	case generated.Failed():
		return exit(exitUsage)
	case len(run.Errors) > 0, !tally.OK(), c.Bool("every-action") && tally.Gaps > 0:
		return exit(exitFailed)
	case tally.Verdicts[results.CanFail] == 0 && s.Shard == "":
		return withCode(exitFailed, errors.New("none of the tests could be tried, so nothing is proved"))
	}
	return nil
}

// specTargets is launch.Resolve for a command that takes specs alone.
func specTargets(s *settings.Settings, args []string) (targets []launch.Target, specPaths []string, err error) {
	if targets, specPaths, err = launch.Resolve(s, args); err != nil {
		return nil, nil, withUsageCode(err)
	}
	files, err := specpaths.Find(s)
	if err != nil {
		return nil, nil, err
	}
	specs, err := files.Select(s, specPaths)
	if err != nil {
		return nil, nil, pathErrorCode(err)
	}
	if targets = launch.Narrow(targets, specs); targets == nil {
		return nil, nil, withCode(exitUsage, errors.New("there is no spec here: this command takes specs, not hand-written Go tests"))
	}
	return targets, specPaths, nil
}
