package generate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/fsnotify/fsnotify"
)

// Debounce is how long files must be quiet before a pass.
const Debounce = 100 * time.Millisecond

// runDebounce takes its place when someone waits for the tests of what they saved.
// It still joins the writes of one save.
const runDebounce = 25 * time.Millisecond

// maxDelay bounds how long a steady stream of events can put a pass off.
const maxDelay = 20 * Debounce

// A Job says what to watch and what to do about it. Its functions are called
// from one goroutine.
type watchJob struct {
	// Dirs lists the folders to watch at first, so that a change made during
	// the first pass is not missed.
	Dirs []string
	// Quiet is how long files must be quiet before a pass; Debounce if zero.
	Quiet time.Duration
	// Matters reports whether an event on path calls for a pass. Events on a
	// watched folder itself always do.
	Matters func(path string) bool
	// Pass does the work, and returns the folders to watch from now on.
	Pass func() (dirs []string)
}

// watchFolders makes a first pass, and another after each burst of changes, until ctx
// ends. It then returns nil. An event is only a hint: each pass rescans.
func watchFolders(ctx context.Context, job watchJob) error {
	notify, err := fsnotify.NewWatcher()
	if err != nil {
		return explainWatchLimit(err)
	}
	defer func() { _ = notify.Close() }()
	w := &folderWatcher{notify: notify}
	if _, err := w.follow(job.Dirs); err != nil {
		return err
	}

	timer := time.NewTimer(0)
	defer timer.Stop()
	var since time.Time // when the oldest change that awaits a pass came
	schedule := func() {
		if since.IsZero() {
			since = time.Now()
		}
		timer.Reset(min(cmp.Or(job.Quiet, Debounce), maxDelay-time.Since(since)))
	}
	for {
		select {
		case <-ctx.Done():
			return nil
		case event := <-notify.Events:
			if event.Op != fsnotify.Chmod && (w.forget(event) || job.Matters(event.Name)) {
				schedule()
			}
		case err := <-notify.Errors:
			if !errors.Is(err, fsnotify.ErrEventOverflow) && !vanished(err) {
				return explainWatchLimit(err)
			}
			w.reset() // the lost events may have moved folders
			schedule()
		case <-timer.C:
			since = time.Time{}
			added, err := w.follow(job.Pass())
			if err != nil {
				return err
			}
			if added { // a file may have come between the scan of a folder and its watch
				schedule()
			}
		}
	}
}

type folderWatcher struct {
	notify *fsnotify.Watcher
	dirs   map[string]bool
}

// follow watches exactly dirs, and reports whether one of them is new.
func (w *folderWatcher) follow(dirs []string) (added bool, err error) {
	wanted := make(map[string]bool, len(dirs))
	for _, dir := range dirs {
		wanted[dir] = true
	}
	// Removals come first: a moved folder is one watch under two names.
	for dir := range w.dirs {
		if !wanted[dir] {
			_ = w.notify.Remove(dir)
		}
	}
	for dir := range wanted {
		if w.dirs[dir] {
			continue
		}
		switch err := w.notify.Add(dir); {
		case err == nil:
			added = true
		case vanished(err) || errors.Is(err, fs.ErrPermission):
			delete(wanted, dir)
		default:
			return false, explainWatchLimit(fmt.Errorf("%s: %w", dir, err))
		}
	}
	w.dirs = wanted
	return added, nil
}

// forget reports whether event is on a watched folder. If the folder went
// away, it drops the watches on and below it, so that one that takes its name
// is watched afresh.
func (w *folderWatcher) forget(event fsnotify.Event) bool {
	if !w.dirs[event.Name] {
		return false
	}
	if event.Has(fsnotify.Remove | fsnotify.Rename | fsnotify.Create) {
		for dir := range w.dirs {
			if dir == event.Name || strings.HasPrefix(dir, event.Name+string(filepath.Separator)) {
				_ = w.notify.Remove(dir)
				delete(w.dirs, dir)
			}
		}
	}
	return true
}

func (w *folderWatcher) reset() { _, _ = w.follow(nil) }

func vanished(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || errors.Is(err, syscall.EINVAL)
}

// explainWatchLimit names the setting behind the errors that the system's limits cause.
func explainWatchLimit(err error) error {
	switch {
	case errors.Is(err, syscall.ENOSPC):
		return fmt.Errorf("cannot watch for changes: out of inotify watches (%w): "+
			"raise the limit with `sudo sysctl fs.inotify.max_user_watches=524288`", err)
	case errors.Is(err, syscall.EMFILE):
		return fmt.Errorf("cannot watch for changes (%w): raise `ulimit -n` or, on Linux, "+
			"run `sudo sysctl fs.inotify.max_user_instances=512`", err)
	}
	return fmt.Errorf("cannot watch for changes: %w", err)
}
