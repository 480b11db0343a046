package executor

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/page/browser"
)

// What is known of a page that did not work: the status of its document, and
// the scripts and requests that failed in it.

// A document is how a frame's latest navigation ended.
type document struct {
	request   playwright.Request
	at        time.Time
	status    int
	failure   string // why there is no status
	after     string // the server's refusal of a change, if that came just before
	committed bool   // the frame shows it
	expected  bool   // the test has shown that it knows what page this is
}

func (d document) String() string {
	return fmt.Sprintf("%s %s returned %d", d.request.Method(), d.request.URL(), d.status)
}

// A breakage is a script that threw, or a request of the app's own that failed.
type breakage struct {
	page     playwright.Page
	at       time.Time
	message  string
	request  *request            // nil for an error in a script
	response playwright.Response // nil if none came
}

// lostData reports whether the page went without something that it meant to show.
func (b breakage) lostData() bool { return b.request != nil && b.request.ResourceType() != "script" }

// onDocument notes the answer to a navigation.
func (v *events) onDocument(r *request, response playwright.Response) {
	status, frame := response.Status(), r.navigating
	if status/100 == 3 && status != 304 {
		return
	}
	r.navigating = nil
	isFile := status == 200 && strings.HasPrefix(response.Headers()["content-disposition"], "attachment")
	switch d := (&document{request: r.Request, at: time.Now(), status: status, after: v.standingRefusal(), expected: v.exchangeOf(r.Request).mocked}); {
	case isFile || status == 204: // the page stays
	case frame == nil: // a new tab, which is announced later
		d.committed = true
		v.newTabs[r.URL()] = d
	default:
		v.documents[frame] = d
	}
}

// onFetched notes a page that a script has asked for. It may show that one, and put its address in the bar.
func (v *events) onFetched(r *request, response playwright.Response) {
	if r.own && r.reads() && r.carriesData() && !r.background && strings.HasPrefix(response.Headers()["content-type"], "text/html") {
		v.fetched[r.URL()] = &document{request: r.Request, at: time.Now(), status: response.Status(), committed: true, expected: v.exchangeOf(r.Request).mocked}
	}
}

// onNavigated is told of a new document, and of a new address for the old one.
func (v *events) onNavigated(frame playwright.Frame) {
	v.journey.end(frame)
	d, left := v.documents[frame], v.acted
	switch {
	case d == nil:
	case !d.committed:
		d.committed, left = true, time.Now()
		// The old document's requests end with it, and not all say so.
		maps.DeleteFunc(v.open, func(_ playwright.Request, r *request) bool { return r.Frame() == frame && !r.IsNavigationRequest() })
	case d.at.Before(v.acted):
		d.expected = true // it runs an app, which has moved on
	}
	if frame.ParentFrame() == nil {
		v.breakages = slices.DeleteFunc(v.breakages, func(b breakage) bool { return b.page == frame.Page() && b.at.Before(left) })
	}
}

// onOutcome notes how r ended: with a response, or with none if it failed.
func (v *events) onOutcome(r *request, response playwright.Response, message string) {
	isPage := r.IsNavigationRequest() && (r.Frame() == nil || r.Frame().ParentFrame() == nil)
	if !r.own || r.background || isPage || r.ResourceType() == "stylesheet" {
		return
	}
	if r.carriesData() {
		v.lastFailure = ""
		if response == nil || response.Status() >= 400 {
			v.lastFailure = message
		}
	}
	if response != nil && response.Status() < 400 {
		v.changed = v.changed || !r.reads() && !r.start.Before(v.acted)
		if r.carriesData() {
			v.unsearched = ""
		}
		retried := func(b breakage) bool { return b.request != nil && r.reads() && b.request.String() == r.String() }
		v.breakages = slices.DeleteFunc(v.breakages, retried)
		return
	}
	v.refused = v.refused || !r.start.Before(v.acted)
	if x := v.exchangeOf(r.Request); x.mocked || x.offline {
		return
	}
	switch {
	case response == nil || response.Status() >= 500 || !r.carriesData():
		v.noteBreakage(breakage{page: r.Frame().Page(), message: message, request: r, response: response})
	case r.start.Before(v.acted):
	case !r.reads():
		v.refusal = message
	case response.Status() != 404: // which may only say that there is none
		if response.Status() != 401 { // or nobody
			v.readRefusal = message
		}
		if r.ofInput && strings.Contains(r.URL(), "?") {
			v.unsearched = message
		}
	}
}

// refusedSearch returns a query of the last action's that the server refused, or "".
func (v *events) refusedSearch() string {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.unsearched
}

// refusedRead returns a request for data that the server has refused since the last action, or "".
func (v *events) refusedRead() string {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.readRefusal
}

// failedFetch matches what browsers throw for a request, which is judged as a request.
var failedFetch = regexp.MustCompile(`Failed to fetch$|NetworkError when|Load failed$|\baborted\b`)

func (v *events) onScriptError(w playwright.WebError, message string) {
	if w.Page() == nil || failedFetch.MatchString(message) {
		return
	}
	if at := w.Location(); at == nil || siteOf(at.URL) == "" || v.isApp(at.URL, w.Page()) {
		v.noteBreakage(breakage{page: w.Page(), message: message})
	}
}

func (v *events) noteBreakage(b breakage) {
	known := slices.ContainsFunc(v.breakages, func(old breakage) bool { return old.message == b.message })
	if !known && len(v.breakages) < maxProblems && !matchesAny(v.opts.IgnoreErrors, b.message) {
		b.at = time.Now()
		v.breakages = append(v.breakages, b)
	}
}

// breakages returns those of the current tab that the test has not accounted for.
func (e *Executor) breakages() []breakage {
	e.events.mu.Lock()
	defer e.events.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(e.events.breakages), func(b breakage) bool { return b.page != e.page })
}

func (v *events) excuse(excused func(breakage) bool) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.breakages = slices.DeleteFunc(v.breakages, excused)
}

// withDocument calls use on the current tab's document, if a server sent one.
func (e *Executor) withDocument(use func(*document)) {
	v, frame := e.events, e.page.MainFrame()
	address, _, _ := strings.Cut(frame.URL(), "#")
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.documents[frame] == nil {
		v.documents[frame] = v.newTabs[address]
	}
	if d, fetched := v.documents[frame], v.fetched[address]; d != nil && fetched != nil && fetched.at.After(d.at) && d.request.URL() != address && max(d.status, fetched.status) >= 400 {
		v.documents[frame] = fetched
	}
	if d := v.documents[frame]; d != nil {
		use(d)
	}
}

func (e *Executor) document() (current document) {
	e.withDocument(func(d *document) { current = *d })
	return current
}

func (e *Executor) expectDocument() { e.withDocument(func(d *document) { d.expected = true }) }

// isNewPage reports whether the last action led to the current document.
func (e *Executor) isNewPage() (isNew bool) {
	e.withDocument(func(d *document) { isNew = !d.at.Before(e.events.acted) })
	return isNew
}

// broken returns a fault if the current page is the browser's error page.
func (e *Executor) broken() error {
	if failure := e.document().failure; failure != "" {
		return fault.New(fault.Unreachable, "the page did not load: %s", failure)
	}
	return nil
}

// refuseErrorPage fails a check that an error page would pass as well as the right one.
func (e *Executor) refuseErrorPage(ctx context.Context) error {
	d := e.document()
	if d.status < 400 || d.expected {
		return nil
	}
	if !slices.Contains([]int{403, 404, 410}, d.status) {
		if formIsBack, err := ask[bool](ctx, e, e.page.MainFrame(), "hasForm", none{}); err != nil || formIsBack {
			return err
		}
	}
	return fault.New(fault.BrokenPage, "this is an error page, so the check proves nothing: %s", d).
		WithHint("if the test means to get it, first check `The response status is %d`, or a text that the page shows", d.status)
}

// refuseBreakage fails an absence on a page that did not work.
func (e *Executor) refuseBreakage(ctx context.Context) error {
	const checkFirst = "check first for something that the page shows in answer"
	for _, b := range e.breakages() {
		switch {
		case b.request == nil:
			return fault.New(fault.BrokenPage, "a script of the page threw an error, so an absence proves nothing: %s", b.message).
				WithHint("%s; if the error is harmless, match it in `ignoreErrors`", checkFirst)
		case !e.isMocked(ctx, b.response):
			return fault.New(fault.BrokenPage, "%s, so an absence proves nothing", b.message).
				WithHint("%s; %s", checkFirst, ignoreHint(b.request, "fail"))
		}
	}
	return nil
}

// isMocked reports whether a route of the test's own Go code gave the response.
func (e *Executor) isMocked(ctx context.Context, response playwright.Response) bool {
	if response == nil || response.FromServiceWorker() {
		return false
	}
	if e.isIn(browser.Firefox) && response.Request().Timing().ResponseStart > 0 {
		return false // WebDriver BiDi names no server, but times only a real one
	}
	server, err := await(ctx, e, response.ServerAddr)
	return err == nil && (server == nil || server.IpAddress == "")
}
