package executor

import (
	"context"
	"errors"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/page/browser"
)

func init() { defineAction(toPoint, (*Executor).drag, plan.Drag) }

// dragPause is a few frames: a page may follow the pointer only as it draws.
const dragPause = 100 * time.Millisecond

func (e *Executor) drag(ctx context.Context, o *operation) error {
	to, err := e.locate(ctx, e.poll(), o.to, query{Purpose: asScope}, true)
	if errors.Is(err, errSkipped) { // the settled page has no such place, so it is a thing
		to, err = e.locate(ctx, e.poll(), o.to, query{Purpose: toPoint}, o.Optional)
	}
	if err != nil {
		return err
	}
	destination, err := e.take(ctx, to.element(), false)
	if err != nil {
		return err
	}
	mouse := e.hands().Mouse()
	inFirefox := e.isIn(browser.Firefox)
	var before string
	err = e.act(ctx, o, o.target, gesture{do: func(h playwright.ElementHandle, timeout time.Duration) error {
		if err := hover(h, timeout); err != nil {
			return err
		}
		before, _ = ask[string](ctx, e, to.frame, "arrangement", none{}) // without it, any drag counts
		if inFirefox {
			if sent, err := h.Evaluate("(el, to) => __openqa.dragByEvents(el, to)", destination); sent == true || err != nil {
				return err
			}
		}
		if err := mouse.Down(); err != nil {
			return err
		}
		// Drag libraries want several moves, and the drop zone two of them.
		err := destination.ScrollIntoViewIfNeeded(playwright.ElementHandleScrollIntoViewIfNeededOptions{Timeout: milliseconds(timeout)})
		box, boxErr := destination.BoundingBox()
		if err = errors.Join(err, boxErr); err == nil && box == nil {
			err = errors.New("the place to drop on is no longer visible")
		}
		if err == nil {
			x, y := box.X+box.Width/2, box.Y+box.Height/2
			err = mouse.Move(x-1, y-1, playwright.MouseMoveOptions{Steps: new(8)})
			time.Sleep(dragPause)
			err = errors.Join(err, mouse.Move(x, y))
			time.Sleep(dragPause)
		}
		return errors.Join(err, mouse.Up())
	}})
	if err == nil && before != "" {
		e.doubtDrag(ctx, to.frame, before)
	}
	return err
}

// doubtDrag raises a doubt if a drag has left the page as it was.
func (e *Executor) doubtDrag(ctx context.Context, frame playwright.Frame, before string) {
	if open, _ := e.events.dialog(); open != nil || e.awaitReaction(ctx) != nil || e.events.wasAsked() {
		return
	}
	if after, _ := ask[string](ctx, e, frame, "arrangement", none{}); after == before {
		f := fault.New(fault.NoEffect, "the drag moved nothing, and changed nothing on the page").
			WithHint("if that is what the test is about, make the next step a check of where things are")
		e.doubt = &doubt{fault: f, anyCheck: true}
	}
}
