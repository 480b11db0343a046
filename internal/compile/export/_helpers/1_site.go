// Package helpers holds what exported tests call. It is never imported: an
// export ends with those of its declarations that it uses, in this order.
package helpers

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mxschmitt/playwright-go"
)

// A site is the app under test, and how to visit it.
type site struct {
	url     string
	wait    time.Duration // for an element or a check
	device  string
	context playwright.BrowserNewContextOptions
	headers map[string]string
	origins []string          // with the url's, the only ones that get headers and credentials
	failOn  []string          // pageErrors, consoleErrors, failedRequests
	ignore  []string          // patterns of those that do not count
	row     map[string]string // cells that shared steps read
	values  map[string]string // what steps have remembered

	readiers []func(*tab, playwright.BrowserContext) // run before the first page
	team     *team                                   // nil for a test's first user
}

// A team is what the users of one test share.
type team struct {
	tabs    []*tab
	shift   time.Duration     // of the test's clock
	mailpit string            // its address
	mail    map[string]string // "old", "checked" or "opened", by a message's ID
}

// baseURL returns path below $BASE_URL, or else below otherwise.
func baseURL(otherwise, path string) string {
	base := cmp.Or(os.Getenv("BASE_URL"), otherwise)
	if path == "" {
		return base
	}
	if u, err := url.Parse(base); err == nil && !strings.ContainsAny(path[:1], "?#") {
		if prefix := strings.TrimSuffix(u.Path, "/") + "/"; !strings.HasPrefix(path+"/", prefix) {
			path = prefix + strings.TrimPrefix(path, "/")
		}
	}
	return resolve(base, path)
}

func resolve(base, address string) string {
	from, err := url.Parse(base)
	if err == nil {
		from, err = from.Parse(address)
	}
	if err != nil {
		return address // for the browser to refuse
	}
	return from.String()
}

// driver starts Playwright, with the machine's Node.js if it came with none.
var driver = sync.OnceValues(func() (*playwright.Playwright, error) {
	pw, err := playwright.Run()
	if node, missing := exec.LookPath("node"); err != nil && missing == nil && os.Setenv("PLAYWRIGHT_NODEJS_PATH", node) == nil {
		return playwright.Run()
	}
	return pw, err
})

// launch starts $BROWSER_PATH, an installed Chromium, or else Playwright's own.
var launch = sync.OnceValues(func() (playwright.Browser, error) {
	pw, err := driver()
	if err != nil {
		return nil, err
	}
	options := playwright.BrowserTypeLaunchOptions{Headless: playwright.Bool(os.Getenv("HEADLESS") != "false")}
	for _, name := range []string{os.Getenv("BROWSER_PATH"), "chromium-headless-shell", "chromium", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil && (*options.Headless || !strings.HasSuffix(name, "-shell")) {
			options.ExecutablePath = &path
			break
		}
	}
	return pw.Chromium.Launch(options)
})

// secrets holds the variables that were read, which failures do not show.
var secrets sync.Map

// env returns a variable that must be set.
func env(t *testing.T, name string) string {
	t.Helper()
	value := os.Getenv(name)
	if value == "" {
		t.Fatalf("set %s", name)
	}
	secrets.Store(name, value)
	return value
}

// A tab is the current page of one test, in a browser context of its own.
type tab struct {
	playwright.Page
	site
	t      *testing.T
	unique string // new for each test
	left   []playwright.Page

	mu        sync.Mutex                  // guards what events write
	requests  map[playwright.Request]bool // those that are open; false if a mock holds it back
	status    int                         // of the last document
	problems  []string
	broken    string   // a page that came with a server's error, until a check has read its status
	troubles  []string // what has gone wrong since the last action, until a check has seen what the page made of it
	judged    int      // how many of them were known when that action ended
	dialogs   []string // the messages of the browser's own, since the last action
	answers   []func(playwright.Dialog) error
	downloads []playwright.Download
	checked   int // how many of them a check has seen

	sent                  []playwright.Request
	sentBefore, sentAfter int // how many of them came before the last action, and by its end
	actions               int
	statuses              map[playwright.Request]int
	staged                map[playwright.Request]bool // its failure is the test's own doing
	offline               bool
	mocks                 []*mockedRoute
}

// open returns a blank tab that closes with t.
func (s site) open(t *testing.T) *tab {
	t.Helper()
	p := &tab{site: s, t: t, unique: "u" + strings.ToLower(rand.Text()[:9]), requests: map[playwright.Request]bool{}}
	p.statuses, p.staged, p.team = map[playwright.Request]int{}, map[playwright.Request]bool{}, cmp.Or(s.team, &team{})
	p.team.tabs = append(p.team.tabs, p)
	p.values = map[string]string{}
	maps.Copy(p.values, s.values)
	for name, cell := range s.row {
		p.values[name] = p.expand(cell)
	}
	browser, err := launch()
	p.must(err)
	context, err := browser.NewContext(p.options())
	p.must(err)
	t.Cleanup(func() {
		defer context.Close()
		p.must(p.whole()) // a problem may have come since the last step
	})
	context.SetDefaultTimeout(float64(max(s.wait, 5*time.Second).Milliseconds()))
	context.SetDefaultNavigationTimeout(60_000)
	for _, ready := range s.readiers {
		ready(p, context)
	}
	p.must(context.AddInitScript(playwright.Script{Content: playwright.String(trackTimers + trackNotices + readers)}))
	p.listen(context)
	if len(s.headers) > 0 {
		p.must(context.Route("**", p.addHeaders))
	}
	p.Page, err = context.NewPage()
	p.must(err)
	return p
}

// beside returns a tab for another user of other's test, who shares its values.
func (s site) beside(other *tab) *tab {
	other.t.Helper()
	s.team = other.team
	p := s.open(other.t)
	maps.Copy(p.values, other.values)
	maps.Copy(other.values, p.values)
	p.unique, p.values = other.unique, other.values
	return p
}

func (p *tab) options() playwright.BrowserNewContextOptions {
	o := p.context
	if pw, _ := driver(); p.device != "" {
		for name, d := range pw.Devices {
			if strings.EqualFold(name, p.device) {
				o.UserAgent, o.Viewport, o.Screen = &d.UserAgent, cmp.Or(o.Viewport, d.Viewport), d.Screen
				o.DeviceScaleFactor, o.IsMobile, o.HasTouch = &d.DeviceScaleFactor, &d.IsMobile, &d.HasTouch
			}
		}
		if o.UserAgent == nil {
			p.t.Fatalf("Playwright has no device called %q", p.device)
		}
	}
	if o.HttpCredentials != nil {
		for _, origin := range p.ownOrigins() {
			login := *o.HttpCredentials
			login.Origin = &origin
			o.HttpCredentialsList = append(o.HttpCredentialsList, login)
		}
		o.HttpCredentials = nil
	}
	return o
}

func (p *tab) ownOrigins() (origins []string) {
	for _, address := range append([]string{p.url}, p.origins...) {
		origins = append(origins, strings.TrimSuffix(resolve(address, "/"), "/"))
	}
	return origins
}

// addHeaders fetches a request itself, so that no redirect carries the headers elsewhere.
func (p *tab) addHeaders(route playwright.Route) {
	if !slices.Contains(p.ownOrigins(), strings.TrimSuffix(resolve(route.Request().URL(), "/"), "/")) {
		_ = route.Continue()
		return
	}
	headers := route.Request().Headers()
	maps.Copy(headers, p.headers)
	response, err := route.Fetch(playwright.RouteFetchOptions{Headers: headers, MaxRedirects: playwright.Int(0)})
	if err != nil {
		_ = route.Abort()
		return
	}
	_ = route.Fulfill(playwright.RouteFulfillOptions{Response: response})
}

func (p *tab) listen(context playwright.BrowserContext) {
	context.OnRequest(func(r playwright.Request) {
		p.locked(func() {
			if p.requests[r], p.staged[r] = true, p.offline; !p.offline {
				p.sent = append(p.sent, r)
			}
		})
	})
	context.OnRequestFinished(func(r playwright.Request) { p.locked(func() { delete(p.requests, r) }) })
	context.OnRequestFailed(func(r playwright.Request) {
		isStaged := false
		p.locked(func() { delete(p.requests, r); isStaged = p.staged[r] })
		if why := fmt.Sprint(r.Failure()); !isStaged && !regexp.MustCompile(`(?i)abort|cancel`).MatchString(why) {
			p.report("failedRequests", fmt.Sprintf("%s %s failed: %s", r.Method(), r.URL(), why), p.mattersTo(r))
		}
	})
	context.OnResponse(func(r playwright.Response) {
		message := fmt.Sprintf("%s %s returned %d", r.Request().Method(), r.URL(), r.Status())
		frame := r.Request().Frame() // a new tab has none yet
		isPage := r.Request().IsNavigationRequest() && (frame == nil || frame.ParentFrame() == nil)
		isStaged := false
		p.locked(func() {
			if p.statuses[r.Request()], isStaged = r.Status(), p.staged[r.Request()]; isPage {
				p.status = r.Status()
			}
			if isPage && r.Status() >= 500 && !isStaged {
				p.broken = message
			}
		})
		if isLost := isPage && slices.Contains([]int{403, 404, 410}, r.Status()); r.Status() >= 400 && !isStaged && !strings.HasSuffix(r.URL(), "/favicon.ico") {
			p.report("failedRequests", message, isLost || r.Status() >= 500 && p.mattersTo(r.Request()))
		}
	})
	context.OnWebError(func(e playwright.WebError) {
		p.report("pageErrors", strings.TrimPrefix(e.Error().Error(), "playwright: "), true)
	})
	context.OnConsole(func(m playwright.ConsoleMessage) {
		if m.Type() == "error" && !strings.HasPrefix(m.Text(), "Failed to load resource") {
			p.report("consoleErrors", m.Text(), false)
		}
	})
	context.OnDialog(func(d playwright.Dialog) { p.locked(func() { p.meet(d) }) })
	context.OnPage(func(page playwright.Page) {
		page.OnDownload(func(d playwright.Download) { p.locked(func() { p.downloads = append(p.downloads, d) }) })
	})
}

func (p *tab) locked(f func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	f()
}

// mattersTo reports whether the page cannot be whole without the answer to r.
func (p *tab) mattersTo(r playwright.Request) bool {
	isOwn := slices.Contains(p.ownOrigins(), strings.TrimSuffix(resolve(r.URL(), "/"), "/"))
	return isOwn && slices.Contains([]string{"document", "script", "xhr", "fetch"}, r.ResourceType())
}

// whole returns an error if a page came with a server's error that no check expected.
func (p *tab) whole() (err error) {
	p.locked(func() {
		if p.broken != "" {
			err, p.broken = errors.New(p.broken), ""
		}
	})
	return err
}

// report notes a problem. One that is a trouble also keeps an absence from proving anything.
func (p *tab) report(kind, message string, isTrouble bool) {
	ignored := slices.ContainsFunc(p.ignore, func(pattern string) bool { return regexp.MustCompile(pattern).MatchString(message) })
	p.locked(func() {
		if slices.Contains(p.failOn, kind) && !ignored {
			p.problems = append(p.problems, message)
		}
		if isTrouble && !ignored {
			p.troubles = append(p.troubles, message)
		}
	})
}

// meet answers one of the browser's own dialogs.
func (p *tab) meet(d playwright.Dialog) {
	if d.Type() != "beforeunload" {
		p.dialogs = append(p.dialogs, d.Message())
	}
	switch {
	case d.Type() != "beforeunload" && len(p.answers) > 0:
		go p.answers[0](d)
		p.answers = p.answers[1:]
	case d.Type() == "beforeunload", d.Type() == "alert":
		go d.Accept()
	default:
		p.problems = append(p.problems, "no step answers the dialog: "+d.Message())
		go d.Dismiss()
	}
}

// must ends the test on err, or on a problem that the page has reported.
func (p *tab) must(err error) {
	p.t.Helper()
	var problems []string
	p.locked(func() { problems, p.problems = p.problems, nil })
	if err != nil {
		problems = append(problems, err.Error())
	}
	if len(problems) == 0 {
		return
	}
	message := strings.Join(problems, "\n")
	for name, value := range secrets.Range {
		mask := "$" + name.(string)
		message = strings.NewReplacer(value.(string), mask, url.QueryEscape(value.(string)), mask).Replace(message)
	}
	p.t.Fatal(message)
}

// value returns what an earlier step remembered.
func (p *tab) value(name string) string {
	p.t.Helper()
	value, ok := p.values[name]
	if !ok {
		p.t.Fatalf("nothing was remembered as %q", name)
	}
	return value
}

// filled refuses an empty text, which would match anything or nothing.
func (p *tab) filled(text string) string {
	p.t.Helper()
	if strings.TrimSpace(text) == "" {
		p.t.Fatal("a value is empty, so the step would prove nothing")
	}
	return text
}

// expand fills the {{unique}} and {{env.NAME}} in a cell of a row.
func (p *tab) expand(cell string) string {
	return regexp.MustCompile(`\{\{\s*(unique|env\.\w+)\s*\}\}`).ReplaceAllStringFunc(cell, func(mark string) string {
		if name, ok := strings.CutPrefix(strings.Trim(mark, "{ }"), "env."); ok {
			return env(p.t, name)
		}
		return p.unique
	})
}

// with returns s with what other steps have remembered.
func (s site) with(values map[string]string) site {
	all := map[string]string{}
	maps.Copy(all, s.values)
	maps.Copy(all, values)
	s.values = all
	return s
}

// withRow returns s with the cells of a row, for the steps that tests share.
func (s site) withRow(cells map[string]string) site {
	s.row = cells
	return s
}

// fromHome has steps start at the site's address.
func fromHome(steps func(*tab)) func(*tab) {
	return func(p *tab) {
		p.visitHome()
		steps(p)
	}
}

// once runs steps in a tab of their own, and returns s with what they remembered.
func (s site) once(t *testing.T, steps func(*tab)) site {
	s.team = nil
	p := s.open(t)
	steps(p)
	return s.with(p.values)
}

// prepared holds what each reused setup left.
var prepared = map[string]*tab{}

// reuse returns s as setup leaves it, logged in for one. Setup runs for the
// first test that asks, and teardown, which may be nil, when the group ends.
func (s site) reuse(group, t *testing.T, name string, setup, teardown func(*tab)) site {
	key := fmt.Sprintf("%p %s %q", group, name, s.values)
	p, done := prepared[key]
	if !done {
		p = s.open(t)
		setup(p)
		state, err := p.Context().StorageState(playwright.BrowserContextStorageStateOptions{IndexedDB: playwright.Bool(true)})
		p.must(err)
		p.context.StorageState, prepared[key] = state.ToOptionalStorageState(), p
		if teardown != nil {
			group.Cleanup(func() { p.once(group, teardown) })
		}
	}
	s.context.StorageState = p.context.StorageState
	return s.with(p.values)
}

// todo fails at a step that is yet to be written in Go.
func (p *tab) todo(why string) {
	p.t.Helper()
	p.t.Fatal("TODO: not exported: " + why)
}

// run runs Go that was written for a testing.TB and a page.
func (p *tab) run(step func(t testing.TB, page playwright.Page)) {
	p.t.Helper()
	if step(p.t, p.Page); p.t.Failed() {
		p.t.FailNow()
	}
	p.do(nil)
}
