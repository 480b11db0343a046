package grammar

import (
	"slices"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/english/wording"
)

// noneLeftWords end a loop when what it acts on is gone.
const noneLeftWords = `(none|no more|nothing) ((is|are) left|remain|remains)|there (is|are) (none|no more) [left]|none (is|are) $visible` +
	`|(they|all [of them]) (are [all] gone|have [all] gone|disappear)`

// emptyWords end it when a table or a list has no rows.
const emptyWords = `<scope> is empty|(no [more] <counted> ((is|are) left|remain|remains)|there (is|are) no [more] <counted> left) $where`

// loop reads `Click "Delete" until none is left`. What is repeated is one
// action, with the answer to the dialog that it opens.
func (s span) loop() plan.Plan {
	at := s.from + slices.IndexFunc(s.words(), func(t wording.Token) bool { return t.Word == "until" || t.Word == "till" })
	if at <= s.from || at == s.to-1 {
		return nil
	}
	action, end := span{s.parser, s.from, at}, span{s.parser, at + 1, s.to}
	tables().repeatedly(s.parser, action.from, action.to-1, parts{}, func(at int, _ parts) bool {
		action.from = at
		return true
	})
	for action.to-action.from > 1 && (action.last().Word == "," || action.last().Word == "repeatedly") {
		action.to--
	}
	clear(s.deadEnds) // they are those of the whole step
	body := action.sequence(clause{}).Clone()
	clear(s.deadEnds)
	if len(body) == 0 || !body[0].Kind.Is(plan.Repeatable) || body[0].Optional || slices.ContainsFunc(body[1:], isNoAnswer) {
		return nil
	}
	until, ok := end.loopEnd(body[0])
	p := append(body, until)
	if !ok || !resolve(p) {
		return nil
	}
	until = p[len(body)]
	if t := p[0].Target; t != nil && t.Nth == 0 && (until.IsAbsence() || until.Kind == plan.CheckCount) {
		t.Nth = 1 // there may be several, and each will have its turn
	}
	until.Kind, until.Asks, until.Do, until.Waits = plan.Repeat, until.Kind, p[:len(body)], false
	return plan.Plan{until}
}

// isNoAnswer reports whether op does anything but answer a dialog.
func isNoAnswer(op plan.Op) bool {
	inDialog := op.Kind == plan.Click && op.Target.In != nil && op.Target.In.Role == "dialog"
	return op.Kind != plan.AcceptDialog && !inDialog
}

// loopEnd returns the check that s ends a loop with, whose first action is first.
func (s span) loopEnd(first plan.Op) (until plan.Op, ok bool) {
	if t := first.Target.Clone(); t != nil && s.matches(tables().noneLeft, parts{}, func(parts) bool { return true }) {
		t.Nth = 0
		return plan.Op{Kind: plan.CheckVisible, Not: true, Target: t}, !t.IsRanked()
	}
	ok = s.matches(tables().empty, parts{}, func(m parts) bool {
		if m.Target == nil {
			m.Target = &plan.Target{Role: map[string]string{"table": "row", "list": "listitem"}[m.scope.Role]}
		}
		until = plan.Op{Kind: plan.CheckCount, Target: inScope(m.Target, m.scope).Clone(), Value: "0"}
		return m.Target.Role+m.Target.CSS != "" && isPlainSet(until.Target)
	})
	if ok {
		return until, true
	}
	p := s.match(tables().checks, parts{}).plan
	if len(p) != 1 || p[0].IsRule() || p[0].Values != nil || p[0].To != nil {
		return until, false
	}
	until = p[0].Clone()
	if t := until.Target; t != nil && t.Name == pronoun && t.In == nil && first.Target != nil {
		if until.Target = first.Target.Clone(); until.Kind == plan.CheckVisible {
			until.Target.Nth = 0
		}
	}
	return until, true
}
