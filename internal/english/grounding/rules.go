package grounding

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/textmatch"
)

// follows reports whether the check op has the rule of c, where a constant
// would hold only of the data that the page has now.
func (s *Step) follows(op plan.Op, c clause) bool {
	if c.Rule == "" || c.Rule == plan.RuleOnly || op.Follows(c.Rule) || op.Kind == plan.Tool {
		return true
	}
	switch c.Rule {
	case plan.RuleAll:
		return denies(op) && !readsOne(op) // none is otherwise
	case plan.RuleOrder:
		listed := !slices.ContainsFunc(op.Values, func(text string) bool { return !textmatch.Mentions(s.fill(s.Text), s.fill(text)) })
		return op.Kind == plan.CheckOrder && listed || picksAnEnd(op) && c.Positional
	case plan.RuleDate:
		return hasPlaceholder(op, placeholder.IsDate)
	}
	return op.Kind == plan.CheckNumber && op.To != nil || hasPlaceholder(op, func(name string) bool {
		return name != placeholder.Unique && !strings.HasPrefix(name, placeholder.EnvPrefix)
	})
}

// readsOne reports whether op asks how a single element is, which says nothing of the others.
func readsOne(op plan.Op) bool {
	return slices.Contains([]plan.Kind{plan.CheckState, plan.CheckValue, plan.CheckAttribute, plan.CheckStyle, plan.CheckLook}, op.Kind)
}

func hasPlaceholder(op plan.Op, is func(name string) bool) bool {
	return slices.ContainsFunc(placeholder.Find(op.String()), func(m placeholder.Mark) bool { return is(m.Name) })
}

// picksAnEnd reports whether op takes the first or the last of something.
func picksAnEnd(op plan.Op) (picks bool) {
	op.Target.Walk(func(t *plan.Target) { picks = picks || t.Nth == 1 || t.Nth == -1 })
	return picks
}

// bounds reports whether op is a check of a whole set, not of one member.
func bounds(op plan.Op) bool {
	wholeText := op.Kind == plan.CheckText && op.Target != nil && op.Match == plan.Equals
	return op.Kind == plan.CheckCount && op.Match == plan.Equals || op.IsAbsence() || op.Kind == plan.CheckEvery || wholeText
}

// picksOneItem reports whether op acts within a row that the step does not quote.
func (s *Step) picksOneItem(op plan.Op) bool {
	if !isAction(op) || op.Target == nil || op.Target.In == nil || op.Target.Fingerprint == nil {
		return false
	}
	was := op.Target.Fingerprint
	return was.Row != "" && op.Target.In.Name != "" && !strings.Contains(was.Path, "thead") && !s.Quotes(was.Row)
}

var day = regexp.MustCompile(`\b(\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4})\b`)

// typesFixedDay reports whether op enters a date that the step does not give.
func (s *Step) typesFixedDay(op plan.Op) bool {
	return op.Kind.Is(plan.Enters) && !strings.Contains(s.Text, day.FindString(op.Value))
}

var ruleAdvice = map[plan.Rule]string{
	plan.RuleAll:    "is about all of them, so it needs a check of every one",
	plan.RuleOnly:   "also claims that there are no others: add a count, or a check of every one",
	plan.RuleOrder:  "depends on an order, so it needs a check of the sorting, or an element picked by its highest or lowest value",
	plan.RuleSum:    "compares values of the page, so it needs a check of one number against another, or against a remembered one",
	plan.RuleChange: "compares with how it was, so it needs a check of the change, or against a remembered value",
	plan.RuleDate:   "counts from today, so it needs a placeholder such as {{today+1}}",
}

func needsRule(c clause) error {
	if c.acts() && c.Rule == plan.RuleAll {
		return fmt.Errorf("`%s` is about all of them: repeat the action until none is left, or use a control that acts on all and then check that none was left out", c.Says)
	}
	return fmt.Errorf("`%s` %s; what the page shows now would not hold of other data", c.Says, ruleAdvice[c.Rule])
}

// lacksRule returns an error if p as a whole lacks what the rule of c needs
// besides the clause's own operation.
func (s *Step) lacksRule(p plan.Plan, c clause) error {
	some := func(p plan.Plan, is func(plan.Op) bool) bool { return slices.ContainsFunc(p, is) }
	follows := func(op plan.Op) bool { return op.Follows(c.Rule) || op.Kind == plan.Tool }
	switch {
	case c.Rule == "" || some(p, follows) || c.Optional && !some(p, isAction):
		return nil
	case c.acts() && c.Rule == plan.RuleAll:
		if some(p[max(0, slices.IndexFunc(p, isAction)):], bounds) && !some(p, s.picksOneItem) {
			return nil
		}
	case c.acts() && c.Rule == plan.RuleOrder:
		if some(p, picksAnEnd) {
			return nil
		}
	case c.acts() && c.Rule == plan.RuleDate:
		if !some(p, s.typesFixedDay) {
			return nil
		}
	case c.Does != plan.ToCheck:
		return nil
	case c.Rule == plan.RuleOnly:
		if some(p, bounds) {
			return nil
		}
	case c.Rule == plan.RuleAll && !c.Not:
		if some(p, func(op plan.Op) bool { return op.Kind.IsCheck() && !op.IsAbsence() }) {
			return nil
		}
		return fmt.Errorf("`%s` would hold if there were none at all: check every one, or also that there is one", c.Says)
	default:
		return nil
	}
	return needsRule(c)
}
