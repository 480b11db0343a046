package inline

import (
	"errors"
	"strings"
	"testing"
)

func TestCheck(t *testing.T) {
	tc := NewToolchain(".", nil)
	for _, c := range []struct{ code, body, fault string }{
		{code: `t.Log(strings.ToUpper("a"))`, body: "//line s.yaml:7\n\tt.Log(strings.ToUpper(\"a\"))"},
		{code: "a := 1; _ = a\n\n\n\nt.Log(a)", body: "//line s.yaml:7\n\ta := 1\n//line s.yaml:7\n\t_ = a\n\n//line s.yaml:11\n\tt.Log(a)"},
		{code: "t.Log(`a\n  b`)\nt.Log(2)", body: "t.Log(`a\n  b`)\n\tt.Log(2)"},
		{code: `page.Reload()`, body: "if _, err := page.Reload(); err != nil {\n//line s.yaml:7\n\t\tt.Fatal(err)"},
		{code: `playwright.NewPlaywrightAssertions().Page(page).ToHaveTitle("x")`, body: "t.Fatal(err)"},
		{code: `switch { default: page.Close() }`, body: "if err := page.Close()"},
		{code: `go func() { page.Close() }()`, body: "t.Error(err)"},
		{code: `for t := range 2 { page.SetContent(fmt.Sprint(t)) }`, body: "panic(err)"},
		{code: `struct{ io.Closer }{}.Close()`, body: "if err := (struct"},
		{code: `_ = page.Close(); fmt.Println(1)`, body: "\t_ = page.Close()\n//line s.yaml:7\n\tfmt.Println(1)"},
		{code: `t.Log(rand.Intn(2)) // a note`, body: "rand.Intn(2)) // a note"},
		{code: `t.Log(runtime.GOOS)`, body: "runtime2.GOOS"},

		{code: "t.Log(1)\nt.Log(runtime.GOOS, nope)", fault: "2:21: undefined: nope"},
		{code: `strings := 1; t.Log(strings.ToUpper)`, fault: "type int has no field"},
		{code: `x := 1`, fault: "1:1: declared and not used"},
		{code: `page.Nope()`, fault: "1:6: page.Nope undefined"},
		{code: `t.Logf("%d", "x")`, fault: "go vet"},
		{code: `t.Log(`, fault: "1:7: syntax error: expected operand at the end of the step"},
		{code: `// nothing`, fault: "no statement"},
		{code: "}\nfunc init() {", fault: "1:1: syntax error: this } closes nothing"},
		{code: "t.Log(1) /*", fault: "syntax error"},
		{code: "t.Log(`", fault: "syntax error"},
		{code: "//go:build ignore\nt.Log(1)", fault: "directive"},
		{code: "// +build ignore\nt.Log(1)", fault: "directive"},
		{code: "t.Log(1) /*line x:1*/", fault: "directive"},
		{code: "import \"os\"\nt.Log(1)", fault: "needs no import"},
	} {
		checked, err := tc.File(nil).Check(t.Context(), c.code)
		if c.fault != "" {
			if fault, ok := errors.AsType[*Error](err); !ok || !strings.Contains(fault.Error(), c.fault) {
				t.Errorf("%s: got %v, want %q", c.code, err, c.fault)
			}
			continue
		}
		if err != nil {
			t.Errorf("%s: %v", c.code, err)
		} else if body, err := checked.Body("s.yaml", 7); err != nil || !strings.Contains(body, c.body) {
			t.Errorf("%s: got %v\n%s\nwant\n%s", c.code, err, body, c.body)
		}
	}
}

// Code that Syntax accepts is the body of one function, and nothing more.
func FuzzSyntax(f *testing.F) {
	for _, seed := range []string{"a()", "}; func b() {", "a(`", "/*", "if a {", "a() // }", "{}\n}{"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, code string) {
		s, fault := parse(code)
		if fault == nil && (len(s.file.Decls) != 1 || s.offset(s.body.Rbrace) != len(code)+1) {
			t.Errorf("%q breaks out of its step", code)
		}
	})
}
