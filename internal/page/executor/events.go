package executor

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/testconfig"
	"github.com/openqa-go/openqa/internal/page/browser"
)

// maxProblems bounds what a noisy page adds to one step.
const maxProblems = 20

// events is what a browser context has reported. Its handlers run on
// Playwright's one dispatching goroutine, so they never block.
type events struct {
	instrumented bool // touched only by the executor's goroutine

	opts Options

	mu      sync.Mutex
	stopped bool
	acted   time.Time
	traffic
	journal
	documents map[playwright.Frame]*document
	newTabs   map[string]*document // by address, since a new tab's first request has no frame
	fetched   map[string]*document // by address: those that scripts asked for
	breakages []breakage
	problems  []results.Problem
	tab       playwright.Page // the latest that has opened since the last action
	arrived   bool            // a tab or a download has, since the last action
	typing    bool            // an action is pressing key after key
	journey   *journey        // of the latest direct input

	pending playwright.Dialog   // a confirm or prompt that is still open
	opened  chan struct{}       // closed while pending is set
	dialogs []playwright.Dialog // those shown since the last action

	asksToLeave bool // a step is to answer a page that asks before it is left

	downloads []download
	checked   int // how many of downloads a check has accounted for
}

func listen(context playwright.BrowserContext, opts Options) *events {
	v := &events{
		opts: opts, documents: map[playwright.Frame]*document{}, newTabs: map[string]*document{}, fetched: map[string]*document{}, opened: make(chan struct{}),
		journal: journal{exchanges: map[playwright.Request]*exchange{}, ended: make(chan struct{})},
		traffic: traffic{
			open: map[playwright.Request]*request{}, longPolls: map[string]bool{}, released: map[string]time.Time{},
			sinceAction: sinceAction{repeats: map[string]repeat{}},
		},
	}
	context.OnRequest(locked(v, v.onRequest))
	context.OnResponse(locked(v, v.onResponse))
	context.OnRequestFinished(locked(v, func(r playwright.Request) { delete(v.open, r) }))
	context.OnRequestFailed(locked(v, v.onRequestFailed))
	context.OnConsole(locked(v, v.onConsole))
	context.OnWebError(locked(v, func(w playwright.WebError) {
		message := strings.TrimPrefix(w.Error().Error(), "playwright: ")
		v.report(results.Problem{Kind: testconfig.PageErrors, Message: message})
		v.onScriptError(w, message)
	}))
	context.OnDialog(v.onDialog)
	watch := func(page playwright.Page) {
		page.OnFrameNavigated(locked(v, v.onNavigated))
		page.OnClose(locked(v, v.onClosed))
		page.OnDownload(locked(v, v.onDownload))
	}
	for _, page := range context.Pages() {
		watch(page)
	}
	context.OnPage(watch)
	context.OnPage(locked(v, func(page playwright.Page) { v.tab, v.arrived = page, true }))
	return v
}

func locked[T any](v *events, handle func(T)) func(T) {
	return func(event T) {
		v.mu.Lock()
		defer v.mu.Unlock()
		if !v.stopped {
			handle(event)
		}
	}
}

func (v *events) stop() {
	v.mu.Lock()
	defer v.mu.Unlock()
	if !v.stopped {
		close(v.ended)
	}
	v.stopped = true
}

func (v *events) onResponse(response playwright.Response) {
	r, status := response.Request(), response.Status()
	message := fmt.Sprintf("%s %s returned %d", r.Method(), r.URL(), status)
	x := v.exchangeOf(r)
	x.status, x.answered = status, time.Now()
	if status >= 400 && !strings.HasSuffix(r.URL(), "/favicon.ico") {
		v.reportRequest(r, status, message)
	}
	known := v.open[r]
	if known == nil {
		return
	}
	v.onAnswer(known, response)
	v.onOutcome(known, response, message)
	v.onFetched(known, response)
	if r.IsNavigationRequest() {
		v.onDocument(known, response)
	}
}

var (
	cancelled = regexp.MustCompile(`(?i)abort|cancel`)

	// blockedByTest matches how a request fails that a route aborts, or that is made offline.
	blockedByTest = regexp.MustCompile(`ERR_FAILED|BLOCKED_BY_CLIENT|INTERNET_DISCONNECTED|NS_ERROR_(FAILURE|OFFLINE)|Web Inspector`)
)

func (v *events) onRequestFailed(r playwright.Request) {
	known := v.open[r]
	delete(v.open, r)
	if r.IsNavigationRequest() {
		v.journey.end(r.Frame())
	}
	failure := fmt.Sprint(r.Failure())
	if cancelled.MatchString(failure) {
		return
	}
	message := fmt.Sprintf("%s %s failed: %s", r.Method(), r.URL(), failure)
	v.reportRequest(r, 0, message)
	if known == nil {
		return
	}
	if known.navigating != nil {
		v.documents[known.navigating] = &document{request: r, at: time.Now(), failure: message}
	}
	// A request that the browser's rules on origins stop fails as an aborted one does.
	crossOrigin := known.own && !slices.Equal(browser.Origins(r.URL()), browser.Origins(r.Frame().URL()))
	if blockedByTest.MatchString(failure) && !crossOrigin {
		v.refused = v.refused || known.own && !known.background
	} else {
		v.onOutcome(known, nil, message)
	}
}

func (v *events) reportRequest(r playwright.Request, status int, message string) {
	if x := v.exchangeOf(r); !x.mocked && !x.offline && !matchesAny(v.opts.IgnoreRequests, r.Method()+" "+r.URL()) {
		v.report(results.Problem{Kind: testconfig.FailedRequests, Message: message, Method: r.Method(), URL: r.URL(), Status: status})
	}
}

func (v *events) onConsole(m playwright.ConsoleMessage) {
	// A failed request is reported as one already.
	if m.Type() == "error" && !strings.HasPrefix(m.Text(), "Failed to load resource") {
		v.report(results.Problem{Kind: testconfig.ConsoleErrors, Message: m.Text()})
	}
}

func (v *events) report(p results.Problem) {
	if matchesAny(v.opts.IgnoreErrors, p.Message) {
		return
	}
	ofKind := 0
	for _, old := range v.problems {
		if old == p {
			return
		}
		if old.Kind == p.Kind {
			ofKind++
		}
	}
	if ofKind < maxProblems {
		v.problems = append(v.problems, p)
	}
}

// Problems returns the script errors, console errors and failed requests
// since it was last called, but for those that the options ignore.
func (e *Executor) Problems() []results.Problem {
	e.events.mu.Lock()
	defer e.events.mu.Unlock()
	problems := e.events.problems
	e.events.problems = nil
	return problems
}

// markAction notes that what happens from now on is an action's effect.
func (e *Executor) markAction(o *operation) {
	o.acted, e.checked, e.seen, e.unleft = true, false, nil, element{}
	e.errand, e.actedAt = errandAfter(e.errand, o), e.page.URL()
	v := e.events
	v.mu.Lock()
	defer v.mu.Unlock()
	v.acted, v.dialogs, v.tab, v.arrived = time.Now(), nil, nil, false
	v.downloads, v.checked = v.downloads[v.checked:], 0
	e.lastAction, e.earlierDownloads, e.destination = o.Kind, len(v.downloads), ""
	v.sinceAction = sinceAction{repeats: map[string]repeat{}, usedControl: o.Target != nil}
	// A page that can be acted on has outlived its scripts' errors, but still lacks its data.
	v.breakages = slices.DeleteFunc(v.breakages, func(b breakage) bool { return !b.lostData() })
}
