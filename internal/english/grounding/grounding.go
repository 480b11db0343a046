// Package grounding holds a Plan that a model chose to its step: to the texts
// that the step spells out, and to the Reading that was made of it without the
// page. It guesses at no word's meaning, and so works in any language. What
// it cannot tell is left to the review.
package grounding

import (
	"slices"

	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/textmatch"
	"github.com/openqa-go/openqa/internal/english/wording"
)

// A Step is a step's words, ready to hold operations against.
type Step struct {
	Text    string
	Reading plan.Reading // nil if no model has read the step

	// Positional says that the step picks by place: first, last, 2nd.
	Positional bool

	values  *placeholder.Values
	clauses []clause
	unread  bool // the clauses are only what the wording suggests
}

// A clause is one of a Reading, with the literals that bind it.
type clause struct {
	plan.Clause
	literals []literal
	confirms bool // a check of what it led to may go with it
}

// Hold returns a step with its Reading, which Validate has accepted.
func Hold(text string, reading plan.Reading, values *placeholder.Values) *Step {
	s := &Step{Text: text, Reading: reading, values: values, clauses: bind(text, reading)}
	s.Positional = s.has(func(c clause) bool { return c.Positional })
	// Beside a check of the step's own, one that misses it could not be told from one of an outcome.
	for i, c := range s.clauses {
		s.clauses[i].confirms = c.Does == plan.ToAct && !c.Not && !c.Optional && !s.Does(plan.ToCheck) && !s.Does(plan.ToWait)
	}
	return s
}

// Errand returns a step of which a model is to do some action, while the caller
// answers for which. If it is optional, there may be nothing to do.
func Errand(text string, positional, optional bool, values *placeholder.Values) *Step {
	errand := plan.Clause{Says: text, Does: plan.ToAct, Optional: optional}
	return &Step{Text: text, Positional: positional, values: values, clauses: []clause{{Clause: errand}}}
}

// Unread returns a step that no model has read: one that the grammar takes, or
// whose recording has no Reading. Such a recording is held only to whether the
// wording plainly acts or checks, and to what its checks spell out.
func Unread(text string, declared wording.Declared, values *placeholder.Values) *Step {
	r := wording.Read(text, declared)
	s := &Step{Text: text, Positional: r.Positional, values: values, unread: true}
	acts := clause{Clause: plan.Clause{Says: text, Does: plan.ToAct, Optional: r.Optional || r.Kind == wording.Open}}
	checks := clause{Clause: plan.Clause{Says: text, Does: plan.ToCheck, Positional: true}}
	for _, l := range r.Literals {
		switch {
		case r.Wait && l.Number:
		case l.InCheck && r.Kind != wording.Open || r.Wait:
			checks.literals = append(checks.literals, literal{text: l.Text, number: l.Number})
		case !l.Number:
			acts.literals = append(acts.literals, literal{text: l.Text})
		}
	}
	if r.Wait {
		checks.Does = plan.ToWait
	}
	if r.Kind != wording.Check && !r.Wait {
		s.clauses = append(s.clauses, acts)
	}
	if r.Kind == wording.Check || r.Kind == wording.Both || r.Wait {
		s.clauses = append(s.clauses, checks)
	}
	return s
}

func (c clause) acts() bool { return (c.Does == plan.ToAct || c.Does == plan.ToPoint) && !c.Not }

// checks reports whether a check can serve c. One shows what an action led to,
// that an action on all is done, or that an optional one has no cause.
func (c clause) checks() bool {
	return c.Does == plan.ToCheck || c.Does == plan.ToWait || c.confirms || c.acts() && (c.Rule == plan.RuleAll || c.Optional)
}

func (s *Step) has(is func(clause) bool) bool { return slices.ContainsFunc(s.clauses, is) }

// MayAct reports whether the step may change the page.
func (s *Step) MayAct() bool { return s.has(clause.acts) }

// MayCheck reports whether the step has anything to check.
func (s *Step) MayCheck() bool { return s.has(clause.checks) }

// Confirms reports whether the step only acts, and so may be given a check of its outcome.
func (s *Step) Confirms() bool { return s.has(func(c clause) bool { return c.confirms }) }

// Does reports whether one of the step's clauses does deed.
func (s *Step) Does(deed plan.Deed) bool {
	return s.has(func(c clause) bool { return c.Does == deed })
}

// Optional reports whether some of the step's actions may have no cause, and whether all may.
func (s *Step) Optional() (some, all bool) {
	some = s.has(func(c clause) bool { return c.acts() && c.Optional })
	return some, some && !s.has(func(c clause) bool { return c.acts() && !c.Optional })
}

// FindsNoCause reports whether p was recorded when the optional step had no cause. It
// checks that there is none, and before that may close a dialog that it has not seen.
func (s *Step) FindsNoCause(p plan.Plan) bool {
	_, optional := s.Optional()
	wasDone := func(op plan.Op) bool { return isAction(op) && (op.Target == nil || op.Target.Role != plan.RoleCloser) }
	return optional && s.Reading != nil && !s.Does(plan.ToCheck) && p.HasCheck() && !slices.ContainsFunc(p, wasDone)
}

// Waits reports whether what the step denies may well have shown for a while.
func (s *Step) Waits() bool {
	return s.has(func(c clause) bool { return c.Eventually || c.Does == plan.ToWait })
}

// LooksBack reports whether the step speaks of how things were before it.
func (s *Step) LooksBack() bool {
	return s.has(func(c clause) bool { return c.Still || c.Rule == plan.RuleChange })
}

// Quotes reports whether text holds a text that the step quotes.
func (s *Step) Quotes(text string) bool {
	return slices.ContainsFunc(literalsOf(s.Text), func(l literal) bool { return !l.number && textmatch.Mentions(text, l.text) })
}

// Interpreted reports whether a model chose what p means. That is so unless p
// only acts, on elements and with values that the step spells out.
func (s *Step) Interpreted(p plan.Plan) bool {
	spelled := func(text string) bool {
		return slices.ContainsFunc(literalsOf(s.Text), func(l literal) bool { return s.same(l.text, text) })
	}
	return slices.ContainsFunc(p, func(op plan.Op) bool {
		chosen := op.Target == nil || !op.Kind.ChangesPage()
		for _, target := range []*plan.Target{op.Target, op.To} {
			target.Walk(func(t *plan.Target) { chosen = chosen || !spelled(t.Name) })
		}
		return chosen || slices.ContainsFunc(append([]string{op.Value}, op.Values...), func(text string) bool { return text != "" && !spelled(text) })
	})
}
