package runlog

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
)

// ErrNoRun says that no run has left a log.
var ErrNoRun = errors.New("no results were found: run the tests first, with `openqa run` or `go test`")

// The errors of tests that have no result.
const (
	NotStarted  = "the run ended before this test started"
	NotFinished = "the run ended before this test finished"
	NotBuilt    = "the tests did not build:" // follows NotStarted
)

// Collect returns the results of the run id, or of the last run if id is
// empty. A test that did not finish is failed. A named run with no log has no tests.
func Collect(s *settings.Settings, id string) (*results.Run, error) {
	if id == "" {
		if id = Last(s); id == "" {
			return nil, ErrNoRun
		}
	}
	c := collector{run: results.Run{Version: results.Version, ID: id, Tests: []results.Test{}}, index: map[string]int{}}
	if err := newReader(Dir(s, id)).read(c.add); err != nil {
		return nil, err
	}
	run := &c.run
	if info, err := os.Stat(Dir(s, id)); err == nil && run.Started.IsZero() { // it selected no test
		run.Started, c.ended = info.ModTime(), info.ModTime()
	}
	run.DurationMS = c.ended.Sub(run.Started).Milliseconds()
	run.ModelCalls = run.Usage.Requests
	slices.SortStableFunc(run.Tests, func(a, b results.Test) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	if why := run.NothingVerified(); why != "" {
		run.Errors = append(run.Errors, why)
	}
	return run, nil
}

// Last returns the ID of the run whose log was written last, or "".
func Last(s *settings.Settings) string {
	var last string
	var latest time.Time
	runs, _ := os.ReadDir(filepath.Join(s.ReportDir, RunsFolder))
	for _, run := range runs {
		files, _ := os.ReadDir(Dir(s, run.Name()))
		for _, file := range files {
			if filepath.Ext(file.Name()) != logSuffix {
				continue
			}
			if info, err := file.Info(); err == nil && !info.ModTime().Before(latest) {
				last, latest = run.Name(), info.ModTime()
			}
		}
	}
	return last
}

type collector struct {
	run   results.Run
	index map[string]int // of run.Tests, by Event.Key
	ended time.Time
}

func (c *collector) add(e Event) {
	run := &c.run
	if run.Started.IsZero() || e.Time.Before(run.Started) {
		run.Started = e.Time
	}
	if e.Time.After(c.ended) {
		c.ended = e.Time
	}
	switch e.Kind {
	case Opened:
		run.BaseURL = cmp.Or(run.BaseURL, e.Run.BaseURL)
		run.Request, run.Model, run.Frozen, run.Shard = e.Run.Request, e.Run.Model, e.Run.Frozen, e.Run.Shard
	case Refused:
		if !slices.Contains(run.Errors, e.Error) {
			run.Errors = append(run.Errors, e.Error)
		}
	case Interrupted:
		run.Interrupted = true
	case Planned:
		test := c.set(e)
		test.Status, test.Error, test.Unfinished = results.Failed, NotStarted, results.CutShort
	case Started:
		test := c.set(e)
		test.Status, test.Error, test.Unfinished = results.Failed, NotFinished, results.CutShort
	case TestDone:
		c.set(e)
	case StepDone:
		// Counted here, so that retries and the steps of no test are included.
		run.Usage.Add(e.Step.Usage)
		if _, known := c.index[e.Key]; known {
			c.test(e).Steps = append(c.test(e).Steps, *e.Step)
		}
	}
}

func (c *collector) test(e Event) *results.Test { return &c.run.Tests[c.index[e.Key]] }

// set replaces what is known of e's test.
func (c *collector) set(e Event) *results.Test {
	if _, known := c.index[e.Key]; !known {
		c.index[e.Key] = len(c.run.Tests)
		c.run.Tests = append(c.run.Tests, results.Test{})
	}
	test := c.test(e)
	if *test = *e.Test; test.Steps == nil {
		test.Steps = []results.Step{}
	}
	return test
}
