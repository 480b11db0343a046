package grounding

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/english/wording"
)

// These rules catch a Plan that is plainly beside the point of words that the
// step does not quote. They cannot tell that one is to the point.

var vague = wording.Words(`my me our your as by from into up out off over about some any already just also button link
	field box message label heading title`)

// stems returns the telling words of text, without their endings.
func stems(text string) []string {
	var found []string
	for _, word := range strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) }) {
		if filler[word] && word != "check" || vague[word] || len(word) < 2 {
			continue
		}
		for _, ending := range []string{"s", "ing", "ed", "e"} {
			if stem := strings.TrimSuffix(word, ending); len(stem) > 2 {
				word = stem
			}
		}
		if n := len(word); n > 3 && word[n-1] == word[n-2] {
			word = word[:n-1]
		}
		found = append(found, word)
	}
	return found
}

// echoes reports whether the step has some of the telling words of text, and whether it has all.
func (s *Step) echoes(text string) (some, all bool) {
	own, words := stems(s.fill(s.Text)), stems(s.fill(text))
	others := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(own, word) })
	return len(others) < len(words), len(words) > 0 && len(others) == 0
}

// Shares returns how many of the telling words of text the step has.
func (s *Step) Shares(text string) int {
	own := stems(s.fill(s.Text))
	return len(slices.DeleteFunc(stems(text), func(word string) bool { return !slices.Contains(own, word) }))
}

var (
	tickWords = wording.Words("checked ticked")
	copulas   = wording.Words("is are was were been")
)

// substance refuses a check that finds only the step's subject, and leaves
// out what the step says of it.
func (s *Step) substance(op plan.Op, c claim) error {
	if s.Kind != wording.Check || len(s.claims) > 1 || c.negated || op.Not || op.Kind != plan.CheckText && op.Kind != plan.CheckVisible {
		return nil
	}
	found := op.Value
	if op.Kind == plan.CheckVisible {
		found = op.Target.Name + " " + op.Target.Text
	}
	tokens := wording.Tokenize(s.Text)
	verb := slices.IndexFunc(tokens, func(t wording.Token) bool { return copulas[t.Word] })
	if verb < 1 || verb+1 == len(tokens) || tokens[0].Word == "there" || op.Target != nil && op.Target.State != "" {
		return nil
	}
	subject, predicate := stems(s.fill(s.Text[:tokens[verb].Start])), stems(s.fill(s.Text[tokens[verb].Start:]))
	words := stems(s.fill(found))
	if len(words) == 0 || slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(subject, word) || slices.Contains(predicate, word) }) {
		return nil
	}
	if tickWords[tokens[verb+1].Word] {
		return errors.New("the step says that it is ticked, which a text does not show: check its state")
	}
	if len(c.literals) == 0 && len(predicate) > 0 && !presence.In(tokens[verb:]) {
		return fmt.Errorf("that %q shows is not what the step says of it", strings.TrimSpace(found))
	}
	return nil
}

// presence are the words of a step that claims just that its subject is there.
var presence = wording.Words(`shown displayed visible present listed there here offered available rendered loaded open
	opened added created saved showing among on in`)
