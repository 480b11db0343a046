package executor

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/testconfig"
)

// maxProblems bounds what a noisy page adds to one step.
const maxProblems = 20

// shortAnswer is the most bytes that are taken to arrive with their headers.
const shortAnswer = 16 << 10

// events is what a browser context has reported. Its handlers run on
// Playwright's one dispatching goroutine, so they never block.
type events struct {
	instrumented bool // touched only by the executor's goroutine

	mu        sync.Mutex
	stopped   bool
	acted     time.Time
	requests  map[playwright.Request]*request
	repeats   map[string]int  // requests per address since the last action
	lingering map[string]bool // addresses whose requests outlast a wait: long polls
	documents map[playwright.Frame]document
	problems  []results.Problem
	journey   *journey // of the latest direct input

	pending playwright.Dialog // a confirm or prompt that is still open
	opened  chan struct{}     // closed while pending is set
	dialogs []string          // the messages shown since the last action

	downloads []playwright.Download
	checked   int // how many of downloads a check has accounted for
}

type request struct {
	start      time.Time
	address    string           // without its query
	navigating playwright.Frame // set until a navigation is answered
	answered   time.Time        // when the headers of a fetch's short answer came
}

// A document is how a frame's latest navigation ended.
type document struct {
	status  int
	failure string
}

func listen(context playwright.BrowserContext) *events {
	v := &events{
		requests: map[playwright.Request]*request{}, repeats: map[string]int{}, lingering: map[string]bool{},
		documents: map[playwright.Frame]document{}, opened: make(chan struct{}),
	}
	context.OnRequest(locked(v, v.onRequest))
	context.OnResponse(locked(v, v.onResponse))
	context.OnRequestFinished(locked(v, func(r playwright.Request) { delete(v.requests, r) }))
	context.OnRequestFailed(locked(v, v.onRequestFailed))
	context.OnConsole(locked(v, v.onConsole))
	context.OnWebError(locked(v, func(w playwright.WebError) {
		v.report(results.Problem{Kind: testconfig.PageErrors, Message: strings.TrimPrefix(w.Error().Error(), "playwright: ")})
	}))
	context.OnDialog(v.onDialog)
	watch := func(page playwright.Page) {
		page.OnFrameNavigated(locked(v, func(f playwright.Frame) { v.journey.end(f) }))
		page.OnDownload(locked(v, func(d playwright.Download) { v.downloads = append(v.downloads, d) }))
	}
	for _, page := range context.Pages() {
		watch(page)
	}
	context.OnPage(watch)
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
	v.stopped = true
}

func (v *events) onRequest(r playwright.Request) {
	if !slices.Contains([]string{"document", "xhr", "fetch", "script", "stylesheet"}, r.ResourceType()) {
		return
	}
	address, _, _ := strings.Cut(r.URL(), "?")
	v.repeats[address]++
	v.requests[r] = &request{start: time.Now(), address: address}
	if r.IsNavigationRequest() {
		v.requests[r].navigating = r.Frame()
		v.journey.begin(r.Frame())
	}
}

func (v *events) onResponse(response playwright.Response) {
	r, status := response.Request(), response.Status()
	if status >= 400 && !strings.HasSuffix(r.URL(), "/favicon.ico") {
		message := fmt.Sprintf("%s %s returned %d", r.Method(), r.URL(), status)
		v.report(results.Problem{Kind: testconfig.FailedRequests, Message: message, Method: r.Method(), URL: r.URL(), Status: status})
	}
	known := v.requests[r]
	if known != nil && known.navigating == nil {
		headers := response.Headers()
		if length, err := strconv.Atoi(headers["content-length"]); err == nil && length <= shortAnswer && r.ResourceType() == "fetch" {
			known.answered = time.Now()
		}
		if strings.HasPrefix(headers["content-type"], "text/event-stream") && r.Method() == "GET" {
			delete(v.requests, r) // a subscription; the stream that answers a POST is work
		}
	}
	if known == nil || known.navigating == nil || status/100 == 3 && status != 304 {
		return
	}
	v.documents[known.navigating] = document{status: status}
	if known.navigating.ParentFrame() == nil {
		// The old document's requests end with it, and not all say so.
		for other, o := range v.requests {
			if o.start.Before(known.start) && other.Frame() == known.navigating {
				delete(v.requests, other)
			}
		}
	}
	known.navigating = nil
}

func (v *events) onRequestFailed(r playwright.Request) {
	known := v.requests[r]
	delete(v.requests, r)
	if r.IsNavigationRequest() {
		v.journey.end(r.Frame())
	}
	failure := fmt.Sprint(r.Failure())
	if lower := strings.ToLower(failure); strings.Contains(lower, "abort") || strings.Contains(lower, "cancel") {
		return
	}
	message := fmt.Sprintf("%s %s failed: %s", r.Method(), r.URL(), failure)
	v.report(results.Problem{Kind: testconfig.FailedRequests, Message: message, Method: r.Method(), URL: r.URL()})
	if known != nil && known.navigating != nil {
		v.documents[known.navigating] = document{failure: message}
	}
}

// forget stops counting the requests for some addresses.
func (v *events) forget(urls []string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	maps.DeleteFunc(v.requests, func(r playwright.Request, _ *request) bool { return slices.Contains(urls, r.URL()) })
}

func (v *events) onConsole(m playwright.ConsoleMessage) {
	// A failed request is reported as one already.
	if m.Type() == "error" && !strings.HasPrefix(m.Text(), "Failed to load resource") {
		v.report(results.Problem{Kind: testconfig.ConsoleErrors, Message: m.Text()})
	}
}

func (v *events) report(p results.Problem) {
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
// since it was last called.
func (e *Executor) Problems() []results.Problem {
	e.events.mu.Lock()
	defer e.events.mu.Unlock()
	problems := e.events.problems
	e.events.problems = nil
	return problems
}

// markAction notes that what happens from now on is an action's effect.
func (e *Executor) markAction(o *operation) {
	o.acted, e.seen = true, nil
	v := e.events
	v.mu.Lock()
	defer v.mu.Unlock()
	v.acted, v.dialogs = time.Now(), nil
	v.downloads, v.checked = v.downloads[v.checked:], 0
	clear(v.repeats)
}

func (v *events) document(frame playwright.Frame) document {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.documents[frame]
}
