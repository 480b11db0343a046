package executor_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/testkit/browsertest"
)

func TestAnAbsenceOnAMissingPageFails(t *testing.T) {
	t.Parallel()
	s := open(t, "<h1>Plants</h1>", patient)
	const absence = "op: check_text, match: shows, not: true, value: Weeds"
	s.must(absence)
	s.must("op: navigate, value: '" + browsertest.Serve(t, nil) + "/typo'")
	s.mustFail(absence, fault.BrokenPage)
	s.must("op: check_status, value: '404'")
	s.must(absence)
}

func TestAMockedFailureDoesNotBreakThePage(t *testing.T) {
	t.Parallel()
	s := open(t, `<button onclick="fetch('/mocked'); fetch('/aborted')">Mock</button><button onclick="fetch('/error')">Real</button>`, patient)
	err := errors.Join(
		s.Page().Route("**/mocked", func(r playwright.Route) { _ = r.Fulfill(playwright.RouteFulfillOptions{Status: new(500)}) }),
		s.Page().Route("**/aborted", func(r playwright.Route) { _ = r.Abort() }),
	)
	if err != nil {
		t.Fatal(err)
	}
	const absence = "op: check_text, match: shows, not: true, value: Weeds"
	s.must("op: click, target: {name: Mock}")
	s.must(absence)
	s.must("op: click, target: {name: Real}")
	s.mustFail(absence, fault.BrokenPage)
}

func TestARequestThatNeverEndsLetsThePageSettle(t *testing.T) {
	for name, script := range map[string]string{
		"a shared worker":          `new SharedWorker("/worker.js?v=1")`,
		"an event stream":          `fetch("/events")`,
		"an answer that is unread": `fetch("/saved").then((r) => window.answer = r)`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				w.Header().Set("Cache-Control", "no-store")
				switch r.URL.Path {
				case "/":
					_, _ = fmt.Fprintf(w, "<h1>Plants</h1><script>%s</script>", script)
				case "/events":
					w.Header().Set("Content-Type", "text/event-stream")
					_ = http.NewResponseController(w).Flush()
					<-r.Context().Done()
				default:
					w.Header().Set("Content-Type", "text/javascript")
					_, _ = fmt.Fprint(w, "{}")
				}
			}))
			t.Cleanup(server.Close)
			s := open(t, "", time.Hour) // a request is given up on after the wait, and an operation here after a minute
			s.must("op: navigate, value: '" + server.URL + "'")
			s.must("op: check_text, match: shows, not: true, value: Weeds")
		})
	}
}
