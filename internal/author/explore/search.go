package explore

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/author/survey"
	"github.com/openqa-go/openqa/internal/core/textmatch"
)

const (
	nonsense    = "zzqxjv"
	maxSearches = 3
	maxTerms    = 3
)

// A searchPlace is a search form on a page.
type searchPlace struct {
	page  *Page
	form  survey.Form
	field survey.Field
}

// searchFlows gives each search form a test that finds something and one that does not.
func (x *explorer) searchFlows(ctx context.Context) error {
	var places []searchPlace
	var seen []string
	for _, p := range x.result.Pages {
		for _, form := range p.Forms {
			field, ok := form.Search()
			key := shape(form.Action) + " " + field.Name + " " + field.Label
			if ok && !slices.Contains(seen, key) {
				seen, places = append(seen, key), append(places, searchPlace{p, form, field})
			}
		}
	}
	for _, at := range places[:min(len(places), maxSearches)] {
		if err := x.searchAt(ctx, at, len(places) > 1); err != nil {
			return err
		}
	}
	return nil
}

// search starts the trial's flow afresh, with a search for term.
func (t *trial) search(ctx context.Context, at searchPlace, term string) error {
	t.flow.Steps, t.problems = nil, nil
	if err := t.do(ctx, t.goTo(at.page.link.URL)...); err != nil {
		return err
	}
	if err := t.do(ctx, sequence(t.fill(at.field, term), []Step{{Text: "Press Enter"}})...); err != nil {
		return err
	}
	if problem := t.crashed(0); problem != "" {
		return fmt.Errorf("the search failed: %s", problem)
	}
	return nil
}

// items returns the names of the links in a page's rows and cards.
func items(page *survey.Page) []string {
	var names []string
	for _, l := range page.Links {
		if l.Visible && l.List != "" && isSteady(l.Name) && len(l.Name) >= 3 && !slices.Contains(names, l.Name) {
			names = append(names, l.Name)
		}
	}
	return names
}

func (x *explorer) searchAt(ctx context.Context, at searchPlace, several bool) error {
	where := ""
	if several {
		where = " on " + pathOf(at.page.URL)
	}
	if len(x.fill(at.field, nonsense)) == 0 {
		return nil
	}
	flow := Flow{Name: "Finds nothing for nonsense" + where, Kind: Search, Priority: High, LoggedIn: at.page.LoggedIn}
	return x.try(ctx, flow, func(t *trial) {
		if err := t.search(ctx, at, nonsense); err != nil {
			t.fail(ctx, err.Error())
			return
		}
		miss := *t
		listed, searched := x.listedFor(miss.page, at.field)
		// A field that leaves the address alone may filter just a part of the page.
		searched = searched && strings.Contains(miss.page.URL, nonsense)
		// A word that every page has, as in the app's name, proves nothing.
		always := strings.Join(miss.page.Lines, "\n")
		terms := slices.DeleteFunc(slices.Clone(listed), func(name string) bool { return textmatch.Mentions(always, name) || x.text(name) == "" })
		said := fresh(miss.page.Lines, at.page.Page)
		if searched && len(listed) > 1 && len(terms) == 0 && !slices.ContainsFunc(said, noneWords.MatchString) {
			t.fail(ctx, "The search lists the same things for nonsense as it does with no term.")
			return
		}

		t.flow.Name = "Finds what is searched for" + where
		var absent []Step
		switch hit := t.findOne(ctx, at, terms, miss.page); {
		case hit != "":
			absent, said = say("Verify the %s link is not visible", x.text(hit)), fresh(said, t.page)
		case searched && len(terms) > 0:
			t.fail(ctx, "The search does not find what its own page lists.")
		default:
			t.note("The app lists nothing that the search on %s finds, so no test covers a match.", pathOf(at.page.URL))
		}
		slices.SortStableFunc(said, func(a, b string) int { return tellsOfMiss(b) - tellsOfMiss(a) })
		if message := x.checkTexts(said, 1); len(message)+len(absent) > 0 {
			miss.keep(incidental(message), absent)
		}
	})
}

// listedFor returns names that a search which leads to page may find. They are
// sure to be searched if that page lists them when field holds no term.
func (x *explorer) listedFor(page *survey.Page, field survey.Field) (names []string, searched bool) {
	for _, p := range x.result.Pages {
		own := items(p.Page)
		if len(own) == 0 || shape(p.URL) != shape(page.URL) {
			names = append(names, own...)
			continue
		}
		rest := parameters(page.URL)
		maps.DeleteFunc(rest, func(name string, v []string) bool { return name == field.Name || v[0] == nonsense })
		if rest.Encode() == parameters(p.URL).Encode() {
			return own, true
		}
		names = append(own, names...)
	}
	return names, false
}

func tellsOfMiss(line string) int {
	return rank(strings.Contains(line, nonsense)) + rank(noneWords.MatchString(line))
}

// findOne keeps a flow for the first of terms whose search lists it, and returns that term.
func (t *trial) findOne(ctx context.Context, at searchPlace, terms []string, miss *survey.Page) string {
	for _, term := range terms[:min(len(terms), maxTerms)] {
		if t.search(ctx, at, t.text(term)) != nil || !t.page.HasLink(term) {
			continue
		}
		checks := say("Verify the %s link is visible", t.text(term))
		shown := strings.Join(t.page.Lines, "\n")
		if i := slices.IndexFunc(terms, func(other string) bool { return !textmatch.Mentions(shown, other) }); i >= 0 {
			checks = append(checks, say("Verify the %s link is not visible", t.text(terms[i]))...)
		}
		if pathOf(t.page.URL) == pathOf(miss.URL) && pathOf(t.page.URL) != pathOf(at.page.URL) {
			checks = append(t.checkAddress(t.page), checks...)
		}
		if query := at.field.Name + "=" + term; identifier.MatchString(term) && strings.Contains(t.page.URL, query) {
			checks = append(checks, incidental(say("Verify the URL contains %s", t.text(query)))...)
		}
		t.keep(checks)
		return term
	}
	return ""
}
