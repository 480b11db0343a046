package grounding_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/english/grounding"
	"github.com/openqa-go/openqa/internal/english/wording"
)

func read(text string) *grounding.Step {
	values := placeholder.NewValues(map[string]string{"plant": "Fern"}, func(string) (string, bool) { return "", false })
	return grounding.Read(text, wording.Undeclared, values)
}

func shows(text string) plan.Op { return plan.Op{Kind: plan.CheckText, Match: plan.Shows, Value: text} }

func lacks(text string) plan.Op {
	return plan.Op{Kind: plan.CheckText, Match: plan.Contains, Value: text, Not: true}
}

func count(match plan.Match, n string) plan.Op {
	return plan.Op{Kind: plan.CheckCount, Target: &plan.Target{Role: "listitem"}, Match: match, Value: n}
}

func state(name, is string, not bool) plan.Op {
	return plan.Op{Kind: plan.CheckState, Target: &plan.Target{Name: name}, Name: is, Not: not}
}

func inRow(row string, op plan.Op) plan.Op {
	op.Target = &plan.Target{Role: "row", Name: row}
	return op
}

func click(name string) plan.Op {
	return plan.Op{Kind: plan.Click, Target: &plan.Target{Role: "button", Name: name}}
}

func clickOn(role, name, row string) plan.Op {
	return plan.Op{Kind: plan.Click, Target: &plan.Target{Role: role, Name: name, Fingerprint: &plan.Fingerprint{Role: role, Name: name, Row: row}}}
}

func tool(with string) plan.Op { return plan.Op{Kind: plan.Tool, Name: "in_stock", Value: with} }

// expect wants no error if want is empty, and otherwise one that holds want.
func expect(t *testing.T, what string, err error, want string) {
	t.Helper()
	if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
		t.Errorf("%s: got %v, want %q", what, err, want)
	}
}

func TestAdmit(t *testing.T) {
	for _, c := range []struct {
		step    string
		op      plan.Op
		refusal string
	}{
		{`"Fern" is listed`, shows("Fern"), ""},
		{`"Fern" is listed`, shows("Moss"), `says "Fern"`},
		{`"Fern" is listed`, shows("Fernando"), `says "Fern"`},
		{`"Fern" is listed`, lacks("Fern"), "is positive"},
		{`"{{plant}}" is listed`, shows("{{plant}}"), ""},
		{`"{{plant}}" is listed`, shows("Moss"), "{{plant}}"},
		{`The status is "Paid"`, plan.Op{Kind: plan.CheckText, Match: plan.Regexp, Value: "Paid|Unpaid"}, `says "Paid"`},
		{`"Fern" is not listed`, lacks("Fern"), ""},
		{`"Fern" is not listed`, shows("Fern"), "is negative"},
		{`"Fern" is not listed`, lacks("Fern of the year"), "does not deny"},
		{"There are no results", shows("No results found"), ""},
		{`The "Fern" row shows "3"`, inRow("Fern", shows("3")), ""},
		{`The "Fern" row shows "3"`, shows("3"), "together with"},
		{"Two todos are shown", count(plan.Equals, "2"), ""},
		{"Two todos are shown", count(plan.Equals, "12"), "says 2"},
		{"Two todos are shown", count(plan.AtLeast, "2"), "must be exact"},
		{"At least two todos are shown", count(plan.AtLeast, "2"), ""},
		{"At least two todos are shown", count(plan.MoreThan, "2"), "at_least"},
		{"More than two todos are shown", count(plan.Equals, "2"), "more_than"},
		{"The total is $8.50", shows("Total: $8.50"), ""},
		{"The total is $8.50", shows("Total: $18.50"), "says 8.50"},
		{"The list is empty", count(plan.Equals, "0"), ""},
		{"The list is not empty", count(plan.Equals, "0"), "not empty"},
		{`"Pay" is disabled`, state("Pay", "disabled", false), ""},
		{`"Pay" is disabled`, state("Pay", "enabled", true), ""},
		{`"Pay" is disabled`, state("Pay", "enabled", false), "opposite"},
		{`"Pay" is not shown`, state("Pay", "disabled", false), "no state shows"},
		{"The fern is marked as sold out", shows("Fern"), "not what the step says of it"},
		{"The fern is marked as sold out", shows("Sold out"), ""},
		{"The basket is empty", shows("Basket"), "not what the step says of it"},
		{"The basket is empty", shows("Your basket is empty"), ""},
		{"The fern is in the basket", shows("Fern"), ""},
		{`"Prune" has been ticked off`, shows("Prune"), "check its state"},
		{`"Prune" has been ticked off`, state("Prune", "checked", false), ""},
	} {
		expect(t, c.step+" / "+c.op.String(), read(c.step).Admit(c.op, nil), c.refusal)
	}
}

func TestADenialLooksWhereTheStepSaysOrEverywhere(t *testing.T) {
	in := func(scope plan.Target) plan.Op {
		op := lacks("Fern")
		op.Target = &scope
		return op
	}
	none := func(target plan.Target) plan.Op { return plan.Op{Kind: plan.CheckVisible, Target: &target, Not: true} }
	const gone = `The basket list no longer has "Fern"`
	for _, c := range []struct {
		step     string
		op, want plan.Op // want is zero if op stands
	}{
		{gone, in(plan.Target{CSS: "#filters"}), lacks("Fern")},
		{gone, in(plan.Target{Role: "list", Nth: 2}), lacks("Fern")},
		{gone, in(plan.Target{Role: "heading", Name: "Fern facts"}), lacks("Fern")},
		{gone, in(plan.Target{Role: "list"}), plan.Op{}},
		{gone, in(plan.Target{Role: "main"}), plan.Op{}},
		{gone, in(plan.Target{CSS: "#myBasketRows"}), plan.Op{}},
		{gone, in(plan.Target{Role: "table", Name: "Basket"}), plan.Op{}},
		{gone, plan.Op{Kind: plan.CheckText, Match: plan.StartsWith, Value: "Fern", Not: true}, lacks("Fern")},
		{gone, none(plan.Target{Role: "button", Name: "Fern"}), none(plan.Target{Name: "Fern"})},
		{gone, none(plan.Target{Name: "Fern", In: &plan.Target{Role: "contentinfo"}}), none(plan.Target{Name: "Fern"})},
		{`No "Fern" button is offered`, none(plan.Target{Role: "button", Name: "Fern"}), plan.Op{}},
		{`Order "#7" does not mention "Fern"`, in(plan.Target{Role: "row", Name: "#7"}), plan.Op{}},
	} {
		step, want, refusal := read(c.step), c.want, "where that check looks"
		if want.Kind == "" {
			want, refusal = c.op, ""
		}
		if got := step.Widen(c.op); got.String() != want.String() {
			t.Errorf("%s / %s: widened to %s, want %s", c.step, c.op, got, want)
		}
		expect(t, c.step+" / "+c.op.String(), step.Admit(c.op, nil), refusal)
		expect(t, c.step+" / "+want.String(), step.Admit(want, nil), "")
	}
	title := plan.Op{Kind: plan.CheckTitle, Match: plan.Contains, Value: "Fern", Not: true}
	expect(t, "the title, unasked", read(gone).Admit(title, nil), "where that check looks")
	expect(t, "the title", read(`The title no longer has "Fern"`).Admit(title, nil), "")
}

func TestAdmitTool(t *testing.T) {
	expect(t, "the step's text", read(`"Fern" is in stock`).AdmitTool(tool(`{"plant":"Fern"}`)), "")
	expect(t, "another text", read(`"Fern" is in stock`).AdmitTool(tool(`{"plant":"Moss"}`)), "arguments must have")
	expect(t, "a denial", read(`"Fern" is not in stock`).AdmitTool(tool(`{"plant":"Fern"}`)), "denies")
}

func TestMissing(t *testing.T) {
	const both = "Add a todo and verify that the list grew"
	for _, c := range []struct {
		step    string
		plan    plan.Plan
		missing string
	}{
		{"Add a todo", plan.Plan{click("Add")}, ""},
		{"Add a todo", nil, "no action"},
		{"Add a todo", plan.Plan{{Kind: plan.Settle}, {Kind: plan.Scroll}, {Kind: plan.Hover}}, "no action"},
		{"Add a todo", plan.Plan{clickOn("textbox", "New todo", "")}, "no action"},
		{"Open the date picker", plan.Plan{clickOn("textbox", "Date", "")}, ""},
		{"Scroll to the reviews", plan.Plan{{Kind: plan.Scroll}}, ""},
		{"If there is a banner, close it", nil, ""},
		{`"Fern" is listed`, nil, "no check"},
		{`"Fern" is listed`, plan.Plan{click("Add"), shows("Fern")}, "may not change"},
		{`"Fern" and "Moss" are listed`, plan.Plan{shows("Fern"), shows("Moss")}, ""},
		{`"Fern" and "Moss" are listed`, plan.Plan{shows("Fern")}, `checked "Moss"`},
		{`Only "Fern" is listed`, plan.Plan{shows("Fern")}, "no others"},
		{`Only "Fern" is listed`, plan.Plan{shows("Fern"), count(plan.Equals, "1")}, ""},
		{both, plan.Plan{click("Add"), count(plan.Equals, "2")}, ""},
		{both, plan.Plan{click("Add")}, "no check"},
		{both, plan.Plan{count(plan.Equals, "1"), click("Add")}, "after the action"},
		{"Öffne den Warenkorb", nil, "no action has succeeded and no check"},
		{"What is the total?", plan.Plan{shows("$13")}, "asks a question"},
	} {
		expect(t, c.step+" / "+c.plan.String(), read(c.step).Missing(c.plan, grounding.Tally{}), c.missing)
	}
}

func TestAToolCountsAsWhatItIs(t *testing.T) {
	p := plan.Plan{tool(`{"plant":"Fern"}`)}
	expect(t, "a check", read(`"Fern" is in stock`).Missing(p, grounding.Tally{Checks: 1}), "")
	expect(t, "an action for a check", read(`"Fern" is in stock`).Missing(p, grounding.Tally{Actions: 1}), "no check")
	expect(t, "a check for an action", read(`Add "Fern"`).Missing(p, grounding.Tally{Checks: 1}), "no action")
}

func TestMissesControl(t *testing.T) {
	controls := []string{"Search", "Gift wrap", "Sign in", "Login help", "Menu"}
	for _, c := range []struct {
		step    string
		plan    plan.Plan
		refusal string
	}{
		{"Ask for gift wrapping", plan.Plan{click("Gift wrap")}, ""},
		{"Ask for gift wrapping", plan.Plan{click("Search")}, `had "Gift wrap"`},
		{"Ask for gift wrapping", plan.Plan{{Kind: plan.Reload}}, `had "Gift wrap"`},
		{"Ask for gift wrapping", plan.Plan{click("Menu"), click("Extras")}, ""},
		{"Use the login button", plan.Plan{click("Sign in")}, ""},
	} {
		expect(t, c.step+" / "+c.plan.String(), read(c.step).MissesControl(c.plan, controls), c.refusal)
	}
}

func TestMisaimed(t *testing.T) {
	page := grounding.Page{Rows: []string{"Fern", "Cactus"}}
	for _, c := range []struct {
		step    string
		op      plan.Op
		refusal string
	}{
		{"Head over to the advice", clickOn("link", "Advice", ""), ""},
		{"Head over to the advice", clickOn("banner", "", ""), "whole part"},
		{"Follow the last link in the footer", clickOn("contentinfo", "", ""), "whole part"},
		{"Get rid of the list", clickOn("list", "", ""), "whole part"},
		{"Tap on the page's header", clickOn("banner", "", ""), ""},
		{"Close it by clicking outside", clickOn("main", "", ""), ""},
		{"Remove the cactus", clickOn("button", "Delete", "Cactus"), ""},
		{"Remove the cactus", clickOn("button", "Delete", "Fern"), `names "Cactus"`},
		{"Remove the cactus", clickOn("button", "Remove all", ""), `names "Cactus"`},
		{"Remove the cactus", clickOn("button", "Edit basket", ""), ""},
		{"Remove all but the cactus", clickOn("button", "Delete", "Fern"), ""},
		{"Remove a plant", clickOn("button", "Delete", "Fern"), ""},
	} {
		expect(t, c.step+" / "+c.op.String(), read(c.step).Misaimed(c.op, page), c.refusal)
	}
}

func TestUndoes(t *testing.T) {
	box, next := clickOn("checkbox", "Prune", ""), clickOn("button", "Next", "")
	expect(t, "once", read("Finish the pruning").Undoes(box, plan.Plan{next}), "")
	expect(t, "twice", read("Finish the pruning").Undoes(box, plan.Plan{box}), "undo")
	expect(t, "as asked", read("Toggle the pruning on and off").Undoes(box, plan.Plan{box}), "")
	expect(t, "a button", read("Go to the end").Undoes(next, plan.Plan{next}), "")
}

func TestAPositionDoesNotStandForAnAmount(t *testing.T) {
	second := plan.Op{Kind: plan.CheckVisible, Target: &plan.Target{Role: "listitem", Nth: 2}}
	expect(t, "an amount", read("Two todos are shown").Admit(second, nil), "says 2")
	expect(t, "a position", read("Item 2 is shown").Admit(second, nil), "")
}

func TestUnused(t *testing.T) {
	for _, open := range []string{`Jot down "Call mum" as a task`, `Füge "Call mum" hinzu`} {
		if got := read(open).Unused(plan.Plan{click("Add")}); !slices.Equal(got, []string{"Call mum"}) {
			t.Errorf("%s: %q", open, got)
		}
		if got := read(open).Unused(plan.Plan{{Kind: plan.Fill, Value: "Call mum"}}); got != nil {
			t.Errorf("%s, typed: %q", open, got)
		}
	}
	step := read(`Put "Fern" on the "Wish" list`)
	typed := plan.Op{Kind: plan.Fill, Value: "Fern"}
	if got := step.Unused(plan.Plan{typed, click("Order")}); !slices.Equal(got, []string{"Wish"}) {
		t.Errorf("with another button: %q", got)
	}
	if got := step.Unused(plan.Plan{typed, click("Wish")}); got != nil {
		t.Errorf("with both used: %q", got)
	}
}

func TestInterpreted(t *testing.T) {
	for step, want := range map[string]bool{`"Fern" is shown`: false, `"Fern" is the bestseller`: true, "The plant is shown": true} {
		if got := read(step).Interpreted(plan.Plan{shows("Fern")}); got != want {
			t.Errorf("%s: got %v", step, got)
		}
	}
}
