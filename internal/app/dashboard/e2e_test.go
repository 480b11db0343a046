package dashboard

import (
	"fmt"
	"html/template"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/openqa-go/openqa/internal/compile/specfiles"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/run/suite"
	"github.com/openqa-go/openqa/yamlspec"
)

// runSpec has openqa test its own dashboard with a spec of testdata/e2e, in
// which {{env.APP}} is app.
func (r *rig) runSpec(name, app string) {
	t := r.t
	src, err := os.ReadFile(filepath.Join("testdata", "e2e", name))
	must(t, err)
	spec, diagnostics := yamlspec.Parse(name, src, nil)
	must(t, diagnostics.Err())
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, name), src, 0o644))
	s, err := settings.Load(dir, map[string]string{
		"BASE_URL": r.URL(r.hostPort), "APP": app, "OPENQA_FROZEN": "true", "OPENQA_FAIL_ON": "pageErrors",
		"OPENQA_WAIT": "3m", "OPENQA_TIMEOUT": "10m", // some steps wait for a whole run
	})
	must(t, err)
	runner, err := suite.Open(s, suite.Options{})
	must(t, err)
	defer runner.Close()
	tests := runner.Run(t.Context(), specfiles.Suite(spec))
	if len(tests) != len(spec.Tests) {
		t.Errorf("%d of %d tests ran", len(tests), len(spec.Tests))
	}
	for _, test := range tests {
		if test.Status != results.Passed {
			t.Errorf("%s: %s", test.Name, test.Error)
		}
	}
}

func TestEmptyProjectInABrowser(t *testing.T) {
	ownConfigFolder(t)
	r := newRig(t, nil)
	colleague := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if req.URL.Path == "/meddle" {
			fmt.Fprint(w, os.WriteFile(filepath.Join(r.root, "tests", "slip.spec.yaml"), []byte("name: Theirs"), 0o644))
		}
	}))
	defer colleague.Close()
	r.runSpec("empty.spec.yaml", colleague.URL)
	if got := r.read("tests/slip.spec.yaml"); got != "name: Theirs" {
		t.Errorf("the spec on disk is %q", got)
	}
}

// A till is the app that testdata/project tests.
type till struct{ changed, shut atomic.Bool }

func (app *till) serve(t *testing.T) string {
	page := template.Must(template.ParseFiles("testdata/app/till.html"))
	mux := http.NewServeMux()
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		words := map[string]string{"Button": "Add to basket", "Alert": "All is well"}
		if app.changed.Load() {
			words = map[string]string{"Button": "Add to cart", "Alert": "<img src=x onerror=alert(1)>"}
		}
		_ = page.Execute(w, words)
	})
	mux.HandleFunc("/door", func(w http.ResponseWriter, _ *http.Request) {
		if app.shut.Load() {
			w.Header().Set("Refresh", "2")
			fmt.Fprint(w, "<p>Wait here")
		} else {
			fmt.Fprint(w, "<p>The door is open")
		}
	})
	for path, shut := range map[string]bool{"/open": false, "/shut": true} {
		mux.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
			app.shut.Store(shut)
			fmt.Fprint(w, "<p>Done")
		})
	}
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL
}

func TestWorkingDayInABrowser(t *testing.T) {
	var app till
	address := app.serve(t)
	r := newRig(t, map[string]string{"openqa.yaml": "model: none\nurl: " + address})
	must(t, os.CopyFS(r.root, os.DirFS("testdata/project")))

	// The first run is CI's, through the API.
	id := r.start("")
	if run := r.await(id); run.Status != results.RunPassed || run.Counts != (results.Counts{Passed: 3}) || !run.HasReport {
		t.Fatalf("the first run ended as %+v\n%s", run, r.events(id))
	}
	r.expect("GET /api/runs/"+id+"/report", "", 200, `"id":"`+id+`"`, `"name":"Adds a plant"`)

	app.changed.Store(true)
	app.shut.Store(true)
	r.runSpec("journey.spec.yaml", address)
	if lock := r.read("tests/till.lock.yaml"); !strings.Contains(lock, "Add to cart") {
		t.Errorf("the accepted heal is not in the lock file:\n%s", lock)
	}
}
