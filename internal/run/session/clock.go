package session

import (
	"context"
	"time"

	"github.com/openqa-go/openqa/internal/core/fault"
)

// A clock holds a test's time. It runs only during work in the browser, so
// neither queueing nor a model's thinking counts.
type clock struct{ limit, left time.Duration }

func (c *clock) reset(limit time.Duration) { c.limit, c.left = limit, limit }

// run runs work with a context that ends when the time is up. Calls do not nest.
func (c *clock) run(ctx context.Context, work func(context.Context) error) error {
	timeout := fault.New(fault.TimedOut, "the test's time ran out after %v", c.limit).
		WithHint("if the page is not hung, raise `timeout` under `config`, or mark the test `slow`")
	ctx, cancel := context.WithTimeoutCause(ctx, c.left, timeout)
	defer cancel()
	defer func(start time.Time) { c.left -= time.Since(start) }(time.Now())
	return work(ctx)
}
