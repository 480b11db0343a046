// Package suite runs Specs: it orders their tests, hooks and fixtures, retries
// what fails, and logs the results. It leaves each step to a session, and
// needs no `go test`.
package suite

import (
	"context"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/secret"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/model/provider"
	"github.com/openqa-go/openqa/internal/page/browser"
	"github.com/openqa-go/openqa/internal/run/recording"
	"github.com/openqa-go/openqa/internal/run/runlog"
	"github.com/openqa-go/openqa/internal/run/selection"
)

// Options adapt a Runner. The zero value logs nothing and follows the settings.
type Options struct {
	// RunID names the run to join, whose log then gets the results.
	RunID string

	Provider provider.Provider // instead of the model that the settings name
	Store    *recording.Store  // instead of the project's recordings
	Pool     *browser.Pool     // instead of the process's browser

	// Prepare is given each new context before its first step.
	Prepare func(*browser.Context) error

	// Study, if set, runs each test its own way, from many goroutines.
	Study Study

	// Pause, if set, is given each test that has failed for the last time, or
	// has reached the Breakpoint. The test's teardown waits for it to return.
	Pause func(context.Context, *Paused)

	// Breakpoint, if set, is how many of a test's own steps run before it stops.
	Breakpoint *int

	// OnEvent is told of each event, from many goroutines.
	OnEvent func(runlog.Event)
}

// A Runner runs the Specs of one project. It is safe for concurrent use.
type Runner struct {
	settings  *settings.Settings
	options   Options // with the defaults filled in
	id        string
	log       *runlog.Writer
	gate      *gate
	selection *selection.Selection
	secrets   *secret.Redactor
	models    *provider.Pool // nil if a Provider is given, or no model is named

	interrupted sync.Once
	waiting     atomic.Int64 // tests that will run and have not begun
}

// Open returns a Runner that the caller closes. It starts no browser.
func Open(s *settings.Settings, o Options) (_ *Runner, err error) {
	r := &Runner{settings: s, options: o, id: o.RunID, secrets: secret.Of(s)}
	defer func() {
		if err != nil {
			r.Close()
		}
	}()
	if r.selection, err = selection.Load(s); err != nil {
		return nil, err
	}
	if o.Provider == nil {
		if r.models, err = provider.NewPool(s); err != nil {
			return nil, err
		}
	}
	if o.Store == nil {
		r.options.Store = recording.Open(s)
	}
	if o.Pool == nil {
		r.options.Pool = browser.ProcessPool(browser.OptionsFrom(s))
	}
	if o.RunID == "" {
		r.id = runlog.NewID()
	} else if r.log, err = runlog.Create(s, r.id); err != nil {
		return nil, err
	}
	if r.gate, err = openGate(s, r.id); err != nil {
		return nil, err
	}
	return r, nil
}

// Close stops the Runner's model and, if the run was its own, deletes its saved logins.
func (r *Runner) Close() {
	if r.models != nil {
		r.models.Close()
	}
	_ = r.log.Close()
	if r.gate != nil {
		r.gate.Close()
		if r.options.RunID == "" {
			RemoveGate(r.settings, r.id)
		}
	}
}

// Settings returns the settings that r runs with.
func (r *Runner) Settings() *settings.Settings { return r.settings }

// pool returns the browser of a project.
func (r *Runner) pool(project string) *browser.Pool {
	if own := browser.OptionsFrom(r.settings.In(project)); own != browser.OptionsFrom(r.settings) {
		return browser.ProcessPool(own)
	}
	return r.options.Pool
}

// Run runs spec with no Host, and returns its results in the order that they ended.
func (r *Runner) Run(ctx context.Context, spec *Spec) []results.Test {
	host := &collectingHost{}
	r.Schedule(spec, host).Run(ctx)
	return host.tests
}

// Interrupt notes in the log that the run was cut short.
func (r *Runner) Interrupt() {
	r.interrupted.Do(func() { _ = r.emit(runlog.Event{Kind: runlog.Interrupted}) })
}

func (r *Runner) emit(e runlog.Event) error {
	if r.options.OnEvent != nil {
		r.options.OnEvent(e)
	}
	return r.log.Write(e)
}

// announce logs what the run is made with, for a spec whose `url` is specURL.
func (r *Runner) announce(specURL string) {
	run := runlog.Heading(r.settings)
	run.BaseURL, _ = runlog.BaseURL(r.settings, specURL)
	secret.Scrub(r.secrets, run)
	// A log that cannot be written fails each test, when its result is.
	_ = r.emit(runlog.Event{Kind: runlog.Opened, Run: run})
}

// fromReports returns the file that a result names.
func (r *Runner) fromReports(path string) string {
	return filepath.Join(r.settings.ReportDir, filepath.FromSlash(path))
}
