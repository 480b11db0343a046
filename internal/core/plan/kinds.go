package plan

import (
	"cmp"
	"strings"
)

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
	Select        Kind = "select"         // Values in Target, besides what is chosen; Not lets them go; no Target is whichever option, radio or tab has the name
	Tick          Kind = "tick"           // sets Target; Not clears it
	Toggle        Kind = "toggle"         // flips Target
	Expand        Kind = "expand"         // Target, unless it is expanded already
	Collapse      Kind = "collapse"       // Target, unless it is collapsed already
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
	CheckClipboard Kind = "check_clipboard" // what the test last copied, against Value
	CheckTabs      Kind = "check_tabs"      // the number of open tabs against Value
	CheckStatus    Kind = "check_status"    // the HTTP status that the page came with, against Value
)

// Rules, and what they need. Where a Target stands for several elements, there must be at least one.
const (
	CheckEvery      Kind = "check_every"      // the check Asks holds of each match of Target, or of its part To; any of Values may stand for Value
	CheckSorted     Kind = "check_sorted"     // the matches of Target, or their parts To, are in the order Name, when read as Value
	CheckNumber     Kind = "check_number"     // the number Of Target against the number ToOf To, or else against Value
	CheckChange     Kind = "check_change"     // Target, or the number Of it, went the way Name since the last action, by Value as Match says
	CheckRemembered Kind = "check_remembered" // the text Values[0], which is made of placeholders, against Value
	CheckLook       Kind = "check_look"       // Target's text has the look Name, one of Looks
	CheckError      Kind = "check_error"      // Target, or the page, shows an error message

	Repeat            Kind = "repeat"             // the actions Do, until the check Asks holds
	RememberNumber    Kind = "remember_number"    // the number Of Target as {{Name}}
	RememberAttribute Kind = "remember_attribute" // Target's attribute Value as {{Name}}
	RememberMatch     Kind = "remember_match"     // the text in Target, or the page, that the pattern Value matches, as {{Name}}
)

// What is around the page. A route is a method and an address, as package mock reads it.
const (
	Mock              Kind = "mock"                // answers the route Name as the JSON object Value says
	SetCookie         Kind = "set_cookie"          // Name to Value; Not removes it
	SetLocalStorage   Kind = "set_local_storage"   // likewise
	SetSessionStorage Kind = "set_session_storage" // likewise
	GoOffline         Kind = "go_offline"          // the browser context
	GoOnline          Kind = "go_online"           // again
	Screenshot        Kind = "screenshot"          // for the report, under the name Value if there is one
	SetClock          Kind = "set_clock"           // to Value, as "2030-01-01 09:00", from where it runs on
	AdvanceClock      Kind = "advance_clock"       // by Value, as "30 minutes"
	OpenEmail         Kind = "open_email"          // to the address Name, its subject against any Value, in a new tab; with Waits a new one

	CheckRequest        Kind = "check_request"         // one for the route Name that contains Values was sent, or their number against Value; with Waits since the last action
	CheckResponse       Kind = "check_response"        // the route Name was answered, its status against any Value; with Waits since the last action
	CheckCookie         Kind = "check_cookie"          // Name against Value; Present asks only that it be set
	CheckLocalStorage   Kind = "check_local_storage"   // likewise
	CheckSessionStorage Kind = "check_session_storage" // likewise
	CheckEmail          Kind = "check_email"           // what OpenEmail would open was sent
)

// forged is why the agent stores nothing.
var forged = Lacks{Tool: "it would let a model forge a login, or whatever else the step asks the app for"}

// definitions is the one place that says what each operation is. To add one,
// see "A new operation" in docs/architecture.md.
var definitions = []Definition{
	{Kind: Navigate, Traits: Addresses | Idempotent | Detour | Explores, Tool: "browser_navigate", Says: saying("go to {value}")},
	{Kind: Back, Traits: Detour | Explores, Tool: "browser_navigate_back", Says: saying("go back")},
	{Kind: Reload, Traits: Detour | Explores, Tool: "browser_page", Says: saying("reload")},
	{Kind: Forward, Traits: Detour, Tool: "browser_page", Says: saying("go forward")},
	{Kind: Click, Traits: NeedsTarget | Repeatable | Detour | Explores, Tool: "browser_click", Says: plainly},
	{Kind: DoubleClick, Traits: NeedsTarget | Repeatable | Explores, Tool: "browser_click", Says: plainly},
	{Kind: RightClick, Traits: NeedsTarget, Tool: "browser_click", Says: plainly},
	{Kind: Hover, Traits: NeedsTarget | Idempotent | Detour | Explores | Incidental, Tool: "browser_hover", Says: plainly},
	{Kind: Focus, Traits: NeedsTarget | Idempotent | Incidental, Tool: "browser_element", Says: plainly},
	{Kind: Fill, Traits: Enters | Idempotent | Explores, Tool: "browser_type", Says: func(op Op) string {
		return "fill " + op.Target.or("the focused field") + " with " + quote(op.Value)
	}},
	{Kind: Type, Traits: Enters | Repeatable | Explores, Tool: "browser_type", Says: func(op Op) string {
		return "type " + quote(op.Value) + op.Target.after(" into ")
	}},
	{Kind: Select, Traits: Enters | Idempotent | Explores, Tool: "browser_select_option", Says: func(op Op) string {
		return pick(op.Not, "unselect ", "select ") + pick(op.Match == Contains, "the option containing ", "") + quoteAll(op.Values) + op.Target.after(" in ")
	}},
	{Kind: Tick, Traits: NeedsTarget | Idempotent | Explores, Tool: "browser_check", Says: func(op Op) string {
		return join(pick(op.Not, "untick", "tick"), op.Target.or(""))
	}},
	{Kind: Toggle, Traits: NeedsTarget | Repeatable, Tool: "browser_element", Says: plainly},
	{Kind: Expand, Traits: NeedsTarget | Idempotent | Detour | Explores, Tool: "browser_element", Says: plainly},
	{Kind: Collapse, Traits: NeedsTarget | Idempotent | Detour, Tool: "browser_element", Says: plainly},
	{Kind: Press, Traits: Repeatable | Detour | Explores, Tool: "browser_press_key", Says: func(op Op) string {
		return "press " + op.Value + op.Target.after(" on ")
	}},
	{Kind: Submit, Traits: Explores, Tool: "browser_element", Says: plainly},
	{Kind: Drag, Traits: NeedsTarget | NeedsTo | Explores, Tool: "browser_drag", Says: func(op Op) string {
		return "drag " + op.Target.String() + " onto " + op.To.String()
	}},
	{Kind: Upload, Traits: Enters, Tool: "browser_file_upload", Says: func(op Op) string {
		return "upload " + quoteAll(op.Values) + op.Target.after(" to ")
	}},
	{Kind: Download, Traits: NeedsTarget | Explores, Tool: "browser_click", Says: plainly},
	{Kind: Scroll, Traits: Passive | Idempotent | Explores | Incidental, Tool: "browser_scroll", Says: plainly},
	{Kind: AcceptDialog, Traits: Detour | Explores, Tool: "browser_handle_dialog", Says: plainly},
	{Kind: DismissDialog, Traits: Detour | Explores, Tool: "browser_handle_dialog", Says: plainly},
	{Kind: OpenTab, Traits: Addresses, Tool: "browser_tabs", Says: plainly},
	{Kind: SwitchTab, Traits: Detour, Tool: "browser_tabs", Says: plainly},
	{Kind: CloseTab, Traits: Detour, Tool: "browser_tabs", Says: plainly},
	{Kind: ClearCookies, Tool: "browser_page", Says: plainly},
	{Kind: ClearStorage, Tool: "browser_page", Says: plainly},
	{Kind: Resize, Tool: "browser_resize", Says: plainly},
	{
		Kind: Remember, Traits: Passive | ReadsText | Incidental | Remembers, Tool: "browser_remember",
		Offer: &Offer{About: "Keep an element's text as {{name}} for later steps.", Args: []Arg{{Field: "name"}, {Field: "ref?", About: "none for the URL"}}},
		Says:  remembering(func(op Op) string { return op.Target.or("the URL") }),
	},
	{Kind: Sleep, Traits: Passive | Incidental, Tool: "browser_wait_for", Says: plainly},
	{Kind: Settle, Traits: Passive | Incidental, Tool: "browser_wait_for", Says: saying("wait for the page to settle")},
	{Kind: Tool, Traits: Detour | Incidental, Says: plainly, Lacks: Lacks{
		Execution: "the session calls it, since it is the user's Go code",
		Tool:      "each of the user's tools is offered under its own name",
		Export:    "an exported test does not import openqa, where tools are registered",
	}},

	{Kind: CheckVisible, Traits: Checks | NeedsTarget, Tool: "browser_verify_element_visible", Says: func(op Op) string {
		return join(op.Target.String(), pick(op.Not, "is not", "is"), "visible")
	}},
	{Kind: CheckText, Traits: Checks | ReadsText, Tool: "browser_verify_text_visible", Says: comparing("{target}")},
	{Kind: CheckValue, Traits: Checks | NeedsTarget, Tool: "browser_verify_value", Says: func(op Op) string {
		if op.Name == Member {
			return join(quote(op.Value), pick(op.Not, "is not", "is"), "selected in", op.Target.String())
		}
		return comparing("the value of {target}")(op)
	}},
	{Kind: CheckState, Traits: Checks | NeedsTarget, Tool: "browser_verify_state", Says: func(op Op) string {
		return join(op.Target.String(), pick(op.Not, "is not", "is"), op.Name)
	}},
	{Kind: CheckCount, Traits: Checks | NeedsTarget | Numeric, Tool: "browser_verify_count", Says: comparing("the number of matches for {target}")},
	{Kind: CheckOrder, Traits: Checks | ReadsText, Tool: "browser_verify_order", Says: func(op Op) string {
		return join(quoteAll(op.Values), pick(op.Not, "are not", "are"), "in this order") + op.Target.after(" in ")
	}},
	{Kind: CheckAttribute, Traits: Checks | NeedsTarget, Tool: "browser_verify_property", Says: comparing("the attribute {name} of {target}")},
	{Kind: CheckStyle, Traits: Checks | NeedsTarget, Tool: "browser_verify_property", Says: comparing("the style {name} of {target}")},
	{Kind: CheckURL, Traits: Checks | NoTarget | Addresses, Tool: "browser_verify_page", Says: comparing("the URL")},
	{Kind: CheckTitle, Traits: Checks | NoTarget, Tool: "browser_verify_page", Says: comparing("the title")},
	{Kind: CheckDialog, Traits: Checks | NoTarget, Tool: "browser_verify_page", Says: comparing("the browser's dialog")},
	{
		Kind: CheckDownload, Traits: Checks | NoTarget, Tool: "browser_verify_page",
		Says: func(op Op) string { return comparing("the download's " + cmp.Or(op.Name, "name"))(op) },
	},
	{Kind: CheckClipboard, Traits: Checks | NoTarget | OffPage, Tool: "browser_verify_page", Says: comparing("the clipboard"), Lacks: Lacks{Export: "openqa keeps a clipboard of its own for each test"}},
	{Kind: CheckTabs, Traits: Checks | NoTarget | Numeric | OffPage, Tool: "browser_verify_page", Says: comparing("the number of tabs")},
	{Kind: CheckStatus, Traits: Checks | NoTarget | Numeric | OffPage, Tool: "browser_verify_page", Says: comparing("the response status")},

	{Kind: CheckEvery, Traits: Checks | NeedsTarget | ReadsText, Says: sayEvery, Tool: "browser_verify_every"},
	{Kind: CheckSorted, Traits: Checks | NeedsTarget | ReadsText, Says: saySorted, Tool: "browser_verify_sorted"},
	{Kind: CheckNumber, Traits: Checks | NeedsTarget | ReadsText | Numeric, Says: sayNumber, Tool: "browser_verify_number"},
	{Kind: CheckChange, Traits: Checks | NeedsTarget | ReadsText | OffPage, Says: sayChange, Tool: "browser_verify_change"},
	{Kind: CheckRemembered, Traits: Checks | NoTarget | OffPage, Says: sayRemembered, Tool: "browser_verify_remembered"},
	{Kind: CheckLook, Traits: Checks | NeedsTarget, Tool: "browser_verify_look", Lacks: Lacks{Export: "Playwright has no names for colours and looks"}, Says: func(op Op) string {
		return join(op.Target.String(), pick(op.Not, "is not", "is"), "shown", op.Name)
	}},
	{Kind: CheckError, Traits: Checks | ReadsText, Tool: "browser_verify_error", Lacks: Lacks{Export: "no locator tells an error from other messages"}, Says: func(op Op) string {
		return join(op.Target.String(), "shows", pick(op.Not, "no", "an"), "error")
	}},
	{Kind: Repeat, Says: sayRepeat, Tool: "browser_repeat", Lacks: Lacks{Export: "the gestures of a loop follow from that run's data"}},
	{
		Kind: RememberNumber, Traits: Passive | NeedsTarget | ReadsText | Remembers, Tool: "browser_remember_value",
		Says: remembering(func(op Op) string { return pick(op.Of == "", "the number in ", "") + op.Of.Of(op.Target) }),
	},
	{
		Kind: RememberAttribute, Traits: Passive | NeedsTarget | Remembers, Tool: "browser_remember_value",
		Says: remembering(saying("the attribute {value} of {target}")),
	},
	{
		Kind: RememberMatch, Traits: Passive | ReadsText | Remembers, Tool: "browser_remember_value",
		Says: remembering(saying("the text matching /{value}/ in {target}")),
	},

	{Kind: Mock, Traits: Passive | Prepares | Routes, Says: sayMock, Lacks: Lacks{Tool: "it would let a model make any check hold"}},
	{Kind: SetCookie, Traits: Prepares, Says: storing("cookie"), Lacks: forged},
	{Kind: SetLocalStorage, Traits: Prepares, Says: storing("local storage item"), Lacks: forged},
	{Kind: SetSessionStorage, Traits: Prepares, Says: storing("session storage item"), Lacks: forged},
	{Kind: GoOffline, Tool: "browser_page", Says: plainly},
	{Kind: GoOnline, Tool: "browser_page", Says: plainly},
	{Kind: Screenshot, Traits: Passive, Says: plainly, Lacks: Lacks{Tool: "a picture would pass for the work of any step"}},
	{Kind: SetClock, Traits: Prepares, Tool: "browser_clock", Says: saying(`set the clock to "{value}"`)},
	{Kind: AdvanceClock, Tool: "browser_clock", Says: saying("advance the clock by {value}")},
	{
		Kind: OpenEmail, Tool: "browser_open_email", Says: func(op Op) string { return "open the " + whichEmail(op) },
		Offer: &Offer{About: "Open the latest email in a tab.", Args: []Arg{{Field: "name", About: "its recipient's address"}, {Field: "value?", About: "its subject"}}},
	},
	{Kind: CheckRequest, Traits: Checks | NoTarget | OffPage | Routes, Tool: "browser_verify_outside", Says: sayRequest},
	{Kind: CheckResponse, Traits: Checks | NoTarget | OffPage | Routes, Tool: "browser_verify_outside", Says: sayResponse},
	{Kind: CheckCookie, Traits: Checks | NoTarget | OffPage, Tool: "browser_verify_outside", Says: stored("cookie")},
	{Kind: CheckLocalStorage, Traits: Checks | NoTarget | OffPage, Tool: "browser_verify_outside", Says: stored("local storage item")},
	{Kind: CheckSessionStorage, Traits: Checks | NoTarget | OffPage, Tool: "browser_verify_outside", Says: stored("session storage item")},
	{Kind: CheckEmail, Traits: Checks | NoTarget | OffPage, Tool: "browser_verify_outside", Says: sayEmail},
}

// plainly words an action as its kind, followed by whatever it holds.
func plainly(op Op) string {
	return join(strings.ReplaceAll(string(op.Kind), "_", " "), op.Target.or(""), op.Name, op.Value, strings.Join(op.Values, "+"))
}

// saying words an operation by a pattern, which may hold {target}, {name} and {value}.
func saying(pattern string) func(Op) string {
	return func(op Op) string {
		return strings.NewReplacer("{target}", op.Target.String(), "{name}", op.Name, "{value}", op.Value).Replace(pattern)
	}
}

// comparing words a check as its subject, which is a pattern, compared with its Value.
func comparing(subject string) func(Op) string {
	return func(op Op) string {
		return join(saying(subject)(op), op.comparison(pick(op.Kind.Is(Numeric), op.Value, quote(op.Value))))
	}
}
