package session

import (
	"context"
	"slices"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/english/grammar"
	"github.com/openqa-go/openqa/internal/english/wording"
)

// keepStill copies the page before an action that a check yet to be worked
// out follows, to tell later whether that check says anything of the action.
func (r *run) keepStill(ctx context.Context) {
	if r.agent == nil || !r.words.MayAct() || r.parsed.HasCheck() && !slices.ContainsFunc(r.parsed, func(op plan.Op) bool { return op.Kind.ChangesPage() }) {
		return
	}
	r.before = nil
	needed := r.entry.Plan == nil && r.words.MayCheck()
	for next := r.step.Next; next != nil && !needed && wording.Read(next.Key.Step, next.Said).Kind != wording.Action; next = next.Next {
		_, parsed := grammar.Parse(next.Key.Step, next.Said)
		recorded := false
		if r.opts.Store != nil {
			_, recorded, _ = r.opts.Store.Find(next.Key) // an error is that step's to report
		}
		needed = !parsed && !recorded
	}
	if needed || r.step.Next == nil && r.entry.Plan == nil {
		_ = r.clock.run(ctx, func(ctx context.Context) (err error) { // without a copy there is just no warning
			if r.before, err = r.exec.Still(ctx); err != nil {
				r.before = nil
			}
			return err
		})
	}
}

// compareWithBefore warns of new checks that held before the preceding
// action too, and fails those of a step that claims a change.
func (r *run) compareWithBefore(ctx context.Context, p plan.Plan) error {
	if r.before == nil || !p.HasCheck() || !r.entry.Interpreted {
		return nil
	}
	for _, op := range p {
		held := !op.Kind.IsCheck()
		err := r.clock.run(ctx, func(ctx context.Context) (err error) {
			if !held {
				held, err = r.exec.HeldIn(ctx, r.before, op)
			}
			return err
		})
		if err != nil || !held {
			return nil
		}
	}
	says := func(words string) bool { return wording.Verbs(words).In(wording.Tokenize(r.step.Key.Step)) }
	switch {
	case r.words.Compares && !r.words.Negated && says("increase decrease increment decrement change grow drop"):
		f := fault.New(fault.CheckFailed, "the step claims a change, but the check already held before the preceding action")
		f.Actual = p.String()
		return f
	case !r.words.Compares:
		r.warn("this check already held before the preceding action, so it may say nothing of that action")
	}
	return nil
}
