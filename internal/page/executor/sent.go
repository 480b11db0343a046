package executor

import (
	"context"
	"errors"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/mock"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/textmatch"
	"github.com/openqa-go/openqa/internal/page/browser"
)

// The checks of what the page has asked for.

func init() {
	defineCheck(plan.CheckRequest, execution{page: (*Executor).judgeRequest, vacuous: vacuousRequest})
	defineCheck(plan.CheckResponse, execution{page: (*Executor).judgeResponse, vacuous: vacuousRequest})
}

// An exchange is any request of the browser context, with what has come of it.
type exchange struct {
	playwright.Request
	start, answered time.Time
	status          int
	offline         bool // so it was never sent
	mocked          bool
	heldUntil       time.Time // by a mock's delay
}

func (x exchange) String() string {
	line := x.Method() + " " + x.URL()
	if x.offline {
		return line + " (tried while offline)"
	}
	return line
}

// stoppedByBrowser matches how a request fails that the browser's rules on origins or content forbid.
var stoppedByBrowser = regexp.MustCompile(`(?i)ERR_FAILED|\bcsp\b|BLOCKED_BY_CSP|mixed-content`)

// mayBeBlocked reports whether the browser has kept back a request to another origin, or may yet do so.
func (x exchange) mayBeBlocked() bool {
	if x.status != 0 || x.mocked || x.Frame() == nil || slices.Equal(browser.Origins(x.URL()), browser.Origins(x.Frame().URL())) {
		return false
	}
	if failure := x.Failure(); failure != nil {
		return stoppedByBrowser.MatchString(failure.Error())
	}
	return time.Since(x.start) < unreadBound
}

// A journal is all the requests of a browser context, and what the test has done about them.
type journal struct {
	sent      []*exchange
	exchanges map[playwright.Request]*exchange
	offline   bool
	mocks     []*activeMock
	ended     chan struct{} // closed when the events stop
}

// exchangeOf returns r's, and begins it if r is new.
func (v *events) exchangeOf(r playwright.Request) *exchange {
	x := v.exchanges[r]
	if x == nil {
		x = &exchange{Request: r, start: time.Now(), offline: v.offline}
		v.exchanges[r], v.sent = x, append(v.sent, x)
	}
	return x
}

func (v *events) sentCount() int {
	v.mu.Lock()
	defer v.mu.Unlock()
	return len(v.sent)
}

// requestsSoFar returns them oldest first, and when the last action began.
func (v *events) requestsSoFar() (all []exchange, acted time.Time) {
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, x := range v.sent {
		all = append(all, *x)
	}
	return all, v.acted
}

// newsTime is how long after a page has sent a beacon or asked for an image that may yet be reported.
const newsTime = 300 * time.Millisecond

// hasLasted reports whether the page has been idle for so long that all its requests are known.
func (c *calm) hasLasted() bool { return !c.since.IsZero() && time.Since(c.since) > newsTime }

func vacuousRequest(o *operation) (bool, error) {
	if _, err := mock.ParseRoute(o.Name); err != nil {
		return false, err
	}
	if slices.ContainsFunc(o.Values, func(text string) bool { return strings.TrimSpace(text) == "" }) {
		return false, errors.New("every request contains an empty text")
	}
	if o.Value == "" {
		return false, nil
	}
	return vacuousNumber(0)(o)
}

// judgeRequest looks at the whole test, or for a wait at what the last action sent.
// A check that is made again after an action needs a request of its own.
func (e *Executor) judgeRequest(ctx context.Context, o *operation, _ *sighting) (verdict, error) {
	if err := e.collectParting(ctx); err != nil {
		return verdict{}, err
	}
	route, _ := mock.ParseRoute(o.Name) // vacuousRequest has read it
	all, acted := e.events.requestsSoFar()
	isPresence := o.Value == "" && !o.Not
	since := time.Time{}
	if o.Waits {
		since = acted
	} else if checked := e.requestsChecked[o.String()]; isPresence && checked.Before(acted) {
		since = checked
	}
	var v verdict
	var found, others []string
	for _, x := range all {
		if !route.Matches(x.Method(), x.URL()) || x.offline || !o.Not && x.mayBeBlocked() {
			continue
		}
		switch holds, body := x.holds(o); {
		case !holds:
			others = append(others, x.String()+" "+body)
		case x.start.Before(since):
			others, v.hint = append(others, x.String()+" (earlier)"), "only a request that the last action led to counts here"
		default:
			found = append(found, x.String()+" "+body)
		}
	}
	if v.held = len(found) > 0 != o.Not; o.Value != "" {
		v.held = compareCount(o, len(found)).held
	}
	if v.final = v.held && isPresence; v.final {
		e.requestsChecked[o.String()] = time.Now()
	}
	v.actual, v.nearest = strconv.Itoa(len(found))+" such requests", lastFew(found)
	switch {
	case len(found) == 0 && len(others) > 0:
		v.actual, v.nearest = "no such request", lastFew(others)
	case len(found) == 0:
		v.actual, v.nearest = "no such request", nearRequests(all, o.Name)
	case o.Not && !o.Waits:
		v.actual, v.nearest = strings.TrimSpace(found[0]), nil
		v.hint = `this looks at the whole test; for the last action alone, write "No new request to ..."`
	}
	return v, nil
}

// holds reports whether x's query or body has each text that o asks for, and
// describes the body. What the browser does not let be read can deny nothing.
func (x exchange) holds(o *operation) (holds bool, body string) {
	if len(o.Values) == 0 {
		return true, ""
	}
	data, _ := x.PostDataBuffer() // none, if it cannot be decoded
	_, query, _ := strings.Cut(x.URL(), "?")
	kind := x.Headers()["content-type"]
	readings := []string{string(data), mock.Unescaped(string(data)), query}
	for _, encoded := range []string{query, string(data)} {
		if plain, err := url.QueryUnescape(encoded); err == nil && (encoded == query || !strings.Contains(kind, "json")) {
			readings = append(readings, plain)
		}
	}
	holds = !slices.ContainsFunc(o.Values, func(text string) bool {
		return !slices.ContainsFunc(readings, func(reading string) bool {
			if o.IsAbsence() {
				return strings.Contains(strings.ToLower(textmatch.Fold(reading)), strings.ToLower(textmatch.Fold(text)))
			}
			has, _ := textmatch.Compare(reading, plan.Contains, text) // only a pattern can be wrong
			return has
		})
	})
	switch {
	case len(data) > 0:
		return holds, "with " + quoteShort(string(data))
	case !holds && !x.isBodiless():
		return o.IsAbsence(), "with a body that the browser does not let be read"
	}
	return holds, ""
}

func (x exchange) isBodiless() bool {
	if !slices.Contains([]string{"POST", "PUT", "PATCH"}, x.Method()) {
		return true
	}
	length := x.Headers()["content-length"]
	if x.status != 0 { // the headers that were really sent are known once there is an answer
		length, _ = x.HeaderValue("content-length")
	}
	return length == "0"
}

// judgeResponse looks at the latest answer. A wait, or a check that is made again, needs one that has come since the last action began.
func (e *Executor) judgeResponse(_ context.Context, o *operation, _ *sighting) (verdict, error) {
	route, _ := mock.ParseRoute(o.Name) // vacuousRequest has read it
	all, acted := e.events.requestsSoFar()
	checked, wasChecked := e.requestsChecked[o.String()]
	changes := func(x exchange) bool {
		return x.Method() != "GET" && !x.start.Before(acted) && route.Matches(x.Method(), x.URL())
	}
	hasChange := slices.ContainsFunc(all, changes) // which then counts, and not the reading that follows it
	all = slices.DeleteFunc(all, func(x exchange) bool { return hasChange && route.Matches(x.Method(), x.URL()) && !changes(x) })
	for _, x := range slices.Backward(withFailureLast(all, route, acted, o)) {
		switch {
		case !route.Matches(x.Method(), x.URL()):
			continue
		case x.status == 0 && x.Failure() != nil:
			return verdict{actual: x.String() + " failed: " + x.Failure().Error()}, nil
		case x.status == 0 && hadAnswerSince(all, route, acted) && o.Value == "":
			return verdict{held: !o.Not, final: !o.Not}, nil // a poll has been made again
		case x.status == 0:
			return verdict{actual: x.String() + " has had no answer", hint: "if the server is slow, raise `wait`"}, nil
		case (o.Waits || wasChecked && checked.Before(acted) && x.answered.Before(checked)) && x.answered.Before(acted):
			return verdict{actual: x.String() + " was answered before the last action, and not made again", hint: "put this step straight after the step that makes the request"}, nil
		}
		v := verdict{held: !o.Not, actual: x.String() + " returned " + strconv.Itoa(x.status)}
		if o.Value != "" {
			v.held = compareCount(o, x.status).held
		}
		if v.held && o.Value != "" && o.Match == plan.Equals && !o.Not { // the test knows of this failure
			e.events.excuse(func(b breakage) bool { return b.request != nil && b.request.Request == x.Request })
		}
		if v.held && !o.Not {
			e.requestsChecked[o.String()] = time.Now()
		}
		v.final = v.held && o.Value == "" && !o.Not
		return v, nil
	}
	return verdict{actual: "no such request", nearest: nearRequests(all, o.Name)}, nil
}

// withFailureLast lets no success speak for a request to another address that the same action made, and that failed.
func withFailureLast(all []exchange, route mock.RoutePattern, acted time.Time, o *operation) []exchange {
	for i, x := range all {
		isRetry := func(later exchange) bool { return later.String() == x.String() }
		if strings.HasPrefix(o.Value, "2") && x.status >= 400 && !x.start.Before(acted) && route.Matches(x.Method(), x.URL()) && !slices.ContainsFunc(all[i+1:], isRetry) {
			return append(slices.Clone(all), x)
		}
	}
	return all
}

func hadAnswerSince(all []exchange, route mock.RoutePattern, since time.Time) bool {
	return slices.ContainsFunc(all, func(x exchange) bool {
		return !x.start.Before(since) && x.status != 0 && route.Matches(x.Method(), x.URL())
	})
}

const mostNear = 5

func lastFew(lines []string) []string {
	lines = slices.Compact(lines)
	return lines[max(0, len(lines)-mostNear):]
}

// nearRequests returns those most like a route, or else the latest that carried data.
func nearRequests(all []exchange, route string) []string {
	byPath := map[string]string{}
	var paths, ofData []string
	for _, x := range all {
		path := x.URL()
		if u, err := url.Parse(path); err == nil && !strings.Contains(route, "://") {
			path = u.Path
		}
		if path = x.Method() + " " + path; byPath[path] == "" {
			byPath[path], paths = x.String(), append(paths, path)
			if x.ResourceType() == "fetch" || x.ResourceType() == "xhr" {
				ofData = append(ofData, x.String())
			}
		}
	}
	var near []string
	for _, path := range textmatch.Nearest(paths, route, mostNear) {
		near = append(near, byPath[path])
	}
	for _, line := range lastFew(ofData) {
		if len(near) < mostNear && !slices.Contains(near, line) {
			near = append(near, line)
		}
	}
	return near
}
