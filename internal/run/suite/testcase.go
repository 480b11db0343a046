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
	if _, err := s.fixtures(c.Test, c.allUses()); err != nil {
		return results.Failed, err.Error()
	}
	return "", ""
}

func (s *Schedule) willRun(c *testCase) bool {
	status, _ := s.foregone(c)
	return status == ""
}

// allUses names the fixtures of t and of its users.
func (t *Test) allUses() []string {
	names := slices.Clone(t.Use)
	for _, u := range t.Users {
		names = append(names, u.Use...)
	}
	return names
}

// fixtures returns those that test names, each once.
func (s *Schedule) fixtures(test *Test, names []string) ([]*Fixture, error) {
	var used []*Fixture
	for _, name := range names {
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
	fixtures, _ := s.fixtures(c.Test, c.Use)
	o := s.attemptOptions(c.Test, c.row.Values)
	if o.pause = last; c.trial != nil && c.trial.Wait > 0 {
		o.config.Wait = min(o.config.Wait, c.trial.Wait)
	}
	o.prepareUser = func(ctx context.Context, name string, at call) (preparation, verdict) {
		return s.prepareUser(ctx, c, rec, name, at)
	}
	p, v := s.prepare(ctx, rec, fixtures, o)
	if v.status() != results.Passed {
		return v
	}
	lists := append(p.setups, s.spec.hook(beforeEach, s.spec.BeforeEach), c.trial.mark(newScope(s.spec.File, c.Name).calls("", "", c.Steps)))
	p.options.calls = slices.Concat(lists...)

	a, v := s.begin(ctx, rec, p.options)
	if a == nil {
		return v
	}
	own := a.seat
	for i, calls := range lists {
		if i < len(p.teardowns) && a.going() { // a teardown runs only if its setup began
			own.teardowns = append(own.teardowns, p.teardowns[i])
		}
		a.run(ctx, calls, slices.Concat(lists[i+1:]...))
	}
	a.pauseIfFailed(ctx)
	a.returnTo(own)
	a.cleanUp(ctx, s.spec.hook(afterEach, s.spec.AfterEach))
	a.tearDownSeats(ctx)
	return a.end()
}

func (s *Schedule) attemptOptions(test *Test, row map[string]string) attemptOptions {
	return attemptOptions{
		file: s.spec.File, line: test.Line, url: s.spec.URL, project: s.project,
		config: s.config(test), row: row, remembered: maps.Clone(s.beforeAll.remembered),
	}
}
