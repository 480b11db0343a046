package suite

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"path"
	"strings"
	"time"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/secret"
	"github.com/openqa-go/openqa/internal/run/runlog"
)

// A record is one test's result while it is made, and its entry in the log.
type record struct {
	results.Test
	runner   *Runner
	secrets  *secret.Redactor // the Runner's, and those that this test learns
	key      string
	out      Reporter // may be nil
	attempts int
	quiet    bool // a Trial's, which the log does not get
}

func (r *Runner) newRecord(heading results.Test, key string, out Reporter) *record {
	heading.Steps = []results.Step{}
	return &record{Test: heading, runner: r, secrets: r.secrets.Fork(), key: cmp.Or(key, strings.ToLower(rand.Text()[:12])), out: out}
}

func (rec *record) emit(kind runlog.Kind) error {
	name, spec := rec.Name, rec.Spec // a test is known by these, so how far it got must not change them
	secret.Scrub(rec.secrets, &rec.Test)
	rec.Name, rec.Spec = rec.runner.secrets.Text(name), rec.runner.secrets.Text(spec)
	if rec.quiet {
		return nil
	}
	return rec.runner.emit(runlog.Event{Kind: kind, Key: rec.key, Test: new(rec.Test)})
}

// plan logs the test as planned, and returns its key. Here and below, only
// done minds a log that cannot be written.
func (rec *record) plan() string {
	_ = rec.emit(runlog.Planned)
	return rec.key
}

// start logs the start of an attempt.
func (rec *record) start() {
	if rec.Started.IsZero() {
		rec.Started = time.Now()
	}
	_ = rec.emit(runlog.Started)
}

// add appends a step that has ended.
func (rec *record) add(step results.Step) {
	secret.Scrub(rec.secrets, &step)
	rec.Steps = append(rec.Steps, step)
	if rec.quiet {
		return
	}
	_ = rec.runner.emit(runlog.Event{Kind: runlog.StepDone, Key: rec.key, Step: &step})
	if rec.out != nil {
		rec.out.Step(&step)
	}
}

func (rec *record) warn(format string, args ...any) {
	rec.Warnings = append(rec.Warnings, fmt.Sprintf(format, args...))
}

// newFolder returns a folder, from the report folder, for one page's artifacts.
func (rec *record) newFolder() string {
	rec.attempts++
	return path.Join(runlog.RunsFolder, rec.runner.id, fmt.Sprintf("%s-%d", rec.key, rec.attempts))
}

// conclude sets the status, with the error or the reason for a skip.
func (rec *record) conclude(status results.Status, why string) {
	rec.Status, rec.Error, rec.SkipReason, rec.SkipUnasked = status, "", "", false
	if status == results.Skipped {
		rec.SkipReason = why
	} else {
		rec.Error = why
	}
}

func (rec *record) concludeWith(v verdict) {
	rec.conclude(v.status(), v.why())
	rec.SkipUnasked = rec.Status == results.Skipped && v.unverified
}

// done logs the result and returns it. A result that cannot be saved is a failure.
func (rec *record) done() *results.Test {
	if !rec.Started.IsZero() {
		rec.DurationMS = time.Since(rec.Started).Milliseconds()
	}
	if err := rec.emit(runlog.TestDone); err != nil {
		rec.conclude(results.Failed, strings.TrimSpace(rec.Error+"\n"+err.Error()))
	}
	return &rec.Test
}

// at returns the place of a line, as errors name it.
func at(file string, line int) string {
	if line == 0 {
		return file
	}
	return fmt.Sprintf("%s:%d", file, line)
}
