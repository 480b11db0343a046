package textmatch

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"
)

// invisibleMark matches soft hyphens, zero widths, and marks of direction and of style.
var invisibleMark = regexp.MustCompile("[\u00ad\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff]")

var typography = strings.NewReplacer("‘", "'", "’", "'", "“", `"`, "”", `"`, "…", "...", "−", "-", "\u2010", "-", "\u2011", "-")

func evened(text string) string {
	return typography.Replace(composed(invisibleMark.ReplaceAllString(text, "")))
}

// fold evens out white space and typography.
func fold(text string) string { return strings.Join(strings.Fields(evened(text)), " ") }

// foldWithin is fold, but keeps the line ends and the tabs that part a text.
func foldWithin(text string) string {
	var blocks []string
	for _, block := range strings.Split(evened(text), "\n") {
		var cells []string
		for _, cell := range strings.Split(block, "\t") {
			if words := strings.Fields(cell); len(words) > 0 {
				cells = append(cells, strings.Join(words, " "))
			}
		}
		if len(cells) > 0 {
			blocks = append(blocks, strings.Join(cells, "\t"))
		}
	}
	return strings.Join(blocks, "\n")
}

// fitsText reports whether actual stands to expected as match says.
func fitsText(actual, match, expected string) (bool, error) {
	text, part := foldWithin(actual), fold(expected)
	if strings.Contains(foldWithin(expected), "\n") { // the step itself goes from block to block
		text = strings.ReplaceAll(text, "\n", "\t")
	}
	switch match {
	case "":
		return fold(text) == part, nil
	case "contains":
		return indexFrom(text, part, 0) >= 0, nil
	case "shows":
		return isAffirmed(text, part), nil
	case "starts_with":
		return part != "" && strings.HasPrefix(fold(text), part) && isWhole(text, 0, len(part)), nil
	case "ends_with":
		return part != "" && strings.HasSuffix(fold(text), part) && isWhole(text, len(text)-len(part), len(text)), nil
	case "present":
		return text != "", nil
	case "regexp":
		pattern, err := regexp.Compile(expected)
		if err != nil {
			return false, fmt.Errorf("the pattern is not a regular expression: %w", err)
		}
		return pattern.MatchString(fold(text)), nil
	}
	limit, err := oneNumber(part, "en")
	if err != nil {
		return false, fmt.Errorf("%q is not a number", expected)
	}
	number, err := oneNumber(text, "")
	return err == nil && fitsNumber(number, match, limit), nil
}

var (
	spacedCurrency = regexp.MustCompile(`(\p{Sc})[ \t]+(\d)`)
	noCents        = regexp.MustCompile(`(\p{Sc}[\d,]*\d)\.00\b`)
	partingMark    = regexp.MustCompile(`:([ \t])| [-–—]( )`)
)

// plainly leaves out what a person does not read: a colon or a dash between words, a space in a price, and ".00".
func plainly(text string) string {
	return partingMark.ReplaceAllString(noCents.ReplaceAllString(spacedCurrency.ReplaceAllString(text, "$1$2"), "$1"), "$1$2")
}

// refutesText reports whether actual makes a negated check false.
func refutesText(actual, match, expected string) (bool, error) {
	text, part := strings.ToLower(actual), strings.ToLower(expected)
	switch match {
	case "contains":
		return fold(part) != "" && strings.Contains(fold(text), fold(part)), nil
	case "shows":
		if (expected == "NaN" || expected == "undefined") && strings.Contains(actual, expected) { // a script glues these to a unit
			return true, nil
		}
		if found, err := fitsText(text, "contains", part); found || err != nil {
			return found, err
		}
		return fitsText(plainly(text), "contains", plainly(part))
	case "":
		if isSameAmount(fold(actual), fold(expected)) {
			return true, nil
		}
	}
	return fitsText(actual, match, expected)
}

// indexFrom returns where part next stands whole in text, or -1. A part may
// run along a row, but not into another block.
func indexFrom(text, part string, from int) int {
	along, part := strings.ReplaceAll(text, "\t", " "), strings.ReplaceAll(part, "\t", " ")
	for part != "" && from <= len(text) {
		i := strings.Index(along[from:], part)
		if i < 0 {
			break
		}
		if isWhole(text, from+i, from+i+len(part)) {
			return from + i
		}
		from += i + 1
	}
	return -1
}

func replaceWhole(text, part, with string) string {
	for at := indexFrom(text, part, 0); at >= 0; at = indexFrom(text, part, at+len(with)) {
		text = text[:at] + with + text[at+len(part):]
	}
	return text
}

var wordCharacter = regexp.MustCompile(`[\p{L}\p{N}\p{M}]`)

// unspacedCharacter matches the scripts that do not part their words with
// spaces, or that glue particles to them: Thai, Lao, Khmer, Chinese, Japanese and Korean.
var unspacedCharacter = regexp.MustCompile("[\u0e00-\u0eff\u1100-\u11ff\u1780-\u17ff\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff]")

// The next patterns match the text around a cut, which is marked with a NUL.

// splitsAtStart matches a cut that loses the start of a number: digits or its sign.
var splitsAtStart = regexp.MustCompile(`(\d[.,:/-]|(^|[^\p{L}\p{N}])([-–]\p{Sc}?|\p{Sc}-|\.))\x00\p{Sc}?\d|(^|[^\p{L}\p{N}.,:/])\d{1,3}[ ']\x00\d{3}(\D|$)`)

// splitsAtEnd matches a cut that loses the end of a number, or the "+" of "99+".
var splitsAtEnd = regexp.MustCompile(`\d\x00([.,:/-]\d|\+(\s|$))|(^|[^\p{L}\p{N}.,:/])\d{1,3}\x00[ ']\d{3}(\D|$)`)

// splitsAddress matches a cut within an email address.
var splitsAddress = regexp.MustCompile(`[\p{L}\p{N}][._+-]\x00[^\s@]+@|@[^\s@]+\x00[.-][\p{L}\p{N}]`)

// denial matches a cut after words that deny what follows: "could not be",
// "not currently", "failed to", "no changes were", "no payment" before "received".
// A cross, "tell me when", "once it is" or "needs to be" denies a good word.
// "Mark as" only offers it, "will be" promises it, and the "No" before a number denies nothing.
var denial = regexp.MustCompile(`(\b(` + denyingWords + `|(failed|fails|unable|yet) to)|n't)` +
	`( (be|been|being|is|are|was|were|has|have|had|could|can|will|get|got|an?|yet|longer|more|now|ever|even|always|quite|able to|going to|at (all|present|this time|the moment)|so far|anymore|\w{3,}ly))* \x00\D` +
	`|\bnot \x00|\bmark( \w+){0,2} as \x00` +
	`|(\b(not|never|cannot)|n't)( \w+){1,3} (as|be|been) \x00` +
	`|\b(non|un)-\x00|\b(partially|partly) \x00|(^|[\t\n]|\b(waiting|ready|due) )to be \x00|\bwill (soon )?be \x00(\w+ed|sent|paid)( (to|once|after|when|within|shortly)\b|[.!]|$)|\b0 \x00in stock` +
	`|([✗✘❌🚫][ \t]?|\bme (when|once|if) (\w+'(s|re) )?(back )?|\b(me (when|if)|once|until|unless) (\w+ ){1,3}(is|are|ha(s|ve) been) (back )?` +
	`|\b(needs?|has|have|scheduled|going|about) to be )\x00(back )?` + goodState + `\b` +
	`|\bback \x00in stock (on|by|in|next|soon)\b` +
	`|\b(no|none of (the|your)) (\w+ ){1,2}(is|are|was|were|ha(s|ve) been|(could|can|will) be) \x00` +
	`|` + vainSearch +
	`|\bno \w+ \x00(\w{3,}ed|sent|found|paid|made|available)\b`)

// answeredNo matches a cut between a good word and its denial: "Verified: No".
var answeredNo = regexp.MustCompile(`\b` + goodState + `\x00[:?][ \t]?(no|false|never)([\t\n]|$)`)

// goodState matches the words that a page may show for a state that a thing lacks.
const goodState = `(verified|confirmed|paid|active|enabled|connected|approved|published|available|included|supported|valid|complete|completed|done|passed|in stock)`

// vainSearch matches a cut before the query that a page repeats to say that it has found nothing.
const vainSearch = `\b(((no|0|zero) (\w+ )?(results?|matches|hits)|(no (\w+ ){1,3}|nothing )found|\w*(not|n't) find( \w+){1,3}) for:?\s` +
	`|(no (\w+ ){1,3}|nothing |\w*(not|n't) find (\w+ ){1,3})match(es|ed|ing)?:? )["']?\x00` +
	`|(\b(search(ed)?|results) (for:?|[-–—]) ["']?\x00[^\n]{1,40}\s|"\x00[^"\n]{1,40}" (\w+ )?)` +
	`((no|0) (\w+ )?(results|matches|found)|nothing (was )?found|(did not|didn't) match any)\b`

// around returns the text near a cut, with a NUL at the cut.
func around(text string, at int) string {
	return text[max(0, at-64):at] + "\x00" + text[at:min(len(text), at+64)]
}

func isWordCharacter(r rune) bool {
	return wordCharacter.MatchString(string(r)) && !unspacedCharacter.MatchString(string(r))
}

func splitsWord(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	return isWordCharacter(before) && isWordCharacter(after) || splitsAddress.MatchString(around(text, at))
}

// isWhole reports whether text[start:end] neither starts nor ends in the
// middle of a word or a number.
func isWhole(text string, start, end int) bool {
	if splitsWord(text, start) || splitsWord(text, end) {
		return false
	}
	return !splitsAtStart.MatchString(around(text, start)) && !splitsAtEnd.MatchString(around(text, end))
}

// isAffirmed reports whether part stands somewhere in text where nothing denies it.
func isAffirmed(text, part string) bool {
	for at := indexFrom(text, part, 0); at >= 0; at = indexFrom(text, part, at+1) {
		if !denial.MatchString(strings.ToLower(around(text, at))) && !answeredNo.MatchString(strings.ToLower(around(text, at+len(part)))) {
			return true
		}
	}
	return false
}

// placesOf returns where each of the parts first stands in text, or nil unless they all do.
func placesOf(text string, parts []string) []int {
	text = foldWithin(text)
	var places []int
	for i, part := range parts {
		part = fold(part)
		masked, from := text, 0
		for j, other := range parts {
			switch other = fold(other); {
			case other == part && j < i: // a repeated part stands in a later place
				from = places[j] + 1
			case other != part && indexFrom(other, part, 0) >= 0: // "Fern" does not count within "Fern food"
				masked = replaceWhole(masked, other, strings.Repeat("\x01", len(other)))
			}
		}
		at := indexFrom(masked, part, from)
		if at < 0 {
			return nil
		}
		if piece := strings.Index(strings.ReplaceAll("\t"+masked+"\t", "\n", "\t")[from:], "\t"+part+"\t"); piece >= 0 {
			at = from + piece // "Fern" itself, before "Fern food"
		}
		places = append(places, at)
	}
	return places
}
