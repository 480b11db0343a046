package heallog

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/run/recording"
)

func project(t *testing.T) *settings.Settings {
	root := t.TempDir()
	return &settings.Settings{Root: root, ReportDir: filepath.Join(root, "reports"), StateDir: filepath.Join(root, "state")}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func click(name string) plan.Plan {
	return plan.Plan{{Kind: plan.Click, Target: &plan.Target{Name: name}}}
}

func TestParallelAppendsAreAllKept(t *testing.T) {
	s := project(t)
	var wg sync.WaitGroup
	for range 20 {
		wg.Go(func() {
			if err := Append(s, results.Heal{ID: NewID(), Outcome: results.Refused}); err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	data, err := os.ReadFile(Path(s))
	must(t, err)
	var entries []map[string]any
	must(t, json.Unmarshal(data, &entries))
	if len(entries) != 20 {
		t.Fatalf("%d entries", len(entries))
	}
	for _, field := range []string{"outcome", "confidence", "original", "replacement", "reasoning"} {
		if _, ok := entries[0][field]; !ok {
			t.Errorf("an entry lacks %s", field)
		}
	}
}

func TestADamagedLogIsSetAside(t *testing.T) {
	s := project(t)
	must(t, os.MkdirAll(s.ReportDir, 0o755))
	must(t, os.WriteFile(Path(s), []byte("[{"), 0o644))
	if _, err := List(s); err == nil || !strings.Contains(err.Error(), Path(s)) {
		t.Errorf("List: %v", err)
	}
	must(t, Append(s, results.Heal{ID: "a"}))
	heals, err := List(s)
	if aside, _ := filepath.Glob(Path(s) + ".damaged-*"); err != nil || len(heals) != 1 || len(aside) != 1 {
		t.Errorf("%v, %v, %v", heals, err, aside)
	}
}

func TestApplyAndUndo(t *testing.T) {
	s := project(t)
	key := recording.Key{File: "tests/a.spec.yaml", Scope: "T", Step: "Log in"}
	must(t, recording.Open(s).Save(map[recording.Key]recording.Entry{key: {Plan: click("Sign in"), By: recording.ByAgent}}))
	lock := func() string {
		data, _ := os.ReadFile(filepath.Join(s.Root, "tests", "a.lock.yaml"))
		return string(data)
	}
	original := lock()
	s.Frozen = true

	ci := t.TempDir()
	proposal := results.Heal{ID: "abc", File: key.File, Test: "T", Step: "Log in", Outcome: results.Proposed, Before: click("Sign in"), After: click("Log in")}
	report, _ := json.Marshal(results.Run{Version: 1, Tests: []results.Test{{Steps: []results.Step{{Heals: []results.Heal{proposal}}}}}})
	must(t, os.WriteFile(filepath.Join(ci, "latest.json"), report, 0o644))
	heals, err := Read(ci)
	must(t, err)
	h, err := Find(heals, "ab")
	must(t, err)

	refused, stale, expects := h, h, h
	refused.Outcome, stale.Before = results.Refused, click("Enter")
	expects.After = append(click("Log in"), plan.Op{Kind: plan.CheckTitle, Value: "Error"})
	for want, bad := range map[string]results.Heal{"was refused": refused, "has changed since": stale, "what a check expects": expects} {
		if err := Apply(s, bad); err == nil || !strings.Contains(err.Error(), want) || lock() != original {
			t.Errorf("got %v, want %q and no change", err, want)
		}
	}

	must(t, Apply(s, h))
	if !strings.Contains(lock(), "name: Log in") || !strings.Contains(lock(), "healed: true") {
		t.Errorf("after Apply:\n%s", lock())
	}
	if err := Apply(s, h); !errors.Is(err, ErrNoChange) {
		t.Errorf("a second Apply: %v", err)
	}
	must(t, Undo(s, h))
	if heals, _ := List(s); lock() != original || len(heals) != 1 || heals[0].Outcome != results.Reverted {
		t.Errorf("after Undo: %+v\n%s", heals, lock())
	}

	first := results.Heal{ID: "d", File: key.File, Test: "T", Step: "Log in", Outcome: results.Healed, After: click("Sign in")}
	must(t, Undo(s, first))
	if lock() != "" {
		t.Errorf("undoing the heal that made a recording left\n%s", lock())
	}
}

func TestFindNeedsOneMatch(t *testing.T) {
	for _, id := range []string{"", "a", "x"} {
		if h, err := Find([]results.Heal{{ID: "ab"}, {ID: "ac"}}, id); err == nil {
			t.Errorf("%q found %s", id, h.ID)
		}
	}
}
