package executor

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/literal"
	"github.com/openqa-go/openqa/internal/core/plan"
)

// The test's clock is kept with its values, which all its users share. Each
// browser context follows it. It is never stopped, so that pages go on working.

func init() {
	defineAction(toPoint, (*Executor).setClock, plan.SetClock)
	defineAction(toPoint, (*Executor).advanceClock, plan.AdvanceClock)
}

const (
	// An advance runs the page's timers one by one until that has taken
	// tickingTime or made tickingRequests. The rest of it is one jump.
	tickingTime     = 2 * time.Second
	tickingRequests = 100

	// longestJump is the most that Playwright takes at once.
	longestJump = math.MaxInt32 * time.Millisecond
)

// A pageClock is how far a browser context has followed the test's clock.
type pageClock struct {
	installed bool
	shift     time.Duration
}

func (e *Executor) setClock(ctx context.Context, o *operation) error {
	now, err := e.step.Values.LocalNow()
	if err != nil {
		return fault.From(err, fault.Invalid)
	}
	moment, err := literal.Moment(o.Value, now)
	if err != nil {
		return fault.From(err, fault.Invalid)
	}
	if err := e.beginWorldAction(ctx, o); err != nil {
		return err
	}
	e.step.Values.ShiftClock(time.Until(moment))
	if err := e.jumpToClock(ctx); err != nil {
		return err
	}
	return e.eachFrame(ctx, func(ctx context.Context, frame playwright.Frame) error {
		if _, err := ask[*none](ctx, e, frame, "awaitTicks", none{}); !errors.Is(err, errStale) {
			return err
		}
		return nil
	})
}

func (e *Executor) advanceClock(ctx context.Context, o *operation) error {
	span, err := literal.Span(o.Value)
	if err != nil {
		return fault.From(err, fault.Invalid)
	}
	if err := e.beginWorldAction(ctx, o); err != nil {
		return err
	}
	shift, _ := e.step.Values.ClockShift()
	e.step.Values.ShiftClock(shift + span)
	return e.followClock(ctx)
}

// beginWorldAction lets the last action end, and marks the start of o.
func (e *Executor) beginWorldAction(ctx context.Context, o *operation) error {
	return e.onPage(ctx, o, func(playwright.Page) error { return nil })
}

// followClock lets the time pass that the test's clock has gained on the context's.
func (e *Executor) followClock(ctx context.Context) error {
	shift, set := e.step.Values.ClockShift()
	if !set || e.clock.installed && shift == e.clock.shift {
		return nil
	}
	if shift <= e.clock.shift || e.Page().URL() == "about:blank" {
		return e.jumpToClock(ctx)
	}
	if err := e.installClock(ctx); err != nil {
		return err
	}
	clock, start, requests := e.page.Context().Clock(), time.Now(), e.events.sentCount()
	for slice := time.Second; shift-e.clock.shift >= time.Millisecond; slice = min(2*slice, longestJump) {
		pass := clock.RunFor
		if time.Since(start) > tickingTime || e.events.sentCount()-requests > tickingRequests {
			pass, slice = clock.FastForward, longestJump
			e.warn("the page's timers were too many to run one by one, so the rest of the time passed in a jump, at which each fired once")
		}
		span := min(slice, shift-e.clock.shift)
		e.clock.shift += span
		if err := e.call(ctx, func() error { return pass(span.Milliseconds()) }); err != nil && !errors.Is(err, errStale) {
			return err
		}
	}
	return e.jumpToClock(ctx) // the page's clock stood still while its timers ran
}

// jumpToClock gives the context the test's time, and fires no timer.
func (e *Executor) jumpToClock(ctx context.Context) error {
	if err := e.installClock(ctx); err != nil {
		return err
	}
	e.clock.shift, _ = e.step.Values.ClockShift()
	clock, values := e.page.Context().Clock(), e.step.Values
	return e.call(ctx, func() error { return clock.SetSystemTime(values.Now()) })
}

// installClock puts Playwright's clock, at the real time, between the page
// library and the browser's timers, in the documents that are open and in those to come.
func (e *Executor) installClock(ctx context.Context) error {
	if e.clock.installed {
		return nil
	}
	e.clock.installed = true
	browser := e.page.Context()
	everywhere := func(call string) error {
		script := `window.__openqa?.call("` + call + `", "{}")`
		for _, page := range browser.Pages() {
			for _, frame := range page.Frames() {
				if frame.URL() != "" { // one that has not begun to load never answers
					_, _ = frame.Evaluate(script) // it may be gone, and its successor gets the script below
				}
			}
		}
		return browser.AddInitScript(playwright.Script{Content: &script})
	}
	return e.call(ctx, func() error {
		return errors.Join(everywhere("beforeClock"), browser.Clock().Install(), everywhere("afterClock"))
	})
}
