package executor

import (
	"context"
	"errors"
	"net/url"
	"strings"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/literal"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/secret"
)

// What the browser keeps for an app, and whether it can reach it.

func init() {
	defineAction(toPoint, (*Executor).setCookie, plan.SetCookie)
	defineAction(toPoint, (*Executor).setItem, plan.SetLocalStorage, plan.SetSessionStorage)
	defineAction(toPoint, (*Executor).setOffline, plan.GoOffline, plan.GoOnline)
	defineAction(toPoint, (*Executor).takeScreenshot, plan.Screenshot)
	defineCheck(plan.CheckCookie, execution{page: (*Executor).judgeCookie, vacuous: vacuousStored})
	defineCheck(plan.CheckLocalStorage, execution{page: (*Executor).judgeItem, vacuous: vacuousStored})
	defineCheck(plan.CheckSessionStorage, execution{page: (*Executor).judgeItem, vacuous: vacuousStored})
}

// storeOrigin returns the origin whose cookies and storage a step sets: the page's, or before there is one the app's.
func (e *Executor) storeOrigin() (string, error) {
	origin := literal.Origin(e.Page().URL())
	if origin == "" {
		origin = literal.Origin(e.opts.BaseURL)
	}
	switch {
	case origin == "":
		return "", fault.New(fault.Invalid, "no site is open to keep it for").WithHint("set `url` in the spec or in openqa.yaml, or open a page first")
	case e.step.Trusted != nil && !e.step.Trusted(origin):
		return "", fault.New(fault.Forbidden, "the step may not store anything for %s", origin).WithHint(originsHint)
	}
	return origin, nil
}

func (e *Executor) setCookie(ctx context.Context, o *operation) error {
	if !literal.IsHeaderName(strings.NewReplacer("[", "", "]", "", ":", "", "@", "").Replace(o.Name)) {
		return fault.New(fault.Invalid, "%q cannot be the name of a cookie", o.Name)
	}
	if strings.ContainsAny(o.Value, ";\r\n") {
		return fault.New(fault.Invalid, "a cookie's value cannot hold a semicolon or a line break").WithHint("write it as the app does, such as %%3B")
	}
	origin, err := e.storeOrigin()
	if err != nil {
		return err
	}
	return e.onPage(ctx, o, func(page playwright.Page) error {
		// One of that name may have another path or domain, and would be sent as well.
		err := page.Context().ClearCookies(playwright.BrowserContextClearCookiesOptions{Name: o.Name})
		if err != nil || o.Not {
			return err
		}
		return page.Context().AddCookies([]playwright.OptionalCookie{{Name: o.Name, Value: o.Value, URL: new(origin + "/")}})
	})
}

func (e *Executor) judgeCookie(ctx context.Context, o *operation, _ *sighting) (verdict, error) {
	page := e.page
	cookies, err := await(ctx, e, func() ([]playwright.Cookie, error) { return page.Context().Cookies() })
	var values []string
	private := false
	for _, c := range cookies {
		if c.Name == o.Name && e.events.isApp("http://"+strings.TrimPrefix(c.Domain, "."), page) {
			values, private = append(values, c.Value), private || c.HttpOnly
			if plain, err := url.PathUnescape(c.Value); err == nil {
				values = append(values, plain)
			}
		}
	}
	if err != nil {
		return verdict{}, err
	}
	return judgeStored(o, values, private)
}

// An item is an entry of the page's storage. A nil Value is none.
type item struct {
	Area  string  `json:"area"`
	Key   string  `json:"key"`
	Value *string `json:"value"`
}

func itemOf(o *operation) item {
	if o.Kind == plan.SetSessionStorage || o.Kind == plan.CheckSessionStorage {
		return item{Area: "sessionStorage", Key: o.Name}
	}
	return item{Area: "localStorage", Key: o.Name}
}

func (e *Executor) setItem(ctx context.Context, o *operation) error {
	it := itemOf(o)
	if !o.Not {
		it.Value = &o.Value
	}
	write := func() error {
		_, err := ask[*none](ctx, e, e.page.MainFrame(), "writeItem", it)
		return err
	}
	if err := e.beginWorldAction(ctx, o); err != nil {
		return err
	}
	origin, err := e.storeOrigin()
	switch {
	case strings.HasPrefix(e.page.URL(), "file:") && e.step.Trusted == nil:
		return write()
	case err != nil:
		return err
	case e.page.URL() != "about:blank":
		return write()
	}
	// Only a document of the origin can write, and the app must not run yet.
	if err := e.show(ctx, origin+"/.openqa/blank", `<link rel="icon" href="data:,">`); err != nil {
		return err
	}
	page := e.page
	return errors.Join(write(), e.call(ctx, func() error {
		_, err := page.Goto("about:blank")
		return err
	}))
}

// show has the current tab show a document that no server sends. None of its scripts run.
func (e *Executor) show(ctx context.Context, address, document string) error {
	page := e.page
	return e.call(ctx, func() error {
		err := page.Route(func(requested string) bool { return requested == address }, func(route playwright.Route) {
			_ = route.Fulfill(playwright.RouteFulfillOptions{ // if it fails, so does the navigation
				ContentType: new("text/html; charset=utf-8"), Body: document,
				Headers: map[string]string{"Content-Security-Policy": "script-src 'unsafe-eval'", "Referrer-Policy": "no-referrer"},
			})
		})
		if err == nil {
			_, err = page.Goto(address, playwright.PageGotoOptions{WaitUntil: playwright.WaitUntilStateDomcontentloaded})
		}
		return err
	})
}

func (e *Executor) judgeItem(ctx context.Context, o *operation, _ *sighting) (verdict, error) {
	if e.page.URL() == "about:blank" {
		return verdict{actual: "no page is open"}, nil
	}
	value, err := ask[*string](ctx, e, e.page.MainFrame(), "readItem", itemOf(o))
	var values []string
	if err != nil {
		return verdict{}, err
	} else if value != nil {
		values = []string{*value}
	}
	return judgeStored(o, values, false)
}

// judgeStored judges the readings of what is stored. A failure does not quote what may be a session's key.
func judgeStored(o *operation, values []string, private bool) (verdict, error) {
	switch {
	case len(values) == 0:
		return verdict{held: o.Not, actual: "it is not set"}, nil
	case o.Match == plan.Present:
		return verdict{held: !o.Not, actual: "it is set"}, nil
	}
	v, err := compare(o, values)
	v.actual, v.seen = quoteShort(plan.Mask(values[0])), nil
	if private || secret.IsCredential(o.Name) {
		v.actual = "a value that is not shown, since it may be a secret"
	}
	return v, err
}

func vacuousStored(o *operation) (bool, error) {
	if strings.TrimSpace(o.Name) == "" {
		return false, errors.New("the name of what is stored is empty")
	}
	if o.Match == plan.Equals || o.Match == plan.Present {
		return false, nil
	}
	return vacuousText(o)
}

func (e *Executor) setOffline(ctx context.Context, o *operation) error {
	offline := o.Kind == plan.GoOffline
	return e.onPage(ctx, o, func(page playwright.Page) error {
		e.events.mu.Lock()
		e.events.offline = offline
		e.events.mu.Unlock()
		return page.Context().SetOffline(offline)
	})
}

func (e *Executor) takeScreenshot(ctx context.Context, o *operation) (err error) {
	if len(e.heldBack()) == 0 {
		err = e.settle(ctx, o)
	}
	if err == nil {
		o.picture, err = e.screenshot(ctx, false, nil)
	}
	return err
}
