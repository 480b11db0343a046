package executor

import (
	"cmp"
	"maps"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mxschmitt/playwright-go"
)

const (
	// shortAnswer is the most bytes that are taken to arrive with their headers.
	shortAnswer = 16 << 10

	// unreadBound is how long a short answer to a fetch may take after its
	// headers. If the page does not read it, its end may never be reported.
	unreadBound = time.Second

	// readingTime is how long a page gets to act on an answer that it does not read.
	readingTime = 150 * time.Millisecond

	// pollRepeats is how often one thing is asked for, with no action
	// between, before that counts as polling.
	pollRepeats = 4

	// pollGap is the least time between two polls. Closer requests are a batch.
	pollGap = 100 * time.Millisecond

	// A request that was open for heldOpen and is made again within
	// renewalGap of its answer is a long poll.
	heldOpen, renewalGap = time.Second, 250 * time.Millisecond
)

// A request is one that the page has made and that has not ended.
type request struct {
	playwright.Request
	start      time.Time
	answered   time.Time        // when its headers came
	short      bool             // its body came with them
	navigating playwright.Frame // set until a navigation is answered
	own        bool             // it goes to the app, not to another site
	followUp   bool             // another request of its action was answered before it began
	ofInput    bool             // it is among the first that the use of a control set off
	background bool             // it answers no action: a poll, or one that the config ignores
}

func (r *request) String() string { return r.Method() + " " + r.URL() }

// endpoint is the request without its query.
func (r *request) endpoint() string {
	endpoint, _, _ := strings.Cut(r.String(), "?")
	return endpoint
}

func (r *request) reads() bool { return r.Method() == "GET" || r.Method() == "HEAD" }

func (r *request) carriesData() bool { return r.ResourceType() == "xhr" || r.ResourceType() == "fetch" }

// isIn reports whether a document that page still shows made the request.
func (r *request) isIn(page playwright.Page) bool {
	frame := r.Frame()
	return frame != nil && !frame.IsDetached() && frame.Page() == page
}

// traffic is what has been learnt of the requests of a browser context.
type traffic struct {
	open      map[playwright.Request]*request
	longPolls map[string]bool      // endpoints that have stayed open for a whole wait
	released  map[string]time.Time // when an endpoint that was held open last answered

	sinceAction
}

// sinceAction is the part of the traffic that starts afresh with each action.
type sinceAction struct {
	repeats     map[string]repeat
	usedControl bool   // the action had a target
	answered    bool   // some request was
	refused     bool   // one of the app's own failed, with any status from 400 up
	changed     bool   // one that was to change something succeeded
	lastFailure string // how the latest for data failed, if it did
	refusal     string // what the server said to one that was to change something
	readRefusal string // likewise, of a request for data
	unsearched  string // likewise, of a query that a control set off, unless anything has succeeded since
	late        string // an overtaken request that was answered after all
}

type repeat struct {
	count int
	last  time.Time
}

var numerals = regexp.MustCompile(`\d+`)

func (v *events) onRequest(pr playwright.Request) {
	v.exchangeOf(pr)
	if !slices.Contains([]string{"document", "xhr", "fetch", "script", "stylesheet"}, pr.ResourceType()) {
		return
	}
	r := &request{Request: pr, start: time.Now(), followUp: v.answered, ofInput: v.usedControl && !v.answered}
	r.own = pr.Frame() != nil && v.isApp(r.URL(), pr.Frame().Page())
	if from := v.open[pr.RedirectedFrom()]; from != nil {
		r.followUp = from.followUp
	}
	if pr.IsNavigationRequest() {
		r.navigating = pr.Frame()
		v.journey.begin(pr.Frame())
	}
	r.background = matchesAny(v.opts.IgnoreRequests, r.String()) || r.carriesData() && v.isPoll(r)
	v.open[pr] = r
}

// isPoll counts r, and reports whether the page would have made it whatever the test did.
func (v *events) isPoll(r *request) bool {
	body, _ := r.PostData() // one that cannot be decoded is told apart by its address alone
	question := r.endpoint() + numerals.ReplaceAllString(body, "")
	seen := v.repeats[question]
	if r.start.Sub(seen.last) >= pollGap && !v.typing {
		seen.count++
	}
	v.repeats[question] = repeat{seen.count, r.start}
	released := v.released[r.endpoint()]
	renews := released.After(v.acted) && r.start.Sub(released) < renewalGap
	return renews || seen.count >= pollRepeats || v.longPolls[r.endpoint()]
}

// isOvertaken reports whether the last action has asked again for what r, an earlier request, asks for,
// but for its query and numbers or, if a control set r off, its last name. A late answer may overwrite the new one.
func (v *events) isOvertaken(r *request) bool {
	kindOf := func(endpoint string) string {
		if r.ofInput {
			endpoint = path.Dir(strings.TrimSuffix(endpoint, "/"))
		}
		return numerals.ReplaceAllString(endpoint, "")
	}
	kind := kindOf(r.endpoint())
	return slices.ContainsFunc(slices.Collect(maps.Keys(v.repeats)), func(question string) bool { return kindOf(question) == kind })
}

// onAnswer notes the headers of r's response.
func (v *events) onAnswer(r *request, response playwright.Response) {
	headers := response.Headers()
	length, err := strconv.Atoi(headers["content-length"])
	r.answered, r.short = time.Now(), err == nil && length <= shortAnswer && r.ResourceType() == "fetch"
	ofAction := !r.start.Before(v.acted) && !r.background
	if !ofAction && r.answered.Sub(r.start) >= heldOpen {
		v.released[r.endpoint()] = r.answered
	}
	if !ofAction && !r.background && v.isOvertaken(r) {
		v.late = r.String()
	}
	v.answered = v.answered || ofAction && response.Status()/100 != 3
	if strings.HasPrefix(headers["content-type"], "text/event-stream") && r.reads() {
		delete(v.open, r.Request) // a subscription; the stream that answers a POST is work
	}
}

// onClosed ends the requests of a tab that has closed, since not all say so.
func (v *events) onClosed(page playwright.Page) {
	maps.DeleteFunc(v.open, func(_ playwright.Request, r *request) bool { return r.Frame() != nil && r.Frame().Page() == page })
}

// isApp reports whether address is on the site of the app or of the page.
func (v *events) isApp(address string, page playwright.Page) bool {
	site := siteOf(address)
	homes := append([]string{v.opts.BaseURL, page.URL()}, v.opts.Origins...)
	return site != "" && slices.ContainsFunc(homes, func(home string) bool { return siteOf(home) == site })
}

// registered finds a host's own domain: the last two labels, or three under the likes of "co.uk".
var registered = regexp.MustCompile(`[^.]+\.((co|com|org|net|ac|gov|edu)\.[a-z]{2}|[a-z][^.]*)$`)

// siteOf returns what an app's addresses share, whatever their port and subdomain.
func siteOf(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return cmp.Or(registered.FindString(u.Hostname()), u.Hostname())
}

func matchesAny(patterns []string, text string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := regexp.MatchString(pattern, text) // the spec's parser has checked it
		return matched
	})
}

// network is the part of the unrest that requests make.
func (e *Executor) network() unrest {
	v, main := e.events, e.page.MainFrame()
	v.mu.Lock()
	defer v.mu.Unlock()
	var u unrest
	for _, r := range v.open {
		age, ofAction := time.Since(r.start), !r.start.Before(v.acted)
		switch {
		case r.navigating == main:
			return unrest{Parsing: true, Asking: true, Reacting: true, Working: true, Moving: true}
		case r.background, r.short && time.Since(r.answered) > unreadBound:
		case age > e.opts.Wait:
			if r.reads() {
				v.longPolls[r.endpoint()] = true
			}
		default:
			awaited := !r.short || time.Since(r.answered) < readingTime
			matters := r.own || r.carriesData() && age < reactionBound // an app may keep its data on another site
			u.Asking = u.Asking || awaited && matters && (ofAction || !r.reads() || v.isOvertaken(r))
			u.Reacting, u.Working = u.Reacting || ofAction, true
		}
	}
	return u
}

// unanswered returns the requests that the last action made of the app and
// that have no answer, oldest first.
func (e *Executor) unanswered() []request {
	v := e.events
	v.mu.Lock()
	defer v.mu.Unlock()
	var waiting []request
	for _, r := range v.open {
		ofAction := !r.start.Before(v.acted) && !r.background && r.isIn(e.page)
		if ofAction && r.own && r.answered.IsZero() && r.ResourceType() != "stylesheet" {
			waiting = append(waiting, *r)
		}
	}
	slices.SortFunc(waiting, func(a, b request) int { return a.start.Compare(b.start) })
	return waiting
}

// stopAwaiting takes requests to be meant to stay open.
func (v *events) stopAwaiting(requests []request) {
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, r := range requests {
		if open := v.open[r.Request]; open != nil {
			open.background = true
		}
	}
}

// forget stops counting the requests for some addresses.
func (v *events) forget(urls []string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	maps.DeleteFunc(v.open, func(r playwright.Request, _ *request) bool { return slices.Contains(urls, r.URL()) })
}

// wasAsked reports whether the last action has led to a request.
func (v *events) wasAsked() bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	return len(v.repeats) > 0 || v.answered
}

func (v *events) lateAnswer() string {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.late
}

func (v *events) wasRefused() bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.refused
}

// standingRefusal returns the server's refusal, if it has agreed to no change that the last action asked for.
func (t *traffic) standingRefusal() string {
	if t.changed {
		return ""
	}
	return t.refusal
}

func (v *events) refusedChange() string {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.standingRefusal()
}

// ignoreHint gives the setting that leaves r out of every verdict.
func ignoreHint(r *request, meantTo string) string {
	address, _, _ := strings.Cut(r.URL(), "?")
	if u, err := url.Parse(address); err == nil && len(u.Path) > 1 {
		address = u.EscapedPath()
	}
	pattern := strings.ReplaceAll(regexp.QuoteMeta(address), "'", ".")
	return "if the request is meant to " + meantTo + ", add `ignoreRequests: ['" + pattern + "']` to `config`"
}
