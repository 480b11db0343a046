package grammar

import (
	"cmp"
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

// readClickable reads "Click Add row" as a control of that name: a person
// says "the" of a row that is called "Add".
func readClickable(s span, m parts) (parts, bool) {
	t, verb := s.target(), s.first().Word
	if m.Target = t; t == nil {
		return m, false
	}
	isContent := slices.Contains(containerRoles, t.Role) && t.Role != "menu" || t.Role == "img"
	if isContent && *t == (plan.Target{Role: t.Role, Name: t.Name}) && (wording.IsActionVerb(verb) || verb == "new") {
		m.Target = &plan.Target{Name: s.source()}
	}
	return m, true
}

// readDestination refuses an amount or a direction: "to 70", "to the left".
func readDestination(s span, m parts) (parts, bool) {
	m.To = s.target()
	return m, m.To != nil && canBeRead(m.To) && m.Target.Role != "slider" && (m.To.Quoted || !figure().MatchString(m.To.Name))
}

func isField(t *plan.Target, s span) bool {
	if t.In != nil && t.In.Role == "" && slices.ContainsFunc(s.words(), func(w wording.Token) bool { return w.Word == "from" }) {
		return false // what it is changed from
	}
	return holdsInput(t)
}

// holdsInput reports whether t can be something to type into.
func holdsInput(t *plan.Target) bool {
	return t.Role == "" || t.Role == roleAny && t.Name == "" || t.Role == "cell" || slices.Contains(valueRoles, t.Role)
}

// holdsOptions reports whether t can be something to choose from.
func holdsOptions(t *plan.Target) bool {
	return holdsInput(t) || t.Name != "" && (t.Role == "list" || t.Role == "menu")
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
	return m, t.Role == "" || (t.Role == roleItem || t.Role == roleThing) && t.Name != "" || slices.Contains(tickable, t.Role)
}

func roleSlot(nouns map[string]string) slot {
	return slot{3, func(s span, m parts) (parts, bool) {
		if s.first().IsQuoted() {
			return m, false
		}
		// A capital with no article makes a name: "Click Menu", "Fill Text with".
		alone := s.from > 0 && s.first().IsCapitalized() && m.element == (plan.Target{}) &&
			(s.to == len(s.tokens) || !s.tokens[s.to].IsQuoted())
		noun := s.first().Word
		for _, t := range s.words()[1:] {
			noun += " " + t.Word
		}
		role := nouns[noun]
		if role == "" {
			return m, false
		}
		m.element.CSS = cmp.Or(m.element.CSS, narrowNouns[strings.TrimSuffix(noun, "s")])
		if role == roleSearch {
			role = plan.RoleField
			if m.element.Name == "" {
				m.element.Name, alone = "search", false
			} else if !m.element.Quoted {
				return m, false
			}
		}
		m.element.Role = role
		return m, !alone
	}}
}

// readQuotedRole reads the second quotation of `"Water" "button"`.
func readQuotedRole(s span, m parts) (parts, bool) {
	noun := strings.ReplaceAll(s.first().Text, "_", " ")
	m.element.Role, m.element.CSS = cmp.Or(singularRoles[noun], quotedRoles[noun]), narrowNouns[noun]
	return m, s.first().IsQuoted() && m.element.Role != "" && m.element.Role != roleSearch
}

// readMy takes "my" for "the", unless a capital makes it part of a name: "Click My Account".
func readMy(s span, m parts) (parts, bool) {
	return m, possessives[s.first().Word] && (s.from == 0 || !s.first().IsCapitalized())
}

var possessives = wording.Words("my our your their his her")

// readIts leaves it to resolve to say whose the element is.
func readIts(s span, m parts) (parts, bool) {
	m.element.Near = &plan.Target{Name: pronoun, Quoted: true}
	return m, s.first().Word == "its"
}

// readLinkText reads the end of `a link to "Care guide"`, but not an address.
func readLinkText(s span, m parts) (parts, bool) {
	_, isAddress := s.url()
	m, ok := readQuotedName(s, m)
	return m, ok && !isAddress && !strings.HasPrefix(m.element.Name, "#")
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
	return m, ok && strings.TrimSpace(m.element.Name) != "" && !s.isNotation()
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

func readLikelySelector(s span, m parts) (parts, bool) {
	ok := selector(&m.element, s.first().Text, s.isSelector())
	return m, ok
}

func locatorSlot(set func(t *plan.Target, text string)) slot {
	return slot{1, func(s span, m parts) (parts, bool) {
		t := s.first()
		set(&m.element, t.Text)
		return m, strings.TrimSpace(t.Text) != "" && (t.IsQuoted() || strings.ContainsAny(t.Text, "#.[/-_") && !t.IsPunct())
	}}
}
