package explore

import (
	"maps"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/author/survey"
)

var idSegment = regexp.MustCompile(`^(\d+|\d+-.*|.*-\d+|[\da-fA-F-]{12,})$`)

// shape returns an address's path with its ids blanked out.
func shape(address string) string {
	segments := strings.Split(strings.TrimSuffix(pathOf(address), "/"), "/")
	for i, segment := range segments {
		if idSegment.MatchString(segment) {
			segments[i] = "*"
		}
	}
	return strings.Join(segments, "/")
}

// folderOf returns the folder of an address's shape, or "" at the top.
func folderOf(address string) string { return strings.Trim(path.Dir(shape(address)), "/#!.") }

// parameters returns the parameters of an address that have a value.
func parameters(address string) url.Values {
	_, query, _ := strings.Cut(route(address), "?")
	query, _, _ = strings.Cut(query, "#")
	values, _ := url.ParseQuery(query) // it gives those that it can read
	maps.DeleteFunc(values, func(_ string, v []string) bool { return v[0] == "" })
	return values
}

// placeKey is equal for addresses that differ only in the ids of their paths.
// What a query means, only the pages can tell.
func placeKey(address string) string { return shape(address) + "?" + parameters(address).Encode() }

// familyOf is equal for the links of one list that differ only in ids and in their parameters' values.
func familyOf(link survey.Link) string {
	return shape(link.URL) + "?" + strings.Join(slices.Sorted(maps.Keys(parameters(link.URL))), "&") + " " + link.List
}

// A family counts what the links of one familyOf have led to.
type family struct{ new, known int }

// isSpent reports whether more of the family's links would only give known pages.
func (f family) isSpent() bool { return f.known >= 2 && f.known > f.new }

// repeats reports whether p is a page of other's template.
func (p *Page) repeats(other *Page) bool {
	sameTitle := p.Title == other.Title
	if placeKey(p.URL) == placeKey(other.URL) {
		// A login may turn a page into another one, as it does many home pages.
		return p.LoggedIn == other.LoggedIn || sameTitle && (p.LoginForm() == nil) == (other.LoginForm() == nil)
	}
	if sameTitle && len(p.Headings) > 0 && slices.Equal(p.Lines, other.Lines) && slices.Equal(fieldsOf(p.Page), fieldsOf(other.Page)) {
		return true // one page with two addresses
	}
	sameName := sameTitle && heading(p.Page, nil) == heading(other.Page, nil)
	if shape(p.URL) != shape(other.URL) {
		sameFolder := folderOf(p.URL) != "" && folderOf(p.URL) == folderOf(other.URL)
		return sameFolder && (sameName || p.link.List != "") && p.Resembles(other.Page)
	}
	if !slices.Equal(fieldsOf(p.Page), fieldsOf(other.Page)) {
		return false
	}
	// A list that is sorted or filtered keeps its headings, or some of them.
	reordered := sameTitle && (includes(p.Headings, other.Headings) || includes(other.Headings, p.Headings))
	sameList := p.link.List != "" && familyOf(p.link) == familyOf(other.link)
	unnamed := heading(p.Page, nil) == "" && !slices.Equal(p.Lines, other.Lines)
	return reordered || (sameName && !unnamed || sameList) && p.Resembles(other.Page)
}

// fieldsOf lists the kinds of field that page has.
func fieldsOf(page *survey.Page) []string {
	var fields []string
	for _, form := range page.Forms {
		for _, field := range form.Fields {
			if field.Type != "checkbox" && field.Type != "radio" { // each row of a list may have one
				fields = append(fields, field.Type+" "+field.Name)
			}
		}
	}
	slices.Sort(fields)
	return slices.Compact(fields)
}

// includes reports whether there are some, and all has each of them.
func includes(all, some []string) bool {
	return len(some) > 0 && !slices.ContainsFunc(some, func(text string) bool { return !slices.Contains(all, text) })
}

// isOneOfMany reports whether link is one of a list's links to like pages,
// such as /plants/fern beside /plants/aloe. A menu of /about and /help is none.
func isOneOfMany(links []survey.Link, link survey.Link) bool {
	folder := folderOf(link.URL)
	return link.List != "" && folder != "" && slices.ContainsFunc(links, func(other survey.Link) bool {
		return other.List == link.List && shape(other.URL) != shape(link.URL) && folderOf(other.URL) == folder
	})
}
