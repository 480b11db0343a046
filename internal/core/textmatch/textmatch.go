// Package textmatch compares what a page shows with what a check expects,
// the way a person would: "1 plant" is not in "11 plants".
package textmatch

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/openqa-go/openqa/internal/core/plan"
)

var typography = strings.NewReplacer("‘", "'", "’", "'", "“", `"`, "”", `"`, "…", "...", "−", "-", "\u00ad", "", "\u200b", "", "\ufeff", "")

// Fold returns text with its white space and typographic variants folded.
func Fold(text string) string {
	return strings.Join(strings.Fields(typography.Replace(norm.NFC.String(text))), " ")
}

// Compare reports whether actual stands to expected as match says. Line ends
// in actual part one block of the page from the next.
func Compare(actual string, match plan.Match, expected string) (bool, error) {
	text, part := Fold(actual), Fold(expected)
	switch match {
	case plan.Equals:
		return text == part, nil
	case plan.Contains:
		return Index(text, part) >= 0, nil
	case plan.Shows:
		return shows(actual, part), nil
	case plan.StartsWith:
		return Index(text, part) == 0, nil
	case plan.EndsWith:
		return part != "" && strings.HasSuffix(text, part) && bounded(text, len(text)-len(part), len(text)), nil
	case plan.Present:
		return text != "", nil
	case plan.Regexp:
		pattern, err := regexp.Compile(expected)
		if err != nil {
			return false, fmt.Errorf("the pattern is not a regular expression: %w", err)
		}
		return pattern.MatchString(text), nil
	}
	limit, ok := Number(part)
	if !ok {
		return false, fmt.Errorf("%q is not a number", expected)
	}
	number, ok := Number(text)
	return ok && CompareNumbers(number, match, limit), nil
}

// CompareNumbers reports whether actual stands to expected as match says.
func CompareNumbers(actual float64, match plan.Match, expected float64) bool {
	switch match {
	case plan.AtLeast:
		return actual >= expected
	case plan.AtMost:
		return actual <= expected
	case plan.MoreThan:
		return actual > expected
	case plan.FewerThan:
		return actual < expected
	}
	return actual == expected
}

var numberPattern = regexp.MustCompile(`(^-|[^\pL\pN]-)?\p{Sc}?(\d{1,3}(?:,\d{3})+\b|\d+)(\.\d+)?`)

// Numbers returns the numbers that text holds, by value.
func Numbers(text string) []float64 {
	var numbers []float64
	for _, m := range numberPattern.FindAllStringSubmatch(Fold(text), -1) {
		if n, err := strconv.ParseFloat(strings.ReplaceAll(m[2], ",", "")+m[3], 64); err == nil {
			if m[1] != "" {
				n = -n
			}
			numbers = append(numbers, n)
		}
	}
	return numbers
}

// Number returns the number in text, if it holds exactly one.
func Number(text string) (float64, bool) {
	if numbers := Numbers(text); len(numbers) == 1 {
		return numbers[0], true
	}
	return 0, false
}

// Index returns where part first stands in text on word and number
// boundaries, or -1. An empty part stands nowhere.
func Index(text, part string) int { return indexFrom(text, part, 0) }

// Mentions reports whether part stands in text, whatever their case.
func Mentions(text, part string) bool {
	return Index(strings.ToLower(Fold(text)), strings.ToLower(Fold(part))) >= 0
}

func indexFrom(text, part string, from int) int {
	for part != "" && from <= len(text) {
		i := strings.Index(text[from:], part)
		if i < 0 {
			break
		}
		if bounded(text, from+i, from+i+len(part)) {
			return from + i
		}
		from += i + 1
	}
	return -1
}

// Replace returns text with each whole occurrence of part replaced.
func Replace(text, part, with string) string {
	for at := Index(text, part); at >= 0; at = indexFrom(text, part, at+len(with)) {
		text = text[:at] + with + text[at+len(part):]
	}
	return text
}

var (
	negation     = regexp.MustCompile(`(?i)(\b(not|no|never|no longer|not yet)|n't) $|\b(non|un)-$`)
	numberStart  = regexp.MustCompile(`^\p{Sc}?\d`)
	numberBefore = regexp.MustCompile(`\d[.,:/-]$|(^|[^\pL\pN])(-\p{Sc}?|\p{Sc}-|\.)$`)
	numberAfter  = regexp.MustCompile(`^[.,:/-]\d`)
)

func shows(actual, part string) bool {
	var lines []string
	for line := range strings.Lines(actual) {
		if line = Fold(line); line != "" {
			lines = append(lines, line)
		}
	}
	text, blocks := strings.Join(lines, " "), strings.Join(lines, "\n")
	for at := Index(text, part); at >= 0; at = indexFrom(text, part, at+1) {
		if !negation.MatchString(blocks[max(0, at-12):at]) {
			return true
		}
	}
	return false
}

// bounded reports whether text[start:end] neither starts nor ends in the
// middle of a word or a number.
func bounded(text string, start, end int) bool {
	part, before, after := text[start:end], text[max(0, start-8):start], text[end:]
	first, _ := utf8.DecodeRuneInString(part)
	last, _ := utf8.DecodeLastRuneInString(part)
	previous, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	switch {
	case isWord(first) && isWord(previous), isWord(last) && isWord(next):
		return false
	case numberStart.MatchString(part) && numberBefore.MatchString(before):
		return false
	}
	return !unicode.IsDigit(last) || !numberAfter.MatchString(after[:min(len(after), 2)])
}

// isWord reports whether r is part of a word in a script that parts its
// words with spaces.
func isWord(r rune) bool {
	return unicode.In(r, unicode.L, unicode.N, unicode.M) &&
		!unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer)
}

// InOrder reports whether the parts all stand in text, and whether each first
// does so after the one before.
func InOrder(text string, parts []string) (present, ordered bool) {
	text = Fold(text)
	last := -1
	ordered = true
	for i, part := range parts {
		part = Fold(part)
		// A part that lies within another ("Fern" in "Fern food") is not counted there.
		masked := text
		for _, other := range parts {
			if other = Fold(other); other != part && Index(other, part) >= 0 {
				masked = Replace(masked, other, strings.Repeat("\x00", len(other)))
			}
		}
		from := 0
		if i > 0 && Fold(parts[i-1]) == part {
			from = last + 1
		}
		at := indexFrom(masked, part, from)
		if at < 0 {
			return false, false
		}
		ordered, last = ordered && at > last, at
	}
	return true, ordered
}
