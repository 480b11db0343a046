package export

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/textmatch"
	"github.com/openqa-go/openqa/internal/page/executor"
)

// matchers names the helper for each way to compare a text with a value.
var matchers = map[plan.Match]string{
	plan.Equals: "equals", plan.Contains: "contains", plan.Shows: "shows", plan.StartsWith: "startsWith", plan.EndsWith: "endsWith",
	plan.Regexp: "matches", plan.AtLeast: "atLeast", plan.AtMost: "atMost", plan.MoreThan: "moreThan", plan.FewerThan: "fewerThan",
}

var urlMatchers = map[plan.Match]string{
	plan.Equals: "urlIs", plan.Contains: "urlContains", plan.Shows: "urlContains",
	plan.StartsWith: "urlStartsWith", plan.EndsWith: "urlEndsWith", plan.Regexp: "urlMatches",
}

// A claim is a check as Go expressions: that a reading fits a matcher, or with not that it does not.
type claim struct {
	read, match string
	not         bool
}

// check returns the statements of op.
func (b *block) check(op plan.Op) (string, error) {
	c, err := b.claim(op)
	if err != nil {
		return "", err
	}
	var code string
	if t := op.Target; t != nil && op.IsAbsence() && (op.Kind == plan.CheckVisible || op.Kind == plan.CheckCount) {
		if t.In != nil {
			code += "page.expectThere(" + b.scope(t.In, nil) + ")\n"
		}
		if t.Near != nil {
			code += "page.expectThere(page.Locator(items).Filter(playwright.LocatorFilterOptions{Has: " + within + strings.TrimPrefix(b.anchor(t.Near), "page") + "}))\n"
		}
	}
	if alert := b.deniedAlert(op); alert != "" {
		code += "page.expectNoAlert(" + alert + ")\n"
	}
	if !op.IsAbsence() {
		b.seen = append(b.seen, op.Value, op.Target.String())
	}
	switch visible := op.Kind == plan.CheckVisible && !mayBeDialog(op.Target); {
	case op.Kind == plan.CheckVisible && op.Not:
		return code + "page.expectHidden(" + b.locate(op.Target, op) + ")\n", nil
	case visible:
		return code + "page.expectVisible(" + b.locate(op.Target, op) + ")\n", nil
	case c.not:
		return code + fmt.Sprintf("page.expectNot(%s, %s)\n", c.read, c.match), nil
	case op.IsAbsence():
		return code + fmt.Sprintf("page.expectAtRest(%s, %s)\n", c.read, c.match), nil
	}
	return code + fmt.Sprintf("page.expect(%s, %s)\n", c.read, c.match), nil
}

// condition returns op as a Go condition.
func (b *block) condition(op plan.Op) (string, error) {
	c, err := b.claim(op)
	code := fmt.Sprintf("page.holds(%s, %s)", c.read, c.match)
	if c.not {
		code = "!" + code
	}
	return code, err
}

// deniedAlert returns a matcher for the messages that falsify op even if they
// go away, or "". One that the test has expected, or waits out, does not.
func (b *block) deniedAlert(op plan.Op) string {
	t, text := op.Target, op.Value
	isAlert := t != nil && (t.Role == "alert" || t.Role == "status")
	switch {
	case !op.Not || op.Waits || op.Match == plan.Regexp || t != nil && t.In != nil:
		return ""
	case op.Kind == plan.CheckVisible && (isAlert || t.Role == "" && t.Name != ""):
		text = t.Name
	case op.Kind != plan.CheckText || t != nil && !isAlert:
		return ""
	}
	if slices.ContainsFunc(b.seen, func(s string) bool {
		return textmatch.Mentions(s, text) || textmatch.Mentions(text, s) || t != nil && s == t.String()
	}) {
		return ""
	}
	if text == "" {
		return "anyText"
	}
	return "anyCase(contains, " + b.required(text) + ")"
}

func (b *block) claim(op plan.Op) (claim, error) {
	if err := executor.Vet(op); err != nil {
		return claim{}, err
	}
	target := ""
	if op.Target != nil {
		target = b.locate(op.Target, op)
	}
	c := claim{not: op.Not, match: b.matcher(op, matchers)}
	switch op.Kind {
	case plan.CheckVisible:
		if c.read, c.match = "countOf("+target+")", `atLeast("1")`; mayBeDialog(op.Target) && !op.Not {
			c.read = "page.orDialog(" + target + ", countOf, page.dialogCount)"
		}
	case plan.CheckText:
		c.read = b.textOf(op, target)
		if op.Not && op.Match != plan.Regexp && op.Match != plan.Present {
			c.match = fmt.Sprintf("anyCase(%s, %s)", strings.Replace(matchers[op.Match], "shows", "contains", 1), b.required(op.Value))
		}
	case plan.CheckOrder: // each text must be there, even for a denial
		if c.read, c.match, c.not = b.textOf(op, target), "inOrder("+b.texts(op.Values)+")", false; op.Not {
			c.match = "outOfOrder(" + b.texts(op.Values) + ")"
		}
	case plan.CheckValue:
		c.read = "valueOf(" + target + ")"
	case plan.CheckState: // an element that cannot have the state is neither
		if c.read, c.match, c.not = "stateOf("+target+")", "equals("+quote(op.Name)+")", false; op.Not {
			c.match = "equals(" + quote("not "+op.Name) + ")"
		}
	case plan.CheckCount:
		c.read = "countOf(" + target + ")"
	case plan.CheckAttribute:
		switch c.read = fmt.Sprintf("attributeOf(%s, %s)", target, quote(op.Name)); {
		case op.Match == plan.Present:
			c.match = "anything"
		case op.Name == "class" && op.Match == plan.Contains:
			c.read, c.match = "classesOf("+target+")", "equals("+b.required(op.Value)+")"
		}
	case plan.CheckStyle:
		c.read = fmt.Sprintf("styleOf(%s, %s, %s)", target, quote(op.Name), b.text(op.Value))
	case plan.CheckURL:
		c.read, c.match = "page.address", b.matcher(op, urlMatchers)
	case plan.CheckTitle:
		c.read = "page.title"
	case plan.CheckTabs:
		c.read = "page.tabCount"
	case plan.CheckStatus:
		c.read = "page.responseStatus"
	case plan.CheckDialog:
		if c.read = "page.dialogText"; op.Match == plan.Present {
			c.read, c.match = "page.dialogCount", `atLeast("1")`
		}
	case plan.CheckDownload:
		if c.read = "page.downloadName"; op.Name == "content" {
			c.read = "page.downloadText"
		}
	default:
		return c, notExported(op.Kind)
	}
	if op.Not && op.Match == plan.Contains && op.Kind != plan.CheckAttribute && op.Kind != plan.CheckStyle {
		c.match = "hasCharacters(" + b.required(op.Value) + ")"
	}
	if c.match == "" {
		return c, errors.New("the check compares in a way that is not known: " + string(op.Match))
	}
	return c, nil
}

func (b *block) matcher(op plan.Op, names map[plan.Match]string) string {
	switch name := names[op.Match]; {
	case op.Match == plan.Present:
		return "anyText"
	case name == "":
		return ""
	case op.Match == plan.Regexp:
		return name + "(" + b.escaped(op.Value, func(expr, _ string) string { return "regexp.QuoteMeta(page.filled(" + expr + "))" }) + ")"
	default:
		return name + "(" + b.required(op.Value) + ")"
	}
}

// textOf returns the reading of the text of op's target, whose locator is given, or of the page.
func (b *block) textOf(op plan.Op, target string) string {
	anywhere := op.Match == plan.Contains || op.Match == plan.Shows || op.Kind == plan.CheckOrder
	switch t := op.Target; {
	case t == nil && anywhere:
		return "page.pageText"
	case t == nil:
		return "page.pageLines"
	case mayBeDialog(t):
		return "page.orDialog(" + target + ", textOf, page.dialogText)"
	case t.Name != "" && !anywhere:
		return "textAfter(" + b.text(t.Name) + ", " + target + ")"
	}
	return "textOf(" + target + ")"
}
