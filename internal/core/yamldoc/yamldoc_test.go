package yamldoc

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/openqa-go/openqa/internal/core/literal"
)

// read takes a document of a name, a count and steps, as a caller would.
func read(text string) (d *Doc, texts []string) {
	d = Parse("a.yaml", []byte(text), "steps")
	fields := d.TopFields("the file", []string{"name", "count", "url", "steps"})
	if name := d.Prose(fields.Get("name"), "name"); name != "" {
		texts = append(texts, name)
	}
	Value(d, fields.Get("count"), "count", literal.Bool)
	d.URL(fields.Get("url"), "url")
	d.CheckCommas(fields.Get("steps"))
	for _, item := range Items(fields.Get("steps")) {
		if !Is(item, yaml.MappingNode) {
			texts = append(texts, d.Prose(item, "a step"))
		} else if sentence, ok := d.Sentence(item); ok {
			texts = append(texts, sentence)
		}
	}
	return d, texts
}

func TestTextKeepsItsSpelling(t *testing.T) {
	for text, want := range map[string][]string{
		"steps: [01234, 10.50, no, null, 1e3]":                  {"01234", "10.50", "no", "null", "1e3"},
		"steps:\n  - Verify total: 5\n":                         {"Verify total: 5"},
		"steps:\n  - Type it: \"a: b\"\n":                       {`Type it: "a: b"`},
		"steps:\n  - Click Save # a comment\n":                  {"Click Save"},
		"steps: Reload":                                         {"Reload"},
		"x-base: &b {name: Shop, steps: [A]}\n<<: *b\nsteps: B": {"Shop", "B"},
		"\ufeff---\r\nname: Café\r\n---\r\n":                    {"Café"},
		"# only a comment":                                      nil,
	} {
		if d, got := read(text); !slices.Equal(got, want) || len(d.Diagnostics) > 0 {
			t.Errorf("%q: got %q, want %q\n%v", text, got, want, d.Diagnostics)
		}
	}
}

func TestSlipsAreReportedAtTheirPlace(t *testing.T) {
	for _, c := range []struct{ text, place, says, fix string }{
		{"namee: A", "1:1", `did you mean "name"?`, ""},
		{"name: A\nname: B", "2:1", "already set on line 1", ""},
		{"name: [A]", "1:7", "name must be text, not a list", ""},
		{"count: many", "1:8", `not "many"`, ""},
		{"url: '{{host}}/a'", "1:7", "only {{env.NAME}}", ""},
		{"name: {{who}}", "1:7", "unquoted {{", "name: '{{who}}'"},
		{"steps:\n  - Open order #12", "2:16", "start of a comment", "  - 'Open order #12'"},
		{"steps:\n  - \"Save\" is visible", "2:5", "opens with a quote", `  - '"Save" is visible'`},
		{"steps:\n  - One\n    - Two", "3:5", "line up the dashes", ""},
		{`steps: [Type 1,299]`, "1:9", "a comma ends a step", ""},
		{"name: A\n---\nname: B", "3:1", "a second YAML document", ""},
		{"name: &a [*a]", "1:11", "inside the value that it stands for", ""},
		{"name: caf\xe9", "1:10", "not UTF-8", ""},
		{"n\x00a\x00", "1:2", "save the file as UTF-8", ""},
	} {
		d, _ := read(c.text)
		if len(d.Diagnostics) != 1 {
			t.Errorf("%q: want one problem, got\n%v", c.text, d.Diagnostics)
			continue
		}
		if got := d.Diagnostics[0]; got.Pos.String() != "a.yaml:"+c.place || !strings.Contains(got.Message, c.says) || got.Fix != c.fix {
			t.Errorf("%q: got\n%s", c.text, got.String())
		}
	}
}

func TestEveryProblemIsReportedInOneRun(t *testing.T) {
	d, _ := read("nam: A\ncount: many\nsteps:\n  - \"Save\" is visible\n  - Open #12\n")
	var lines []int
	for _, problem := range d.Diagnostics.Sorted() {
		lines = append(lines, problem.Line)
	}
	if !slices.Equal(lines, []int{1, 2, 4, 5}) {
		t.Errorf("got\n%v", d.Diagnostics)
	}
}

func TestLimits(t *testing.T) {
	laughs := "x-0: &a0 [a, a, a, a, a, a, a, a, a, a]\n"
	for i := 1; i < 9; i++ {
		laughs += fmt.Sprintf("x-%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 10))
	}
	for says, text := range map[string]string{
		"aliases expanded": laughs,
		"nested deeper":    strings.Repeat("[", MaxDepth+1) + "a" + strings.Repeat("]", MaxDepth+1),
	} {
		if d := Parse("a.yaml", []byte(text)); d.Root != nil || !strings.Contains(d.Diagnostics.Error(), says) {
			t.Errorf("want %q, got\n%v", says, d.Diagnostics)
		}
	}
}
