package history

import (
	"context"
	"database/sql"
	"fmt"
	"strings"

	"github.com/openqa-go/openqa/internal/core/results"
)

// Record adds run in one transaction, in place of any run with its ID.
func (db *DB) Record(ctx context.Context, run *results.Run) error {
	err := db.write(ctx, func(tx *sql.Tx) error {
		if err := insertRun(ctx, tx, run); err != nil {
			return err
		}
		w, err := newTestWriter(ctx, tx)
		for i := 0; err == nil && i < len(run.Tests); i++ {
			err = w.insert(ctx, run.ID, &run.Tests[i])
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("add the run to the history: %w", err)
	}
	return nil
}

func insertRun(ctx context.Context, tx *sql.Tx, run *results.Run) error {
	if _, err := tx.ExecContext(ctx, "DELETE FROM runs WHERE id = ?", run.ID); err != nil {
		return err
	}
	n, u := run.Counts(), run.Usage
	_, err := tx.ExecContext(ctx, "INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
		run.ID, run.Started.UnixMilli(), run.DurationMS, run.BaseURL, run.Model, run.Shard, run.Frozen, run.Interrupted,
		strings.Join(run.Errors, "\n"), n.Passed, n.Failed, n.Flaky, n.Skipped,
		run.ModelCalls, u.InputTokens, u.CachedTokens, u.OutputTokens, u.CostUSD)
	return err
}

// A testWriter holds prepared statements, which end with their transaction.
type testWriter struct{ test, step, heal *sql.Stmt }

func newTestWriter(ctx context.Context, tx *sql.Tx) (w testWriter, err error) {
	if w.test, err = tx.PrepareContext(ctx, "INSERT INTO tests VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)"); err != nil {
		return w, err
	}
	if w.step, err = tx.PrepareContext(ctx, "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?)"); err != nil {
		return w, err
	}
	w.heal, err = tx.PrepareContext(ctx, "INSERT INTO heals VALUES (?, ?, ?, ?, ?, ?, ?, ?)")
	return w, err
}

func (w testWriter) insert(ctx context.Context, runID string, t *results.Test) error {
	var cause results.Cause
	if t.Cause != nil {
		cause = *t.Cause
	}
	row, err := w.test.ExecContext(ctx, runID, t.File, t.Name, t.Line, t.Status, t.DurationMS, t.Error, cause.Blame, cause.Summary)
	if err != nil {
		return err
	}
	id, err := row.LastInsertId()
	if err != nil {
		return err
	}
	for i, s := range t.Steps {
		if _, err := w.step.ExecContext(ctx, id, i, s.Line, s.Text, s.Status, s.Via, s.Healed, s.DurationMS); err != nil {
			return err
		}
	}
	for s := range t.AllSteps() {
		for _, h := range s.Heals {
			if _, err := w.heal.ExecContext(ctx, id, h.ID, s.Text, h.Outcome, h.Confidence, h.Original, h.Replacement, h.Reasoning); err != nil {
				return err
			}
		}
	}
	return nil
}
