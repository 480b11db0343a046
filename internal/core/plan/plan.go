// Package plan defines the one intermediate form between a step's words and
// the browser. The grammar returns Plans, the agent's tool calls are Plans, a
// recording is a saved Plan, and the executor runs them all.
//
// A Plan holds data, never code. Its strings may hold {{placeholders}}, which
// are filled only when it runs.
package plan

import "slices"

// A Plan is the operations that carry out one step, in order.
type Plan []Op

// An Op is one action or check. The comment on each Kind names the fields
// that it reads.
type Op struct {
	Kind   Kind     `yaml:"op" json:"op"`
	Target *Target  `yaml:"target,omitempty" json:"target,omitempty"`
	To     *Target  `yaml:"to,omitempty" json:"to,omitempty"`
	Name   string   `yaml:"name,omitempty" json:"name,omitempty"`
	Not    bool     `yaml:"not,omitempty" json:"not,omitempty"`
	Match  Match    `yaml:"match,omitempty" json:"match,omitempty"`
	Value  string   `yaml:"value,omitempty" json:"value,omitempty"`
	Values []string `yaml:"values,omitempty,flow" json:"values,omitempty"`

	// Optional lets an action do nothing when the settled page lacks its
	// target. On a check it makes a condition: when that is false, the rest
	// of the Plan is left out.
	Optional bool `yaml:"optional,omitempty" json:"optional,omitempty"`

	// Waits marks a check that is worded as a wait ("Wait until ...",
	// "... disappears"): what it denies may well have shown for a while.
	Waits bool `yaml:"waits,omitempty" json:"waits,omitempty"`
}

// Kind names an operation.
type Kind string

// Actions.
const (
	Navigate      Kind = "navigate"       // to Value, which is joined to the base URL
	Back          Kind = "back"           // in the tab's history
	Forward       Kind = "forward"        // in the tab's history
	Reload        Kind = "reload"         // the page
	Click         Kind = "click"          // Target, holding the modifier keys in Values
	DoubleClick   Kind = "double_click"   // Target
	RightClick    Kind = "right_click"    // Target
	Hover         Kind = "hover"          // Target
	Focus         Kind = "focus"          // Target
	Fill          Kind = "fill"           // replaces Target's text with Value; "" clears; no Target is the focused field
	Type          Kind = "type"           // adds Value key by key at the end of Target, or at the caret
	Select        Kind = "select"         // Values in Target; no Target is whichever option, radio or tab has the name
	Tick          Kind = "tick"           // sets Target; Not clears it
	Toggle        Kind = "toggle"         // flips Target
	Press         Kind = "press"          // the key Value ("Enter", "Control+a"), on Target if there is one
	Submit        Kind = "submit"         // the form Target; no Target is the focused or the only form
	Drag          Kind = "drag"           // Target onto To
	Upload        Kind = "upload"         // the files Values to Target; no Target is the only file input
	Download      Kind = "download"       // clicks Target and waits for the file
	Scroll        Kind = "scroll"         // Target into view; or Target or the page by Name (top, bottom, up, down, left, right) and Value pixels
	AcceptDialog  Kind = "accept_dialog"  // the browser's own dialog, answering a prompt with Value
	DismissDialog Kind = "dismiss_dialog" // the browser's own dialog
	OpenTab       Kind = "open_tab"       // at Value, if there is one
	SwitchTab     Kind = "switch_tab"     // by Name (new, previous, first, last, or a number from 1), or to the title or URL Value
	CloseTab      Kind = "close_tab"      // the current one
	ClearCookies  Kind = "clear_cookies"  // of the browser context
	ClearStorage  Kind = "clear_storage"  // local and session storage of the page's origin
	Resize        Kind = "resize"         // the viewport to Value, as "375x667"
	Remember      Kind = "remember"       // Target's value or text as {{Name}}; no Target is the URL
	Sleep         Kind = "sleep"          // for Value, as "1.5s"
	Settle        Kind = "settle"         // waits until the page is at rest
	Tool          Kind = "tool"           // calls the tool Name with Value, a JSON object
)

// Checks. Not negates each of them.
const (
	CheckVisible   Kind = "check_visible"   // Target shows; here the Target itself is what is expected
	CheckText      Kind = "check_text"      // Target's visible text, or the page's, against Value
	CheckValue     Kind = "check_value"     // the field Target's value against Value
	CheckState     Kind = "check_state"     // Target is in the state Name, one of States
	CheckCount     Kind = "check_count"     // how many visible elements match Target, against Value
	CheckOrder     Kind = "check_order"     // the texts Values show in this order, in Target or the page
	CheckAttribute Kind = "check_attribute" // Target's attribute Name against Value; Present asks only that it be there
	CheckStyle     Kind = "check_style"     // Target's computed CSS property Name against Value
	CheckURL       Kind = "check_url"       // the address against Value; a Value with no host is compared with the path
	CheckTitle     Kind = "check_title"     // the document's title against Value
	CheckDialog    Kind = "check_dialog"    // the message of the browser's own dialog against Value; Present asks only that one opened
	CheckDownload  Kind = "check_download"  // the last download's file name against Value, or its content when Name is "content"; or Present
	CheckTabs      Kind = "check_tabs"      // the number of open tabs against Value
)

// Actions lists every kind of action.
var Actions = []Kind{
	Navigate, Back, Forward, Reload, Click, DoubleClick, RightClick, Hover, Focus, Fill, Type, Select,
	Tick, Toggle, Press, Submit, Drag, Upload, Download, Scroll, AcceptDialog, DismissDialog, OpenTab,
	SwitchTab, CloseTab, ClearCookies, ClearStorage, Resize, Remember, Sleep, Settle, Tool,
}

// Checks lists every kind of check.
var Checks = []Kind{
	CheckVisible, CheckText, CheckValue, CheckState, CheckCount, CheckOrder, CheckAttribute, CheckStyle,
	CheckURL, CheckTitle, CheckDialog, CheckDownload, CheckTabs,
}

// States lists what CheckState can ask.
var States = []string{
	"checked", "selected", "enabled", "disabled", "focused", "editable", "readonly", "required",
	"invalid", "expanded", "pressed", "empty",
}

// IsCheck reports whether k reads the page and can be false.
func (k Kind) IsCheck() bool { return slices.Contains(Checks, k) }

// ChangesPage reports whether k does more than read, scroll or wait.
func (k Kind) ChangesPage() bool {
	return !k.IsCheck() && !slices.Contains([]Kind{Scroll, Remember, Sleep, Settle}, k)
}

// Match is how a check compares. The zero value is Equals.
type Match string

// Texts are compared with white space folded, and parts only on word and
// number boundaries: "1 plant" is not in "11 plants", nor "$4" in "$4.50".
const (
	Equals     Match = ""
	Contains   Match = "contains"
	Shows      Match = "shows" // Contains, unless a "not" or "no" directly before it turns the meaning round
	StartsWith Match = "starts_with"
	EndsWith   Match = "ends_with"
	Regexp     Match = "regexp" // RE2 syntax
	Present    Match = "present"
	AtLeast    Match = "at_least" // this and the next three compare numbers
	AtMost     Match = "at_most"
	MoreThan   Match = "more_than"
	FewerThan  Match = "fewer_than"
)

// HasCheck reports whether p holds a check that is not a mere condition.
func (p Plan) HasCheck() bool {
	return slices.ContainsFunc(p, func(op Op) bool { return op.Kind.IsCheck() && !op.Optional })
}

// Clone returns a copy of p that shares nothing with it.
func (p Plan) Clone() Plan {
	out := slices.Clone(p)
	for i, op := range out {
		out[i] = op.Clone()
	}
	return out
}

// Clone returns a copy of op that shares nothing with it.
func (op Op) Clone() Op {
	op.Target, op.To, op.Values = op.Target.Clone(), op.To.Clone(), slices.Clone(op.Values)
	return op
}

// IsAbsence reports whether op would hold on a page that shows nothing: a
// negation, a zero count, an upper bound or an expected emptiness.
func (op Op) IsAbsence() bool {
	switch {
	case !op.Kind.IsCheck():
		return false
	case op.Not:
		return true
	case op.Kind == CheckCount:
		return op.Match == AtMost || op.Match == FewerThan || op.Match == Equals && op.Value == "0"
	case op.Kind == CheckState:
		return op.Name == "empty"
	}
	return (op.Kind == CheckText || op.Kind == CheckValue) && op.Match == Equals && op.Value == ""
}
