package agent

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/plan"
)

// A loop is made of what the model has just done once, so that each of its
// actions has been allowed and has been seen to work.

var repeatTool = browserTool{
	"browser_repeat", "Do the last actions again, for each row or item in turn, until there is no more to do. First do them once.",
	[]param{
		choice("until", "no_rows_left", "no_such_control_left", "disabled", "text_shows"), whole("count?", "how many of the last actions; 1 by default"),
		text("text?", "the text that ends it; or else the part of the control's name that all rows share"), containing,
	},
	func(a args) []request {
		return []request{{Op: plan.Op{Kind: plan.Repeat, Value: a.Text, Values: []string{a.Containing}}, run: (*work).repeat,
			complete: func(w *work, op *plan.Op) (err error) {
				*op, err = loopOf(w.answer.Plan, max(a.Count, 1), a.Until, op.Value, op.Values[0])
				return err
			},
		}}
	},
}

// repeat runs the rest of a loop, which then takes the place of its first round.
func (w *work) repeat(op plan.Op) error {
	op.Optional = true // the first round may have been the only one
	if err := w.act(op); err != nil {
		return err
	}
	last := len(w.answer.Plan) - 1
	w.answer.Plan = slices.Delete(w.answer.Plan, last-len(op.Do), last)
	return nil
}

// loopOf makes a Repeat of the last count operations of done.
func loopOf(done plan.Plan, count int, until, text, containing string) (plan.Op, error) {
	if count > len(done) {
		return plan.Op{}, errors.New("do the actions once first, and then repeat them")
	}
	loop := plan.Op{Kind: plan.Repeat, Do: done[len(done)-count:].Clone()}
	at := slices.IndexFunc(loop.Do, func(op plan.Op) bool { return op.Target != nil && op.Kind != plan.Hover })
	switch {
	case until == "text_shows":
		loop.Asks, loop.Match, loop.Value = plan.CheckText, plan.Shows, text
	case at < 0:
		return loop, errors.New("none of those actions is on an element")
	case until == "disabled":
		loop.Asks, loop.Name, loop.Target = plan.CheckState, "disabled", loop.Do[at].Target.Clone()
	default:
		if err := inTurn(&loop, &loop.Do[at], until == "no_rows_left", text, containing); err != nil {
			return loop, err
		}
	}
	for _, op := range append(plan.Plan{loop}, loop.Do...) {
		for _, t := range []*plan.Target{op.Target, op.To} {
			t.Walk(func(part *plan.Target) { part.Fingerprint = nil })
		}
	}
	return loop, loop.Validate()
}

// inTurn makes a loop act on the first row or control that is left, until none is.
func inTurn(loop, first *plan.Op, untilNoRows bool, sharedName, containing string) error {
	t, row := first.Target, rowOf(first.Target)
	if was := t.Fingerprint; sharedName == "" && was != nil && was.Row != "" && t != row && strings.Contains(t.Name, was.Row) {
		before, after, _ := strings.Cut(t.Name, was.Row) // "Delete Fern"
		t.Name, sharedName = "", cmp.Or(strings.TrimSpace(before), strings.TrimSpace(after))
	}
	if sharedName != "" {
		t.Name, t.Text = "", sharedName
	}
	if row == nil && (untilNoRows || containing != "") {
		if t.Fingerprint == nil || t.Fingerprint.Row == "" {
			return errors.New("that action was not in a row or an item")
		}
		row = &plan.Target{Role: "row", In: t.In}
		t.In, t.Nth = row, 0
	}
	if untilNoRows || containing != "" {
		rows, rowName := plan.Target{Role: row.Role, Text: containing, In: row.In}, cmp.Or(t.Fingerprint, &plan.Fingerprint{Row: row.Name}).Row
		loop.Asks, loop.Target, loop.Value = plan.CheckCount, rows.Clone(), "0"
		rows.Nth = 1
		for _, op := range loop.Do {
			if own := rowOf(op.Target); own != nil {
				*own = *rows.Clone()
			} else if op.Kind == plan.Hover && op.Target.Fingerprint != nil && op.Target.Fingerprint.Label() == rowName {
				*op.Target = *rows.Clone() // it was on the words that name the row
			}
		}
		return nil
	}
	if row != nil && row != t {
		t.In = row.In
	}
	if first.Kind == plan.Tick {
		t.State = map[bool]string{false: "not checked", true: "checked"}[first.Not]
	}
	t.Nth = 0
	loop.Asks, loop.Target, loop.Value = plan.CheckCount, t.Clone(), "0"
	t.Nth = 1
	return nil
}

// rowOf returns the part of t that names a row, an item or a card, or nil.
func rowOf(t *plan.Target) *plan.Target {
	for t != nil && !slices.Contains([]string{"row", "listitem", "article", plan.RoleCard}, t.Role) {
		t = t.In
	}
	return t
}
