// Package healer finds a lost element again among those of a changed page, or
// refuses. It compares fingerprints and never touches a browser.
//
// A candidate must be identified (by its name or a stable attribute), must
// meet no veto (another meaning, row, dialog or kind), and must outweigh both
// its rivals and the chance that the element is simply gone.
package healer

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/plan"
)

// DefaultThreshold is the confidence that a heal needs unless the user sets another.
const DefaultThreshold = 0.7

// Who chose a candidate.
const (
	ByMatcher = "matcher"
	ByModel   = "model"
	ByAgent   = "agent"
)

// A Verdict is the gate's answer.
type Verdict struct {
	Index      int // of the best candidate, accepted or not; -1 if there is none
	Accepted   bool
	Confidence float64 // that it is the lost element, from 0 to 1
	Reason     string  // why it was accepted or refused
	By         string

	// Singled says that a stable attribute, its row or a named region tells
	// the candidate from like elements.
	Singled bool

	// Changed says that the element is still there, and now means something else.
	Changed bool
}

// The most confidence that a candidate can have.
const (
	vetoed       = 0.05
	unidentified = 0.4
	tied         = 0.5
)

// minMargin is the lead, in log-odds, that the best needs over the runner-up.
const minMargin = 1.0

// Match looks for the element that was fingerprinted among the candidates.
func Match(was plan.Fingerprint, candidates []plan.Fingerprint, threshold float64) Verdict {
	_, fitted := Weights()
	return Compare(was, NewPage(candidates)).Decide(fitted, threshold)
}

// A Page is some candidates, made ready to compare.
type Page []*element

// NewPage prepares candidates.
func NewPage(candidates []plan.Fingerprint) Page {
	page := make(Page, len(candidates))
	for i, c := range candidates {
		page[i] = newElement(c)
	}
	return page
}

// A Comparison holds the evidence about each element of a Page. It is the
// half of Match that does not depend on the weights.
type Comparison struct {
	was      *element
	evidence []*evidence
}

// Compare gathers the evidence about each element of a page.
func Compare(was plan.Fingerprint, page Page) Comparison {
	c := Comparison{was: newElement(was), evidence: make([]*evidence, len(page))}
	for i := range page {
		c.evidence[i] = gather(c.was, page, i)
	}
	return c
}

// A Contender is one of the likeliest candidates.
type Contender struct {
	Index int
	Clues *Vector
	Odds  float64
}

// Contenders returns the n likeliest candidates that are different controls,
// best first.
func (c Comparison) Contenders(weights *Vector, n int) []Contender {
	ranked := make([]Contender, len(c.evidence))
	for i, e := range c.evidence {
		ranked[i] = Contender{i, &e.clues, e.clues.Dot(weights)}
	}
	slices.SortStableFunc(ranked, func(a, b Contender) int { return cmp.Compare(b.Odds, a.Odds) })
	var found []Contender
	for _, r := range ranked {
		twin := func(f Contender) bool {
			return interchangeable(c.evidence[f.Index].element, c.evidence[r.Index].element)
		}
		if len(found) < n && !slices.ContainsFunc(found, twin) {
			found = append(found, r)
		}
	}
	return found
}

// Decide puts the likeliest candidate through the gate.
func (c Comparison) Decide(weights *Vector, threshold float64) Verdict {
	top := c.Contenders(weights, 5)
	if len(top) == 0 {
		return Verdict{Index: -1, Reason: "the page has nothing to compare it with", By: ByMatcher}
	}
	// The chances of the contenders and of "it is gone" add up to 1.
	total := math.Exp(-top[0].Odds)
	for _, t := range top {
		total += math.Exp(t.Odds - top[0].Odds)
	}
	best := c.evidence[top[0].Index]
	v := best.verdict(1/total, ByMatcher)
	switch {
	case best.veto != "":
		return v.refuse(vetoed, best.veto)
	case !best.identified(c.was):
		return v.refuse(unidentified, "it is similar, but neither its name nor a stable attribute says that it is the same element")
	case len(top) > 1 && top[0].Odds-top[1].Odds < minMargin:
		return v.refuse(tied, fmt.Sprintf("%s fits about as well", c.evidence[top[1].Index].Fingerprint))
	}
	return v.gate(threshold, cmp.Or(strings.Join(best.reasons, ", "), "it is in the same place"))
}

func (e *evidence) verdict(confidence float64, by string) Verdict {
	return Verdict{
		Index: e.index, Confidence: confidence, By: by,
		Singled: e.anchored || e.clues[sameRow] == 1 || e.clues[sameRegion] == 1,
		Changed: e.labelled && e.relation == opposed && e.clues[elsewhere] == 0,
	}
}

// Veto returns v refused, for a reason that only the caller can see.
func (v Verdict) Veto(reason string) Verdict { return v.refuse(vetoed, reason) }

// refuse returns v refused whatever the threshold, with at most that confidence.
func (v Verdict) refuse(atMost float64, reason string) Verdict {
	v.Accepted, v.Confidence, v.Reason = false, round(min(v.Confidence, atMost)), reason
	return v
}

// gate accepts v if it is confident enough.
func (v Verdict) gate(threshold float64, reason string) Verdict {
	v.Confidence, v.Reason = round(v.Confidence), reason
	if v.Accepted = v.Confidence >= threshold; !v.Accepted {
		v.Reason = fmt.Sprintf("%s; but a confidence of %.2f is below the threshold of %v", reason, v.Confidence, threshold)
	}
	return v
}

// round goes down, so that the figure shown is never above the gate when the
// verdict is below it, and never claims certainty.
func round(confidence float64) float64 { return min(math.Floor(confidence*100+1e-9)/100, 0.99) }
