package suite

import (
	"context"
	"errors"
	"os"
	"testing"
	"time"

	"github.com/openqa-go/openqa/internal/core/settings"
)

// testGate returns a Gate that shares only files with the others, as another process's would.
func testGate(t *testing.T, s *settings.Settings, id string) *gate {
	t.Helper()
	g, err := openGate(s, id)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(g.Close)
	return g
}

func TestPlacesHoldAcrossProcesses(t *testing.T) {
	s := &settings.Settings{StateDir: t.TempDir(), Workers: 2}
	a, b := testGate(t, s, "run"), testGate(t, s, "run")
	enter := func(g *gate, alone bool) func() {
		t.Helper()
		leave, err := g.Enter(t.Context(), alone)
		if err != nil {
			t.Fatal(err)
		}
		return leave
	}
	refused := func(g *gate, alone bool) {
		t.Helper()
		full := errors.New("full")
		ctx, cancel := context.WithTimeoutCause(t.Context(), 50*time.Millisecond, full)
		defer cancel()
		if _, err := g.Enter(ctx, alone); !errors.Is(err, full) {
			t.Fatalf("got %v, want to be kept waiting", err)
		}
	}
	first := enter(a, false)
	refused(b, true)
	second := enter(b, false)
	refused(a, false)
	enter(testGate(t, s, "another run"), true)()
	first()
	second()
	defer enter(b, true)()
	refused(a, false)
}

func TestOnlyTheLastUserCleansUp(t *testing.T) {
	s := &settings.Settings{StateDir: t.TempDir()}
	first, err1 := testGate(t, s, "run").Use("login")
	second, err2 := testGate(t, s, "run").Use("login")
	if err := errors.Join(err1, err2); err != nil {
		t.Fatal(err)
	}
	got := ""
	first(func() { got += "first" })
	second(func() { got += "second" })
	if got != "second" {
		t.Errorf("cleaned up by %q", got)
	}
}

func TestEndedRunsAreSwept(t *testing.T) {
	s := &settings.Settings{StateDir: t.TempDir()}
	ended, live := testGate(t, s, "ended"), testGate(t, s, "live")
	ended.Close()
	for _, g := range []*gate{ended, live} {
		if err := os.Chtimes(g.Dir, time.Time{}, time.Now().Add(-time.Hour)); err != nil {
			t.Fatal(err)
		}
	}
	testGate(t, s, "new")
	if _, err := os.Stat(ended.Dir); err == nil {
		t.Error("the ended run's folder is still there")
	}
	if _, err := os.Stat(live.Dir); err != nil {
		t.Error(err)
	}
}
