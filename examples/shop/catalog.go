package shop

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
)

type cents int

func (c cents) String() string { return fmt.Sprintf("$%d.%02d", c/100, c%100) }

type plant struct {
	Slug  string `json:"slug"`
	Name  string `json:"name"`
	Light string `json:"light"`
	Price cents  `json:"priceCents"`
	Stock int    `json:"stock"`
	About string `json:"about"`
	Hue   int    `json:"-"` // of its picture
}

var catalog = []plant{
	{"fern", "Fern", "Shade", 1200, 14, "Soft, arching fronds that love a steamy bathroom.", 130},
	{"monstera", "Monstera", "Bright", 3450, 6, "Big split leaves, and a new one every month.", 165},
	{"cactus", "Cactus", "Full sun", 850, 22, "Asks for a windowsill and very little else.", 40},
	{"snake-plant", "Snake Plant", "Shade", 1800, 9, "Upright, striped and almost impossible to kill.", 85},
	{"aloe", "Aloe", "Full sun", 975, 11, "A kitchen succulent with soothing sap.", 190},
	{"orchid", "Orchid", "Bright", 2700, 0, "Flowers for months, then rests for a while.", 320},
}

func plantIndex(slug string) int {
	return slices.IndexFunc(catalog, func(p plant) bool { return p.Slug == slug })
}

func (s *shop) search(query string) []plant {
	query = strings.ToLower(strings.TrimSpace(query))
	return slices.DeleteFunc(slices.Clone(catalog), func(p plant) bool {
		if query == "" || s.Has(BugSearchIgnored) {
			return false
		}
		name := strings.ToLower(p.Name)
		return s.Has(BugSearchEmpty) || !strings.Contains(name, query) && query != name+"s"
	})
}

func (s *shop) home(v *visit) { v.render(http.StatusOK, "home", "Plants for every room", catalog[:3]) }

func (s *shop) plants(v *visit) {
	query, title := strings.TrimSpace(v.r.FormValue("q")), "All plants"
	if query != "" {
		title = "Search results"
	}
	v.render(http.StatusOK, "plants", title, struct {
		Query  string
		Plants []plant
	}{query, s.search(query)})
}

func (s *shop) plant(v *visit) {
	i := plantIndex(v.r.PathValue("slug"))
	switch {
	case i < 0:
		v.notFound()
		return
	case s.Has(BugProductError):
		v.serverError()
		return
	case s.Has(BugWrongProduct):
		i = (i + 1) % len(catalog)
	}
	v.render(http.StatusOK, "plant", catalog[i].Name, catalog[i])
}

// offer is filled in by its script. The cookie beta=1 adds what is not yet for everybody.
func (s *shop) offer(v *visit) {
	beta, err := v.r.Cookie("beta")
	v.render(http.StatusOK, "offer", "Morning offer", err == nil && beta.Value == "1")
}
