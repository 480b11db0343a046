package secret

import (
	"encoding/base64"
	"encoding/hex"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// How a secret is searched for depends on its length, since a short one is
// also a part of many innocent words, labels and refs.
const (
	wordLength     = 4  // from here on, as a whole word; below, only as a whole quoted text or value
	anywhereLength = 8  // from here on, wherever it stands
	phraseLength   = 12 // from here on, letters alone are no common word, and a secret's beginning is one too
	lineLength     = 20 // from here on, one line of a secret is a secret
)

// A needle is one spelling of a secret.
type needle struct {
	text   string
	folded bool // to be found whatever its case and spacing
	stands func(before, after string) bool
}

func anywhere(_, _ string) bool { return true }

func asWord(before, after string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	return !isWordPart(last) && !isWordPart(next) && !strings.HasSuffix(before, "ref=")
}

func asWhole(before, after string) bool {
	return before+after == "" || strings.HasSuffix(before, `"`) && strings.HasPrefix(after, `"`)
}

// isWordPart leaves out the scripts that put no space between words.
func isWordPart(r rune) bool {
	return unicode.IsDigit(r) || unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic)
}

func isPlainWord(text string) bool {
	return utf8.RuneCountInString(text) < phraseLength && !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
}

// isCommon reports whether text may well stand on a page for other reasons.
func isCommon(text string) bool {
	isNumber := strings.Trim(text, "0123456789.,- ") == ""
	return len(text) < wordLength || isPlainWord(text) || isNumber && len(text) < anywhereLength
}

// needlesOf returns the spellings of text that undoing a text's escapes does not lead to.
func needlesOf(text string, k kind) []needle {
	text = strings.ToValidUTF8(text, "")
	if len(text) < wordLength {
		return []needle{{text: text, stands: asWhole}}
	}
	stands := anywhere
	if len(text) < anywhereLength || isPlainWord(text) && k != credential {
		stands = asWord
	}
	needles := []needle{{text: text, stands: stands}}
	loosely := func(form string, stands func(before, after string) bool) {
		n := needle{fold(whole(form)).text, true, stands}
		if len(n.text) >= wordLength && !slices.ContainsFunc(needles, func(o needle) bool { return o.folded && o.text == n.text }) {
			needles = append(needles, n)
		}
	}
	if isPlainWord(text) {
		// "admin" and "password" must not take the labels "Admin" and "Password" with them.
		needles = append(needles, needle{text: strings.ToUpper(text), stands: asWord})
	} else {
		for _, reading := range readings(text) { // a secret may itself look escaped
			loosely(reading.text, stands)
		}
		loosely(strings.ReplaceAll(text, "ß", "ss"), stands) // as upper case spells it
	}
	for line := range strings.Lines(text) {
		if len(line) >= lineLength && !strings.HasPrefix(line, "-----") {
			loosely(line, anywhere)
		}
	}
	if len(text) >= anywhereLength {
		loosely(hex.EncodeToString([]byte(text)), anywhere)
	}
	for _, form := range slices.Compact([]string{text, strings.ReplaceAll(text, "\n", "\r\n")}) {
		for _, encoded := range inBase64(form) {
			if len(encoded) >= lineLength { // it may be wrapped
				loosely(encoded, anywhere)
			}
			needles = append(needles, needle{text: encoded, stands: anywhere})
		}
	}
	return needles
}

// inBase64 returns what is certain of text in base64. As in Basic auth, what
// precedes it shifts its spelling.
func inBase64(text string) []string {
	var forms []string
	for shift := range 3 {
		for _, encoding := range []*base64.Encoding{base64.RawStdEncoding, base64.RawURLEncoding} {
			encoded := encoding.EncodeToString(append(make([]byte, shift), text...))
			if certain := encoded[(shift*8+5)/6 : (shift+len(text))*8/6]; len(certain) >= wordLength+2 {
				forms = append(forms, certain)
			}
		}
	}
	return slices.Compact(forms)
}

// find returns the places of values in text. With cutOff, it also finds the
// beginning of one at which the text breaks off.
func find(text string, values []value, cutOff bool) []Span {
	if len(values) == 0 || text == "" {
		return nil
	}
	var spans []Span
	for _, plain := range readings(text) {
		folded := fold(whole(plain.text))
		for _, v := range values {
			for _, n := range v.needles {
				in := whole(plain.text)
				if n.folded {
					in = folded
				}
				places := occurrences(in.text, n.text)
				if n.folded && cutOff {
					places = append(places, beginnings(in.text, n.text)...)
				}
				for _, at := range places {
					start, end := in.source(at[0], at[1])
					if n.stands(plain.text[:start], plain.text[end:]) {
						start, end = plain.source(start, end)
						spans = append(spans, Span{start, end, v.mark})
					}
				}
			}
		}
	}
	return outsideMarks(text, spans)
}

func occurrences(text, part string) [][2]int {
	var places [][2]int
	for from := 0; part != ""; {
		i := strings.Index(text[from:], part)
		if i < 0 {
			break
		}
		places = append(places, [2]int{from + i, from + i + len(part)})
		from += i + 1
	}
	return places
}

// beginnings returns the places where text breaks off within part: at an
// ellipsis, or at the end of a value, as in a search that was sent mid-word.
func beginnings(text, part string) [][2]int {
	if len(part) <= phraseLength || !strings.Contains(text, part[:wordLength]) {
		return nil
	}
	shared := len(siteOf.FindString(part)) // other addresses start the same
	if len(part) <= shared+phraseLength {
		return nil
	}
	var places [][2]int
	for _, at := range occurrences(text, part[:shared+wordLength]) {
		start, end := at[0], at[1]
		for end < len(text) && end-start < len(part) && text[end] == part[end-start] {
			end++
		}
		rest := text[end:]
		atEllipsis := strings.HasPrefix(rest, "…") || strings.HasPrefix(rest, "..")
		atEndOfValue := rest == "" || rest[0] == '"' || rest[0] == '&'
		if atEllipsis || atEndOfValue && end-start >= shared+phraseLength {
			places = append(places, [2]int{start, end})
		}
	}
	return places
}

var siteOf = regexp.MustCompile(`^\w+://[^/@]*/`)

var ownMark = regexp.MustCompile(`\{\{(env\.\w+|hidden|typed password[ \d]*)\}\}`)

// outsideMarks drops the spans that lie in a mark, so that redacting twice changes nothing.
func outsideMarks(text string, spans []Span) []Span {
	if len(spans) == 0 {
		return nil
	}
	marks := ownMark.FindAllStringIndex(text, -1)
	return slices.DeleteFunc(spans, func(s Span) bool {
		return slices.ContainsFunc(marks, func(m []int) bool { return m[0] <= s.Start && s.End <= m[1] })
	})
}
