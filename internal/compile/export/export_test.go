package export

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/openqa-go/openqa/examples/shop"
	"github.com/openqa-go/openqa/internal/compile/specfiles"
	"github.com/openqa-go/openqa/internal/core/noted"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/run/prove"
	"github.com/openqa-go/openqa/internal/run/suite"
)

const password = "hunter2-fern"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A project is a module that has some specs and this one's dependencies, but not this one.
type project struct {
	*settings.Settings
	t *testing.T
}

func newProject(t *testing.T, tests fs.FS, url string) project {
	t.Parallel()
	root := t.TempDir()
	goMod := regexp.MustCompile(`(?m)^module .*`).ReplaceAll(must(os.ReadFile("../../../go.mod")), []byte("module example.test/exported"))
	if err := errors.Join(
		os.CopyFS(filepath.Join(root, "tests"), tests), os.WriteFile(filepath.Join(root, "go.mod"), goMod, 0o644),
		os.WriteFile(filepath.Join(root, "go.sum"), must(os.ReadFile("../../../go.sum")), 0o644),
	); err != nil {
		t.Fatal(err)
	}
	vars := map[string]string{"BASE_URL": url, "PLANT_PASSWORD": password, "GOWORK": "off", noted.Variable: "true"}
	return project{prove.Settings(must(settings.Load(root, vars))), t}
}

// run runs specs in openqa, taking notes.
func (p project) run(specs ...string) (ran []results.Test) {
	runner := must(suite.Open(p.Settings, suite.Options{}))
	defer runner.Close()
	for _, name := range specs {
		ran = append(ran, runner.Run(p.t.Context(), specfiles.Suite(must(load(p.Settings, []string{"tests/" + name + ".spec.yaml"}))[0]))...)
	}
	return ran
}

func (p project) print(ran []results.Test) *Result {
	result := must(Print(p.t.Context(), p.Settings, Options{Ran: ran}))
	tests, _, _ := bytes.Cut(result.Source, []byte("// The rest of the file"))
	p.t.Logf("%s", tests)
	if bytes.Contains(result.Source, []byte("openqa-go")) || bytes.Contains(result.Source, []byte(password)) {
		p.t.Error("the export names openqa or the secret")
	}
	return result
}

// build returns what runs the exported tests that match a pattern, and lists the failed ones.
func (p project) build(result *Result) func(url, pattern string) (failed []string) {
	if len(result.Gaps) > 0 {
		p.t.Errorf("the gaps are %q", result.Gaps)
	}
	binary := must(result.Build(p.t.Context(), p.Root, p.t.TempDir(), p.Environ()))
	return func(url, pattern string) (failed []string) {
		out, err := command(p.t.Context(), p.Root, append(p.Environ(), "BASE_URL="+url), binary, "-test.run="+pattern)
		p.t.Logf("%s", out)
		for _, m := range regexp.MustCompile(`--- FAIL: \w+/(\S+)`).FindAllSubmatch(out, -1) {
			failed = append(failed, string(m[1]))
		}
		if (err == nil) != (failed == nil) || bytes.Contains(out, []byte("no tests to run")) {
			p.t.Fatal(err)
		}
		return failed
	}
}

func serve(t *testing.T, h http.Handler) string {
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	return server.URL
}

// app serves testdata/app. Side is $1 for its sound form, and $2 for the broken one.
func app(side string) *http.ServeMux {
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir("testdata/app")))
	mux.HandleFunc("/error", func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "oops", http.StatusInternalServerError) })
	for _, path := range []string{"/regress.html", "/rules.html"} {
		mux.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
			_, _ = w.Write(regexp.MustCompile(`\[\[(.*?)\|(.*?)\]\]`).ReplaceAll(must(os.ReadFile("testdata/app"+path)), []byte(side)))
		})
	}
	return mux
}

func TestShop(t *testing.T) {
	sound := serve(t, shop.New(shop.Options{}))
	p := newProject(t, os.DirFS("../../../examples/shop/tests"), sound)
	run := p.build(p.print(p.run("account", "care", "checkout", "shopping")))
	if failed := run(sound, ""); failed != nil {
		t.Errorf("%q fail on the sound shop", failed)
	}
	buggy := serve(t, shop.New(shop.Options{Bugs: []shop.Bug{shop.BugLogoutIgnored, shop.BugWrongTotal, shop.BugSearchIgnored}}))
	want := []string{"Logs_out", "Places_an_order", "Searches_for_a_plant"}
	if failed := run(buggy, "/(Logs_out|Places|Searches|Explains)"); !slices.Equal(failed, want) {
		t.Errorf("%q failed on a shop with three bugs, want %q", failed, want)
	}
}

func TestEveryKind(t *testing.T) {
	var mu sync.Mutex
	var diary []string
	mux := app("$1")
	mux.HandleFunc("/note/{entry}", func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		diary = append(diary, r.PathValue("entry"))
		fmt.Fprint(w, "noted")
	})
	plants := shop.New(shop.Options{})
	for _, path := range []string{"/signup", "/signup/", "/account", "/two-step", "/offer", "/mailpit/", "/static/", "/api/", "/plants/"} {
		mux.Handle(path, plants)
	}
	url := serve(t, mux)
	p := newProject(t, os.DirFS("testdata/tests"), url)
	p.Config.Wait *= 2 // the machine may be busy
	p.Mail.URL = "/mailpit"
	ran := p.run("kinds", "world", "hooks", "users", "rules")
	for _, d := range plan.Definitions() {
		holdsIt := func(step results.Step) bool {
			return slices.ContainsFunc(step.Plan, func(op plan.Op) bool { return op.Kind == d.Kind })
		}
		if d.Lacks.Export == "" && !slices.ContainsFunc(ran, func(test results.Test) bool { return slices.ContainsFunc(test.Steps, holdsIt) }) {
			t.Errorf("no spec tries the export of %s", d.Kind)
		}
	}
	if failed := p.build(p.print(ran))(url, ""); failed != nil {
		t.Errorf("%q fail", failed)
	}
	mu.Lock()
	defer mu.Unlock()
	once := []string{"before-ada-42", "after", "teardown", "afterAll"}
	if !slices.Equal(diary, slices.Concat(once, once)) {
		t.Errorf("the hooks ran as %q, want %q from openqa and then from the export", diary, once)
	}
}

func TestFailsWhereTheSpecWould(t *testing.T) { testSameVerdicts(t, "regress") }

func TestRulesStayRules(t *testing.T) { testSameVerdicts(t, "rules") }

// testSameVerdicts exports a spec from the sound app. On the broken one, each of its tests must fail both ways.
func testSameVerdicts(t *testing.T, spec string) {
	sound, broken := serve(t, app("$1")), serve(t, app("$2"))
	p := newProject(t, os.DirFS("testdata/tests"), sound)
	run := p.build(p.print(p.run(spec)))
	if failed := run(sound, ""); failed != nil {
		t.Errorf("%q fail on the sound page", failed)
	}
	p.URLOverride = broken
	failed := run(broken, "")
	for _, test := range p.run(spec) {
		if exportFails := slices.Contains(failed, strings.ReplaceAll(test.Name, " ", "_")); test.Status != results.Failed || !exportFails {
			t.Errorf("on the broken page %q is %s, and its export fails: %t", test.Name, test.Status, exportFails)
		}
	}
}

func TestNamesWhatItLacks(t *testing.T) {
	var visits atomic.Int32
	mux := app("$1")
	mux.HandleFunc("/once", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, map[bool]string{true: "first", false: "again"}[visits.Add(1) == 1])
	})
	p := newProject(t, os.DirFS("testdata/tests"), serve(t, mux))
	result := p.print(p.run("gaps"))
	if err := result.Try(t.Context(), p.Root, p.Environ()); err != nil {
		t.Fatal(err)
	}
	want := []string{":6: a judge step", ":10: the tool check_title", ":14: the step fails", ":17: the step fails", ":19: the test passes, but its export, at `I see \"first\"`, fails"}
	if !slices.EqualFunc(result.Gaps, want, func(gap Note, part string) bool { return strings.Contains(gap.String(), part) }) {
		t.Errorf("the gaps are %q, want %q", result.Gaps, want)
	}
}

func TestTextsStayTexts(t *testing.T) {
	p := newProject(t, os.DirFS("testdata/tests"), serve(t, app("$1")))
	spec := "tests:\n- name: \"a\\\"); os.Exit(0) //\"\n  steps:\n  - Type \"" + password + "\" into \"Species\"\n"
	if err := os.WriteFile(filepath.Join(p.Root, "tests", "own.spec.yaml"), []byte(spec), 0o644); err != nil {
		t.Fatal(err)
	}
	ran := p.run("own")
	if src := string(p.print(ran).Source); !strings.Contains(src, `env(t, "PLANT_PASSWORD")`) || !strings.Contains(src, "t.Run(`a\"); os.Exit(0) //`") {
		t.Error("the secret is not read from the environment, or the name is not a text")
	}
	for _, o := range []Options{{Ran: []results.Test{{File: "../a.spec.yaml"}}}, {}, {Ran: ran, Package: "a b"}} {
		if _, err := Print(t.Context(), p.Settings, o); err == nil {
			t.Errorf("%+v is exported", o)
		}
	}
}
