package executor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
)

func init() {
	defineAction(toPoint, (*Executor).navigate, plan.Navigate)
	defineAction(toPoint, (*Executor).history, plan.Back, plan.Forward, plan.Reload)
	defineAction(toPoint, (*Executor).clearState, plan.ClearCookies, plan.ClearStorage)
	defineAction(toPoint, (*Executor).resize, plan.Resize)
}

var (
	localHost = regexp.MustCompile(`^(localhost|[\w.-]+\.localhost|[\d.]{7,}|\[[\da-f:]+\]|[\w.-]+:\d+)(:\d+)?([/?#]|$)`)
	namedHost = regexp.MustCompile(`^[\w-]+(\.[\w-]+)*\.[a-z]{2,}([/?#]|$)`)
	pageFile  = regexp.MustCompile(`^[^/?#]*\.(html?|php|aspx?|jsp|pdf|txt|json|xml)([?#]|$)`)
)

// Resolve returns the address that a step means by address, which may be
// whole, a bare host, or relative to base.
func Resolve(base, address string) (string, error) {
	switch address = strings.TrimSpace(address); {
	case localHost.MatchString(address):
		address = "http://" + address
	case namedHost.MatchString(address) && !pageFile.MatchString(address):
		address = "https://" + address
	}
	u, err := url.Parse(address)
	if err != nil {
		return "", fault.New(fault.Invalid, "%q is not a URL", address)
	}
	if !u.IsAbs() {
		from, err := url.Parse(base)
		if err != nil || !from.IsAbs() || from.Opaque != "" {
			return "", fault.New(fault.Invalid, "%q needs a base URL", address).WithHint("set `url` in the spec or in openqa.yaml, or BASE_URL")
		}
		u = from.ResolveReference(u)
	}
	if !slices.Contains([]string{"http", "https", "file", "about", "data"}, u.Scheme) {
		return "", fault.New(fault.Invalid, "%q is not the address of a page", address)
	}
	return u.String(), nil
}

func (e *Executor) navigate(ctx context.Context, o *operation) error {
	base := e.opts.BaseURL
	if base == "" || strings.HasPrefix(o.Value, "#") && e.Page().URL() != "about:blank" {
		base = e.Page().URL()
	}
	address, err := Resolve(base, o.Value)
	if err != nil {
		return err
	}
	if e.step.Trusted != nil && !e.step.Trusted(address) {
		return fault.New(fault.Forbidden, "the step may not open %s", address).WithHint(originsHint)
	}
	e.visited = append(e.visited, address)
	err = e.load(ctx, o, address, func(page playwright.Page) error {
		_, err := page.Goto(address, playwright.PageGotoOptions{WaitUntil: playwright.WaitUntilStateDomcontentloaded, Timeout: new(0.0)})
		return err
	})
	if err == nil && o.Name == plan.Arrive {
		e.destination = address
	}
	return err
}

func (e *Executor) history(ctx context.Context, o *operation) error {
	return e.load(ctx, o, "", func(page playwright.Page) (err error) {
		var response playwright.Response
		from := page.URL()
		switch o.Kind {
		case plan.Back:
			response, err = page.GoBack(playwright.PageGoBackOptions{WaitUntil: playwright.WaitUntilStateCommit, Timeout: new(0.0)})
		case plan.Forward:
			response, err = page.GoForward(playwright.PageGoForwardOptions{WaitUntil: playwright.WaitUntilStateCommit, Timeout: new(0.0)})
		default:
			_, err = page.Reload(playwright.PageReloadOptions{WaitUntil: playwright.WaitUntilStateDomcontentloaded, Timeout: new(0.0)})
			return err
		}
		if err == nil && (response == nil && page.URL() == from || page.URL() == "about:blank") {
			err = fault.New(fault.Unreachable, "there is no page to go %s to", o.Kind)
		}
		return err
	})
}

var networkError = regexp.MustCompile(`net::\w+|NS_ERROR_\w+|Could not connect.*`)

// arrived matches the errors of a navigation that was answered: by a file, by
// a page that moved on at once, or by an error status with no body.
var arrived = regexp.MustCompile(`Download is starting|interrupted by another navigation|ERR_HTTP_RESPONSE_CODE_FAILURE`)

// load runs a navigation, which only the test's time bounds.
func (e *Executor) load(ctx context.Context, o *operation, address string, navigate func(playwright.Page) error) error {
	var err error
	if page := e.Page(); page.URL() == "about:blank" {
		e.markAction(o)
		err = e.call(ctx, func() error { return navigate(page) })
	} else {
		err = e.onPage(ctx, o, navigate)
	}
	if err == nil || arrived.MatchString(err.Error()) {
		return nil
	}
	cause := networkError.FindString(err.Error())
	if cause == "" || errors.Is(err, playwright.ErrTargetClosed) {
		return err
	}
	f := fault.New(fault.Unreachable, "%s could not be loaded: %s", cmp.Or(address, "the page"), cause)
	f.URL = address
	if strings.Contains(cause, "CONNECTION_REFUSED") {
		f.Hint = "start the app, or have `server` in openqa.yaml start it"
	}
	return f
}

func (e *Executor) clearState(ctx context.Context, o *operation) error {
	if o.Kind == plan.ClearCookies {
		return e.onPage(ctx, o, func(page playwright.Page) error { return page.Context().ClearCookies() })
	}
	_, err := ask[*none](ctx, e, e.Page().MainFrame(), "clearStorage", none{})
	return err
}

func (e *Executor) resize(ctx context.Context, o *operation) error {
	var width, height int
	if _, err := fmt.Sscanf(o.Value, "%dx%d", &width, &height); err != nil || width < 1 || height < 1 {
		return fault.New(fault.Invalid, "%q is not a size, such as 375x667", o.Value)
	}
	return e.onPage(ctx, o, func(page playwright.Page) error { return page.SetViewportSize(width, height) })
}
