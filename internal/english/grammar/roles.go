package grammar

import (
	"strings"

	"github.com/openqa-go/openqa/internal/core/plan"
)

// Roles that never leave this package; see settle.
const (
	roleAny    = "element"
	roleItem   = "item"
	roleColumn = "column"
	roleHeader = "header" // a heading if it is named, and otherwise the page's banner
	roleSearch = "search" // the field called "search"
)

// roleNouns holds what people call each role, divided by commas.
var roleNouns = map[string]string{
	"button":        "button, btn, icon button",
	"link":          "link, hyperlink, anchor, nav link, navigation link, menu link",
	"checkbox":      "checkbox, check box, tickbox, tick box, check-box",
	"radio":         "radio, radio button, radio option, radiobutton",
	"switch":        "switch, toggle, toggle switch",
	"tab":           "tab",
	"tabpanel":      "tab panel, tabpanel",
	"option":        "option",
	"menu":          "menu, context menu, submenu",
	"menuitem":      "menu item, menuitem, menu option, menu entry",
	"heading":       "heading, headline, subheading",
	"img":           "image, picture, img",
	"dialog":        "dialog, modal, popup, pop-up, dialog box, modal dialog, modal window, dialogue, confirmation dialog, confirm dialog, alert dialog, confirmation modal",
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
		"text input, form field, textfield, editor",
	plan.RoleDropdown: "dropdown, drop-down, drop down, select, select box, selectbox, combobox, combo box, listbox, list box, " +
		"dropdown menu, dropdown list, drop-down menu, drop-down list, select list, select menu, picker",
	plan.RoleSection: "section, panel, region, area, group, fieldset, pane",
	plan.RoleCard:    "card, tile, article",
	plan.RoleIcon:    "icon",
	plan.RoleFrame:   "iframe, frame",

	roleAny:    "element, text, label",
	roleItem:   "item, entry",
	roleColumn: "column",
	roleHeader: "header, page header",
	roleSearch: "search box, search field, search bar, search input, searchbox, search input field",
}

var (
	valueRoles     = []string{plan.RoleField, plan.RoleDropdown, "slider"}
	containerRoles = []string{
		"dialog", "table", "row", "list", "listitem", "form", "menu", "toolbar", "navigation", "complementary", "contentinfo",
		"main", "tabpanel", "alert", "cell", plan.RoleSection, plan.RoleCard, plan.RoleFrame, roleItem, roleColumn, roleHeader,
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
	case roleAny:
		t.Role = ""
	case roleHeader:
		t.Role = "heading"
		if t.Name == "" && t.Nth == 0 {
			t.Role = "banner"
		}
	case roleItem:
		t.Role = "listitem"
		if t.Name != "" && !isScope {
			t.Role = ""
		}
	case roleColumn:
		switch {
		case t.Name == "":
			return false
		case t.In != nil && t.In.Role == "row":
			*t = plan.Target{Role: "cell", Column: t.Name, In: t.In}
		case isScope:
			*t = plan.Target{Column: t.Name, In: t.In}
		default:
			t.Role = "columnheader"
		}
	}
	found := t.Role + t.Name + t.Text + t.CSS + t.XPath + t.TestID + t.State + t.Column
	return found != "" && settle(t.In, true) && settle(t.Near, false)
}
