package secret

import (
	"encoding/hex"
	"html"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// mostEscapes is how many layers of escapes are undone: JSON in an address in an attribute has three.
const mostEscapes = 4

// A reading is a text made from another, which knows where each of its bytes came from.
type reading struct {
	text         string
	starts, ends []int32 // nil if it is the source itself
}

func whole(text string) reading { return reading{text: text} }

// source returns the part of the source that text[start:end] came from.
func (r reading) source(start, end int) (int, int) {
	if r.starts == nil {
		return start, end
	}
	return int(r.starts[start]), int(r.ends[end-1])
}

// rewrite returns r with each piece replaced as next says. next is given the
// rest of the text, and returns the replacement and the length of the piece.
func (r reading) rewrite(next func(rest string) (string, int)) reading {
	var text strings.Builder
	text.Grow(len(r.text))
	starts, ends := make([]int32, 0, len(r.text)), make([]int32, 0, len(r.text))
	for i := 0; i < len(r.text); {
		piece, size := next(r.text[i:])
		start, end := r.source(i, i+size)
		text.WriteString(piece)
		for range len(piece) {
			starts, ends = append(starts, int32(start)), append(ends, int32(end))
		}
		i += size
	}
	return reading{text.String(), starts, ends}
}

// readings returns text, and what it says with each further layer of escapes undone.
func readings(text string) []reading {
	all := []reading{whole(text)}
	for r := all[0]; len(all) <= mostEscapes && strings.ContainsAny(r.text, `%\&`); {
		plainer := r.rewrite(unescape)
		if plainer.text == r.text {
			break
		}
		r, all = plainer, append(all, plainer)
	}
	return all
}

// unescape reads one escape of a URL, of JSON, JavaScript or Go, or of HTML, or else one byte.
func unescape(rest string) (string, int) {
	switch rest[0] {
	case '%':
		if b, err := hex.DecodeString(rest[1:min(3, len(rest))]); err == nil && len(b) == 1 {
			return string(b), 3
		}
	case '&':
		if end := strings.IndexByte(rest[:min(12, len(rest))], ';'); end > 1 && !strings.Contains(rest[1:end], "&") {
			if plain := html.UnescapeString(rest[:end+1]); utf8.RuneCountInString(plain) == 1 {
				return plain, end + 1
			}
		}
	case '\\':
		if r, size := backslashed(rest); size > 0 {
			return string(r), size
		}
	}
	return rest[:1], 1
}

func backslashed(rest string) (r rune, size int) {
	if len(rest) > 1 && strings.IndexByte(`"'/`, rest[1]) >= 0 {
		return rune(rest[1]), 2
	}
	if len(rest) >= 12 && rest[1] == 'u' && rest[6:8] == `\u` {
		high, _ := strconv.ParseUint(rest[2:6], 16, 16)
		low, _ := strconv.ParseUint(rest[8:12], 16, 16)
		if r := utf16.DecodeRune(rune(high), rune(low)); r != unicode.ReplacementChar {
			return r, 12
		}
	}
	r, _, tail, err := strconv.UnquoteChar(rest, 0)
	if err != nil {
		return 0, 0
	}
	return r, len(rest) - len(tail)
}

// fold returns r in lower case and without spacing. A plus goes too, since a
// form spells a space so, and an apostrophe, since YAML and SQL double it.
func fold(r reading) reading {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	return r.rewrite(func(rest string) (string, int) {
		c, size := utf8.DecodeRuneInString(rest)
		switch {
		case c >= 'A' && c <= 'Z':
			return letters[c-'A' : c-'A'+1], 1
		case c == '+' || c == '\'' || unicode.IsSpace(c):
			return "", size
		case size == 1:
			return rest[:1], 1
		case unicode.Is(unicode.Cf, c):
			return "", size
		}
		return string(unicode.ToLower(unicode.ToUpper(c))), size
	})
}
