package session

import (
	"context"
	"slices"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/english/grammar"
	"github.com/openqa-go/openqa/internal/english/wording"
)

// keepPageBefore copies the page before an action that a check yet to be worked
// out follows, to tell later whether that check says anything of the action.
func keepPageBefore(ctx context.Context, r *player) {
	onlyLooks := r.Parsed.HasCheck() && !slices.ContainsFunc(r.Parsed, func(op plan.Op) bool { return op.Kind.ChangesPage() })
	if r.session.agent == nil || !r.Words.MayAct() || onlyLooks {
		return
	}
	r.session.past.page = nil
	needed := r.Entry.Plan == nil && r.Words.MayCheck()
	for next := r.step.Next; next != nil && !needed && wording.Read(next.Key.Step, next.Declared).Kind != wording.Action; next = next.Next {
		_, parsed := grammar.Parse(next.Key.Step, next.Declared)
		recorded := false
		if r.session.opts.Store != nil {
			_, recorded, _ = r.session.opts.Store.Find(next.Key) // an error is that step's to report
		}
		needed = !parsed && !recorded
	}
	if needed || r.step.Next == nil && r.Entry.Plan == nil {
		_ = r.timed(ctx, func(ctx context.Context) (err error) { // without a copy there is just no warning
			if r.session.past.page, err = r.session.exec.CopyPage(ctx); err != nil {
				r.session.past.page = nil
			}
			return err
		})
	}
}

// compareWithBefore warns of new checks that held before the preceding
// action too, and fails those of a step that claims a change.
func compareWithBefore(ctx context.Context, r *player, p plan.Plan) error {
	if r.session.past.page == nil || !p.HasCheck() || !r.Entry.Interpreted {
		return nil
	}
	for _, op := range p {
		held := !op.Kind.IsCheck()
		err := r.timed(ctx, func(ctx context.Context) (err error) {
			if !held {
				held, err = r.session.exec.HeldIn(ctx, r.session.past.page, op)
			}
			return err
		})
		if err != nil || !held {
			return nil
		}
	}
	says := func(words string) bool { return wording.Verbs(words).In(wording.Tokenize(r.step.Key.Step)) }
	switch {
	case r.Words.Compares && !r.Words.Negated && says("increase decrease increment decrement change grow drop"):
		f := fault.New(fault.CheckFailed, "the step claims a change, but the check already held before the preceding action")
		f.Actual = p.String()
		return f
	case !r.Words.Compares:
		r.warn("this check already held before the preceding action, so it may say nothing of that action")
	}
	return nil
}
