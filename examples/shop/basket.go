package shop

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
)

// A line is one plant in the basket.
type line struct {
	Slug     string `json:"slug"`
	Quantity int    `json:"quantity"`
}

// Plant returns nil when the catalog lacks the line's plant.
func (l line) Plant() *plant {
	if i := plantIndex(l.Slug); i >= 0 {
		return &catalog[i]
	}
	return nil
}

func (l line) Subtotal() cents { return l.Plant().Price * cents(l.Quantity) }

type basket struct {
	Lines []line `json:"lines"`
	Count int    `json:"count"`
	Total cents  `json:"totalCents"`
}

func (v *visit) basket() basket {
	b := basket{Lines: append([]line{}, v.Basket...), Count: v.badge()}
	for _, l := range v.Basket {
		if v.shop.Has(BugWrongTotal) {
			l.Quantity = 1
		}
		b.Total += l.Subtotal()
	}
	return b
}

func (v *visit) badge() (count int) {
	if v.shop.Has(BugStaleBadge) {
		return 0
	}
	for _, l := range v.Basket {
		count += l.Quantity
	}
	return count
}

func (v *visit) lineIndex(slug string) int {
	return slices.IndexFunc(v.Basket, func(l line) bool { return l.Slug == slug })
}

// put adds a line to the basket and returns what to tell the visitor.
func (v *visit) put(add line) (string, error) {
	p, i := add.Plant(), v.lineIndex(add.Slug)
	held := 0
	if i >= 0 {
		held = v.Basket[i].Quantity
	}
	switch {
	case p == nil:
		return "", errors.New("we do not sell that plant")
	case add.Quantity < 1:
		return "", errors.New("the quantity must be at least 1")
	case add.Quantity > p.Stock-held:
		return "", fmt.Errorf("only %d in stock", p.Stock)
	case i >= 0:
		v.Basket[i].Quantity += add.Quantity
	default:
		v.Basket = append(v.Basket, add)
	}
	return p.Name + " added to your basket", nil
}

func (s *shop) basket(v *visit) { v.render(http.StatusOK, "basket", "Your basket", v.basket()) }

func (s *shop) add(v *visit) {
	toast, err := v.put(line{v.r.FormValue("slug"), 1})
	if err != nil {
		toast = "Sorry, " + err.Error()
	}
	back := "/plants"
	if query := v.r.FormValue("q"); query != "" {
		back += "?q=" + url.QueryEscape(query)
	}
	v.redirect(back, toast)
}

func (s *shop) remove(v *visit) {
	i := v.lineIndex(v.r.FormValue("slug"))
	if i < 0 {
		v.redirect("/basket", "")
		return
	}
	if s.Has(BugRemoveWrong) {
		i = 0
	}
	v.Basket = slices.Delete(v.Basket, i, i+1)
	v.redirect("/basket", "Removed from your basket")
}

func (s *shop) empty(v *visit) {
	v.Basket = nil
	v.redirect("/basket", "Basket emptied")
}
