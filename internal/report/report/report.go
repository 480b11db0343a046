// Package report writes what a run found as JSON, HTML, Markdown and JUnit XML.
package report

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"

	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/model/provider"
	"github.com/openqa-go/openqa/internal/report/diagnose"
	"github.com/openqa-go/openqa/internal/report/history"
	"github.com/openqa-go/openqa/internal/run/runlog"
)

// The last run's reports, in the report folder.
const (
	LatestJSON     = "latest.json"
	LatestHTML     = "latest.html"
	LatestMarkdown = "latest.md"
	JUnit          = "junit.xml"
)

// Each run's own reports, in runlog.Dir. RunHTML refers to artifacts through
// the report folder, two levels up.
const (
	RunJSON = "run.json"
	RunHTML = "report.html"
)

// trailLength is how many earlier results the HTML shows beside a failure.
const trailLength = 10

// Finish ends a run that had no Recorder, such as a merge or a plain `go test`:
// it gives the failures their causes, adds the run to the history, writes its
// reports and prunes old runs. It does as much of that as it can, also when ctx
// has ended, and may be repeated for one run.
func Finish(ctx context.Context, s *settings.Settings, run *results.Run) error {
	if run.ID == "" {
		run.ID = runlog.NewID()
	}
	if err := checkID(run.ID); err != nil {
		return err
	}
	explain(ctx, s, run, allReports)
	_, err := publish(ctx, s, run, allReports)
	return err
}

// A reportSet says which of a run's reports to write.
type reportSet struct{ latest, own bool }

var (
	noReports  = reportSet{}
	latestOnly = reportSet{latest: true}
	ownOnly    = reportSet{own: true}
	allReports = reportSet{latest: true, own: true}
)

// conclude gives run its final state.
func conclude(run *results.Run) {
	if run.Version = results.Version; run.Tests == nil {
		run.Tests = []results.Test{}
	}
	for i := range run.Tests {
		if run.Interrupted {
			run.Tests[i].ExcuseIfStopped()
		}
	}
	run.State = run.Verdict()
}

// explain concludes run, and gives its failures their causes.
func explain(ctx context.Context, s *settings.Settings, run *results.Run, reports reportSet) {
	conclude(run)
	diagnose.Explain(run)
	if wantsOpinions(ctx, s, run) {
		// Should the process be killed while it waits, the results are out already.
		_ = writeReports(s, run, nil, reports)
		// An opinion is an extra: a model that fails leaves the rules' causes standing.
		_ = consult(ctx, s, run)
	}
}

// publish writes run's reports, and then its record, so that whoever reads that
// it has ended also finds them.
func publish(ctx context.Context, s *settings.Settings, run *results.Run, reports reportSet) (written bool, err error) {
	ctx = context.WithoutCancel(ctx)
	if reports != noReports {
		var earlier trails
		_ = withHistory(ctx, s, func(ctx context.Context, db *history.DB) (err error) { // recording meets the same error
			earlier, err = db.Trails(ctx, run, trailLength)
			return err
		})
		writeErr := writeReports(s, run, earlier, reports)
		written, err = writeErr == nil, errors.Join(writeErr, prune(s, run.ID), addStepSummary(s, run))
	}
	return written, errors.Join(err, withHistory(ctx, s, func(ctx context.Context, db *history.DB) error { return db.Record(ctx, run) }))
}

func checkID(id string) error {
	if !filepath.IsLocal(id) || filepath.Base(id) != id || id == "." {
		return fmt.Errorf("%q cannot be a run's ID", id)
	}
	return nil
}

func wantsOpinions(ctx context.Context, s *settings.Settings, run *results.Run) bool {
	return s.Model != "" && !s.Frozen && !run.Frozen && !run.Interrupted && ctx.Err() == nil &&
		(s.MaxTokens == 0 || tokens(run.Usage) < s.MaxTokens) && len(diagnose.Unasked(run)) > 0
}

func tokens(u results.Usage) int { return u.InputTokens + u.OutputTokens }

func consult(ctx context.Context, s *settings.Settings, run *results.Run) error {
	p, err := provider.New(s)
	if err != nil {
		return err
	}
	if closer, ok := p.(io.Closer); ok {
		defer func() { _ = closer.Close() }()
	}
	if run.Model == "" {
		run.Model = s.Model
	}
	return diagnose.Consult(ctx, p, run)
}

type trails = map[history.TestID][]results.Status

func withHistory(ctx context.Context, s *settings.Settings, use func(context.Context, *history.DB) error) error {
	db, err := history.Open(ctx, s.ReportDir)
	if err != nil {
		return err
	}
	return errors.Join(use(ctx, db), db.Close())
}

func writeReports(s *settings.Settings, run *results.Run, earlier trails, reports reportSet) error {
	latest := func(name string) string { return filepath.Join(s.ReportDir, name) }
	own := func(name string) string { return filepath.Join(runlog.Dir(s, run.ID), name) }
	page := sync.OnceValues(func() (*htmlPage, error) { return newHTMLPage(run, earlier, s.ReportDir) })
	html := func(base string) func() ([]byte, error) {
		return func() ([]byte, error) {
			p, err := page()
			if err != nil {
				return nil, err
			}
			return p.render(base), nil
		}
	}
	asJSON := sync.OnceValues(func() ([]byte, error) { return encodeJSON(run) })
	outputs := []struct {
		wanted bool
		path   string
		render func() ([]byte, error)
	}{
		{reports.latest, latest(LatestJSON), asJSON},
		{reports.latest, latest(JUnit), func() ([]byte, error) { return junit(run, s.Root, s.ReportDir) }},
		{reports.latest, latest(LatestMarkdown), func() ([]byte, error) { return markdown(run), nil }},
		{reports.latest, latest(LatestHTML), html("")},
		{reports.own, own(RunJSON), asJSON},
		{reports.own, own(RunHTML), html("../../")},
	}
	errs := make([]error, len(outputs))
	var wg sync.WaitGroup
	for i, out := range outputs {
		if !out.wanted {
			continue
		}
		wg.Go(func() {
			data, err := out.render()
			if err == nil {
				err = atomicfile.Write(out.path, data, 0o644)
			}
			if errs[i] = err; err != nil {
				// No report is better than the previous run's, which may be green.
				_ = os.Remove(out.path)
			}
		})
	}
	wg.Wait()
	return errors.Join(errs...)
}

func encodeJSON(run *results.Run) ([]byte, error) {
	data, err := json.MarshalIndent(run, "", "  ")
	return append(data, '\n'), err
}

// Read reads a JSON report.
func Read(path string) (*results.Run, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var run results.Run
	if err := json.Unmarshal(data, &run); err != nil {
		return nil, fmt.Errorf("%s is not a report of openqa's: %w", path, err)
	}
	if run.Version != results.Version {
		return nil, fmt.Errorf("%s has format version %d, and this openqa reads version %d", path, run.Version, results.Version)
	}
	return &run, nil
}

// addStepSummary adds the Markdown to a GitHub Actions job's summary.
func addStepSummary(s *settings.Settings, run *results.Run) error {
	path, _ := s.Lookup("GITHUB_STEP_SUMMARY")
	if path == "" {
		return nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	if err == nil {
		_, err = fmt.Fprintf(file, "\n%s", markdown(run))
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		return fmt.Errorf("add to GITHUB_STEP_SUMMARY: %w", err)
	}
	return nil
}
