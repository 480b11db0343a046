package executor

import (
	"context"
	"strings"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/plan"
)

// Extended returns the page library with more code in its scope, which may add
// to its calls. As a context's first init script, it takes the library's place.
func Extended(code string) string {
	const end = "})()"
	return strings.TrimSuffix(library(), end) + code + end
}

// Ask runs a call of the page library in frame, once no page is on its way.
// An error is a *fault.Error.
func Ask[Out, In any](ctx context.Context, e *Executor, frame playwright.Frame, name string, in In) (out Out, err error) {
	err = e.poll().until(ctx, func(bool) (bool, error) {
		if err = e.awaitNavigation(ctx); err == nil {
			out, err = ask[Out](ctx, e, frame, name, in)
		}
		return true, err
	})
	if err != nil {
		return out, e.explain(ctx, err)
	}
	return out, nil
}

// Finds reports whether op's Target now matches just the element that the
// library numbered id, in all the page's frames. It does not wait.
func (e *Executor) Finds(ctx context.Context, op plan.Op, id int64) bool {
	o, err := e.prepare(op)
	if err != nil {
		return false
	}
	s, err := e.probe(ctx, query{Target: o.Target, Purpose: purposeOf(op)})
	return err == nil && s.unique() && s.Matches[0].ID == id
}

// Shows reports whether a person can see frame.
func (e *Executor) Shows(ctx context.Context, frame playwright.Frame) bool {
	if frame.ParentFrame() == nil {
		return true
	}
	place, err := e.place(ctx, frame, nil)
	return err == nil && place != nil && frame.URL() != "" && e.Shows(ctx, frame.ParentFrame())
}

// Dialog returns the browser's own dialog, if one waits for an answer.
func (e *Executor) Dialog() playwright.Dialog {
	open, _ := e.events.dialog()
	return open
}

// DialogAnswered tells the Executor that a person has answered that dialog.
func (e *Executor) DialogAnswered() { e.events.forgetDialog() }

// StandingDoubt returns what Doubt would, and leaves it standing.
func (e *Executor) StandingDoubt() error {
	if d := e.doubted(); d != nil {
		return d.fault
	}
	return nil
}

// ChildFrame returns the frame in the element that parent's library numbered id, or nil.
func (e *Executor) ChildFrame(ctx context.Context, parent playwright.Frame, id int64) playwright.Frame {
	for _, child := range parent.ChildFrames() {
		if e.Shows(ctx, child) && e.frameIDs[child] == id {
			return child
		}
	}
	return nil
}
