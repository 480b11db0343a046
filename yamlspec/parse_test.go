package yamlspec

import (
	"encoding/binary"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"
	"gopkg.in/yaml.v3"
	"pgregory.net/rapid"

	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/source"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func read(t testing.TB, name string) []byte {
	t.Helper()
	src, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return src
}

func golden(t *testing.T, name, got string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(filepath.Join("testdata", name), []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff(string(source.Normalize(read(t, name))), got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", name, diff)
	}
}

func teamShared(t testing.TB) *Shared {
	t.Helper()
	shared, problems := ParseShared(map[string][]byte{"team.shared.yaml": read(t, "team.shared.yaml")})
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	return shared
}

// clean parses a file that must have no diagnostics.
func clean(t *testing.T, file, src string) *Spec {
	t.Helper()
	spec, problems := Parse(file, []byte(src), teamShared(t))
	if len(problems) > 0 {
		t.Fatalf("unexpected diagnostics:\n%v", problems)
	}
	return spec
}

// outline prints a Spec, one step to a line.
func outline(s *Spec) string {
	var out strings.Builder
	steps := func(label string, steps []Step) {
		for _, step := range steps {
			line := fmt.Sprintf("  %s %s %s %q %s", label, step.Pos, step.Kind, step.Text, step.With)
			if step.Params != nil {
				line += fmt.Sprint(step.Params)
			}
			fmt.Fprintln(&out, strings.TrimRight(line, " "))
		}
	}
	config := func(c Config) string {
		var set []string
		text, _ := yaml.Marshal(c)
		for line := range strings.Lines(string(text)) {
			if key, value, _ := strings.Cut(strings.TrimSpace(line), ": "); !strings.Contains(` 0s null 0 "" {} [] `, " "+value+" ") && !strings.HasSuffix(key, ":") {
				set = append(set, strings.TrimSpace(line))
			}
		}
		return "{" + strings.Join(set, ", ") + "}"
	}
	fmt.Fprintf(&out, "%s url=%s sources=%d %v %s\n", s.Name, s.URL, len(s.Sources), s.FixtureFiles, config(s.Config))
	steps("beforeAll", s.BeforeAll)
	steps("beforeEach", s.BeforeEach)
	steps("afterEach", s.AfterEach)
	steps("afterAll", s.AfterAll)
	for _, f := range s.Fixtures {
		fmt.Fprintf(&out, "fixture %s %s reuse=%t\n", f.Name, f.Pos, f.Reuse)
		steps("setup", f.Setup)
		steps("teardown", f.Teardown)
	}
	for _, t := range s.Tests {
		fmt.Fprintf(&out, "test %q %d-%d tags=%v use=%v slow=%t skip=%q only=%t %s\n", t.Name, t.Pos.Line, t.EndLine, t.Tags, t.Use, t.Slow, t.Skip, t.Only, config(t.Config))
		for _, row := range t.Data {
			fmt.Fprintf(&out, "  row %d %q skip=%q only=%t\n", row.Pos.Line, row.Values, row.Skip, row.Only)
		}
		steps("step", t.Steps)
	}
	return out.String()
}

func TestSamples(t *testing.T) {
	wide := func(order binary.AppendByteOrder, text string) string {
		var out []byte
		for _, unit := range utf16.Encode([]rune(text)) {
			out = order.AppendUint16(out, unit)
		}
		return string(out)
	}
	for _, name := range []string{"shop.spec.yaml", "shop.feature"} {
		src := string(source.Normalize(read(t, name)))
		want := clean(t, name, src)
		golden(t, name+".golden", outline(want))
		for form, saved := range map[string]string{
			"BOM":      "\ufeff" + src,
			"CRLF":     strings.ReplaceAll(src, "\n", "\r\n"),
			"CR":       strings.ReplaceAll(src, "\n", "\r"),
			"UTF-16LE": wide(binary.LittleEndian, "\ufeff"+strings.ReplaceAll(src, "\n", "\r\n")),
			"UTF-16BE": wide(binary.BigEndian, "\ufeff"+src),
		} {
			if diff := cmp.Diff(want, clean(t, name, saved)); diff != "" {
				t.Errorf("%s saved with %s (-want +got):\n%s", name, form, diff)
			}
		}
	}
}

func TestDiagnostics(t *testing.T) {
	var out strings.Builder
	for _, f := range txtar.Parse(read(t, "errors.txtar")).Files {
		_, problems := Parse(f.Name, f.Data, nil)
		if !problems.HasErrors() {
			t.Errorf("%s was accepted", f.Name)
		}
		fmt.Fprintf(&out, "%v\n\n", problems)
	}
	golden(t, "errors.golden", out.String())
}

const head = "tests:\n  - name: One\n    steps:\n      - "

func TestSentencesKeepTheirWords(t *testing.T) {
	for _, text := range []string{
		`Verify total: 5`, `Verify total:  05.50`, `Verify total: 5 and tax: 2`, `Verify "Total: 5" is shown`, `Verify total:`,
		`Verify the label: "Total"`, `Verify the label: "Total" is shown`, `Verify the list: [a, b]`, `Verify: the basket is empty`,
		`Type the code: {{unique}}`, `Type the code: {{unique}} twice`, `Verify the mark: * is shown`, `Verify the user: @ann`,
		`Total: 5`, `Prüfe die Summe: 5 €`, `合計: 5`, `click the link: Next`, `Verify it's 10:30`, `Verify a: null`, `Verify a: !b`, `Verify a: "b #1"`, `no`, `01234`,
	} {
		for _, end := range []string{"", "  \t", " # a comment"} {
			steps := clean(t, "a.spec.yaml", head+text+end+"\n      - Reload\n").Tests[0].Steps
			if len(steps) != 2 || steps[0].Text != text || steps[0].Kind != Plain || steps[0].Pos.Line != 4 {
				t.Errorf("%q was read as %+v", text+end, steps)
			}
		}
	}
	steps := clean(t, "a.spec.yaml", head+"verify: Total: 5\n      - go: _ = map[int]int{1: 2}\n      - Verify a: b\n          and c\n").Tests[0].Steps
	for i, want := range []string{"Total: 5", "_ = map[int]int{1: 2}", "Verify a: b and c"} {
		if steps[i].Text != want {
			t.Errorf("step %d is %q, want %q", i, steps[i].Text, want)
		}
	}
}

func TestEachFixParsesToWhatWasTyped(t *testing.T) {
	for _, text := range []string{`"Save" is visible`, `{{unique}} is shown`, `{{unique}}`, `Verify order #12 isn't shown`, `Verify "a # b" is shown`, "`a` is shown", `@ann is shown`} {
		_, problems := Parse("a.spec.yaml", []byte(head+text+"\n"), nil)
		if len(problems) != 1 || problems[0].Fix == "" {
			t.Errorf("%q: want one error with a fix, got:\n%v", text, problems)
			continue
		}
		if got := clean(t, "a.spec.yaml", strings.TrimSuffix(head, "      - ")+problems[0].Fix).Tests[0].Steps[0].Text; got != text {
			t.Errorf("the fix of %q reads as %q", text, got)
		}
	}
}

func TestTags(t *testing.T) {
	for _, tags := range []string{"[smoke, fast]", "smoke, fast", "@smoke @fast", "[@smoke, @fast]", `["@smoke", fast, smoke]`, "\n      - @smoke\n      - @fast", "\n    - @smoke\n    - fast"} {
		got := clean(t, "a.spec.yaml", "tests:\n  - name: One\n    tags: "+tags+"\n    steps: [Reload]\n").Tests[0].Tags
		if fmt.Sprint(got) != "[smoke fast]" {
			t.Errorf("tags: %s gave %q", tags, got)
		}
	}
}

func TestFormsOfTheJavaScriptOpenqa(t *testing.T) {
	spec := clean(t, "a.spec.yaml", `
name: Shop
config: {timeout: 180000, retries: 2, parallel: false, baseURL: "http://localhost:3000"}
tests:
  - name: Skips {{skip}}
    skip: not today
    data: [{skip: 3, sizes: [S, M], user: {name: Ann}}]
    steps: ['Type "{{sizes}}" and "{{user.name}}"']
`)
	if c := spec.Config; c.Timeout != 3*time.Minute || *c.Retries != 2 || !*c.Serial || spec.URL != "http://localhost:3000" {
		t.Errorf("config %+v, url %q", c, spec.URL)
	}
	row := spec.Tests[0].Data[0]
	if row.Skip != "" || row.Values["skip"] != "3" || row.Values["sizes"] != "S,M" || row.Values["user.name"] != "Ann" || spec.Tests[0].Skip != "not today" {
		t.Errorf("test %+v", spec.Tests[0])
	}
}

func TestInlineGoPosition(t *testing.T) {
	for src, want := range map[string]string{"go: f()": "a.spec.yaml:4:13", `go: "f()"`: "a.spec.yaml:4:14", "go: |\n\n          f()\n": "a.spec.yaml:6:11"} {
		if got := clean(t, "a.spec.yaml", head+src).Tests[0].Steps[0].TextPos.String(); got != want {
			t.Errorf("%q starts at %s, want %s", src, got, want)
		}
	}
}

func TestOtherLanguages(t *testing.T) {
	spec := clean(t, "a.feature", "# language: de\nFunktionalität: Laden\n  Szenario: Eins\n    Angenommen ich öffne /\n    Dann sehe ich \"Farn\"\n")
	if steps := spec.Tests[0].Steps; len(steps) != 2 || steps[1].Text != `sehe ich "Farn"` {
		t.Errorf("steps: %+v", steps)
	}
}

func TestSharedFiles(t *testing.T) {
	const user = "tests: [{name: One, use: admin, steps: [Reload]}]"
	spec := clean(t, "tests/a.spec.yaml", user)
	if spec.Sources["team.shared.yaml"] != Hash(read(t, "team.shared.yaml")) || len(spec.FixtureFiles) != 1 || spec.Fixtures[0].Setup[0].Pos.File != "team.shared.yaml" {
		t.Errorf("a spec that uses a shared fixture: %+v", spec)
	}
	if own := clean(t, "a.spec.yaml", "fixtures: {admin: {setup: [Go back]}}\n"+user); len(own.Sources) != 1 || own.Fixtures[0].Setup[0].Text != "Go back" {
		t.Errorf("a spec's own fixture must win: %+v", own)
	}
	const admin = "fixtures: {admin: {setup: [Reload]}}"
	for want, files := range map[string]map[string][]byte{
		"also defined at b.shared.yaml:1:12": {"a.shared.yaml": []byte(admin), "b.shared.yaml": []byte(admin)},
		`unknown key "tests"`:                {"a.shared.yaml": []byte(admin + "\ntests: []")},
		`unknown group "nope"`:               {"a.shared.yaml": []byte(admin + "\ngroups: {idle: {steps: [{do: nope}]}}")},
	} {
		shared, problems := ParseShared(files)
		if !strings.Contains(problems.Error(), want) {
			t.Errorf("want %q in:\n%v", want, problems)
		}
		if _, problems = Parse("a.spec.yaml", []byte(user), shared); !strings.Contains(problems.Error(), "a.shared.yaml, which has errors") {
			t.Errorf("%s: a spec that uses the broken file got:\n%v", want, problems)
		}
	}
}

func TestLimits(t *testing.T) {
	aliases, groups := "x-0: &a0 [x]\n", "tests: [{name: One, steps: [{do: g30}]}]\ngroups:\n  g0: {steps: [Reload]}\n"
	for i := 1; i <= 30; i++ {
		aliases += fmt.Sprintf("x-%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
		groups += fmt.Sprintf("  g%d: {steps: [{do: g%d}, {do: g%[2]d}]}\n", i, i-1)
	}
	many := func(lines string) string { return strings.Repeat(lines, 2000) }
	outline, examples := "Feature: A\nScenario Outline: B\n", "Examples:\n| a |\n"+many("| go on |\n")
	for _, c := range []struct{ file, src, want string }{
		{"a.spec.yaml", strings.Repeat("#", source.MaxSize+1), "limit of 16 MiB"},
		{"a.spec.yaml", "tests: " + strings.Repeat("[", 200) + strings.Repeat("]", 200), "limit of 100 levels"},
		{"a.spec.yaml", "tests: " + strings.Repeat("[", 11000), "limit of 100 levels"},
		{"a.spec.yaml", aliases, "limit of 2000000 values"},
		{"a.spec.yaml", groups, "limit of 500000 steps"},
		{"a.spec.yaml", "tests:\n- name: A\n  steps:\n" + many("  - Click {{a}}\n") + "  data:\n" + many("  - {a: x}\n"), "a.spec.yaml:2:3: with each test's steps"},
		{"a.spec.yaml", "hooks:\n  beforeEach:\n" + many("  - Reload\n") + "tests:\n- name: A\n  steps: [Reload]\n  data:\n" + many("  - {a: x}\n"), "limit of 500000 steps"},
		{"a.feature", outline + many("When I <a>\n") + examples, "a.feature:2:1: with each test's steps"},
		{"a.feature", outline + many("When I click \"<a>\"\n") + examples, "limit of 500000 steps"},
		{"a.feature", outline + "When I <a>\n" + many("| x |\n") + examples, "limit of 500000 steps"},
		{"a.feature", outline + "When I <a>\n```\n" + many(strings.Repeat("x", 50)+"\n") + "```\n" + examples, "limit of 64 MiB"},
		{"a.feature", "Feature: A\nRule: B\nBackground:\n" + many("When I reload\n") + many("Scenario: C\nWhen I reload\n"), "limit of 500000 steps"},
		{"a.spec.yaml", "name: Caf\xe9\n", "a.spec.yaml:1:10: byte 0xE9 is not UTF-8"},
		{"a.spec.yaml", "name: a\x1b[31m\n", "control character U+001B"},
		{"a.feature", "Feature: " + strings.Repeat("x", 70000), "limit of 64 KiB"},
	} {
		if _, problems := Parse(c.file, []byte(c.src), nil); !strings.Contains(problems.Error(), c.want) {
			t.Errorf("want %q in:\n%.500v", c.want, problems)
		}
	}
}

func TestAnyQuotedTextSurvives(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := "<" + placeholder.Escape(rapid.String().Draw(t, "text")) + ">"
		quoted := fmt.Sprintf("%+q", text)
		spec, problems := Parse("a.spec.yaml", fmt.Appendf(nil, "tests: [{name: %s, data: [{a: %[1]s}], steps: [%[1]s]}]", quoted), nil)
		if problems.HasErrors() {
			t.Fatal(problems)
		}
		if test := spec.Tests[0]; test.Name != text || test.Steps[0].Text != text || test.Data[0].Values["a"] != text {
			t.Fatalf("%s became %+v", quoted, test)
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add(read(f, "shop.spec.yaml"), false)
	f.Add(read(f, "shop.feature"), true)
	for _, file := range txtar.Parse(read(f, "errors.txtar")).Files {
		f.Add(file.Data, strings.HasSuffix(file.Name, ".feature"))
	}
	shared := teamShared(f)
	f.Fuzz(func(t *testing.T, src []byte, feature bool) {
		file := "a.spec.yaml"
		if feature {
			file = "a.feature"
		}
		spec, problems := Parse(file, src, shared)
		for _, d := range problems {
			if d.File == "" || d.Line < 1 || strings.ContainsRune(d.String(), '\x1b') {
				t.Errorf("bad diagnostic %#v", d)
			}
		}
		if problems.HasErrors() {
			return
		}
		if len(spec.Tests) == 0 {
			t.Error("accepted with no tests")
		}
		for _, test := range spec.Tests {
			if len(test.Steps) == 0 || test.Name == "" {
				t.Errorf("accepted %+v", test)
			}
			for _, step := range test.Steps {
				if step.Text == "" || step.Pos.Line < 1 {
					t.Errorf("accepted %+v", step)
				}
			}
		}
	})
}

// BenchmarkParse compares Parse with the YAML library alone.
func BenchmarkParse(b *testing.B) {
	src := []byte("name: Shop\ntests:\n")
	for i := range 10 {
		src = fmt.Appendf(src, "  - name: Test %d\n    tags: [smoke]\n    steps:\n%s", i, strings.Repeat("      - Click the \"Add\" button in the \"Fern\" row\n", 8))
	}
	b.Run("Parse", func(b *testing.B) {
		for b.Loop() {
			if _, problems := Parse("a.spec.yaml", src, nil); len(problems) > 0 {
				b.Fatal(problems)
			}
		}
	})
	b.Run("yaml.Node", func(b *testing.B) {
		for b.Loop() {
			if err := yaml.Unmarshal(src, new(yaml.Node)); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func TestNoBreakSpaceAfterAKey(t *testing.T) {
	if spec := clean(t, "a.spec.yaml", "name:\u00a0Shop\n"+head+"Reload"); spec.Name != "Shop" {
		t.Errorf("the name is %q", spec.Name)
	}
}
