// Package textmatch compares what a page shows with what a check expects,
// the way a person would: "1 plant" is not in "11 plants".
//
// In a page's text, a line end parts one block from the next, and a tab parts
// things that stand in one row, such as a table's cells.
//
// The rules are in words.go, number.go and url.go. Exported tests get a copy of
// those three files, so they import only the standard library. The page script
// gets Patterns. testdata/cases.json holds all three to the same verdicts.
package textmatch

import (
	"embed"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/openqa-go/openqa/internal/core/lexicon"
	"github.com/openqa-go/openqa/internal/core/plan"
)

// Rules is the source of the rules, for exported tests.
//
//go:embed words.go number.go url.go
var Rules embed.FS

// What the rules need from outside the standard library.
var (
	denyingWords = strings.Join(lexicon.Denials(), "|")
	composed     = norm.NFC.String
)

// Fold returns text with its white space and typographic variants folded.
func Fold(text string) string { return fold(text) }

// Compare reports whether actual stands to expected as match says. A text that
// does not hold one clear number fails every comparison of numbers.
func Compare(actual string, match plan.Match, expected string) (bool, error) {
	return fitsText(actual, string(match), expected)
}

// Refutes reports whether actual makes a negated check false. It finds more
// than Compare: Shows in any case and in a denial too, and Contains as mere characters.
func Refutes(actual string, match plan.Match, expected string) (bool, error) {
	return refutesText(actual, string(match), expected)
}

// CompareURL is Compare for addresses. An expected path is compared with the
// path, on its slashes, so that "/pots" is in neither "/pots-old" nor
// "/login?next=/pots". The query and the fragment count only where expected
// has them, except that a fragment which is a route ("#/active") is a path.
func CompareURL(actual string, match plan.Match, expected string) (bool, error) {
	return fitsURL(actual, string(match), expected)
}

// RefutesURL is Refutes for addresses.
func RefutesURL(actual string, match plan.Match, expected string) (bool, error) {
	return refutesURL(actual, string(match), expected)
}

// ComparesNumbers reports whether match is one of the four that order numbers.
func ComparesNumbers(match plan.Match) bool { return ordersNumbers(string(match)) }

// CompareNumbers reports whether actual stands to expected as match says.
func CompareNumbers(actual float64, match plan.Match, expected float64) bool {
	return fitsNumber(actual, string(match), expected)
}

// Numbers returns the clear numbers that text holds, by value.
func Numbers(text string) []float64 {
	numbers, _ := numbersIn(text, "")
	return numbers
}

// Number returns the number in text, if it holds exactly one.
func Number(text string) (float64, bool) {
	n, err := ReadNumber(text, "")
	return n, err == nil
}

// ReadNumber returns the one number in a text of the given language, which is
// a tag such as "de-CH", or empty. The error says why there is no such number.
func ReadNumber(text, language string) (float64, error) { return oneNumber(text, language) }

// FormatNumber writes n with no thousands marks, and without the noise that arithmetic leaves.
func FormatNumber(n float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(n, 'f', 6, 64), 64)
	return strconv.FormatFloat(rounded+0, 'f', -1, 64)
}

// Index returns where part first stands in text on word and number
// boundaries, or -1. An empty part stands nowhere.
func Index(text, part string) int { return indexFrom(text, part, 0) }

// Mentions reports whether part stands in text, whatever their case.
func Mentions(text, part string) bool {
	return Index(strings.ToLower(fold(text)), strings.ToLower(fold(part))) >= 0
}

// Replace returns text with each whole occurrence of part replaced.
func Replace(text, part, with string) string { return replaceWhole(text, part, with) }

// Places returns where each of the parts first stands in text, or nil unless they all do.
func Places(text string, parts []string) []int { return placesOf(text, parts) }

// Patterns returns the regular expressions of the word rules by name, in a
// syntax that JavaScript shares.
func Patterns() map[string]string {
	return map[string]string{
		"invisible":    invisibleMark.String(),
		"word":         wordCharacter.String(),
		"unspaced":     unspacedCharacter.String(),
		"numberStart":  splitsAtStart.String(),
		"numberEnd":    splitsAtEnd.String(),
		"addressSplit": splitsAddress.String(),
		"denial":       denial.String(),
		"answeredNo":   answeredNo.String(),
	}
}
