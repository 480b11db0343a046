package report

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"sync"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/report/diagnose"
	"github.com/openqa-go/openqa/internal/report/history"
	"github.com/openqa-go/openqa/internal/run/runlog"
)

// OpenHistory opens a project's history for reading, or returns
// history.ErrNoRuns. It first ends the runs whose process is gone, which it
// knows by a lock that the process held, so that none seems to go on for ever.
func OpenHistory(ctx context.Context, s *settings.Settings) (*history.DB, error) {
	db, err := history.OpenExisting(ctx, s.ReportDir)
	if err != nil {
		return nil, err
	}
	if err := settle(ctx, s, db); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

// settleMu keeps one reader from seeing a dead run as alive while another of
// this process is ending it.
var settleMu sync.Mutex

func settle(ctx context.Context, s *settings.Settings, db *history.DB) error {
	settleMu.Lock()
	defer settleMu.Unlock()
	ids, err := db.Unended(ctx)
	for _, id := range ids {
		if checkID(id) == nil && !isAlive(s, id) {
			err = errors.Join(err, endKilled(context.WithoutCancel(ctx), s, db, id))
		}
	}
	return err
}

// isAlive reports whether a process still holds the lock of the run id.
func isAlive(s *settings.Settings, id string) bool {
	lock := aliveLock(s, id)
	free, _ := lock.TryLock()
	if free {
		release(lock)
	}
	return !free
}

// endKilled ends the run id with what its record and its log hold.
func endKilled(ctx context.Context, s *settings.Settings, db *history.DB, id string) error {
	was, err := db.Run(ctx, id)
	if err != nil || was.State.Ended() { // just before its lock was tried
		return err
	}
	expected, err := db.Tests(ctx, id)
	if err != nil {
		return err
	}
	run, err := runlog.Collect(s, id)
	if err != nil {
		return err
	}
	for _, t := range expected {
		if !slices.ContainsFunc(run.Tests, func(logged results.Test) bool { return logged.File == t.File && logged.Name == t.Name }) {
			run.Tests = append(run.Tests, t)
		}
	}
	if lastHeard := lastLogged(runlog.Dir(s, id)); !lastHeard.IsZero() {
		run.DurationMS = lastHeard.Sub(was.Started).Milliseconds()
	}
	run.Started, run.Request, run.Found = was.Started, was.Request, was.Found
	run.BaseURL, run.Model, run.Frozen, run.Shard = was.BaseURL, was.Model, was.Frozen, was.Shard
	run.Usage.Add(was.Usage)
	run.ModelCalls = run.Usage.Requests
	run.Interrupted, run.Errors = true, append(run.Errors, "openqa was killed before the run ended")
	if was.State == results.RunRunning { // one that only waited is merely cancelled
		run.State = results.RunErrored
	}
	conclude(run)
	diagnose.Explain(run)

	reports := ownOnly
	if was.State == results.RunQueued || was.Kind == results.KindWrite {
		reports = noReports
	} else if latest, err := Read(filepath.Join(s.ReportDir, LatestJSON)); err == nil && latest.ID == id {
		reports = allReports
	}
	_ = writeReports(s, run, nil, reports) // which removes any that it cannot write
	return db.Record(ctx, run)
}
