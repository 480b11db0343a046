package executor

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
)

func init() {
	defineAction(toClick, (*Executor).click, plan.Click, plan.DoubleClick, plan.RightClick)
	defineAction(toClick, (*Executor).download, plan.Download)
	defineAction(toPoint, (*Executor).hover, plan.Hover)
	defineAction(toClick, (*Executor).focus, plan.Focus)
	defineAction(toClick, (*Executor).press, plan.Press)
	defineAction(toPoint, (*Executor).scroll, plan.Scroll)
	defineAction(toPoint, (*Executor).sleep, plan.Sleep)
	defineAction(toPoint, (*Executor).settle, plan.Settle)
}

// A gesture is what to do with an element once it is found.
type gesture struct {
	query
	pointer bool // act on the surface that takes clicks

	// before may refuse the match, or end the action with errDone.
	before func(m *match) error

	// do makes the Playwright call, off the executor's goroutine.
	do func(h playwright.ElementHandle, timeout time.Duration) error

	// after, if set, sees that the gesture took effect.
	after func(m *match) error

	// shortcut, if set, is tried before do.
	shortcut shortcut
}

// errDone says that a match needs no gesture after all.
var errDone = errors.New("done")

// act finds w and makes the gesture. An element that the page replaces
// before it is touched is looked for again.
func (e *Executor) act(ctx context.Context, o *operation, w *want, g gesture) error {
	if g.Purpose == "" {
		g.Purpose = purposeOf(o.Op)
	}
	for p := e.poll(); ; {
		m, err := e.locate(ctx, p, w, g.query, o.Optional)
		if err == nil && m.Unrevealed && (g.pointer || g.Purpose == toFill || g.Purpose == toChoose) && g.Purpose != toPoint {
			err = e.awaitRevealed(ctx, m)
		}
		if err == nil && g.before != nil {
			err = g.before(m)
		}
		if err == nil {
			err = e.touch(ctx, o, m, g)
		}
		if err == nil && g.after != nil {
			return g.after(m)
		}
		switch {
		case errors.Is(err, errDone):
			return nil
		case !errors.Is(err, errStale) || p.elapsed() > 2*p.bound:
			return err
		}
	}
}

// gestureTime is the least that a gesture gets, however short the wait: a
// busy machine is not the page's fault.
const gestureTime = 5 * time.Second

var interceptor = regexp.MustCompile(`(?m)- (.*) intercepts pointer events`)

// touch makes the gesture on m, with Playwright's own wait for it to be possible.
func (e *Executor) touch(ctx context.Context, o *operation, m *match, g gesture) error {
	page, timeout := e.page, max(e.opts.Wait, gestureTime)
	if err := cmp.Or(e.confront(o.Op), e.markFrames(ctx, m.frame)); err != nil {
		return err
	}
	done, err := e.direct(ctx, o, m.element(), g.shortcut, timeout)
	if !done {
		var handle playwright.ElementHandle
		if err == nil {
			handle, err = e.take(ctx, m.element(), g.pointer)
		}
		if err != nil {
			return err
		}
		e.markAction(o)
		err = e.call(ctx, func() error { return g.do(handle, timeout) })
		if err == nil && !o.Kind.Is(plan.Idempotent) {
			err = e.askOutcome(ctx, m.element())
		}
	}
	switch {
	case errors.Is(err, playwright.ErrTargetClosed) && page.IsClosed() && e.connected() && len(e.left) > 0:
		return nil // a popup that closes itself
	case !errors.Is(err, playwright.ErrTimeout) && !errors.Is(err, errUnanswered):
		return err
	}
	log := err.Error()
	if strings.Contains(log, "action done") {
		return nil // only the next page is slow, and the next operation waits for that
	}
	if covers := interceptor.FindAllStringSubmatch(log, -1); covers != nil {
		f := fault.New(fault.Covered, "%s is covered by another element", m.Was)
		f.Actual, f.Untouched = covers[len(covers)-1][1], true
		return f.WithHint("close what covers it in an earlier step")
	}
	for _, state := range []string{"not enabled", "not editable", "not visible", "not stable", "outside of the viewport"} {
		if strings.Contains(log, "element is "+state) {
			f := fault.New(fault.NotReady, "%s is still %s after %v", m.Was, state, timeout)
			f.Untouched = true
			return f
		}
	}
	return fault.New(fault.NotReady, "the page did not respond to the action on %s within %v", m.Was, timeout)
}

func milliseconds(d time.Duration) *float64 { return new(float64(d.Milliseconds())) }

func click(h playwright.ElementHandle, timeout time.Duration) error {
	return clickAt(h, nil, timeout)
}

// clickAt clicks a place in an element, or with none its middle.
func clickAt(h playwright.ElementHandle, at *playwright.Position, timeout time.Duration) error {
	return h.Click(playwright.ElementHandleClickOptions{Position: at, Timeout: milliseconds(timeout)})
}

func hover(h playwright.ElementHandle, timeout time.Duration) error {
	return h.Hover(playwright.ElementHandleHoverOptions{Timeout: milliseconds(timeout)})
}

func (e *Executor) click(ctx context.Context, o *operation) error {
	var options playwright.ElementHandleClickOptions
	for _, key := range o.Values {
		options.Modifiers = append(options.Modifiers, playwright.KeyboardModifier(key))
	}
	switch o.Kind {
	case plan.DoubleClick:
		options.ClickCount = new(2)
	case plan.RightClick:
		options.Button = playwright.MouseButtonRight
	}
	g := gesture{pointer: true, do: func(h playwright.ElementHandle, timeout time.Duration) error {
		options.Timeout = milliseconds(timeout)
		return h.Click(options)
	}}
	if len(options.Modifiers) == 0 {
		g.shortcut = e.byMouse(playwright.MouseClickOptions{Button: options.Button, ClickCount: options.ClickCount})
	}
	g.after = func(m *match) error {
		switch {
		case o.Target.Role == plan.RoleCloser:
			return e.awaitClosing(ctx, o, m)
		case m.Was.Role == "tab" && o.Kind == plan.Click && len(o.Values) == 0:
			return e.doubtIfIgnored(ctx, m.frame, m.Was.String()+" is still not selected")
		}
		return nil
	}
	return e.actIfHandled(ctx, o, g)
}

func (e *Executor) hover(ctx context.Context, o *operation) error {
	overlaid := false
	return e.act(ctx, o, o.target, gesture{
		pointer: true,
		before: func(m *match) (err error) {
			overlaid, err = ask[bool](ctx, e, m.frame, "hasOwnOverlay", byID{m.ID})
			return err
		},
		do: func(h playwright.ElementHandle, timeout time.Duration) error {
			return h.Hover(playwright.ElementHandleHoverOptions{Force: &overlaid, Timeout: milliseconds(timeout)})
		},
	})
}

func (e *Executor) focus(ctx context.Context, o *operation) error {
	return e.act(ctx, o, o.target, gesture{
		do: func(h playwright.ElementHandle, _ time.Duration) error { return h.Focus() },
		after: func(m *match) error {
			took, err := ask[bool](ctx, e, m.frame, "tookFocus", byID{m.ID})
			if err == nil && !took {
				return fault.New(fault.NoEffect, "%s does not take the focus", m.Was)
			}
			return err
		},
	})
}

func (e *Executor) press(ctx context.Context, o *operation) error {
	if err := e.allowText(o.Value, nil); err != nil {
		return err
	}
	o.Value = editingKeys.ReplaceAllString(o.Value, "ControlOrMeta+$1")
	if pasteKeys.MatchString(o.Value) {
		return e.paste(ctx, func() error { return e.pressKey(ctx, o) })
	}
	return e.pressKey(ctx, o)
}

func (e *Executor) pressKey(ctx context.Context, o *operation) error {
	g := gesture{shortcut: e.byKey(o.Value), do: func(h playwright.ElementHandle, timeout time.Duration) error {
		return h.Press(o.Value, playwright.ElementHandlePressOptions{Timeout: milliseconds(timeout)})
	}}
	if o.target != nil {
		return e.act(ctx, o, o.target, g)
	}
	if err := e.awaitReaction(ctx); err != nil {
		return err
	}
	// Pressed on an element, a key also has the navigation that it starts waited for.
	if m, err := e.focused(ctx); err == nil && m != nil {
		if err := e.touch(ctx, o, m, g); !errors.Is(err, errStale) {
			return err
		}
	}
	return e.onPage(ctx, o, func(page playwright.Page) error { return page.Keyboard().Press(o.Value) })
}

// onPage runs an action that has no target.
func (e *Executor) onPage(ctx context.Context, o *operation, do func(playwright.Page) error) error {
	if err := e.awaitReaction(ctx); err != nil {
		return err
	}
	page := e.hands()
	if err := cmp.Or(e.confront(o.Op), e.markFrames(ctx, nil)); err != nil {
		return err
	}
	e.markAction(o)
	return e.call(ctx, func() error { return do(page) })
}

// focused returns the element that has the focus, or nil.
func (e *Executor) focused(ctx context.Context) (*match, error) {
	for _, frame := range e.Page().Frames() {
		if frame.URL() == "" {
			continue
		}
		if id, err := ask[int64](ctx, e, frame, "focused", none{}); err != nil {
			return nil, err
		} else if id != 0 {
			return e.read(ctx, element{frame, id}, reading{})
		}
	}
	return nil, nil
}

func (e *Executor) scroll(ctx context.Context, o *operation) error {
	if o.Name == "" && o.target != nil {
		return e.act(ctx, o, o.target, gesture{query: query{Endless: true}, do: func(h playwright.ElementHandle, timeout time.Duration) error {
			return h.ScrollIntoViewIfNeeded(playwright.ElementHandleScrollIntoViewIfNeededOptions{Timeout: milliseconds(timeout)})
		}})
	}
	el := element{frame: e.Page().MainFrame()}
	if o.target != nil {
		m, err := e.locate(ctx, e.poll(), o.target, query{Purpose: asScope}, o.Optional)
		if err != nil {
			return err
		}
		el = m.element()
	} else if err := e.awaitReaction(ctx); err != nil {
		return err
	}
	pixels, _ := strconv.Atoi(o.Value) // none means most of a screen
	e.markAction(o)
	locked, err := ask[bool](ctx, e, el.frame, "scroll", struct {
		ID     int64  `json:"id"`
		Way    string `json:"way"`
		Pixels int    `json:"pixels"`
	}{el.id, o.Name, pixels})
	if locked {
		return fault.New(fault.NoEffect, "there is more to see, but a person cannot scroll to it").
			WithHint("if a dialog or a menu has locked the page, close it in an earlier step")
	}
	return err
}

func (e *Executor) sleep(ctx context.Context, o *operation) error {
	d, err := time.ParseDuration(o.Value)
	if err != nil {
		return fault.New(fault.Invalid, "%q is not a time to wait, such as 2s", o.Value)
	}
	return sleep(ctx, d)
}
