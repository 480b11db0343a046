package history

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"

	"github.com/openqa-go/openqa/internal/core/results"
)

// Record stores run with its tests in one transaction, in place of any run with its ID.
func (db *DB) Record(ctx context.Context, run *results.Run) error {
	err := db.write(ctx, func(tx *sql.Tx) error {
		if err := putRun(ctx, tx, Summarize(run)); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, "DELETE FROM tests WHERE run_id = ?", run.ID); err != nil {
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

// Put stores how run stands, and leaves its tests as they are.
func (db *DB) Put(ctx context.Context, run Run) error {
	return db.write(ctx, func(tx *sql.Tx) error { return putRun(ctx, tx, run) })
}

// SetWebhook stores how the delivery of a run's outcome went.
func (db *DB) SetWebhook(ctx context.Context, runID, outcome string) error {
	_, err := db.sql.ExecContext(ctx, "UPDATE runs SET webhook = ? WHERE id = ?", outcome, runID)
	return err
}

func putRun(ctx context.Context, tx *sql.Tx, run Run) error {
	values := "(?" + strings.Repeat(", ?", len(run.fields())-1) + ")"
	err := tx.QueryRowContext(ctx, "SELECT webhook FROM runs WHERE id = ?", run.ID).Scan(&run.Webhook)
	if errors.Is(err, sql.ErrNoRows) {
		_, err = tx.ExecContext(ctx, "INSERT INTO runs ("+runColumns+") VALUES "+values, run.fields()...)
	} else if err == nil {
		_, err = tx.ExecContext(ctx, "UPDATE runs SET ("+runColumns+") = "+values+" WHERE id = ?", append(run.fields(), run.ID)...)
	}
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
		if _, err := w.step.ExecContext(ctx, id, i, s.Line, s.Said(), s.Status, s.Via, s.Healed, s.DurationMS); err != nil {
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
