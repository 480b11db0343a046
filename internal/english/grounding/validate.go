package grounding

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/textmatch"
	"github.com/openqa-go/openqa/internal/english/wording"
)

var (
	deeds = []plan.Deed{plan.ToAct, plan.ToPoint, plan.ToCheck, plan.ToRemember, plan.ToWait, plan.ToCondition, plan.ToAsk}
	rules = []plan.Rule{plan.RuleAll, plan.RuleOnly, plan.RuleOrder, plan.RuleSum, plan.RuleChange, plan.RuleDate}
)

var quoteMarks = regexp.MustCompile(`\p{Pi}|\p{Pf}|["'„「」\x60]`)

func unquoted(text string) string { return textmatch.Fold(quoteMarks.ReplaceAllString(text, "")) }

// has reports whether words are the step's own, whatever their quotation marks.
func has(step, words string) bool {
	return unquoted(words) != "" && strings.Contains(strings.ToLower(unquoted(step)), strings.ToLower(unquoted(words)))
}

// Validate refuses a Reading that cannot be one of text: it is malformed, leaves
// out a text or number that the step spells out, or goes against what the spec
// declared. What loosens a step must rest on words of its own.
func Validate(text string, declared wording.Declared, reading plan.Reading) error {
	for _, c := range reading {
		switch {
		case !slices.Contains(deeds, c.Does):
			return fmt.Errorf("`does` is %q, and must be one of %q", c.Does, deeds)
		case c.Rule != "" && !slices.Contains(rules, c.Rule):
			return fmt.Errorf("`rule` is %q, and must be left out or be one of %q", c.Rule, rules)
		case c.Bound != "" && !textmatch.ComparesNumbers(c.Bound):
			return fmt.Errorf("`bound` is %q, and must be left out or be at_least, at_most, more_than or fewer_than", c.Bound)
		case c.Optional && !slices.ContainsFunc(reading, func(c plan.Clause) bool { return c.Does == plan.ToCondition && has(text, c.Says) }):
			return errors.New("an optional action needs a condition clause, with the step's own words that make it so")
		}
		for _, example := range c.Examples {
			isBare := slices.ContainsFunc(literalsOf(text), func(l literal) bool { return unquoted(l.text) == unquoted(example) })
			if isBare || !has(text, example) {
				return fmt.Errorf("give the example %s with the step's own words that make it one, or leave it out if it is to be on the page", example)
			}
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
	case declared == wording.DeclaredAction && !s.MayAct() && !s.Does(plan.ToRemember) && !s.Waits():
		return errors.New("its author marked it as an action")
	}
	return nil
}
