package suite

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/core/testconfig"
)

// A world is a project, a small app, and a diary of what happened in order.
type world struct {
	*testing.T
	settings *settings.Settings
	options  Options
	app      *httptest.Server

	mu    sync.Mutex
	diary []string
}

func newWorld(t *testing.T) *world {
	w := &world{T: t}
	w.app = httptest.NewServer(http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		user := "nobody"
		if cookie, err := r.Cookie("user"); err == nil {
			user = cookie.Value
		}
		switch {
		case r.URL.Path == "/login":
			w.note("login " + r.FormValue("user"))
			time.Sleep(100 * time.Millisecond) // the step that asked has ended by then
			http.SetCookie(rw, &http.Cookie{Name: "user", Value: r.FormValue("user")})
		case strings.HasPrefix(r.URL.Path, "/note/"):
			w.note(strings.TrimPrefix(r.URL.Path, "/note/"))
		}
		_, _ = fmt.Fprintf(rw, `<html><h1>Hello %s</h1><label>User <input id=user></label>
			<button onclick="fetch('/login?user=' + user.value)">Sign in</button>`, user)
	}))
	t.Cleanup(w.app.Close)
	root := t.TempDir()
	w.settings = &settings.Settings{
		Root: root, TestsDir: root, ReportDir: root + "/reports", StateDir: root + "/state", URL: w.app.URL,
		Config: testconfig.Default(), Headless: true, Workers: 2, Screenshots: "failure", Vars: map[string]string{},
	}
	return w
}

func (w *world) note(entry string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.diary = append(w.diary, entry)
}

// wantDiary checks the diary, and empties it.
func (w *world) wantDiary(want ...string) {
	w.Helper()
	w.mu.Lock()
	defer w.mu.Unlock()
	if !slices.Equal(w.diary, want) {
		w.Errorf("this happened: %q\nwant:          %q", w.diary, want)
	}
	w.diary = nil
}

func code(line int, run func(t testing.TB, page playwright.Page)) Step {
	return Step{Line: line, Text: "some Go", Go: run}
}

func (w *world) notes(entry string) []Step {
	return []Step{code(1, func(testing.TB, playwright.Page) { w.note(entry) })}
}

func fails(line int) []Step {
	return []Step{code(line, func(t testing.TB, _ playwright.Page) { t.Fatal("no good") })}
}

func sees(text string) []Step { return []Step{{Line: 2, Text: `I should see "` + text + `"`}} }

func (w *world) open() *Runner {
	w.Helper()
	r, err := Open(w.settings, w.options)
	if err != nil {
		w.Fatal(err)
	}
	w.Cleanup(r.Close)
	return r
}

// run returns spec's results by name.
func (w *world) run(spec Spec) map[string]results.Test {
	w.Helper()
	spec.File = "a.spec.yaml"
	return byName(w.open().Run(w.Context(), &spec))
}

func byName(tests []results.Test) map[string]results.Test {
	named := map[string]results.Test{}
	for _, test := range tests {
		named[test.Name] = test
	}
	return named
}

// want checks a test's status, and that its error or reason has why in it.
func (w *world) want(test results.Test, status results.Status, why string) {
	w.Helper()
	if test.Status != status || !strings.Contains(test.Error+test.SkipReason, why) {
		w.Errorf("%q is %q: %s%s\nwant %s: %s", test.Name, test.Status, test.Error, test.SkipReason, status, why)
	}
}
