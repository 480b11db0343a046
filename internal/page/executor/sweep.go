package executor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/openqa-go/openqa/internal/core/plan"
)

// sweepWaits is how many times the wait a search through long lists may take.
const sweepWaits = 4

// sweep scrolls through the lists that draw only the rows in sight, until t
// shows. With q.Endless it also tries those that load more at their end. See js/reach.js.
func (e *Executor) sweep(ctx context.Context, t *plan.Target, q query) error {
	t = t.Clone()
	t.Walk(func(part *plan.Target) { part.Fingerprint, part.Words = nil, nil })
	brief, cancel := context.WithTimeoutCause(ctx, max(sweepWaits*e.opts.Wait, 20*time.Second), errUnanswered)
	defer cancel()
	frame := e.Page().MainFrame()
	for begin := true; ; begin = false {
		result, err := ask[struct {
			Ended     bool
			List, Top int64
		}](brief, e, frame, "sweep", struct {
			Target  *plan.Target `json:"target"`
			Purpose purpose      `json:"purpose"`
			Beside  int64        `json:"beside"`
			Endless bool         `json:"endless"`
			Begin   bool         `json:"begin"`
		}{t, q.Purpose, q.Beside, q.Endless, begin})
		switch {
		case errors.Is(err, errUnanswered):
			return nil // the target's own failure says more
		case err != nil || result.Ended && result.List == 0:
			return err
		case result.Ended:
			return e.noteScript(ctx, element{frame, result.List}, fmt.Sprintf("list => list.scrollTo(0, %d)", result.Top))
		}
	}
}

// scrollToFaded does once what a person would, who has not found a text: scroll down to it.
func (c *checking) scrollToFaded(ctx context.Context) (err error) {
	if !c.scrolled && c.sought != nil && c.sought.text.Value != "" {
		c.scrolled = true
		_, err = ask[*none](ctx, c.Executor, c.Page().MainFrame(), "scrollToFaded", c.opts.Secrets.Text(c.sought.text.Value))
	}
	return err
}

// scrollToDenied reports whether scrolling brings up what an absence denies: it fades in, or is in a list that draws only the rows in sight.
func (c *checking) scrollToDenied(ctx context.Context) (bool, error) {
	text := c.sought.text.Value
	if text == "" || c.sought.text.Match == plan.Regexp || c.opts.Secrets.In(text) {
		return false, nil
	}
	more, err := ask[bool](ctx, c.Executor, c.Page().MainFrame(), "hasMoreToScrollTo", text)
	if err != nil || !more {
		return false, err
	}
	target := c.o.Target
	if c.o.Kind == plan.CheckText {
		target = &plan.Target{Text: text, In: target}
	}
	if err := cmp.Or(c.scrollToFaded(ctx), c.sweep(ctx, target, query{Purpose: asPresence})); err != nil {
		return false, err
	}
	v, err := c.evaluate(ctx, c.o, false)
	return !v.held, err
}
