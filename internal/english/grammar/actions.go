package grammar

import (
	"cmp"
	"slices"

	"github.com/openqa-go/openqa/internal/core/plan"
)

// A rule turns one wording into operations. The first rule that takes every
// word of a clause wins.
type rule struct {
	kind plan.Kind

	// words is a pattern. A following clause may leave out what stands before
	// its "^": `Type "a" in Row and "b" in Shelf`.
	words string

	// finish may refine what the pattern gathered, or refuse it with nil.
	// Without it, the Plan is the gathered operation.
	finish func(parts) plan.Plan
}

var actions = []rule{
	{plan.OpenTab, `(open~|go~ to|navigate~ to|visit~) $place in a new (tab|$window)`, nil},
	{plan.OpenTab, `open~ (a new|new|another|a second) (tab|$window) [(at|with|to|on) $place]`, nil},
	{plan.Navigate, `((go~|navigate~|browse~|return~|head~) [back|directly] to|navigate~|goto|visit~|open~ [up]|load~|launch~|access~) [:] ($place|$home) [in the browser] $why`, nil},
	{plan.Navigate, `(open~|launch~) [the|a] browser (at|on|to|with|and (navigate~|go~) to) $place`, nil},
	{plan.Back, `(go~|navigate~|move~) (back|backward|backwards) [one page|a page|to the previous page|in [the] [browser] history|in the browser]`, nil},
	{plan.Back, `(go~|navigate~|return~) to the previous page|($click|press~|use~) [the] (browser|browser's) back [button]`, nil},
	{plan.Forward, `(go~|navigate~|move~) (forward|forwards) [one page|a page|in [the] [browser] history|in the browser]|($click|press~|use~) [the] (browser|browser's) forward [button]`, nil},
	{plan.Reload, `(reload~|refresh~) [$page|this page|the tab] $why`, nil},

	{plan.AcceptDialog, `(accept~|confirm~|ok|approve~) $dialog [with $quoted]|($click|press~) ok (in|on) the (browser|native) (dialog|alert)`, nil},
	{plan.AcceptDialog, `answer~ $dialog with $quoted|(type~|enter~) $quoted $into the prompt [dialog] [and (accept~|confirm~) [it]]`, nil},
	{plan.DismissDialog, `(dismiss~|cancel~|reject~|decline~) $dialog`, nil},

	{plan.SwitchTab, `((switch~|go~|return~|change~|move~) [back] to) [the] ((new|newly opened|opened|popup|pop-up) +name=new|(last opened|newest|latest) +name=last|previous +name=previous|(original|main) +name=first|<tabplace>) (tab|$window)`, nil},
	{plan.SwitchTab, `switch~ to [the] (popup|pop-up) +name=new|switch~ [back] to (tab|$window) <tabplace>`, nil},
	{plan.SwitchTab, `switch~ [back] to [the] ((tab|$window) (titled|at|with [the] (title|url)) <literal>|$window <literal>|<literal> $window)`, nil},
	{plan.SwitchTab, `focus~ [on] the (last opened +name=last|new +name=new) (tab|$window)`, nil},
	{plan.SwitchTab, `close~ the last opened (tab|$window) +name=last`, then(plan.CloseTab)},
	{plan.CloseTab, `close~ [the|this] [current|new] (tab|$window)`, nil},

	{plan.ClearCookies, `(clear~|delete~|remove~) [all] [the|my] [browser|browser's] cookies and [the] $storage`, then(plan.ClearStorage)},
	{plan.ClearCookies, `(clear~|delete~|remove~) [all] [the|my] [browser|browser's] cookies`, nil},
	{plan.ClearStorage, `clear~ [all] [the] $storage`, nil},
	{plan.Resize, `(resize~|set~|change~) $screen to (<size> [px|pixels]|$the <label> <open> <size> [px|pixels] <close>)`, nil},
	{plan.Resize, `(have|has|use~) a (screen|window|viewport) (that is|of) <size> [px|pixels]`, nil},

	{plan.Sleep, `(wait~|pause~|sleep~) [for] <duration>`, nil},
	{plan.Settle, `wait~ (for|until|till) ($page|$the <label> (page|screen)|$the homepage|[the] (content|data)) $loads`, nil},
	{plan.Settle, `wait~ for [the|all] (ajax|requests) to (finish|complete)`, nil},
	{plan.CheckVisible, `wait~ (for|until|till) <spelled> $loads +waits`, shownAtRest},
	{plan.CheckVisible, `(find~|locate~|look~ for) <spelled> [$in $page] +waits`, found},
	{plan.Settle, `wait~ (for|until) [the] network [to be|is] idle`, nil},

	{plan.Remember, `(remember~|store~|save~|note~|capture~|record~) $url as <variable>`, nil},
	{plan.Remember, `(remember~|store~|save~|note~|capture~|record~|read~) [the] (text|value|content) (of|in|from) <subject> as <variable>`, nil},
	{plan.Remember, `(remember~|note~) <subject> [text|value] as <variable>`, nil},
	{plan.Remember, `(store~|save~|capture~) <subject> (text|value) as <variable>`, nil},

	{plan.Press, `(press~|hit~|push~) ^ $key [(in|on|inside|within) <target>] $tail`, nil},
	{plan.DoubleClick, `(double-click~|doubleclick~|dblclick~|double-tap~|double (click~|tap~)) [on] ^ <target> $tail`, clicked},
	{plan.RightClick, `(right-click~|rightclick~|right click~|context-click~) [on] ^ <target> $tail`, clicked},
	{plan.Click, `(shift-click~ +hold=Shift|(ctrl-click~|control-click~) +hold=Control|(cmd-click~|command-click~) +hold=Meta|alt-click~ +hold=Alt) [on] ^ <target>`, clicked},
	{plan.Click, `$click <target> (while holding|holding) [down] [the] <modifier> [key]`, clicked},
	{plan.Download, `$click <target> (to|and) download [it|$the file]`, clicked},
	{plan.Click, `$click ^ <clickable> $tail`, clicked},
	{plan.Click, `click~ (to|at) <spelled> $tail`, onlyQuoted},
	{plan.Click, `$click [in|into|inside [of]] <field> [without (typing|entering) [anything|any text|a value]] $tail`, onlyRoles(valueRoles...)},
	{plan.Click, `$click <spelled> (filter [button|link]|control) $tail`, onlyQuoted},
	{plan.Click, `(press~|hit~|push~) [on] ^ <target> $tail`, withRole("button")},
	{plan.Click, `follow~ ^ <spelled> $tail`, withRole("link")},
	{plan.Click, `(open~|expand~) <target>`, onlyRoles("link", "tab", "menu", plan.RoleDropdown)},
	{plan.Click, `(switch~|go~|navigate~) to <spelled>`, onlyRoles("tab")},
	{plan.Hover, `(hover~ [[the] (mouse|cursor)] [over|on|above]|mouse over|mouseover|move~ [the] (mouse|cursor|pointer) (over|to|onto)) ^ <target> $tail`, clicked},
	{plan.Hover, `move~ to <spelled>`, onlySelector},
	{plan.Focus, `(focus~ [on]|(set~|move~|give~) [the] focus (to|on)) <target> $why`, nil},

	{plan.Tick, `(tick~|check~ [off]|(untick~|uncheck~|un-check~) +not) [on] ^ <tickable> $tail`, nil},
	{plan.Tick, `(select~|choose~|pick~|enable~|mark~|(deselect~|unselect~|disable~|clear~) +not) ^ <target> $tail`, onlyRoles(tickable...)},
	{plan.Tick, `(turn~|switch~|toggle~) ((on|off +not) <tickable>|<tickable> (on|off +not))`, nil},
	{plan.Tick, `(set~|mark~) <tickable> (to|as) (checked|on|(unchecked|off) +not)`, nil},
	{plan.Toggle, `(toggle~|flip~) ^ <tickable> $tail`, nil},

	{plan.Select, `(select~|choose~|pick~) $the option $containing <option> [(from|in|on|for|inside|within) <chooser>] +match=contains $tail`, nil},
	{plan.Select, `(select~|choose~|pick~) ^ [the] [option [with [the] (text|label|value)]|options|value] <options> [option|options] (from|in|on|for|inside|within|under) <chooser> $tail`, nil},
	{plan.Select, `(select~|choose~|pick~) ^ <options> as <described>`, nil},
	{plan.Select, `(select~|choose~) ^ <chooser> (to|as|:|with [value]) <options>`, nil},
	{plan.Select, `(select~|choose~|pick~) ^ [the] [option] <option> [option] $tail`, nil},
	{plan.Click, `(select~|choose~|pick~) <spelled> $tail`, onlyRoles("tab", "button", "link", "menuitem")},
	{plan.Select, `(select~|choose~|pick~) [the] <quotedoption> <noun> (from|in) <chooser> $tail`, nil},
	{plan.Select, `(select~|choose~|pick~) [the] <noun> <quotedoption> (from|in) <dropdown> $tail`, nil},
	{plan.Select, `(select~|choose~|pick~) <described> <quotedoption>`, nil},

	{plan.Upload, `(upload~|attach~) $file <files> [file] [($into|using|via|with|as|through) <target>] $why`, nil},
	{plan.Upload, `(choose~|select~) [the] (file|files) <files> [($into|for) <target>]`, nil},
	{plan.Download, `download~ [the file (from|via|using|with|by clicking [on])] [the file] <spelled>`, nil},
	{plan.Drag, `drag~ [and drop~] <target> (to|onto|on to|into|on|over|and drop~ [it] (on|onto|in|into)) <destination> $why`, nil},

	{plan.Fill, `(clear~ [out]|empty~|erase~) [[the] (text|value|contents|content) (in|of|from)] ^ <field>`, cleared},
	{plan.Fill, `leave~ <field> (empty|blank)`, cleared},
	{plan.Fill, `(change~|update~) [the value of] <field> from <old> to $value`, changed},
	{plan.Fill, `set~ $quoted (to|in|into) <field>`, intoField},
	{plan.Fill, `(fill~ [in|out]|populate~|complete~) ^ <field> (with|as|:|=) [:] $value $tail`, filled},
	{plan.Fill, `(set~|change~|update~) [the value of] ^ <field> [value] (to|as|with|=) $value $why`, filled},
	{plan.Fill, `(replace~|overwrite~) [the] (text|value|contents|content) (in|of) <field> with $value`, filled},
	{plan.Fill, `($types|enter~|input~|fill~ [in]|write~|put~|insert~|paste~|specify~|provide~) ^ $value ($into|for) <field> $tail`, filled},
	{plan.Fill, `($types|enter~|input~|fill~ [in]|specify~|provide~) ^ $quoted as <described>`, filled},
	{plan.Fill, `($types|enter~|input~|put~|write~) $the <label> (<literal>|<datum>) $into <field> $tail`, filled},
	{plan.Fill, `($types|enter~|input~|specify~|provide~) ^ $the $sort <field> (as|with|:|=) $value`, filled},
	{plan.Type, `(type~ [in]|enter~|input~) $quoted $tail`, nil},
	{plan.Fill, `($types|enter~|input~|fill~ [in]|provide~) ^ $the $sort <described> [,] <literal>`, filled},
	{plan.Fill, `($types|enter~) $into <field> [:|,] $quoted`, filled},
	{plan.Type, `append~ $quoted (to|in) [the end of] <field>`, nil},
	{plan.Type, `add~ $quoted to [the end of] <field>`, onlyRoles(plan.RoleField)},
	{plan.Submit, `submit~ [[the] form] $why`, nil},
	{plan.Submit, `submit~ <target> $why`, onlyRoles("form")},

	{plan.Scroll, `scroll~ [$page] [back] [up|down] to [the] [very] (top +name=top|(bottom|end) +name=bottom) [(of|in|inside|within) ($page|<container>)] $why`, nil},
	{plan.Scroll, `scroll~ [$page] (up +name=up|down +name=down|left +name=left|right +name=right) [[by] <pixels>] [[on] $page|$in <container>] $why`, nil},
	{plan.Scroll, `scroll~ [$page] [by] <pixels> (up +name=up|down +name=down|left +name=left|right +name=right)`, nil},
	{plan.Scroll, `scroll~ [in|inside|within] <container> (to [the] (top +name=top|(bottom|end) +name=bottom)|(up +name=up|down +name=down|left +name=left|right +name=right) [[by] <pixels>])`, nil},
	{plan.Scroll, `scroll~ ([$page] [up|down] to ([see|find] <spelled>|<subject>)|<target> into view) $why`, nil},
}

var tickable = []string{"checkbox", "radio", "switch"}

func only(m parts) plan.Plan { return plan.Plan{m.Op} }

// then follows the operation with one of another kind.
func then(kind plan.Kind) func(parts) plan.Plan {
	return func(m parts) plan.Plan { return plan.Plan{m.Op, {Kind: kind}} }
}

// shownAtRest waits for an element to show, and then for what it may still be loading.
func shownAtRest(m parts) plan.Plan {
	if p := visible(m); p != nil {
		return append(p, plan.Op{Kind: plan.Settle})
	}
	return nil
}

// found refuses `Find "Fern"`, which may ask for a search.
func found(m parts) plan.Plan {
	if m.Target.Role == roleThing || m.Target.Role == roleItem || m.Target.Role == "" && m.Target.Name != "" {
		return nil
	}
	return visible(m)
}

func onlySelector(m parts) plan.Plan {
	if m.Target.CSS+m.Target.XPath == "" {
		return nil
	}
	return only(m)
}

// intoField reads `Set "Ada" to the field "Name"`, where only the role says that the value comes first.
func intoField(m parts) plan.Plan {
	if m.Target.Role != plan.RoleField {
		return nil
	}
	return only(m)
}

// changed checks the old value before it enters the new one.
func changed(m parts) plan.Plan {
	old := plan.Op{Kind: plan.CheckValue, Target: m.Target, Value: m.Values[0]}
	m.Values = nil
	if p := filled(m); p != nil {
		return append(plan.Plan{old}, p...)
	}
	return nil
}

// clicked reads `the "File" menu` as the control that opens the menu. Any control may be drawn as a chip.
func clicked(m parts) plan.Plan {
	if (m.Target.Role == "menu" || m.Target.Role == plan.RoleChip) && m.Target.Name != "" {
		m.Target = m.Target.Clone()
		m.Target.Role = ""
	}
	return only(m)
}

// onlyQuoted is for nouns that any role may play, where the name must do all the work.
func onlyQuoted(m parts) plan.Plan {
	if m.Target.Name == pronoun || *m.Target != (plan.Target{Name: m.Target.Name, Quoted: true}) {
		return nil
	}
	return only(m)
}

// withRole gives a role to a named target that has none.
func withRole(role string) func(parts) plan.Plan {
	return func(m parts) plan.Plan {
		if m.Target.Name != "" {
			m.Target = m.Target.Clone()
			m.Target.Role = cmp.Or(m.Target.Role, role)
		}
		return only(m)
	}
}

// onlyRoles is for verbs whose meaning depends on what they are applied to.
func onlyRoles(roles ...string) func(parts) plan.Plan {
	return func(m parts) plan.Plan {
		if !slices.Contains(roles, m.Target.Role) {
			return nil
		}
		return clicked(m)
	}
}

// cleared refuses "Clear completed", which is more likely a button than a field.
func cleared(m parts) plan.Plan {
	if isDescription(m.Target) {
		return nil
	}
	return only(m)
}

func filled(m parts) plan.Plan {
	if m.Target.Role == plan.RoleDropdown {
		m.Kind, m.Values, m.Value, m.Name = plan.Select, []string{m.Value}, "", ""
	}
	if m.bare && repeatsName(m.Value, m.Target.Name) {
		return nil
	}
	return only(m)
}
