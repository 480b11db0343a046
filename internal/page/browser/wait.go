package browser

import (
	"context"
	"errors"
	"time"
)

var errNoAnswer = errors.New("the browser does not answer")

// wait reports whether done closed before limit passed or ctx ended.
func wait(ctx context.Context, limit time.Duration, done <-chan struct{}) bool {
	timer := time.NewTimer(limit)
	defer timer.Stop()
	select {
	case <-done:
		return true
	case <-timer.C:
	case <-ctx.Done():
	}
	return false
}

// bounded abandons call after limit or when ctx ends, since playwright-go's
// calls take no context.
func bounded[T any](ctx context.Context, limit time.Duration, call func() (T, error)) (T, error) {
	var value, zero T
	var err error
	done := make(chan struct{})
	go func() {
		defer close(done)
		value, err = call()
	}()
	switch {
	case wait(ctx, limit, done):
		return value, err
	case ctx.Err() != nil:
		return zero, context.Cause(ctx)
	}
	return zero, errNoAnswer
}

// within is bounded for a call that returns only an error.
func within(limit time.Duration, call func() error) error {
	_, err := bounded(context.Background(), limit, func() (bool, error) { return true, call() })
	return err
}
