package shop

import (
	"fmt"
	"slices"
	"strings"
)

// A Bug is a fault that can be switched on, to see whether a suite notices.
type Bug string

// The bugs. Bugs describes each.
const (
	BugAnyPassword   Bug = "any-password"
	BugLoginRefused  Bug = "login-refused"
	BugOpenAccount   Bug = "open-account"
	BugLogoutIgnored Bug = "logout-ignored"
	BugSearchIgnored Bug = "search-ignored"
	BugSearchEmpty   Bug = "search-empty"
	BugDeadLink      Bug = "dead-link"
	BugWrongProduct  Bug = "wrong-product"
	BugProductError  Bug = "product-500"
	BugScriptError   Bug = "script-error"
	BugStaleBadge    Bug = "stale-badge"
	BugWrongTotal    Bug = "wrong-total"
	BugRemoveWrong   Bug = "remove-wrong"
	BugCoveredButton Bug = "covered-button"
	BugNoValidation  Bug = "no-validation"
	BugCheckoutError Bug = "checkout-500"
	BugEmptyDownload Bug = "empty-download"
	BugReworded      Bug = "reworded"
)

// BugInfo describes a Bug.
type BugInfo struct {
	Bug     Bug
	Kind    string
	Symptom string
}

// Bugs lists every bug.
func Bugs() []BugInfo {
	return []BugInfo{
		{BugAnyPassword, "access", "Any password logs in."},
		{BugLoginRefused, "access", "The right password is refused."},
		{BugOpenAccount, "access", "The account page opens without a login."},
		{BugLogoutIgnored, "access", "Logging out leaves the visitor logged in."},
		{BugSearchIgnored, "search", "Every search lists every plant."},
		{BugSearchEmpty, "search", "Every search finds nothing."},
		{BugDeadLink, "navigation", "The Care link leads to a 404."},
		{BugWrongProduct, "navigation", "A plant's link opens the next plant's page."},
		{BugProductError, "server", "Product pages answer 500."},
		{BugCheckoutError, "server", "Placing an order answers 500."},
		{BugScriptError, "script", "Add to basket on a product page throws, and adds nothing."},
		{BugStaleBadge, "state", "The basket's badge stays at 0."},
		{BugRemoveWrong, "state", "Remove always takes out the basket's first line."},
		{BugWrongTotal, "arithmetic", "The total ignores quantities."},
		{BugCoveredButton, "layout", "A promotion lies over the Check out link."},
		{BugNoValidation, "validation", "Checkout accepts an empty form."},
		{BugEmptyDownload, "content", "The care guide downloads as an empty file."},
		{BugReworded, "content", "The order confirmation has a typo."},
	}
}

// ParseBugs reads a list of names with commas between them.
func ParseBugs(list string) ([]Bug, error) {
	var known []string
	for _, info := range Bugs() {
		known = append(known, string(info.Bug))
	}
	var bugs []Bug
	for name := range strings.FieldsSeq(strings.ReplaceAll(list, ",", " ")) {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("unknown bug %q; the bugs are %s", name, strings.Join(known, ", "))
		}
		bugs = append(bugs, Bug(name))
	}
	return bugs, nil
}
