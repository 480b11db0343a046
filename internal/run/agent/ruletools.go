package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/model/toolserver"
	"github.com/openqa-go/openqa/internal/page/executor"
)

// The tools that yield rules. The model points at one example, and the page
// says how to find all that are like it.

type ruleArgs struct {
	Of, OtherRef, OtherOf, By, ByRef string
	As, Containing, Until            string
	Attribute, Pattern               string
}

var (
	example    = text("ref", "one example of the many: a row, an item, or the cell or element in it to read")
	containing = text("containing?", "only the rows or items with this text")
	measuring  = []param{
		text("ref?", "what shows the number; with of, one example of the many; with role, the list or table"),
		aggregates("of?"), text("role?", "count the elements of this role, such as row"), containing,
	}
)

func aggregates(name string) param {
	p := choice(name)
	for _, of := range plan.Aggregates {
		p.choices = append(p.choices, string(of))
	}
	return p
}

func init() {
	checkTools = append(checkTools, ruleCheckTools...)
	actionTools = append(actionTools, repeatTool)
	passiveTools = append(passiveTools, browserTool{
		"browser_remember_value", "Keep as {{name}} a count or a sum, an attribute, or the text that a pattern matches in ref or the page.",
		append([]param{text("name", ""), text("attribute?", "such as href"), text("pattern?", "a regexp; its first group is kept")}, measuring...),
		func(a args) []request {
			switch {
			case a.Attribute != "":
				return one(plan.Op{Kind: plan.RememberAttribute, Name: a.Name, Value: a.Attribute}, a.Ref)
			case a.Pattern != "":
				return one(plan.Op{Kind: plan.RememberMatch, Name: a.Name, Match: plan.Regexp, Value: a.Pattern}, a.Ref)
			}
			return ofMeasure(plan.Op{Kind: plan.RememberNumber, Name: a.Name}, a)
		},
	})
}

var ruleCheckTools = []browserTool{
	{
		"browser_verify_every", "Check something of every row, item or card, or with not of none.",
		[]param{
			example, choice("what", "text", "value", "state", "look", "attribute", "visible"),
			list("values?", "the text or value, or several of which any will do; case counts, so for words that the step does not quote give a regexp with (?i)"), text("name?", "the state, look or attribute"),
			text("role?", "with visible: what each must hold, if not the example"), text("accessibleName?", ""), containing, not, matching,
		},
		everyRequest,
	},
	{
		"browser_verify_sorted", "Check that a column or a list is sorted.",
		[]param{example, choice("direction?", plan.Ascending, plan.Descending), choice("as?", plan.AsNumbers, plan.AsDates, plan.AsTexts, plan.AsMagnitudes), not},
		func(a args) []request {
			return ofSet(plan.Op{Kind: plan.CheckSorted, Name: a.Direction, Value: a.As, Not: a.Not}, a, true)
		},
	},
	{
		"browser_verify_number", "Compare a number, sum or count with another one on the page, or with value.",
		append([]param{text("otherRef?", ""), aggregates("otherOf?"), text("value?", "such as 5 or {{before+1}}"), counting, not}, measuring...),
		func(a args) []request { return ofMeasure(comparison(plan.CheckNumber, a, a.Value, plan.Equals), a) },
	},
	{
		"browser_verify_change", "Compare a text, number, sum or count with how it was before the last action.",
		append([]param{choice("direction", plan.Up, plan.Down, plan.Same, plan.Changed), text("by?", "such as 1 or 10%"), counting, not}, measuring...),
		func(a args) []request {
			a.Name = a.Direction
			return ofMeasure(comparison(plan.CheckChange, a, a.By, plan.Equals), a)
		},
	},
	{
		"browser_verify_remembered", "Check a remembered value itself.", []param{text("text", "such as {{code}}"), text("value", ""), not, matching},
		func(a args) []request {
			op := comparison(plan.CheckRemembered, a, a.Value, plan.Equals)
			op.Values = []string{a.Text}
			return one(op, "")
		},
	},
	{
		"browser_verify_look", "Check the colour or style of an element's text.", []param{ref, choice("name", plan.Looks...), not},
		func(a args) []request { return one(plan.Op{Kind: plan.CheckLook, Name: a.Name, Not: a.Not}, a.Ref) },
	},
	{
		"browser_verify_error", "Check that some error message shows, or with not that none does.", []param{within, not},
		func(a args) []request { return one(plan.Op{Kind: plan.CheckError, Not: a.Not}, a.Ref) },
	},
}

func everyRequest(a args) []request {
	asks := plan.Kind("check_" + cmp.Or(a.What, "text"))
	op := comparison(asks, a, "", map[plan.Kind]plan.Match{plan.CheckText: plan.Contains}[asks])
	if op.Kind, op.Asks, op.Values = plan.CheckEvery, asks, a.Values; len(a.Values) == 1 {
		op.Value, op.Values = a.Values[0], nil
	}
	return ofSet(op, a, asks == plan.CheckText)
}

// ofSet makes op about all that are like a's example. With read set, their texts differ.
func ofSet(op plan.Op, a args, read bool) []request {
	return []request{{Op: op, complete: func(w *work, op *plan.Op) error {
		set, err := w.alike(a.Ref, read, a.Containing)
		if op.Target, op.To = set.Members, set.Part; err == nil && op.Asks == plan.CheckVisible && a.Role != "" {
			op.To = &plan.Target{Role: a.Role}
			op.To.Name, err = w.text(a.AccessibleName)
		}
		return err
	}}}
}

// ofMeasure makes op about the number that a describes, and about the other one if it has one.
func ofMeasure(op plan.Op, a args) []request {
	r := request{Op: op, ref: a.Ref}
	if r.Of, r.ToOf = plan.Aggregate(a.Of), plan.Aggregate(a.OtherOf); a.Role != "" {
		r.Of, r.Target, r.scope = plan.Count, &plan.Target{Role: a.Role, Text: a.Containing}, true
	} else if r.Of != "" {
		r.ref = ""
	}
	if r.ToOf == "" {
		r.to = a.OtherRef
	}
	r.complete = func(w *work, op *plan.Op) (err error) {
		if op.Of != "" && a.Role == "" {
			op.Target, err = w.allLike(a.Ref, op.Of, a.Containing)
		}
		if op.ToOf != "" && err == nil {
			op.To, err = w.allLike(a.OtherRef, op.ToOf, a.Containing)
		}
		return err
	}
	return []request{r}
}

func (w *work) alike(ref string, read bool, containing string) (set executor.Set, err error) {
	err = w.agent.opts.Timed(w.ctx, func(ctx context.Context) error {
		set, err = w.agent.opts.Executor.Alike(ctx, bareRef(ref), read)
		return err
	})
	if err == nil {
		set.Members.Text, err = w.text(containing)
		for _, t := range []*plan.Target{set.Members, set.All()} {
			w.answer.Evidence.point(t.String(), "one of them is "+w.lineOf(bareRef(ref)))
		}
	}
	return set, err
}

// allLike returns the Target of which of makes a number.
func (w *work) allLike(ref string, of plan.Aggregate, containing string) (*plan.Target, error) {
	set, err := w.alike(ref, true, containing)
	if err != nil || of == plan.Count {
		return set.Members, err
	}
	return set.All(), nil
}

func (w *work) pickTool() toolserver.Tool {
	return w.tool("browser_pick",
		"Get a ref, for any other tool, to an element in whichever row or card has the highest or lowest number or date.",
		[]param{text("ref", "the element, in any of the rows"), text("byRef", "the value to go by, in any of them"), choice("what", "highest", "lowest"), containing},
		w.pick)
}

func (w *work) pick(a args) (toolserver.Result, error) {
	wanted, err := w.alike(a.Ref, false, a.Containing)
	if err != nil {
		return toolserver.Result{}, err
	}
	by, err := w.alike(a.ByRef, true, a.Containing)
	if err != nil {
		return toolserver.Result{}, err
	}
	if by.Part == nil || by.Members.String() != wanted.Members.String() {
		return toolserver.Result{}, errors.New("byRef must be the value alone, in the same list or table as ref")
	}
	row := wanted.Members
	if row.Nth = 1; a.What == "highest" { // of several with that value, any is right
		row.Highest = by.Part
	} else {
		row.Lowest = by.Part
	}
	var result toolserver.Result
	err = w.agent.opts.Timed(w.ctx, func(ctx context.Context) error {
		ref, now, err := w.agent.opts.Executor.Alias(ctx, wanted.Within(row))
		result.Text = fmt.Sprintf("Use ref %s. It is now %s.", ref, now)
		return err
	})
	return result, err
}
