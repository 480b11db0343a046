package session

import (
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/page/executor"
	"github.com/openqa-go/openqa/internal/run/resolve"
)

// ahead tells the executor which values to read before the step acts: those
// that this step, and the ones up to the next action, say have changed.
func (r *stepRun) ahead() (ahead executor.Ahead) {
	s := r.session
	for step := &r.step; step != nil; step = step.Next {
		isOwn := step == &r.step
		if step.Go != nil || step.Tool != "" && !resolve.IsCheckTool(plan.Op{Kind: plan.Tool, Name: step.Tool}) {
			if isOwn {
				continue
			}
			return ahead
		}
		if step.Tool != "" || step.Judge || step.opening {
			continue
		}
		p, err := newPlayer(&stepRun{session: s, step: *step, values: s.opts.Values.With(step.Params)})
		if err != nil { // it is that step's to report
			return ahead
		}
		ahead.Unknown = ahead.Unknown || p.Entry.Plan == nil && s.agent != nil
		for _, op := range p.Entry.Plan {
			if op.Kind == plan.CheckChange {
				ahead.Changes = append(ahead.Changes, executor.Change{Op: op, Values: p.values})
			} else if !isOwn && op.Kind.ChangesPage() && !mayAnswerDialog(op) {
				return ahead
			}
		}
	}
	ahead.Unknown = ahead.Unknown || s.opts.OpenEnded
	return ahead
}

// mayAnswerDialog reports whether op may only finish the action that opened the browser's dialog.
func mayAnswerDialog(op plan.Op) bool {
	return op.Kind == plan.AcceptDialog || op.Kind == plan.DismissDialog ||
		op.Kind == plan.Click && slices.Contains([]string{"ok", "cancel"}, strings.ToLower(op.Target.Name))
}
