package history

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/openqa-go/openqa/internal/core/results"
)

// A TestID names a test across runs.
type TestID struct {
	File string `json:"file"`
	Name string `json:"name"`
}

// newest ends a query of the runs table. Its parameter is how many.
const newest = " ORDER BY started_ms DESC, id DESC LIMIT ?"

func (db *DB) runs(ctx context.Context, clauses string, args ...any) ([]Run, error) {
	return query(ctx, db, (*Run).fields, "SELECT "+runColumns+" FROM runs "+clauses, args...)
}

// Runs returns the last limit runs, the newest first. A negative limit means all.
func (db *DB) Runs(ctx context.Context, limit int) ([]Run, error) { return db.runs(ctx, newest, limit) }

// Run returns the run id, or the zero Run if there is none.
func (db *DB) Run(ctx context.Context, id string) (Run, error) {
	found, err := db.runs(ctx, "WHERE id = ?", id)
	if len(found) == 0 {
		return Run{}, err
	}
	return found[0], err
}

// Last returns the last run that had tests or was killed, or ErrNoRuns.
func (db *DB) Last(ctx context.Context) (Run, error) {
	const hadTests, killed = "passed + failed + flaky + skipped + not_run > 0", "state = 'error' AND interrupted"
	found, err := db.runs(ctx, "WHERE "+endedSuite+" AND ("+hadTests+" OR "+killed+")"+newest, 1)
	if len(found) == 0 {
		return Run{}, cmp.Or(err, ErrNoRuns)
	}
	return found[0], err
}

// endedSuite holds for the runs that have ended, other than a scenario's.
const endedSuite = "state NOT IN ('queued', 'running') AND kind != 'write'"

// Unended returns the IDs of the runs that are stored as queued or running.
func (db *DB) Unended(ctx context.Context) ([]string, error) {
	return query(ctx, db, func(id *string) []any { return []any{id} }, "SELECT id FROM runs WHERE state IN ('queued', 'running')")
}

// Tests returns the tests of a run, without their steps.
func (db *DB) Tests(ctx context.Context, runID string) ([]results.Test, error) {
	return query(ctx, db, func(t *results.Test) []any {
		t.Steps = []results.Step{}
		return []any{&t.File, &t.Line, &t.Name, &t.Status, &t.DurationMS, &t.Error}
	}, "SELECT file, line, name, status, duration_ms, error FROM tests WHERE run_id = ? ORDER BY id", runID)
}

// Trails returns, for each test that failed or was flaky in run, how it ended
// in the limit runs before, oldest first. Runs that skipped it, or that were
// interrupted, say nothing about a test and are left out.
func (db *DB) Trails(ctx context.Context, run *results.Run, limit int) (map[TestID][]results.Status, error) {
	trails := map[TestID][]results.Status{}
	for _, t := range run.Tests {
		if t.Status == results.Failed || t.Status == results.Flaky {
			trails[TestID{t.File, t.Name}] = nil
		}
	}
	if len(trails) == 0 {
		return trails, nil
	}
	type outcome struct {
		TestID
		status results.Status
	}
	outcomes, err := query(ctx, db, func(o *outcome) []any { return []any{&o.File, &o.Name, &o.status} }, `
		SELECT file, name, status
		FROM (SELECT id, started_ms FROM runs WHERE started_ms < ?2 AND NOT interrupted AND state IN ('passed', 'failed') AND kind != 'write' ORDER BY started_ms DESC LIMIT ?3) r
		JOIN tests t ON t.run_id = r.id
		WHERE status != 'skipped' AND (file, name) IN (SELECT value ->> 'file', value ->> 'name' FROM json_each(?1))
		ORDER BY r.started_ms`, asJSON[[]TestID]{new(slices.Collect(maps.Keys(trails)))}, run.Started.UnixMilli(), limit)
	for _, o := range outcomes {
		trails[o.TestID] = append(trails[o.TestID], o.status)
	}
	return trails, err
}
