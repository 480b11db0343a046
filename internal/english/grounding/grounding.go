// Package grounding decides whether a Plan that a model chose says what its
// step says. It reads only the words and the Plan, never the model's account.
package grounding

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/textmatch"
	"github.com/openqa-go/openqa/internal/english/wording"
)

// A Step is a step's words, ready to hold operations against.
type Step struct {
	wording.Reading
	Text string

	values *placeholder.Values
	words  wording.Set // outside quotes
	claims []claim
}

// Read prepares a step whose placeholders have the given values.
func Read(text string, declared wording.Declared, values *placeholder.Values) *Step {
	s := &Step{Reading: wording.Read(text, declared), Text: text, values: values, words: wording.Set{}}
	tokens := wording.Tokenize(text)
	for _, t := range tokens {
		s.words[t.Word] = true
	}
	s.claims = claimsOf(s.Reading, tokens)
	return s
}

// fill fills what it can: a missing value is the executor's to report.
func (s *Step) fill(text string) string {
	if filled, err := s.values.Fill(text); err == nil {
		return filled
	}
	return text
}

func (s *Step) says(words string) bool {
	return slices.ContainsFunc(strings.Fields(words), func(w string) bool { return s.words[w] })
}

func (s *Step) saysAny(words wording.Set) bool { return words.In(wording.Tokenize(s.Text)) }

// MayAct reports whether the step may change the page.
func (s *Step) MayAct() bool { return s.Kind != wording.Check && !s.Wait }

// MayCheck reports whether the step has anything to check.
func (s *Step) MayCheck() bool { return s.Kind != wording.Action || s.Wait }

// Admit returns nil if op is a check that the step asks for, given the
// operations that succeeded before it. Otherwise it says what is amiss.
func (s *Step) Admit(op plan.Op, before plan.Plan) error {
	var first error
	for _, c := range s.open(before) {
		err := s.grounds(op, c)
		if err == nil {
			return nil
		}
		if first == nil || s.touches(op, c) {
			first = err
		}
	}
	return first // nil when every claim is met: a further check can only fail the step
}

// AdmitTool is Admit for a call of a tool that checks. What the tool makes of
// its arguments is not known, so it cannot be trusted with a denial.
func (s *Step) AdmitTool(op plan.Op) error {
	for _, c := range s.claims {
		if s.toolCovers(plan.Plan{op}, c) {
			return nil
		}
	}
	if s.claims[0].negated {
		return errors.New("the step denies a text, which only a browser_verify tool can check")
	}
	return fmt.Errorf("the step says %s, and the tool's arguments must have that", s.claims[0])
}

// open returns the claims that p has not met.
func (s *Step) open(p plan.Plan) []claim {
	return slices.DeleteFunc(slices.Clone(s.claims), func(c claim) bool {
		return slices.ContainsFunc(p, func(op plan.Op) bool { return op.Kind.IsCheck() && !op.Optional && s.grounds(op, c) == nil })
	})
}

// A Tally says what a Plan's tool calls amount to, which only the caller knows.
type Tally struct{ Actions, Checks int }

// Missing returns nil if p, every operation of which succeeded, is enough to
// pass the step. Otherwise it says what is lacking.
func (s *Step) Missing(p plan.Plan, tools Tally) error {
	firstAction := slices.IndexFunc(p, func(op plan.Op) bool { return s.counts(op) })
	acted, checked := firstAction >= 0 || tools.Actions > 0, p.HasCheck() || tools.Checks > 0
	switch {
	case s.Question:
		return errors.New("the step asks a question and claims nothing, so it cannot pass: say what is expected")
	case !s.MayAct() && slices.ContainsFunc(p, func(op plan.Op) bool { return op.Kind != plan.Tool && op.Kind.ChangesPage() }):
		return errors.New("the step only checks or waits, and may not change the page")
	case (s.Kind == wording.Action && !s.Wait || s.Kind == wording.Both) && !acted && !s.Optional:
		return errors.New("no action has succeeded")
	case (s.Kind == wording.Check || s.Kind == wording.Both || s.Wait && s.spellsOut()) && !checked:
		return errors.New("no check has held")
	case s.Kind == wording.Open && !acted && !checked && !s.Optional:
		return errors.New("no action has succeeded and no check has held")
	case s.Kind == wording.Both && firstAction >= 0 && s.actsFirst() && !p[firstAction:].HasCheck() && tools.Checks == 0:
		return errors.New("no check has held after the action")
	}
	if checked && (s.Kind != wording.Open || !acted) {
		for _, c := range s.open(p) {
			if tools.Checks == 0 || !s.toolCovers(p, c) {
				return fmt.Errorf("nothing has checked %s", c)
			}
		}
	}
	if s.isUniversal() && tools.Checks == 0 && !bounds(p) {
		return fmt.Errorf("%q also claims that there are no others: add a count, or a check that the others are absent", s.Quantifier)
	}
	return nil
}

// counts reports whether op is an action of the kind that a step can mean.
// Waiting, scrolling, hovering and entering a field are that only where the step says so.
func (s *Step) counts(op plan.Op) bool {
	switch cues := op.Kind.Definition().Cues; {
	case op.Kind.Is(plan.Incidental):
		return cues != "" && (s.Kind == wording.Open || s.says(cues))
	case op.Kind == plan.Click:
		return !textRoles[roleOf(op)] || s.Kind == wording.Open || s.saysAny(entering)
	}
	return !op.Kind.IsCheck()
}

var (
	textRoles = wording.Words("textbox searchbox spinbutton")
	entering  = wording.Verbs(`click double-click right-click tap press hit push touch select choose focus cursor caret
		open show bring reveal expand activate trigger start begin leave`)
)

func (s *Step) spellsOut() bool {
	return slices.ContainsFunc(s.Literals, func(l wording.Literal) bool { return !l.Number })
}

func (s *Step) actsFirst() bool {
	for _, t := range wording.Tokenize(s.Text) {
		if t.Word == "and" || t.Word == "then" || t.Word == "," {
			return wording.Read(s.Text[:t.Start], wording.Undeclared).Kind != wording.Check
		}
	}
	return true
}

func (s *Step) isUniversal() bool {
	return s.Kind == wording.Check && !s.Negated && slices.Contains([]string{"only", "all", "each"}, s.Quantifier)
}

// bounds reports whether p says something of a whole set, not of one member.
func bounds(p plan.Plan) bool {
	checks := 0
	for _, op := range p {
		if op.Kind == plan.CheckCount || op.IsAbsence() || op.Kind == plan.CheckText && op.Target != nil && op.Match == plan.Equals {
			return true
		}
		if op.Kind.IsCheck() {
			checks++
		}
	}
	return checks > 2
}

func (s *Step) toolCovers(p plan.Plan, c claim) bool {
	return (!c.negated || len(c.literals) == 0) && slices.ContainsFunc(p, func(op plan.Op) bool {
		return op.Kind == plan.Tool && !slices.ContainsFunc(c.literals, func(l wording.Literal) bool { return !s.holds(op, l) })
	})
}

// Unused returns the quoted texts of the clauses that may act which no
// operation of p types, names or lies beside.
func (s *Step) Unused(p plan.Plan) []string {
	var unused []string
	for _, l := range s.Literals {
		if l.InCheck && s.Kind != wording.Open || l.Number || s.Wait || s.Kind == wording.Check || strings.TrimSpace(l.Text) == "" {
			continue
		}
		used := slices.ContainsFunc(p, func(op plan.Op) bool {
			nearby := op.Target != nil && op.Target.Fingerprint != nil && op.Target.Fingerprint.Row == "" &&
				textmatch.Mentions(s.fill(op.Target.Fingerprint.Nearby), s.fill(l.Text)) && op.Target.Fingerprint.Name == ""
			return nearby || s.holds(op, l)
		})
		if !used {
			unused = append(unused, l.Text)
		}
	}
	return unused
}

var filler = wording.Words(`a an the i we user it its is are be been was were has have should must can will that this there
	verify check assert expect ensure confirm validate make sure see sees show shows shown showing display displays displayed
	visible present appear appears contain contains read reads say says page screen on in at to of with and now still text
	not no longer does do wait until for exactly then`)

// Interpreted reports whether the checks of p rest on a model's reading of
// words that grounding cannot vouch for.
func (s *Step) Interpreted(p plan.Plan) bool {
	checks := slices.DeleteFunc(slices.Clone(p), func(op plan.Op) bool { return !op.Kind.IsCheck() })
	if slices.ContainsFunc(p, func(op plan.Op) bool { return op.Kind == plan.Tool }) && s.MayCheck() {
		return true
	}
	if len(checks) == 0 {
		return false
	}
	if s.Kind != wording.Check || s.Compares || slices.ContainsFunc(s.claims, func(c claim) bool { return len(c.literals) == 0 }) {
		return true
	}
	english := checks.String()
	for word := range s.words {
		_, isNumber := wording.Cardinal(word)
		if len(word) > 1 && !isNumber && !filler[word] && !textmatch.Mentions(english, word) && !textmatch.Mentions(english, strings.TrimSuffix(word, "s")) {
			return true
		}
	}
	return false
}
