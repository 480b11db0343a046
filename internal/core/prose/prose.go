// Package prose words numbers, and tames text that came from a spec, a page
// or a model, for people to read.
package prose

import (
	"fmt"
	"strings"
	"unicode"
)

// Count returns n with a noun that takes an s in the plural: "1 test", "2 tests".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// Duration words milliseconds: "85ms", "1.2s", "3m 05s".
func Duration(ms int64) string {
	switch {
	case ms < 1000:
		return fmt.Sprintf("%dms", ms)
	case ms < 60_000:
		return fmt.Sprintf("%.1fs", float64(ms)/1000)
	}
	return fmt.Sprintf("%dm %02ds", ms/60_000, ms/1000%60)
}

// Printable replaces with U+FFFD whatever could steer a terminal or reorder
// the text around it. Tabs and line feeds stay.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return unicode.ReplacementChar
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

// Line makes text one printable line of at most limit characters.
func Line(text string, limit int) string {
	return Printable(Clip(strings.Join(strings.Fields(text), " "), limit))
}

// Clip cuts text to limit characters, the last of which is then an ellipsis.
func Clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	count, end := 0, 0
	for i := range text {
		if count++; count > limit {
			return text[:end] + "…"
		}
		end = i
	}
	return text
}
