package grammar

import (
	"cmp"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/english/wording"
)

// ruleParts is what the patterns of rules.go gather besides an operation.
type ruleParts struct {
	none       bool         // the step says "no" of its members
	members    *plan.Target // what follows "every"
	hasArticle bool         // the measure opens with "the"
	mayBePlace bool         // "above" or "below" compares
	byColumn   bool         // the name in element is a column's
	rows       bool         // rows are counted
	base       string       // the remembered number that is compared with
	filter     string       // the text by which members are picked
}

// markRule applies a mark of rules.go, and reports whether it is one.
func (m *parts) markRule(key, value string) bool {
	switch key {
	case "of":
		m.Of = plan.Aggregate(value)
	case "asks":
		m.Asks = plan.Kind(value)
	case "none":
		m.none = true
	case "column":
		m.byColumn = true
	case "place":
		m.mayBePlace = true
	case "rows":
		m.rows = true
	default:
		return false
	}
	return true
}

func ruleSlots() map[string]slot {
	return map[string]slot{
		"column":  {longestTarget, func(s span, m parts) (parts, bool) { m.Target = s.column(); return m, m.Target != nil }},
		"members": {longestTarget, func(s span, m parts) (parts, bool) { m.members = s.members(); return m, m.members != nil }},
		"values":  {longestTarget, readValues},
		"measure": {longestTarget, func(s span, m parts) (parts, bool) {
			m.Target, m.Of = s.measure()
			m.hasArticle = s.first().Word == "the"
			return m, m.Target != nil
		}},
		"other": {longestTarget, readOther},

		"sortable": {longestTarget, readSortable},
		"part":     {6, func(s span, m parts) (parts, bool) { m.To = s.part(); return m, m.To != nil }},
		"rankedby": {6, readRankedBy},
		"filter":   {1, func(s span, m parts) (_ parts, ok bool) { m.filter, ok = s.shownText(); return m, ok }},

		"remembered": {3, readRemembered},
		"operand":    valueSlot(1, span.operand),
		"least": {1, func(s span, m parts) (_ parts, ok bool) {
			m.base, ok = s.operand()
			return m, ok
		}},
		"base": {1, func(s span, m parts) (parts, bool) {
			m.base = s.first().Text
			return m, isOnePlaceholder(m.base)
		}},
		"attribute": valueSlot(1, func(s span) (string, bool) { return s.first().Text, plainAttributes[s.first().Text] }),
		"anyattribute": valueSlot(1, func(s span) (string, bool) {
			return s.first().Text, identifier().MatchString(s.first().Text) && !articles[s.first().Word]
		}),
	}
}

// plainAttributes need no "attribute" after them.
var plainAttributes = wording.Words("href src alt placeholder aria-label")

func isOnePlaceholder(text string) bool {
	marks := placeholder.Find(text)
	return len(marks) == 1 && marks[0].End-marks[0].Start == len(text)
}

// operand returns a number, with any sign of money, or a placeholder.
func (s span) operand() (string, bool) {
	t := s.first()
	if n, ok := s.count(); ok && t.Word != "no" {
		return n, true
	}
	return t.Text, isOnePlaceholder(t.Text) || amount().MatchString(t.Text)
}

var amount = lazily(`^[-+]?\p{Sc}?\d[\d,]*(\.\d+)? ?[%\p{Sc}]?$`)

// readRemembered reads a placeholder as the value to check. One that comes from
// the test's data names an element, except where that would say nothing new.
func readRemembered(s span, m parts) (parts, bool) {
	lead := strings.ToLower(strings.TrimSpace(s.text[s.first().Start:s.last().Start]))
	text := s.last().Text
	if !isOnePlaceholder(text) || !slices.Contains([]string{"", "the value", "the remembered"}, lead) {
		return m, false
	}
	m.Values = []string{text}
	name := placeholder.Find(text)[0].Name
	_, isVariable := placeholder.Variable(name)
	isGiven := isVariable || name == placeholder.Unique || s.isData != nil && s.isData(name)
	return m, lead != "" || !isGiven || affixVerbs.In(s.tokens[s.to:min(s.to+3, len(s.tokens))])
}

var affixVerbs = wording.Verbs("start begin end")

func cellsOf(column string, table *plan.Target) *plan.Target {
	return &plan.Target{Role: "cell", Column: column, In: table}
}

// column returns the cells of the column that s names, or nil.
func (s span) column() (t *plan.Target) {
	s.matches(tables().column, parts{}, func(m parts) bool {
		if m.scope == nil || m.scope.Role != "row" {
			t = cellsOf(m.element.Name, m.scope)
		}
		return t != nil
	})
	return t
}

// members returns the elements that s names after "every", or nil.
func (s span) members() (t *plan.Target) {
	s.matches(tables().members, parts{}, func(m parts) bool {
		if m.byColumn {
			t = cellsOf(m.element.Name, m.scope)
			return true
		}
		found := inScope(m.Target, m.scope).Clone()
		if m.filter != "" && found.Text != "" || m.scope != nil && m.scope.Role == "table" && m.scope.Text != "" || !isPlainSet(found) {
			return false // "of the table containing ..." picks the rows
		}
		if m.filter != "" {
			found.Text = m.filter
		}
		t = found
		return true
	})
	return t
}

// isPlainSet refuses what only the app can say the members of: "every item", "each text".
func isPlainSet(t *plan.Target) bool {
	isVague := t.Role == roleItem && (t.In == nil || t.In.Role != "list" && t.In.CSS == "") || t.Role == roleText || t.Role == roleColumn ||
		t.Role == roleAny && t.CSS+t.XPath+t.TestID == ""
	return !isVague && (t.Name == "" || t.Quoted) && (t.In == nil || canBeRead(t.In))
}

func readValues(s span, m parts) (parts, bool) {
	ok := s.matches(tables().values, parts{}, func(found parts) bool {
		if m.Target = cmp.Or(found.members, found.Target); found.byColumn {
			m.Target = cellsOf(found.element.Name, found.scope)
		}
		return m.Target.Column+m.Target.CSS+m.Target.XPath+m.Target.TestID != "" // a row holds more than its number
	})
	return m, ok
}

// measure returns the number that s names: what an element shows, or an aggregate of several.
func (s span) measure() (t *plan.Target, of plan.Aggregate) {
	s.matches(tables().measure, parts{}, func(m parts) bool {
		switch found := m.Target; {
		case m.byColumn:
			t = cellsOf(m.element.Name, m.scope)
		case m.rows:
			t = &plan.Target{Role: "row", In: m.scope}
		case m.Of == plan.Count && isPlainSet(inScope(found, m.scope)):
			t = inScope(found, m.scope)
		case m.Of != plan.Count && (m.Of != "" || isOneValue(found)):
			t = found
		}
		of = m.Of
		return t != nil
	})
	return t, of
}

// aggregateNouns open the name of a number that is worked out, which no element need show.
var aggregateNouns = wording.Words("sum average mean total number count minimum maximum")

// isOneValue reports whether t can be an element that shows one value.
func isOneValue(t *plan.Target) bool {
	first, _, _ := strings.Cut(strings.ToLower(t.Name), " ")
	isWorkedOut := !t.Quoted && (aggregateNouns[first] && (t.Near != nil || t.In != nil && t.In.Role == roleColumn) || first == "sum")
	holdsMany := slices.Contains([]string{"table", "list", "form", "dialog", "menu", "img", roleColumn}, t.Role) && (t.In == nil || t.In.Role != "row")
	return !isWorkedOut && !holdsMany && !slices.Contains(tickable, t.Role)
}

// readOther reads what a measure is compared with. A quotation alone is a text, and no element.
func readOther(s span, m parts) (parts, bool) {
	m.To, m.ToOf = s.measure()
	return m, m.To != nil && (m.ToOf != "" || s.first().Word == "the" || m.To.CSS+m.To.XPath != "") && m.To.Name != pronoun
}

// readSortable reads a table or a list, or the members of one.
func readSortable(s span, m parts) (parts, bool) {
	if t := s.target(); t != nil && (t.Role == "table" || t.Role == "list") {
		m.Target = &plan.Target{Role: map[string]string{"table": "row", "list": "listitem"}[t.Role], In: t}
		return m, true
	}
	if s.first().Word == "the" && s.to-s.from > 1 {
		s.from++
	}
	m.Target = s.members()
	return m, m.Target != nil
}

// part returns the cell of a row that s names by its column, or nil. Words in
// lower case, with no "column" after them, may only describe it.
func (s span) part() *plan.Target {
	if t := s.column(); t != nil && t.In == nil {
		return t
	}
	if name, ok := s.literal(); ok && strings.TrimSpace(name) != "" {
		return cellsOf(name, nil)
	}
	if s.first().IsCapitalized() && s.isName() && s.to-s.from <= 2 && s.last().IsCapitalized() {
		return cellsOf(s.source(), nil)
	}
	return nil
}

func readRankedBy(s span, m parts) (parts, bool) {
	by := s.part()
	if by == nil && s.to-s.from == 1 && s.isName() && m.element.Role == "row" {
		by = cellsOf(s.source(), nil)
	}
	if by == nil || !slices.Contains([]string{"row", "listitem", plan.RoleCard, roleItem, roleThing}, m.element.Role) {
		return m, false
	}
	if m.Of == plan.Maximum {
		m.element.Highest = by
	} else {
		m.element.Lowest = by
	}
	return m, !strings.EqualFold(by.Column, "age") || !byAge.In(s.tokens) // the oldest has the highest
}

var byAge = wording.Words("oldest newest")
