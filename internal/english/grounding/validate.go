package grounding

import (
	"errors"
	"fmt"
	"slices"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/textmatch"
	"github.com/openqa-go/openqa/internal/english/wording"
)

var (
	deeds = []plan.Deed{plan.ToAct, plan.ToPoint, plan.ToCheck, plan.ToRemember, plan.ToWait, plan.ToCondition, plan.ToAsk}
	rules = []plan.Rule{plan.RuleAll, plan.RuleOnly, plan.RuleOrder, plan.RuleSum, plan.RuleChange, plan.RuleDate}
)

// Validate refuses a Reading that cannot be one of text: it is malformed, leaves
// out a text or number that the step spells out, or goes against what the spec declared.
func Validate(text string, declared wording.Declared, reading plan.Reading) error {
	for _, c := range reading {
		switch {
		case !slices.Contains(deeds, c.Does):
			return fmt.Errorf("`does` is %q, and must be one of %q", c.Does, deeds)
		case c.Rule != "" && !slices.Contains(rules, c.Rule):
			return fmt.Errorf("`rule` is %q, and must be left out or be one of %q", c.Rule, rules)
		case c.Bound != "" && !textmatch.ComparesNumbers(c.Bound):
			return fmt.Errorf("`bound` is %q, and must be left out or be at_least, at_most, more_than or fewer_than", c.Bound)
		}
	}
	for _, l := range literalsOf(text) {
		if len(owners(l, reading)) == 0 {
			return fmt.Errorf("no clause says %s", l)
		}
	}
	s := &Step{clauses: bind(text, reading)}
	switch {
	case !s.has(func(c clause) bool { return c.Does != plan.ToCondition && (c.Does != plan.ToAct || !c.Not) }):
		return errors.New("no clause acts, checks, remembers, waits or asks")
	case declared == wording.DeclaredCheck && (s.MayAct() || !s.Does(plan.ToCheck) && !s.Does(plan.ToAsk)):
		return errors.New("its author marked it as a check, so it must check and cannot act")
	case declared == wording.DeclaredAction && !s.MayAct() && !s.Does(plan.ToRemember) && !s.Does(plan.ToWait):
		return errors.New("its author marked it as an action")
	}
	return nil
}
