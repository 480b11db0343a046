package pagecases

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/openqa-go/openqa/internal/compile/specfiles"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/run/suite"
)

// A pageCase is a page, steps and their right verdict.
type pageCase struct {
	Kind   string // the rule; by default the file's name
	Name   string
	Source string // the public report that the case retells

	Must string // "pass", on the first run and on replay, or "fail"
	Says string // a part of the failure's message

	Steps  []any
	Config map[string]any

	HTML  string          // the page at /. OTHER_ORIGIN in it is the same server under another name.
	After *string         // the page for a second run, which Must then judges; the first must pass
	Pages map[string]page // other paths; the rest answer 404
}

type page struct {
	HTML    string
	Status  int
	Headers map[string]string
	Delay   int // in milliseconds
}

// A site is a case's server and project.
type site struct {
	pageCase
	t       *testing.T
	root    string
	url     string
	changed atomic.Bool // serve After
}

func open(t *testing.T, c pageCase) *site {
	s := &site{pageCase: c, t: t, root: t.TempDir()}
	server := httptest.NewServer(s)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.url = server.URL
	s.write(settings.FileName, "")
	s.write("tests/leaf.txt", "a leaf\n")
	return s
}

func (s *site) write(name, content string) {
	path := filepath.Join(s.root, name)
	if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
		s.t.Fatal(err)
	}
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body)
	p, listed := s.Pages[r.URL.Path]
	switch {
	case listed:
	case r.URL.Path != "/":
		p = page{Status: http.StatusNotFound, HTML: "<h1>Not found</h1>"}
	case s.changed.Load():
		p.HTML = "<!doctype html>" + *s.After
	default:
		p.HTML = "<!doctype html>" + s.HTML
	}
	select {
	case <-time.After(time.Duration(p.Delay) * time.Millisecond):
	case <-r.Context().Done():
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	for name, value := range p.Headers {
		w.Header().Set(name, value)
	}
	w.WriteHeader(cmp.Or(p.Status, http.StatusOK))
	_, _ = io.WriteString(w, strings.ReplaceAll(p.HTML, "OTHER_ORIGIN", strings.Replace(s.url, "127.0.0.1", "localhost", 1)))
}

var changesLater = regexp.MustCompile(`setTimeout|setInterval|fetch\(|XMLHttp|animation|transition|refresh`)

// static reports whether waiting cannot change the verdict.
func (c pageCase) static() bool {
	return len(c.Pages) == 0 && !changesLater.MatchString(c.HTML+*cmp.Or(c.After, new("")))
}

// run runs the steps as a spec. One that is meant to fail on a static page gets
// a short wait, which keeps the cases quick.
func (s *site) run(meantToFail bool) results.Test {
	s.t.Helper()
	config := map[string]any{"retries": 0}
	if meantToFail && s.static() {
		config["wait"] = "1s"
	}
	for key, value := range s.Config {
		config[key] = value
	}
	const file = "tests/case.spec.yaml"
	src, _ := json.MarshalIndent(map[string]any{
		"url": s.url, "config": config, "tests": []any{map[string]any{"name": "Case", "steps": s.Steps}},
	}, "", " ")
	s.write(file, string(src))
	project, err := settings.Load(s.root, map[string]string{"OPENQA_FROZEN": "false", "OPENQA_SCREENSHOTS": "none", "OPENQA_BROWSER": *browserName})
	if err != nil {
		s.t.Fatal(err)
	}
	project.Model = ""
	spec, err := specfiles.ParseSuite(project, file, src)
	if err != nil {
		s.t.Fatal(err)
	}
	runner, err := suite.Open(project, suite.Options{})
	if err != nil {
		s.t.Fatal(err)
	}
	defer runner.Close()
	return runner.Run(s.t.Context(), spec)[0]
}

func (s *site) mustPass(when string) {
	s.t.Helper()
	if got := s.run(false); got.Status != results.Passed {
		s.t.Fatalf("%s %s: %s", got.Status, when, got.Error)
	}
}

// mustFail does not take a step that the grammar refused for a failure, unless
// the case is about refusing: a slip in its wording would check nothing.
func (s *site) mustFail() {
	s.t.Helper()
	got := s.run(true)
	s.t.Log(got.Error)
	refusalCounts := s.Kind == "misread" || s.Says != ""
	switch {
	case got.Status != results.Failed:
		s.t.Errorf("FALSE PASS (%s): %q", got.Status, s.Steps)
	case !strings.Contains(got.Error, s.Says):
		s.t.Errorf("the failure does not say %q", s.Says)
	case refused(got) && !refusalCounts:
		s.t.Error("the grammar refused a step, so the page was not judged")
	}
}
