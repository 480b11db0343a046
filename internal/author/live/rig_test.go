package live

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/openqa-go/openqa/examples/shop"
	"github.com/openqa-go/openqa/internal/compile/specfiles"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/page/browser"
	"github.com/openqa-go/openqa/internal/run/suite"
)

// A rig is a project, whose app is the demo shop with some pages more.
type rig struct {
	*Session
	t         *testing.T
	root, url string
	vars      map[string]string
}

func newRig(t *testing.T, files map[string]string) *rig {
	t.Parallel()
	app := http.NewServeMux()
	app.Handle("/", shop.New(shop.Options{}))
	widgets, err := os.ReadFile("testdata/widgets.html")
	must(t, err)
	var rows strings.Builder
	for i := range 500 {
		fmt.Fprintf(&rows, "<tr><td>Order %d<td><button>Ship</button>", i+1)
	}
	for path, html := range map[string]string{
		"/widgets": string(widgets),
		"/help":    `<h1>Help</h1><button onclick="this.after('Thanks')">Useful</button>`,
		"/popup":   `<button onclick="opener.say('Connected'); window.close()">Allow</button>`,
		"/card":    `<label>Card number <input></label><button onclick="parent.say('Paid by ' + document.querySelector('input').value)">Pay</button>`,
		"/orders":  "<table>" + rows.String() + "</table><button>Export</button>",
	} {
		app.HandleFunc("GET "+path, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			_, _ = w.Write([]byte(html))
		})
	}
	app.HandleFunc("GET /leave", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprintf(w, `<a href="%s">Partner</a>`, r.FormValue("to"))
	})
	server := httptest.NewServer(app)
	t.Cleanup(server.Close)

	r := &rig{t: t, root: t.TempDir(), url: server.URL}
	r.vars = map[string]string{"BASE_URL": "", "OPENQA_MODEL": "none", "OPENQA_FROZEN": "false", "OPENQA_WAIT": "20s", "APP_USERNAME": "", "APP_PASSWORD": ""}
	r.write("openqa.yaml", "url: "+server.URL+"\n")
	for name, text := range files {
		r.write(name, text)
	}
	return r
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (r *rig) path(name string) string { return filepath.Join(r.root, name) }

func (r *rig) write(name, text string) {
	must(r.t, os.MkdirAll(filepath.Dir(r.path(name)), 0o755))
	must(r.t, os.WriteFile(r.path(name), []byte(text), 0o644))
}

func (r *rig) read(name string) string {
	data, _ := os.ReadFile(r.path(name)) // a missing file reads as nothing
	return string(data)
}

func (r *rig) load() *settings.Settings {
	s, err := settings.Load(r.root, r.vars)
	must(r.t, err)
	return s
}

// open opens a Session, which must give that status.
func (r *rig) open(want Status, o Options) Answer {
	r.t.Helper()
	s := r.load()
	o.Pool = browser.ProcessPool(browser.OptionsFrom(s))
	session, answer := Open(r.t.Context(), s, o)
	if r.Session = session; session != nil {
		r.t.Cleanup(func() { session.Close() })
	}
	return r.expect(answer, want)
}

func (r *rig) expect(a Answer, want Status, texts ...string) Answer {
	r.t.Helper()
	if a.Status != want {
		r.t.Fatalf("got %s, want %s:\n%s", a.Status, want, a)
	}
	for _, text := range texts {
		if !strings.Contains(a.String(), text) {
			r.t.Errorf("the answer lacks %q:\n%s", text, a)
		}
	}
	return a
}

func (r *rig) ask(request Request, want Status, texts ...string) Answer {
	r.t.Helper()
	return r.expect(r.Do(r.t.Context(), request), want, texts...)
}

func (r *rig) pass(steps ...string) {
	r.t.Helper()
	for _, step := range steps {
		r.ask(Request{Command: Step, Text: step}, Passed)
	}
}

// replayFrozen runs a spec as CI would.
func (r *rig) replayFrozen(name string) {
	r.t.Helper()
	s := r.load()
	s.Frozen = true
	spec, err := specfiles.ParseSuite(s, name, []byte(r.read(name)))
	must(r.t, err)
	runner, err := suite.Open(s, suite.Options{})
	must(r.t, err)
	defer runner.Close()
	for _, test := range runner.Run(r.t.Context(), spec) {
		if test.Status != results.Passed || test.NoChecks {
			r.t.Errorf("%s is %s, with checks %t: %s", test.Name, test.Status, !test.NoChecks, test.Error)
		}
	}
}
