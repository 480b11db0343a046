package healer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/lexicon"
)

// evidence is what speaks for and against one candidate.
type evidence struct {
	*element
	index    int
	clues    Vector
	relation relation
	labelled bool     // its id, test id or name attribute is the same
	anchored bool     // or its address, or a class that nothing else has
	recoded  bool     // its id has all the words of the old one, and no other's has
	reasons  []string // for it
	veto     string   // why it cannot be the element, whoever says so
}

func (e *evidence) found(c clue, reason string) {
	e.clues[c] = 1
	e.reasons = append(e.reasons, reason)
}

func (e *evidence) forbid(format string, args ...any) {
	if e.veto == "" {
		e.veto = fmt.Sprintf(format, args...)
	}
}

// gather compares the lost element with one of the page's.
func gather(was *element, page []*element, index int) *evidence {
	e := &evidence{element: page[index], index: index}
	e.clues[always] = 1
	e.checkControl(was)
	e.checkDamage(was)
	e.compareNames(was, page)
	e.comparePlaces(was)
	e.compareAttributes(was, page)
	e.compareLinks(was)
	e.compareSettings(was)
	e.suspectOthers(was)
	return e
}

func (e *evidence) compareNames(was *element, page []*element) {
	e.relation = relate(was.name, e.name, was.context(e.name))
	if e.relation == unrelated && was.isProperName() {
		e.relation = opposed
	}
	if e.relation >= reworded && e.alone(page, func(other *element) bool { return other.name.equal(e.name) }) {
		e.clues[onlyName] = min(1, float64(len(e.name.terms))/2)
	}
	switch e.relation {
	case same:
		e.found(sameName, "the same name")
	case reworded:
		e.found(rewordedName, fmt.Sprintf("%q rewords %q", e.label, was.label))
	case extended:
		e.found(extendedName, fmt.Sprintf("%q is close to %q", e.label, was.label))
	case opposed:
		e.forbid("%q does not mean %q", e.label, was.label)
		fallthrough
	case unrelated:
		e.clues[otherName], e.clues[sharedWords] = 1, overlap(was.name.terms, e.name.terms)
	case unnamed:
		e.clues[lostName] = truth(!was.name.empty() && e.kind != typable && e.kind != secret)
	}
	// An icon's meaning is in its markup, and an aria-label can outlive a change of text.
	if (e.relation == unnamed || isSymbol(e.name)) && contradict(was.markup(), e.markup()) {
		e.forbid("its markup names another action")
	}
	if contradict(was.text.terms, e.text.terms) {
		e.forbid("its text %q does not mean %q", e.Text, was.Text)
	}
}

func (e *evidence) compareAttributes(was *element, page []*element) {
	for _, a := range []struct {
		what        string
		of          func(*element) string
		same, other clue
	}{
		{"id", func(e *element) string { return e.ID }, sameID, otherID},
		{"test id", func(e *element) string { return e.TestID }, sameTestID, otherTestID},
		{"name attribute", func(e *element) string { return e.Field }, sameField, otherField},
	} {
		switch value := a.of(was); {
		case value == "" || a.of(e.element) == "":
		case value != a.of(e.element):
			e.clues[a.other] = 1
		case e.alone(page, func(other *element) bool { return a.of(other) == value }):
			e.found(a.same, "the same "+a.what)
			e.anchored, e.labelled = true, true
		default:
			e.clues[a.same] = 1.0 / 3
		}
	}
	if !e.labelled {
		gone, come := without(was.code.terms, e.code.terms), without(e.code.terms, was.code.terms)
		e.clues[otherCode] = truth(clash(gone, come) || hasAny(gone, lexicon.Qualifies) && hasAny(come, lexicon.Qualifies))
		e.clues[likeCode] = overlap(was.code.terms, e.code.terms)
		// An id that only gained a prefix, as in "btn-save" and "app-header-save".
		e.recoded = len(was.code.terms) > 0 && len(gone) == 0 && !hasAny(come, lexicon.Qualifies) && !hasAny(come, isDeed) && !hasAny(come, isValue) &&
			e.alone(page, func(other *element) bool { return len(without(was.code.terms, other.code.terms)) == 0 })
		if e.recoded {
			e.found(likeCode, "an id with the same words")
			e.clues[prefixedInPlace] = max(e.clues[likePosition], e.clues[likeNearby])
		}
	}
	e.clues[likeClass] = overlap(was.classes, e.classes)
	if e.clues[likeClass] == 1 && e.relation == unnamed && e.clues[otherNearby] <= 0.5 &&
		e.clues[otherID]+e.clues[otherTestID]+e.clues[otherField] == 0 &&
		e.alone(page, func(other *element) bool { return slices.Equal(other.classes, was.classes) }) {
		e.found(onlyClass, "a class that nothing else has")
		e.anchored = true
	}
}

// alone reports whether, of the elements in its row, only e is like that.
func (e *evidence) alone(page []*element, like func(*element) bool) bool {
	return !slices.ContainsFunc(page, func(other *element) bool {
		return other != e.element && like(other) && other.row.equal(e.row) && !interchangeable(other, e.element)
	})
}

func (e *evidence) compareLinks(was *element) {
	switch a, b := was.link, e.link; {
	case a.page == "" || b.page == "":
		e.clues[otherLink] = truth(a.page != b.page && was.Href != "" && e.Href != "")
	case a.equal(b):
		e.found(sameLink, "the same address")
		e.anchored = true
	case a.page == b.page:
		e.clues[sameLinkPage] = max(overlap(a.query, b.query), truth(len(a.query) == 0 || len(b.query) == 0))
	default:
		e.clues[otherLink], e.clues[likeLink] = 1, overlap(a.words, b.words)
	}
}

// compareSettings compares what the elements are, and what they belong to.
func (e *evidence) compareSettings(was *element) {
	apart := func(format string, args ...any) {
		e.forbid(format, args...)
		e.clues[elsewhere] = 1
	}
	switch {
	case !was.kind.admits(e.kind):
		apart("it is another kind of element")
	case was.Role == e.Role && (was.Role != "" || was.Tag == e.Tag):
		e.clues[sameRole] = 1
	default:
		e.clues[otherRole] = 1
	}

	switch {
	case was.row.empty() && e.row.empty():
	case was.row.equal(e.row):
		e.found(sameRow, "the same row")
	case was.row.empty() && e.anchored, e.row.empty() && was.link.equal(e.link):
	case was.row.empty():
		apart("it is in the row %q, and the recorded element was in none", e.Row)
	default:
		apart("it is not in the row %q", was.Row)
	}

	named := relate(was.regionName, e.regionName, nil)
	dialogs := truth(was.regionRole == "dialog") + truth(e.regionRole == "dialog")
	foreign := named < unnamed || dialogs == 1
	if e.anchored { // then a heading may well have changed, but one dialog can serve many ends
		foreign = named < unnamed && dialogs > 0 || named == opposed && e.regionRole != "section"
	}
	switch {
	case was.Region == "" && e.Region == "":
	case foreign && was.link.equal(e.link): // a link does the same wherever it is
	case foreign && was.Region == "":
		apart("it is in the %s, and the recorded element was not", e.Region)
	case foreign:
		apart("it is not in the %s", was.Region)
	case was.regionRole != e.regionRole:
		e.clues[otherRegion] = 1
	case named > unnamed:
		e.found(sameRegion, "the same "+was.regionRole)
	default:
		e.clues[sameRegion] = 0.5
	}
}

func (e *evidence) comparePlaces(was *element) {
	c := &e.clues
	if len(was.around) > 0 && len(e.around) > 0 {
		c[likeNearby] = overlap(was.around, e.around)
		c[otherNearby] = 1 - c[likeNearby]
	}
	if c[likeNearby] >= 0.6 {
		e.reasons = append(e.reasons, "the same text around it")
	}
	if len(was.landmarks) > 0 {
		c[sameLandmarks] = overlap(was.landmarks, e.landmarks)
		c[otherLandmarks] = truth(c[sameLandmarks] == 0) * (1 + truth(len(e.landmarks) > 0)) / 2
	}
	c[likePath] = pathOverlap(was.path, e.path)
	c[likePosition], c[likeColumn], c[likeSize] = compareBoxes(was.Box, e.Box)
}

// suspectOthers looks for signs that e is another element, which has taken the
// lost one's place.
func (e *evidence) suspectOthers(was *element) {
	if c := &e.clues; !was.name.equal(e.name) && !e.labelled {
		c[renamedAndMoved] = 1 - max(c[likeNearby], c[likePosition]*(1-c[otherNearby]/2))
	}

	// A link of the same name elsewhere, say to a help page, does not do what a button did.
	if was.link.page == "" && e.link.page != "" && was.Role == "button" && !e.labelled && !e.staysPut() {
		e.forbid("it is a link elsewhere, and a button was recorded")
	}

	// What already stood beside the element is its neighbour, not its successor.
	if !e.name.empty() && !e.anchored && len(without(e.name.words, was.name.words)) > 0 && contains(was.nearby, e.name.words) &&
		(!was.name.empty() || e.kind != toggle) {
		e.forbid("%q was already there beside it", e.label)
	}
}

// identified reports whether anything says that this is the same element,
// rather than a similar one.
func (e *evidence) identified(was *element) bool {
	switch e.relation {
	case same, reworded, extended:
		return true
	case unnamed:
		return e.anchored || e.recoded || e.kind == toggle && e.clues[sameRow] == 1 && was.name.empty() && e.name.empty()
	case unrelated:
		sameAddress := e.clues[sameLink] == 1 || e.labelled && e.clues[sameLinkPage] == 1
		return sameAddress && lexicon.SamePlace(was.name.terms, e.name.terms)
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
