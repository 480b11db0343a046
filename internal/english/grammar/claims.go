package grammar

import (
	"regexp"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/english/wording"
)

// These functions finish the rules of checks.go. Most of them refuse the
// readings of a pattern that could pass for the wrong reason.

// seen checks each text, in the scope or on the page. Each polarity of "contain"
// takes the stricter reading: "not saved" neither contains "saved" nor lacks it.
func seen(m parts) plan.Plan {
	if m.Target = m.scope; !m.Not || m.Match != plan.Contains {
		m.Match = plan.Shows
	}
	if m.scope != nil && m.scope.Role == roleColumn {
		return inColumn(m)
	}
	p := eachText(m)
	if m.Not && m.scope != nil && m.scope.Role == plan.RoleDropdown { // as its value, and among the options of a select
		for _, op := range slices.Clone(p) {
			option := &plan.Target{CSS: "option", Name: op.Value, Quoted: true, In: m.scope}
			p = append(p, plan.Op{Kind: plan.CheckVisible, Target: option, Not: true, Waits: m.Waits})
		}
	}
	return p
}

// seenPattern looks for a pattern, in the scope or on the page.
func seenPattern(m parts) plan.Plan {
	if m.scope != nil && m.scope.Role == roleColumn {
		return nil
	}
	m.Target = m.scope
	return eachText(m)
}

// unlessOrder refuses a fragment after a verb that may just as well act on
// it: `Check the second option`, `Confirm the "Delete" dialog`.
func unlessOrder(finish func(parts) plan.Plan) func(parts) plan.Plan {
	return func(m parts) plan.Plan {
		if m.mayAct {
			return nil
		}
		return finish(m)
	}
}

// loaded holds once the page is at rest, unless it came with an error.
func loaded(m parts) plan.Plan {
	m.Match, m.Value = plan.FewerThan, "400"
	return plan.Plan{{Kind: plan.Settle}, m.Op}
}

// inColumn looks for each text in any cell of a column.
func inColumn(m parts) plan.Plan {
	if len(m.Values) > 1 && m.Not != m.either || m.bare {
		return nil
	}
	var p plan.Plan
	for _, text := range m.Values {
		cell := &plan.Target{Name: text, Quoted: true, In: m.scope}
		p = append(p, plan.Op{Kind: plan.CheckVisible, Target: cell, Not: m.Not, Waits: m.Waits})
	}
	return p
}

// reads checks the text of a subject, or its value if it is a field.
func reads(m parts) plan.Plan {
	switch {
	case !canBeRead(m.Target), m.bare && isDescription(m.Target) && !figure().MatchString(m.Value):
		return nil
	case slices.Contains(tickable, m.Target.Role) && m.Match == plan.Equals, m.Target.Role != "" && isStateOf(m.Target, m.Value):
		return nil // `the "Save" button is "disabled"` is not about its text
	case m.Target.Role == "link" && slices.ContainsFunc(append([]string{m.Value}, m.Values...), isPath):
		return nil // as its text, or as where it leads
	case m.Target.Role == plan.RoleDropdown && m.Match == plan.Contains:
		return nil // as its value, or among its options
	case m.Target.Role == "cell" && m.Target.Name != "" && m.Target.In != nil && m.Target.In.Role == "row":
		m.Target = &plan.Target{Role: roleColumn, Name: m.Target.Name, In: m.Target.In}
	case m.Target.Role == roleColumn && (m.Target.In == nil || m.Target.In.Role != "row"):
		m.scope = m.Target
		return inColumn(m)
	}
	return eachText(m)
}

var stateNames = wording.Words(strings.Join(plan.States, " ") + " unchecked visible hidden displayed present blank active")

// isStateOf reports whether text names a state, and t is a control that could be in it.
func isStateOf(t *plan.Target, text string) bool {
	return stateNames[text] && (t.Role == plan.RoleField || slices.Contains(selfNamed, t.Role) || t.Role == "button")
}

func isPath(text string) bool { return strings.HasPrefix(text, "/") }

// hasText reads "has the text". That may be the whole text or a part, so each
// polarity takes the stricter; only of a container is it plainly a part.
func hasText(m parts) plan.Plan {
	if m.Not || slices.Contains(containerRoles, m.Target.Role) && m.Target.Role != "cell" {
		m.Match = plan.Shows
	}
	return reads(m)
}

// holdsText reads `the list has "Fern"`.
func holdsText(m parts) plan.Plan {
	if !slices.Contains(containerRoles, m.scope.Role) || isDescription(m.scope) {
		return nil
	}
	return seen(m)
}

// quotesLoosely reads `the banner says 2 plants left`, whose words cannot be denied unquoted.
func quotesLoosely(m parts) plan.Plan {
	m.bare = false
	return positive(reads)(m)
}

// eachText makes one check of each text. Under a negation only "or" is clear:
// `I do not see "A" and "B"` may deny both, or just the pair.
func eachText(m parts) plan.Plan {
	texts := m.Values
	if texts == nil {
		texts = []string{m.Value}
	}
	if len(texts) > 1 && m.Not != m.either || m.Not && m.bare && m.Target == nil {
		return nil
	}
	if m.Target != nil && slices.Contains(valueRoles, m.Target.Role) {
		m.Kind = plan.CheckValue
	}
	var p plan.Plan
	for _, text := range texts {
		m.Value, m.Values = text, nil
		p = append(p, m.Op)
	}
	return p
}

func positive(finish func(parts) plan.Plan) func(parts) plan.Plan {
	return func(m parts) plan.Plan {
		if m.Not {
			return nil
		}
		return finish(m)
	}
}

// visible refuses a description: "the dashboard" could be any link of that
// name, and the absence of words that were never on the page holds for ever.
func visible(m parts) plan.Plan {
	t := inScope(m.Target, m.scope)
	if t == nil || isDescription(t) || m.Not && t.Name != "" && !t.Quoted {
		return nil
	}
	if m.Not && t.Role == plan.RoleError && t.Text == "" {
		return nil // an error may look like any text
	}
	if *t == (plan.Target{Role: roleText, Name: t.Name, Quoted: true, In: t.In}) {
		m.Kind, m.Values, m.scope = plan.CheckText, []string{t.Name}, t.In
		return seen(m)
	}
	m.Target = t
	if m.Not && t.Role == "" && hashtag().MatchString(t.Name) { // a selector, or a word in any text
		asText := m
		asText.Kind, asText.Values, asText.scope = plan.CheckText, []string{t.Name}, t.In
		return append(only(m), seen(asText)...)
	}
	return only(m)
}

// named refuses "Verify the table" and `Validate the "Order" form`, which ask for more than that it is there.
func named(m parts) plan.Plan {
	if !m.Waits && (isUnnamed(m.Target) || m.Target.Role == "form") {
		return nil
	}
	return visible(m)
}

// eachNamed reads `the "Edit" and "Delete" buttons`.
func eachNamed(finish func(parts) plan.Plan) func(parts) plan.Plan {
	return func(m parts) (p plan.Plan) {
		names := m.Values
		if len(names) < 2 || m.Not != m.either {
			return nil
		}
		for _, name := range names {
			m.Target, m.Values = &plan.Target{Role: m.element.Role, Name: name, Quoted: true}, nil
			one := finish(m)
			if one == nil {
				return nil
			}
			p = append(p, one...)
		}
		return p
	}
}

// withinSubject reads `the dialog has a "Save" button`.
func withinSubject(m parts) plan.Plan {
	setsScene := m.Target.Role == roleThing && isDescription(m.scope) // `the shop has a product "Fern"`
	if m.Target.Role == "" || m.Target.Role == roleText || setsScene || !canBeRead(m.scope) {
		return nil
	}
	return visible(m)
}

func opened(m parts) plan.Plan {
	if m.Target.Role != "dialog" {
		return nil
	}
	return visible(m)
}

func counted(m parts) plan.Plan {
	t := inScope(m.Target, m.scope)
	if t == nil || m.IsAbsence() && (t.Name != "" && !t.Quoted || t.Role == roleText || t.Role == "" && t.Name != "") {
		return nil
	}
	// What "the cart has 3 items" counts is for the app to say.
	if t.Role == roleItem && t.Name == "" && (t.In == nil || t.In.Role != "list" && t.In.CSS == "") {
		return nil
	}
	if t.In != nil && !canBeRead(t.In) {
		return nil
	}
	m.Target = t
	return only(m)
}

func ordered(m parts) plan.Plan {
	if len(m.Values) < 2 || m.either || m.Not {
		return nil
	}
	m.Target = m.scope
	return only(m)
}

// inState refuses the states that are plain adjectives unless they are said
// of a control: "the basket is empty", "dark mode is enabled".
func inState(m parts) plan.Plan {
	t := m.Target
	if m.Name == "active" { // of a button or a field, it may mean enabled, pressed or focused
		if m.Name = "selected"; t.Role != "tab" && t.Role != "link" && t.Role != "menuitem" {
			return nil
		}
	}
	plain := slices.Contains([]string{"empty", "required", "invalid"}, m.Name)
	hasMembers := t.Role == "list" || t.Role == "table"
	holdsValue := slices.Contains(valueRoles, t.Role) || t.Role == "" || hasMembers && m.Name == "empty" || t.Role == "checkbox" && m.Name != "empty"
	meansOn := t.Role == "switch" && (m.Name == "enabled" || m.Name == "disabled")
	if isDescription(t) && (plain || m.Name != "checked") || plain && !holdsValue || meansOn {
		return nil
	}
	return only(m)
}

// wildcard finds the marks of a route or a glob: "/orders/:id", "/orders/{id}", "**/orders".
var wildcard = lazily(`\*|/:[a-z]|/\{\w+\}|/<\w+>`)

// located refuses what every URL holds, a page's name in place of its address, and a route's pattern.
func located(m parts) plan.Plan {
	if m.Match != plan.Regexp && wildcard().MatchString(m.Value) {
		return nil
	}
	if m.Match != plan.Equals && strings.Trim(m.Value, "/") == "" && m.Match != plan.EndsWith {
		return nil
	}
	if m.Match == plan.Equals && !wording.IsURL(m.Value) && !strings.Contains(m.Value, "{{") && !strings.Contains(m.Value, "/") {
		return nil
	}
	return only(m)
}

func waitedFor(m parts) plan.Plan {
	if !m.Waits {
		return nil
	}
	return only(m)
}

// hasClass looks for a whole class: "active" is not in "not-active".
func hasClass(m parts) plan.Plan {
	if strings.Contains(m.Value, "{{") {
		return nil
	}
	m.Match, m.Value = plan.Regexp, `(^|\s)`+regexp.QuoteMeta(m.Value)+`(\s|$)`
	return only(m)
}
