package executor

import (
	"context"
	"slices"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/textmatch"
)

// evaluate reads the page once and judges o. With explain set it also finds
// what to show for a failure.
func (e *Executor) evaluate(ctx context.Context, o *operation, explain bool) (v verdict, err error) {
	x, q := executions[o.Kind], queryOf(o.Op)
	q.Explain = explain
	var s *sighting
	if o.target == nil {
		s, err = e.probe(ctx, q)
	} else {
		s, err = e.sight(ctx, o.target, q)
	}
	if err != nil {
		return v, err
	}
	_, dialogs := e.events.dialog()
	nativeDialog := s.Count == 0 && len(dialogs) > 0 && asksAboutDialog(o)
	switch {
	case nativeDialog && (o.Kind == plan.CheckText || !o.Not):
		v, err = e.readDialog(o)
	case o.target == nil && x.page != nil:
		v, err = x.page(e, ctx, o, s)
	case o.target == nil || x.all == nil && x.one == nil:
		return v, fault.New(fault.Invalid, "the operation %s cannot be judged in this form", o.Kind)
	case len(s.At) > 0:
		v.miss = e.miss(o.target, s)
	case x.all != nil:
		v = x.all(e, o, s)
	case !s.unique():
		v.miss = e.miss(o.target, s)
	default:
		m := s.Matches[0]
		o.target.found, e.last = m, m.element()
		v, err = x.one(o, m)
		if v.fresh = m.Fresh; m.Was.Type == "password" && o.Kind != plan.CheckStyle {
			v.actual, v.seen = "something else (a password is not shown)", nil
		}
	}
	v = e.withNotices(o, v, s.Notices)
	v.unrest, v.blank = s.Unrest, s.Blank
	return v, err
}

// withNotices lets the toasts that came and went since the last action speak.
// One that showed satisfies a check for its text. An alert that showed
// falsifies a check that there is none, though waiting saw it go.
func (e *Executor) withNotices(o *operation, v verdict, notices []notice) verdict {
	asText := *o
	asText.Kind, asText.Not = plan.CheckText, false
	switch t := o.Target; {
	case o.Kind == plan.CheckText && (t == nil || isBare(t, "alert", "status")):
	case o.Kind == plan.CheckVisible && isBare(t, "alert", "status"):
		asText.Match = plan.Present
	case o.Kind == plan.CheckVisible && t.In == nil && t.Name != "" && slices.Contains([]string{"", "alert", "status"}, t.Role):
		asText.Match, asText.Value = plan.Shows, t.Name
	default:
		return v
	}
	for _, n := range notices {
		if fit, err := compare(&asText, []string{n.Text}); err != nil || !fit.held {
			continue
		}
		expectedBefore := slices.ContainsFunc(e.seen, func(s string) bool {
			return textmatch.Mentions(n.Text, s) || textmatch.Mentions(s, asText.Value) || s == o.Target.String() && o.Target != nil
		})
		switch {
		case !o.Not && n.Gone && !v.held:
			return verdict{held: true, fresh: true}
		case o.Not && n.Alert && !o.Waits && !expectedBefore:
			return verdict{
				final: n.Gone, actual: "the message " + quoteShort(n.Text) + " after the last action",
				hint: `if it is meant to show and then go, write "Wait until ... is gone"`,
			}
		}
	}
	return v
}
