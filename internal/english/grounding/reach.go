package grounding

import (
	"errors"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/lexicon"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/textmatch"
	"github.com/openqa-go/openqa/internal/english/wording"
)

// Any text is absent from most places, so a denial proves something only if it
// looks where the step says, or everywhere.

// roleWords are the words by which a step speaks of a role, besides its name.
var roleWords = map[string]string{
	"listitem": "item items", "textbox": "field fields input box", "searchbox": "field input box", "combobox": "dropdown select",
	"img": "image images picture icon", "dialog": "modal popup", "alertdialog": "dialog modal popup", "banner": "header",
	"contentinfo": "footer", "navigation": "nav menu", "complementary": "sidebar", "menuitem": "menu", "columnheader": "column",
}

func (s *Step) saysRole(role string) bool { return s.says(role + " " + role + "s " + roleWords[role]) }

// denied returns the quoted text that op says is absent, if there is one.
func (s *Step) denied(op plan.Op) (string, bool) {
	texts := []string{op.Value}
	if op.Kind == plan.CheckVisible || op.Kind == plan.CheckCount {
		texts = []string{op.Target.Name, op.Target.Text}
	}
	for _, text := range texts {
		if text != "" && op.IsAbsence() && slices.ContainsFunc(s.Literals, func(l wording.Literal) bool {
			return !l.Number && l.Text != "" && textmatch.Mentions(s.fill(text), s.fill(l.Text))
		}) {
			return text, true
		}
	}
	return "", false
}

// names reports whether the step speaks of the element t, apart from the text denied.
func (s *Step) names(t *plan.Target, denied string) (named bool) {
	own := stems(strings.Replace(strings.ToLower(s.fill(s.Text)), strings.ToLower(s.fill(denied)), " ", 1))
	t.Walk(func(t *plan.Target) {
		about := []string{t.Name, t.Text, t.Column, t.TestID, t.CSS}
		if f := t.Fingerprint; f != nil {
			about = append(about, f.Name, f.Row, f.Region, f.ID, f.Class, f.Field, f.Placeholder)
		}
		text := s.fill(lexicon.SplitCamel(strings.Join(about, " ")))
		only := t.Role != "" && t.Name+t.Text == "" && t.In == nil && t.Near == nil && t.Nth == 0 // the page has no other
		named = named || only && (t.Role == "main" || s.saysRole(t.Role)) || t.Nth != 0 && s.Positional ||
			slices.ContainsFunc(stems(text), func(word string) bool { return slices.Contains(own, word) }) ||
			slices.ContainsFunc(s.Literals, func(l wording.Literal) bool {
				return l.Text != "" && !textmatch.Mentions(s.fill(denied), s.fill(l.Text)) && textmatch.Mentions(text, s.fill(l.Text))
			})
	})
	return named
}

// Widen returns a denial of a quoted text without the scope, role, state and
// way of matching that the step does not speak of. That can only make it
// stricter. Any other operation is returned as it is.
func (s *Step) Widen(op plan.Op) plan.Op {
	text, ok := s.denied(op)
	if !ok {
		return op
	}
	op = op.Clone()
	switch t := op.Target; op.Kind {
	case plan.CheckText:
		if t != nil && !s.names(t, text) {
			op.Target = nil
		}
		byWords := op.Match == plan.Shows && !s.says("contain contains include includes")
		if !byWords && !s.says("start starts begin begins end ends match matches pattern") {
			op.Match = plan.Contains
		}
	case plan.CheckVisible, plan.CheckCount:
		if op.Kind == plan.CheckCount && (op.Not || op.Match != plan.Equals) {
			break // a bound on how many, not a denial
		}
		if t.In != nil && !s.names(t.In, text) {
			t.In = nil
		}
		if t.State != "" && !slices.ContainsFunc(wording.Tokenize(s.Text), func(t wording.Token) bool { return stateWords[t.Word].state != "" }) && !s.says(offWords) {
			t.State = ""
		}
		if t.Role != "" && t.State == "" && !s.saysRole(t.Role) {
			t.Role, t.Name, t.Text = "", text, ""
		}
	}
	return op
}

// reach refuses a denial of a quoted text that looks somewhere else than the step says.
func (s *Step) reach(op plan.Op) error {
	text, ok := s.denied(op)
	if !ok {
		return nil
	}
	words := op.Kind.Definition().Cues
	if words != "" && !s.says(words) && (op.Target == nil || !s.names(op.Target, text)) || s.Widen(op).String() != op.String() {
		return errors.New("the step does not speak of where that check looks: check that the page does not show the text")
	}
	return nil
}
