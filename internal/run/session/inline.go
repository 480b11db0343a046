package session

import (
	"context"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/results"
)

// runGo runs a step of inline Go.
func runGo(ctx context.Context, r *stepRun) error {
	r.result.Via, r.session.past.acted = results.ViaGo, true
	return r.timed(ctx, func(ctx context.Context) error {
		r.session.exec.BeforeAction(ctx)
		done := make(chan error, 1)
		go func() {
			err := error(fault.New(fault.ToolFailed, "the Go code stopped before its end"))
			defer func() {
				if p := recover(); p != nil {
					err = fault.New(fault.ToolFailed, "the Go code panicked: %v", p)
				}
				done <- err
			}()
			err = r.step.Go()
		}()
		select {
		case err := <-done:
			if err != nil {
				return fault.From(err, fault.ToolFailed)
			}
			return nil
		case <-ctx.Done():
			return fault.From(context.Cause(ctx), fault.Interrupted)
		}
	})
}
