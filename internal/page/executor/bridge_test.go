package executor

import (
	"errors"
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/fault"
)

// An openPage has not yet heard that its driver is gone.
type openPage struct{ playwright.Page }

func (openPage) IsClosed() bool { return false }

func TestALostDriverIsACrashBeforeThePageKnows(t *testing.T) {
	e := &Executor{page: openPage{}}
	for message, want := range map[string]fault.Reason{
		"Frame.Goto /wait: Connection closed": fault.Crashed,
		"could not send message: broken pipe": fault.Crashed,
		"playwright: Page crashed":            fault.Crashed,
		"Element is not attached to the DOM":  fault.NotReady,
	} {
		if got := e.explain(t.Context(), errors.New(message)).Reason; got != want {
			t.Errorf("%q is %v, want %v", message, got, want)
		}
	}
}
