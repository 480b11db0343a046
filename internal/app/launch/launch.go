// Package launch runs a project's tests, and reports them. Specs that are data
// run in this process, and the rest with `go test`.
package launch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/openqa-go/openqa/internal/author/appserver"
	"github.com/openqa-go/openqa/internal/compile/generate"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/secret"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/model/provider"
	"github.com/openqa-go/openqa/internal/report/report"
	"github.com/openqa-go/openqa/internal/run/runlog"
	"github.com/openqa-go/openqa/internal/run/selection"
	"github.com/openqa-go/openqa/internal/run/suite"
)

// Options say what to run, and whom to tell. The tags, pattern and shard of
// the settings narrow it further. The callbacks may be nil; each is called
// from one goroutine at a time, and never after Run returns.
type Options struct {
	Targets []Target // none means every test
	RerunOf string   // only the tests that failed in the run of this ID, or that it never got to

	Record *report.Recorder // of the run, already started; its owner calls End

	// Generated is set if the tests were just generated. Its errors fail the run,
	// and its specs that are data run in this process. Without it go builds them all.
	Generated generate.Result
	Direct    suite.Options // for the tests in this process; Run sets RunID and Pool
	Browsers  *Browsers     // if nil, the run starts and stops its own
	OwnsApp   bool          // the caller has started the app's server

	OnStart  func(Start)        // the tests are chosen, and are about to start
	OnEvent  func(runlog.Event) // a test has made progress
	OnNotice func(string)       // something worth saying that changes no verdict
}

// Start describes a run that is starting.
type Start struct {
	BaseURLs []BaseURL
	Tests    int // hand-written tests are not counted, since only running them tells their number
}

// A BaseURL is an address that some of the tests start from.
type BaseURL struct{ URL, Source string }

// A UsageError says that the run was asked for wrongly, so nothing ran.
type UsageError struct{ Err error }

func (e *UsageError) Error() string { return e.Err.Error() }
func (e *UsageError) Unwrap() error { return e.Err }

func usageErrorf(format string, args ...any) error { return &UsageError{fmt.Errorf(format, args...)} }

// Run runs the tests that the manifest lists, and the hand-written ones that
// use the runtime, and writes the reports. Failed tests are no error, and
// neither is ending ctx, which gives an Interrupted run.
//
// If the browser or the app cannot be started, Run returns that error and a
// run in which every test has failed, so that no older report stands.
func Run(ctx context.Context, s *settings.Settings, o Options) (*results.Run, error) {
	o.fillCallbacks()
	for _, d := range slices.Concat(o.Generated.Diagnostics, o.Generated.Unplanned) {
		if d.Warning {
			o.Record.Add(results.Found{Notes: []string{d.Error()}})
		}
	}
	if err := s.Missing(); err != nil {
		return nil, err
	}
	if s.Model != "" {
		if _, err := provider.ParseModel(s.Model); err != nil {
			return nil, &UsageError{err}
		}
	}
	chosen, err := choose(ctx, s, o)
	if err != nil {
		return nil, err
	}
	if o.Browsers == nil {
		o.Browsers = &Browsers{}
		defer o.Browsers.Close()
	}
	e := &execution{settings: s, options: o, chosen: chosen, id: o.Record.ID(), verdicts: newVerdicts(), redact: secret.Of(s).Text}
	e.announce()

	notReady := e.perform(ctx)
	run, err := runlog.Collect(s, e.id)
	if err != nil {
		return nil, err
	}
	if ctx.Err() != nil {
		run.Interrupted, notReady = true, nil
	}
	if notReady != nil {
		run.Errors = append(run.Errors, notReady.Error())
	}
	run.Errors = append(run.Errors, e.problems...)
	reconcile(run, slices.Concat(chosen.direct, chosen.packages), e.verdicts, e.redact)
	run.Errors = append(run.Errors, e.unreported(run)...)
	if len(run.Tests) == 0 && run.OK() && s.Shard == "" {
		return nil, noTests(s, o)
	}
	if run, err = o.Record.Finish(ctx, run); err != nil {
		o.OnNotice("warning: " + err.Error())
	}
	return run, notReady
}

func (o *Options) fillCallbacks() {
	if o.OnStart == nil {
		o.OnStart = func(Start) {}
	}
	if o.OnEvent == nil {
		o.OnEvent = func(runlog.Event) {}
	}
	if o.OnNotice == nil {
		o.OnNotice = func(string) {}
	}
}

// An execution is one call of Run.
type execution struct {
	settings  *settings.Settings
	options   Options
	chosen    *choice
	id        string
	verdicts  *verdicts
	redact    func(string) string
	problems  []string // failures that belong to no test
	noBrowser bool
}

// perform starts what the tests need, runs them, and stops it all again. Its
// error says that the machine or the app is not ready.
func (e *execution) perform(ctx context.Context) error {
	s, chosen := e.settings, e.chosen
	hasData, builds := len(chosen.direct) > 0, len(chosen.packages) > 0
	var noGo error
	if builds {
		noGo = e.requireGo()
	}
	if builds = builds && noGo == nil; !hasData && !builds { // a shard may get nothing
		return noGo
	}
	scratch, err := os.MkdirTemp("", "openqa-run-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	directList, compiledList := filepath.Join(scratch, "direct.json"), filepath.Join(scratch, "compiled.json")
	if err := errors.Join(chosen.list.Write(directList), chosen.compiledList().Write(compiledList)); err != nil {
		return err
	}

	defer suite.RemoveGate(s, e.id)

	// The browsers start while the app does, and while go builds.
	if hasData {
		e.options.Browsers.pool(s).Warm()
	}
	var compiled func() error
	if builds {
		env := slices.Concat(s.Environ(), e.options.Browsers.share(ctx, s), []string{"OPENQA_RUN_ID=" + e.id, selection.ListVariable + "=" + compiledList})
		compiled = func() error { return e.goTest(ctx, env, scratch) }
	}

	server, err := appserver.Start(ctx, s)
	if err != nil {
		return err
	}
	defer server.Stop()
	if s.Server.Command != "" && !server.Started() && !e.options.OwnsApp {
		const note = "Using the server that is already running"
		e.options.Record.Add(results.Found{Notes: []string{note}})
		e.options.OnNotice(note)
	}

	stopFollowing := e.follow(ctx)
	if hasData {
		err = e.direct(ctx, directList, compiled)
	} else {
		err = compiled()
	}
	stopFollowing()
	if err == nil && e.noBrowser {
		err = errors.New("no browser could be started: `openqa doctor` says what is missing")
	}
	if failure := server.Failure(); failure != nil {
		e.problems = append(e.problems, failure.Error())
	}
	return errors.Join(err, noGo)
}

// follow passes the run's events on until stop is called, also after ctx has
// ended, since interrupted tests still report.
func (e *execution) follow(ctx context.Context) (stop func()) {
	following, cancel := context.WithCancel(context.WithoutCancel(ctx))
	done := make(chan struct{})
	go func() {
		defer close(done)
		_ = runlog.Tail(following, e.settings, e.id, func(event runlog.Event) { // Collect meets the same error
			e.noBrowser = e.noBrowser || event.Kind == runlog.NotReady
			if event.Kind == runlog.Started {
				e.options.Record.Doing("Running the tests")
			} else if event.Kind == runlog.TestDone && ctx.Err() == nil {
				e.options.Record.Count(event.Test.Status)
			}
			e.options.OnEvent(event)
		})
	}()
	return func() {
		cancel()
		<-done
	}
}

// announce tells the record and the caller what is about to run.
func (e *execution) announce() {
	tests := e.chosen.expected()
	start, first := Start{Tests: len(tests)}, ""
	for _, specURL := range e.chosen.urls {
		address, source := runlog.BaseURL(e.settings, specURL)
		if base := (BaseURL{address, source}); address != "" && !slices.Contains(start.BaseURLs, base) {
			start.BaseURLs, first = append(start.BaseURLs, base), cmp.Or(first, address)
		}
	}
	e.options.Record.Expect(e.settings, first, tests)
	if len(e.chosen.direct) > 0 {
		e.options.Record.Doing("Starting the tests")
	} else {
		e.options.Record.Doing("Building the tests")
	}
	e.options.OnStart(start)
}

// unreported returns the errors of generating that no test of run has failed
// for, such as those of a shared file.
func (e *execution) unreported(run *results.Run) (problems []string) {
	for _, d := range e.options.Generated.Diagnostics {
		failedFor := func(t results.Test) bool { return t.File == d.File && t.Status == results.Failed }
		if !d.Warning && !slices.ContainsFunc(run.Tests, failedFor) {
			problems = append(problems, e.redact(d.Error()))
		}
	}
	return problems
}
