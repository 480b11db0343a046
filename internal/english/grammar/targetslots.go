package grammar

import (
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/english/wording"
)

// targetSlot reads a target that suits.
func targetSlot(suits func(*plan.Target, span) bool) slot {
	return slot{longestTarget, func(s span, m parts) (parts, bool) {
		m.Target = s.target()
		return m, m.Target != nil && suits(m.Target, s)
	}}
}

func isField(t *plan.Target, _ span) bool {
	return t.Role == "" || t.Role == roleAny && t.Name == "" || t.Role == "cell" || slices.Contains(valueRoles, t.Role)
}

func isChooser(t *plan.Target, s span) bool {
	return isField(t, s) || t.Name != "" && (t.Role == "list" || t.Role == "menu")
}

// readTickable refuses "Check the total" and "Check out": with no role and
// no quotes, only a capital marks a label.
func readTickable(s span, m parts) (parts, bool) {
	t := s.target().Clone()
	if t == nil {
		return m, false
	}
	if t.Role == plan.RoleField && slices.ContainsFunc(s.words(), func(w wording.Token) bool { return w.Word == "box" }) {
		t.Role = "checkbox"
	}
	if t.Role == "option" && t.Name != "" {
		t.Role = ""
	}
	m.Target = t
	if isDescription(t) {
		return m, s.first().IsCapitalized()
	}
	return m, t.Role == "" || t.Role == roleItem && t.Name != "" || slices.Contains(tickable, t.Role)
}

func roleSlot(nouns map[string]string) slot {
	return slot{3, func(s span, m parts) (parts, bool) {
		if s.first().IsQuoted() {
			return m, false
		}
		// A capital with no article makes a name: "Click Menu", "Fill Text with".
		alone := s.from > 0 && s.first().IsCapitalized() && m.element == (plan.Target{}) &&
			(s.to == len(s.tokens) || !s.tokens[s.to].IsQuoted())
		role := nouns[strings.ToLower(strings.Join(strings.Fields(s.source()), " "))]
		if role == roleSearch {
			role = plan.RoleField
			if m.element.Name == "" {
				m.element.Name, alone = "search", false
			} else if !m.element.Quoted {
				return m, false
			}
		}
		m.element.Role = role
		return m, role != "" && !alone
	}}
}

// readNth reads "2nd", "last" and "second to last".
func readNth(s span, m parts) (parts, bool) {
	words := strings.FieldsFunc(strings.ToLower(s.source()), func(r rune) bool { return r == ' ' || r == '-' })
	if len(words) == 0 || s.isOrdinalLabel() {
		return m, false
	}
	n, ok := wording.Ordinal(words[0])
	switch rest := strings.Join(words[1:], " "); rest {
	case "":
	case "last", "to last":
		n, ok = -n, ok && n > 1
	default:
		ok = false
	}
	m.element.Nth = n
	return m, ok
}

// readPlace reads the number of "row 2".
func readPlace(s span, m parts) (_ parts, ok bool) {
	m.element.Nth, ok = wording.Cardinal(strings.TrimPrefix(s.first().Word, "#"))
	return m, ok && m.element.Nth > 0 && slices.Contains([]string{"row", "listitem", roleItem, plan.RoleCard}, m.element.Role)
}

func readName(s span, m parts) (parts, bool) {
	m.element.Name = s.source()
	// "the checkout page" is a place, and "the plant cards" are several.
	last := s.last()
	followed := s.to < len(s.tokens) && singularRoles[s.tokens[s.to].Word] != ""
	vague := pageNouns[last.Word] && (!s.first().IsCapitalized() || articles[s.tokens[max(s.from-1, 0)].Word]) ||
		pluralRoles[last.Word] != "" && !last.IsCapitalized() && !s.first().IsCapitalized()
	return m, s.isName() && (followed || !vague)
}

func readProperName(s span, m parts) (parts, bool) {
	m, ok := readName(s, m)
	return m, ok && s.first().IsCapitalized() && s.from > 0 && !s.tokens[s.from-1].IsCapitalized()
}

func readQuotedName(s span, m parts) (_ parts, ok bool) {
	m.element.Name, ok = s.literal()
	m.element.Quoted = true
	return m, ok && strings.TrimSpace(m.element.Name) != ""
}

// readHeldText reads the end of `the row containing "Fern"`, or of `the row for "Fern"`, which names it.
func readHeldText(s span, m parts) (parts, bool) {
	before := s.tokens[s.from-1].Word
	holds := slices.Contains(containerRoles, m.element.Role)
	if before == "for" || before == "of" {
		m, ok := readQuotedName(s, m)
		return m, ok && holds
	}
	text, ok := s.literal()
	m.element.Text = text
	return m, ok && strings.TrimSpace(text) != ""
}

// readLikelySelector takes backticks, or no quotes at all, as saying that it is a selector.
func readLikelySelector(s span, m parts) (parts, bool) {
	t := s.first()
	ok := selector(&m.element, t.Text, t.Quote == '`' || t.Quote == 0)
	return m, ok
}

func locatorSlot(set func(t *plan.Target, text string)) slot {
	return slot{1, func(s span, m parts) (parts, bool) {
		t := s.first()
		set(&m.element, t.Text)
		return m, strings.TrimSpace(t.Text) != "" && (t.IsQuoted() || strings.ContainsAny(t.Text, "#.[/-_") && !t.IsPunct())
	}}
}
