// Package lexicon holds what the product knows of everyday interface English:
// the words that deny, and the words that controls are named with. Every
// package that needs such a list takes it from here.
package lexicon

import (
	"regexp"
	"strings"
	"unicode"
)

// A Set is a set of lower-case words.
type Set map[string]bool

// Words returns the set of the words in list, which spaces divide.
func Words(list string) Set {
	set := Set{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

var camelHump = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

// SplitCamel puts spaces between the words of a name such as "saveDraft".
func SplitCamel(code string) string { return camelHump.ReplaceAllString(code, "$1 $2") }

// split returns the words of text in lower case. An apostrophe stays in its word.
func split(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return !unicode.IsLetter(r) && r != '\'' && r != '’'
	})
}
