package healer

import (
	"fmt"
	"slices"
	"strings"
)

// Evidence is counted in log-odds that a candidate is the lost element,
// against its being gone. bench/relocate measures how well these add up.
const (
	prior = -5.5

	forSameName, forRewording, forExtension = 5.0, 4.2, 2.6
	againstOtherName                        = -1.0

	forID, forTestID, forField             = 4.0, 4.5, 3.0
	againstID, againstTestID, againstField = -0.3, -0.8, -1.0
	againstCode                            = -2.5 // ids that name other things
	forLink, forLinkPage, againstLink      = 3.5, 2.5, -2.0
	forClass, forOnlyClass                 = 1.0, 2.5
	forRole, againstRole                   = 0.7, -0.7
	forRow, forRegion, againstRegion       = 1.5, 0.7, -0.7
	forNearby, againstNearby               = 2.0, -0.6
	forPath, forPosition, forSize          = 0.8, 1.0, 0.7
	elsewhere                              = -12.0 // in another row or dialog, or of another kind
)

// A weighing is what speaks for and against one candidate.
type weighing struct {
	*element
	index    int
	relation relation
	odds     float64
	anchored bool     // a stable attribute is the same
	place    float64  // the part of odds that comes from where it is and how it looks
	reasons  []string // for it
	veto     string   // why it cannot be the element, whoever says so
}

func (w *weighing) add(odds float64, reason string) {
	w.odds += odds
	if reason != "" {
		w.reasons = append(w.reasons, reason)
	}
}

func (w *weighing) forbid(format string, args ...any) {
	if w.veto == "" {
		w.veto = fmt.Sprintf(format, args...)
	}
}

// weigh compares the lost element with one of the page's.
func weigh(was *element, page []*element, index int) *weighing {
	w := &weighing{element: page[index], index: index, odds: prior}
	w.weighName(was)
	w.weighAttributes(was, page)
	w.weighSetting(was)
	w.weighPlace(was)
	return w
}

func (w *weighing) weighName(was *element) {
	w.relation = relate(was.name, w.name, slices.Concat(was.row.terms, was.regionName.terms))
	switch w.relation {
	case same:
		w.add(forSameName, "the same name")
	case reworded:
		w.add(forRewording, fmt.Sprintf("%q rewords %q", w.label, was.label))
	case extended:
		w.add(forExtension, fmt.Sprintf("%q is close to %q", w.label, was.label))
	case opposed:
		w.forbid("%q does not mean %q", w.label, was.label)
		fallthrough
	case unrelated:
		w.add(againstOtherName+forExtension*overlap(was.name.terms, w.name.terms), "")
	case unnamed:
		// With no names to compare, what the markup calls them must not disagree.
		a, b := was.markup(), w.markup()
		if clash(without(a, b), without(b, a)) {
			w.forbid("its markup names another action")
		}
	}
	if relate(was.text, w.text, was.row.terms) == opposed && clash(without(was.text.terms, w.text.terms), without(w.text.terms, was.text.terms)) {
		w.forbid("its text %q does not mean %q", w.Text, was.Text)
	}
}

func (e *element) markup() []string {
	return slices.Concat(e.name.terms, e.code.terms, codePhrase(e.Class).terms)
}

func (w *weighing) weighAttributes(was *element, page []*element) {
	for _, a := range []struct {
		what          string
		of            func(*element) string
		with, against float64
	}{
		{"id", func(e *element) string { return e.ID }, forID, againstID},
		{"test id", func(e *element) string { return e.TestID }, forTestID, againstTestID},
		{"name attribute", func(e *element) string { return e.Field }, forField, againstField},
	} {
		switch value := a.of(was); {
		case value == "" || a.of(w.element) == "":
		case value != a.of(w.element):
			w.add(a.against, "")
		case w.alone(page, func(e *element) bool { return a.of(e) == value }):
			w.add(a.with, "the same "+a.what)
			w.anchored = true
		default:
			w.add(a.with/3, "")
		}
	}
	if gone, come := without(was.code.terms, w.code.terms), without(w.code.terms, was.code.terms); !w.anchored &&
		(clash(gone, come) || hasAny(gone, isQualifier) && hasAny(come, isQualifier)) {
		w.add(againstCode, "")
	}

	switch a, b := was.link, w.link; {
	case a.page == "" || b.page == "":
	case a.equal(b):
		w.add(forLink, "the same address")
		w.anchored = true
	case a.page == b.page:
		w.add(forLinkPage*max(overlap(a.query, b.query), truth(len(a.query) == 0 || len(b.query) == 0)), "")
	default:
		w.add(againstLink*(1-overlap(distinct(splitWords(a.page)), distinct(splitWords(b.page)))/2), "")
	}

	likeness := overlap(was.classes, w.classes)
	if likeness == 1 && w.relation == unnamed && w.alone(page, func(e *element) bool { return slices.Equal(e.classes, was.classes) }) {
		w.add(forOnlyClass, "a class that nothing else has")
		w.anchored = true
	}
	w.place += forClass * likeness
}

// alone reports whether, of the elements in its row, only w is like that.
func (w *weighing) alone(page []*element, like func(*element) bool) bool {
	return !slices.ContainsFunc(page, func(e *element) bool {
		return e != w.element && like(e) && e.row.equal(w.row) && !interchangeable(e, w.element)
	})
}

// weighSetting compares what the elements are, and what they belong to.
func (w *weighing) weighSetting(was *element) {
	apart := func(format string, args ...any) {
		w.forbid(format, args...)
		w.add(elsewhere, "")
	}
	switch {
	case !was.kind.admits(w.kind):
		apart("it is another kind of element")
	case was.Role == w.Role && (was.Role != "" || was.Tag == w.Tag):
		w.add(forRole, "")
	default:
		w.add(againstRole, "")
	}

	switch {
	case was.row.empty() && w.row.empty():
	case was.row.equal(w.row):
		w.add(forRow, "the same row")
	case was.row.empty() && w.anchored, w.row.empty() && was.link.equal(w.link):
	case was.row.empty():
		apart("it is in the row %q, and the recorded element was in none", w.Row)
	default:
		apart("it is not in the row %q", was.Row)
	}

	named := relate(was.regionName, w.regionName, nil)
	dialogs := truth(was.regionRole == "dialog") + truth(w.regionRole == "dialog")
	switch {
	case was.Region == "" && w.Region == "":
	case was.link.equal(w.link): // a link does the same wherever it is
		w.add(forRegion*truth(was.Region == w.Region), "")
	case named == opposed, named == unrelated && (dialogs > 0 || !w.anchored), dialogs == 1 && !w.anchored:
		apart("it is not in the %s", strings.TrimSpace(was.Region+strings.Repeat("page itself", int(truth(was.Region == "")))))
	case was.regionRole == w.regionRole && named > unnamed:
		w.add(2*forRegion, "the same "+was.regionRole)
	case was.regionRole == w.regionRole:
		w.add(forRegion, "")
	default:
		w.add(againstRegion, "")
	}
}

func (w *weighing) weighPlace(was *element) {
	if len(was.around) > 0 && len(w.around) > 0 {
		likeness := overlap(was.around, w.around)
		w.place += againstNearby + (forNearby-againstNearby)*likeness
		if likeness >= 0.6 {
			w.add(0, "the same text around it")
		}
	}
	w.place += forPath*likePath(was.path, w.path) + forPosition*closeness(was.Box, w.Box) + forSize*likeSize(was.Box, w.Box)
	w.add(w.place, "")

	// What already stood beside the element is its neighbour, not its successor.
	if w.relation < same && !w.name.empty() && !w.anchored && len(without(w.name.words, was.name.words)) > 0 && contains(was.nearby, w.name.words) {
		w.forbid("%q was already there beside it", w.label)
	}
}

// identified reports whether anything says that this is the same element,
// rather than a similar one.
func (w *weighing) identified(was *element) bool {
	switch w.relation {
	case same, reworded, extended:
		return true
	case unnamed:
		return w.anchored || w.kind == toggle && !w.row.empty() && was.name.empty() && w.name.empty()
	case unrelated:
		return was.link.equal(w.link)
	case opposed:
	}
	return false
}

func contains(words, run []string) bool {
	return strings.Contains(" "+strings.Join(words, " ")+" ", " "+strings.Join(run, " ")+" ")
}

func truth(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
