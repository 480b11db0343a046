package executor_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/openqa-go/openqa/internal/testkit/browsertest"
)

func TestAnAbsenceOnAMissingPageIsFlagged(t *testing.T) {
	t.Parallel()
	s := open(t, "<h1>Plants</h1>", patient)
	const absence = "op: check_text, match: shows, not: true, value: Weeds"
	if warnings := s.must(absence).Warnings; len(warnings) > 0 {
		t.Errorf("a sound page got the warnings %q", warnings)
	}
	s.must("op: navigate, value: '" + browsertest.Serve(t, nil) + "/typo'")
	if warnings := s.must(absence).Warnings; !strings.Contains(strings.Join(warnings, ""), "error 404") {
		t.Errorf("a missing page got the warnings %q", warnings)
	}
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
