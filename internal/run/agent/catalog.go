package agent

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/openqa-go/openqa/internal/core/plan"
)

// The tools that stand for a Plan's operations. Their words go into every
// request, so they are few.

var (
	ref      = text("ref", "")
	within   = text("ref?", "look only inside this element")
	not      = flag("not?", "true to expect the opposite")
	matching = choice("match?", "contains", "equals", "starts_with", "ends_with", "regexp", "at_least", "at_most", "more_than", "fewer_than")
	counting = choice("match?", "equals", "at_least", "at_most", "more_than", "fewer_than")
)

func one(op plan.Op, ref string) []request { return []request{{Op: op, ref: ref}} }

// simple is a tool that needs no argument but its element, if that.
func simple(name, description string, kind plan.Kind, params ...param) browserTool {
	return browserTool{name, description, params, func(a args) []request { return one(plan.Op{Kind: kind}, a.Ref) }}
}

// kindsOf is the argument that chooses among the kinds which name tool as theirs.
func kindsOf(tool, name string) param {
	p := choice(name)
	for _, d := range plan.Definitions() {
		if d.Tool == tool {
			p.choices = append(p.choices, strings.TrimPrefix(string(d.Kind), "check_"))
		}
	}
	return p
}

// init adds the tools that are made from a kind's definition alone.
func init() {
	for _, d := range plan.Definitions() {
		switch {
		case d.Offer == nil:
		case d.Kind.IsCheck():
			checkTools = append(checkTools, offered(d))
		case d.Kind.Is(plan.Remembers):
			passiveTools = append(passiveTools, offered(d))
		default:
			actionTools = append(actionTools, offered(d))
		}
	}
}

func offered(d plan.Definition) browserTool {
	t := browserTool{name: d.Tool, description: d.Offer.About, requests: func(a args) []request {
		op := comparison(d.Kind, a, a.Value, plan.Equals)
		op.Values = a.Values
		return one(op, a.Ref)
	}}
	for _, arg := range d.Offer.Args {
		p := text(arg.Field, arg.About)
		switch strings.TrimSuffix(arg.Field, "?") {
		case "values":
			p = list(arg.Field, arg.About)
		case "not":
			p = not
		case "match":
			p = matching
		}
		t.params = append(t.params, p)
	}
	return t
}

var actionTools = []browserTool{
	{
		"browser_click", "Click a button, link, checkbox or other element.",
		[]param{ref, flag("doubleClick?", ""), choice("button?", "left", "right"), list("modifiers?", ""), flag("download?", "wait for the file that it downloads")},
		func(a args) []request {
			op := plan.Op{Kind: plan.Click, Values: a.Modifiers}
			switch {
			case a.DoubleClick:
				op.Kind = plan.DoubleClick
			case a.Button == "right":
				op.Kind = plan.RightClick
			case a.Download:
				op.Kind = plan.Download
			}
			return one(op, a.Ref)
		},
	},
	{
		"browser_type", "Replace the text of a field.",
		[]param{ref, text("text", ""), flag("submit?", "then press Enter"), flag("slowly?", "add to its text, key by key")},
		func(a args) []request {
			requests := one(plan.Op{Kind: map[bool]plan.Kind{false: plan.Fill, true: plan.Type}[a.Slowly], Value: a.Text}, a.Ref)
			if a.Submit {
				requests = append(requests, request{Op: plan.Op{Kind: plan.Press, Value: "Enter"}})
			}
			return requests
		},
	},
	{
		"browser_select_option", "Choose options of a dropdown.", []param{ref, list("values", "their labels")},
		func(a args) []request { return one(plan.Op{Kind: plan.Select, Values: a.Values}, a.Ref) },
	},
	{
		"browser_check", "Tick a checkbox or radio, or with checked false untick it.", []param{ref, flag("checked?", "")},
		func(a args) []request {
			return one(plan.Op{Kind: plan.Tick, Not: a.Checked != nil && !*a.Checked}, a.Ref)
		},
	},
	{
		"browser_press_key", "Press a key, such as Enter, Escape or Control+a.", []param{text("key", ""), text("ref?", "")},
		func(a args) []request { return one(plan.Op{Kind: plan.Press, Value: a.Key}, a.Ref) },
	},
	simple("browser_hover", "Move the pointer over an element, which may reveal controls.", plan.Hover, ref),
	{
		"browser_element", "Focus, toggle, expand, collapse or submit an element.", []param{ref, kindsOf("browser_element", "action")},
		func(a args) []request { return one(plan.Op{Kind: plan.Kind(a.Action)}, a.Ref) },
	},
	{
		"browser_drag", "Drag one element onto another.", []param{text("startRef", ""), text("endRef", "")},
		func(a args) []request {
			return []request{{Op: plan.Op{Kind: plan.Drag}, ref: a.StartRef, to: a.EndRef}}
		},
	},
	{
		"browser_file_upload", "Upload files that the step names.", []param{list("paths", ""), text("ref?", "the file input or button")},
		func(a args) []request { return one(plan.Op{Kind: plan.Upload, Values: a.Paths}, a.Ref) },
	},
	{
		"browser_handle_dialog", "Answer the browser's own confirm or prompt.", []param{flag("accept", ""), text("promptText?", "")},
		func(a args) []request {
			if !a.Accept {
				return one(plan.Op{Kind: plan.DismissDialog}, "")
			}
			return one(plan.Op{Kind: plan.AcceptDialog, Value: a.PromptText}, "")
		},
	},
	{
		"browser_navigate", "Open a URL of the app.", []param{text("url", "")},
		func(a args) []request { return one(plan.Op{Kind: plan.Navigate, Value: a.URL}, "") },
	},
	simple("browser_navigate_back", "Go back.", plan.Back),
	{
		"browser_page", "Act on the page as a whole.", []param{kindsOf("browser_page", "action")},
		func(a args) []request { return one(plan.Op{Kind: plan.Kind(a.Action)}, "") },
	},
	{
		"browser_tabs", "Open, select or close a tab.", []param{choice("action", "new", "select", "close"), whole("index?", "from 1"), text("url?", "")},
		func(a args) []request {
			return one(map[string]plan.Op{
				"new":    {Kind: plan.OpenTab, Value: a.URL},
				"select": {Kind: plan.SwitchTab, Name: map[bool]string{true: strconv.Itoa(a.Index), false: "new"}[a.Index > 0]},
				"close":  {Kind: plan.CloseTab},
			}[a.Action], "")
		},
	},
	{
		"browser_clock", "Set the browser's clock, or let time pass on it.",
		[]param{choice("action", "set", "advance"), text("value", "as 2030-01-01 09:00, or 30 minutes")},
		func(a args) []request { return one(plan.Op{Kind: plan.Kind(a.Action + "_clock"), Value: a.Value}, "") },
	},
	{
		"browser_resize", "Resize the window.", []param{whole("width", ""), whole("height", "")},
		func(a args) []request {
			return one(plan.Op{Kind: plan.Resize, Value: fmt.Sprintf("%dx%d", a.Width, a.Height)}, "")
		},
	},
}

// passiveTools leave the page's state alone, so every step has them.
var passiveTools = []browserTool{
	{
		"browser_scroll", "Scroll to an element, or in a direction.",
		[]param{text("ref?", ""), choice("direction?", "top", "bottom", "up", "down", "left", "right"), whole("pixels?", "")},
		func(a args) []request {
			op := plan.Op{Kind: plan.Scroll, Name: a.Direction}
			if a.Pixels > 0 {
				op.Value = strconv.Itoa(a.Pixels)
			}
			return one(op, a.Ref)
		},
	},
	{
		"browser_wait_for", "Wait until the page is at rest.", []param{{"time?", "number", "seconds, only if the step gives a time", nil}},
		func(a args) []request {
			if a.Time > 0 {
				return one(plan.Op{Kind: plan.Sleep, Value: time.Duration(min(a.Time, 60) * float64(time.Second)).String()}, "")
			}
			return one(plan.Op{Kind: plan.Settle}, "")
		},
	},
}

// comparison makes a check of kind, which compares by otherwise unless told.
func comparison(kind plan.Kind, a args, value string, otherwise plan.Match) plan.Op {
	op := plan.Op{Kind: kind, Name: a.Name, Not: a.Not, Match: plan.Match(cmp.Or(a.Match, string(otherwise))), Value: value}
	switch {
	case op.Match == "equals":
		op.Match = plan.Equals
	case op.Match == plan.Contains && kind == plan.CheckText:
		op.Match = plan.Shows
	}
	if kind == plan.CheckText && a.Not && op.Match == plan.Equals && value != "" {
		op.Match = plan.Shows // almost nothing equals a text, so denying that proves little
	}
	return op
}

var checkTools = []browserTool{
	{
		"browser_verify_text_visible", "Check that a text shows, or with not that it does not.", []param{text("text", ""), within, not, matching},
		func(a args) []request { return one(comparison(plan.CheckText, a, a.Text, plan.Contains), a.Ref) },
	},
	{
		"browser_verify_element_visible", "Check that an element shows, or with not that it does not.",
		[]param{text("role", "such as button"), text("accessibleName?", ""), within, not},
		func(a args) []request {
			target := &plan.Target{Role: a.Role, Name: a.AccessibleName}
			return []request{{Op: plan.Op{Kind: plan.CheckVisible, Target: target, Not: a.Not}, ref: a.Ref, scope: true}}
		},
	},
	{
		"browser_verify_count", "Check how many elements of a role there are.",
		[]param{text("role", "such as listitem or row"), whole("count", ""), text("ref?", "the list or table"), text("text?", "only those with this text"), choice("state?", "checked", "not checked", "selected", "disabled"), counting},
		func(a args) []request {
			op := comparison(plan.CheckCount, a, strconv.Itoa(a.Count), plan.Equals)
			op.Target = &plan.Target{Role: a.Role, Text: a.Text, State: a.State}
			return []request{{Op: op, ref: a.Ref, scope: true}}
		},
	},
	{
		"browser_verify_value", "Check the value of a field.", []param{ref, text("value", ""), not, matching},
		func(a args) []request { return one(comparison(plan.CheckValue, a, a.Value, plan.Equals), a.Ref) },
	},
	{
		"browser_verify_state", "Check the state of an element.", []param{ref, choice("state", plan.States...), not},
		func(a args) []request { return one(plan.Op{Kind: plan.CheckState, Name: a.State, Not: a.Not}, a.Ref) },
	},
	{
		"browser_verify_order", "Check that texts show in this order.", []param{list("items", ""), within},
		func(a args) []request { return one(plan.Op{Kind: plan.CheckOrder, Values: a.Items}, a.Ref) },
	},
	{
		"browser_verify_property", "Check an attribute or a CSS style of an element.",
		[]param{ref, kindsOf("browser_verify_property", "what"), text("name", ""), text("value", ""), not, matching},
		func(a args) []request {
			return one(comparison(plan.Kind("check_"+a.What), a, a.Value, plan.Equals), a.Ref)
		},
	},
	{
		"browser_verify_outside", "Check that a request or an email was sent, a response, a cookie or a stored item.",
		[]param{kindsOf("browser_verify_outside", "what"), text("name", "as POST /path, the recipient or the key"), text("value?", "a text in the request, the status, the subject or the value"), not},
		func(a args) []request {
			op := comparison(plan.Kind("check_"+a.What), a, a.Value, plan.Equals)
			switch {
			case op.Kind == plan.CheckRequest && op.Value != "":
				op.Value, op.Values = "", []string{op.Value}
			case op.Value == "" && op.Kind != plan.CheckEmail && !op.Kind.Is(plan.Routes):
				op.Match = plan.Present
			}
			return one(op, "")
		},
	},
	{
		"browser_verify_page", "Check the URL, the title, the browser's own dialog, the last download's name, the number of tabs or the HTTP status.",
		[]param{kindsOf("browser_verify_page", "what"), text("value", ""), not, matching},
		func(a args) []request {
			kind := plan.Kind("check_" + a.What)
			otherwise := map[bool]plan.Match{true: plan.Equals, false: plan.Contains}[kind.Is(plan.Numeric)]
			return one(comparison(kind, a, a.Value, otherwise), "")
		},
	},
}
