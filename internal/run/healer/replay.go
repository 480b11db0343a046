package healer

import (
	"regexp"

	"github.com/openqa-go/openqa/internal/core/plan"
)

// Differs says why the element that a step's own words match is not the one
// that was recorded, or returns "". The words speak for it, so it takes
// evidence to set it aside, where a heal takes evidence to accept one. Placed
// says that the step, or its data, decides where the element is.
func Differs(recorded, matched plan.Fingerprint, placed bool) string {
	if recorded.Name == "" && recorded.Text == "" { // the step reads the text, or picks by place
		matched.Name, matched.Text = "", ""
	}
	was, now := newElement(unnumbered(recorded)), newElement(unnumbered(matched))
	e := &evidence{element: now}
	e.checkControl(was)
	e.checkDamage(was)
	if contradict(was.name.terms, e.name.terms) || contradict(was.text.terms, e.text.terms) {
		e.forbid("it names another action")
	}
	if was.regionRole == "dialog" && e.regionRole == "dialog" && contradict(was.regionName.terms, e.regionName.terms) {
		e.forbid("it is not in the %s", was.Region)
	}
	if placed || e.veto != "" {
		return e.veto
	}
	e.comparePlaces(was)
	e.compareAttributes(was, Page{now})
	e.compareLinks(was)
	identical := e.labelled || e.clues[sameLink] == 1
	otherMarkup := e.clues[otherID]+e.clues[otherTestID]+e.clues[otherField]+e.clues[otherLink] > 0 || was.Role != e.Role
	inDialog, wasInDialog := e.regionRole == "dialog", was.regionRole == "dialog"
	renamed := relate(was.regionName, e.regionName, nil)
	bothFields := was.kind.holdsValue() && e.kind.holdsValue()
	switch {
	case !was.kind.admits(e.kind) && !bothFields:
		e.forbid("it is another kind of element")
	case !was.row.empty() && !e.row.empty() && !was.row.equal(e.row):
		e.forbid("it is not in the row %q", was.Row)
	case inDialog && wasInDialog && renamed < unnamed:
		e.forbid("it is not in the %s", was.Region)
	case identical:
	case inDialog != wasInDialog, was.row.empty() != e.row.empty() && !e.staysPut():
		e.forbid("it is in another part of the page")
	case renamed == opposed, renamed == unrelated && (otherMarkup || !e.keepsCompany(was)):
		e.forbid("it is not in the %s", was.Region)
	case otherMarkup && !e.staysPut():
		e.forbid("both its markup and its place differ")
	}
	return e.veto
}

var number = regexp.MustCompile(`(^|[^~\d])\d+`)

// unnumbered leaves out the counts and serial numbers of rows and headings,
// which differ from run to run.
func unnumbered(f plan.Fingerprint) plan.Fingerprint {
	f = f.Masked()
	f.Row, f.Region = number.ReplaceAllString(f.Row, "${1}0"), number.ReplaceAllString(f.Region, "${1}0")
	return f
}

// checkControl forbids plain text in place of a control.
func (e *evidence) checkControl(was *element) {
	if was.kind.isControl() && !e.kind.isControl() {
		e.forbid("it is plain text, and a %s was recorded", was.Role)
	}
}

// staysPut reports whether e is in the same part of the page, among the same
// text or, where there is none to compare, at the same position.
func (e *evidence) staysPut() bool {
	c := &e.clues
	compared := c[likeNearby]+c[otherNearby] > 0
	return c[otherLandmarks] == 0 && (c[likeNearby] >= 0.5 || c[likePosition] >= 0.5 && (!compared || c[likePath] == 1))
}

// keepsCompany reports whether the text around e is the same, but for its region's heading.
func (e *evidence) keepsCompany(was *element) bool {
	return overlap(without(was.around, was.regionName.words), without(e.around, e.regionName.words)) >= 0.6
}
