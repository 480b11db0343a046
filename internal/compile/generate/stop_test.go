package generate

import (
	"context"
	"errors"
	"testing"
)

func TestASignalDoesNotWaitForLongWork(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	err := untilStopped(ctx, func() error {
		stop()
		<-t.Context().Done()
		return nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
