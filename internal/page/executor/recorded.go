package executor

import (
	"context"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/textmatch"
)

// sight looks once for w: by the step's own words, and then by the recorded
// target. A match that is not the recorded element is set aside.
func (e *Executor) sight(ctx context.Context, w *want, q query) (*sighting, error) {
	t := w.filled
	worded := t.Words != nil && t.Words.String() == t.String()
	if t.Words != nil && !worded {
		q.Target = t.Words
		if s, err := e.probe(ctx, q); err != nil || s.unique() && e.differs(w, s.Matches[0]) == "" {
			return s, err
		}
	}
	q.Target = t
	s, err := e.probe(ctx, q)
	if err != nil || t.Fingerprint == nil || len(s.At) > 0 || s.Count == 0 || s.Count > len(s.Matches) || worded && s.Count > 1 {
		return s, err
	}
	fitting := slices.DeleteFunc(slices.Clone(s.Matches), func(m *match) bool {
		if worded {
			s.SetAside = e.differs(w, m)
			return s.SetAside != ""
		}
		return !w.fits(m) || e.isForAnotherAction(w, m)
	})
	if len(fitting) == 0 {
		s.Nearest = fingerprints(s.Matches)
	}
	s.Matches, s.Count = fitting, len(fitting)
	return s, nil
}

// differs says why m, which the step's words match, is not the recorded element, or returns "".
func (e *Executor) differs(w *want, m *match) string {
	if e.step.Differs == nil || w.filled.Fingerprint == nil {
		return ""
	}
	was, now, words := *w.filled.Fingerprint, m.Was, w.raw.Words
	if m.isInRow(was.Row) {
		now.Row = was.Row
	}
	scoped := words.In != nil || words.Near != nil || words.Nth != 0 || words.Column != "" || words.IsRanked()
	bySelector := words.CSS+words.XPath+words.TestID != ""
	return e.step.Differs(was, now, scoped || bySelector || varies(words.String()))
}

// isForAnotherAction reports whether m is in a dialog whose title contradicts the recorded one's.
func (e *Executor) isForAnotherAction(w *want, m *match) bool {
	was, now := plan.Fingerprint{Region: w.filled.Fingerprint.Region}, plan.Fingerprint{Region: m.Was.Region}
	return e.step.Differs != nil && e.step.Differs(was, now, true) != ""
}

// fits reports whether m, which a recorded target matches, is the element that
// its fingerprint describes: the same role, name and row, and among as many of its like.
func (w *want) fits(m *match) bool {
	was := w.filled.Fingerprint
	sameName := was.Name == "" || sameLabel(was.Name, m.Was.Name) || varies(w.raw.Name) && varies(w.raw.Fingerprint.Name)
	sameRow := was.Row == "" || m.isInRow(was.Row) || varies(w.raw.String())
	return was.Role == m.Was.Role && sameName && sameRow && (was.Among == 0 || was.Among == m.Among)
}

func (m *match) isInRow(name string) bool {
	return slices.ContainsFunc(m.RowTexts, func(text string) bool { return sameLabel(text, name) })
}

// varies reports whether a placeholder has a say in text. What it picks differs
// from one data row to the next, and so does the text around that.
func varies(text string) bool { return len(placeholder.Find(text)) > 0 }

func sameLabel(a, b string) bool {
	return strings.EqualFold(textmatch.Fold(plan.Mask(a)), textmatch.Fold(plan.Mask(b)))
}
