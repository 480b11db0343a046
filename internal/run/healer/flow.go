package healer

import (
	"fmt"
	"slices"

	"github.com/openqa-go/openqa/internal/core/lexicon"
	"github.com/openqa-go/openqa/internal/core/plan"
)

const (
	flowConfidence = 0.8 // in a control that has kept its name and is found behind an opener
	maxOpeners     = 3
)

// A Flow gates the actions of an agent that looks for a lost control. They may
// open menus, tabs and panels, and must then be the recorded actions, in order,
// the first of them on a control that was hidden until then.
type Flow struct {
	Rest      plan.Plan          // the recorded operations still to do; the first one's Target is lost
	Before    []plan.Fingerprint // what the page showed when it was lost
	Threshold float64

	opened int
	Redone int // how many of Rest have been admitted
}

// Admit judges the next action, before it is taken.
func (f *Flow) Admit(op plan.Op) Verdict {
	v := Verdict{Confidence: flowConfidence, By: ByAgent}
	was, now := elementOf(f.Rest[0]), elementOf(op)
	switch {
	case f.Redone > 0 && f.Redone < len(f.Rest) && redoes(f.Rest[f.Redone], op) && elementOf(f.Rest[f.Redone]).row.equal(now.row):
		f.Redone++
		return v.gate(f.Threshold, "it is the next recorded action")
	case f.Redone > 0:
		return v.refuse(vetoed, fmt.Sprintf("the agent was about to %s, which the step did not do before", op))
	case !now.row.equal(was.row) && (f.opened == 0 || !now.row.empty()):
		return v.refuse(vetoed, fmt.Sprintf("the agent was about to %s, which is not in the recorded element's row", op))
	case redoes(f.Rest[0], op):
		shown := slices.ContainsFunc(NewPage(f.Before), func(e *element) bool {
			return e.name.equal(now.name) && e.kind == now.kind && e.row.equal(now.row) && e.Region == now.Region
		})
		if shown || f.opened == 0 || was.regionRole == now.regionRole && relate(was.regionName, now.regionName, nil) < unnamed {
			return v.refuse(unidentified, fmt.Sprintf("the agent chose %s, which is another element", now.Fingerprint))
		}
		f.Redone++
		return v.gate(f.Threshold, fmt.Sprintf("the agent found %s behind a control that opens it", now.Fingerprint))
	case f.opened < maxOpeners && (op.Kind == plan.Hover || op.Kind == plan.Click && now.opens()):
		f.opened++
		return v.gate(f.Threshold, fmt.Sprintf("the agent would %s to look for it", op))
	}
	return v.refuse(vetoed, fmt.Sprintf("the agent was about to %s, which neither opens a menu nor is the recorded action", op))
}

func elementOf(op plan.Op) *element {
	if op.Target == nil || op.Target.Fingerprint == nil {
		return newElement(plan.Fingerprint{})
	}
	return newElement(*op.Target.Fingerprint)
}

// redoes reports whether now is the action was, on an element that means the same.
func redoes(was, now plan.Op) bool {
	if was.Kind != now.Kind || was.Value != now.Value || was.Name != now.Name || was.Not != now.Not ||
		!slices.Equal(was.Values, now.Values) || was.To.String() != now.To.String() {
		return false
	}
	a, b := elementOf(was), elementOf(now)
	if a.name.empty() {
		return was.Target.String() == now.Target.String() || a.TestID != "" && a.TestID == b.TestID || a.ID != "" && a.ID == b.ID
	}
	return a.kind.admits(b.kind) && b.answersTo(a.name) >= reworded
}

// Opens reports whether op is a click that only shows more of the app.
func Opens(op plan.Op) bool { return op.Kind == plan.Click && elementOf(op).opens() }

// opens reports whether a click on e only shows more of the app.
func (e *element) opens() bool {
	if hasAny(e.name.terms, isDeed) {
		return false
	}
	words := e.name.terms
	if len(words) == 0 {
		words = e.code.terms
	}
	words = without(words, e.row.terms)
	return e.Type == disclosure || e.Role == "tab" ||
		len(words) > 0 && !hasAny(words, func(word string) bool { return !lexicon.Opens(word) })
}

// disclosure is the Type of a control whose markup says that it opens something.
const disclosure = "disclosure"
