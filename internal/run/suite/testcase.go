package suite

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/openqa-go/openqa/internal/core/results"
)

// foregone returns how c ends if it is not to run, and why; otherwise "".
func (s *Schedule) foregone(c *testCase) (results.Status, string) {
	place := at(s.spec.File, c.Line)
	switch {
	case s.refusal != nil:
		return results.Failed, s.refusal.Error()
	case c.Only && s.settings.Frozen:
		return results.Failed, place + ": `only` would hide the other tests, so a frozen run refuses it: remove it"
	case s.spec.HiddenBy != "" && s.settings.Frozen && s.settings.RunID == "":
		// Plain `go test` may leave out the package that would refuse it.
		return results.Failed, s.spec.HiddenBy + ": `only` would hide this test, so a frozen run refuses it: remove it, and run `openqa generate`"
	case c.skip() != "":
		return results.Skipped, c.skip()
	case c.Broken != "" && s.settings.Frozen:
		return results.Failed, c.Broken
	case c.Broken != "":
		return results.Skipped, c.Broken
	case len(c.Steps) == 0:
		return results.Failed, place + ": the test has no steps"
	}
	if _, err := s.fixtures(c.Test); err != nil {
		return results.Failed, err.Error()
	}
	return "", ""
}

func (s *Schedule) willRun(c *testCase) bool {
	status, _ := s.foregone(c)
	return status == ""
}

// fixtures returns those that test uses, each once.
func (s *Schedule) fixtures(test *Test) ([]*Fixture, error) {
	var used []*Fixture
	for _, name := range test.Use {
		i := slices.IndexFunc(s.spec.Fixtures, func(f Fixture) bool { return f.Name == name })
		if i < 0 {
			return nil, fmt.Errorf("%s: there is no fixture called %q", at(s.spec.File, test.Line), name)
		}
		if f := &s.spec.Fixtures[i]; !slices.Contains(used, f) {
			used = append(used, f)
		}
	}
	return used, nil
}

// runCase takes rec to its conclusion.
func (s *Schedule) runCase(ctx context.Context, c *testCase, rec *record, blocked error) {
	if status, why := s.foregone(c); status != "" {
		rec.conclude(status, why)
		rec.SkipUnasked = status == results.Skipped && !c.markedSkip()
		return
	}
	if ctx.Err() != nil {
		blocked = context.Cause(ctx)
	}
	if blocked != nil {
		rec.conclude(results.Failed, "not run: "+blocked.Error())
		return
	}
	rec.start()
	if v := s.runBeforeAll(ctx, rec); v.status() != results.Passed {
		rec.concludeWith(v)
		return
	}
	for retries := deref(s.config(c.Test).Retries); ; retries-- {
		v := s.attemptCase(ctx, c, rec, retries <= 0)
		if v.failure == "" || retries <= 0 || v.final || ctx.Err() != nil {
			s.concludeCase(rec, v)
			return
		}
		rec.Earlier = append(rec.Earlier, results.Attempt{Error: v.failure, Steps: rec.Steps})
		rec.Steps = []results.Step{}
		rec.start()
	}
}

func (s *Schedule) concludeCase(rec *record, v verdict) {
	rec.concludeWith(v)
	switch {
	case v.status() == results.Skipped && len(rec.Earlier) > 0:
		// A retry that proves nothing cannot undo a failure.
		rec.conclude(results.Failed, rec.Earlier[len(rec.Earlier)-1].Error)
	case v.status() == results.Passed:
		rec.NoChecks = !slices.ContainsFunc(rec.Steps, func(step results.Step) bool {
			return (step.Phase == "" || step.Phase == afterEach) && (step.Checks > 0 || step.Via == results.ViaGo)
		})
		if rec.NoChecks && s.settings.Strict {
			rec.conclude(results.Failed, at(rec.File, rec.Line)+": this test checks nothing, which fails a strict run: add a step that says what should be seen")
		} else if len(rec.Earlier) > 0 {
			rec.Status = results.Flaky
		}
	}
}

// attemptCase runs c once, from its fixtures' setup to their teardown.
func (s *Schedule) attemptCase(ctx context.Context, c *testCase, rec *record, last bool) verdict {
	fixtures, _ := s.fixtures(c.Test)
	o := s.attemptOptions(c.Test, c.row.Values)
	o.pause = last

	var before, after [][]call // after[i] undoes before[i]
	var reused []*Fixture
	for _, f := range fixtures {
		if f.Reuse {
			reused = append(reused, f)
			continue
		}
		setup, teardown := s.spec.fixture(f)
		before, after = append(before, setup), append(after, teardown)
	}
	if len(reused) > 0 {
		state, v := s.reuse(ctx, rec, reused, o)
		if v.status() != results.Passed {
			return v
		}
		o.start(state)
	}
	before = append(before, s.spec.hook(beforeEach, s.spec.BeforeEach), c.trial.mark(newScope(s.spec.File, c.Name).calls("", "", c.Steps)))
	after = append(after, s.spec.hook(afterEach, s.spec.AfterEach), nil)
	o.calls = slices.Concat(before...)

	a, v := s.begin(ctx, rec, o)
	if a == nil {
		return v
	}
	begun := 0
	for i, calls := range before {
		if a.going() {
			begun++
		}
		a.run(ctx, calls, slices.Concat(before[i+1:]...))
	}
	a.pauseIfFailed(ctx)
	// afterEach runs whatever became of the fixtures; a teardown, only if its setup began.
	undo := [][]call{after[len(after)-2]}
	for _, teardown := range slices.Backward(after[:min(begun, len(after)-2)]) {
		undo = append(undo, teardown)
	}
	for _, calls := range undo {
		a.cleanUp(ctx, calls)
	}
	return a.end()
}

func (s *Schedule) attemptOptions(test *Test, row map[string]string) attemptOptions {
	return attemptOptions{
		file: s.spec.File, line: test.Line, url: s.spec.URL,
		config: s.config(test), row: row, remembered: maps.Clone(s.beforeAll.remembered),
	}
}
