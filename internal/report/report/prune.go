package report

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/run/runlog"
)

// abandonedAfter is how long a run with no report may be silent before it is
// taken to have ended. Plain `go test` leaves such runs.
const abandonedAfter = 6 * time.Hour

// prune deletes the folders of all but the last s.KeepRuns runs, of which
// current is one. It leaves runs in progress, folders that are not a run's,
// and the history's rows.
func prune(s *settings.Settings, current string) error {
	entries, _ := os.ReadDir(filepath.Join(s.ReportDir, runlog.RunsFolder))
	if s.KeepRuns <= 0 || len(entries) < s.KeepRuns {
		return nil
	}
	type ended struct {
		dir string
		at  time.Time
	}
	var runs []ended
	for _, entry := range entries {
		dir := runlog.Dir(s, entry.Name())
		if entry.IsDir() && entry.Name() != current {
			if at, ok := endOf(dir); ok {
				runs = append(runs, ended{dir, at})
			}
		}
	}
	slices.SortStableFunc(runs, func(a, b ended) int { return a.at.Compare(b.at) })
	var errs []error
	for _, run := range runs[:max(0, len(runs)-(s.KeepRuns-1))] {
		if err := os.RemoveAll(run.dir); err != nil {
			errs = append(errs, fmt.Errorf("prune old runs: %w", err))
		}
	}
	return errors.Join(errs...)
}

// endOf returns when the run in dir ended, if it is a run and has ended.
func endOf(dir string) (at time.Time, ok bool) {
	if at, ok = modTime(filepath.Join(dir, RunJSON)); ok {
		return at, true
	}
	at = lastLogged(dir)
	return at, !at.IsZero() && time.Since(at) > abandonedAfter
}

// lastLogged returns when a test binary last wrote to the run in dir, or zero.
func lastLogged(dir string) (last time.Time) {
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		if filepath.Ext(file.Name()) != ".jsonl" {
			continue
		}
		if at, _ := modTime(filepath.Join(dir, file.Name())); at.After(last) {
			last = at
		}
	}
	return last
}

func modTime(path string) (time.Time, bool) {
	info, err := os.Stat(path)
	if err != nil {
		return time.Time{}, false
	}
	return info.ModTime(), true
}
