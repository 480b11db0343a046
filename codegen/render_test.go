package codegen

import (
	"bytes"
	"encoding/json"
	"flag"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/diff"
	"pgregory.net/rapid"

	"github.com/openqa-go/openqa/internal/core/testconfig"
	"github.com/openqa-go/openqa/yamlspec"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// TestMain gives the property tests a fixed seed, which -rapid.seed overrides.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

// render returns the Go for in, which must be as gofmt would have it.
func render(t rapid.TB, in Input) ([]byte, ManifestSpec) {
	t.Helper()
	in.OutputDir, in.Place = "generated", Places([]string{in.Spec.File}, "tests")[in.Spec.File]
	src, entry, err := Render(in)
	if err != nil {
		t.Fatal(err)
	}
	if formatted, err := format.Source(src); err != nil || !bytes.Equal(formatted, src) {
		t.Fatalf("not gofmt-clean (%v):\n%.2000s", err, diff.Diff("rendered", src, "gofmt", formatted))
	}
	if !IsGenerated(src) {
		t.Fatalf("no header:\n%s", src)
	}
	return src, entry
}

func parse(t rapid.TB, file string, src []byte) *yamlspec.Spec {
	t.Helper()
	spec, diagnostics := yamlspec.Parse(file, src, nil)
	if diagnostics.HasErrors() {
		t.Fatal(diagnostics)
	}
	return spec
}

func TestGolden(t *testing.T) {
	for _, name := range []string{"shop.spec.yaml", "only.spec.yaml", "basket.feature"} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join("testdata", name)
			src, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			in := Input{Spec: parse(t, "tests/"+name, src)}
			if HasOnly(in.Spec) {
				in.Only = in.Spec.File
			}
			code, entry := render(t, in)
			manifest, err := json.MarshalIndent(entry, "", "  ")
			if err != nil {
				t.Fatal(err)
			}
			got := []byte(string(code) + "-- manifest --\n" + string(manifest) + "\n")
			if *update {
				if err := os.WriteFile(path+".golden", got, 0o600); err != nil {
					t.Fatal(err)
				}
			}
			if want, err := os.ReadFile(path + ".golden"); err != nil || !bytes.Equal(got, want) {
				t.Errorf("%v; go test ./codegen -update accepts:\n%s", err, diff.Diff("want", want, "got", got))
			}
		})
	}
}

// literals returns how often each text is a string literal of src.
func literals(t rapid.TB, src []byte) map[string]int {
	file, err := parser.ParseFile(token.NewFileSet(), "", src, 0)
	if err != nil {
		t.Fatal(err)
	}
	found := map[string]int{}
	for n := range ast.Preorder(file) {
		if lit, ok := n.(*ast.BasicLit); ok && lit.Kind == token.STRING {
			value, err := strconv.Unquote(lit.Value)
			if err != nil {
				t.Fatal(err)
			}
			found[value]++
		}
	}
	return found
}

// anyText draws text that is rich in what Go, comments and gofmt react to.
var anyText = rapid.Custom(func(t *rapid.T) string {
	return strings.Join(rapid.SliceOfN(rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{
		`"`, "`", `\`, "\n", "\r", "\t", "\x00", "\ufeff", "\u2028", "\u202e", "*/", "/*", "//", "${x}", "%s", "购物", "👩‍🌾",
		"\n//go:build ignore\n", "\n+build ignore\n", "\n//line x:1\n", "\n)\n", "\nimport (\n", `"}, {Text: "`,
	})), 1, 6).Draw(t, "pieces"), "") + "."
})

func TestAnyTextSurvivesFromYAML(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := "Say " + strings.ReplaceAll(anyText.Draw(t, "text"), "{{", "{ {")
		q := strconv.QuoteToASCII(text) // also a YAML string
		spec, diagnostics := yamlspec.Parse("tests/a.spec.yaml", []byte("name: A\ntests:\n- name: B\n  data: [{cell: "+q+"}]\n  steps: ["+q+"]\n"), nil)
		if diagnostics.HasErrors() {
			t.Skip(diagnostics)
		}
		src, _ := render(t, Input{Spec: spec})
		if found := literals(t, src); found[text] == 0 || found[spec.Tests[0].Steps[0].Text] == 0 {
			t.Fatalf("%q is lost:\n%s", text, src)
		}
	})
}

func TestAnyTextSurvivesInEveryField(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := map[string]int{}
		text := func() string {
			value := anyText.Draw(t, "text") + rapid.SampledFrom([]string{"", "\xff"}).Draw(t, "tail")
			want[value]++
			return value
		}
		maybe := func() string {
			if rapid.Bool().Draw(t, "set") {
				return text()
			}
			return ""
		}
		file := "tests/" + anyText.Draw(t, "file") + ".spec.yaml"
		step := func() []yamlspec.Step {
			return []yamlspec.Step{{Pos: yamlspec.Pos{File: file, Line: 1}, Text: text(), With: maybe(), Params: map[string]string{text(): text()}}}
		}
		options := func() yamlspec.Config {
			return yamlspec.Config{
				Wait: time.Duration(rapid.IntRange(0, 2).Draw(t, "wait")) * time.Second, Device: maybe(), Locale: maybe(), Timezone: maybe(),
				HTTPCredentials: testconfig.Credentials{Username: maybe()}, IgnoreHTTPSErrors: rapid.Ptr(rapid.Bool(), true).Draw(t, "https"),
			}
		}
		in := Input{Spec: &yamlspec.Spec{
			File: file, Name: maybe(), URL: maybe(), Config: options(), AfterAll: step(),
			Fixtures: []yamlspec.Fixture{{Pos: yamlspec.Pos{File: file}, Name: text(), Setup: step()}},
			Tests: []yamlspec.Test{{
				Name: text(), Tags: []string{text(), text()}, Skip: maybe(), Config: options(), Steps: step(),
				Data: []yamlspec.Row{{Values: map[string]string{text(): text()}, Skip: maybe()}},
			}},
		}}
		if rapid.Bool().Draw(t, "broken Go") {
			pos := yamlspec.Pos{File: file, Line: 2}
			in.Spec.BeforeEach = []yamlspec.Step{{Pos: pos, Kind: yamlspec.Go, Text: text()}}
			in.Go = map[yamlspec.Pos]Code{pos: {Error: text()}}
		}
		src, _ := render(t, in)
		found := literals(t, src)
		for value, n := range want {
			if found[value] < n {
				t.Fatalf("%q is lost:\n%s", value, src)
			}
		}
		for line := range strings.Lines(string(src)) {
			if line = strings.TrimSpace(line); strings.HasPrefix(line, "//go:") || strings.HasPrefix(line, "//line") || strings.HasPrefix(line, "// +build") {
				t.Fatalf("text became a directive:\n%s", src)
			}
		}
	})
}

func TestHugeTextIsFormatted(t *testing.T) {
	render(t, Input{Spec: &yamlspec.Spec{File: "tests/a.spec.yaml", Name: "A", URL: strings.Repeat("a", 1<<20)}})
}

func TestInvalidSpecHoldsOnlyItsError(t *testing.T) {
	spec := parse(t, "tests/a.spec.yaml", []byte("name: A\ntests:\n- name: B\n  steps: [Go to /]\n"))
	src, entry := render(t, Input{Spec: spec, Error: "a:1: bad"})
	if found := literals(t, src); found["a:1: bad"] != 1 || found["Go to /"] != 0 || entry.Error == "" || len(entry.Tests) != 0 {
		t.Errorf("%+v\n%s", entry, src)
	}
}

func TestBrokenGoBreaksTheTestsThatReachIt(t *testing.T) {
	spec := parse(t, "tests/a.spec.yaml", []byte(`name: A
fixtures:
  seeded:
    setup: [go: nope()]
tests:
  - {name: Uses it, use: [seeded], steps: [Go to /]}
  - {name: Does not, steps: [Go to /]}
`))
	_, entry := render(t, Input{Spec: spec, Go: map[yamlspec.Pos]Code{spec.Fixtures[0].Setup[0].Pos: {Error: "undefined"}}})
	if got := []string{entry.Tests[0].Broken, entry.Tests[1].Broken}; !reflect.DeepEqual(got, []string{"undefined", ""}) {
		t.Errorf("Broken = %q", got)
	}
}

func TestReadManifestSaysWhatToDo(t *testing.T) {
	for _, content := range []string{"", "{", `{"version": 99}`} {
		dir := t.TempDir()
		if content != "" {
			if err := os.WriteFile(filepath.Join(dir, ManifestName), []byte(content), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if _, err := ReadManifest(dir); err == nil || !strings.Contains(err.Error(), "openqa generate") {
			t.Errorf("%q: %v", content, err)
		}
	}
}
