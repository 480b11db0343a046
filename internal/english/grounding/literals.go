package grounding

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/textmatch"
	"github.com/openqa-go/openqa/internal/english/wording"
)

// A literal is a quoted text, a placeholder or a number.
type literal struct {
	text   string
	number bool
}

func (l literal) String() string {
	if l.number {
		return l.text
	}
	return `"` + l.text + `"`
}

// literalsOf returns what text spells out. Digits count only where they make
// one number by themselves: not in "ABC-1234", "10:30" or "/page/2".
func literalsOf(text string) (found []literal) {
	for _, t := range wording.Tokenize(text) {
		switch {
		case t.IsQuoted():
			found = append(found, literal{text: t.Text})
		case t.HasPlaceholder():
			for _, mark := range placeholder.Find(t.Text) {
				found = append(found, literal{text: t.Text[mark.Start:mark.End]})
			}
		case len(textmatch.Numbers(t.Text)) == 1 && !strings.ContainsFunc(t.Text, unicode.IsLetter) && !wording.IsURL(t.Text):
			found = append(found, literal{text: t.Text, number: true})
		}
	}
	return slices.DeleteFunc(found, func(l literal) bool { return strings.TrimSpace(l.text) == "" })
}

// bind gives each clause the step's literals that it has, less its examples.
// Numbers bind only checks: "Add 3 todos" types no 3.
func bind(text string, reading plan.Reading) []clause {
	clauses := make([]clause, len(reading))
	for i, c := range reading {
		clauses[i].Clause = c
	}
	for _, l := range literalsOf(text) {
		for _, i := range owners(l, reading) {
			c := &clauses[i]
			isExample := slices.ContainsFunc(c.Examples, func(example string) bool {
				return textmatch.Mentions(example, l.text)
			})
			if !isExample && (!l.number || c.Does == plan.ToCheck) {
				c.literals = append(c.literals, l)
			}
		}
	}
	for i, c := range clauses {
		if c.Number != nil && c.Does == plan.ToCheck {
			clauses[i].literals = append(c.literals, literal{text: strconv.FormatFloat(*c.Number, 'f', -1, 64), number: true})
		}
	}
	return clauses
}

// owners returns the clauses that spell l out, or else those that have it without its quotes.
func owners(l literal, reading plan.Reading) []int {
	var spell, mention []int
	for i, c := range reading {
		if slices.Contains(literalsOf(c.Says), l) {
			spell = append(spell, i)
		} else if textmatch.Mentions(c.Says, l.text) {
			mention = append(mention, i)
		}
	}
	if spell == nil {
		return mention
	}
	return spell
}

// fill fills what it can: a missing value is the executor's to report.
func (s *Step) fill(text string) string {
	if filled, err := s.values.Fill(text); err == nil {
		return filled
	}
	return text
}

func (s *Step) same(a, b string) bool {
	return strings.EqualFold(textmatch.Fold(s.fill(a)), textmatch.Fold(s.fill(b)))
}

// spells reports whether one of texts has l.
func (s *Step) spells(l literal, texts ...string) bool {
	return slices.ContainsFunc(texts, func(text string) bool {
		if marks := placeholder.Find(l.text); len(marks) == 1 && marks[0].End-marks[0].Start == len(l.text) && uses(text, marks[0].Name) {
			return true
		}
		if l.number {
			n, _ := textmatch.Number(l.text)
			return hasNumber(s.fill(text), n) || hasNumber(text, n) // {{before+1}} has the 1
		}
		return textmatch.Mentions(s.fill(text), s.fill(l.text)) || plan.IsMasked(text) && textmatch.Mentions(text, plan.Mask(l.text))
	})
}

// uses reports whether text has {{name}}, or a placeholder that is made from it.
func uses(text, name string) bool {
	return slices.ContainsFunc(placeholder.Find(text), func(m placeholder.Mark) bool {
		base, _ := placeholder.Base(m.Name)
		return m.Name == name || base == name
	})
}

func hasNumber(text string, n float64) bool {
	return slices.ContainsFunc(textmatch.Numbers(text), func(other float64) bool { return math.Abs(other) == math.Abs(n) }) ||
		slices.ContainsFunc(wording.Tokenize(text), func(t wording.Token) bool {
			other, ok := wording.Cardinal(t.Word)
			return ok && float64(other) == n
		})
}

// expectations returns the texts that op expects or denies, as against those that say where.
func expectations(op plan.Op) []string {
	texts := append([]string{op.Value}, op.Values...)
	if op.Kind == plan.CheckVisible || op.Kind == plan.CheckCount {
		texts = append(texts, op.Target.Name, op.Target.Text)
	}
	return texts
}

// holds reports whether l, of the clause c, is in op's expectation, target or scope.
func (s *Step) holds(op plan.Op, c clause, l literal) bool {
	if slices.ContainsFunc(op.Do, func(inner plan.Op) bool { return s.holds(inner, c, l) }) {
		return true
	}
	texts := append([]string{op.Name}, op.Values...)
	if op.Match != plan.Regexp || l.number || !strings.Contains(op.Value, "|") { // "Paid|Unpaid" does not say "Paid"
		texts = append(texts, op.Value)
	}
	if op.Match == plan.Regexp {
		if strings.Trim(op.Value, "^$") == strings.Trim(l.text, "^$/") {
			return true
		}
		if !strings.Contains(op.Value, "|") {
			texts = append(texts, strings.ReplaceAll(op.Value, `\`, ""))
		}
	}
	for _, target := range []*plan.Target{op.Target, op.To} {
		target.Walk(func(t *plan.Target) {
			texts = append(texts, t.Name, t.Text, t.Column, t.TestID)
			if l.number && c.Positional && t.Nth != 0 {
				texts = append(texts, strconv.Itoa(t.Nth))
			}
			if t.CSS == l.text || t.XPath == l.text {
				texts = append(texts, l.text)
			}
			// Of a fingerprint, a check may rest only on what every replay verifies.
			if f := t.Fingerprint; f != nil {
				if texts = append(texts, f.Name, f.Row); !l.number {
					texts = append(texts, f.Region, f.Placeholder, f.Title, f.Field)
				}
				if !op.Kind.IsCheck() {
					texts = append(texts, f.Text, f.Href, f.ID)
				}
			}
		})
	}
	n, _ := textmatch.Number(l.text)
	return l.number && n == 0 && op.IsAbsence() || s.spells(l, texts...)
}

// touches reports whether op has one of the literals of c.
func (s *Step) touches(op plan.Op, c clause) bool {
	return slices.ContainsFunc(c.literals, func(l literal) bool { return s.holds(op, c, l) })
}

// Unused returns the quoted texts of the step's actions which no operation of
// p types, names or lies beside. An optional action that was not done has none.
func (s *Step) Unused(p plan.Plan) (unused []string) {
	for _, c := range s.clauses {
		skipped := c.Optional && !s.unread && len(p) > 0 && !slices.ContainsFunc(p, func(op plan.Op) bool { return op.Optional })
		if !c.acts() && c.Does != plan.ToRemember || skipped {
			continue
		}
		for _, l := range c.literals {
			used := slices.ContainsFunc(p, func(op plan.Op) bool { return s.holds(op, c, l) || s.labels(l, op.Target) })
			if !used && !slices.Contains(unused, l.text) {
				unused = append(unused, l.text)
			}
		}
	}
	return unused
}

// labels reports whether l stands beside t, which has no name or row of its own.
func (s *Step) labels(l literal, t *plan.Target) bool {
	return t != nil && t.Fingerprint != nil && t.Fingerprint.Name+t.Fingerprint.Row == "" && s.spells(l, t.Fingerprint.Nearby)
}
