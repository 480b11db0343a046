package session

import (
	"context"
	"slices"

	"github.com/openqa-go/openqa/internal/core/plan"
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
		needed = r.session.needsAgent(next)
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

// isInvariant reports whether op relates numbers that agree before an action as well as after it.
func isInvariant(op plan.Op) bool { return op.Kind == plan.CheckNumber && op.To != nil }

// compareWithBefore tells the user and the review of new checks that held
// before the preceding action too.
func compareWithBefore(ctx context.Context, r *player, p plan.Plan) {
	actions := slices.DeleteFunc(slices.Clone(p), func(op plan.Op) bool { return !op.Kind.ChangesPage() })
	if len(actions) > 1 && r.Words.Confirms() { // the copy is from before the first, which the last may be meant to undo
		return
	}
	if r.session.past.page == nil || !p.HasCheck() || r.Words.LooksBack() || slices.ContainsFunc(p, isInvariant) {
		return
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
			return
		}
	}
	r.warn("this check already held before the preceding action, so it may say nothing of that action")
	r.evidence.Remarks = append(r.evidence.Remarks, "The checks held before the preceding action too.")
}
