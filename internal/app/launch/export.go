package launch

import (
	"context"
	"errors"
	"maps"
	"os"
	"strings"

	"github.com/openqa-go/openqa/internal/author/appserver"
	"github.com/openqa-go/openqa/internal/compile/export"
	"github.com/openqa-go/openqa/internal/compile/generate"
	"github.com/openqa-go/openqa/internal/core/noted"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/page/browser"
	"github.com/openqa-go/openqa/internal/report/report"
	"github.com/openqa-go/openqa/internal/run/prove"
)

// ExportOptions say what to export.
type ExportOptions struct {
	Targets   []Target
	SpecPaths []string // of the Targets, as Resolve gives them
	Package   string
	Untried   bool // leave the exported tests unrun
}

// Export runs tests while noting what they do, prints that as plain
// playwright-go, and runs the result. It asks no model, and leaves the
// recordings and reports as they are.
func Export(ctx context.Context, s *settings.Settings, o ExportOptions) (*export.Result, error) {
	if err := s.Missing(); err != nil {
		return nil, err
	}
	if projects := s.ProjectNames(); len(projects) > 1 {
		return nil, usageErrorf("an export is of one project: choose with --project among %s", strings.Join(projects, ", "))
	}
	generated, err := generate.Run(ctx, s, generate.Options{Paths: o.SpecPaths, NoRepair: true, ForRun: true})
	if err != nil {
		return nil, err
	}
	app, err := appserver.Start(ctx, s) // once for both runs
	if err != nil {
		return nil, err
	}
	defer app.Stop()
	run, err := runNoting(ctx, s, Options{Targets: o.Targets, Generated: generated})
	if err != nil {
		return nil, err
	}
	exported, err := export.Print(ctx, s, export.Options{Ran: run.Tests, Package: o.Package})
	if err != nil || o.Untried {
		return exported, err
	}
	env := s.Environ()
	if path, err := browser.Executable(browser.OptionsFrom(s)); err == nil && s.Browser == "chromium" {
		env = append(env, "BROWSER_PATH="+path)
	}
	if err = exported.Try(ctx, s.Root, env); errors.Is(err, export.ErrNotTried) {
		exported.Notes, err = append(exported.Notes, export.Note{Message: err.Error()}), nil
	}
	return exported, err
}

// runNoting runs tests on an app that is up, with reports in a folder that it removes.
func runNoting(ctx context.Context, s *settings.Settings, o Options) (_ *results.Run, err error) {
	s = prove.Settings(s)
	if s.ReportDir, err = os.MkdirTemp("", "openqa-export-"); err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(s.ReportDir) }()
	s.Server.Command, s.Shard, s.Vars = "", "", maps.Clone(s.Vars)
	s.Vars["OPENQA_REPORT_DIR"], s.Vars["OPENQA_SHARD"], s.Vars[noted.Variable] = s.ReportDir, "", "true"

	o.Record = report.Queue(s, results.KindRun, "")
	o.Record.Start()
	defer func() { _ = o.Record.End(ctx, nil) }() // its folder is about to go
	run, err := Run(ctx, s, o)
	if err = errors.Join(err, ctx.Err()); err != nil {
		return nil, err
	}
	return run, nil
}
