package report

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/secret"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/report/history"
	"github.com/openqa-go/openqa/internal/run/runlog"
)

// saveDelay is how long progress may wait before it is in the history.
const saveDelay = 500 * time.Millisecond

// A Recorder keeps a run's record in the history from the moment that the run
// is queued, so that any process can tell how it stands, also after a kill.
// It is safe for concurrent use. A history that cannot be written stops no run:
// End reports that.
type Recorder struct {
	settings *settings.Settings
	secrets  *secret.Redactor
	alive    *flock.Flock // held until the run ends; see OpenHistory

	mu       sync.Mutex
	run      *results.Run
	done     results.Run // the statuses of the tests that have ended so far
	activity string
	watcher  Watcher
	saver    *time.Timer // set while there is progress to save
	reported bool
}

// Queue records a run that is to have the settings s. The caller must call End.
func Queue(s *settings.Settings, kind results.RunKind, title string) *Recorder {
	r := &Recorder{settings: s, secrets: secret.Of(s), run: runlog.Heading(s), watcher: func(history.Run, results.Found) {}}
	r.run.ID, r.run.State, r.run.Started = runlog.NewID(), results.RunQueued, time.Now()
	r.run.Request.Kind, r.run.Request.Title = kind, r.secrets.Text(title)
	r.alive = aliveLock(s, r.run.ID)
	if os.MkdirAll(s.ReportDir, 0o755) == nil {
		_ = r.alive.Lock()
	}
	r.store(func(ctx context.Context, db *history.DB) error {
		return errors.Join(settle(ctx, s, db), db.Put(ctx, r.summary()))
	})
	return r
}

// ID returns the run's ID.
func (r *Recorder) ID() string { return r.Summary().ID }

// A Watcher is given a record, and what was just added to it. It must not call the Recorder.
type Watcher func(run history.Run, added results.Found)

// Watch has watcher told of the record now, and at each change until the run ends.
func (r *Recorder) Watch(watcher Watcher) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.watcher = watcher
	watcher(r.summary(), results.Found{})
}

// Summary returns the record as it stands.
func (r *Recorder) Summary() history.Run {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.summary()
}

func (r *Recorder) summary() history.Run {
	summary := history.Summarize(r.run)
	if !summary.State.Ended() {
		summary.Counts, summary.Activity = r.done.Counts(), r.activity
		summary.NotRun = max(0, len(r.run.Tests)-len(r.done.Tests))
	}
	return summary
}

// Start says that the run's turn has come. From now on the latest reports are
// this run's, and say that it has not ended, so that no kill leaves green ones.
func (r *Recorder) Start() {
	r.change(func() {
		r.run.State, r.run.Started = results.RunRunning, time.Now()
		r.store(func(ctx context.Context, db *history.DB) error { return db.Put(ctx, r.summary()) })
		if r.run.Request.Kind != results.KindWrite {
			unended := *r.run
			unended.Errors, unended.Tests = []string{"the run has not ended: it is still going on, or it was killed"}, []results.Test{}
			_ = writeReports(r.settings, &unended, nil, latestOnly)
		}
	})
}

// Doing says what the run is busy with.
func (r *Recorder) Doing(activity string) { r.change(func() { r.activity = r.secrets.Text(activity) }) }

// Add takes over more that the run has found. A flow replaces its namesake.
func (r *Recorder) Add(more results.Found) {
	secret.Scrub(r.secrets, &more)
	r.change(func() {
		r.run.Found = r.run.With(more)
		r.watcher(r.summary(), more)
	})
}

// Spend counts what was asked of a model outside the run's tests.
func (r *Recorder) Spend(usage results.Usage) {
	r.change(func() {
		r.run.Usage.Add(usage)
		r.run.ModelCalls += usage.Requests
	})
}

// Expect says which tests are to run, and against what. Exploring may have
// given them settings s with another base URL than the run had at first.
func (r *Recorder) Expect(s *settings.Settings, baseURL string, tests []results.Test) {
	asked := runlog.Heading(s).Request
	r.change(func() {
		r.run.Request.URL, r.run.Request.URLMasked = asked.URL, asked.URLMasked
		r.run.BaseURL, r.run.Tests = baseURL, make([]results.Test, len(tests))
		for i, t := range tests {
			r.run.Tests[i] = results.Test{
				File: t.File, Line: t.Line, Name: r.secrets.Text(t.Name), Status: results.NotRun, Unfinished: results.CutShort, Steps: []results.Step{},
			}
		}
		r.store(func(ctx context.Context, db *history.DB) error { return db.Record(ctx, r.run) })
	})
}

// Count says that one more test has ended.
func (r *Recorder) Count(status results.Status) {
	r.change(func() { r.done.Tests = append(r.done.Tests, results.Test{Status: status}) })
}

// change applies a change unless the run has ended, and saves it shortly.
func (r *Recorder) change(apply func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.run.State.Ended() {
		return
	}
	apply()
	r.watcher(r.summary(), results.Found{})
	if r.saver == nil {
		r.saver = time.AfterFunc(saveDelay, r.save)
	}
}

func (r *Recorder) save() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.saver = nil; !r.run.State.Ended() {
		r.store(func(ctx context.Context, db *history.DB) error { return db.Put(ctx, r.summary()) })
	}
}

// store writes to the history. What fails here fails again in End, which says so.
func (r *Recorder) store(write func(context.Context, *history.DB) error) {
	_ = withHistory(context.Background(), r.settings, write)
}

// End ends a run that got no results of tests, for the reason why, which is nil
// if it did what it was asked. If ctx has ended, the run was cancelled. End does
// nothing to a run that has ended already.
func (r *Recorder) End(ctx context.Context, why error) error {
	outcome := &results.Run{Interrupted: why != nil && ctx.Err() != nil}
	if why != nil && !outcome.Interrupted {
		outcome.Errors = []string{r.secrets.Text(why.Error())}
	}
	_, err := r.Finish(ctx, outcome)
	return err
}

// Finish ends the run with the tests, errors and usage of outcome, and writes
// its reports. A scenario has none, nor has a run that never started.
func (r *Recorder) Finish(ctx context.Context, outcome *results.Run) (*results.Run, error) {
	r.mu.Lock()
	run := *r.run
	r.mu.Unlock() // a model's opinion may take a while, and readers must not wait for it
	if run.State.Ended() {
		return &run, nil
	}
	started := run.State == results.RunRunning
	if started {
		run.DurationMS = time.Since(run.Started).Milliseconds()
	}
	if outcome.Tests != nil {
		run.Tests = outcome.Tests
	}
	run.Errors, run.Interrupted = slices.Clone(outcome.Errors), outcome.Interrupted
	if r.settings.Strict && run.Request.Kind == results.KindExplore && len(run.PossibleBugs) > 0 {
		run.Errors = append(run.Errors, "exploring found possible bugs, which fail a strict run")
	}
	run.BaseURL = cmp.Or(run.BaseURL, outcome.BaseURL)
	run.Usage.Add(outcome.Usage)
	run.ModelCalls += outcome.ModelCalls
	reports := allReports
	if !started || run.Request.Kind == results.KindWrite {
		reports = noReports
	} else if run.Tests == nil && len(run.PossibleBugs) == 0 {
		reports = latestOnly // a folder for it would only push out a run worth keeping
	}
	explain(ctx, r.settings, &run, reports)

	r.mu.Lock()
	defer r.mu.Unlock()
	r.run = &run
	written, err := publish(ctx, r.settings, &run, reports)
	r.reported = written && reports.latest
	release(r.alive)
	return &run, err
}

// Reported reports whether the run has ended, and its reports were written.
func (r *Recorder) Reported() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.reported
}

func aliveLock(s *settings.Settings, id string) *flock.Flock {
	return flock.New(filepath.Join(s.ReportDir, ".running-"+id))
}

func release(lock *flock.Flock) {
	_ = lock.Unlock()
	_ = os.Remove(lock.Path()) // one that stays is not held, and so misleads nobody
}
