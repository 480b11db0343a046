package plan

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strconv"
	"strings"
	"testing"
)

func TestEveryKindIsDefinedOnce(t *testing.T) {
	file, err := parser.ParseFile(token.NewFileSet(), "kinds.go", nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	declared := 0
	for node := range ast.Preorder(file) {
		if spec, ok := node.(*ast.ValueSpec); ok && spec.Type != nil {
			declared++
			if name, _ := strconv.Unquote(spec.Values[0].(*ast.BasicLit).Value); Kind(name).Definition().Kind == "" {
				t.Errorf("%s has no definition", name)
			}
		}
	}
	if declared != len(Definitions()) {
		t.Errorf("%d kinds have %d definitions", declared, len(Definitions()))
	}
}

func TestDefinitionsAreWhole(t *testing.T) {
	said := map[string]Kind{}
	for _, d := range Definitions() {
		if d.Says == nil {
			t.Fatalf("%s has no English", d.Kind)
		}
		op := Op{Kind: d.Kind, Target: &Target{Name: "A"}, To: &Target{Name: "B"}, Name: "n", Value: "1", Values: []string{"x", "y"}}
		if other, taken := said[op.String()]; taken {
			t.Errorf("%s and %s both read %q", d.Kind, other, op)
		}
		said[op.String()] = d.Kind
		negated := op
		negated.Not = true
		if d.Kind.IsCheck() && negated.String() == op.String() {
			t.Errorf("%s reads like its negation: %q", d.Kind, op)
		}
		if d.Kind.IsCheck() != strings.HasPrefix(string(d.Kind), "check_") {
			t.Errorf("%s: checks, and only checks, start with check_", d.Kind)
		}
		if (d.Tool == "") == (d.Lacks.Tool == "") {
			t.Errorf("%s needs either an agent tool or a reason to lack one", d.Kind)
		}
		if d.Kind.Is(Detour) && d.Kind.Is(Enters) {
			t.Errorf("%s enters data, and so is no detour", d.Kind)
		}
	}
}

func TestEnglish(t *testing.T) {
	row := &Target{Role: "row", Name: "Fern"}
	for want, op := range map[string]Op{
		`go to /a`: {Kind: Navigate, Value: "/a"},
		`click the 2nd "Delete" button in the "Fern" row`:     {Kind: Click, Target: &Target{Role: "button", Name: "Delete", Nth: 2, In: row}},
		`untick "News", if it is there`:                       {Kind: Tick, Not: true, Optional: true, Target: &Target{Name: "News"}},
		`fill the focused field with "Ada"`:                   {Kind: Fill, Value: "Ada"},
		`go on only if the "Fern" row is not visible`:         {Kind: CheckVisible, Not: true, Optional: true, Target: row},
		`the page does not show "{name}"`:                     {Kind: CheckText, Not: true, Match: Shows, Value: "{name}"},
		`the attribute {target} of the "Fern" row is present`: {Kind: CheckAttribute, Name: "{target}", Match: Present, Target: row},
		`the number of tabs is less than 2`:                   {Kind: CheckTabs, Not: true, Match: AtLeast, Value: "2"},
		`the response status is 404`:                          {Kind: CheckStatus, Value: "404"},
		`teleport home`:                                       {Kind: "teleport", Value: "home"},
	} {
		if got := op.String(); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestValidate(t *testing.T) {
	a := &Target{Name: "A"}
	for _, c := range []struct {
		op   Op
		want string
	}{
		{Op{Kind: Click, Target: a}, ""},
		{Op{Kind: CheckText, Match: Shows, Value: "a"}, ""},
		{Op{}, `unknown op ""`},
		{Op{Kind: "check_pretty"}, `unknown op "check_pretty"`},
		{Op{Kind: CheckNumber, Target: a, Of: "median"}, `unknown aggregate "median"`},
		{Op{Kind: CheckEvery, Target: a, Asks: CheckURL}, `check_every cannot ask "check_url" of each match`},
		{Op{Kind: Repeat, Asks: CheckText, Do: Plan{{Kind: Click}}}, "the operation click has no target"},
		{Op{Kind: Repeat, Asks: CheckText}, "repeat needs actions to do and a check that ends them"},
		{Op{Kind: CheckText, Match: "like"}, `unknown match "like"`},
		{Op{Kind: Click}, "the operation click has no target"},
		{Op{Kind: Drag, Target: a}, "the operation drag has no place to go to"},
		{Op{Kind: CheckURL, Target: a}, "the operation check_url takes no target"},
	} {
		got := ""
		if err := c.op.Validate(); err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%+v: got %q, want %q", c.op, got, c.want)
		}
	}
}

func TestIsAbsence(t *testing.T) {
	for _, c := range []struct {
		op   Op
		want bool
	}{
		{Op{Kind: CheckVisible, Not: true}, true},
		{Op{Kind: CheckCount, Value: "0"}, true},
		{Op{Kind: CheckCount, Match: AtMost, Value: "3"}, true},
		{Op{Kind: CheckState, Name: "empty"}, true},
		{Op{Kind: CheckValue}, true},
		{Op{Kind: CheckCount, Value: "2"}, false},
		{Op{Kind: CheckText, Match: Shows, Value: "a"}, false},
		{Op{Kind: Tick, Not: true}, false},
	} {
		if c.op.IsAbsence() != c.want {
			t.Errorf("%+v: want %t", c.op, c.want)
		}
	}
}

func TestCloneSharesNothing(t *testing.T) {
	p := Plan{{Kind: Select, Values: []string{"a"}, Target: &Target{In: &Target{Name: "a"}, Fingerprint: &Fingerprint{Box: []int{1}}}}}
	c := p.Clone()
	c[0].Values[0], c[0].Target.In.Name, c[0].Target.Fingerprint.Box[0] = "b", "b", 2
	if op := p[0]; op.Values[0] != "a" || op.Target.In.Name != "a" || op.Target.Fingerprint.Box[0] != 1 {
		t.Errorf("the original changed: %+v", op)
	}
}
