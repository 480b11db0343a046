package session

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/lexicon"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/english/grounding"
	"github.com/openqa-go/openqa/internal/run/agent"
	"github.com/openqa-go/openqa/internal/run/resolve"
	"github.com/openqa-go/openqa/runtime/tool"
)

// maxDetour bounds the actions of one replan.
const maxDetour = 4

// errRetry ends a replan at the moment when the agent turns to the failed action itself.
var errRetry = errors.New("try the action again")

// recovery gives an action that could not be done another chance.
type recovery struct{ *player }

// recover gives a failed action one plain retry, and then lets the agent
// clear the way for one more. The step's own action must succeed in the end:
// nothing that the agent does stands in for it, and none of that is recorded.
func (r recovery) recover(ctx context.Context, i int, f *fault.Error) (ran int, err error) {
	op := r.Entry.Plan[i]
	reasons := []fault.Reason{fault.Covered, fault.NotReady, fault.Unreachable, fault.ToolFailed}
	if r.session.agent == nil || op.Kind.IsCheck() || resolve.IsCheckTool(op) || f.Critical || !slices.Contains(reasons, f.Reason) {
		return 0, f
	}
	again := func(how string) bool {
		outcome, err := r.do(ctx, op)
		if err != nil {
			f = fault.From(err, fault.Invalid)
			return false
		}
		r.Entry.Plan[i] = outcome.Op
		r.warn(fmt.Sprintf("recovered %s from: %s", how, f.Message))
		return true
	}
	repeatable := isRepeatable(op, f)
	if repeatable && again("by a retry") {
		return 1, nil
	}
	// What may have had its effect already is repeated only if a tool's hints ask for it.
	if f.Critical || !slices.Contains(reasons, f.Reason) || !repeatable && (op.Kind != plan.Tool || f.Hint == "") {
		return 0, f
	}
	detour, err := r.replan(ctx, op, f)
	if err != nil {
		return 0, err
	}
	if len(detour) > 0 && again("by the agent ("+detour.String()+")") {
		return 1, nil
	}
	return 0, f
}

// isRepeatable reports whether op did nothing, or does the same when done twice.
func isRepeatable(op plan.Op, f *fault.Error) bool {
	if op.Kind == plan.Tool {
		return tool.Lookup(op.Name).Repeatable
	}
	return f.Untouched || op.Kind.Is(plan.Idempotent)
}

// replan returns what the agent did to clear the way for op.
func (r recovery) replan(ctx context.Context, op plan.Op, f *fault.Error) (plan.Plan, error) {
	via, by, actions := r.result.Via, r.Entry.By, 0
	defer func() {
		r.result.Via, r.Entry.By = via, by
		r.confineToAuthor()
	}()
	words := grounding.Errand(r.step.Key.Step, r.Words.Positional, true, r.values) // waiting may be all that it takes
	answer, err := r.ask(ctx, agent.Task{Step: words, Recovering: fmt.Sprintf("%s\n%v", op, f), Gate: func(_ context.Context, chosen plan.Op) error {
		var was plan.Fingerprint
		if chosen.Target != nil && chosen.Target.Fingerprint != nil {
			was = *chosen.Target.Fingerprint
		}
		actions++
		switch {
		case chosen.Kind == op.Kind && (op.Kind == plan.Tool && chosen.Name == op.Name || op.Target != nil && op.Target.Name != "" && op.Target.Name == was.Name):
			return errRetry
		case actions > maxDetour || !chosen.Kind.Is(plan.Detour) || !lexicon.ClearsTheWay(was.Name, was.Href):
			return fault.New(fault.Forbidden, "a recovery may not %s", chosen)
		}
		return nil
	}})
	if err == nil || errors.Is(err, errRetry) {
		return answer.Plan, nil
	}
	if failed := fault.From(err, fault.Model); failed.Critical || failed.Reason == fault.Crashed || failed.Reason == fault.Interrupted {
		return nil, err
	}
	r.warn("no recovery: " + fault.From(err, fault.Model).Message)
	return nil, nil
}
