package inspect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/english/grammar"
	"github.com/openqa-go/openqa/internal/english/wording"
)

// nouns holds the roles that a step calls something else.
var nouns = map[string]string{
	"radio": "radio button", "menuitem": "menu item", "img": "image", "columnheader": "column header", "listitem": "item",
	"tabpanel": "tab panel", "complementary": "sidebar", "banner": "header", "contentinfo": "footer", "main": "main content", "iframe": "frame",
}

// phrase words a target, as in `the "Add" button in the "Fern" row`.
func phrase(t *plan.Target) string {
	if t == nil {
		return ""
	}
	noun := cmp.Or(nouns[t.Role], t.Role)
	words := []string{"the", plan.Ordinal(t.Nth), "", noun}
	switch {
	case t.CSS != "":
		words = []string{"`" + t.CSS + "`"}
	case t.TestID != "":
		words = []string{"the element with test id", quote(t.TestID)}
	case t.Text != "":
		words = []string{"the", words[1], cmp.Or(noun, "element"), "containing", quote(t.Text)}
	case t.Name != "" && noun == "" && t.Nth == 0:
		words = []string{quote(t.Name)}
	case t.Name != "":
		words[2] = quote(t.Name)
	}
	if t.Near != nil {
		words = append(words, "next to", phrase(t.Near))
	}
	if t.In != nil {
		words = append(words, "in", phrase(t.In))
	}
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
}

// quote puts text in quotation marks that it does not hold, if there are any.
func quote(text string) string {
	for _, mark := range []string{`"`, "'"} {
		if !strings.Contains(text, mark) {
			return mark + text + mark
		}
	}
	return `"` + strings.ReplaceAll(text, `"`, `\"`) + `"`
}

// wordings holds the sentences to try for each kind of operation, best first.
var wordings = map[plan.Kind][]string{
	plan.Navigate:      {"Go to {value}"},
	plan.OpenTab:       {"Open {value} in a new tab"},
	plan.CloseTab:      {"Close the tab"},
	plan.Back:          {"Go back"},
	plan.Forward:       {"Go forward"},
	plan.Reload:        {"Reload the page"},
	plan.Click:         {"Click {target}", "Shift-click {target}", "Ctrl-click {target}", "Cmd-click {target}"},
	plan.DoubleClick:   {"Double-click {target}"},
	plan.RightClick:    {"Right-click {target}"},
	plan.Hover:         {"Hover over {target}"},
	plan.Drag:          {"Drag {target} to {to}"},
	plan.Fill:          {"Clear {target}", "Fill {target} with {value}", "Set {target} to {value}"},
	plan.Select:        {"Select {values} from {target}"},
	plan.Tick:          {"Check {target}", "Uncheck {target}"},
	plan.Press:         {"Press {key}", "Press the {value} key"},
	plan.Upload:        {"Upload {values} to {target}", "Upload {values}"},
	plan.AcceptDialog:  {"Accept the dialog", "Accept the prompt with {value}"},
	plan.DismissDialog: {"Dismiss the dialog"},
	plan.CheckVisible:  {"Verify {target} is visible"},
	plan.CheckText:     {"I see {value}", "I see {value} in {target}", "I no longer see {value}", "Verify {target} shows {value}"},
	plan.CheckValue:    {"Verify {target} has the value {value}"},
	plan.CheckState:    {"Verify {target} is {name}", "Verify {target} is not {name}"},
	plan.CheckURL:      {"The URL is {value}"},
}

// Sentence returns a step that the grammar reads as op, or "" if there is none.
func Sentence(op plan.Op) string {
	var values []string
	for _, value := range op.Values {
		values = append(values, quote(value))
	}
	fill := strings.NewReplacer("{target}", phrase(op.Target), "{to}", phrase(op.To), "{name}", op.Name,
		"{value}", quote(op.Value), "{key}", op.Value, "{values}", strings.Join(values, " and "))
	for _, pattern := range wordings[op.Kind] {
		step := fill.Replace(pattern)
		if read, _ := grammar.Parse(step, wording.Undeclared); len(read) == 1 && read[0].Kind == op.Kind && read[0].String() == op.String() {
			return step
		}
	}
	return ""
}
