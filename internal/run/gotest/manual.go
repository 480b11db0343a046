package gotest

import (
	"context"
	"errors"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/openqa-go/openqa/internal/core/prose"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/run/suite"
)

// A Manual is a hand-written test, or a scenario within one.
type Manual struct {
	*suite.Manual
	project *project
	out     printer
	ctx     context.Context
}

var manuals sync.Map // testing.TB to *Manual

// Of returns the Manual that stands for t, and ends with it. It skips t if
// that is not selected.
func Of(t testing.TB, tags []string) *Manual {
	t.Helper()
	if m, ok := manuals.Load(t); ok {
		return m.(*Manual)
	}
	file, line := load(t).caller()
	m := Begin(t, results.Test{File: file, Line: line, Name: t.Name(), GoTest: t.Name(), Tags: tags})
	if m == nil {
		t.Skip("not selected")
	}
	manuals.Store(t, m)
	t.Cleanup(func() {
		manuals.Delete(t)
		own, why := results.Passed, ""
		switch {
		case panicking():
			own, why = results.Failed, "the test panicked"
		case t.Failed():
			own, why = results.Failed, "the test's own code failed it: see the output of `go test`"
		case t.Skipped():
			own, why = results.Skipped, "skipped by the test's own code"
		}
		if test := m.Close(own, why); test.Status != own {
			m.out.Done(test)
		} else if own == results.Failed {
			m.out.artifacts(test)
		}
	})
	return m
}

// Begin starts a Manual that prints to t, and that the caller closes. It
// returns nil if the test is not selected.
func Begin(t testing.TB, heading results.Test) *Manual {
	t.Helper()
	p := load(t)
	heading.Package = p.dir
	m := &Manual{project: p, out: printer{t, p.Settings()}, ctx: p.context(t)}
	if m.Manual = p.Manual(heading, m.out); m.Manual == nil {
		return nil
	}
	return m
}

// Close ends the test as its own code did, and returns its result.
func (m *Manual) Close(own results.Status, why string) *results.Test { return m.End(m.ctx, own, why) }

// Tab opens a page.
func (m *Manual) Tab(o suite.TabOptions) (*suite.Tab, error) { return m.Open(m.ctx, o) }

// Do runs a step on tab. Its error says all that a spec's failure would.
func (m *Manual) Do(tab *suite.Tab, step suite.Step) (results.Step, error) {
	result := tab.Run(m.ctx, step)
	if result.Failure != nil {
		return result, errors.New(prose.Printable(m.out.failure(&result)))
	}
	return result, nil
}

// Stop prints err, and stops the test as failed.
func Stop(t testing.TB, err error) {
	say(t, err.Error())
	t.FailNow()
}

// Caller returns the nearest place in a test file from which it was reached,
// with the file's path from the project's root.
func (m *Manual) Caller() (file string, line int) { return m.project.caller() }

func (p *project) caller() (file string, line int) {
	for frame := range callers {
		if strings.HasSuffix(frame.File, "_test.go") {
			// A test file lies in the package's folder, wherever -trimpath says that is.
			return path.Join(p.dir, path.Base(frame.File)), frame.Line
		}
	}
	return path.Join(p.dir, "openqa_test.go"), 0
}

// FromRoot returns a file's path from the project's root, given one from the package's folder.
func FromRoot(t testing.TB, name string) string {
	t.Helper()
	if absolute, err := filepath.Abs(name); err == nil {
		name = absolute
	}
	return load(t).fromRoot(name)
}

// panicking reports whether a panic is unwinding this goroutine. Package
// testing marks such a test as failed only after its cleanups.
func panicking() bool {
	for frame := range callers {
		if frame.Function == "runtime.gopanic" {
			return true
		}
	}
	return false
}

func callers(yield func(runtime.Frame) bool) {
	pcs := make([]uintptr, 64)
	frames := runtime.CallersFrames(pcs[:runtime.Callers(1, pcs)])
	for more := true; more; {
		var frame runtime.Frame
		if frame, more = frames.Next(); !yield(frame) {
			return
		}
	}
}
