package grammar

import (
	"slices"

	"github.com/openqa-go/openqa/internal/core/plan"
)

// The wordings for widgets. They are tried before the plain ones, which would take a widget's noun for part of its name.

// widgetWords are more ways to name one element. Their nouns are common in
// names, as in "the price tag", and so count only in these places.
const widgetWords = `$the [<nth>] ($toast|error (message|alert|banner|toast) +role=error|validation (error|message) +role=error) [$containing <heldtext>]
	| (the|an) [<nth>] error +role=error
	| $the (<quotedname> $toast|(<quotedname> (chip|tag|pill)|(chip|tag|pill) $called <quotedname>) +role=chip)
	| $the (dropzone|drop zone|drop-zone|drop area) +role=drop_zone
	| $the ([loading] spinner|loading (indicator|animation|icon)|loader) +role=spinner`

var controlActions = []rule{
	{plan.Expand, `(expand~|unfold~) <spelled> $tail`, expandable},
	{plan.Expand, `open~ $the <quotedname> (accordion [item|panel|section]|disclosure)`, ofName},
	{plan.Collapse, `(collapse~|fold~) <spelled> $tail`, expandable},
	{plan.Collapse, `close~ $the <quotedname> (accordion [item|panel|section]|disclosure)`, ofName},
	{plan.Click, `(remove~|delete~|close~|dismiss~) <spelled> [from <scope>] $tail`, closed},
	{plan.Select, `(unselect~|deselect~) [the] [option|options] <options> [option|options] (from|in) <chooser> +not`, nil},
	{plan.Select, `remove~ [the] <options> [option|options] from <dropdown> +not`, nil},
	{plan.Fill, `(add~|create~) $the (tag <literal>|<literal> tag) (to|in) <field> +name=keys`, tagged},
	{plan.Fill, `(drag~|move~|slide~|adjust~) <field> to <value>`, onlyRoles("slider")},
	{plan.Upload, `(drop~|drag~ [and drop~]) $the (file|files) <files> (to|onto|on|into|in) <target>`, nil},
	{plan.Upload, `drop~ <files> (onto|on|into|in) <target>`, droppedFiles},
	{plan.Press, `paste~ [it|the clipboard|from the clipboard|the copied (text|value)] [$into <field>] +value=ControlOrMeta+v`, nil},
	{plan.Press, `copy~ [the (text|value|contents) (of|in|from)] <field> +value=ControlOrMeta+a`, copied},
	{plan.DismissDialog, `(choose~ to stay|stay) on (the|this) page (when asked|at the prompt|in the dialog)`, nil},
}

var controlChecks = []rule{
	{plan.CheckVisible, `<field> ($shows|$has|$contains) $the $error [:|saying|reading|with [the] text] <literal>`, fieldError},
	{plan.CheckVisible, `<field> ($shows|$has|$contains) $the <literal> $error`, fieldError},
	{plan.CheckVisible, `$see $the ($error [:|saying] <literal>|<literal> $error) $beside <field>`, fieldError},
	{plan.CheckVisible, `$the ($error [:|saying] <literal>|<literal> $error) $appears $beside <field>`, fieldError},
	{plan.CheckState, `<field> ($has|$shows) (an|a) $error +match= +name=invalid`, positive(onlyRoles(valueRoles...))},
	{plan.CheckState, `<spelled> $is [switched|turned|toggled] (on|off +not) +name=checked`, switched},
	{plan.CheckState, `<spelled> $is [marked as] sorted [in] (ascending +name=ascending|descending +name=descending) [order]`, sortMark},
	{plan.CheckClipboard, `[the] clipboard [text|content|contents] ^ ($compares [the text] <literal>|$does (has|have|hold~) <literal>|$matches <regexp>)`, nil},
	{plan.CheckClipboard, `<literal> $is (copied to|on|in) the clipboard`, nil},
}

// expandable leaves `Expand the "File" menu` to be a click on what opens it.
func expandable(m parts) plan.Plan {
	opensByClick := slices.Contains([]string{"link", "tab", "menu", plan.RoleDropdown}, m.Target.Role)
	if m.Kind == plan.Expand && opensByClick || isUnnamed(m.Target) {
		return nil
	}
	return only(m)
}

func ofName(m parts) plan.Plan {
	m.Target = &m.element
	return only(m)
}

// closed clicks the cross of a chip or a toast.
func closed(m parts) plan.Plan {
	if m.Target.Role != plan.RoleChip && m.Target.Role != plan.RoleToast {
		return nil
	}
	if m.scope != nil && holdsOptions(m.scope) && m.Target.Role == plan.RoleChip {
		return plan.Plan{{Kind: plan.Select, Not: true, Target: m.scope, Values: []string{m.Target.Name}}}
	}
	m.Target = &plan.Target{Role: plan.RoleCloser, In: inScope(m.Target, m.scope)}
	return only(m)
}

func tagged(m parts) plan.Plan {
	if m.Target.Role == "" && !m.Target.Quoted {
		return nil
	}
	return plan.Plan{m.Op, {Kind: plan.Press, Value: "Enter"}}
}

// droppedFiles tells `Drop "leaf.png" on ...` from the dragging of an element.
func droppedFiles(m parts) plan.Plan {
	if m.Target.Role != plan.RoleDropZone || slices.ContainsFunc(m.Values, func(name string) bool { return !fileLike().MatchString(name) }) {
		return nil
	}
	return only(m)
}

// copied selects a field's text and copies it.
func copied(m parts) plan.Plan {
	if m.Target.Role != plan.RoleField {
		return nil
	}
	return plan.Plan{m.Op, {Kind: plan.Press, Value: "ControlOrMeta+c"}}
}

// fieldError looks for a text among a field's own errors, and not in its value.
func fieldError(m parts) plan.Plan {
	if !slices.Contains(valueRoles, m.Target.Role) {
		return nil
	}
	return plan.Plan{{Kind: m.Kind, Not: m.Not, Waits: m.Waits, Target: &plan.Target{Role: plan.RoleError, Text: m.Value, Near: m.Target}}}
}

func switched(m parts) plan.Plan {
	if role := m.Target.Role; role != "" && role != "switch" && role != "checkbox" && role != "button" {
		return nil
	}
	return only(m)
}

// sortMark reads how a header is marked. That a column is sorted is a claim about its values.
func sortMark(m parts) plan.Plan {
	if m.Target.Role != "columnheader" && m.Target.Role != roleHeader {
		return nil
	}
	m.Target = m.Target.Clone()
	m.Target.Role = "columnheader"
	return only(m)
}

// member reads `"Clay" is selected in "Pots"`, whatever else is.
func member(m parts) plan.Plan {
	m.Name = plan.Member
	return only(m)
}
