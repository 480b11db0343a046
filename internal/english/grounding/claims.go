package grounding

import (
	"slices"
	"strconv"
	"strings"

	"github.com/openqa-go/openqa/internal/core/textmatch"
	"github.com/openqa-go/openqa/internal/english/wording"
)

// A claim is what one check must cover. Its literals belong together: were
// `The "Fern" row shows "3"` checked in two halves, any 3 would do.
type claim struct {
	literals []wording.Literal
	negated  bool
}

func (c claim) String() string {
	if len(c.literals) == 0 {
		return "what the step says"
	}
	texts := make([]string, len(c.literals))
	for i, l := range c.literals {
		texts[i] = l.Text
		if !l.Number {
			texts[i] = strconv.Quote(l.Text)
		}
	}
	return strings.Join(texts, " together with ")
}

var (
	conjunctions = wording.Words("and but while , ; & then plus")
	articles     = wording.Words("a an the also")
)

// claimsOf divides a step's literals among claims. Clauses are claims of
// their own, and each member of a list ("Fern" and "Moss") makes one with the
// rest of its clause.
func claimsOf(r wording.Reading, tokens []wording.Token) []claim {
	var claims []claim
	var clause [][]wording.Literal // its slots, each with its listed members
	flush := func() {
		if len(clause) > 0 {
			claims = append(claims, expand(clause)...)
		}
		clause = nil
	}
	next := 0
	for _, l := range r.Literals {
		between := tokens[next:next]
		if at := slices.IndexFunc(tokens[next:], func(t wording.Token) bool { return spells(t, l) }); at >= 0 {
			between, next = tokens[next:next+at], next+at+1
		}
		if !l.InCheck && r.Kind == wording.Both || r.Wait && l.Number && r.Quantifier == "" && isDuration(tokens[next:]) {
			continue
		}
		joined := conjunctions.In(between)
		listed := joined && !slices.ContainsFunc(between, func(t wording.Token) bool { return !conjunctions[t.Word] && !articles[t.Word] })
		startsClause := next < len(tokens) && len(clause) > 1 && isVerb(tokens[next]) // ... is "a" and "B" is "b"
		switch {
		case listed && len(clause) > 0 && !startsClause:
			clause[len(clause)-1] = append(clause[len(clause)-1], l)
			continue
		case joined:
			flush()
		}
		clause = append(clause, []wording.Literal{l})
	}
	if flush(); len(claims) == 0 {
		return []claim{{negated: r.Negated}}
	}
	// A negative clause that spells nothing out is a claim too.
	if r.Negated && !slices.ContainsFunc(claims, func(c claim) bool { return c.negated }) {
		if !conjunctions.In(tokens) {
			for i := range claims {
				claims[i].negated = true
			}
			return claims
		}
		claims = append(claims, claim{negated: true})
	}
	return claims
}

func expand(slots [][]wording.Literal) []claim {
	claims := []claim{{}}
	for _, members := range slots {
		var longer []claim
		for _, c := range claims {
			for _, l := range members {
				longer = append(longer, claim{append(slices.Clone(c.literals), l), c.negated || l.Negated})
			}
		}
		claims = longer
	}
	return claims
}

func spells(t wording.Token, l wording.Literal) bool {
	if !l.Number {
		return t.Text == l.Text || !t.IsQuoted() && strings.Contains(t.Text, l.Text)
	}
	if n, ok := wording.Cardinal(t.Word); ok {
		return strconv.Itoa(n) == l.Text
	}
	n, _ := textmatch.Number(l.Text)
	return !t.IsQuoted() && slices.Contains(textmatch.Numbers(t.Text), n)
}

var (
	verbs     = wording.Words("is are has have shows show says reads contains equals should does")
	durations = wording.Words("ms millisecond milliseconds s sec secs second seconds min minute minutes")
)

func isVerb(t wording.Token) bool { return verbs[t.Word] }

func isDuration(after []wording.Token) bool { return len(after) > 0 && durations[after[0].Word] }
