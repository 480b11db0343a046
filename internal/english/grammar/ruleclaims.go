package grammar

import (
	"cmp"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/textmatch"
	"github.com/openqa-go/openqa/internal/english/wording"
)

// These functions finish the rules of rules.go.

// sortedBy reads `the table is sorted by "Amount"`.
func sortedBy(m parts) plan.Plan {
	if m.Target.Column != "" {
		return nil
	}
	return only(m)
}

// sortedWhole refuses rows and cards, which hold several values to sort by.
func sortedWhole(m parts) plan.Plan {
	if m.Target.Role == "row" || m.Target.Role == plan.RoleCard {
		return nil
	}
	return only(m)
}

// moved refuses what may be an order: "Save changes", "Confirm the price changes".
func moved(m parts) plan.Plan {
	first, _, _ := strings.Cut(strings.ToLower(m.Target.Name), " ")
	mayBeOrder := isDescription(m.Target) && (wording.IsActionVerb(first) || m.Name == plan.Changed && (m.mayAct || !m.hasArticle))
	if mayBeOrder || m.Name == plan.Same && m.Value != "" {
		return nil
	}
	return only(m)
}

// movedBetween reads "the count went from 1 to 2" as a change and where it ends.
func movedBetween(m parts) plan.Plan {
	from, isFrom := textmatch.Number(m.base)
	to, isTo := textmatch.Number(m.Value)
	way := map[bool]string{true: plan.Up, false: plan.Down}[to > from]
	if !isFrom || !isTo || from == to || m.Not || m.Name != "" && m.Name != way || strings.Contains(m.base+m.Value, "{") {
		return nil
	}
	end := plan.Op{Kind: plan.CheckNumber, Target: m.Target, Of: m.Of, Value: m.Value}
	m.Name, m.Value = way, textmatch.FormatNumber(max(to-from, from-to))
	if p := moved(m); p != nil {
		return append(p, end)
	}
	return nil
}

// ofLength reads `"{{code}}" has 6 digits`, and "is empty" as the lack of any character.
func ofLength(m parts) plan.Plan {
	class := map[string]string{"": ".", "letters": `\pL`, "digits": `\d`}[m.Name]
	if m.Name, m.Match = "", plan.Regexp; m.Value == "" {
		m.Value = `\S`
	} else {
		m.Value = "^" + class + "{" + m.Value + "}$"
	}
	return only(m)
}

// countMoved reads "the table has one more row than before".
func countMoved(m parts) plan.Plan {
	if m.Target = inScope(m.Target, m.scope); !isPlainSet(m.Target) || m.Value == "0" {
		return nil
	}
	return only(m)
}

// countedAgainst reads "the table has fewer rows than {{before}}".
func countedAgainst(m parts) plan.Plan {
	if m, ok := againstBase(m); ok {
		return counted(m)
	}
	return nil
}

// offset reads "the total is 5 more than {{before}}".
func offset(m parts) plan.Plan {
	if m, ok := againstBase(m); ok {
		return only(m)
	}
	return nil
}

// againstBase turns a way, a distance and a base into a comparison.
func againstBase(m parts) (parts, bool) {
	way, distance := m.Name, m.Value
	m.Name, m.Value = "", m.base
	if distance == "" {
		m.Match = map[string]plan.Match{plan.Up: plan.MoreThan, plan.Down: plan.FewerThan}[way]
		return m, true
	}
	m.Value = "{{" + placeholder.Find(m.base)[0].Name + map[string]string{plan.Up: "+", plan.Down: "-"}[way] + distance + "}}"
	return m, distance != "0" && !strings.Contains(distance, "{")
}

// ofAggregate takes the comparisons in which a number is worked out. A count
// against a plain number is a CheckCount.
func ofAggregate(m parts) plan.Plan {
	switch {
	case m.Of+m.ToOf == "":
		return nil
	case m.Of == plan.Count && m.To == nil:
		m.Kind, m.Of = plan.CheckCount, ""
	case m.To != nil && m.ToOf == "":
		// The element that shows the number comes first, as it is the one that may have to be located.
		m.Target, m.To, m.Of, m.ToOf = m.To, m.Target, "", m.Of
		if textmatch.ComparesNumbers(m.Match) {
			m.Match = map[plan.Match]plan.Match{plan.AtLeast: plan.AtMost, plan.AtMost: plan.AtLeast, plan.MoreThan: plan.FewerThan, plan.FewerThan: plan.MoreThan}[m.Match]
		}
	}
	return only(m)
}

// ofShown refuses "above" and "below" between two elements, which say where they are.
func ofShown(m parts) plan.Plan {
	if m.To != nil && m.mayBePlace {
		return nil
	}
	return only(m)
}

func between(m parts) plan.Plan {
	if m.Not {
		return nil
	}
	least, most := m.Op, m.Op
	least.Match, least.Value, most.Match = plan.AtLeast, m.base, plan.AtMost
	return plan.Plan{least, most}
}

// every finishes a claim about each member. A denial holds of each.
func every(m parts) plan.Plan {
	if m.Not && m.none {
		return nil
	}
	m.Not, m.Name = m.Not || m.none, strings.ReplaceAll(m.Name, "_", " ")
	part := m.Target
	switch m.Target = cmp.Or(m.members, m.Target).Clone(); m.Asks {
	case plan.CheckVisible:
		if part.Role == "" && part.CSS+part.TestID == "" || isDescription(part) || part.Role == roleText || part.Role == roleColumn || part.Near != nil ||
			part.Name != "" && !part.Quoted && m.Not {
			return nil
		}
		m.To = part
	case plan.CheckState:
		if inState(m) == nil || m.Name == "active" {
			return nil
		}
	case plan.CheckText:
		return everyText(m)
	}
	return only(m)
}

func everyText(m parts) plan.Plan {
	t := m.Target
	if t.Role == "cell" && t.Name != "" { // `every "Status" cell`
		m.Target = cellsOf(t.Name, t.In)
	} else if m.To == nil && m.Match == plan.Equals && (t.Role == "row" || t.Role == plan.RoleCard) {
		return nil // `every row is "Paid"` speaks of one of its cells
	}
	if slices.Contains(valueRoles, t.Role) {
		m.Asks = plan.CheckValue
	}
	switch texts := m.Values; {
	case len(texts) == 1:
		m.Value, m.Values = texts[0], nil
	case len(texts) == 0 || m.either:
	case m.Not:
		return nil // both together, or each
	case m.Match == plan.Equals: // `only "Paid" and "Open"`
	default:
		var p plan.Plan
		for _, m.Value = range texts {
			m.Values = nil
			p = append(p, m.Op)
		}
		return p
	}
	return only(m)
}

func looks(m parts) plan.Plan {
	m.Name = strings.ReplaceAll(m.Name, "_", " ")
	if slices.Contains(valueRoles, m.Target.Role) || slices.Contains(tickable, m.Target.Role) || m.Target.Role == roleColumn {
		return nil // its value, its border, or each of its cells
	}
	return only(m)
}

// errorShown refuses a field as the scope: its error stands beside it.
func errorShown(m parts) plan.Plan {
	if m.Target = m.scope; m.scope != nil && (!slices.Contains(containerRoles, m.scope.Role) || isDescription(m.scope)) && m.scope.CSS == "" {
		return nil
	}
	return only(m)
}

func keptMatch(m parts) plan.Plan {
	m.Target = m.scope
	return only(m)
}

func keptNumber(m parts) plan.Plan {
	if m.Target = inScope(m.Target, m.scope); m.Of == "" || m.Of == plan.Count && !isPlainSet(m.Target) {
		return nil
	}
	return only(m)
}
