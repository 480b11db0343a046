package session

import (
	"context"
	"slices"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/results"
)

// RunWithout runs a step that holds an action as Run would, less operation i
// of its Plan. It asks no model and records nothing.
func (s *Session) RunWithout(ctx context.Context, step Step, i int) results.Step {
	return s.runStep(ctx, step, func(r *stepRun) error {
		if step.Go != nil || step.Tool != "" { // one operation
			return nil
		}
		p, err := newPlayer(r)
		if err != nil {
			return err
		}
		if i >= len(p.Entry.Plan) {
			return fault.New(fault.Unresolved, "the step has no operation %d to leave out", i+1)
		}
		// Later steps must mean what they would have: "I am on /pots" stays a check.
		s.past.acted = true
		p.Entry.Plan = slices.Delete(p.Entry.Plan, i, i+1)
		r.result.Plan = p.Entry.Plan
		p.confineToAuthor()
		return p.play(ctx)
	})
}
