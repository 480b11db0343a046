package executor

import (
	"context"
	"errors"
	"regexp"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/page/browser"
)

// An element handle makes Playwright load two large scripts into each
// document, and costs a dozen round trips for each action. So an element that
// the library finds ready gets the mouse or the keyboard directly, with the
// same guards: it stands still, is enabled and gets the click, and a
// navigation that it starts is waited for. See js/direct.js.

// A shortcut readies el and returns the input to send, or nil to leave the
// gesture to Playwright.
type shortcut func(ctx context.Context, el element) (*input, error)

// An input is a use of the mouse or the keyboard.
type input struct {
	send    func(playwright.Page) error
	watched bool // the library can tell what came of it
}

// aimBound is how long two frames may take: a fake clock never draws them.
const aimBound = time.Second

// errUnanswered says that the page did not take an input in time.
var errUnanswered = errors.New("the page did not respond")

// direct makes a gesture by its shortcut. Unless it is done or fails, nothing was touched.
func (e *Executor) direct(ctx context.Context, o *operation, el element, ready shortcut, timeout time.Duration) (done bool, err error) {
	if e.notes != nil { // an export has only Playwright's way
		return false, nil
	}
	page := e.page
	if ready == nil || el.frame != page.MainFrame() || !e.isIn(browser.Chromium) {
		return false, nil
	}
	in, err := ready(ctx, el)
	if in == nil || err != nil {
		return false, err
	}
	e.markAction(o)
	journey := e.events.expectJourney(el.frame)
	brief, cancel := context.WithTimeoutCause(ctx, timeout, errUnanswered)
	defer cancel()
	if err := e.call(brief, func() error { return in.send(page) }); err != nil || !in.watched {
		return true, err
	}
	landing, err := ask[struct {
		Missed, Leaving bool
		Refusal         *refusal
	}](brief, e, el.frame, "landed", none{})
	if landing.Missed {
		return false, nil
	}
	e.noteRefusal(landing.Refusal)
	if errors.Is(err, errStale) || err == nil && (landing.Leaving || isClosed(journey.begun)) {
		err = e.follow(brief, journey)
	}
	if errors.Is(err, errUnanswered) {
		err = nil // only the next page is slow, and the next operation waits for that
	}
	return true, err
}

// A journey is the navigation that an input may start.
type journey struct {
	frame        playwright.Frame
	begun, ended chan struct{}
}

// follow waits for the next document, or for the news that none will come.
func (e *Executor) follow(ctx context.Context, j *journey) error {
	giveUp := time.After(reactionBound) // some addresses take no request
	for begun := j.begun; ; {
		select {
		case <-begun:
			begun, giveUp = nil, nil
		case <-giveUp:
			return nil
		case <-j.ended:
			return nil
		case <-e.events.dialogOpened():
			return errDialog
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

func (v *events) expectJourney(frame playwright.Frame) *journey {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.journey = &journey{frame, make(chan struct{}), make(chan struct{})}
	return v.journey
}

// begin notes that frame has asked for a document. Like end, it takes a nil journey.
func (j *journey) begin(frame playwright.Frame) {
	if j != nil && frame == j.frame && !isClosed(j.begun) {
		close(j.begun)
	}
}

// end notes that frame has a new document, or has failed to get one.
func (j *journey) end(frame playwright.Frame) {
	if j != nil && frame == j.frame && isClosed(j.begun) && !isClosed(j.ended) {
		close(j.ended)
	}
}

func isClosed(c chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

type byID struct {
	ID int64 `json:"id"`
}

// byMouse is the shortcut for a click.
func (e *Executor) byMouse(options ...playwright.MouseClickOptions) shortcut {
	return func(ctx context.Context, el element) (*input, error) {
		brief, cancel := context.WithTimeoutCause(ctx, aimBound, errUnanswered)
		defer cancel()
		point, err := ask[*struct{ X, Y float64 }](brief, e, el.frame, "aim", byID{el.id})
		if errors.Is(err, errUnanswered) {
			return nil, nil
		}
		if point == nil || err != nil {
			return nil, err
		}
		return &input{watched: true, send: func(page playwright.Page) error { return page.Mouse().Click(point.X, point.Y, options...) }}, nil
	}
}

// byKey is the shortcut for a key on the element that has the focus.
func (e *Executor) byKey(key string) shortcut {
	return func(ctx context.Context, el element) (*input, error) {
		if ok, err := ask[bool](ctx, e, el.frame, "holdFocus", byID{el.id}); !ok || err != nil {
			return nil, err
		}
		return &input{watched: true, send: func(page playwright.Page) error { return page.Keyboard().Press(key) }}, nil
	}
}

var plainNumber = regexp.MustCompile(`^(-?\d+(\.\d+)?)?$`)

// byText is the shortcut for filling a field. The library is not told the text, which may be a secret.
func (e *Executor) byText(text string, send func(playwright.Keyboard) error) shortcut {
	return func(ctx context.Context, el element) (*input, error) {
		ok, err := ask[bool](ctx, e, el.frame, "selectField", struct {
			byID
			Numeric bool `json:"numeric"`
		}{byID{el.id}, plainNumber.MatchString(text)})
		if !ok || err != nil {
			return nil, err
		}
		return &input{send: func(page playwright.Page) error { return send(page.Keyboard()) }}, nil
	}
}
