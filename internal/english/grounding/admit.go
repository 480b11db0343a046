package grounding

import (
	"errors"
	"fmt"
	"slices"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/textmatch"
)

// Permit refuses an action that the step rules out.
func (s *Step) Permit(op plan.Op) error {
	onlyLooks := !op.Kind.ChangesPage() || op.Kind == plan.Hover || op.Kind == plan.SwitchTab
	if onlyLooks {
		return nil
	}
	if !s.MayAct() {
		return errors.New("the step only looks, and may not change the page")
	}
	for _, c := range s.clauses {
		for _, l := range c.literals {
			askedFor := s.has(func(other clause) bool { return other.acts() && slices.Contains(other.literals, l) })
			if c.Does == plan.ToAct && c.Not && !askedFor && op.Target != nil && s.same(op.Target.Name, l.text) {
				return fmt.Errorf("the step rules that out: %s", c.Says)
			}
		}
	}
	return nil
}

// Admit returns nil if the check op may serve one of the step's clauses, and
// otherwise says what is amiss. What is not admitted never reaches the page.
func (s *Step) Admit(op plan.Op) error {
	clauses := slices.DeleteFunc(slices.Clone(s.clauses), func(c clause) bool { return !c.checks() })
	if touched := slices.DeleteFunc(slices.Clone(clauses), func(c clause) bool { return !s.touches(op, c) }); len(touched) > 0 {
		clauses = touched
	}
	err := errors.New("the step has nothing to check")
	for _, c := range slices.Backward(clauses) {
		if err = s.conflict(op, c); err == nil {
			break
		}
	}
	return err
}

// conflict returns an error if the check op says something else than c.
func (s *Step) conflict(op plan.Op, c clause) error {
	if c.acts() {
		return nil
	}
	for _, l := range s.claimed(c) {
		if err := s.polarity(op, c, l); err != nil {
			return err
		}
	}
	if op.Kind == plan.Tool && len(c.literals) > 0 && !s.touches(op, c) {
		return fmt.Errorf("the step says %s, and the tool's arguments must have that", c.literals[0])
	}
	if err := s.quantity(op, c); err != nil {
		return err
	}
	// Such a check would be recorded too, and fail on other data.
	constant := op.Kind != plan.CheckVisible && op.Match != plan.AtLeast && op.Match != plan.MoreThan && !s.touches(op, c)
	if constant && c.Rule != plan.RuleOnly && !s.follows(op, c) {
		return needsRule(c)
	}
	return nil
}

// claimed returns the quoted texts that c says are there, or are not, as against those that say where.
func (s *Step) claimed(c clause) []literal {
	return slices.DeleteFunc(slices.Clone(c.literals), func(l literal) bool { return l.number || textmatch.Mentions(c.Within, l.text) })
}

// denies reports whether op says that something is not there at all.
func denies(op plan.Op) bool {
	return op.Not && !textmatch.ComparesNumbers(op.Match) || op.Kind == plan.CheckCount && op.Match == plan.Equals && op.Value == "0"
}

func (s *Step) polarity(op plan.Op, c clause, l literal) error {
	expected := slices.DeleteFunc(expectations(op), func(text string) bool { return !s.spells(l, text) })
	onlyFinds := op.Kind == plan.CheckText || op.Kind == plan.CheckVisible || op.Kind == plan.CheckCount
	switch {
	case c.Not && op.Kind == plan.Tool && len(expected) > 0:
		return fmt.Errorf("the step denies %s, which only a browser_verify tool can check", l)
	case c.Not && !op.IsAbsence() && (len(expected) > 0 || onlyFinds && s.holds(op, c, l)):
		return fmt.Errorf("the step denies %s, so the check must too: set not, or expect a count of 0", l)
	case !c.Not && denies(op) && len(expected) > 0 && c.Rule != plan.RuleOnly && (c.Number == nil || *c.Number != 0):
		return fmt.Errorf("the step expects %s, and the check denies it", l)
	}
	for _, text := range expected {
		// Any page lacks most texts.
		if denies(op) && op.Match != plan.Regexp && !textmatch.Mentions(s.fill(s.Text), s.fill(text)) {
			return fmt.Errorf("the step does not deny %q: deny just %s", text, l)
		}
	}
	return nil
}

var opposites = map[plan.Match]plan.Match{
	plan.AtLeast: plan.FewerThan, plan.FewerThan: plan.AtLeast, plan.AtMost: plan.MoreThan, plan.MoreThan: plan.AtMost,
}

// boundOf returns how a number is compared, or Equals if it is not a bound.
func boundOf(match plan.Match, not bool) plan.Match {
	if not {
		return opposites[match]
	}
	return opposites[opposites[match]]
}

// quantity refuses another count than the clause's, or another way to compare with it.
func (s *Step) quantity(op plan.Op, c clause) error {
	if c.Number == nil || op.Kind == plan.Tool {
		return nil
	}
	hasIt := hasNumber(op.Value, *c.Number)
	switch want := boundOf(c.Bound, c.Not); {
	case op.Kind == plan.CheckCount && !hasIt && !denies(op) && c.Rule == "":
		return fmt.Errorf("the step says %v, so the count must be that", *c.Number)
	case hasIt && want == plan.Equals && boundOf(op.Match, op.Not) != want:
		return errors.New("the step gives an exact number, so the check must be exact")
	case hasIt && boundOf(op.Match, op.Not) != want:
		return fmt.Errorf("the step gives a bound, so the check must use match %q", want)
	case hasIt && want == plan.Equals && op.Not != c.Not && *c.Number != 0:
		return errors.New("the check says the opposite of the step")
	}
	return nil
}

// Widen returns a denial of a quoted text without its scope, if the step names
// none: any text is absent from most places. That can only make it stricter.
// Any other operation is returned as it is.
func (s *Step) Widen(op plan.Op) plan.Op {
	deniesIt := func(c clause) bool {
		return c.Not && c.checks() && slices.ContainsFunc(s.claimed(c), func(l literal) bool { return s.spells(l, expectations(op)...) })
	}
	if !denies(op) || !s.has(deniesIt) || s.has(func(c clause) bool { return deniesIt(c) && c.Within != "" }) {
		return op
	}
	switch op = op.Clone(); op.Kind {
	case plan.CheckText:
		op.Target = nil
	case plan.CheckVisible, plan.CheckCount:
		op.Target.In = nil
	}
	return op
}
