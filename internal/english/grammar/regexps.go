package grammar

import (
	"regexp"
	"strings"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/english/wording"
)

// These functions tell a regular expression from a text.

// hasPatternMarks reports whether text holds what only a pattern is likely to.
func hasPatternMarks(text string) bool {
	return strings.ContainsAny(placeholderMarks().ReplaceAllString(text, ""), `\^*+[(|{`) || strings.HasSuffix(text, "$")
}

// betweenSlashes returns the expression of "/ab+/" or "/ab+/i".
func betweenSlashes(text string) (string, bool) {
	inner, opens := strings.CutPrefix(text, "/")
	if expr, ok := strings.CutSuffix(inner, "/i"); ok {
		return "(?i)" + expr, opens && expr != ""
	}
	expr, closes := strings.CutSuffix(inner, "/")
	return expr, opens && closes && expr != ""
}

// isNotation reports whether the quotation s is a pattern or a locator, which no page shows as it is.
func (s span) isNotation() bool {
	text := s.first().Text
	expr, slashed := betweenSlashes(text)
	return slashed && hasPatternMarks(expr) || strings.Contains(text, "=") && otherLocator().MatchString(text)
}

// namesPattern reports whether s follows a noun such as "regex", and not the bare verb.
func (s span) namesPattern() bool {
	return !strings.HasPrefix(s.wordBefore(), "match") && s.wordBefore() != "the"
}

// readRegexp reads what follows "matches". Unless the step says that it is a
// pattern, it may be a text: then a check takes the reading that is harder to
// meet, and a denial covers both.
func readRegexp(s span, m parts, said bool) (parts, bool) {
	text, ok := s.literal()
	if expr, slashed := betweenSlashes(text); slashed {
		text, ok, said = expr, true, true
	}
	m.Value = text
	if !said && !hasPatternMarks(text) {
		if m.Not {
			m.Match = plan.Contains
		}
		return m, ok || wording.IsURL(text)
	}
	m.Match, m.mayBeText = plan.Regexp, !said
	return m, ok && isRegexp(text)
}

// readSlashed reads the unquoted pattern of `I see /\d+ plants/`.
func readSlashed(s span, m parts) (_ parts, ok bool) {
	m.Value, ok = betweenSlashes(s.source())
	m.Match = plan.Regexp
	return m, ok && !strings.Contains(m.Value, "/") && isRegexp(m.Value)
}

func isRegexp(text string) bool {
	_, err := regexp.Compile(placeholderMarks().ReplaceAllString(text, "x"))
	return err == nil && text != "" && !strings.Contains(text, "**")
}

// denyAsText adds, to each denial of a pattern, that of the same characters as a text.
func denyAsText(p plan.Plan) plan.Plan {
	for _, op := range p {
		if op.Not && op.Match == plan.Regexp {
			op.Match = plan.Contains
			p = append(p, op)
		}
	}
	return p
}
