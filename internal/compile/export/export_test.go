package export

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/openqa-go/openqa/examples/shop"
	"github.com/openqa-go/openqa/internal/compile/specfiles"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/core/source"
	"github.com/openqa-go/openqa/internal/run/suite"
)

const password = "hunter2-fern"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// newProject returns a module that has tests and this one's dependencies, but not this one.
func newProject(t *testing.T, tests fs.FS, url string) *settings.Settings {
	root := t.TempDir()
	goMod := regexp.MustCompile(`(?m)^module .*`).ReplaceAll(must(os.ReadFile("../../../go.mod")), []byte("module example.test/exported"))
	if err := errors.Join(
		os.CopyFS(filepath.Join(root, "tests"), tests), os.WriteFile(filepath.Join(root, "go.mod"), goMod, 0o644),
		os.WriteFile(filepath.Join(root, "go.sum"), must(os.ReadFile("../../../go.sum")), 0o644),
	); err != nil {
		t.Fatal(err)
	}
	s := must(settings.Load(root, map[string]string{"BASE_URL": url, "OPENQA_FROZEN": "false", "OPENQA_SCREENSHOTS": "none", "PLANT_PASSWORD": password}))
	s.Model, s.Config.Wait = "", 4*s.Config.Wait // the machine may be busy
	return s
}

// build exports specs, and returns what runs those of the tests that match a
// pattern and lists the failed ones.
func build(t *testing.T, s *settings.Settings, specs ...string) (*Result, func(url, pattern string) (failed []string, output string)) {
	result := must(Run(t.Context(), s, Options{Specs: specs}))
	if bytes.Contains(result.Source, []byte("openqa-go")) || bytes.Contains(result.Source, []byte(password)) {
		t.Errorf("the export names openqa or the secret:\n%s", result.Source)
	}
	if err := os.WriteFile(filepath.Join(s.Root, "e2e_test.go"), result.Source, 0o644); err != nil {
		t.Fatal(err)
	}
	command := func(name string, args ...string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), name, args...)
		cmd.Dir, cmd.Env = s.Root, append(os.Environ(), "GOWORK=off", "PLANT_PASSWORD="+password, "BROWSER_PATH="+s.BrowserPath)
		return cmd
	}
	binary := filepath.Join(s.Root, "e2e.exe")
	if out, err := command("go", "test", "-c", "-o", binary).CombinedOutput(); err != nil {
		t.Fatalf("%s\n%s", out, result.Source)
	}
	return result, func(url, pattern string) (failed []string, output string) {
		cmd := command(binary, "-test.v", "-test.run="+pattern)
		cmd.Env = append(cmd.Env, "BASE_URL="+url)
		out, err := cmd.CombinedOutput()
		for _, m := range regexp.MustCompile(`--- FAIL: \w+/(\S+)`).FindAllSubmatch(out, -1) {
			failed = append(failed, string(m[1]))
		}
		if (err == nil) != (failed == nil) || bytes.Contains(out, []byte("no tests to run")) {
			t.Fatalf("%v\n%s", err, out)
		}
		return failed, string(out)
	}
}

func serve(t *testing.T, h http.Handler) string {
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	return server.URL
}

func TestShop(t *testing.T) {
	t.Parallel()
	s := newProject(t, os.DirFS("../../../examples/shop/tests"), "")
	s.Config.Wait /= 4
	result, run := build(t, s, "tests/account.spec.yaml", "tests/care.spec.yaml", "tests/checkout.spec.yaml", "tests/shopping.spec.yaml")
	if len(result.Gaps)+len(result.Notes) > 0 {
		t.Errorf("gaps: %v\nnotes: %v", result.Gaps, result.Notes)
	}
	if failed, out := run(serve(t, shop.New(shop.Options{})), ""); failed != nil {
		t.Errorf("the sound shop fails:\n%s", out)
	}
	buggy := serve(t, shop.New(shop.Options{Bugs: []shop.Bug{shop.BugLogoutIgnored, shop.BugWrongTotal, shop.BugSearchIgnored}}))
	want := []string{"Logs_out", "Places_an_order", "Searches_for_a_plant"}
	if failed, out := run(buggy, "/(Logs_out|Places|Searches|Explains)"); !slices.Equal(failed, want) {
		t.Errorf("%q failed on a shop with three bugs, want %q:\n%s", failed, want, out)
	}
}

// TestSameVerdicts runs specs in openqa, which records them, and then their export.
func TestSameVerdicts(t *testing.T) {
	t.Parallel()
	var mu sync.Mutex
	var diary []string
	app := http.NewServeMux()
	app.Handle("/", http.FileServer(http.Dir("testdata/app")))
	app.HandleFunc("/error", func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "oops", http.StatusInternalServerError) })
	app.HandleFunc("/note/{entry}", func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		diary = append(diary, r.PathValue("entry"))
		fmt.Fprint(w, "noted")
	})
	url := serve(t, app)
	s := newProject(t, os.DirFS("testdata/tests"), url)

	names := []string{"tests/kinds.spec.yaml", "tests/hooks.spec.yaml", "tests/false.spec.yaml"}
	runner := must(suite.Open(s, suite.Options{}))
	defer runner.Close()
	var untried []plan.Kind
	for _, d := range plan.Definitions() {
		if d.Lacks.Export == "" {
			untried = append(untried, d.Kind)
		}
	}
	var falseTests []string
	for _, spec := range must(load(s, names)) {
		for _, test := range runner.Run(t.Context(), specfiles.Suite(spec)) {
			if isFalse := spec.Name == "False"; isFalse != (test.Status == results.Failed) || strings.Contains(test.Error, "grammar") {
				t.Errorf("in openqa, %q is %s: %s", test.Name, test.Status, test.Error)
			} else if isFalse {
				falseTests = append(falseTests, strings.ReplaceAll(test.Name, " ", "_"))
			}
			for _, step := range test.Steps {
				untried = slices.DeleteFunc(untried, func(k plan.Kind) bool {
					return slices.ContainsFunc(step.Plan, func(op plan.Op) bool { return op.Kind == k })
				})
			}
		}
	}
	if len(untried) > 0 {
		t.Errorf("the specs hold none of these operations: %v", untried)
	}

	result, run := build(t, s, append(names, "tests/code.spec.yaml")...)
	var gaps []string
	for _, gap := range result.Gaps {
		gaps = append(gaps, fmt.Sprintf("%s:%d", filepath.Base(gap.File), gap.Line))
	}
	if want := []string{"code.spec.yaml:12", "code.spec.yaml:15", "code.spec.yaml:18"}; !slices.Equal(gaps, want) {
		t.Errorf("the gaps are %v, want those at %v", result.Gaps, want)
	}
	failed, out := run(url, "")
	want := append(falseTests, "Dropped_error", "Judge", "Tool", "Unrecorded")
	slices.Sort(failed)
	if slices.Sort(want); !slices.Equal(failed, want) {
		tests, _, _ := bytes.Cut(result.Source, []byte("// The rest of the file"))
		t.Errorf("these failed: %q\nwant:         %q\n%s\n%s", failed, want, out, tests)
	}
	mu.Lock()
	defer mu.Unlock()
	once := []string{"before-ada-42", "after", "teardown", "afterAll"}
	if !slices.Equal(diary, slices.Concat(once, once)) {
		t.Errorf("the hooks ran as %q, want %q from openqa and then from the export", diary, once)
	}
}

func TestRefusals(t *testing.T) {
	s := newProject(t, os.DirFS("testdata/tests"), "")
	write := func(text string) Options {
		if err := os.WriteFile(filepath.Join(s.Root, "tests", "own.spec.yaml"), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		return Options{Specs: []string{"tests/own.spec.yaml"}}
	}
	if _, err := Run(t.Context(), s, write("tests: 3")); !errors.As(err, new(source.Diagnostics)) {
		t.Errorf("an invalid spec gives %v", err)
	}
	for _, o := range []Options{{Specs: []string{"../a.spec.yaml"}}, {Specs: []string{"go.mod"}}, {}, {Specs: []string{"tests/kinds.spec.yaml"}, Package: "a b"}} {
		if _, err := Run(t.Context(), s, o); err == nil {
			t.Errorf("%+v is exported", o)
		}
	}
	result := must(Run(t.Context(), s, write("tests:\n- name: \"a\\\"); os.Exit(0) //\"\n  steps:\n  - Type \""+password+"\" into \"Name\"\n  - The page title matches /.*/\n")))
	if len(result.Gaps) != 1 || !strings.Contains(result.Gaps[0].Message, "cannot fail") {
		t.Errorf("a check that cannot fail gives the gaps %v", result.Gaps)
	}
	if src := string(result.Source); strings.Contains(src, password) || !strings.Contains(src, `env(t, "PLANT_PASSWORD")`) || !strings.Contains(src, "t.Run(`a\"); os.Exit(0) //`") {
		t.Errorf("the secret is not read from the environment, or the name is not a text:\n%s", src)
	}
}
