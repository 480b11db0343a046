package textmatch

import (
	"strings"
	"unicode"
)

// PageName returns what is left of a page's name however it is spelled: "Order
// history", "order-history" and "orderHistoryPage" all give "orderhistory".
func PageName(name string) string {
	folded := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
	if folded == "page" {
		return folded
	}
	return strings.TrimSuffix(folded, "page")
}
