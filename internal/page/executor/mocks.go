package executor

import (
	"cmp"
	"context"
	"encoding/json"
	"mime"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/mock"
	"github.com/openqa-go/openqa/internal/core/plan"
)

func init() { defineAction(toPoint, (*Executor).mock, plan.Mock) }

// An activeMock is one that a step has set. Its counts are guarded by the events' lock.
type activeMock struct {
	mock.Answer
	name    string
	route   mock.RoutePattern
	archive *archive  // nil unless it has a HAR file
	set     time.Time // when the step ran
	after   time.Time // when the last action before it began

	served    int
	requested bool     // it answered, or a later one did in its place
	lacked    []string // the requests that its archive had no answer to
}

func (e *Executor) mock(ctx context.Context, o *operation) error {
	m, err := e.readMock(o)
	if err != nil {
		return fault.From(err, fault.Invalid)
	}
	if e.Page().URL() != "about:blank" && len(e.heldBack()) == 0 {
		if err := e.awaitReaction(ctx); err != nil {
			return err
		}
	}
	v, browser := e.events, e.page.Context()
	v.mu.Lock()
	m.set, m.after, v.mocks = time.Now(), v.acted, append(v.mocks, m)
	isFirst := len(v.mocks) == 1
	v.mu.Unlock()
	if !isFirst {
		return nil
	}
	return e.call(ctx, func() error { return browser.Route("**/*", v.serve) })
}

func (e *Executor) readMock(o *operation) (m *activeMock, err error) {
	m = &activeMock{name: o.Name}
	if m.route, err = mock.ParseRoute(o.Name); err != nil {
		return nil, err
	}
	with := mock.MapStrings(o.raw.Value, func(text string) string {
		filled, _ := e.step.Values.Fill(text) // prepare has found a value for each
		return filled
	})
	if m.Answer, err = mock.ReadAnswer(with, nil); err != nil {
		return nil, err
	}
	if m.HAR != "" {
		m.archive, err = e.openArchive(m.HAR)
		return m, err
	}
	if m.File != "" {
		path, err := e.findFile(m.File, "to answer with")
		if err != nil {
			return nil, err
		}
		if m.Body, err = os.ReadFile(path); err != nil {
			return nil, err
		}
	}
	sniffed := http.DetectContentType(m.Body)
	if json.Valid(m.Body) {
		sniffed = "application/json"
	}
	m.Headers["content-type"] = cmp.Or(m.Headers["content-type"], mime.TypeByExtension(filepath.Ext(m.File)), sniffed)
	return m, nil
}

// choose returns the mock that answers r, or nil. The latest wins, but of those
// that were set with no action between them, those with `times` come first, in their order.
func (v *events) choose(r playwright.Request) *activeMock {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.stopped || v.offline {
		return nil
	}
	fitting := slices.DeleteFunc(slices.Clone(v.mocks), func(m *activeMock) bool {
		return !m.route.Matches(r.Method(), r.URL()) || m.Times > 0 && m.served >= m.Times
	})
	if len(fitting) == 0 {
		return nil
	}
	at := len(fitting) - 1
	if i := slices.IndexFunc(fitting, func(m *activeMock) bool { return m.Times > 0 && m.after.Equal(fitting[at].after) }); i >= 0 {
		at = i
	}
	for _, m := range fitting[:at+1] {
		m.requested = true
	}
	m, x := fitting[at], v.exchangeOf(r)
	m.served++
	x.mocked = !m.Passes && (m.archive == nil || !m.archive.records)
	if m.Delay > 0 {
		x.heldUntil = time.Now().Add(m.Delay)
	}
	return m
}

// serve answers a request, on a goroutine of its own. Only a page that has gone makes its calls fail.
func (v *events) serve(route playwright.Route) {
	m := v.choose(route.Request())
	if m != nil && m.Delay > 0 {
		select {
		case <-time.After(m.Delay):
		case <-v.ended: // the test is over, and the request must not reach the server after all
			_ = route.Abort()
			return
		}
	}
	switch {
	case m == nil || m.Passes:
		_ = route.Fallback()
	case m.Abort:
		_ = route.Abort()
	case m.archive == nil:
		fulfil(route, m.Answer)
	case !m.archive.serve(route):
		v.mu.Lock()
		m.lacked = append(m.lacked, route.Request().Method()+" "+route.Request().URL())
		v.mu.Unlock()
		_ = route.Abort()
	}
}

func fulfil(route playwright.Route, a mock.Answer) {
	_ = route.Fulfill(playwright.RouteFulfillOptions{Status: &a.Status, Headers: a.Headers, Body: append([]byte{}, a.Body...)})
}

// heldBack returns the requests that wait out a mock's delay.
func (e *Executor) heldBack() []exchange {
	all, _ := e.events.requestsSoFar()
	return slices.DeleteFunc(all, func(x exchange) bool { return !x.heldUntil.After(time.Now()) })
}

var waitingSign = regexp.MustCompile(`(?i)spinner|skeleton|loader|loading|progress|busy`)

// showsDelay reports whether a check holds of what the page shows while a mock
// keeps it waiting, and is about that waiting. Anything else may be taken back by the answer.
func (c *checking) showsDelay(v verdict) bool {
	if !v.held || c.o.IsAbsence() || !c.events.hasMocks() || len(c.heldBack()) == 0 {
		return false
	}
	switch c.o.Kind {
	case plan.CheckState:
		return c.o.Name == "disabled"
	case plan.CheckText:
		return tellsOfProgress(c.o.Value) && (v.fresh || c.isNewPage())
	case plan.CheckVisible:
		t := c.o.Target
		return (t.Role == "progressbar" || tellsOfProgress(t.Name) || waitingSign.MatchString(t.Name+t.CSS+t.TestID)) && (v.fresh || c.isNewPage())
	}
	return false
}

func (v *events) hasMocks() bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	return len(v.mocks) > 0
}

// An Unmet is a mock that has not done what it was set for.
type Unmet struct {
	Index int // among those that were set, from 0
	Fault *fault.Error
}

// UnmetMocks returns the mocks that nothing has requested, or whose HAR file lacked an answer.
func (e *Executor) UnmetMocks() (unmet []Unmet) {
	all, _ := e.events.requestsSoFar()
	e.events.mu.Lock()
	defer e.events.mu.Unlock()
	for i, m := range e.events.mocks {
		if len(m.lacked) > 0 {
			f := fault.New(fault.CheckFailed, "%s has no answer to %s", m.HAR, strings.Join(lastFew(m.lacked), ", "))
			unmet = append(unmet, Unmet{i, f.WithHint("record it again with --update-snapshots, or narrow the mock's address")})
		}
		if m.requested {
			continue
		}
		f := fault.New(fault.CheckFailed, "nothing requested the mock %s", m.name)
		f.Candidates = nearRequests(all, m.name)
		for _, x := range all {
			if m.route.Matches(x.Method(), x.URL()) && x.start.Before(m.set) {
				f.Hint = "the page asked for it before the mock was set: put the mock before the step that makes the request"
			}
		}
		unmet = append(unmet, Unmet{i, f})
	}
	return unmet
}

// AwaitMocks is UnmetMocks at a test's end, once the page has made the requests that it is going to.
func (e *Executor) AwaitMocks(ctx context.Context) []Unmet {
	if !e.events.hasMocks() {
		return nil
	}
	var c calm
	_ = e.poll().until(ctx, func(bool) (bool, error) { // a page that cannot be read makes no more
		if len(e.UnmetMocks()) == 0 {
			return true, nil
		}
		u, err := e.unrest(ctx)
		return c.settled(u) && c.hasLasted(), err
	})
	return e.UnmetMocks()
}
