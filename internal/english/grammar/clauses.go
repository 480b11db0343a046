package grammar

import (
	"slices"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/english/wording"
)

// A clause is one part of a step, with what the next part may borrow from it.
type clause struct {
	plan plan.Plan
	rule *compiledRule
	ends bool // no check may follow

	// barred says that the clause denies what a rule reads, in a way that is
	// not safe. No later rule may give it another subject.
	barred bool
}

// step reads a whole step: clauses, perhaps under a condition or in a scope.
func (s span) step() (p plan.Plan) {
	if rest, ok := s.withoutOptionalMark(); ok {
		return optional(rest.step())
	}
	tables().opener(s.parser, s.from, s.to, parts{}, func(at int, _ parts) bool {
		if at == s.to {
			return false
		}
		rest := span{s.parser, at, s.to}
		if rest.first().Word == "if" {
			p = rest.conditional()
			return p != nil
		}
		if p = rest.sequence(clause{}); p == nil {
			p = rest.scopedBefore()
		}
		if p == nil {
			p = rest.scopedAfter()
		}
		if p == nil {
			p = rest.loop()
		}
		return p != nil
	})
	return p
}

// withoutOptionalMark cuts off "(optional)" or "Optionally".
func (s span) withoutOptionalMark() (span, bool) {
	isMark := func(at int) bool {
		return s.to-s.from > 3 && s.tokens[at].Word == "(" && s.tokens[at+1].Word == "optional" && s.tokens[at+2].Word == ")"
	}
	switch {
	case isMark(s.from):
		s.from += 3
	case isMark(max(s.to-3, 0)):
		s.to -= 3
	case s.first().Word == "optionally" && s.to-s.from > 1:
		s.from++
	default:
		return s, false
	}
	return s, true
}

// optional lets a single action do nothing. Its target must be spelled out:
// words that were never on the page would be skipped for ever.
func optional(p plan.Plan) plan.Plan {
	if len(p) != 1 || !p[0].Kind.ChangesPage() || p[0].Target == nil || p[0].Target.Name != "" && !p[0].Target.Quoted {
		return nil
	}
	p[0].Optional = true
	return p
}

// conditional reads `If "Cookies" is visible, click "Accept"`.
func (s span) conditional() plan.Plan {
	for at := s.from + 2; at < s.to-1; at++ {
		test := span{s.parser, s.from + 1, at}.match(tables().checks, parts{}).plan
		if len(test) != 1 || test[0].Target != nil && test[0].Target.Name != "" && !test[0].Target.Quoted {
			continue
		}
		rest := span{s.parser, at, s.to}
		for rest.from < rest.to-1 && (rest.first().Word == "," || rest.first().Word == "then") {
			rest.from++
		}
		// A check under a condition could pass without ever being made.
		if p := rest.sequence(clause{}); p != nil && !p.HasCheck() {
			test[0].Optional = true
			return append(test, p...)
		}
	}
	return nil
}

// sequence reads clauses joined by "and", "then" or a comma. Longer first
// clauses are tried first, so that a name or a list keeps its "and".
func (s span) sequence(before clause) (p plan.Plan) {
	attempt := deadEnd{s.from, before.rule, before.ends}
	if s.from >= s.to || s.deadEnds[attempt] {
		return nil
	}
	for end := min(s.to, s.from+longestClause); end > s.from && s.spend(); end-- {
		if end < s.to && !joiners[s.tokens[end].Word] {
			continue
		}
		c := span{s.parser, s.from, end}.clause(before)
		if c.plan == nil || before.ends && c.plan.HasCheck() {
			continue
		}
		if end == s.to {
			return c.plan
		}
		if tables().joiner(s.parser, end, s.to, parts{}, func(at int, _ parts) bool {
			p = span{s.parser, at, s.to}.sequence(c)
			return p != nil
		}) {
			return append(c.plan, p...)
		}
	}
	s.deadEnds[attempt] = true
	return nil
}

// A deadEnd is a place from which the rest of the step could not be read.
type deadEnd struct {
	from int
	rule *compiledRule
	ends bool
}

var (
	joiners = wording.Words("and then but , ; .")

	// plurals follow the last of several subjects: `"A" and "B" are hidden`.
	plurals = wording.Words("are were have do to appear exist disappear")
)

// clause reads one action or check.
func (s span) clause(before clause) (c clause) {
	t := tables()
	with := func(prefix pattern, rules []compiledRule) bool {
		return prefix(s.parser, s.from, s.to, parts{}, func(at int, m parts) bool {
			c = span{s.parser, at, s.to}.match(rules, m)
			return c.plan != nil
		})
	}
	switch {
	case before.plan.HasCheck() && s.endsSubjects():
	case s.declared != wording.DeclaredCheck && with(t.actor, t.actions), with(t.lead, t.checks):
	case s.declared == wording.DeclaredCheck && with(t.actor, t.actions) && !c.plan[0].Kind.ChangesPage():
	case with(t.led, t.fragments),
		s.declared == wording.DeclaredCheck && before.rule == nil && with(nothing, t.fragments):
		c.ends = true
	case before.rule != nil && before.rule.tail != nil:
		c = s.elided(before)
	default:
		c = clause{}
	}
	return c
}

// endsSubjects reports whether s is the end of a check with several subjects.
func (s span) endsSubjects() bool {
	return s.to-s.from > 1 && s.first().IsQuoted() && plurals[s.tokens[s.from+1].Word]
}

// match returns the clause that the first fitting rule makes of s.
func (s span) match(rules []compiledRule, m parts) clause {
	for i := range rules {
		if !s.mayApply(&rules[i]) {
			continue
		}
		if c := s.apply(&rules[i], rules[i].whole, m); c.plan != nil || c.barred {
			return c
		}
	}
	return clause{}
}

// apply returns the clause that r makes of s, read by words.
func (s span) apply(r *compiledRule, words pattern, m parts) (c clause) {
	m.Kind = r.kind
	s.matches(words, m, func(m parts) bool {
		denies := m.Not && m.Kind.IsCheck()
		if denies && r.finish(m.affirmed()) == nil {
			return false // a denial has only the reading that its affirmation has
		}
		if p := r.complete(m); p != nil {
			c = clause{plan: p, rule: r}
		}
		c.barred = denies && c.plan == nil
		return c.plan != nil || c.barred
	})
	return c
}

// affirmed returns the check that m denies.
func (m parts) affirmed() parts {
	m.Not, m.either = false, false
	return m
}

// complete makes the Plan of what r's pattern gathered, with what its tail says.
func (r *compiledRule) complete(m parts) plan.Plan {
	describedByPurpose := m.hasPurpose && m.Target != nil && isUnnamed(m.Target) && !m.Kind.Is(plan.Enters) // "the link to add a pot"
	if describedByPurpose || m.times > 1 && !m.Kind.Is(plan.Repeatable) {
		return nil
	}
	p := r.finish(m)
	if m.Optional {
		p = optional(p)
	}
	if m.mayBeText {
		p = denyAsText(p)
	}
	if len(p) == 0 {
		return nil
	}
	return slices.Repeat(p, max(m.times, 1))
}

// elided reads a clause that leaves out the verb or the subject of the one before.
func (s span) elided(before clause) clause {
	last := before.plan[len(before.plan)-1]
	if last.Kind.IsCheck() {
		return s.elidedCheck(before.rule.head, last)
	}
	// Unquoted words after "and" are more likely an order of their own.
	spelled := slices.ContainsFunc(s.words(), func(t wording.Token) bool { return t.IsQuoted() || t.HasPlaceholder() })
	label := s.first().IsCapitalized()
	if last.Kind != plan.Press && (!spelled && (last.Kind != plan.Fill || !label) || wording.IsActionVerb(s.first().Word) && !label) {
		return clause{}
	}
	// In `Click "A" and "B" in the dialog`, the scope may be meant for both.
	c := s.apply(before.rule, before.rule.tail, parts{Op: plan.Op{Not: last.Not, Name: keysOf(last)}})
	if c.plan == nil || isScoped(c.plan[0]) != isScoped(last) || last.Kind == plan.Click && last.Values != nil {
		return clause{}
	}
	return c
}

// keysOf carries "Type" over to the clause that leaves it out.
func keysOf(last plan.Op) string {
	if last.Kind == plan.Fill {
		return last.Name
	}
	return ""
}

// elidedCheck tries the ends of all the checks that open with head.
func (s span) elidedCheck(head string, last plan.Op) clause {
	m := parts{Op: plan.Op{Waits: last.Waits}}
	switch head {
	case "<target>":
		m.Target = &plan.Target{Name: pronoun, Quoted: true}
		if last.Not && s.to-s.from == 1 {
			return clause{} // "is not visible and enabled"
		}
	case "<remembered>":
		m.Values = last.Values
	case "$see":
		if last.Not || isScoped(last) {
			return clause{}
		}
		if s.first().Word == "not" && s.to-s.from > 1 {
			m.Not = true
			s.from++
		}
	case "$texts":
		return clause{}
	}
	rules := tables().checks
	for i := range rules {
		if rules[i].head != head {
			continue
		}
		if c := s.apply(&rules[i], rules[i].tail, m); c.barred || c.plan != nil && (head != "$see" || !isScoped(c.plan[0])) {
			return c
		}
	}
	return clause{}
}

func isScoped(op plan.Op) bool {
	return op.Target != nil && (op.Kind == plan.CheckText || op.Target.In != nil || op.Target.Near != nil)
}
