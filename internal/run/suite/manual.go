package suite

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/testconfig"
	"github.com/openqa-go/openqa/internal/model/provider"
	"github.com/openqa-go/openqa/internal/run/selection"
)

// A Manual is a test whose steps come one at a time, from somebody's own code.
// It is safe for concurrent use, but runs one step at a time.
type Manual struct {
	runner *Runner

	mu       sync.Mutex
	rec      *record
	scope    *scope
	attempts []*attempt
	broken   verdict // of the Tabs that could not be opened
}

// Manual starts the test that heading describes, which the caller ends. Its
// recordings go beside heading.File. It returns nil if the test is not selected.
func (r *Runner) Manual(heading results.Test, out Reporter) *Manual {
	if !r.selection.Has(selection.Test{File: heading.File, Name: heading.Name, Line: heading.Line, Tags: heading.Tags}) {
		return nil
	}
	if names := r.settings.ProjectNames(); len(names) == 1 { // `go test` runs it once, so it can be under one only
		heading.Project = names[0]
	}
	m := &Manual{runner: r, rec: r.newRecord(heading, "", out), scope: newScope(heading.File, heading.Name)}
	r.announce("")
	m.rec.plan()
	m.rec.start()
	return m
}

// TabOptions describe a Tab. Every field is optional.
type TabOptions struct {
	URL      string
	Page     playwright.Page
	Context  playwright.BrowserContext
	Provider provider.Provider
	Config   testconfig.Config
	Data     map[string]string
}

// A Tab is one page of a Manual, with its own conversation and values.
type Tab struct {
	manual  *Manual
	attempt *attempt
}

// Open returns a Tab that lasts until the test's end.
func (m *Manual) Open(ctx context.Context, o TabOptions) (*Tab, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	s := m.runner.settings.In(m.rec.Project)
	options := attemptOptions{
		file: m.rec.File, line: m.rec.Line, url: o.URL, project: m.rec.Project, row: o.Data, pause: true, byHand: true,
		config: testconfig.Default().With(s.Config).With(o.Config).With(s.Override),
		page:   o.Page, context: o.Context, provider: o.Provider,
	}
	if err := s.Missing(); err != nil {
		m.broken.fail(err.Error())
		return nil, err
	}
	a, v := m.runner.begin(ctx, m.rec, options)
	if a != nil {
		m.attempts, v = append(m.attempts, a), a.verdict
	}
	if v.failure != "" {
		m.broken.fail(v.failure)
		return nil, errors.New(m.rec.secrets.Text(v.failure))
	}
	return &Tab{m, a}, nil
}

// Run runs one step, whatever became of those before it.
func (t *Tab) Run(ctx context.Context, step Step) results.Step {
	m := t.manual
	m.mu.Lock()
	defer m.mu.Unlock()
	t.attempt.stopped = false
	t.attempt.run(ctx, m.scope.calls("", "", []Step{step}), nil)
	return m.rec.Steps[len(m.rec.Steps)-1]
}

// Page returns the page that the next step will act on.
func (t *Tab) Page() playwright.Page { return t.attempt.session.Page() }

// Reset makes the agent forget the conversation so far.
func (t *Tab) Reset() { t.attempt.session.Reset() }

// End closes the Tabs, and returns the test's result. own is how the test's
// own code ended, and why says more if that is not a pass. A step's failure
// that the code went past does not fail the test, but nothing is recorded.
func (m *Manual) End(ctx context.Context, own results.Status, why string) *results.Test {
	m.mu.Lock()
	defer m.mu.Unlock()
	v := m.broken
	for _, a := range m.attempts {
		if own == results.Failed {
			v.fail(a.failure)
		}
	}
	switch own {
	case results.Failed:
		v.fail(at(m.rec.File, m.rec.Line) + ": " + why)
	case results.Skipped:
		v.skip = why
	default:
	}
	for _, a := range slices.Backward(m.attempts) {
		if a.skip != "" && (m.runner.settings.Strict || m.runner.settings.Frozen) {
			v.fail(a.failure)
		}
		if v.skip == "" {
			v.skip, v.unverified = a.skip, a.unverified
		}
	}
	for _, a := range slices.Backward(m.attempts) {
		if v.failure != "" {
			a.fail(v.failure)
			a.pauseIfFailed(ctx)
		}
		a.skip = v.skip
		if before := a.failure; a.end().failure != before {
			v.fail(a.failure)
		}
	}
	m.rec.concludeWith(v)
	return m.rec.done()
}
