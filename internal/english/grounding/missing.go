package grounding

import (
	"errors"
	"fmt"
	"slices"

	"github.com/openqa-go/openqa/internal/core/plan"
)

// Tools says whether the registered tool of a name acts, and whether it checks.
type Tools func(name string) (acts, checks bool)

func isAction(op plan.Op) bool { return op.Kind.ChangesPage() }

// Missing returns nil if p, every operation of which succeeded, is enough to
// pass the step. Otherwise it says what is lacking.
func (s *Step) Missing(p plan.Plan, tools Tools) error {
	if s.Does(plan.ToAsk) {
		return errors.New("the step asks a question and claims nothing, so it cannot pass: say what is expected")
	}
	m := matching{s, p, tools}
	for _, op := range p {
		if err := s.Permit(op); err != nil && (op.Kind != plan.Tool || !m.checks(op)) {
			return err
		}
	}
	if err := m.match(); err != nil {
		return err
	}
	for _, c := range s.clauses {
		for _, l := range c.literals {
			checked := slices.ContainsFunc(p, func(op plan.Op) bool { return m.checks(op) && s.holds(op, c, l) && m.agrees(op, c) })
			if (c.Does == plan.ToCheck || c.Does == plan.ToWait) && !checked {
				return fmt.Errorf("nothing has checked %s", l)
			}
		}
		if err := s.lacksRule(p, c); err != nil {
			return err
		}
	}
	return nil
}

// A matching gives each clause an operation of its own.
type matching struct {
	*Step
	ops   plan.Plan
	tools Tools
}

func (m matching) checks(op plan.Op) bool {
	if op.Kind == plan.Tool {
		_, checks := m.tools(op.Name)
		return checks
	}
	return op.Kind.IsCheck() && !op.Optional
}

func (m matching) agrees(op plan.Op, c clause) bool { return m.unread || m.conflict(op, c) == nil }

// serves reports whether op can be the operation of c.
func (m matching) serves(op plan.Op, c clause) bool {
	switch {
	case c.Does == plan.ToRemember:
		return op.Kind.Is(plan.Remembers) || op.Kind == plan.Tool
	case c.acts() && op.Kind == plan.Tool:
		acts, _ := m.tools(op.Name)
		return acts
	case c.acts():
		idles := op.Kind == plan.Sleep || op.Kind == plan.Settle || op.Kind.Is(plan.Remembers) && !m.unread
		return !op.Kind.IsCheck() && !idles && (!op.Optional || c.Optional || m.unread)
	}
	quotes := slices.ContainsFunc(c.literals, func(l literal) bool { return !l.number })
	return m.checks(op) && m.agrees(op, c) && m.follows(op, c) && (!quotes || m.touches(op, c))
}

// needsOperation reports whether a Plan can be told to have left c out.
func needsOperation(c clause) bool {
	return c.acts() && !c.Optional || c.Does == plan.ToCheck || c.Does == plan.ToRemember || c.Does == plan.ToWait && len(c.literals) > 0
}

// match keeps the order between the clauses that act and those that look.
// Within a run of either, any order will do.
func (m matching) match() error {
	clauses := slices.DeleteFunc(slices.Clone(m.clauses), func(c clause) bool { return !needsOperation(c) })
	for from := 0; len(clauses) > 0; {
		n := slices.IndexFunc(clauses, func(c clause) bool { return c.acts() != clauses[0].acts() })
		if n < 0 {
			n = len(clauses)
		}
		to, unserved := from, &clauses[0]
		for ; unserved != nil && to < len(m.ops); to++ {
			unserved = m.assign(clauses[:n], m.ops[from:to+1])
		}
		if unserved != nil {
			return m.lacks(*unserved, from)
		}
		if clauses = clauses[n:]; !m.unread {
			from = to
		}
	}
	if m.unread || m.clauses[len(m.clauses)-1].Does != plan.ToCheck {
		return nil
	}
	for _, op := range slices.Backward(m.ops) {
		if m.checks(op) {
			break
		} else if isAction(op) && op.Kind != plan.Hover && op.Kind != plan.SwitchTab {
			return errors.New("no check has held after the last action")
		}
	}
	return nil
}

// assign returns a clause that is left without an operation, or nil. A tool or
// a loop may do several things, and so serve several clauses.
func (m matching) assign(clauses []clause, ops plan.Plan) *clause {
	owner := map[int]int{}
	var place func(c int, tried map[int]bool) bool
	place = func(c int, tried map[int]bool) bool {
		for i, op := range ops {
			if tried[i] || !m.serves(op, clauses[c]) {
				continue
			}
			tried[i] = true
			if other, taken := owner[i]; !taken || op.Kind == plan.Tool || op.Kind == plan.Repeat || place(other, tried) {
				owner[i] = c
				return true
			}
		}
		return false
	}
	for c := range clauses {
		if !place(c, map[int]bool{}) {
			return &clauses[c]
		}
	}
	return nil
}

// lacks says why no operation from an index on is left for c.
func (m matching) lacks(c clause, from int) error {
	serves := func(op plan.Op) bool { return m.serves(op, c) }
	switch {
	case slices.ContainsFunc(m.ops[:from], serves):
		return fmt.Errorf("`%s` must come after what the step puts before it", c.Says)
	case c.acts():
		return fmt.Errorf("no action of its own has succeeded for `%s`", c.Says)
	case c.Does == plan.ToRemember:
		return fmt.Errorf("nothing has been remembered for `%s`", c.Says)
	case c.Rule != "" && c.Rule != plan.RuleOnly && !slices.ContainsFunc(m.ops, func(op plan.Op) bool { return m.checks(op) && m.follows(op, c) }):
		return needsRule(c)
	}
	return fmt.Errorf("no check of its own has held for `%s`", c.Says)
}
