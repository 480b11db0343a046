package grounding_test

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/english/grounding"
	"github.com/openqa-go/openqa/internal/english/wording"
)

type clause = plan.Clause

func values() *placeholder.Values {
	return placeholder.NewValues(map[string]string{"plant": "Fern", "before": "3"}, func(string) (string, bool) { return "", false })
}

// step makes a step of its clauses' words. A clause checks unless it says otherwise.
func step(clauses ...clause) *grounding.Step {
	var words []string
	for i, c := range clauses {
		words, clauses[i].Does = append(words, c.Says), cmp.Or(c.Does, plan.ToCheck)
	}
	return grounding.Hold(strings.Join(words, " "), clauses, values())
}

func says(words string) clause { return clause{Says: words} }

func not(words string) clause { return clause{Says: words, Not: true} }

func act(words string) clause { return clause{Says: words, Does: plan.ToAct} }

func ruled(rule plan.Rule, c clause) clause { c.Rule = rule; return c }

func numbered(words string, bound plan.Match, n float64) clause {
	return clause{Says: words, Number: &n, Bound: bound}
}

func shows(text string) plan.Op { return plan.Op{Kind: plan.CheckText, Match: plan.Shows, Value: text} }

func lacks(text string) plan.Op {
	return plan.Op{Kind: plan.CheckText, Match: plan.Shows, Value: text, Not: true}
}

func count(match plan.Match, n string) plan.Op {
	return plan.Op{Kind: plan.CheckCount, Target: &plan.Target{Role: "listitem"}, Match: match, Value: n}
}

func pattern(text string) plan.Op {
	return plan.Op{Kind: plan.CheckText, Match: plan.Regexp, Value: text}
}

func inRow(row string, op plan.Op) plan.Op {
	op.Target = &plan.Target{Role: "row", Name: row}
	return op
}

func click(name string) plan.Op {
	return plan.Op{Kind: plan.Click, Target: &plan.Target{Role: "button", Name: name}}
}

func tool(name, with string) plan.Op { return plan.Op{Kind: plan.Tool, Name: name, Value: with} }

func tools(name string) (acts, checks bool) { return name == "seed", name == "in_stock" }

// expect wants no error if want is empty, and otherwise one that holds want.
func expect(t *testing.T, what string, err error, want string) {
	t.Helper()
	if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
		t.Errorf("%s: got %v, want %q", what, err, want)
	}
}

func TestAdmit(t *testing.T) {
	for _, c := range []struct {
		clause  clause
		op      plan.Op
		refusal string
	}{
		{says(`"Fern" is listed`), shows("Fern"), ""},
		{says(`"Fern" is listed`), lacks("Fern"), "the check denies it"},
		{not(`"Farn" steht nicht in der Liste`), lacks("Farn"), ""},
		{not(`"Farn" steht nicht in der Liste`), shows("Farn"), "the step denies"},
		{not(`"Fern" is not listed`), inRow("Fern", shows("$4")), "the step denies"},
		{not(`"Fern" is not listed`), lacks("Fern of the year"), "does not deny"},
		{not(`"Fern" is not in stock`), tool("in_stock", `{"plant":"Fern"}`), "only a browser_verify tool"},
		{clause{Says: `"Fern" is not in stock`, Not: true, Within: `"Fern"`}, inRow("Fern", shows("Sold out")), ""},
		{not("I am no longer logged in"), shows("Sign in"), ""},
		{numbered("Zwei Aufgaben", "", 2), count(plan.Equals, "2"), ""},
		{numbered("Zwei Aufgaben", "", 2), count(plan.Equals, "12"), "says 2"},
		{numbered("Two todos", "", 2), count(plan.AtLeast, "2"), "must be exact"},
		{numbered("At least two todos", plan.AtLeast, 2), count(plan.AtLeast, "2"), ""},
		{numbered("At least two todos", plan.AtLeast, 2), count(plan.MoreThan, "2"), "at_least"},
		{numbered("More than two todos", plan.MoreThan, 2), count(plan.Equals, "2"), "more_than"},
		{ruled(plan.RuleSum, says("The total adds up")), shows("$260.00"), "would not hold of other data"},
		{ruled(plan.RuleDate, says("It is due tomorrow")), shows("2031-01-02"), "{{today+1}}"},
		{act("Add a todo"), shows("Fern"), ""},
	} {
		expect(t, c.clause.Says+" / "+c.op.String(), step(c.clause).Admit(c.op), c.refusal)
	}
}

func TestMissing(t *testing.T) {
	rows := &plan.Target{Role: "row"}
	every := plan.Op{Kind: plan.CheckEvery, Target: rows, Asks: plan.CheckText, Match: plan.Shows, Value: "Paid"}
	loop := plan.Op{Kind: plan.Repeat, Target: rows, Asks: plan.CheckVisible, Not: true, Do: plan.Plan{click("Delete")}}
	dearest := plan.Op{Kind: plan.Click, Target: &plan.Target{Name: "Buy", In: &plan.Target{Role: "row", Highest: &plan.Target{Column: "Price"}}}}
	deleteAnn := click("Delete")
	deleteAnn.Target.In, deleteAnn.Target.Fingerprint = &plan.Target{Role: "row", Name: "Ann"}, &plan.Fingerprint{Row: "Ann"}
	grew := []clause{act("Add a todo"), numbered("and see two", "", 2)}
	for _, c := range []struct {
		clauses []clause
		plan    plan.Plan
		missing string
	}{
		{[]clause{act("Get the kettle going")}, plan.Plan{click("Boil")}, ""},
		{[]clause{act("Add a todo")}, plan.Plan{{Kind: plan.Settle}}, "no action"},
		{[]clause{act("Fill it in"), act("and send it")}, plan.Plan{click("Send")}, "no action of its own"},
		{[]clause{{Says: "Close any banner", Does: plan.ToAct, Optional: true}}, nil, ""},
		{[]clause{act("Save"), {Says: `without "Publish"`, Does: plan.ToAct, Not: true}}, plan.Plan{click("Save")}, ""},
		{[]clause{act("Save"), {Says: `without "Publish"`, Does: plan.ToAct, Not: true}}, plan.Plan{click("Publish")}, "rules that out"},
		{[]clause{{Says: "Note how many there are", Does: plan.ToRemember}}, plan.Plan{{Kind: plan.RememberNumber, Target: rows, Of: plan.Count, Name: "n"}}, ""},
		{[]clause{{Says: "Note how many there are", Does: plan.ToRemember}}, plan.Plan{{Kind: plan.Scroll}}, "nothing has been remembered"},
		{[]clause{{Says: "What is the total?", Does: plan.ToAsk}}, plan.Plan{shows("$13")}, "asks a question"},

		{[]clause{says(`"Fern" is listed`)}, nil, "no check"},
		{[]clause{says(`"Fern" is listed`)}, plan.Plan{shows("Fernando")}, "no check"},
		{[]clause{says(`"{{plant}}" is listed`)}, plan.Plan{shows("{{plant}}")}, ""},
		{[]clause{says(`"Fern" is listed`)}, plan.Plan{click("Add"), shows("Fern")}, "may not change"},
		{[]clause{says(`The tip says "Hi"`)}, plan.Plan{{Kind: plan.Hover, Target: rows}, shows("Hi")}, ""},
		{[]clause{says(`The status is "Paid"`)}, plan.Plan{pattern("Paid|Unpaid")}, "no check"},
		{[]clause{says(`"Fern" and "Moss" are listed`)}, plan.Plan{shows("Fern")}, `checked "Moss"`},
		{[]clause{says("The name shows"), says("and the price shows")}, plan.Plan{shows("Fern")}, "no check of its own"},
		{[]clause{says(`"Fern" is listed`), not(`but not "Moss"`)}, plan.Plan{lacks("Moss"), shows("Fern")}, ""},
		{[]clause{says("The total is $8.50")}, plan.Plan{shows("Total: $8.50")}, ""},
		{[]clause{says("The total is $8.50")}, plan.Plan{shows("Total: $18.50")}, "checked $8.50"},
		{[]clause{says("It looks like ABC-1234")}, plan.Plan{pattern(`[A-Z]{3}-\d{4}`)}, ""},
		{[]clause{{Says: `It looks like "ABC-1234"`, Examples: []string{`like "ABC-1234"`}}}, plan.Plan{pattern(`[A-Z]{3}-\d{4}`)}, ""},
		{[]clause{numbered("Two todos", "", 2)}, plan.Plan{{Kind: plan.CheckVisible, Target: &plan.Target{Role: "listitem", Nth: 2}}}, "checked 2"},

		{grew, plan.Plan{click("Add"), count(plan.Equals, "2")}, ""},
		{grew, plan.Plan{click("Add")}, "no check"},
		{grew, plan.Plan{count(plan.Equals, "2"), click("Add")}, "must come after"},
		{grew, plan.Plan{click("New"), count(plan.Equals, "2"), click("Add")}, "after the last action"},

		{[]clause{ruled(plan.RuleAll, says(`All are "Paid"`))}, plan.Plan{every}, ""},
		{[]clause{ruled(plan.RuleAll, says(`All are "Paid"`))}, plan.Plan{shows("Paid")}, "every one"},
		{[]clause{ruled(plan.RuleAll, says("All are paid"))}, plan.Plan{lacks("Due")}, "none at all"},
		{[]clause{ruled(plan.RuleAll, not("None is ticked"))}, plan.Plan{{Kind: plan.CheckState, Name: "checked", Not: true, Target: &plan.Target{Name: "Ann"}}}, "every one"},
		{[]clause{ruled(plan.RuleAll, act("Delete every customer"))}, plan.Plan{loop}, ""},
		{[]clause{ruled(plan.RuleAll, act("Delete every customer"))}, plan.Plan{click("Delete")}, "until none is left"},
		{[]clause{ruled(plan.RuleAll, act("Delete every customer"))}, plan.Plan{click("Delete all"), count(plan.Equals, "0")}, ""},
		{[]clause{ruled(plan.RuleAll, act("Delete every customer"))}, plan.Plan{deleteAnn, lacks("Ann")}, "until none is left"},
		{[]clause{ruled(plan.RuleOnly, says(`Only "Fern" is listed`))}, plan.Plan{shows("Fern")}, "no others"},
		{[]clause{ruled(plan.RuleOnly, says(`Only "Fern" is listed`))}, plan.Plan{shows("Fern"), count(plan.Equals, "1")}, ""},
		{[]clause{ruled(plan.RuleOrder, says("They are sorted"))}, plan.Plan{{Kind: plan.CheckSorted, Target: rows}}, ""},
		{[]clause{ruled(plan.RuleOrder, says("They are sorted"))}, plan.Plan{{Kind: plan.CheckOrder, Values: []string{"A", "B"}}}, "depends on an order"},
		{[]clause{ruled(plan.RuleOrder, act("Buy the most expensive"))}, plan.Plan{dearest}, ""},
		{[]clause{ruled(plan.RuleOrder, act("Buy the most expensive"))}, plan.Plan{click("Buy Fern")}, "depends on an order"},
		{[]clause{ruled(plan.RuleSum, says("It adds up"))}, plan.Plan{{Kind: plan.CheckNumber, Target: rows, To: rows, ToOf: plan.Sum}}, ""},
		{[]clause{ruled(plan.RuleChange, says("It went down"))}, plan.Plan{{Kind: plan.CheckChange, Target: rows, Name: plan.Down}}, ""},
		{[]clause{ruled(plan.RuleChange, says("It went down"))}, plan.Plan{count(plan.FewerThan, "3")}, "how it was"},
		{[]clause{ruled(plan.RuleChange, numbered("There is one more", "", 1))}, plan.Plan{count(plan.Equals, "{{before+1}}")}, ""},
		{[]clause{ruled(plan.RuleDate, says("It is due tomorrow"))}, plan.Plan{shows("Due {{today+1}}")}, ""},

		{[]clause{says(`"Fern" is in stock`)}, plan.Plan{tool("in_stock", `{"plant":"Fern"}`)}, ""},
		{[]clause{says(`"Fern" is in stock`)}, plan.Plan{tool("in_stock", `{"plant":"Moss"}`)}, "no check"},
		{[]clause{says(`"Fern" is in stock`)}, plan.Plan{tool("seed", `{"plant":"Fern"}`)}, "may not change"},
		{[]clause{act(`Add "Fern"`)}, plan.Plan{tool("in_stock", `{"plant":"Fern"}`)}, "no action"},
	} {
		s := step(c.clauses...)
		expect(t, s.Text+" / "+c.plan.String(), s.Missing(c.plan, tools), c.missing)
	}
}

func TestARecordingWithNoReadingIsHeldToItsWording(t *testing.T) {
	for _, c := range []struct {
		step    string
		plan    plan.Plan
		missing string
	}{
		{"Add a todo", plan.Plan{click("Add")}, ""},
		{"Delete every customer", plan.Plan{click("Delete")}, ""},
		{"Der Korb ist leer", plan.Plan{shows("Leer")}, ""},
		{"Öffne den Korb", plan.Plan{click("Korb")}, ""},
		{`"Fern" is not listed`, plan.Plan{lacks("Fern")}, ""},
		{"The total adds up", plan.Plan{shows("$260.00")}, ""},
		{"Two todos are shown", plan.Plan{count(plan.Equals, "3")}, "checked 2"},
		{"The address is stored", plan.Plan{click("Save")}, "may not change"},
	} {
		expect(t, c.step, grounding.Unread(c.step, wording.Undeclared, values()).Missing(c.plan, tools), c.missing)
	}
}

func TestValidate(t *testing.T) {
	const text = `Add "Fern" for $4`
	for _, c := range []struct {
		declared wording.Declared
		reading  plan.Reading
		want     string
	}{
		{wording.Undeclared, plan.Reading{act(text)}, ""},
		{wording.Undeclared, plan.Reading{act("Add Fern for $4")}, ""},
		{wording.Undeclared, plan.Reading{act("Add it for $4")}, `no clause says "Fern"`},
		{wording.Undeclared, plan.Reading{act(`Add "Fern"`)}, "no clause says $4"},
		{wording.Undeclared, plan.Reading{{Says: text, Does: "click"}}, "`does`"},
		{wording.Undeclared, plan.Reading{ruled("most", act(text))}, "`rule`"},
		{wording.Undeclared, plan.Reading{{Says: text, Does: plan.ToCondition}}, "no clause acts"},
		{wording.Undeclared, plan.Reading{{Says: text, Does: plan.ToAct, Optional: true}}, "needs a condition"},
		{wording.Undeclared, plan.Reading{{Says: text, Does: plan.ToAct, Examples: []string{"Fern"}}}, "words that make it one"},
		{wording.Undeclared, plan.Reading{{Says: text, Does: plan.ToAct, Examples: []string{`like "Fern"`}}}, "words that make it one"},
		{wording.DeclaredCheck, plan.Reading{act(text)}, "marked it as a check"},
		{wording.DeclaredAction, plan.Reading{{Says: text, Does: plan.ToCheck}}, "marked it as an action"},
	} {
		expect(t, c.reading[0].Says, grounding.Validate(text, c.declared, c.reading), c.want)
	}
}

func TestADenialLooksWhereTheStepSaysOrEverywhere(t *testing.T) {
	scoped := inRow("Moss", lacks("Fern"))
	if got := step(not(`"Fern" is gone`)).Widen(scoped); got.Target != nil {
		t.Errorf("it is still %s", got)
	}
	if got := step(clause{Says: `"Fern" is gone from the basket`, Not: true, Within: "the basket"}).Widen(scoped); got.Target == nil {
		t.Errorf("it became %s", got)
	}
}

func TestUnused(t *testing.T) {
	s, typed := step(act(`Setze "Fern" auf die "Wish" Liste`)), plan.Op{Kind: plan.Fill, Value: "Fern"}
	if got := s.Unused(plan.Plan{typed, click("Order")}); !slices.Equal(got, []string{"Wish"}) {
		t.Errorf("with another button: %q", got)
	}
	if got := s.Unused(plan.Plan{typed, click("Wish")}); got != nil {
		t.Errorf("with both used: %q", got)
	}
}

func TestInterpreted(t *testing.T) {
	for words, want := range map[string]bool{`Give "Save" a push`: false, "Keep my work": true, `Keep "Fern"`: true} {
		if got := step(act(words)).Interpreted(plan.Plan{click("Save")}); got != want {
			t.Errorf("%s: got %v", words, got)
		}
	}
	if !step(says(`"Fern" is the bestseller`)).Interpreted(plan.Plan{shows("Fern")}) {
		t.Error("a check is always a model's choice")
	}
}
