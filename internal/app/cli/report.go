package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/openqa-go/openqa/internal/core/prose"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/report/history"
	"github.com/openqa-go/openqa/internal/report/report"
	"github.com/openqa-go/openqa/internal/run/runlog"
)

func reportCommand() *cli.Command {
	return &cli.Command{
		Name:      "report",
		Usage:     "write the reports of the last run, merge those of shards, or print insights",
		ArgsUsage: "[--merge PATH...]",
		Flags: append([]cli.Flag{
			&cli.BoolFlag{Name: "open", Usage: "open the HTML report", DisableDefaultText: true},
			&cli.BoolFlag{Name: "merge", Usage: "join the shards' report folders in or under each PATH; exit 1 unless all are there and green", DisableDefaultText: true},
			&cli.BoolFlag{Name: "insights", Usage: "print trends from the history, and write nothing", DisableDefaultText: true},
			&cli.IntFlag{Name: "last", Value: history.DefaultWindow, Usage: "with --insights, look at the last `N` runs"},
			&cli.BoolFlag{Name: "json", Usage: "with --insights, print JSON", DisableDefaultText: true},
		}, settingFlags("report-dir", "output-dir", "keep-runs", "model", "frozen")...),
		Action: reportAction,
	}
}

func reportAction(c *cli.Context) error {
	if err := checkReportUsage(c); err != nil {
		return withCode(exitUsage, err)
	}
	s, err := loadSettings(c)
	if err != nil {
		return err
	}
	if c.Bool("insights") {
		return printInsights(c, s)
	}

	var run *results.Run
	if c.Bool("merge") {
		run, err = report.Merge(s, c.Args().Slice())
	} else {
		run, err = report.Last(c.Context, s)
	}
	if err != nil && (c.Bool("merge") || errors.Is(err, runlog.ErrNoRun)) {
		return withCode(exitUsage, err)
	} else if err != nil {
		return err
	}
	if err := report.Finish(c.Context, s, run); err != nil {
		return err
	}

	fmt.Fprintf(c.App.Writer, "Run of %s: %s\n", run.Started.Local().Format(time.DateTime), report.Headline(run))
	for _, text := range run.Errors {
		fmt.Fprintln(c.App.ErrWriter, "error:", prose.Printable(text))
	}
	fmt.Fprintln(c.App.Writer, "Report:", filepath.Join(s.ReportDir, report.LatestHTML))
	if c.Bool("open") {
		if err := report.Open(s); err != nil {
			fmt.Fprintln(c.App.ErrWriter, "warning:", err)
		}
	}
	if c.Bool("merge") && !run.OK() {
		return exit(exitFailed)
	}
	return nil
}

func checkReportUsage(c *cli.Context) error {
	switch insights, merge := c.Bool("insights"), c.Bool("merge"); {
	case insights && (merge || c.Bool("open")):
		return errors.New("--insights goes with neither --merge nor --open")
	case !insights && (c.IsSet("last") || c.Bool("json")):
		return errors.New("--last and --json go with --insights")
	case c.Int("last") < 1:
		return errors.New("--last must be 1 or more")
	case merge && !c.Args().Present():
		return errors.New("--merge needs the shards' report folders, or a folder that holds them")
	case !merge && c.Args().Present():
		return fmt.Errorf("report takes paths, such as %q, only with --merge", c.Args().First())
	}
	return nil
}

func printInsights(c *cli.Context, s *settings.Settings) error {
	db, err := report.OpenHistory(c.Context, s)
	if errors.Is(err, history.ErrNoRuns) {
		return withCode(exitUsage, fmt.Errorf("%w in %s: use `openqa run`, or `openqa report` after `go test`", err, s.ReportDir))
	} else if err != nil {
		return err
	}
	defer func() { _ = db.Close() }()
	insights, err := db.Insights(c.Context, c.Int("last"))
	if err != nil {
		return err
	}
	if c.Bool("json") {
		return json.NewEncoder(c.App.Writer).Encode(insights)
	}
	return report.WriteInsights(c.App.Writer, insights)
}
