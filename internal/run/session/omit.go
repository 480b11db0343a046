package session

import (
	"context"
	"slices"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/english/grounding"
)

// RunWithout runs a step that holds an action as Run would, less operation i
// of its Plan. It asks no model and records nothing.
func (s *Session) RunWithout(ctx context.Context, step Step, i int) results.Step {
	return s.report(ctx, step, func(r *run) error {
		if step.Go != nil || step.Tool != "" { // one operation
			return nil
		}
		r.words = grounding.Read(step.Key.Step, step.Said, r.values)
		r.parse(step.Key.Step, step.Said)
		if err := r.choosePlan(); err != nil {
			return err
		}
		if i >= len(r.entry.Plan) {
			return fault.New(fault.Unresolved, "the step has no operation %d to leave out", i+1)
		}
		// Later steps must mean what they would have: "I am on /pots" stays a check.
		r.acted = true
		r.entry.Plan = slices.Delete(r.entry.Plan, i, i+1)
		r.result.Plan = r.entry.Plan
		r.confine(r.parsed == nil)
		return r.play(ctx)
	})
}
