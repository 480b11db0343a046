package history

import (
	"context"
	"fmt"
	"time"

	"github.com/openqa-go/openqa/internal/core/results"
)

// A Run is the summary of a recorded run.
type Run struct {
	ID          string    `json:"id"`
	Started     time.Time `json:"started"`
	DurationMS  int64     `json:"durationMs"`
	BaseURL     string    `json:"baseUrl"`
	Model       string    `json:"model"`
	Shard       string    `json:"shard"`
	Frozen      bool      `json:"frozen"`
	Interrupted bool      `json:"interrupted"`
	Error       string    `json:"error"` // failures that belong to no test
	results.Counts
	Usage results.Usage `json:"usage"`
}

// PassRate is the share, from 0 to 1, of the tests that ran which passed at
// the first try. It is 0 when none ran.
func (r Run) PassRate() float64 {
	return float64(r.Passed) / float64(max(1, r.Passed+r.Failed+r.Flaky))
}

// A TestID names a test across runs.
type TestID struct {
	File string `json:"file"`
	Name string `json:"name"`
}

// newestRuns ends a query of the runs table. Its parameter is how many.
const newestRuns = " FROM runs ORDER BY started_ms DESC, id DESC LIMIT ?"

// Runs returns the last limit runs, the newest first. A negative limit means all.
func (db *DB) Runs(ctx context.Context, limit int) ([]Run, error) {
	return query(ctx, db, func(r *Run) []any {
		return []any{
			&r.ID, (*unixMilli)(&r.Started), &r.DurationMS, &r.BaseURL, &r.Model, &r.Shard, &r.Frozen, &r.Interrupted, &r.Error,
			&r.Passed, &r.Failed, &r.Flaky, &r.Skipped,
			&r.Usage.Requests, &r.Usage.InputTokens, &r.Usage.CachedTokens, &r.Usage.OutputTokens, &r.Usage.CostUSD,
		}
	}, `SELECT id, started_ms, duration_ms, base_url, model, shard, frozen, interrupted, error, passed, failed, flaky, skipped,
		model_calls, input_tokens, cached_tokens, output_tokens, cost_usd`+newestRuns, limit)
}

// Failures returns the tests that failed in the run runID.
func (db *DB) Failures(ctx context.Context, runID string) ([]TestID, error) {
	return query(ctx, db, func(t *TestID) []any { return []any{&t.File, &t.Name} },
		"SELECT file, name FROM tests WHERE run_id = ? AND status = 'failed' ORDER BY id", runID)
}

// LastFailures returns the tests that failed in the last run that had any
// tests, or ErrNoRuns.
func LastFailures(ctx context.Context, reportDir string) ([]TestID, error) {
	db, err := OpenExisting(ctx, reportDir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = db.Close() }()
	last, err := query(ctx, db, func(id *string) []any { return []any{id} },
		"SELECT id FROM runs WHERE passed + failed + flaky + skipped > 0 ORDER BY started_ms DESC, id DESC LIMIT 1")
	if err != nil {
		return nil, err
	}
	if len(last) == 0 {
		return nil, ErrNoRuns
	}
	return db.Failures(ctx, last[0])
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
		FROM (SELECT id, started_ms FROM runs WHERE started_ms < ?2 AND NOT interrupted ORDER BY started_ms DESC LIMIT ?3) r
		JOIN tests t ON t.run_id = r.id
		WHERE status != 'skipped'
			AND (file, name) IN (SELECT file, name FROM tests WHERE run_id = ?1 AND status IN ('failed', 'flaky'))
		ORDER BY r.started_ms`, run.ID, run.Started.UnixMilli(), limit)
	for _, o := range outcomes {
		trails[o.TestID] = append(trails[o.TestID], o.status)
	}
	return trails, err
}

// unixMilli scans a column of milliseconds as a time.
type unixMilli time.Time

func (t *unixMilli) Scan(value any) error {
	ms, ok := value.(int64)
	if !ok {
		return fmt.Errorf("%v is not a time", value)
	}
	*t = unixMilli(time.UnixMilli(ms))
	return nil
}
