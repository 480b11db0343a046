// Package author turns flows into spec files, keeping only the tests that
// replay with no model and can fail.
package author

import (
	"cmp"
	"context"
	"os"
	"slices"

	"github.com/openqa-go/openqa/internal/author/appserver"
	"github.com/openqa-go/openqa/internal/author/explore"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/run/recording"
	"github.com/openqa-go/openqa/internal/run/runlog"
)

// Options adapt Generate and Write.
type Options struct {
	explore.Options

	// DryRun saves no spec, recording or finding. The Result has the sources.
	DryRun bool

	// OnRun is told, from many goroutines, of the runs that record the tests.
	// If the settings ask for all screenshots, those are kept in the report folder.
	OnRun func(runlog.Event)

	// OnTest is told of each test's verdict.
	OnTest func(Test)
}

// A Test is what became of a flow.
type Test struct {
	Flow  explore.Flow `json:"flow"` // as it was verified
	File  string       `json:"file"` // from the project's root
	Kept  bool         `json:"kept"`
	Saved bool         `json:"saved,omitempty"` // by an earlier exploration, and left as it is
	Why   string       `json:"why,omitempty"`   // it was not kept
}

// A File is a spec.
type File struct {
	Path      string `json:"path"`                // from the project's root, with forward slashes
	Edited    bool   `json:"edited,omitempty"`    // by somebody, and so left as it was
	Unchanged bool   `json:"unchanged,omitempty"` // an earlier exploration wrote it, and this one has nothing to add
	Source    string `json:"source,omitempty"`

	// Recordings are what its lock file holds or, after a dry run, is to hold.
	Recordings []results.Recording `json:"-"`
}

// A Result is what was found and written.
type Result struct {
	*explore.Result
	Tests  []Test `json:"tests"`
	Files  []File `json:"files"`
	Report string `json:"report,omitempty"` // the file that has the Findings with their evidence
}

// Generate explores an app, and writes a spec for each kind of flow that it
// has, or adds to the one that is there. With ErrNothingKept it also returns a Result.
func Generate(ctx context.Context, s *settings.Settings, o Options) (*Result, error) {
	return run(ctx, s, o, func() (*explore.Result, error) { return explore.Run(ctx, s, o.Options) })
}

// Write makes one spec of a scenario, as Generate does.
func Write(ctx context.Context, s *settings.Settings, scenario string, o Options) (*Result, error) {
	return run(ctx, s, o, func() (*explore.Result, error) { return explore.Describe(ctx, s, scenario, o.Options) })
}

// An author is the state of one Generate or Write.
type author struct {
	settings    *settings.Settings
	drafts      *settings.Settings // of the runs that verify
	options     Options
	store       *recording.Store // in a scratch folder
	frozenStore *recording.Store // the same, for the runs that prove
	result      *Result
}

func run(ctx context.Context, s *settings.Settings, o Options, find func() (*explore.Result, error)) (*Result, error) {
	server, err := appserver.Start(ctx, s)
	if err != nil {
		return nil, err
	}
	defer server.Stop()
	found, err := find()
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "openqa-author-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()

	a := &author{settings: s, drafts: explore.DraftSettings(s, found.BaseURL, scratch), options: o, result: &Result{Result: found}}
	if s.Screenshots == "all" {
		a.drafts.ReportDir = s.ReportDir
	}
	if err := a.openStore(scratch); err != nil {
		return nil, err
	}
	isScenario := len(found.Pages) == 0 // only an exploration captures pages
	if !isScenario {
		if err := a.recheckSaved(ctx); err != nil {
			return nil, err
		}
	}
	open, err := a.place()
	if err == nil {
		err = a.verify(ctx, open)
	}
	if err == nil {
		err = cmp.Or(a.save(), a.saveFindings())
	}
	switch {
	case err != nil:
		return nil, err
	case !slices.ContainsFunc(a.result.Files, func(f File) bool { return f.Edited || f.Source != "" }):
		return a.result, ErrNothingKept
	}
	return a.result, nil
}

func (a *author) emit(e explore.Event) {
	if a.options.OnEvent != nil {
		a.options.OnEvent(e)
	}
}

func (a *author) report(f explore.Finding) {
	a.result.Findings = append(a.result.Findings, f)
	a.emit(explore.Event{Finding: &f})
}
