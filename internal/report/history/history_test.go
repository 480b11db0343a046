package history

import (
	"bufio"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/openqa-go/openqa/internal/core/results"
)

func open(t *testing.T, dir string) *DB {
	t.Helper()
	db, err := Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	return db
}

func record(t *testing.T, db *DB, run *results.Run) {
	t.Helper()
	if err := db.Record(t.Context(), run); err != nil {
		t.Fatal(err)
	}
}

func same(t *testing.T, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

// nth returns run n of tests whose fates are spelled a letter a run: p, f, s, or r for a retry.
func nth(n int, fates map[string]string) *results.Run {
	run := &results.Run{ID: fmt.Sprint("run", n), Started: time.UnixMilli(int64(n+1) * 1000)}
	for name, letters := range fates {
		status := map[byte]results.Status{'p': results.Passed, 'f': results.Failed, 's': results.Skipped, 'r': results.Flaky}[letters[n]]
		run.Tests = append(run.Tests, results.Test{
			File: "a", Name: name, Status: status, DurationMS: int64(len(name) * (n + 1)),
			Steps: []results.Step{{Status: results.Passed, Via: results.ViaGrammar}},
		})
	}
	return run
}

func TestQueries(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "odd ?#% name")
	if _, err := OpenExisting(t.Context(), dir); !errors.Is(err, ErrNoRuns) {
		t.Fatalf("got %v, want ErrNoRuns", err)
	}
	db := open(t, dir)
	const broke = "broke'); DROP TABLE runs; --"
	fates := map[string]string{"steady": "pppp", "flips": "pfpp", "retry": "pprp", broke: "psff"}
	var last *results.Run
	for n := range 4 {
		last = nth(n, fates)
		record(t, db, last)
	}
	last.Model, last.ModelCalls, last.Usage = "m", 2, results.Usage{InputTokens: 30, OutputTokens: 4}
	last.Tests[0].Steps[0].Heals = []results.Heal{
		{Outcome: results.Healed, Confidence: 1}, {Outcome: results.Reverted, Confidence: 0.9}, {Outcome: results.Refused, Confidence: 0.42},
	}
	record(t, db, last) // again, in its own place

	in, err := db.Insights(t.Context(), 10)
	if err != nil {
		t.Fatal(err)
	}
	var rates []float64
	for _, run := range in.Trend {
		rates = append(rates, run.PassRate())
	}
	same(t, rates, []float64{1, 2.0 / 3, 0.5, 0.75})
	same(t, in.Flakiest, []FlakyTest{{TestID{"a", "flips"}, 4, 1, 0, 2, 2}, {TestID{"a", "retry"}, 4, 0, 1, 0, 1}})
	same(t, in.Slowest[1], SlowTest{TestID{"a", "steady"}, 4, 15, 24})
	same(t, in.Heals, []HealBand{{From: 90, Healed: 1, Reverted: 1}, {From: 40, Refused: 1}})
	same(t, in.Models, []ModelUsage{{"m", 1, results.Usage{Requests: 2, InputTokens: 30, OutputTokens: 4}}})
	same(t, in.Steps, []ViaCount{{results.ViaGrammar, 16}})

	in, _ = db.Insights(t.Context(), 1)
	same(t, []int{len(in.Trend), len(in.Flakiest)}, []int{1, 0})

	trails, err := db.Trails(t.Context(), last, 10)
	same(t, err, nil)
	same(t, trails, map[TestID][]results.Status{{"a", broke}: {results.Passed, results.Failed}})

	record(t, db, &results.Run{ID: "no tests", Started: time.Now(), Errors: []string{"no browser"}})
	tested, err := db.Last(t.Context())
	same(t, err, nil)
	same(t, tested, Summarize(last))
}

func TestTheReleasedHistoryOpensWhole(t *testing.T) {
	dir := t.TempDir()
	same(t, os.CopyFS(dir, os.DirFS("../../../cmd/openqa/testdata/released/project/reports")), nil)
	old, err := sql.Open("sqlite", filepath.Join(dir, FileName))
	same(t, err, nil)
	// The other ways in which version 1 could end a run.
	_, err = old.ExecContext(t.Context(), `INSERT INTO runs VALUES
		('failed', 3, 0, '', '', '', 0, 0, '', 1, 1, 0, 0, 0, 0, 0, 0, 0),
		('cancelled', 2, 0, '', '', '', 0, 1, '', 1, 1, 0, 0, 0, 0, 0, 0, 0),
		('error', 1, 0, '', '', '', 0, 0, 'no browser', 0, 0, 0, 0, 0, 0, 0, 0, 0)`)
	same(t, errors.Join(err, old.Close()), nil)

	db := open(t, dir)
	runs, err := db.Runs(t.Context(), -1)
	same(t, err, nil)
	var got []string
	for _, run := range runs {
		tests, err := db.Tests(t.Context(), run.ID)
		same(t, err, nil)
		got = append(got, fmt.Sprint(run.Kind, " ", run.State, " ", len(tests)))
	}
	same(t, got, []string{"run passed 4", "run passed 4", "run failed 0", "run cancelled 0", "run error 0"})
}

func TestRunsAtOnceAreAllKept(t *testing.T) {
	dir := t.TempDir()
	var wg sync.WaitGroup
	for n := range 6 {
		wg.Go(func() {
			db, err := Open(t.Context(), dir)
			if err == nil {
				err = errors.Join(db.Record(t.Context(), nth(n, map[string]string{"a": "pppppp"})), db.Close())
			}
			same(t, err, nil)
		})
	}
	wg.Wait()
	runs, _ := open(t, dir).Runs(t.Context(), -1)
	same(t, len(runs), 6)
}

func TestAKillLeavesNoHalfOfARun(t *testing.T) {
	if dir := os.Getenv("HISTORY_TEST_VICTIM"); dir != "" {
		_ = open(t, dir).write(t.Context(), func(tx *sql.Tx) error {
			// The error outgrows SQLite's cache, so that pages reach the file.
			same(t, putRun(t.Context(), tx, Run{ID: "half", Error: strings.Repeat("x", 4<<20)}), nil)
			fmt.Println("writing")
			_, err := os.Stdin.Read(make([]byte, 1))
			return err
		})
		return
	}
	dir := t.TempDir()
	db := open(t, dir)
	record(t, db, nth(0, map[string]string{"a": "p"}))

	victim := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	victim.Env = append(os.Environ(), "HISTORY_TEST_VICTIM="+dir)
	_, _ = victim.StdinPipe()
	out, _ := victim.StdoutPipe()
	if err := victim.Start(); err != nil {
		t.Fatal(err)
	}
	line, _ := bufio.NewReader(out).ReadString('\n')
	same(t, line, "writing\n")
	_ = victim.Process.Kill()
	_ = victim.Wait()

	record(t, db, nth(1, map[string]string{"a": "pp"}))
	runs, err := db.Runs(t.Context(), -1)
	same(t, err, nil)
	same(t, len(runs), 2)
}

func TestAFileThatCannotBeReadIsLeftAlone(t *testing.T) {
	newer := t.TempDir()
	if _, err := open(t, newer).sql.ExecContext(t.Context(), "PRAGMA user_version = 99"); err != nil {
		t.Fatal(err)
	}
	damaged := t.TempDir()
	_ = os.WriteFile(filepath.Join(damaged, FileName), []byte(strings.Repeat("junk", 100)), 0o644)
	for dir, want := range map[string]string{newer: "upgrade openqa", damaged: "move that file away"} {
		before, _ := os.ReadFile(filepath.Join(dir, FileName))
		if _, err := Open(t.Context(), dir); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		after, _ := os.ReadFile(filepath.Join(dir, FileName))
		same(t, after, before)
	}
}
