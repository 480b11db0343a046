package executor

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"
	"unicode"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/secret"
	"github.com/openqa-go/openqa/internal/page/browser"
)

var (
	// errDialog ends a call that one of the browser's own dialogs blocks.
	errDialog = errors.New("a dialog is open")

	// errStale says that the element or its document went away. Looking again may help.
	errStale = errors.New("the page changed")
)

// An element is one that the library has numbered.
type element struct {
	frame playwright.Frame
	id    int64
}

// await runs a Playwright call, which takes no context, until ctx ends or a
// dialog opens. An abandoned call ends when its browser context closes.
func await[T any](ctx context.Context, e *Executor, call func() (T, error)) (T, error) {
	type result struct {
		value T
		err   error
	}
	var zero T
	if ctx.Err() != nil {
		return zero, context.Cause(ctx)
	}
	done := make(chan result, 1)
	go func() {
		defer func() {
			if p := recover(); p != nil {
				done <- result{err: fmt.Errorf("playwright failed: %v", p)}
			}
		}()
		value, err := call()
		done <- result{value, err}
	}()
	select {
	case r := <-done:
		return r.value, staleOr(r.err)
	case <-e.events.dialogOpened():
		return zero, errDialog
	case <-ctx.Done():
		return zero, context.Cause(ctx)
	}
}

// call is await for a call that returns no value.
func (e *Executor) call(ctx context.Context, call func() error) error {
	_, err := await(ctx, e, func() (struct{}, error) { return struct{}{}, call() })
	return err
}

// staleOr recognises the errors of a page that moved on. Playwright tells
// them apart only by their text.
func staleOr(err error) error {
	if err == nil {
		return nil
	}
	message, _, _ := strings.Cut(err.Error(), "\n")
	for _, sign := range []string{"context was destroyed", "not attached to the DOM", "rame was detached", "rame has been detached", "Cannot find context", "Unable to adopt"} {
		if strings.Contains(message, sign) {
			return errStale
		}
	}
	return err
}

// instrument has the library run first in every document from now on, so
// that it sees the page's timers.
func (e *Executor) instrument(ctx context.Context) error {
	if e.events.instrumented {
		return nil
	}
	e.events.instrumented = true
	page := e.page
	return e.call(ctx, func() error { return page.Context().AddInitScript(playwright.Script{Content: new(compactLibrary())}) })
}

// ask runs one of the library's calls in frame.
func ask[Out, In any](ctx context.Context, e *Executor, frame playwright.Frame, name string, in In) (Out, error) {
	var reply struct {
		Value  Out
		Error  string
		Syntax bool
		Empty  bool // the document has no element yet
	}
	args, err := json.Marshal(in)
	if err != nil {
		return reply.Value, err
	}
	text, err := await(ctx, e, func() (string, error) {
		for range 2 {
			result, err := frame.Evaluate(browser.PlainCall+"a => window.__openqa?.call(a[0], a[1])", []string{name, string(args)})
			if text, ok := result.(string); ok || err != nil {
				return text, err
			}
			if _, err := frame.Evaluate(compactLibrary()); err != nil { // a document older than the executor
				return "", err
			}
		}
		return "", errStale
	})
	if err == nil {
		err = json.Unmarshal([]byte(text), &reply)
	}
	if strings.Contains(text, cutMark) {
		secret.Rewrite(&reply.Value, e.cut)
	}
	switch {
	case reply.Empty:
		err = errStale
	case reply.Syntax:
		err = fault.New(fault.Invalid, "the selector is not valid: %s", reply.Error)
	case reply.Error != "":
		err = &fault.Error{Type: fault.UnsupportedPage, Reason: fault.Invalid, Message: "the page cannot be read: " + reply.Error}
	}
	return reply.Value, err
}

// cutMark is where the library would have a long text end. It leaves the
// cutting to Go, since it is not told the secrets, and half of one could not be found.
const cutMark = "\uFDD0"

// cut ends text before its cutMark, between words and outside any secret.
func (e *Executor) cut(text string) string {
	head, tail, found := strings.Cut(text, cutMark)
	if !found {
		return text
	}
	if space := strings.LastIndexFunc(head, unicode.IsSpace); space >= 0 {
		head, tail = head[:space], head[space:]+tail
	}
	return strings.TrimSpace(e.opts.Secrets.Head(head+tail, len(head)))
}

// none is the argument or result of a call that has none.
type none struct{}

// take returns a handle on el to act with, and marks the start of an action.
// With pointer set it is the surface to click, which may be el's label.
func (e *Executor) take(ctx context.Context, el element, pointer bool) (playwright.ElementHandle, error) {
	handle, err := await(ctx, e, func() (playwright.ElementHandle, error) {
		handle, err := el.frame.EvaluateHandle(fmt.Sprintf("window.__openqa?.take(%d, %t)", el.id, pointer))
		if err != nil {
			return nil, err
		}
		if handle.AsElement() == nil {
			return nil, errStale
		}
		return handle.AsElement(), nil
	})
	if err != nil {
		return nil, err
	}
	return e.noting(ctx, el, handle)
}

// number has the library of frame number the element behind handle.
func (e *Executor) number(ctx context.Context, frame playwright.Frame, handle playwright.ElementHandle) (element, error) {
	if _, err := ask[unrest](ctx, e, frame, "unrest", none{}); err != nil { // installs the library
		return element{}, err
	}
	return await(ctx, e, func() (element, error) {
		result, err := handle.Evaluate("el => String(window.__openqa.idOf(el))")
		el := element{frame: frame}
		if text, ok := result.(string); ok {
			_, err = fmt.Sscan(text, &el.id)
		}
		return el, err
	})
}

// A poller paces a loop that waits for the page.
type poller struct {
	start time.Time
	bound time.Duration
	pause time.Duration
}

func (e *Executor) poll() *poller { return &poller{start: time.Now(), bound: e.opts.Wait} }

func (p *poller) elapsed() time.Duration { return time.Since(p.start) }

// late reports whether the wait is used up.
func (p *poller) late() bool { return p.elapsed() >= p.bound }

// rest pauses before the next look, a little longer each time.
func (p *poller) rest(ctx context.Context) error {
	p.pause = min(p.pause+p.pause/2+4*time.Millisecond, 100*time.Millisecond)
	return sleep(ctx, p.pause)
}

// until calls look until it is done or fails. The look that is told that it
// is the last begins after the wait is used up, and must end the loop. A look
// that finds the page changing under it is repeated.
func (p *poller) until(ctx context.Context, look func(last bool) (done bool, err error)) error {
	for {
		last := p.late()
		done, err := look(last)
		switch {
		case errors.Is(err, errStale) && p.elapsed() < 2*p.bound+time.Second:
		case done || last || err != nil:
			return err
		}
		if err := p.rest(ctx); err != nil {
			return err
		}
	}
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// goneMessage matches the errors for a lost page or driver that playwright-go gives no type.
var goneMessage = regexp.MustCompile(`crashed|could not send message|Connection closed$`)

// explain turns any error into the fault that a person is shown.
func (e *Executor) explain(ctx context.Context, err error) *fault.Error {
	if f, ok := errors.AsType[*fault.Error](err); ok {
		return f
	}
	message, _, _ := strings.Cut(err.Error(), "\n")
	message = strings.TrimPrefix(message, "playwright: ")
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return fault.New(fault.TimedOut, "the time ran out")
	case ctx.Err() != nil:
		return fault.New(fault.Interrupted, "%v", context.Cause(ctx))
	case errors.Is(err, errStale):
		return fault.New(fault.NotReady, "the page kept changing under the step")
	case errors.Is(err, errDialog):
		return e.unansweredDialog()
	case errors.Is(err, playwright.ErrTargetClosed) || e.page.IsClosed() || goneMessage.MatchString(message):
		return fault.New(fault.Crashed, "the page or its browser is gone: %s", message)
	}
	return fault.New(fault.NotReady, "%s", message)
}
