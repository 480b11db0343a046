package session

import (
	"context"
	"strings"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/results"
)

// runMock runs a `mock:` step, which is all that can set one.
func runMock(ctx context.Context, r *stepRun) error {
	op := plan.Op{Kind: plan.Mock, Name: r.step.Mock, Value: r.step.With}
	r.result.Via, r.result.Plan = results.ViaGrammar, plan.Plan{op}
	_, err := r.do(ctx, op)
	if err == nil {
		r.session.mocks = append(r.session.mocks, r.step)
	}
	return err
}

// UnmetMock returns a failed step for the first mock that nothing has
// requested, once the page has come to rest. It is for the end of a test.
func (s *Session) UnmetMock(ctx context.Context) (failed results.Step, found bool) {
	ctx, cancel := context.WithTimeout(ctx, 2*s.opts.Config.Wait)
	defer cancel()
	unmet := s.exec.AwaitMocks(ctx)
	if len(unmet) == 0 {
		return failed, false
	}
	step := s.mocks[unmet[0].Index]
	step.Key.Step, step.Next = step.Key.Step+" (at the end of the test)", nil
	return s.runStep(ctx, step, func(r *stepRun) error {
		r.result.Via, r.result.Plan = results.ViaGrammar, plan.Plan{{Kind: plan.CheckRequest, Name: step.Mock}}
		return unmet[0].Fault
	}), true
}

// hintAtMocks adds to a step's failure the mocks that have done nothing so far, which may be its cause.
func (s *Session) hintAtMocks(f *fault.Error) {
	for _, unmet := range s.exec.UnmetMocks() {
		if m := unmet.Fault; m.Message != f.Message {
			hint := "so far, " + m.Message
			if len(m.Candidates) > 0 {
				hint += "; the page asked for " + strings.Join(m.Candidates, ", ")
			}
			f.Hint = strings.Trim(strings.Join([]string{f.Hint, hint, m.Hint}, "\n          "), " \n")
		}
	}
}
