package executor

import (
	"context"
	"errors"
	"time"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
)

// A doubt is an action's failure that a test may have meant: a server's error,
// a refused form, a value that a field did not keep. It fails the test unless
// the next operation is a check that says so.
type doubt struct {
	fault *fault.Error

	// meantBy reports whether a positive check says so. fresh is whether the
	// check rests on something that the action brought up.
	meantBy func(check plan.Op, fresh bool) bool

	// mendableIn is the step that may go on to correct a field instead, as an agent does.
	mendableIn string

	// unsent says that a form was kept back, which a check that nothing was sent also means.
	unsent bool

	// negated says that meantBy is asked of a denial too.
	negated bool

	// anyCheck says that a check of any kind takes the place of meantBy.
	anyCheck bool
}

func (d *doubt) isMeantBy(op plan.Op, fresh bool) bool {
	if d.anyCheck {
		return op.Kind.IsCheck() && !op.Optional
	}
	if d.unsent && op.IsAbsence() && !op.Optional && (op.Kind == plan.CheckRequest || op.Kind == plan.CheckEmail) {
		return true
	}
	return op.Kind.IsCheck() && (!op.Not || d.negated) && !op.Optional && d.meantBy(op, fresh)
}

// doubted returns the doubt that stands, or nil.
func (e *Executor) doubted() *doubt {
	d := e.document()
	if d.status < 500 || d.expected {
		return e.doubt
	}
	f := fault.New(fault.BrokenPage, "the server answered with an error: %s", d).
		WithHint("if the test means to get it, make the next step `The response status is %d`", d.status)
	f.URL = d.request.URL()
	return &doubt{fault: f, meantBy: func(check plan.Op, _ bool) bool { return check.Kind == plan.CheckStatus }}
}

func (e *Executor) dropDoubt() {
	if e.doubt = nil; e.document().status >= 500 {
		e.expectDocument()
	}
}

// confront fails op if a doubt stands that it cannot clear.
func (e *Executor) confront(op plan.Op) error {
	corrects := op.Kind.Is(plan.Enters) || op.Kind == plan.Tick
	if e.doubt != nil && corrects && e.step.Text != "" && e.doubt.mendableIn == e.step.Text {
		e.doubt = nil
	}
	d := e.doubted()
	if d == nil || op.Kind == plan.Sleep || op.Kind == plan.Settle || d.isMeantBy(op, true) {
		return nil
	}
	return d.fault
}

// Doubt returns the failure of an earlier action that only a check can still
// show to be meant, or nil. mayFollow is asked whether a check that would do
// so comes next; if it says yes, the failure is left for that check. Any
// failure is returned once.
func (e *Executor) Doubt(mayFollow func(clears func(plan.Op) bool) bool) error {
	d := e.doubted()
	if d == nil || mayFollow != nil && mayFollow(func(op plan.Op) bool { return d.isMeantBy(op, true) }) {
		return nil
	}
	e.dropDoubt()
	return d.fault
}

// AwaitOutcome lets the last action take effect when no operation follows
// that would wait for it, so that Doubt knows what it led to.
func (e *Executor) AwaitOutcome(ctx context.Context) error {
	if open, _ := e.events.dialog(); open != nil || e.checked {
		return nil
	}
	p := &poller{start: time.Now(), bound: min(e.opts.Wait, reactionBound)}
	err := p.until(ctx, func(bool) (bool, error) {
		if err := e.awaitNavigation(ctx); err != nil {
			return true, err
		}
		u, err := e.unrest(ctx)
		return !u.Reacting, err
	})
	movedOn := e.Page().IsClosed() || errors.Is(err, errDialog) || errors.Is(err, errStale)
	if err == nil || movedOn {
		return nil
	}
	return e.explain(ctx, err)
}
