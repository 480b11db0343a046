package healer

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/openqa-go/openqa/internal/core/lexicon"
)

// A relation is how a new name stands to an old one, from worst to best.
type relation int

const (
	opposed   relation = iota // another meaning
	unrelated                 // the words do not say
	unnamed                   // one or both have no name
	extended                  // harmless-looking words came or went
	reworded                  // synonyms and fillers
	same                      // but for case and punctuation
)

var (
	wordForm    = regexp.MustCompile(`\{\{[^{}]*\}\}|(?:\B[-+−])?\d+(?:[.,]\d+)*\pL*|[\pL\pM][\pL\pM\d]*(?:\+\+|#)?|[\p{Sc}%]`)
	valueForm   = regexp.MustCompile(`[\d{%\p{Sc}]`)
	contraction = strings.NewReplacer("n't", "nt", "n’t", "nt")
)

// A phrase is a name made ready to compare.
type phrase struct {
	words []string // in lower case; a name of symbols alone is one word
	terms []string // the words that carry meaning, with synonyms folded
}

func splitWords(text string) []string {
	text = strings.ToLower(norm.NFKC.String(text))
	return wordForm.FindAllString(contraction.Replace(text), -1)
}

func newPhrase(text string) phrase {
	p := phrase{words: splitWords(text)}
	if len(p.words) == 0 {
		p.words = strings.Fields(text)
	}
	p.terms = lexicon.Terms(p.words)
	return p
}

// codePhrase reads the words in an id or a class, such as "saveDraft-btn".
func codePhrase(code string) phrase { return newPhrase(lexicon.SplitCamel(code)) }

func (p phrase) empty() bool { return len(p.words) == 0 }

func (p phrase) equal(q phrase) bool {
	return strings.Join(p.words, "") == strings.Join(q.words, "") && slices.Equal(p.numbers(), q.numbers())
}

func (p phrase) numbers() []string {
	return slices.DeleteFunc(slices.Clone(p.words), func(w string) bool { return !isValue(w) })
}

// relate compares two names. Context holds the words of the row or form around
// them: "Remove" may become "Remove Fern" in the row of the fern.
func relate(was, now phrase, context []string) relation {
	switch {
	case hasAny(without(was.words, now.words), isPlaceholder):
		return opposed // the step's data picks the element
	case was.empty() || now.empty():
		return unnamed
	case was.equal(now):
		return same
	case len(was.terms) == 0 || len(now.terms) == 0:
		return unrelated
	}
	gone, come := without(was.terms, now.terms), without(now.terms, was.terms)
	changed := slices.Concat(gone, come)
	kept := without(was.terms, gone)
	switch {
	case len(changed) == 0 && !slices.Equal(was.terms, now.terms) && slices.Contains(was.words, "to"):
		return opposed // "Euros to dollars"
	case len(changed) == 0:
		return reworded
	case len(changed) == 2 && len(gone) == 1 && (gone[0]+"s" == come[0] || come[0]+"s" == gone[0]) && !hasAny(was.terms, isVerb):
		return reworded // a plural; with a verb it may act on more
	case clash(gone, come), isSymbol(was) && isSymbol(now):
		return opposed
	case len(kept) == 0:
		if hasAny(gone, lexicon.Qualifies) && hasAny(come, lexicon.Qualifies) || hasAny(changed, isSweeping) || hasAny(gone, isValue) && hasAny(come, isValue) {
			return opposed
		}
		return unrelated
	case hasAny(changed, lexicon.Qualifies), hasAny(changed, lexicon.IsState):
		return opposed
	case len(without(changed, context)) == 0 && !hasAny(changed, isVerb) && (len(gone) == 0 || len(come) == 0):
		return extended
	case hasAny(changed, isValue):
		return opposed
	case len(gone) > 0 && len(come) > 0:
		if hasAny(gone, isVerb) && hasAny(come, isVerb) && len(changed) == 2 {
			return unrelated // two verbs of a family, done to the same thing
		}
		return opposed // "Delete comment", "Delete post"
	case len(changed) == 1 && lexicon.Family(changed[0]) == "show" && !hasAny(kept, isVerb):
		return reworded // "View basket"
	case hasAny(changed, isVerb), hasAny(was.terms, lexicon.IsDestructive):
		return opposed // "Save and close"; "Delete account"
	case !hasAny(kept, isVerb) && len(kept) < 2:
		return unrelated // "Name" and "Company name" may or may not be one field
	case !hasAny(changed, isSpecific), onlyMoves(kept, was, now):
		return extended // "Save profile"
	case hasAny(without(now.words, was.words), lexicon.Links):
		return opposed // "Subscribe to premium"
	}
	return unrelated // "Buy Fern" and "Buy Fern XL"
}

// onlyMoves reports whether a verb does the same whatever follows it: "Search
// plants", "Continue to payment".
func onlyMoves(kept []string, was, now phrase) bool {
	onward := slices.Contains(was.words, "to") || slices.Contains(now.words, "to")
	return len(kept) == 1 && (kept[0] == "search" || onward && (kept[0] == "continue" || kept[0] == "previous"))
}

func contradict(was, now []string) bool { return clash(without(was, now), without(now, was)) }

// clash reports whether the words that came contradict those that went.
func clash(gone, come []string) bool {
	var kinds [2][]string
	for side, words := range [][]string{gone, come} {
		for _, word := range words {
			if isVerb(word) {
				kinds[side] = append(kinds[side], lexicon.Family(word))
			}
		}
	}
	if len(kinds[0]) > 0 && len(kinds[1]) > 0 && len(without(kinds[0], kinds[1]))+len(without(kinds[1], kinds[0])) > 0 {
		return true
	}
	for _, a := range gone {
		for _, b := range come {
			if lexicon.Opposed(a, b) {
				return true
			}
		}
	}
	return false
}

func isVerb(word string) bool { return lexicon.Family(word) != "" }
func isDeed(word string) bool { return isVerb(word) && lexicon.Family(word) != "show" }
func isSweeping(word string) bool {
	return word == "all" || lexicon.Denies(word) || lexicon.IsDestructive(word)
}
func isSpecific(word string) bool    { return !lexicon.IsGeneric(word) }
func isPlaceholder(word string) bool { return strings.HasPrefix(word, "{{") }
func isValue(word string) bool       { return valueForm.MatchString(word) }
func isSymbol(p phrase) bool         { return !wordForm.MatchString(strings.Join(p.words, "")) }

func hasAny(words []string, is func(string) bool) bool { return slices.ContainsFunc(words, is) }

func without(words, others []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(w string) bool { return slices.Contains(others, w) })
}

// overlap is the Dice coefficient of two sets of words.
func overlap(a, b []string) float64 {
	if len(a) == 0 || len(b) == 0 {
		return 0
	}
	return 2 * float64(len(a)-len(without(a, b))) / float64(len(a)+len(b))
}

func distinct(words []string) []string { return slices.Compact(slices.Sorted(slices.Values(words))) }
