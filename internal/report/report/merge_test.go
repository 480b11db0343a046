package report

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/run/heallog"
)

// shardOf finishes tests as a shard, and returns its report folder.
func shardOf(t *testing.T, shard, id string, tests ...results.Test) string {
	s, run := project(t), sample()
	run.ID, run.Shard, run.Tests = id, shard, tests
	finish(t, s, run)
	return s.ReportDir
}

func TestMerge(t *testing.T) {
	tests := sample().Tests
	tests[3].Trace, tests[3].Video = "../private.txt", "runs/r1/gone.webm"
	first, second := shardOf(t, "1/2", "r1", tests[:3]...), shardOf(t, "2/2", "r2", tests[3:]...)
	write(t, filepath.Join(second, "..", "private.txt"), "not the report's")

	s := project(t)
	run, err := Merge(s, []string{filepath.Dir(second), filepath.Join(first, LatestJSON), first})
	if err != nil {
		t.Fatal(err)
	}
	if run.Counts() != sample().Counts() || run.ModelCalls != 4 || run.Errors != nil || run.Shard != "" {
		t.Errorf("got %+v", run)
	}
	var files, warnings int
	for i := range run.Tests {
		warnings += len(run.Tests[i].Warnings)
		for _, ref := range artifactsOf(&run.Tests[i]) {
			files++
			if !strings.HasPrefix(*ref, "runs/"+run.ID+"/shard-") || read(t, s.ReportDir, *ref) != read(t, first, shot) {
				t.Errorf("%s is not the copy of a screenshot", *ref)
			}
		}
	}
	if files != 5 || warnings != 2 {
		t.Errorf("%d artifacts and %d warnings", files, warnings)
	}
}

func TestMergeSaysWhatIsAmiss(t *testing.T) {
	a, b := testOf("a", results.Passed), testOf("b", results.Passed)
	first, damaged := shardOf(t, "1/3", "r1", a), t.TempDir()
	_ = os.WriteFile(filepath.Join(damaged, LatestJSON), []byte(`{"version": 1, "tes`), 0o644)
	for want, other := range map[string]string{
		"shard 2/3 is missing":               shardOf(t, "3/3", "r3", b),
		"shards 2/3, 3/3 are missing":        t.TempDir(),
		`both ran "a"`:                       shardOf(t, "2/3", "r2", a),
		"is shard 1/3: they are not parts":   shardOf(t, "1/3", "again", b),
		"is shard 2/2: they are not parts":   shardOf(t, "2/2", "r2", b),
		"is not a report of openqa's":        damaged,
		"not the report of a run made with ": filepath.Join(shardOf(t, "", "whole", b), LatestJSON),
	} {
		run, err := Merge(project(t), []string{first, other})
		if err == nil {
			err = fmt.Errorf("%v", run.Errors)
		}
		contains(t, err.Error(), want)
	}
}

func TestMergeJoinsHealsOnce(t *testing.T) {
	healed := testOf("b", results.Passed)
	healed.Steps = []results.Step{{Heals: []results.Heal{{ID: "reported"}}}}
	first, second := shardOf(t, "1/2", "r1", testOf("a", results.Passed)), shardOf(t, "2/2", "r2", healed)
	write(t, filepath.Join(first, heallog.FileName), `[{"id": "logged"}]`)

	s := project(t)
	s.StateDir = t.TempDir()
	for range 2 {
		if _, err := Merge(s, []string{first, second}); err != nil {
			t.Fatal(err)
		}
	}
	if log := read(t, s.ReportDir, heallog.FileName); strings.Count(log, `"logged"`) != 1 || strings.Count(log, `"reported"`) != 1 {
		t.Errorf("the log is %s", log)
	}
}
