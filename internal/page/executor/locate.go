package executor

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
)

func (s *sighting) unique() bool { return len(s.At) == 0 && s.Count == 1 }

// miss explains a sighting that is not of exactly one element.
func (e *Executor) miss(w *want, s *sighting) *fault.Error {
	raw, filled := w.raw, w.filled
	for _, step := range s.At {
		next := func(t *plan.Target) *plan.Target {
			switch {
			case t == nil:
				return nil
			case step == "near":
				return t.Near
			}
			return t.In
		}
		if next(filled) != nil {
			raw, filled = next(raw), next(filled)
		}
	}
	var f *fault.Error
	if s.Count > 1 {
		f = fault.New(fault.Ambiguous, "%s matches %d elements", filled, s.Count).
			WithHint(`say which: its kind ("the ... button"), where it is ("in the ... row") or its place ("the first ...")`)
		f.Candidates = describeEach(fingerprints(s.Matches))
	} else {
		f = fault.New(fault.TargetLost, "%s was not found within %v", filled, e.opts.Wait)
		f.Candidates, f.Seen = describeEach(s.Nearest), labels(s.Nearest)
		f.Wanted = nonEmpty(filled.Name, filled.Text)
		if filled.Fingerprint != nil {
			f.Expected = filled.Fingerprint.String() + ", as recorded"
		}
		f.Actual, f.Hint = s.Unseen, e.suggestNames(filled, cmp.Or(raw, filled).Name, s.NearNames)
		if s.SetAside != "" {
			f.Message, f.Hint = fmt.Sprintf("%s is not the recorded element: %s", filled, s.SetAside), ""
		}
		e.hintAtTabs(f)
	}
	if f.Lost = raw; filled.Highest != nil || filled.Lowest != nil {
		f.Lost = nil // no one element stands for a rule
		if s.Count > 1 {
			f.Hint = `they have the same value: say "the first row with ..." if any of them will do`
		}
	}
	return f
}

func (e *Executor) hintAtTabs(f *fault.Error) {
	if len(e.left) == 0 && len(e.page.Context().Pages()) > 1 && f.Hint == "" {
		f.Hint = `another tab is open: "Switch to the new tab" goes there`
	}
}

func fingerprints(matches []*match) []plan.Fingerprint {
	all := make([]plan.Fingerprint, len(matches))
	for i, m := range matches {
		all[i] = m.Was
	}
	return all
}

func labels(elements []plan.Fingerprint) []string {
	var all []string
	for _, f := range elements {
		all = append(all, f.Label())
	}
	return nonEmpty(all...)
}

func nonEmpty(texts ...string) []string {
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}

func describeEach(elements []plan.Fingerprint) []string {
	var lines []string
	for _, f := range elements {
		lines = append(lines, f.String())
	}
	return lines
}

// locate waits until w matches one element that is safe to act on: one that
// the last action brought up, or any once the page has finished reacting, so
// that a step never acts on the view that is about to be replaced. A field
// always waits for that, since a form that opens may yet move the focus.
func (e *Executor) locate(ctx context.Context, p *poller, w *want, q query, optional bool) (*match, error) {
	var c calm
	hovered, swept := false, optional
	err := p.until(ctx, func(last bool) (bool, error) {
		q.Explain = last
		s, err := e.sight(ctx, w, q)
		if err != nil {
			return false, err
		}
		settled := c.settled(s.Unrest)
		switch {
		case s.unique():
			m := s.Matches[0]
			reacting := s.Unrest.Reacting && p.elapsed() < reactionBound && (!m.Fresh || q.Purpose == toFill || q.Purpose == toClick && !m.TakesClicks)
			switch {
			case (m.Barred || m.LeavesPicker && q.Purpose == toClick) && !reacting && !last && e.unleft.frame != nil:
				return false, e.leaveField(ctx)
			case m.Obstacle != "" && (last || optional && settled):
				e.last = m.element()
				return true, unreachable(m, optional)
			case m.Obstacle == "" && (last || !reacting && !s.Unrest.Parsing):
				w.found, e.last = m, m.element()
				return true, nil
			}
		case s.Count > 1 && last:
			return true, e.miss(w, s)
		case s.Count == 0 && optional && (settled || last):
			return true, errSkipped
		case last:
			if err := e.broken(); err != nil {
				return true, err
			}
			return true, e.miss(w, s)
		case s.Count == 0 && len(s.At) == 0 && !s.Unrest.Reacting && !hovered && q.Purpose == toClick:
			hovered = true
			return false, e.reveal(ctx, w.filled)
		case s.Count == 0 && !swept && (q.Endless && settled || p.elapsed() > e.patience() && !s.Unrest.Reacting):
			swept = true
			return false, cmp.Or(e.leaveField(ctx), e.sweep(ctx, w.filled, q))
		}
		return false, nil
	})
	return w.found, err
}

// unreachable is the end of an action on what a person cannot reach.
func unreachable(m *match, optional bool) error {
	if optional {
		return errSkipped
	}
	f := fault.New(fault.Covered, "%s cannot be reached", m.Was)
	f.Actual, f.Untouched = m.Obstacle, true
	return f.WithHint("close what covers it in an earlier step")
}

// reveal moves the pointer over a target's row, where a control may show only on hover.
func (e *Executor) reveal(ctx context.Context, t *plan.Target) error {
	q := query{Target: t.In, Purpose: asScope}
	if t.Near != nil {
		q = query{Target: t.Near, Purpose: toPoint}
	}
	if q.Target == nil {
		return nil
	}
	s, err := e.probe(ctx, q)
	if err != nil || !s.unique() {
		return err
	}
	handle, err := e.take(ctx, s.Matches[0].element(), false)
	if err != nil {
		return err
	}
	_ = e.call(ctx, func() error { return hover(handle, e.opts.Wait/4) }) // the target's own failure says more
	return nil
}

// awaitRevealed moves the pointer over a transparent control, and fails if that does not make it show.
func (e *Executor) awaitRevealed(ctx context.Context, m *match) error {
	handle, err := e.take(ctx, m.element(), true)
	if err != nil {
		return err
	}
	if e.call(ctx, func() error { return hover(handle, max(e.opts.Wait, gestureTime)) }) != nil {
		return nil // the click's own failure says more
	}
	return e.poll().until(ctx, func(last bool) (bool, error) {
		now, err := e.read(ctx, m.element(), reading{})
		if err != nil || !now.Unrevealed {
			return true, nil // one that was drawn anew is looked for again
		}
		if !last {
			return false, nil
		}
		f := fault.New(fault.NotReady, "%s stays transparent under the pointer, so a person would not find it", m.Was)
		f.Untouched = true
		return true, f
	})
}
