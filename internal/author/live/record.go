package live

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/author/inspect"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/page/browser"
	"github.com/openqa-go/openqa/internal/page/executor"
	"github.com/openqa-go/openqa/internal/run/recording"
)

const (
	// quietTime is how long a person must pause before their steps are shown.
	quietTime = 600 * time.Millisecond

	// offerLooks is how many such pauses the page gets to show something new.
	offerLooks = 4
)

// WindowClosed is the Message with which Options.OnRecord is told that the last tab has gone.
const WindowClosed = "The browser's window is closed."

// A recorder turns a person's events into the Session's kept steps. Its methods
// that the Session calls at every step accept nil.
type recorder struct {
	session *Session
	tell    func(Answer)
	wake    chan struct{}

	// Events arrive on Playwright's goroutine, which touches only these.
	mu      sync.Mutex
	queue   []inspect.Event
	exec    *executor.Executor // nil while the Session itself acts
	leaving map[playwright.Page]bool

	// The Session's lock guards the rest.
	recent   []inspect.Event // those behind the last kept steps, which a later one may amend
	unshown  int             // how many of those have not been told
	notes    []string
	tab      playwright.Page
	visited  map[playwright.Page]bool
	baseline baseline
	alert    string
	secrets
	uploads map[string][]byte
}

func newRecorder(s *Session, tell func(Answer)) *recorder {
	return &recorder{
		session: s, tell: tell, wake: make(chan struct{}, 1),
		leaving: map[playwright.Page]bool{}, visited: map[playwright.Page]bool{}, secrets: secrets{}, uploads: map[string][]byte{},
	}
}

func (r *recorder) prepare(c *browser.Context) error { return inspect.Watch(c, r.receive) }

// receive queues an event, unless the page or a step brought it about.
func (r *recorder) receive(e inspect.Event) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch kind := e.Op.Kind; {
	case e.Leaving:
		r.leaving[e.Tab] = true
		return
	case (e.Arriving || kind == plan.CloseTab) && r.leaving[e.Tab]:
		delete(r.leaving, e.Tab)
		return
	case r.exec == nil:
		return
	case kind == plan.AcceptDialog || kind == plan.DismissDialog:
		if r.exec.Dialog() == nil {
			return
		}
		r.exec.DialogAnswered() // at once, since the page may ask again
	}
	r.queue = append(r.queue, e)
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

// suspend ignores events until resume, since a step's clicks and keys are as real as a person's.
func (r *recorder) suspend() {
	if r != nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.exec = nil
	}
}

func (r *recorder) resume() {
	if r != nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.exec = r.session.test.Executor()
		r.tab = r.exec.Page()
		r.visited[r.tab] = true
	}
}

// forget keeps later events from amending the steps so far.
func (r *recorder) forget() {
	if r != nil {
		r.recent, r.unshown = nil, 0
	}
}

// follow records until the Session ends.
func (r *recorder) follow() {
	s, ctx := r.session, context.Background()
	locked := func(do func()) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.test != nil {
			do()
		}
	}
	locked(func() { r.offers(ctx) })
	var quiet <-chan time.Time
	for looks := 0; ; {
		select {
		case <-s.done:
			return
		case <-r.wake:
			locked(func() { r.drain(ctx) })
			quiet, looks = time.After(quietTime), 0
		case <-quiet:
			var news Answer
			locked(func() { news = s.scrubbed(r.news(ctx)) })
			if quiet, looks = nil, looks+1; news.Offers == nil && looks < offerLooks {
				quiet = time.After(quietTime)
			}
			if news.String() != "" {
				r.tell(news)
			}
		}
	}
}

// catchUp records all that the person has done so far.
func (r *recorder) catchUp(ctx context.Context) {
	brief, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	// Events come ahead of the page's answer to any question.
	_, _ = r.session.test.Executor().Tabs(brief)
	r.drain(ctx)
	r.hide(r.session)
}

func (r *recorder) drain(ctx context.Context) {
	r.mu.Lock()
	events := r.queue
	r.queue = nil
	r.mu.Unlock()
	for _, e := range events {
		r.record(ctx, e)
	}
}

// news returns what has not been told yet.
func (r *recorder) news(ctx context.Context) Answer {
	r.hide(r.session)
	texts := r.session.texts()
	news := Answer{Status: Passed, Steps: texts[len(texts)-r.unshown:], Warnings: r.notes}
	if last, ok := r.last(); ok && last.Op.Kind != plan.Fill {
		news.Offers = r.offers(ctx)
	}
	if r.session.test.Executor().Page().IsClosed() && r.tab != nil {
		news.Message, r.tab = WindowClosed, nil
	}
	r.unshown, r.notes = 0, nil
	return news
}

func (r *recorder) last() (e inspect.Event, ok bool) {
	if len(r.recent) == 0 {
		return e, false
	}
	return r.recent[len(r.recent)-1], true
}

func (r *recorder) record(ctx context.Context, e inspect.Event) {
	switch kind := e.Op.Kind; {
	case e.File != "":
		r.uploads[e.File] = e.Content
	case kind == plan.CheckDialog:
		r.alert = e.Op.Value
	case kind == plan.CloseTab:
		r.closed(ctx, e)
	case e.Arriving && !r.visited[e.Tab]:
		r.arrivedInNewTab(ctx, e)
	case kind.IsCheck():
		r.enter(ctx, e.Tab)
		r.session.page().Arm(ctx, false)
		r.check(ctx, e)
	default:
		r.enter(ctx, e.Tab)
		r.keep(ctx, e)
	}
}

// keep adds the step for an action, in place of those that it makes needless.
func (r *recorder) keep(ctx context.Context, e inspect.Event) {
	s := r.session
	text := r.words(ctx, e)
	if text == "" {
		return
	}
	for last, ok := r.last(); ok && supersedes(e, last); last, ok = r.last() {
		r.recent, s.kept, r.unshown = r.recent[:len(r.recent)-1], s.kept[:len(s.kept)-1], max(r.unshown-1, 0)
		e.Chosen = false
	}
	r.add(text, e)
}

// supersedes reports whether the step for e does all that the one for last did.
func supersedes(e, last inspect.Event) bool {
	kind, same := e.Op.Kind, e.Element() == last.Element()
	takesFocus := slices.Contains([]plan.Kind{plan.Click, plan.Fill, plan.Select, plan.Tick}, kind) && !e.Incidental
	switch last.Op.Kind {
	case plan.Press:
		return last.Incidental && takesFocus
	case plan.Click:
		return same && (kind == plan.DoubleClick || last.Incidental && kind == plan.Fill) || e.Chosen
	case plan.Fill:
		return same && kind == plan.Fill
	case plan.Select:
		return same && kind == plan.Select
	case plan.Tick:
		return same && kind == plan.Tick && e.Op.Not == last.Op.Not // told of both as a click and as a change
	}
	return false
}

// words returns the step for an event, or notes that there is none.
func (r *recorder) words(ctx context.Context, e inspect.Event) string {
	s, op := r.session, e.Op.Clone()
	switch {
	case e.Password && op.Value != "":
		op.Value = "{{env." + r.variableFor(s, e.Element(), op.Value) + "}}"
	case op.Kind.Is(plan.Addresses):
		op.Value = s.page().Written(s.relative(op.Value))
	case op.Kind != plan.Press:
		op.Value = s.page().Written(op.Value)
	}
	for i := range op.Values {
		op.Values[i] = s.page().Written(op.Values[i])
	}
	e.Op = op
	text := s.page().Step(ctx, e)
	note := fmt.Sprintf("a %s was not recorded, since no plain step finds that same element: give it a label, or type the step", op.Kind)
	if text == "" && !e.Incidental && !slices.Contains(r.notes, note) {
		r.notes = append(r.notes, note)
	}
	return text
}

// check runs the check of what was pointed at, and keeps it if it holds.
func (r *recorder) check(ctx context.Context, e inspect.Event) {
	if text := r.words(ctx, e); text != "" {
		r.perform(ctx, text, e)
	}
}

// perform runs a step that changes nothing a person can see, and keeps it if it passes.
func (r *recorder) perform(ctx context.Context, text string, e inspect.Event) {
	if err := r.try(ctx, text); err != nil {
		r.notes = append(r.notes, fmt.Sprintf("`%s` was not kept: %v", text, err))
		return
	}
	r.add(text, e)
}

func (r *recorder) try(ctx context.Context, text string) error {
	s := r.session
	steps, err := s.expand(text)
	if err != nil {
		return err
	}
	if result, _ := s.test.Run(ctx, s.scope, steps[0], nil); result.Failure != nil {
		return errors.New(result.Failure.Message)
	}
	return nil
}

// add keeps text as the step for e.
func (r *recorder) add(text string, e inspect.Event) {
	r.recent, r.unshown = append(r.recent, e), r.unshown+1
	r.session.kept = append(r.session.kept, kept{text: text, learned: make([]recording.Entry, 1), onlyLooks: e.Op.Kind.IsCheck()})
}
