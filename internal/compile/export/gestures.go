package export

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/noted"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/page/plain"
)

// locator returns the Go expression of l.
func (b *block) locator(l noted.Locator) string {
	if len(l) == 0 {
		b.lack(errors.New("no locator of Playwright's was found for what it reads"))
	}
	return plain.Code(l, b.required, func(selector string) string {
		return b.escaped(selector, func(expr, before string) string {
			if strings.HasPrefix(selector, "xpath=") || strings.HasSuffix(before, "(") { // as in :nth-child({{n}})
				return expr
			}
			return "inCSS(" + expr + ")"
		})
	})
}

// gestures returns the statements that make n's gestures again. The page gets
// time to react to each, but for a last one whose effect is fleeting.
func (b *block) gestures(n noted.Operation, fleeting bool) string {
	if len(n.Gestures) == 0 && n.Effect == nil {
		b.lack(fmt.Errorf("to %s, the run made no gesture that Playwright can repeat", n.Op))
	}
	var lines []string
	if wasSoAlready := len(n.Gestures) == 0 && n.Effect != nil && n.Op.Kind == plan.Tick; wasSoAlready {
		return fmt.Sprintf("page.do(%s.SetChecked(%t))", b.locator(n.Subject), !n.Op.Not)
	}
	for i, g := range n.Gestures {
		isLast, wait := i == len(n.Gestures)-1, "page.do("
		if isLast && fleeting || !isLast && g.Device != noted.Element {
			wait = "page.must("
		}
		switch {
		case g.Call == "SetInputFiles", isLast && n.Op.Kind == plan.Upload && g.Call == "Click":
			lines = append(lines, b.upload(g.On, n.Op))
		case isLast && n.Op.Kind == plan.Download:
			lines = append(lines, "page.download("+b.locator(g.On)+")")
		default:
			lines = append(lines, wait+b.gesture(g)+")")
		}
	}
	if n.Effect != nil {
		lines = append(lines, b.check(noted.Operation{Op: *n.Effect, Subject: n.Subject}))
	}
	return strings.Join(lines, "\n")
}

// gesture returns g as a Go expression whose value is an error.
func (b *block) gesture(g noted.Gesture) string {
	var args, options []string
	for _, text := range g.Texts {
		args = append(args, b.text(text))
	}
	option := func(set bool, format string, values ...any) {
		if set {
			options = append(options, fmt.Sprintf(format, values...))
		}
	}
	option(g.Button != "" && g.Button != "left", "Button: playwright.MouseButton%s", camel(g.Button))
	option(g.Times > 1 && g.Call == "Click", "ClickCount: playwright.Int(%d)", g.Times)
	option(g.Times > 1 && g.Call == "Move", "Steps: playwright.Int(%d)", g.Times)
	option(len(g.Modifiers) > 0, "Modifiers: []playwright.KeyboardModifier%s", strings.TrimPrefix(stringList(g.Modifiers), "[]string"))
	option(g.Placed, "Position: &playwright.Position{X: %g, Y: %g}", g.X, g.Y)
	option(g.Force, "Force: playwright.Bool(true)")

	receiver, optionsType := "page."+string(g.Device)+"()", string(g.Device)
	if g.Device == noted.Element {
		receiver, optionsType = b.locator(g.On), "Locator"
	}
	atPoint := g.Device == noted.Mouse && !slices.Contains([]noted.Call{"Down", "Up"}, g.Call)
	switch {
	case atPoint && g.On != nil:
		on := b.locator(g.On)
		args = []string{fmt.Sprintf("page.across(%s, %g)", on, g.X), fmt.Sprintf("page.down(%s, %g)", on, g.Y)}
	case atPoint:
		args = []string{fmt.Sprint(g.X), fmt.Sprint(g.Y)}
	case g.Call == "SelectOption":
		args = []string{"labels(" + strings.Join(args, ", ") + ")"}
	case g.Script != "" && g.Arg == "null":
		args = []string{quote(g.Script), "nil"}
	case g.Script != "":
		args = []string{quote(g.Script), "page.decoded(" + b.escaped(g.Arg, call("inJSON")) + ")"}
	}
	if options != nil {
		args = append(args, fmt.Sprintf("playwright.%s%sOptions{%s}", optionsType, g.Call, strings.Join(options, ", ")))
	}
	code := fmt.Sprintf("%s.%s(%s)", receiver, g.Call, strings.Join(args, ", "))
	if g.Call == "SelectOption" || g.Call == "Evaluate" {
		return "failure(" + code + ")"
	}
	return code
}
