package executor

import (
	"context"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
)

// evaluate reads the page once and judges o. With explain set it also finds
// what to show for a failure.
func (e *Executor) evaluate(ctx context.Context, o *operation, explain bool) (v verdict, err error) {
	x, q := executions[o.Kind], queryOf(o.Op)
	if x.rule != nil {
		return x.rule(e, ctx, o, explain)
	}
	q.Explain = explain
	var s *sighting
	if o.target == nil {
		if showsText := o.Kind == plan.CheckText && !o.Not && (o.Match == plan.Shows || o.Match == plan.Contains); showsText && !explain {
			q.Seeks = e.opts.Secrets.Text(o.Value)
		}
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
	case s.Count > 1 && o.Kind == plan.CheckText && isAnyMessage(o.Target):
		v, err = judgeMessages(o, s)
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
	if o.target != nil && len(s.At) == 0 && s.Count > 0 {
		v.subject = s.Matches[0].element()
	}
	if isOfElements := !nativeDialog || o.Not && o.Kind != plan.CheckText; err == nil && isOfElements && (v.held || o.Optional) {
		err = e.noteSubject(ctx, o, s)
	}
	v.unrest, v.blank = s.Unrest, s.Blank
	return v, err
}

// isAnyMessage reports whether t is a toast or an error, of which a page may show several at once.
func isAnyMessage(t *plan.Target) bool {
	return (t.Role == plan.RoleToast || t.Role == plan.RoleError) && t.Name+t.Text == ""
}

// judgeMessages holds if one of the messages says the text, or for a denial if none does.
func judgeMessages(o *operation, s *sighting) (verdict, error) {
	var texts []string
	fresh := false
	for _, m := range s.Matches {
		texts, fresh = append(texts, m.Texts...), fresh || m.Fresh
	}
	v, err := compare(o, texts)
	v.fresh = fresh
	return v, err
}
