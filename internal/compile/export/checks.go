package export

import (
	"fmt"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/noted"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/textmatch"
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

// claims words each kind of check.
var claims = map[plan.Kind]func(*block, noted.Operation) claim{
	plan.CheckVisible: func(b *block, n noted.Operation) claim { return claim{b.countOf(n), `atLeast("1")`, n.Op.Not} },
	plan.CheckCount:   func(b *block, n noted.Operation) claim { return b.comparing(b.countOf(n), n.Op) },
	plan.CheckText: func(b *block, n noted.Operation) claim {
		c, op := b.comparing(b.textOf(n), n.Op), n.Op
		if op.Not && !slices.Contains([]plan.Match{plan.Regexp, plan.Present, plan.Contains}, op.Match) {
			c.match = fmt.Sprintf("anyCase(%s, %s)", strings.Replace(matchers[op.Match], "shows", "contains", 1), b.required(op.Value))
		}
		return c
	},
	plan.CheckOrder: func(b *block, n noted.Operation) claim { // each text must be there, even for a denial
		if n.Op.Not {
			return claim{read: b.textOf(n), match: "outOfOrder(" + b.texts(n.Op.Values) + ")"}
		}
		return claim{read: b.textOf(n), match: "inOrder(" + b.texts(n.Op.Values) + ")"}
	},
	plan.CheckValue: func(b *block, n noted.Operation) claim {
		if n.Op.Name == plan.Member {
			return b.comparing("chosenIn("+b.locator(n.Subject)+")", n.Op)
		}
		return b.comparing("valueOf("+b.locator(n.Subject)+")", n.Op)
	},
	plan.CheckState: func(b *block, n noted.Operation) claim { // an element that cannot have the state is neither
		return claim{read: fmt.Sprintf("stateOf(%s, %s)", b.locator(n.Subject), quote(n.Op.Name)), match: fmt.Sprintf("is(%t)", !n.Op.Not)}
	},
	plan.CheckAttribute: func(b *block, n noted.Operation) claim {
		op := n.Op
		c := claim{fmt.Sprintf("attributeOf(%s, %s)", b.locator(n.Subject), quote(op.Name)), b.matcher(op, matchers), op.Not}
		switch {
		case op.Match == plan.Present:
			c.match = "anything"
		case op.Name == "class" && op.Match == plan.Contains:
			c.read, c.match = "classesOf("+b.locator(n.Subject)+")", "equals("+b.required(op.Value)+")"
		}
		return c
	},
	plan.CheckStyle: func(b *block, n noted.Operation) claim {
		return claim{fmt.Sprintf("styleOf(%s, %s, %s)", b.locator(n.Subject), quote(n.Op.Name), b.text(n.Op.Value)), b.matcher(n.Op, matchers), n.Op.Not}
	},
	plan.CheckURL: func(b *block, n noted.Operation) claim {
		c := b.comparing("page.address", n.Op)
		if !n.Op.Not || n.Op.Match != plan.Contains {
			c.match = b.matcher(n.Op, urlMatchers)
		}
		return c
	},
	plan.CheckTitle:  reading("page.title"),
	plan.CheckTabs:   reading("page.tabCount"),
	plan.CheckStatus: reading("page.responseStatus"),
	plan.CheckDialog: func(b *block, n noted.Operation) claim {
		if n.Op.Match == plan.Present {
			return claim{"page.dialogCount", `atLeast("1")`, n.Op.Not}
		}
		return b.comparing("page.dialogText", n.Op)
	},
	plan.CheckDownload: func(b *block, n noted.Operation) claim {
		if n.Op.Name == "content" {
			return b.comparing("page.downloadText", n.Op)
		}
		return b.comparing("page.downloadName", n.Op)
	},
}

// reading words a check that compares what the helper read gives.
func reading(read string) func(*block, noted.Operation) claim {
	return func(b *block, n noted.Operation) claim { return b.comparing(read, n.Op) }
}

// comparing returns the claim that read fits op's Value.
func (b *block) comparing(read string, op plan.Op) claim {
	if op.Not && op.Match == plan.Contains {
		return claim{read, "hasCharacters(" + b.required(op.Value) + ")", true}
	}
	return claim{read, b.matcher(op, matchers), op.Not}
}

func (b *block) claim(n noted.Operation) claim {
	words := claims[n.Op.Kind]
	if words == nil {
		b.lack(notExported(n.Op.Kind))
		return claim{}
	}
	return words(b, n)
}

// check returns the statements of n.
func (b *block) check(n noted.Operation) string {
	c, op, code := b.claim(n), n.Op, ""
	for _, g := range n.Gestures { // what a person does to see it, such as leaving a field
		code += "page.do(" + b.gesture(g) + ")\n"
	}
	for _, given := range n.Given {
		code += "page.expectThere(" + b.locator(given) + ")\n"
	}
	if notice := b.deniedNotice(op); notice != "" {
		code += "page.expectNoNotice(" + notice + ")\n"
	}
	if op.IsRule() {
		code += "page.rest()\n"
	}
	if !op.IsAbsence() {
		b.seen = append(b.seen, op.Value, op.Target.String())
	}
	switch isOfControl := op.Kind == plan.CheckState || op.Kind == plan.CheckValue; {
	case isAroundPage(op):
		return checkAround(op, c)
	case op.Kind == plan.CheckVisible && op.Not:
		return code + "page.expectHidden(" + b.locator(n.Subject) + ")"
	case op.Kind == plan.CheckVisible:
		return code + "page.expectVisible(" + b.locator(n.Subject) + ")"
	case c.not:
		return code + fmt.Sprintf("page.expectNot(%s, %s)", c.read, c.match)
	case op.Kind == plan.CheckURL:
		return code + "page.expectAddress(" + c.match + ")"
	case op.IsAbsence() && !isOfControl:
		return code + fmt.Sprintf("page.expectAtRest(%s, %s)", c.read, c.match)
	}
	return code + fmt.Sprintf("page.expect(%s, %s)", c.read, c.match)
}

// condition returns n as a Go condition.
func (b *block) condition(n noted.Operation) string {
	c := b.claim(n)
	if c.not {
		return fmt.Sprintf("!page.holds(%s, %s)", c.read, c.match)
	}
	return fmt.Sprintf("page.holds(%s, %s)", c.read, c.match)
}

// deniedNotice returns a matcher for the messages that falsify op even if they
// go away, or "". One that the test has expected, or waits out, does not.
func (b *block) deniedNotice(op plan.Op) string {
	t, text := op.Target, op.Value
	isAlert := t != nil && (t.Role == "alert" || t.Role == "status")
	if op.Kind == plan.CheckCount && op.Match == plan.Equals && op.Value == "0" && !op.Not {
		op.Kind, op.Not = plan.CheckVisible, true
	}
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

func (b *block) matcher(op plan.Op, names map[plan.Match]string) string {
	switch name := names[op.Match]; {
	case op.Match == plan.Present:
		return "anyText"
	case name == "":
		b.lack(fmt.Errorf("the comparison %q cannot be exported", op.Match))
		return ""
	case op.Match == plan.Regexp:
		return name + "(" + b.escaped(op.Value, func(expr, _ string) string { return "regexp.QuoteMeta(page.filled(" + expr + "))" }) + ")"
	default:
		return name + "(" + b.required(op.Value) + ")"
	}
}

// countOf returns the reading of how many of n's subject show.
func (b *block) countOf(n noted.Operation) string {
	return "countOf(" + b.locator(n.Subject) + ")"
}

// textOf returns the reading of the text of n's subject, or of the page.
func (b *block) textOf(n noted.Operation) string {
	op := n.Op
	anywhere := op.Match == plan.Contains || op.Match == plan.Shows || op.Kind == plan.CheckOrder
	switch t := op.Target; {
	case t == nil && anywhere:
		return "page.pageText"
	case t == nil:
		return "page.pageLines"
	case t.Role == plan.RoleFrame:
		return "textOf(" + b.locator(append(slices.Clone(n.Subject), noted.Part{By: noted.Frame})) + ")"
	case n.Section:
		return "textUnder(" + b.required(t.Name) + ", " + b.locator(n.Subject) + ")"
	case t.Name != "" && !anywhere:
		return "textAfter(" + b.required(t.Name) + ", " + b.locator(n.Subject) + ")"
	}
	return "textOf(" + b.locator(n.Subject) + ")"
}
