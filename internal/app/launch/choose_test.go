package launch

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/openqa-go/openqa/codegen"
	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/report/history"
)

func project(t *testing.T) string {
	manifest, _ := json.Marshal(codegen.Manifest{Version: codegen.ManifestVersion, Specs: []codegen.ManifestSpec{
		{File: "tests/a.spec.yaml", Package: "./generated", Func: "TestA", Tests: []codegen.ManifestTest{
			{Name: "one", Line: 3, EndLine: 5, Tags: []string{"smoke"}},
			{Name: "row {{n}}", Line: 6, EndLine: 9, Rows: []codegen.ManifestRow{{Name: "row 1"}, {Name: "row 2"}}},
		}},
		{File: "tests/x/e2e/b.spec.yaml", Package: "./generated/x/e2e", Func: "TestB", Tests: []codegen.ManifestTest{{Name: "two", Line: 3, EndLine: 4, Only: true}}},
	}})
	const usesRuntime = "package e2e\nimport _ \"github.com/openqa-go/openqa/runtime\"\n"
	root := t.TempDir()
	for name, text := range map[string]string{
		"go.mod": "module m\n", "openqa.yaml": "", "generated/manifest.json": string(manifest),
		"tests/a.spec.yaml": "", "tests/x/e2e/b.spec.yaml": "",
		"e2e/helper_test.go":          usesRuntime,
		"e2e/own_test.go":             "package e2e\nfunc TestX() {\n}\nfunc TestY() {\n}\nfunc TestMain() {}\n",
		"unit/unit_test.go":           "package unit\n// github.com/openqa-go/openqa/runtime\nfunc TestUnit() {}\n",
		"tagged/t_test.go":            "//go:build manual\n\n" + usesRuntime + "func TestTagged() {}\n",
		"node_modules/n/n_test.go":    usesRuntime + "func TestN() {}\n",
		"nested/go.mod":               "module nested\n",
		"nested/other_module_test.go": usesRuntime + "func TestN() {}\n",
	} {
		if err := atomicfile.Write(filepath.Join(root, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

// here returns the settings of a project in the working folder.
func here() *settings.Settings {
	root, _ := filepath.Abs(".")
	return &settings.Settings{Root: root, OutputDir: filepath.Join(root, "generated"), TestsDir: filepath.Join(root, "tests"), ReportDir: filepath.Join(root, "reports")}
}

// plan says, for each `go test` that a command line leads to, what it runs.
func plan(t *testing.T, args ...string) (string, error) {
	s := here()
	if s.Frozen = len(args) > 0 && args[0] == "--frozen"; s.Frozen {
		args = args[1:]
	}
	for ; len(args) > 0 && strings.HasPrefix(args[0], "--"); args = args[2:] {
		*map[string]*string{"--tags": &s.Tags, "--shard": &s.Shard}[args[0]] = args[1]
	}
	targets, _, err := Resolve(s, args)
	if err != nil {
		return "", err
	}
	chosen, err := choose(t.Context(), s, Options{Targets: targets})
	if err != nil {
		return "", err
	}
	return describe(chosen), nil
}

func describe(chosen *choice) string {
	var commands []string
	for _, b := range batches(chosen.packages) {
		words := strings.Fields(b.run)
		for _, pkg := range b.packages {
			words = append(words, pkg.dir)
			for _, test := range pkg.expected {
				words = append(words, fmt.Sprintf("<%s>", test.Name))
			}
		}
		commands = append(commands, strings.Join(words, " "))
	}
	return strings.Join(commands, "; ")
}

func TestChoose(t *testing.T) {
	t.Chdir(project(t))
	for args, want := range map[string]string{
		"":                                  "./e2e ./generated <one> <row 1> <row 2>; ./generated/x/e2e <two>",
		"tests/x":                           "./generated/x/e2e <two>",
		"tests/*.yaml":                      "./generated <one> <row 1> <row 2>",
		"tests/a.spec.yaml:4":               "./generated <one>",
		"tests/a.spec.yaml:9:7:":            "./generated <row 1> <row 2>",
		"e2e":                               "./e2e",
		"e2e/own_test.go:5 tests/x":         "^(TestY)$ ./e2e; ./generated/x/e2e <two>",
		"--tags smoke tests":                "./generated <one>",
		"--shard 2/2 tests":                 "./generated <row 1>; ./generated/x/e2e <two>",
		"--frozen tests/a.spec.yaml:4":      "./generated <one>; ./generated/x/e2e <two>",
		"--shard 9/9 tests":                 "",
		"--shard 9/9 --tags nope tests":     "error: no test matches tests, --tags nope",
		"tests/x tests/a.spec.yaml:1":       "error: there is no test at tests/a.spec.yaml:1",
		"unit":                              "error: there is no test at unit",
		"--tags smoke tests/a.spec.yaml:6":  "error: no test matches tests/a.spec.yaml:6, --tags smoke",
		"--tags smoke,( tests/a.spec.yaml ": `error: --tags (OPENQA_TAGS) "smoke,(": a tag is missing at the end`,
	} {
		got, err := plan(t, strings.Fields(args)...)
		if usage, ok := errors.AsType[*UsageError](err); ok {
			got = "error: " + usage.Error()
		} else if err != nil {
			t.Fatal(err)
		}
		if got != want {
			t.Errorf("%s:\ngot  %s\nwant %s", args, got, want)
		}
	}
}

func TestASpecThatWasNotGeneratedStopsTheRun(t *testing.T) {
	t.Chdir(project(t))
	if err := atomicfile.Write("tests/new.spec.yaml", nil, 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := plan(t); err == nil || !strings.Contains(err.Error(), "tests/new.spec.yaml has not been generated") {
		t.Errorf("got %v", err)
	}
	if _, err := plan(t, "tests/x"); err != nil {
		t.Errorf("a run that does not want it: %v", err)
	}
}

func TestNarrow(t *testing.T) {
	got := Narrow([]Target{{Path: "t/a", Line: 3}, {Path: "u"}, {Path: "v"}}, []string{"t/a", "t/ab", "u/c", "uu/d"})
	if want := "[t/a:3 u/c]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestChooseFailures(t *testing.T) {
	t.Chdir(project(t))
	db, err := history.Open(t.Context(), here().ReportDir)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = db.Close() }()
	for id, c := range map[string]struct{ file, name, want string }{
		"row":      {"tests/a.spec.yaml", "row 2", "./generated <row 2>"},
		"hook":     {"tests/a.spec.yaml", "afterAll", "./generated <one> <row 1> <row 2>"},
		"func":     {"e2e/own_test.go", "TestX/sub", "^(TestX)$ ./e2e"},
		"scenario": {"e2e/features/a.feature", "Pays", "./e2e"},
	} {
		if err := db.Record(t.Context(), &results.Run{ID: id, Tests: []results.Test{{File: c.file, Name: c.name, Status: results.Failed}}}); err != nil {
			t.Fatal(err)
		}
		chosen, err := choose(t.Context(), here(), Options{RerunOf: id})
		if err != nil {
			t.Fatal(err)
		}
		if got := describe(chosen); got != c.want {
			t.Errorf("%s: got %s, want %s", id, got, c.want)
		}
	}
}
