package suite

import (
	"context"
	"time"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/run/session"
)

// A Trial is one run of a test for a Study. The zero value runs all of it but
// its judge steps, which need a model.
type Trial struct {
	Without *Place // an action to leave out
	Blank   bool   // start the test's own steps on a blank page

	Wait time.Duration // if set, the most that a step waits
}

// A Place is an operation of one of a test's own steps. Both count from 0.
type Place struct{ Step, Op int }

// A Study takes the place of a test's run. It tries the test as often as it
// likes, between the spec's beforeAll and afterAll, and returns the result to report.
type Study func(ctx context.Context, try func(Trial) results.Test) results.Test

// study has the Runner's Study conclude rec.
func (s *Schedule) study(ctx context.Context, c *testCase, rec *record, blocked error) {
	if s.willRun(c) {
		rec.start()
	}
	result := s.options.Study(ctx, func(t Trial) results.Test {
		tried, quiet := *c, s.newRecord(s.heading(c, rec.GoTest), "", nil)
		tried.trial, quiet.quiet = &t, true
		s.runCase(ctx, &tried, quiet, blocked)
		return *quiet.done()
	})
	result.Started = rec.Started
	rec.Test = result
}

// mark notes on a test's own calls what t does to them. It accepts nil.
func (t *Trial) mark(calls []call) []call {
	if t == nil {
		return calls
	}
	for i := range calls {
		calls[i].blank = t.Blank
	}
	if t.Without != nil {
		calls[t.Without.Step].without = &t.Without.Op
	}
	return calls
}

// perform has the session run step, as the attempt's Trial has it.
func (a *attempt) perform(ctx context.Context, c call, step session.Step) results.Step {
	if c.blank && !a.blanked {
		a.blanked, a.unopened = true, ""
		if opened := a.session.Open(ctx, "about:blank"); opened.Status != results.Passed {
			return opened
		}
	}
	switch {
	case c.without != nil:
		return a.session.RunWithout(ctx, step, *c.without)
	case step.Judge && a.runner.options.Study != nil:
		return results.Step{Text: c.text(), Status: results.Passed, Via: results.ViaJudge}
	}
	return a.session.Run(ctx, step)
}
