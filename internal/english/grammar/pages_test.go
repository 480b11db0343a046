package grammar

import (
	"fmt"
	"testing"

	"github.com/openqa-go/openqa/internal/english/wording"
)

func TestNamedPages(t *testing.T) {
	pages := Pages{"checkout": "/pay", "home": "/start", "history": "/log", "orderhistory": "/orders?all=1", "admin": "{{env.ADMIN_URL}}/x", "cart": "#/cart", "root": "/"}
	for step, same := range map[string]string{
		"Go to the checkout page":                    "Go to /pay",
		`I navigate to the "Checkout" page.`:         "Go to /pay",
		"Visit checkout screen":                      "Go to /pay",
		"Open the order history page":                `Go to "/orders?all=1"`,
		"Go to the home page":                        "Go to /start",
		"Go to the homepage":                         "Go to /start",
		"Go to the root page":                        "Go to /",
		"Go to the cart page":                        `Go to "#/cart"`,
		"Go to the admin page":                       `Go to "{{env.ADMIN_URL}}/x"`,
		"Open the checkout page in a new tab":        "Open /pay in a new tab",
		`Go to the checkout page and click "Pay"`:    `Go to /pay and click "Pay"`,
		"I am on the checkout page":                  "I am on /pay",
		"Then I am on the checkout page":             "I should be on /pay",
		"Verify I am on the checkout page":           "I should be on /pay",
		"I should not be on the checkout page":       "I should not be on /pay",
		"I am redirected to the checkout page":       "I should be on /pay",
		"The checkout page is shown":                 "I should be on /pay",
		"I should see the checkout page":             "I should be on /pay",
		"I should be on the root page":               `I should be on "/"`,
		"Go to the old checkout page":                "",
		"Go to the basket page":                      "",
		`Click "the checkout page"`:                  "",
		"Click the checkout page link":               "",
		"The checkout page lists what I have chosen": "",
	} {
		spelled := pages.Spell(step, wording.Undeclared)
		if same == "" {
			if spelled != step {
				t.Errorf("%s became %s", step, spelled)
			}
			continue
		}
		got, _ := ParseKnowing(spelled, wording.Undeclared, AnyPlaceholder)
		if want, ok := ParseKnowing(same, wording.Undeclared, AnyPlaceholder); !ok || fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%s became %s: got %v, want %v", step, spelled, got, want)
		}
	}
}
