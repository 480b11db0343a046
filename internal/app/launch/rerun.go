package launch

import (
	"context"
	"errors"
	"slices"

	"github.com/openqa-go/openqa/codegen"
	"github.com/openqa-go/openqa/internal/core/prose"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/report/history"
	"github.com/openqa-go/openqa/internal/report/report"
	"github.com/openqa-go/openqa/internal/run/runlog"
)

// ErrNothingFailed says that a run left no test to run again.
var ErrNothingFailed = errors.New("no test failed in the last run")

// LastToRerun returns the last run, if it left tests that failed or never ran.
func LastToRerun(ctx context.Context, s *settings.Settings) (last history.Run, err error) {
	db, err := report.OpenHistory(ctx, s)
	if err == nil {
		defer func() { _ = db.Close() }()
		last, err = db.Last(ctx)
	}
	switch {
	case errors.Is(err, history.ErrNoRuns):
		return last, usageErrorf("--failed: %w", err)
	case err != nil, last.Failed+last.NotRun > 0:
		return last, err
	case last.State == results.RunPassed:
		return last, ErrNothingFailed
	}
	return last, usageErrorf("the last run did not pass, but names no test to run again, so leave out --failed: %s", prose.Line(last.Error, 200))
}

// Inherited returns the variables that aim a run with the settings s where first
// was aimed, lest failures on one server seem mended by a pass on another. An
// option that s sets stands, and so does its base URL if keepURL.
func Inherited(s *settings.Settings, first history.Run, keepURL bool) (map[string]string, error) {
	vars := map[string]string{}
	for _, option := range first.Request.Options {
		if s.Vars[option.Variable] == "" {
			vars[option.Variable] = option.Value
		}
	}
	asked, recorded := first.Request, first.Request.Kind != ""
	switch {
	case keepURL, recorded && asked.URL == runlog.Heading(s).Request.URL:
	case asked.URLMasked, !recorded && !isStartPage(s, first.BaseURL):
		return nil, usageErrorf("the history does not hold the whole base URL of the run at %s: give that URL again", first.BaseURL)
	case recorded:
		vars["BASE_URL"] = asked.URL
	}
	return vars, nil
}

// isStartPage reports whether a spec starts at address under s. A history of
// version 1 knows only that page, and not what the run was asked.
func isStartPage(s *settings.Settings, address string) bool {
	specs := []codegen.ManifestSpec{{}}
	if manifest, err := codegen.ReadManifest(s.OutputDir); err == nil {
		specs = append(specs, manifest.Specs...)
	}
	return address == "" || slices.ContainsFunc(specs, func(spec codegen.ManifestSpec) bool {
		own, _, _ := s.BaseURL(spec.URL)
		return own == address
	})
}

// failuresIn returns, by file, the names of the tests that failed in the run id
// or that it never got to.
func failuresIn(ctx context.Context, s *settings.Settings, id string) (map[string][]string, error) {
	db, err := history.OpenExisting(ctx, s.ReportDir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = db.Close() }()
	tests, err := db.Tests(ctx, id)
	names := map[string][]string{}
	for _, test := range tests {
		if test.Status == results.Failed || test.Status == results.NotRun {
			names[test.File] = append(names[test.File], test.Name)
		}
	}
	return names, err
}
