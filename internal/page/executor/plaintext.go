package executor

import (
	"context"
	"errors"

	"github.com/openqa-go/openqa/internal/core/fault"
)

// actIfHandled makes a click. If the step's words found only plain text, the
// click counts only when the page does something about it. See js/handlers.js.
func (e *Executor) actIfHandled(ctx context.Context, o *operation, g gesture) error {
	var text *match
	t := o.Target
	if byWordsAlone := t.Role+t.CSS+t.XPath+t.TestID == ""; byWordsAlone {
		g.before = func(m *match) (err error) {
			if text = nil; !m.TakesClicks {
				text = m
				_, err = ask[*none](ctx, e, m.frame, "watchClick", none{})
			}
			return err
		}
	}
	tabs := len(e.page.Context().Pages())
	if err := e.act(ctx, o, o.target, g); err != nil || text == nil {
		return err
	}
	return e.poll().until(ctx, func(last bool) (bool, error) {
		if len(e.page.Context().Pages()) != tabs {
			return true, nil
		}
		taken, err := ask[bool](ctx, e, text.frame, "clickTaken", none{})
		switch {
		case taken || errors.Is(err, errStale):
			return true, nil
		case err != nil || !last:
			return false, err
		}
		f := fault.New(fault.NotReady, "%s is only text, and the page did nothing when it was clicked", t)
		f.Actual, f.Misfit = text.Was.String(), true
		if s, err := e.probe(ctx, query{Target: t, Purpose: toClick, Skip: []int64{text.ID}, Explain: true}); err == nil {
			f.Candidates, f.Hint = describeEach(s.Nearest), e.suggestNames(t, o.raw.Target.Name, s.NearNames)
		}
		if f.Hint == "" {
			f.Hint = `if a click on nothing is meant, say what the element is, as in: Click the "..." heading`
		}
		return true, f
	})
}
