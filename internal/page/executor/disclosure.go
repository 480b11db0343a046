package executor

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
)

func init() { defineAction(toExpand, (*Executor).disclose, plan.Expand, plan.Collapse) }

// A disclosure is what to click for something that expands, and how much text the page shows.
type disclosure struct {
	Handle int64
	Shown  int
}

// disclose expands or collapses, unless that is so already. Where the page does
// not say which it is, what counts is whether a click makes it show more or less.
func (e *Executor) disclose(ctx context.Context, o *operation) error {
	goal, expanded := o.Kind == plan.Expand, reading{State: "expanded"}
	return e.act(ctx, o, o.target, gesture{query: query{Reading: expanded}, before: func(m *match) error {
		if m.State != nil && *m.State == goal {
			return errDone
		}
		before, err := ask[disclosure](ctx, e, m.frame, "disclosure", byID{m.ID})
		if err != nil {
			return err
		}
		byClick := func() error {
			return e.touch(ctx, o, &match{frame: m.frame, ID: before.Handle, Was: m.Was}, gesture{pointer: true, do: click, shortcut: e.byMouse()})
		}
		tries := []func() error{byClick}
		switch {
		case m.State == nil:
			tries = append(tries, byClick) // the first may have gone the other way
		case m.Was.Role == "treeitem" || m.Was.Role == "row":
			key := map[bool]string{true: "ArrowRight", false: "ArrowLeft"}[goal]
			tries = append(tries, func() error {
				return e.touch(ctx, o, m, gesture{do: func(h playwright.ElementHandle, _ time.Duration) error { return h.Press(key) }})
			})
		}
		for _, try := range tries {
			if err := try(); err != nil {
				return err
			}
			done, now, err := e.awaitDisclosure(ctx, m, goal, before)
			if done || err != nil {
				return cmp.Or(err, errDone)
			}
			if m.State == nil && now == before {
				break
			}
			before = now
		}
		return fault.New(fault.NoEffect, "clicking %s did not %s anything", m.Was, o.Kind)
	}})
}

// awaitDisclosure waits until m is as wanted, or the page has settled without that.
func (e *Executor) awaitDisclosure(ctx context.Context, m *match, goal bool, before disclosure) (done bool, now disclosure, err error) {
	var c calm
	err = e.poll().until(ctx, func(last bool) (bool, error) {
		u, err := e.unrest(ctx)
		settled := err == nil && c.settled(u)
		current, err := e.read(ctx, m.element(), reading{State: "expanded"})
		if done = errors.Is(err, errStale); done { // the page drew it anew
			return true, nil
		} else if err != nil {
			return true, err
		}
		if now, err = ask[disclosure](ctx, e, m.frame, "disclosure", byID{m.ID}); current.State != nil {
			done = *current.State == goal
		} else {
			done = settled && now.Shown != before.Shown && now.Shown > before.Shown == goal
		}
		return done || settled || last, err
	})
	return done, now, err
}
