package shop

import (
	"net/http"
	"net/mail"
	"slices"
	"strconv"
	"strings"
)

const (
	firstOrder   = 1001
	keptOrders   = 5 // what fits in the cookie
	expressPrice = cents(500)
)

var countries = []string{"Canada", "Germany", "Ireland", "Japan", "United States"}

type order struct {
	Number  int    `json:"number"`
	Name    string `json:"name"`
	Country string `json:"country"`
	Express bool   `json:"express,omitempty"`
	Gift    bool   `json:"gift,omitempty"`
	Total   cents  `json:"total"`
}

type checkoutForm struct {
	Name, Email, Address, Country string
	Express, Gift                 bool
	Countries, Errors             []string
	Total                         cents
}

func (f checkoutForm) problems() (found []string) {
	if f.Name == "" {
		found = append(found, "Full name is required")
	}
	if _, err := mail.ParseAddress(f.Email); err != nil {
		found = append(found, "Enter a valid email address")
	}
	if f.Address == "" {
		found = append(found, "Address is required")
	}
	if !slices.Contains(countries, f.Country) {
		found = append(found, "Country is required")
	}
	return found
}

func (s *shop) checkout(v *visit) {
	if len(v.Basket) == 0 {
		v.redirect("/basket", "")
		return
	}
	v.render(http.StatusOK, "checkout", "Checkout", checkoutForm{Countries: countries, Total: v.basket().Total})
}

func (s *shop) placeOrder(v *visit) {
	if len(v.Basket) == 0 {
		v.redirect("/basket", "")
		return
	}
	field := func(name string) string { return strings.TrimSpace(v.r.FormValue(name)) }
	f := checkoutForm{
		Name: field("name"), Email: field("email"), Address: field("address"), Country: field("country"),
		Express: field("delivery") == "express", Gift: field("gift") != "",
		Countries: countries, Total: v.basket().Total,
	}
	if f.Errors = f.problems(); len(f.Errors) > 0 && !s.Has(BugNoValidation) {
		v.render(http.StatusUnprocessableEntity, "checkout", "Checkout", f)
		return
	}
	if s.Has(BugCheckoutError) {
		v.serverError()
		return
	}
	if f.Express {
		f.Total += expressPrice
	}
	v.LastOrder = max(v.LastOrder+1, firstOrder)
	v.Orders = append(v.Orders, order{v.LastOrder, clip(f.Name), clip(f.Country), f.Express, f.Gift, f.Total})
	v.Orders = v.Orders[max(0, len(v.Orders)-keptOrders):]
	v.Basket = nil
	v.redirect("/orders/"+strconv.Itoa(v.LastOrder), "")
}

func (v *visit) orderIndex() int {
	return slices.IndexFunc(v.Orders, func(o order) bool { return strconv.Itoa(o.Number) == v.r.PathValue("number") })
}

func (s *shop) order(v *visit) {
	i := v.orderIndex()
	if i < 0 {
		v.notFound()
		return
	}
	title := "Thank you for your order"
	if s.Has(BugReworded) {
		title = "Thank you for you order"
	}
	v.render(http.StatusOK, "order", title, v.Orders[i])
}

func (s *shop) deleteOrder(v *visit) {
	i := v.orderIndex()
	if i < 0 {
		v.notFound()
		return
	}
	v.Orders = slices.Delete(v.Orders, i, i+1)
	v.redirect("/account", "Order deleted")
}
