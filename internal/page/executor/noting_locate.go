package executor

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/noted"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/page/plain"
)

// The way from elements that a run has found to a locator of Playwright's. The
// library proposes some (js/locators.js), and one is taken only if Playwright
// finds just those elements with it.

// A need is what a locator is for.
type need string

const (
	toUse      need = "use"   // one element, to act on
	toRead     need = "read"  // one element, found by nothing that it says but the step's words
	toShow     need = "show"  // something that the words mean, and nothing else
	toCountAll need = "count" // all that the words mean
	toMiss     need = "miss"  // nothing now, and at least all that the words would mean
	toAwait    need = "await" // nothing now, and what the words would most plainly mean
)

// A search is for the locator of some elements of one frame.
type search struct {
	frame  playwright.Frame
	ids    []int64
	others []int64      // for toShow, those that would do as well
	count  int          // for toCountAll, since ids may be only the first
	target *plan.Target // the words that found them; may be nil
	need   need
}

var errNoLocator = errors.New("no locator of Playwright's finds just what the step does")

// A proposal is the library's answer to a search.
type proposal struct {
	Scope  *scopeFound
	Ways   [][]noted.Locator // in tiers: the ways that hold the words come first
	Around []noted.Locator   // to the elements around it, nearest first
	Given  []noted.Locator   // from the top of the frame
	Heads  int64             // the heading that is to stand for it
}

// A scopeFound is the element that ways start from, and the words for it.
type scopeFound struct {
	ID     int64
	Target *plan.Target
	Frame  bool
}

// A hit is an element that a locator finds.
type hit struct {
	ID    int64
	Shown bool
}

// locatorOf returns a locator that Playwright has been seen to answer q with.
func (e *Executor) locatorOf(ctx context.Context, q search) (noted.Locator, error) {
	if q.target != nil && q.target.Nth != 0 && q.need != toCountAll {
		return e.locatorByPlace(ctx, q)
	}
	return e.locatorByWords(ctx, q)
}

func (e *Executor) locatorByWords(ctx context.Context, q search) (noted.Locator, error) {
	words := q.target.Clone()
	words.Walk(func(t *plan.Target) { t.Fingerprint, t.Words = nil, nil })
	p, err := ask[*proposal](ctx, e, q.frame, "locators", struct {
		IDs    []int64      `json:"ids"`
		Target *plan.Target `json:"target,omitempty"`
		Need   need         `json:"need"`
	}{append([]int64{}, q.ids...), words, q.need})
	switch {
	case err != nil:
		return nil, err
	case p == nil:
		return nil, errStale
	case p.Heads != 0:
		e.notes.Section = true
		return e.locatorOf(ctx, search{frame: q.frame, ids: []int64{p.Heads}, target: &plan.Target{Name: words.Name}, need: toRead})
	}
	start, err := e.startOf(ctx, q, p)
	if err != nil {
		return nil, err
	}
	for _, ways := range p.Ways {
		if l, err := e.firstFitting(ctx, q, start, ways, p.Around); l != nil || err != nil {
			return l, err
		}
	}
	if q.target == nil {
		return nil, errNoLocator
	}
	return nil, fmt.Errorf("%w: %s", errNoLocator, q.target)
}

// startOf returns the locator of the scope or the frame that p's ways start from, and notes what else p takes for given.
func (e *Executor) startOf(ctx context.Context, q search, p *proposal) (start noted.Locator, err error) {
	if parent := q.frame.ParentFrame(); parent != nil {
		if _, err := e.place(ctx, q.frame, nil); err != nil {
			return nil, err
		}
		if start, err = e.locatorOf(ctx, search{frame: parent, ids: []int64{e.frameIDs[q.frame]}, need: toUse}); err != nil {
			return nil, err
		}
		start = append(start, noted.Part{By: noted.Frame})
	}
	for _, l := range p.Given {
		if hits, err := e.hitsOf(ctx, slices.Concat(start, l), q.need); err == nil && len(hits) > 0 {
			e.notes.Given = append(e.notes.Given, cloned(slices.Concat(start, l)))
		}
	}
	if p.Scope == nil {
		if q.need == toMiss && start == nil && len(q.frame.ChildFrames()) > 0 {
			start = noted.Locator{{By: noted.AnyFrame}}
		}
		return start, nil
	}
	if start, err = e.locatorOf(ctx, search{frame: q.frame, ids: []int64{p.Scope.ID}, target: p.Scope.Target, need: toRead}); err != nil {
		return nil, err
	}
	if q.need == toMiss || q.need == toCountAll {
		e.notes.Given = append(e.notes.Given, cloned(start))
	}
	if p.Scope.Frame {
		start = append(start, noted.Part{By: noted.Frame})
	}
	return start, nil
}

// firstFitting tries each way, and then narrows those that find too much: to
// what is visible, to what lies in one of around, and at last by place.
func (e *Executor) firstFitting(ctx context.Context, q search, start noted.Locator, ways, around []noted.Locator) (noted.Locator, error) {
	var wide []noted.Locator
	var failure error
	fits := func(parts ...noted.Locator) (l noted.Locator, place int, ok bool) {
		l = cloned(slices.Concat(append([]noted.Locator{start}, parts...)...))
		hits, err := e.hitsOf(ctx, l, q.need)
		if errors.Is(err, errDialog) || ctx.Err() != nil {
			failure = err
		}
		place = slices.IndexFunc(hits, func(h hit) bool { return len(q.ids) > 0 && h.ID == q.ids[0] })
		return l, place, err == nil && q.isMetBy(hits)
	}
	for _, way := range ways {
		l, place, ok := fits(way)
		if ok || failure != nil {
			return l, failure
		}
		if place >= 0 && len(wide) < 2 {
			wide = append(wide, way)
		}
	}
	visible, isSingle := noted.Locator{{By: noted.Visible}}, q.need == toUse || q.need == toRead
	for _, outer := range append([]noted.Locator{nil}, around...) {
		for _, way := range wide {
			if l, _, ok := fits(outer, way); ok {
				return l, nil
			}
			if l, _, ok := fits(outer, way, visible); ok && isSingle {
				return l, nil
			}
		}
	}
	if len(wide) == 0 || q.need == toCountAll {
		return nil, failure
	}
	_, place, _ := fits(wide[0])
	if l, _, ok := fits(wide[0], noted.Locator{{By: noted.Nth, Index: place}}); ok {
		return l, nil
	}
	return nil, failure
}

// isMetBy reports whether a locator that finds hits answers q.
func (q search) isMetBy(hits []hit) bool {
	if q.need == toUse || q.need == toRead {
		return len(hits) == 1 && hits[0].ID == q.ids[0]
	}
	var shown []int64
	for _, h := range hits {
		if h.Shown {
			shown = append(shown, h.ID)
		}
	}
	holdsAll := !slices.ContainsFunc(q.ids, func(id int64) bool { return !slices.Contains(shown, id) })
	if q.need == toShow {
		return holdsAll && !slices.ContainsFunc(shown, func(id int64) bool { return id != q.ids[0] && !slices.Contains(q.others, id) })
	}
	return holdsAll && len(shown) == q.count
}

// locatorByPlace finds "the second ..." among all that the rest of the words mean.
func (e *Executor) locatorByPlace(ctx context.Context, q search) (noted.Locator, error) {
	unplaced, index := q.target.Clone(), q.target.Nth
	if unplaced.Nth = 0; index > 0 {
		index--
	}
	s, err := e.probe(ctx, query{Target: unplaced, Purpose: toCount})
	if err != nil {
		return nil, err
	}
	all := search{frame: q.frame, target: unplaced, need: toMiss}
	if len(s.At) == 0 && s.Count > 0 {
		all = search{frame: s.Matches[0].frame, ids: s.IDs, count: s.Count, target: unplaced, need: toCountAll}
	}
	given := len(e.notes.Given)
	l, err := e.locatorOf(ctx, all)
	if len(q.ids) > 0 {
		e.notes.Given = e.notes.Given[:given] // the element itself shows that they are there
	}
	if err == nil {
		for _, narrowed := range []noted.Locator{l, append(cloned(l), noted.Part{By: noted.Visible})} {
			placed := append(cloned(narrowed), noted.Part{By: noted.Nth, Index: index})
			if hits, err := e.hitsOf(ctx, placed, q.need); err == nil && q.isMetBy(hits) {
				return placed, nil
			}
		}
	}
	if len(q.ids) == 0 {
		return nil, fmt.Errorf("%w: %s", errNoLocator, q.target)
	}
	if q.need == toUse { // any way to it will do, while a check must rest on its place
		q.target = unplaced
	}
	return e.locatorByWords(ctx, q)
}

// hitsOf asks Playwright what l finds.
func (e *Executor) hitsOf(ctx context.Context, l noted.Locator, n need) (hits []hit, err error) {
	page := e.page
	text, err := await(ctx, e, func() (any, error) {
		return plain.Build(page, l).EvaluateAll("(all, absence) => window.__openqa.hits(all, absence)", n == toMiss)
	})
	if err == nil {
		err = json.Unmarshal(fmt.Append(nil, text), &hits)
	}
	return hits, err
}
