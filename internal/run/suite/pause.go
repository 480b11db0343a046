package suite

import (
	"context"
	_ "embed"
	"time"

	"github.com/openqa-go/openqa/internal/run/runlog"
)

//go:embed pause.js
var pauseScript string

// pauseIfFailed leaves a failed test's page to a person, until they press the
// button that it shows, or close it. Options.Pause takes the place of that.
func (a *attempt) pauseIfFailed(ctx context.Context) {
	if a.runner.options.Pause != nil {
		a.handOver(ctx)
		return
	}
	if !a.runner.settings.PauseOnFailure || !a.options.pause || a.failure == "" || ctx.Err() != nil {
		return
	}
	_ = a.runner.emit(runlog.Event{Kind: runlog.Paused, Key: a.rec.key})
	page, failure := a.session.Page(), a.rec.secrets.Text(a.failure)
	resumed := make(chan struct{})
	go func() {
		defer close(resumed)
		for ctx.Err() == nil && !page.IsClosed() && (a.context == nil || a.context.Lost() == nil) {
			if _, err := page.Evaluate(pauseScript, failure); err == nil {
				return
			}
			time.Sleep(100 * time.Millisecond) // they went to another page, which needs the button too
		}
	}()
	select {
	case <-resumed:
	case <-ctx.Done():
	}
}
