package executor

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/plan"
)

// A PageCopy is a page as it was at one moment.
type PageCopy struct{ url, html string }

// CopyPage copies the current page, without its frames.
func (e *Executor) CopyPage(ctx context.Context) (*PageCopy, error) {
	if open, _ := e.events.dialog(); open != nil {
		return nil, e.unansweredDialog()
	}
	if err := e.awaitReaction(ctx); err != nil {
		return nil, err
	}
	html, err := ask[string](ctx, e, e.Page().MainFrame(), "copyPage", none{})
	return &PageCopy{e.page.URL(), html}, err
}

// HeldIn reports whether a check was true of an earlier page. The copy is
// shown in a context of its own, with no script and no network.
func (e *Executor) HeldIn(ctx context.Context, copied *PageCopy, op plan.Op) (held bool, err error) {
	if op.Kind.Is(plan.OffPage) {
		return false, errNoCopy
	}
	err = e.inCopy(ctx, copied, func(earlier *Executor) error {
		held = earlier.holds(ctx, op)
		return nil
	})
	return held, err
}

var errNoCopy = errors.New("the earlier page cannot be shown again")

// inCopy calls look with an Executor of an earlier page.
func (e *Executor) inCopy(ctx context.Context, copied *PageCopy, look func(earlier *Executor) error) error {
	browser := e.page.Context().Browser()
	if browser == nil {
		return errNoCopy
	}
	page, err := await(ctx, e, func() (playwright.Page, error) {
		return browser.NewPage(playwright.BrowserNewPageOptions{Viewport: e.page.ViewportSize()})
	})
	if err != nil {
		return err
	}
	defer e.call(ctx, func() error { return page.Close() }) //nolint:errcheck // it holds nothing
	err = e.call(ctx, func() error {
		err := page.Route("**/*", func(route playwright.Route) {
			if !route.Request().IsNavigationRequest() {
				_ = route.Abort()
				return
			}
			_ = route.Fulfill(playwright.RouteFulfillOptions{
				Body: copied.html, ContentType: new("text/html; charset=utf-8"),
				Headers: map[string]string{"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'"},
			})
		})
		if err == nil {
			_, err = page.Goto(copied.url)
		}
		return err
	})
	if err != nil {
		return err
	}
	earlier := New(page, e.opts)
	earlier.Begin(e.step)
	return look(earlier)
}

// Confine stops tabs from navigating to addresses that the step does not
// trust, however that comes about, until release is called. blocked returns
// the latest address that was stopped, once.
func (e *Executor) Confine(ctx context.Context) (blocked func() string, release func(context.Context), err error) {
	var latest atomic.Pointer[string]
	trusted, browser := e.step.Trusted, e.page.Context()
	guard := func(route playwright.Route) {
		r := route.Request()
		if !r.IsNavigationRequest() || r.Frame() != nil && r.Frame().ParentFrame() != nil || trusted(r.URL()) {
			_ = route.Fallback()
			return
		}
		latest.Store(new(r.URL()))
		_ = route.Abort("aborted") // this code leaves the page where it is
	}
	blocked = func() string {
		if address := latest.Swap(nil); address != nil {
			return *address
		}
		return ""
	}
	release = func(ctx context.Context) { _ = e.call(ctx, func() error { return browser.Unroute("**/*", guard) }) }
	if open, _ := e.events.dialog(); open != nil { // the page would not answer; the address is checked after each action anyway
		return blocked, func(context.Context) {}, nil
	}
	if err := e.call(ctx, func() error { return browser.Route("**/*", guard) }); err != nil {
		return nil, nil, e.explain(ctx, err)
	}
	return blocked, release, nil
}
