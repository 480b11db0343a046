package diagnose

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/literal"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/testconfig"
)

var (

	// The browsers report network faults only as text: Chromium's, Firefox's and WebKit's.
	noAnswer       = regexp.MustCompile(`(?i)CONNECTION[_ ](REFUSED|RESET|CLOSED|TIMED_OUT)|ERR_EMPTY_RESPONSE|ADDRESS_UNREACHABLE|NET_RESET|could not connect`)
	noHost         = regexp.MustCompile(`(?i)NAME_NOT_RESOLVED|UNKNOWN_HOST|error resolving|could not be found`)
	badCertificate = regexp.MustCompile(`(?i)ERR_CERT_|SSL_ERROR_|SEC_ERROR_|certificate`)

	// An id in a path does not make another cause.
	idSegment = regexp.MustCompile(`/([0-9]+|[0-9a-fA-F-]{16,})\b`)
)

// unreachable explains a page that could not be loaded at all.
func (f *failure) unreachable() *results.Cause {
	if f.err.Reason != fault.Unreachable {
		return nil
	}
	return networkCause(f.err.Message, cmp.Or(f.err.URL, f.run.BaseURL))
}

// networkCause returns nil unless message says why target gave no answer.
func networkCause(message, target string) *results.Cause {
	origin := originOf(target)
	switch {
	case noAnswer.MatchString(message):
		return newCause(Environment, "The server is down: nothing answers at "+origin, snippet(
			"Start the app, or have openqa start it: put this in openqa.yaml, with your own command.",
			"server:", "  command: npm start", "  url: "+yamlScalar(origin)), "server-down", origin)
	case noHost.MatchString(message):
		return newCause(Environment, "The host of "+origin+" does not resolve", snippet(
			"Check the address and the network, or name another base URL:", "openqa run --url http://localhost:3000"), "no-host", origin)
	case badCertificate.MatchString(message):
		return newCause(Environment, "The browser does not trust the certificate of "+origin, snippet(
			"For a test server with its own certificate, put this in openqa.yaml:", "config:", "  ignoreHTTPSErrors: true"), "certificate", origin)
	}
	return nil
}

// pageProblem blames what went wrong in the page just before the step failed.
func (f *failure) pageProblem() *results.Cause {
	symptoms := []fault.Reason{
		fault.TargetLost, fault.CheckFailed, fault.NotReady, fault.TimedOut, fault.ToolFailed, fault.PageProblem, fault.Unreachable,
		fault.BrokenPage, fault.NoEffect,
	}
	if !slices.Contains(symptoms, f.err.Reason) {
		return nil
	}
	problems := f.recentProblems()
	for _, explain := range []func(results.Problem) *results.Cause{f.serverError, f.lostRequest, f.scriptError, f.refusedRequest} {
		for _, p := range problems {
			if c := explain(p); c != nil {
				return c
			}
		}
	}
	return nil
}

// recentProblems returns the problems since the page was last acted on, or
// loaded, without those that passing tests also met.
func (f *failure) recentProblems() []results.Problem {
	start := len(f.steps) - 1
	for start > 0 {
		if start--; acts(f.steps[start]) {
			break
		}
	}
	var problems []results.Problem
	for i, step := range f.steps {
		for _, p := range step.Problems {
			// A script that broke earlier on this page may be why it does nothing now.
			near := i >= start || step.URL == f.step.URL && (p.Kind == testconfig.PageErrors || p.URL == step.URL)
			if near && (!f.peers.harmless[likeness(p)] || p.URL != "" && p.URL == f.step.URL || f.err.Reason == fault.PageProblem) {
				problems = append(problems, p)
			}
		}
	}
	return problems
}

func acts(step results.Step) bool {
	return len(step.Plan) == 0 || slices.ContainsFunc(step.Plan, func(op plan.Op) bool { return op.Kind.ChangesPage() })
}

// likeness strips p of what varies between two sightings of one problem.
func likeness(p results.Problem) results.Problem {
	if p.Kind == testconfig.FailedRequests {
		return results.Problem{Kind: p.Kind, Method: p.Method, Status: p.Status, URL: originOf(p.URL) + idSegment.ReplaceAllString(pathOf(p.URL), "/N")}
	}
	return results.Problem{Kind: p.Kind, Message: firstLine(p.Message)}
}

func (f *failure) serverError(p results.Problem) *results.Cause {
	if p.Kind != testconfig.FailedRequests || p.Status < http.StatusInternalServerError {
		return nil
	}
	return f.requestCause(App, p, "Look in the server's log for this request.")
}

func (f *failure) lostRequest(p results.Problem) *results.Cause {
	if p.Kind != testconfig.FailedRequests || p.Status != 0 || !f.isOwn(p.URL) {
		return nil
	}
	return networkCause(p.Message, p.URL)
}

func (f *failure) scriptError(p results.Problem) *results.Cause {
	if p.Kind != testconfig.PageErrors && (p.Kind != testconfig.ConsoleErrors || f.err.Reason != fault.PageProblem) {
		return nil
	}
	message, what := likeness(p).Message, "The page's script threw: "
	if p.Kind == testconfig.ConsoleErrors {
		what = "The page logged an error: "
	}
	return newCause(App, what+message, f.watch("Mend the script. To stop at the error with the browser open:"), "script-error", message)
}

// refusedRequest explains a 4xx. Apps answer so by design, for instance to a
// form that is wrong, so it counts only where it plainly matters.
func (f *failure) refusedRequest(p results.Problem) *results.Cause {
	isPage := p.URL == f.step.URL
	switch {
	case p.Kind != testconfig.FailedRequests:
		return nil
	case p.Status == http.StatusUnauthorized && f.isOwn(p.URL), p.Status == http.StatusForbidden && f.isOwn(p.URL):
		return f.requestCause(Unclear, p, "The test may not be logged in: check its credentials and its fixtures.")
	case p.Status == http.StatusNotFound && isPage && f.navigatedTo(p.URL):
		return f.requestCause(Unclear, p, "The test asks for this address: correct it, or bring the page back.")
	case p.Status == http.StatusNotFound && isPage:
		return f.requestCause(App, p, "The app led to a page that does not exist: mend the link or the route.")
	case f.err.Reason == fault.PageProblem:
		return f.requestCause(App, p, "Mend the request, or list it under ignoreErrors in the config.")
	}
	return nil
}

func (f *failure) requestCause(blame string, p results.Problem, advice string) *results.Cause {
	where, method := p.URL, cmp.Or(p.Method, http.MethodGet)
	if f.isOwn(p.URL) {
		where = pathOf(p.URL)
	}
	summary := fmt.Sprintf("%s %s returned %d %s", method, where, p.Status, http.StatusText(p.Status))
	if p.Status == 0 {
		summary = fmt.Sprintf("%s %s got no answer: %s", method, where, p.Message)
	}
	// Only a GET can be repeated without its body, and without doing harm.
	fix := f.watch(advice + " To see it happen:")
	if method == http.MethodGet && strings.HasPrefix(p.URL, "http") {
		fix = snippet(advice+" To repeat the request:", "curl -gi --url "+shellWord(p.URL))
	}
	return newCause(blame, summary, fix, "request", method, likeness(p).URL, fmt.Sprint(p.Status))
}

// navigatedTo reports whether a step named the address itself.
func (f *failure) navigatedTo(target string) bool {
	for _, step := range f.steps {
		for _, op := range step.Plan {
			if op.Kind == plan.Navigate && strings.Trim(pathOf(op.Value), "/") == strings.Trim(pathOf(target), "/") {
				return true
			}
		}
	}
	return false
}

// isOwn reports whether target belongs to the app under test.
func (f *failure) isOwn(target string) bool {
	return originOf(target) == originOf(f.step.URL) || originOf(target) == originOf(f.run.BaseURL)
}

func originOf(target string) string { return cmp.Or(literal.Origin(target), target) }

func pathOf(target string) string {
	if u, err := url.Parse(target); err == nil {
		return cmp.Or(u.Path, "/")
	}
	return target
}
