package executor_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"gopkg.in/yaml.v3"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/secret"
	"github.com/openqa-go/openqa/internal/page/executor"
	"github.com/openqa-go/openqa/internal/testkit/browsertest"
)

const token = "s3cret-t0ken&more"

// A site serves one page at "/", and these besides: /slow answers after
// 400 ms, /file is a download, /error is a 500, and any other path is a page
// headed by that path.
type site struct {
	*testing.T
	*executor.Executor
	values *placeholder.Values
	url    string
}

// open shows html. What should hold gets a long wait, so that a slow machine
// does not matter; what should fail gets a short one.
func open(t *testing.T, html string, wait time.Duration) *site {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		body := "<title>Other</title><h1>At " + r.URL.Path + "</h1>"
		switch r.URL.Path {
		case "/":
			body = `<!doctype html><title>Plants</title><body><script>function say(s) { said.textContent += "[" + s + "]" }</script>` + html + `<pre id=said></pre>`
		case "/slow":
			time.Sleep(400 * time.Millisecond)
		case "/file":
			w.Header().Set("Content-Disposition", `attachment; filename="plants.csv"`)
			body = "Fern,4"
		case "/error":
			w.WriteHeader(http.StatusInternalServerError)
		}
		_, _ = fmt.Fprint(w, body)
	}))
	t.Cleanup(server.Close)
	s := &site{T: t, url: server.URL}
	s.values = placeholder.NewValues(map[string]string{"plant": "Fern", "none": "", "odd": `a"] , *`}, func(name string) (string, bool) { return token, name == "TOKEN" })
	s.Executor = executor.New(browsertest.Page(t), executor.Options{BaseURL: server.URL, Wait: wait, Secrets: secret.New(map[string]string{"TOKEN": token})})
	s.Begin(executor.Step{Values: s.values, Dirs: []string{"."}})
	s.must("op: navigate, value: /")
	return s
}

// opOf reads an Op from the inside of a YAML flow mapping.
func opOf(t testing.TB, text string) (op plan.Op) {
	t.Helper()
	decoder := yaml.NewDecoder(strings.NewReader("{" + text + "}"))
	decoder.KnownFields(true)
	if err := decoder.Decode(&op); err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return op
}

func (s *site) do(text string) (executor.Outcome, error) {
	ctx, cancel := context.WithTimeout(s.Context(), time.Minute)
	defer cancel()
	return s.Do(ctx, opOf(s, text))
}

func (s *site) must(text string) executor.Outcome {
	s.Helper()
	outcome, err := s.do(text)
	if err != nil {
		s.Fatalf("%s: %v", text, err)
	}
	return outcome
}

func (s *site) mustFail(text string, reason fault.Reason) fault.Error {
	s.Helper()
	_, err := s.do(text)
	if !fault.Is(err, reason) {
		s.Errorf("%s: want a failure for %s, got: %v", text, reason, err)
		return fault.Error{}
	}
	return *fault.From(err, reason)
}

// said returns what the page's handlers have passed to say.
func (s *site) said() string {
	s.Helper()
	text, err := s.Page().Locator("#said").TextContent()
	if err != nil {
		s.Fatal(err)
	}
	return text
}

const (
	patient = 20 * time.Second
	hasty   = 50 * time.Millisecond
)
