package repair

import (
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/compile/inline"
	"github.com/openqa-go/openqa/yamlspec"
)

func judge(t *testing.T, p Problem, fixed, refusal string) {
	t.Helper()
	if err := p.Accept(fixed); (err == nil) != (refusal == "") || err != nil && !strings.Contains(err.Error(), refusal) {
		t.Errorf("%s\n  to\n%s\n  got %v, want %q", p.Text, fixed, err, refusal)
	}
}

func TestGoRepairKeepsLiteralsAndCalls(t *testing.T) {
	for _, c := range []struct{ broken, fixed, refusal string }{
		{`page.Fill("a", "b"`, `page.Fill("a", "b")`, ""},
		{`page.Fill("a" "b")`, `page.Fill("a", "b")`, ""},
		{`page.Press("Escape)`, `page.Press("Escape")`, ""},
		{`page.Press('Escape')`, `page.Press("Escape")`, ""},
		{`page.Press(“Escape”)`, `page.Press("Escape")`, ""},
		{`if n = 5 { t.Log(n) }`, `if n == 5 { t.Log(n) }`, ""},
		{`go fucn() { a() }()`, `go func() { a() }()`, ""},
		{"a()\n}", "a()", ""},

		{`a(`, `a((`, "does not parse"},
		{`a(`, `a() }; func init() { b()`, "does not parse"},
		{`a(`, `// a()`, "does not parse"},
		{`page.Fill("a", "b"`, `page.Fill("a")`, `drops "b"`},
		{`page.Fill("a b"`, `page.Fill("ab")`, `changes "a b"`},
		{`want(10`, `want(1)`, "changes 10"},
		{`a(); check(`, `a()`, "drops check"},
		{"a()\ncheck(", "a()\n// check()", "drops check"},
		{`_ = check(`, `_ = check`, "no longer calls check"},
		{`check(`, `check(); t.Skip()`, "adds t"},
		{`check(`, `return; check()`, "changes check"},
		{`if a != b { fail(`, `if a == b { fail() }`, "changes !="},
		{`if !ok { fail(`, `if ok { fail() }`, "changes !"},
		{`fail; x(`, `return; x()`, "changes fail"},
		{`page.Press("Escape)`, `page.Press("Enter")`, "more than quotes"},
		{`page.Fill("a b)`, `page.Fill("ab")`, "changes a literal"},
		{`page.Fill("a); page.Click()`, `page.Fill("a); page.Click()")`, "no longer calls Click"},
		{"a(\"x\", \"y\")\nb(\"z)", "a(\"x\", y)\nb(\"z\")", `changes "y"`},
	} {
		judge(t, Snippet(c.broken, inline.Syntax(c.broken)), c.fixed, c.refusal)
	}
}

func TestSpecRepairKeepsWording(t *testing.T) {
	const head = "name: A\ntests:\n- name: B\n  steps:\n"
	for _, c := range []struct{ broken, fixed, refusal string }{
		{"  - Go to /\n - Click \"Save\"", "  - Go to /\n  - Click \"Save\"", ""},
		{"\t- Go to /", "  - Go to /", ""},
		{`  - "Saved" is shown`, `  - '"Saved" is shown'`, ""},
		{`  - verify: "Saved" is shown`, `  - verify: '"Saved" is shown'`, ""},
		{`  - "Go to /`, `  - "Go to /"`, ""},
		{`    [Go to /, Reload`, `    [Go to /, Reload]`, ""},

		{`  - "Saved" is shown`, `  - "Saved" is shown`, "not a valid spec"},
		{`  - "Saved" is shown`, `  - Saved is shown`, "wording"},
		{`  - "Saved" is not shown`, `  - '"Saved" is shown'`, `the word "not"`},
		{`  - "Total: 5" is shown`, `  - '"Total 5" is shown'`, "wording"},
		{"  - Go to /\n - Click Save", "  - Go to /", `the word "Click"`},
		{"  - Go to /\n - Click Save", "  - Go to /\n  # - Click Save", `the word "Click"`},
		{"  - go: |\n      a()\n - Click Save", "  - go: |\n      a()\n      - Click Save", "drops a step"},
		{"\t- Go to /", "  - Go to /\n  skip: true", `adds the word "skip"`},
	} {
		judge(t, Spec("a.spec.yaml", head+c.broken+"\n", nil, yamlspec.Diagnostic{}), head+c.fixed+"\n", c.refusal)
	}
}
