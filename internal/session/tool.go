package session

import (
	"context"

	"github.com/openqa-go/openqa/internal/executor"
	"github.com/openqa-go/openqa/internal/fault"
	"github.com/openqa-go/openqa/internal/grounding"
	"github.com/openqa-go/openqa/internal/plan"
	"github.com/openqa-go/openqa/internal/results"
)

// tool runs a `tool:` step.
func (r *run) tool(ctx context.Context) error {
	r.result.Via = results.ViaTool
	_, err := r.do(ctx, plan.Op{Kind: plan.Tool, Name: r.step.Tool, Value: r.step.With})
	return err
}

// callTool runs a Tool operation.
func (r *run) callTool(_ context.Context, op plan.Op) (executor.Outcome, error) {
	return executor.Outcome{}, fault.New(fault.Invalid, "no tool is registered as %q", op.Name)
}

// tally counts the tool calls of p that act and that check.
func (r *run) tally(plan.Plan) grounding.Tally { return grounding.Tally{} }

// judge runs a `judge:` step.
func (r *run) judge(context.Context) error {
	r.result.Via, r.result.Unverified = results.ViaJudge, "no model judged it"
	return nil
}

// recover deals with operation i of the Plan in hand, which failed for a
// reason other than a lost target.
func (r *run) recover(_ context.Context, _ int, f *fault.Error) (ran int, err error) { return 0, f }
