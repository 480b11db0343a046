package grounding

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/lexicon"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/textmatch"
	"github.com/openqa-go/openqa/internal/english/wording"
)

// grounds returns nil if op checks c.
func (s *Step) grounds(op plan.Op, c claim) error {
	for _, l := range c.literals {
		if !s.holds(op, l) {
			return fmt.Errorf("the step says %s, and one check must have that in its text, count or element", c)
		}
	}
	if err := s.polarity(op, c); err != nil {
		return err
	}
	if err := s.reach(op); err != nil {
		return err
	}
	if err := s.substance(op, c); err != nil {
		return err
	}
	return s.quantity(op, c)
}

func (s *Step) touches(op plan.Op, c claim) bool {
	return slices.ContainsFunc(c.literals, func(l wording.Literal) bool { return s.holds(op, l) })
}

// holds reports whether l is in op's expectation, target or scope.
func (s *Step) holds(op plan.Op, l wording.Literal) bool {
	want := s.fill(l.Text)
	texts := append([]string{op.Name}, op.Values...)
	if op.Match != plan.Regexp || strings.Trim(op.Value, "^$") == strings.Trim(l.Text, "^$/") { // "Paid|Unpaid" does not say "Paid"
		texts = append(texts, op.Value)
	}
	positions := []float64{}
	for _, target := range []*plan.Target{op.Target, op.To} {
		target.Walk(func(t *plan.Target) {
			texts, positions = append(texts, t.Name, t.Text, t.Column, t.TestID), append(positions, float64(t.Nth))
			if !l.Number && (t.CSS == l.Text || t.XPath == l.Text) {
				texts = append(texts, l.Text)
			}
			// Of a fingerprint, a check may rest only on what every replay verifies.
			if f := t.Fingerprint; f != nil {
				if texts = append(texts, f.Name, f.Row); !op.Kind.IsCheck() || !l.Number {
					texts = append(texts, f.Region, f.Placeholder, f.Title, f.Field)
				}
				if !op.Kind.IsCheck() {
					texts = append(texts, f.Text, f.Href, f.ID)
				}
			}
		})
	}
	if want == "" {
		return op.IsAbsence() || !op.Kind.IsCheck()
	}
	number, isNumber := textmatch.Number(want)
	if l.Number && isNumber && number != 0 && slices.Contains(positions, number) && s.places(l) {
		return true
	}
	if l.Number && number == 0 && op.IsAbsence() {
		return true
	}
	return slices.ContainsFunc(texts, func(text string) bool {
		text = s.fill(text)
		if l.Number && isNumber {
			return slices.Contains(textmatch.Numbers(text), number) || spellsNumber(text, number)
		}
		held, _ := textmatch.Compare(strings.ToLower(text), plan.Shows, strings.ToLower(want))
		return held
	})
}

// places reports whether the number l may give a position, as in "row 2", rather than an amount.
func (s *Step) places(l wording.Literal) bool {
	tokens := wording.Tokenize(s.Text)
	at := slices.IndexFunc(tokens, func(t wording.Token) bool { return spells(t, l) })
	return s.Positional || at > 0 && !filler[tokens[at-1].Word] && !verbs[tokens[at-1].Word] && s.Quantifier == ""
}

func spellsNumber(text string, number float64) bool {
	return slices.ContainsFunc(wording.Tokenize(text), func(t wording.Token) bool {
		n, ok := wording.Cardinal(t.Word)
		return ok && float64(n) == number
	})
}

// stateWords maps the words for a state to it, and to whether they affirm it.
var stateWords = map[string]struct {
	state string
	is    bool
}{
	"checked": {"checked", true}, "ticked": {"checked", true}, "unchecked": {"checked", false}, "unticked": {"checked", false},
	"completed": {"checked", true}, "complete": {"checked", true}, "done": {"checked", true}, "incomplete": {"checked", false},
	"enabled": {"enabled", true}, "clickable": {"enabled", true}, "disabled": {"enabled", false},
	"selected": {"selected", true}, "unselected": {"selected", false}, "deselected": {"selected", false},
	"expanded": {"expanded", true}, "collapsed": {"expanded", false},
	"editable": {"editable", true}, "readonly": {"editable", false}, "read-only": {"editable", false},
	"required": {"required", true}, "optional": {"required", false},
	"invalid": {"invalid", true}, "valid": {"invalid", false},
	"focused": {"focused", true}, "pressed": {"pressed", true}, "empty": {"empty", true},
}

// Words that let a positive sentence mean an absence.
const (
	emptyWords = "empty emptied blank clear cleared bare zero 0 closed closes removed deleted dismissed reset out less fewer most"
	offWords   = "active open pending outstanding remaining left off closed inactive unfinished uncompleted undone reset cleared"
)

func (s *Step) polarity(op plan.Op, c claim) error {
	if op.Kind == plan.CheckState && op.Name != "empty" {
		return s.statePolarity(op, c)
	}
	plain := op
	plain.Not = false
	absent := op.Not != plain.IsAbsence()
	switch {
	case s.says("empty") && c.negated: // "is not empty"
		if absent {
			return errors.New("the step says that it is not empty, and the check says that it is")
		}
	case s.says("empty") && op.Not && plain.IsAbsence():
		return errors.New("the step says that it is empty, and the check says that it is not")
	case c.negated && !absent:
		if len(c.literals) == 0 && deniesInWords(s.fill(op.Value)) { // "No results found" shows that there are none
			return nil
		}
		return errors.New("the step is negative, so the check must be too: set not, or expect a count of 0")
	case !c.negated && absent && !s.says(emptyWords) && s.Quantifier != "at most" && s.Quantifier != "fewer than" && !spellsEmpty(c):
		return errors.New("the step is positive, so the check must be too")
	case absent && !c.negated && op.Kind != plan.CheckCount && s.touches(plan.Op{Kind: op.Kind, Value: op.Value}, c) && !s.says("closed closes removed deleted dismissed cleared") && !spellsEmpty(c):
		return errors.New("the step expects that text, and the check denies it")
	}
	if absent {
		return s.denial(op, c)
	}
	return nil
}

func spellsEmpty(c claim) bool {
	return slices.ContainsFunc(c.literals, func(l wording.Literal) bool { return l.Text == "" || l.Number && l.Text == "0" })
}

func deniesInWords(text string) bool {
	return slices.ContainsFunc(wording.Tokenize(text), func(t wording.Token) bool {
		return lexicon.IsNegative(t.Word) || t.Word == "empty" || t.Word == "0"
	})
}

func (s *Step) statePolarity(op plan.Op, c claim) error {
	claimed := stateWords[op.Name]
	claimed.is = claimed.is != op.Not
	named := false
	for word := range s.words {
		if said, ok := stateWords[word]; ok && said.state == claimed.state {
			if named = true; said.is != c.negated == claimed.is {
				return nil
			}
		}
	}
	denies := op.Not || op.Name == "disabled" || op.Name == "readonly"
	switch {
	case named, c.negated && !denies && !s.says(offWords), !c.negated && op.Not && !s.says(offWords):
		return fmt.Errorf("the check says that %s, which is the opposite of the step", op)
	case c.negated && s.says("visible shown displayed listed present see appear appears exist exists"):
		return errors.New("the step says that it is not there, which no state shows")
	}
	return nil
}

// denial refuses an absence of something that the step does not speak of,
// since any page lacks most texts.
func (s *Step) denial(op plan.Op, c claim) error {
	denied := []string{op.Value}
	if op.Kind == plan.CheckVisible || op.Kind == plan.CheckCount {
		denied = []string{op.Target.Name, op.Target.Text}
	}
	denied = slices.DeleteFunc(denied, func(text string) bool { return text == "" })
	for _, text := range denied {
		spelled := slices.ContainsFunc(c.literals, func(l wording.Literal) bool { return strings.EqualFold(s.fill(l.Text), s.fill(text)) })
		if len(c.literals) > 0 && !spelled && !textmatch.Mentions(s.fill(s.Text), s.fill(text)) {
			return fmt.Errorf("the step does not deny %q: deny just its own words", text)
		}
	}
	return nil
}

var quantifiers = map[string]plan.Match{"at least": plan.AtLeast, "at most": plan.AtMost, "more than": plan.MoreThan, "fewer than": plan.FewerThan}

// quantity refuses a comparison that is looser than the step's.
func (s *Step) quantity(op plan.Op, c claim) error {
	hasNumber := slices.ContainsFunc(c.literals, func(l wording.Literal) bool { return l.Number })
	match, inexact := quantifiers[s.Quantifier]
	compares := slices.Contains([]plan.Match{plan.AtLeast, plan.AtMost, plan.MoreThan, plan.FewerThan}, op.Match)
	switch {
	case !hasNumber:
	case compares && !inexact && !s.says("over above under below greater higher lower exceeds minimum maximum between"):
		return errors.New("the step gives an exact number, so the check must be exact")
	case compares && inexact && op.Match != match, !compares && (match == plan.MoreThan || match == plan.FewerThan):
		return fmt.Errorf("the step says %q, so the check must use match %q", s.Quantifier, match)
	case op.Kind == plan.CheckCount && !s.touches(plan.Op{Kind: op.Kind, Value: op.Value}, c) && op.Value != "0":
		return errors.New("the count must be the step's number")
	}
	return nil
}
