package heallog

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/run/recording"
)

func stands(t *testing.T, s *settings.Settings, want string) {
	t.Helper()
	attempts, err := List(s)
	must(t, err)
	got := ""
	for _, h := range Standing(s, attempts) {
		got += fmt.Sprintf("[%s %s]", h.Replacement, h.Outcome)
	}
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAHealHasOneStateWhichTheLockFileDecides(t *testing.T) {
	s := project(t)
	key := recording.Key{File: "tests/a.spec.yaml", Scope: "T", Step: "Log in"}
	record := func(name string) {
		must(t, recording.Open(s).Save(map[recording.Key]recording.Entry{key: {Plan: click(name), By: recording.ByAgent}}))
	}
	propose := func(name, elementID string) results.Heal {
		h := results.Heal{ID: NewID(), File: key.File, Test: "T", Step: "Log in", Outcome: results.Proposed, Replacement: name, Before: click("Sign in"), After: click(name)}
		h.After[0].Target.Fingerprint = &plan.Fingerprint{Tag: "button", ID: elementID}
		must(t, Append(s, h))
		return h
	}
	record("Sign in")
	first, second, _ := propose("Enter", "fern"), propose("Enter", "moss"), propose("Enter", "aloe")
	stands(t, s, "[Enter proposed]")

	must(t, Apply(s, first))
	must(t, Dismiss(s, second))
	stands(t, s, "[Enter healed]")

	record("Sign in") // as `git checkout` would
	stands(t, s, "[Enter reverted]")
	record("Begin")
	stands(t, s, "[Enter outdated]")

	must(t, os.Remove(Path(s)))
	record("Sign in")
	propose("Enter", "")
	propose("Come in", "")
	stands(t, s, "[Enter outdated][Come in proposed]")
	must(t, os.Remove(filepath.Join(s.Root, "tests", "a.lock.yaml")))
	stands(t, s, "[Enter outdated][Come in outdated]")
}

func TestTheReleasedLogOpensWhole(t *testing.T) {
	s := project(t)
	must(t, os.CopyFS(s.Root, os.DirFS("../../../cmd/openqa/testdata/released/project")))
	stands(t, s, `[button "Save changes" healed]`)
	attempts, err := List(s)
	must(t, err)
	must(t, Undo(s, attempts[0]))
	stands(t, s, `[button "Save changes" reverted]`)
}
