package export

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/openqa-go/openqa/internal/core/noted"
	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
)

// Rules stay rules: an export works them out on the page's data, each time it runs.

func init() {
	claims[plan.CheckEvery] = (*block).every
	claims[plan.CheckSorted] = func(b *block, n noted.Operation) claim {
		if n.Op.Value == plan.AsDates {
			b.lack(errors.New("an export sorts numbers and texts, not dates"))
		}
		return claim{read: fmt.Sprintf("orderOf(%s)", b.locator(n.Subject)), match: orderMatcher(n.Op)}
	}
	claims[plan.CheckNumber] = func(b *block, n noted.Operation) claim {
		if n.Op.To == nil {
			return claim{b.number(n.Op.Of, n.Subject, n.Op.Target), b.numberMatcher(n.Op.Match, b.required(n.Op.Value)), n.Op.Not}
		}
		read := fmt.Sprintf("difference(%s, %s)", b.number(n.Op.Of, n.Subject, n.Op.Target), b.number(n.Op.ToOf, n.Other, n.Op.To))
		return claim{read, b.numberMatcher(n.Op.Match, `"0"`), n.Op.Not}
	}
	claims[plan.CheckChange] = (*block).change
	claims[plan.CheckRemembered] = func(b *block, n noted.Operation) claim {
		c := b.comparing("given("+b.text(n.Op.Values[0])+")", n.Op)
		if by := map[plan.Match]string{plan.StartsWith: "HasPrefix", plan.EndsWith: "HasSuffix", plan.Contains: "Contains", plan.Shows: "Contains"}[n.Op.Match]; by != "" {
			c.match = fmt.Sprintf("byCharacters(strings.%s, %s)", by, b.required(n.Op.Value))
		}
		return c
	}

	actions[plan.RememberNumber] = remembering(func(b *block, n noted.Operation) string { return b.number(n.Op.Of, n.Subject, n.Op.Target) })
	actions[plan.RememberAttribute] = remembering(func(b *block, n noted.Operation) string {
		return fmt.Sprintf("linkOf(%s, %s)", b.locator(n.Subject), quote(n.Op.Value))
	})
	actions[plan.RememberMatch] = remembering(func(b *block, n noted.Operation) string {
		pattern := b.escaped(n.Op.Value, call("regexp.QuoteMeta"))
		n.Op.Match = plan.Contains
		return fmt.Sprintf("matchIn(%s, %s)", b.textOf(n), pattern)
	})
}

func remembering(read func(*block, noted.Operation) string) func(*block, noted.Operation) string {
	return func(b *block, n noted.Operation) string {
		b.remembered[n.Op.Name] = true
		return fmt.Sprintf("page.remember(%s, %s)", quote(n.Op.Name), read(b, n))
	}
}

func orderMatcher(op plan.Op) string {
	if op.Not {
		return "equals(" + quote("not "+cmp.Or(op.Name, "sorted")) + ")"
	}
	return "equals(" + quote(cmp.Or(op.Name, "sorted")) + ")"
}

// every words the check that each match of a target passes another.
func (b *block) every(n noted.Operation) claim {
	asked := n.Op.Asked()
	if n.Op.To != nil || len(n.Op.Values) > 0 {
		b.lack(errors.New("an export asks one thing of each element, and none of its parts"))
	}
	c := b.claim(noted.Operation{Op: asked, Subject: noted.Locator{{By: noted.Selector, Value: eachOne}}})
	read := strings.Replace(c.read, "page.Locator("+quote(eachOne)+")", "each", 1)
	return claim{
		read:  fmt.Sprintf("exceptions(%s, func(each playwright.Locator) error {\nreturn compare(%s, %s, %t)\n})", b.locator(n.Subject), read, c.match, !c.not),
		match: `equals("none")`,
	}
}

// eachOne stands in a claim for the element that a loop has got to.
const eachOne = "each-one"

// counter matches the name of what a page may leave out while it is zero.
var counter = regexp.MustCompile(`(?i). (count|counter|badge)$`)

// number returns the reading of the number that of makes of l, which t words.
func (b *block) number(of plan.Aggregate, l noted.Locator, t *plan.Target) string {
	switch {
	case of == plan.Count:
		return "countOf(" + b.locator(l) + ")"
	case of != "":
		return fmt.Sprintf("aggregate(%q, %s)", of, b.locator(l))
	case counter.MatchString(t.Name):
		return "counterIn(" + b.locator(l) + ")"
	}
	return "numberIn(" + b.locator(l) + ")"
}

func (b *block) numberMatcher(match plan.Match, limit string) string {
	if match == plan.Equals {
		return "amountsTo(" + limit + ")"
	}
	return matchers[match] + "(" + limit + ")"
}

// changing returns the reading that a CheckChange compares, and the name under which its earlier value is kept.
func (b *block) changing(n noted.Operation) (read, name string) {
	if asText := n.Op.Of == "" && n.Op.Value == "" && (n.Op.Name == plan.Same || n.Op.Name == plan.Changed); asText {
		return "textOf(" + b.locator(n.Subject) + ")", quote("earlier text of " + n.Op.Target.String())
	}
	return b.number(n.Op.Of, n.Subject, n.Op.Target), quote("earlier " + n.Op.Of.Of(n.Op.Target))
}

// keepEarlier returns what keeps the values that the checks after an action will compare with.
func (b *block) keepEarlier(following []noted.Operation) (code string) {
	for _, n := range following {
		if n.Op.Kind.ChangesPage() {
			break
		}
		if n.Op.Kind == plan.CheckChange && n.Gap == "" {
			read, name := b.changing(n)
			code += fmt.Sprintf("page.remember(%s, %s)\n", name, read)
		}
	}
	return code
}

func (b *block) change(n noted.Operation) claim {
	op := n.Op
	read, name := b.changing(n)
	earlier := "page.value(" + name + ")"
	switch {
	case strings.Contains(op.Value, "%"), op.Name == plan.Changed && op.Value != "", op.Not && op.Value != "":
		b.lack(errors.New("an export compares a change only with a plain number, up or down"))
	case op.Name == plan.Same || op.Name == plan.Changed:
		return claim{read, "equals(" + earlier + ")", op.Not == (op.Name == plan.Same)}
	}
	risen := fmt.Sprintf("difference(%s, given(%s))", read, earlier)
	if op.Name == plan.Down {
		risen = fmt.Sprintf("difference(given(%s), %s)", earlier, read)
	}
	if op.Value == "" {
		return claim{risen, `moreThan("0")`, op.Not}
	}
	return claim{read: risen, match: fmt.Sprintf(`both(moreThan("0"), %s)`, b.numberMatcher(op.Match, b.required(op.Value)))}
}

// derived returns the Go expression of a date or a sum, if {{name}} is one.
func (b *block) derived(name string, params map[string]string) (expr string, ok bool) {
	if placeholder.IsDate(name) {
		days, layout, isPlain := placeholder.PlainDate(name)
		if !isPlain || b.columns["today"] != "" {
			b.lack(fmt.Errorf("an export counts days and weeks from the clock's day, in a format with no words of its own, and {{%s}} is more than that", name))
		}
		return fmt.Sprintf("page.day(%d).Format(%s)", days, quote(layout)), true
	}
	base, isSum := placeholder.Base(name)
	if !isSum || b.remembered[name] {
		return "", false
	}
	return fmt.Sprintf("page.plus(%s, %s)", b.value(base, params), strings.ReplaceAll(name[len(base):], " ", "")), true
}
