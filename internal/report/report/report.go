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

// Finish gives run's failures their causes, adds it to the history, writes its
// reports and prunes old runs. It does as much of that as it can, also when
// ctx has ended, and may be repeated for one run.
func Finish(ctx context.Context, s *settings.Settings, run *results.Run) error {
	if run.ID == "" {
		run.ID = runlog.NewID()
	}
	if err := checkID(run.ID); err != nil {
		return err
	}
	if run.Version = results.Version; run.Tests == nil {
		run.Tests = []results.Test{}
	}
	diagnose.Explain(run)
	if wantsOpinions(ctx, s, run) {
		// Should the process be killed while it waits, the reports must not be the previous run's.
		_ = writeReports(s, run, nil)
		// An opinion is an extra: a model that fails leaves the rules' causes standing.
		_ = consult(ctx, s, run)
	}
	trails, historyErr := record(context.WithoutCancel(ctx), s, run)
	return errors.Join(prune(s, run.ID), writeReports(s, run, trails), addStepSummary(s, run), historyErr)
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

func record(ctx context.Context, s *settings.Settings, run *results.Run) (trails, error) {
	db, err := history.Open(ctx, s.ReportDir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = db.Close() }()
	if err := db.Record(ctx, run); err != nil {
		return nil, err
	}
	return db.Trails(ctx, run, trailLength)
}

func writeReports(s *settings.Settings, run *results.Run, earlier trails) error {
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
	outputs := []struct {
		render func() ([]byte, error)
		paths  []string
	}{
		{func() ([]byte, error) { return encodeJSON(run) }, []string{latest(LatestJSON), own(RunJSON)}},
		{func() ([]byte, error) { return junit(run, s.Root, s.ReportDir) }, []string{latest(JUnit)}},
		{func() ([]byte, error) { return markdown(run), nil }, []string{latest(LatestMarkdown)}},
		{html(""), []string{latest(LatestHTML)}},
		{html("../../"), []string{own(RunHTML)}},
	}
	errs := make([]error, len(outputs))
	var wg sync.WaitGroup
	for i, out := range outputs {
		wg.Go(func() {
			data, err := out.render()
			for _, path := range out.paths {
				if err == nil {
					err = atomicfile.Write(path, data, 0o644)
				}
			}
			if errs[i] = err; err != nil {
				// No report is better than the previous run's, which may be green.
				_ = os.Remove(out.paths[0])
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
