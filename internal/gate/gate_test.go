package gate

import (
	"context"
	"errors"
	"os"
	"testing"
	"time"

	"github.com/openqa-go/openqa/internal/settings"
)

// open returns a Gate that shares only files with the others, as another process's would.
func open(t *testing.T, s *settings.Settings, id string) *Gate {
	t.Helper()
	g, err := Open(s, id)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(g.Close)
	return g
}

func TestPlacesHoldAcrossProcesses(t *testing.T) {
	s := &settings.Settings{StateDir: t.TempDir(), Workers: 2}
	a, b := open(t, s, "run"), open(t, s, "run")
	enter := func(g *Gate, alone bool) func() {
		t.Helper()
		leave, err := g.Enter(t.Context(), alone)
		if err != nil {
			t.Fatal(err)
		}
		return leave
	}
	refused := func(g *Gate, alone bool) {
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
	enter(open(t, s, "another run"), true)()
	first()
	second()
	defer enter(b, true)()
	refused(a, false)
}

func TestOnlyTheLastUserCleansUp(t *testing.T) {
	s := &settings.Settings{StateDir: t.TempDir()}
	first, err1 := open(t, s, "run").Use("login")
	second, err2 := open(t, s, "run").Use("login")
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
	ended, live := open(t, s, "ended"), open(t, s, "live")
	ended.Close()
	for _, g := range []*Gate{ended, live} {
		if err := os.Chtimes(g.Dir, time.Time{}, time.Now().Add(-time.Hour)); err != nil {
			t.Fatal(err)
		}
	}
	open(t, s, "new")
	if _, err := os.Stat(ended.Dir); err == nil {
		t.Error("the ended run's folder is still there")
	}
	if _, err := os.Stat(live.Dir); err != nil {
		t.Error(err)
	}
}
