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

	"github.com/openqa-go/openqa/internal/plan"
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
}

// The most confidence that a candidate can have.
const (
	vetoed       = 0.05
	unidentified = 0.4
)

// minMargin is the lead, in log-odds, that the best needs over the runner-up.
const minMargin = 1.0

// Match looks for the element that was fingerprinted among the candidates.
func Match(was plan.Fingerprint, candidates []plan.Fingerprint, threshold float64) Verdict {
	old := newElement(was)
	ranked := rank(old, candidates)
	if len(ranked) == 0 {
		return Verdict{Index: -1, Reason: "the page has nothing to compare it with", By: ByMatcher}
	}
	best := ranked[0]
	rivals := rivalsOf(best, ranked)
	// The chances of the candidates and of "it is gone" add up to 1.
	total := 1 + math.Exp(-best.odds)
	for _, r := range rivals {
		total += math.Exp(r.odds - best.odds)
	}
	v := Verdict{Index: best.index, Confidence: 1 / total, By: ByMatcher}
	switch {
	case best.veto != "":
		return v.refuse(vetoed, best.veto)
	case !best.identified(old):
		return v.refuse(unidentified, "it is similar, but neither its name nor a stable attribute says that it is the same element")
	case len(rivals) > 0 && best.odds-rivals[0].odds < minMargin:
		return v.refuse(0.5, fmt.Sprintf("%s fits about as well", rivals[0].Fingerprint))
	}
	return v.gate(threshold, cmp.Or(strings.Join(best.reasons, ", "), "it is in the same place"))
}

// rank weighs every candidate, and returns them best first.
func rank(was *element, candidates []plan.Fingerprint) []*weighing {
	page := make([]*element, len(candidates))
	for i, c := range candidates {
		page[i] = newElement(c)
	}
	ranked := make([]*weighing, len(page))
	for i := range page {
		ranked[i] = weigh(was, page, i)
	}
	slices.SortStableFunc(ranked, func(a, b *weighing) int { return cmp.Compare(b.odds, a.odds) })
	return ranked
}

// rivalsOf returns the strongest few of ranked that are other controls than w.
func rivalsOf(w *weighing, ranked []*weighing) []*weighing {
	const enough = 4
	found := []*weighing{w}
	for _, r := range ranked {
		if !slices.ContainsFunc(found, func(f *weighing) bool { return f == r || interchangeable(f.element, r.element) }) {
			if found = append(found, r); len(found) > enough {
				break
			}
		}
	}
	return found[1:]
}

// refuse returns v refused whatever the threshold, with at most that confidence.
func (v Verdict) refuse(atMost float64, reason string) Verdict {
	v.Confidence, v.Reason = round(min(v.Confidence, atMost)), reason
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
