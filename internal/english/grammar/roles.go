package grammar

import (
	"strings"

	"github.com/openqa-go/openqa/internal/core/plan"
)

// Roles that never leave this package; see settle.
const (
	roleAny    = "element"
	roleText   = "text"  // checked as a text, and otherwise any element
	roleThing  = "thing" // an item by one of the app's own nouns
	roleItem   = "item"
	roleColumn = "column"
	roleHeader = "header" // a heading if it is named, and otherwise the page's banner
	roleSearch = "search" // the field called "search"
)

// roleNouns holds what people call each role, divided by commas.
var roleNouns = map[string]string{
	"button":        "button, btn, icon button, button element",
	"link":          "link, link element, hyperlink, anchor, nav link, navigation link, menu link",
	"checkbox":      "checkbox, check box, tickbox, tick box, check-box",
	"radio":         "radio, radio button, radio option, radiobutton",
	"switch":        "switch, toggle, toggle switch",
	"tab":           "tab, tab button",
	"tabpanel":      "tab panel, tabpanel",
	"option":        "option",
	"menu":          "menu, context menu, submenu",
	"menuitem":      "menu item, menuitem, menu option, menu entry",
	"heading":       "heading, headline, subheading",
	"img":           "image, picture, img",
	"dialog":        "dialog, modal, popup, pop-up, dialog box, modal dialog, modal window, modal popup, popup dialog, dialog window, dialogue, confirmation dialog, confirm dialog, alert dialog, confirmation modal",
	"alert":         "alert, alert message",
	"tooltip":       "tooltip",
	"progressbar":   "progress bar, progressbar",
	"slider":        "slider",
	"table":         "table, grid",
	"row":           "row, table row",
	"cell":          "cell, table cell",
	"columnheader":  "column header, column heading, table header",
	"list":          "list",
	"listitem":      "list item, listitem",
	"form":          "form",
	"toolbar":       "toolbar",
	"navigation":    "navigation, nav, navbar, nav bar, navigation bar, navigation menu, nav menu",
	"complementary": "sidebar, side bar",
	"contentinfo":   "footer, page footer",
	"main":          "main content, main area, main content area",

	plan.RoleField: "field, input, box, textbox, text box, text field, input field, input box, textarea, text area, " +
		"text input, form field, textfield, inputfield, inputbox, input element, entry field, editor, text editor, rich text editor",
	plan.RoleDropdown: "dropdown, drop-down, drop down, select, select box, selectbox, combobox, combo box, listbox, list box, " +
		"dropdown menu, dropdown list, drop-down menu, drop-down list, select list, select menu, select field, select element, dropdown field, dropdown box, multiselect, multi-select, autocomplete, picker",
	plan.RoleSection: "section, panel, region, area, group, fieldset, pane, wizard, accordion, widget, container, block",
	plan.RoleCard:    "card, tile, article",
	plan.RoleIcon:    "icon",
	plan.RoleFrame:   "iframe, frame",

	roleAny:    "element, label",
	roleText:   "text",
	roleItem:   "item, entry",
	roleColumn: "column",
	roleHeader: "header, page header",
	roleSearch: "search box, search field, search bar, search input, searchbox, search input field",
}

// The nouns that say more than their role, with the selector that says the rest.
const (
	inMenu = `:is(nav, header, aside, [role=navigation], [role^=menu], [class*=nav i], [class*=menu i], [id*=nav i], [id*=menu i]) *`
)

var narrowNouns = map[string]string{
	"textarea": plan.RoleTextArea, "text area": plan.RoleTextArea, // settle makes roles of these
	"editor": plan.RoleEditor, "text editor": plan.RoleEditor, "rich text editor": plan.RoleEditor,
	"nav link": inMenu, "navigation link": inMenu, "menu link": inMenu,
}

// quotedRoles are the roles that only stand in quotes after a name, as in Moodle's `"Fern" "table_row"`.
var quotedRoles = map[string]string{"link or button": "button", "form row": plan.RoleSection}

var (
	// selfNamed are the roles whose own text is their name.
	selfNamed = []string{"link", "menuitem", "tab", "option", "heading", "img"}

	valueRoles     = []string{plan.RoleField, plan.RoleDropdown, "slider"}
	containerRoles = []string{
		"dialog", "table", "row", "list", "listitem", "form", "menu", "toolbar", "navigation", "complementary", "contentinfo",
		"main", "tabpanel", "alert", plan.RoleToast, "cell", plan.RoleSection, plan.RoleCard, plan.RoleFrame, roleItem, roleThing, roleColumn, roleHeader,
	}

	singularRoles, pluralRoles = indexRoles()
)

func indexRoles() (singular, plural map[string]string) {
	singular, plural = map[string]string{}, map[string]string{}
	for role, nouns := range roleNouns {
		for noun := range strings.SplitSeq(nouns, ", ") {
			singular[noun] = role
			for _, form := range []string{noun, noun + "s", noun + "es", strings.TrimSuffix(noun, "y") + "ies"} {
				plural[form] = role
			}
		}
	}
	return singular, plural
}

// settle replaces this package's own roles in t. It reports false for a
// target that a Plan cannot hold.
func settle(t *plan.Target, isScope bool) bool {
	if t == nil {
		return true
	}
	switch t.Role {
	case plan.RoleField:
		if t.CSS == plan.RoleTextArea || t.CSS == plan.RoleEditor {
			t.Role, t.CSS = t.CSS, ""
		}
	case roleAny, roleText:
		t.Role = ""
	case roleHeader:
		t.Role = "heading"
		if t.Name+t.Text == "" && t.Nth == 0 {
			t.Role = "banner"
		}
	case roleItem, roleThing:
		t.Role = "listitem"
		if t.Name != "" && !isScope {
			t.Role = ""
		}
	case roleColumn:
		switch {
		case t.Name == "" && (t.Text == "" || isScope || t.In != nil):
			return false
		case t.In != nil && t.In.Role == "row":
			*t = plan.Target{Role: "cell", Column: t.Name, In: t.In}
		case isScope:
			*t = plan.Target{Column: t.Name, In: t.In}
		default:
			t.Role = "columnheader"
		}
	}
	if t.Role == "" && t.In != nil && t.In.Role == plan.RoleField {
		return false // a field holds a value, and no elements
	}
	found := t.Role + t.Name + t.Text + t.CSS + t.XPath + t.TestID + t.State + t.Column
	return found != "" && settle(t.In, true) && settle(t.Near, false)
}
