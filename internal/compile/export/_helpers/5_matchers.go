package helpers

import (
	"fmt"
	"slices"
	"strings"
)

// A matcher judges a text.
type matcher struct {
	says string
	fits func(text string) bool
}

// composed stands in for Unicode normalisation, which the page does as its text is read.
func composed(text string) string { return text }

// byRule returns the matcher that compares as a rule such as fitsText does.
func byRule(rule func(actual, match, expected string) (bool, error), match, says, want string) matcher {
	return matcher{says + ` "` + want + `"`, func(text string) bool {
		fits, err := rule(text, match, want)
		if err != nil {
			panic(err) // a bad pattern or limit must not pass for a mismatch
		}
		return fits
	}}
}

func equals(want string) matcher { return byRule(fitsText, "", "is", want) }

// contains wants whole words and numbers: "1 plant" is not in "11 plants", nor "$4" in "$4.50".
func contains(want string) matcher { return byRule(fitsText, "contains", "contains", want) }

// shows is contains, except that "Not paid" does not show "paid".
func shows(want string) matcher { return byRule(fitsText, "shows", "shows", want) }

// hasCharacters finds want anywhere, in any case.
func hasCharacters(want string) matcher { return byRule(refutesURL, "contains", "contains", want) }

func startsWith(want string) matcher { return byRule(fitsText, "starts_with", "starts with", want) }

func endsWith(want string) matcher { return byRule(fitsText, "ends_with", "ends with", want) }

func matches(pattern string) matcher { return byRule(fitsText, "regexp", "matches", pattern) }

func atLeast(limit string) matcher { return byRule(fitsText, "at_least", "is at least", limit) }

func atMost(limit string) matcher { return byRule(fitsText, "at_most", "is at most", limit) }

func moreThan(limit string) matcher { return byRule(fitsText, "more_than", "is more than", limit) }

func fewerThan(limit string) matcher { return byRule(fitsText, "fewer_than", "is less than", limit) }

// urlIs compares the host, the query and the fragment only if want has them.
func urlIs(want string) matcher { return byRule(fitsURL, "", "is the address", want) }

// urlContains compares a path on its slashes: "/pots" is in neither "/pots-old" nor "/login?next=/pots".
func urlContains(want string) matcher { return byRule(fitsURL, "contains", "contains", want) }

func urlStartsWith(want string) matcher { return byRule(fitsURL, "starts_with", "starts with", want) }

func urlEndsWith(want string) matcher { return byRule(fitsURL, "ends_with", "ends with", want) }

func urlMatches(pattern string) matcher { return byRule(fitsURL, "regexp", "matches", pattern) }

// is matches the reading of a state.
func is(want bool) matcher { return equals(fmt.Sprint(want)) }

var anyText = matcher{"has a text", func(text string) bool { return fold(text) != "" }}

var anything = matcher{"is there", func(string) bool { return true }}

// anyCase matches whatever the case.
func anyCase(match func(string) matcher, want string) matcher {
	m := match(strings.ToLower(want))
	return matcher{m.says, func(text string) bool { return m.fits(strings.ToLower(text)) }}
}

func inOrder(parts ...string) matcher { return order(parts, true) }

// outOfOrder still wants each of the parts.
func outOfOrder(parts ...string) matcher { return order(parts, false) }

func order(parts []string, want bool) matcher {
	return matcher{fmt.Sprintf("has %q (in that order: %t)", parts, want), func(text string) bool {
		places := placesOf(text, parts)
		return places != nil && slices.IsSorted(places) == want
	}}
}
