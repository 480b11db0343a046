package browser_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/testconfig"
	"github.com/openqa-go/openqa/internal/page/browser"
	"github.com/openqa-go/openqa/internal/testkit/browsertest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// inBothBrowsers runs test in Chromium, and in the Firefox that the machine has.
func inBothBrowsers(t *testing.T, test func(t *testing.T, browserName string)) {
	for _, name := range []string{browser.Chromium, browser.Firefox} {
		t.Run(name, func(t *testing.T) { test(t, name) })
	}
}

func contextIn(t *testing.T, browserName string, o browser.ContextOptions) *browser.Context {
	if browserName == browser.Chromium {
		return browsertest.Context(t, o)
	}
	c := must(browser.ProcessPool(browser.Options{Name: browserName}).NewContext(t.Context(), o))
	t.Cleanup(c.Close)
	return c
}

func TestAContextKeepsItsFocusWhenAnotherOpens(t *testing.T) {
	inBothBrowsers(t, func(t *testing.T, browserName string) {
		const field = `data:text/html,<input onblur="this.value='left'">`
		first := contextIn(t, browserName, browser.ContextOptions{}).Page
		for _, open := range []func() playwright.Page{
			func() playwright.Page { return first },
			func() playwright.Page { return contextIn(t, browserName, browser.ContextOptions{}).Page },
		} {
			page := open()
			must(page.Goto(field))
			must(0, page.Locator("input").Click())
		}
		if got := must(first.Evaluate(`[document.hasFocus(), document.querySelector("input").value].join()`)); got != "true," {
			t.Errorf("the first page's focus and value are %q", got)
		}
	})
}

func TestFirefoxRefusesADarkScheme(t *testing.T) {
	dark := browser.ContextOptions{Config: testconfig.Config{ColorScheme: "dark"}}
	if _, err := browser.ProcessPool(browser.Options{Name: browser.Firefox}).NewContext(t.Context(), dark); !strings.Contains(fmt.Sprint(err), "colorScheme") {
		t.Errorf("got %v", err)
	}
}

func TestContextFollowsConfig(t *testing.T) { inBothBrowsers(t, testConfig) }

func testConfig(t *testing.T, browserName string) {
	c := contextIn(t, browserName, browser.ContextOptions{Config: testconfig.Config{
		Device: "pixel 7", Viewport: testconfig.Viewport{Width: 500, Height: 400}, Locale: "de-DE", Timezone: "Asia/Tokyo",
	}})
	got := must(c.Page.Evaluate(`[/Android/.test(navigator.userAgent), navigator.language, Intl.DateTimeFormat().resolvedOptions().timeZone].join()`))
	if got != "true,de-DE,Asia/Tokyo" || c.Page.ViewportSize().Width != 500 {
		t.Errorf("got %v at %v", got, c.Page.ViewportSize())
	}
}

func TestBadConfigIsExplained(t *testing.T) {
	for want, cfg := range map[string]testconfig.Config{
		"iPhone 15":     {Device: "iPhone 155"},
		"Mars/Olympus":  {Timezone: "Mars/Olympus"},
		"none is known": {Headers: map[string]string{"X-Key": "k"}},
	} {
		_, err := browser.ProcessPool(browser.Options{}).NewContext(t.Context(), browser.ContextOptions{Config: cfg})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

// A site notes the header and the user that each path was last asked with.
type site struct {
	URL  string
	seen sync.Map
}

func newSite(t *testing.T) *site {
	s := &site{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		user, _, signedIn := r.BasicAuth()
		s.seen.Store(r.URL.Path, r.Header.Get("X-Key")+user)
		switch to := r.URL.Query().Get("to"); {
		case to != "":
			http.Redirect(w, r, to, http.StatusFound)
		case r.URL.Path == "/private" && !signedIn:
			w.Header().Set("WWW-Authenticate", `Basic realm="test"`)
			http.Error(w, "who?", http.StatusUnauthorized)
		default:
			_, _ = fmt.Fprint(w, "<html><p>arrived</p>")
		}
	}))
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

func (s *site) want(t *testing.T, path, want string) {
	t.Helper()
	if got, _ := s.seen.Load(path); got != want {
		t.Errorf("%s was asked with %#v, want %q", path, got, want)
	}
}

func TestHeadersGoOnlyToTheApp(t *testing.T) { inBothBrowsers(t, testHeaders) }

func testHeaders(t *testing.T, browserName string) {
	app, other := newSite(t), newSite(t)
	page := contextIn(t, browserName, browser.ContextOptions{BaseURL: app.URL + "/shop", Config: testconfig.Config{Headers: map[string]string{"x-key": "k"}}}).Page

	must(page.Goto(app.URL + "/leave?to=" + other.URL + "/landed"))
	must(0, page.WaitForURL(other.URL+"/landed")) // in Firefox, that redirect is a refresh
	must(page.Goto(other.URL + "/return?to=" + app.URL + "/back"))
	must(page.Evaluate(`u => Promise.all([fetch("/api"), fetch(u, {mode: "no-cors"})])`, other.URL+"/tracker"))
	app.want(t, "/leave", "k")
	app.want(t, "/api", "k")
	if browserName == browser.Chromium { // no route sees where another origin redirects to
		app.want(t, "/back", "k")
	}
	for _, path := range []string{"/landed", "/return", "/tracker"} {
		other.want(t, path, "")
	}
}

func TestCredentialsGoOnlyToTheApp(t *testing.T) { inBothBrowsers(t, testCredentials) }

func testCredentials(t *testing.T, browserName string) {
	app, second, other := newSite(t), newSite(t), newSite(t)
	page := contextIn(t, browserName, browser.ContextOptions{BaseURL: app.URL, Origins: []string{second.URL}, Config: testconfig.Config{
		HTTPCredentials: testconfig.Credentials{Username: "ada", Password: "pw"}, Headers: map[string]string{"X-Key": "k"},
	}}).Page
	must(page.Goto(app.URL + "/private"))
	must(page.Goto(second.URL + "/private"))
	_, _ = page.Goto(other.URL + "/private") // refused, one way or another
	app.want(t, "/private", "kada")
	second.want(t, "/private", "kada")
	other.want(t, "/private", "")
}

func TestHeadersNeverCostARequestItsBody(t *testing.T) {
	inBothBrowsers(t, func(t *testing.T, browserName string) {
		app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			_, _ = fmt.Fprintf(w, "%s:%s", r.Header.Get("X-Key"), r.PostFormValue("name"))
		}))
		defer app.Close()
		c := contextIn(t, browserName, browser.ContextOptions{BaseURL: app.URL, Config: testconfig.Config{Headers: map[string]string{"X-Key": "k"}}})
		must(c.Page.Goto(app.URL))
		got := must(c.Page.Evaluate(`fetch("/", {method: "POST", body: new URLSearchParams({name: "Fern"})}).then(r => r.text())`))
		if isHeldBack := browserName == browser.Firefox && got == c.Unsent(); got != "k:Fern" && !isHeldBack {
			t.Errorf("the app answered %q", got)
		}
	})
}
