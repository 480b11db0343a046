package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/source"
	"github.com/openqa-go/openqa/internal/core/testconfig"
	"github.com/openqa-go/openqa/internal/run/selection"
)

// slowFactor multiplies the timeouts of a slow test.
const slowFactor = 3

// A Schedule is one Spec's selected tests, ready to run once.
type Schedule struct {
	*Runner
	spec    *Spec
	host    Host
	cases   []*testCase
	refusal error       // why none of the tests can run
	taken   atomic.Bool // the Host has taken a test

	// The projects take turns, each with its own beforeAll and afterAll.
	project   string
	beforeAll onceHook

	teardowns []sharedTeardown
}

type onceHook struct {
	sync.Once
	began      bool
	verdict    verdict
	remembered map[string]string
}

// A testCase is a Test with one of its Rows, in one project.
type testCase struct {
	*Test
	row     Row
	project string
	name    string // with the row's cells and the project
	serial  bool
	key     string // in the log; empty until it is planned there
	awaited bool   // counted among the Runner's waiting tests
	trial   *Trial
}

// Schedule selects the tests of spec, and logs them as planned.
func (r *Runner) Schedule(spec *Spec, host Host) *Schedule {
	s := &Schedule{Runner: r, spec: spec, host: host}
	s.refusal = cmp.Or(s.stale(), s.invalid())
	if s.invalid() == nil {
		for _, s.project = range r.settings.ProjectNames() {
			s.selectCases()
		}
	}
	if s.Empty() && s.refusal != nil && r.selection.Has(selection.Test{File: spec.File, Invalid: true}) {
		// Nobody can tell what would be selected from the file as it is now.
		s.cases = []*testCase{{Test: &Test{}, name: cmp.Or(spec.Name, spec.File)}}
	}
	if s.Empty() {
		return s
	}
	s.refusal = cmp.Or(s.refusal, r.settings.Missing())
	if slices.ContainsFunc(s.cases, s.willRun) {
		r.pool(s.cases[0].project).Warm() // while other specs are planned, and other packages have their turn
		s.refusal = s.joinTeardowns()
		r.options.Store.Expect(outline(spec))
	}
	r.announce(spec.URL)
	for _, c := range s.cases {
		if s.willRun(c) {
			c.awaited = true
			r.waiting.Add(1)
		}
		if goTest, _, sure := host.Foresee(c.name); sure {
			c.key = s.newRecord(s.heading(c, goTest), "", nil).plan()
		}
	}
	return s
}

// BaseURL says which base URL is in force and where it came from, or returns "".
func (s *Schedule) BaseURL() string {
	address, from, err := s.settings.BaseURL(s.spec.URL)
	if err != nil || address == "" {
		return ""
	}
	return s.secrets.Text(fmt.Sprintf("%s (from %s)", address, from))
}

// Empty reports whether no test was selected.
func (s *Schedule) Empty() bool { return len(s.cases) == 0 }

func (s *Schedule) selectCases() {
	spec := s.spec
	for i := range spec.Tests {
		test := &spec.Tests[i]
		cells := make([]map[string]string, len(test.Data))
		for j, row := range test.Data {
			cells[j] = row.Values
		}
		for j, name := range results.RowNames(test.Name, cells) {
			c := &testCase{Test: test, project: s.project, name: results.InProject(name, s.project), serial: deref(s.config(test).Serial)}
			if len(test.Data) > 0 {
				c.row = test.Data[j]
			}
			// No filter hides the `only` that has the other tests skipped from a frozen run.
			if test.Only && s.settings.Frozen || s.selection.Has(selection.Test{File: spec.File, Spec: spec.Name, Name: name, Project: s.project, Line: test.Line, Tags: test.Tags, Serial: c.serial}) {
				s.cases = append(s.cases, c)
			}
		}
	}
}

func (s *Schedule) invalid() error {
	switch {
	case s.spec.Error != "":
		return errors.New(s.spec.Error)
	case len(s.spec.Tests) == 0:
		return fmt.Errorf("%s: the spec has no tests", s.spec.File)
	}
	return nil
}

// stale returns an error if the Spec no longer says what its files do.
func (s *Schedule) stale() error {
	for _, name := range slices.Sorted(maps.Keys(s.spec.Sources)) {
		text, err := os.ReadFile(filepath.Join(s.settings.Root, filepath.FromSlash(name)))
		switch {
		case errors.Is(err, os.ErrNotExist):
			return fmt.Errorf("%s is gone, but its generated tests are not: run `openqa generate`", name)
		case err != nil:
			return err
		case source.Hash(text) != s.spec.Sources[name]:
			return fmt.Errorf("%s has changed since this test was generated: run `openqa generate`", name)
		}
	}
	return nil
}

func (c *testCase) skip() string { return cmp.Or(c.Skip, c.row.Skip) }

// markedSkip reports whether the spec itself asks to skip c.
func (c *testCase) markedSkip() bool {
	return c.Skip != "" && !c.SkipUnasked || c.row.Skip != "" && !c.row.SkipUnasked
}

// config returns the options in force for test.
func (s *Schedule) config(test *Test) testconfig.Config {
	cfg := testconfig.Default().With(s.settings.In(s.project).Config).With(s.spec.Config).With(test.Config).With(s.settings.Override)
	if test.Slow {
		cfg.Timeout *= slowFactor
		cfg.Wait *= slowFactor
	}
	return cfg
}

// heading returns what is known of c before it runs.
func (s *Schedule) heading(c *testCase, goTest string) results.Test {
	_, goPackage, _ := s.host.Foresee(c.name)
	return results.Test{File: s.spec.File, Line: c.Line, Spec: s.spec.Name, Name: c.name, Project: c.project, Tags: slices.Clone(c.Tags), GoTest: goTest, Package: goPackage}
}

// Run runs the tests, and returns when they and the after-hooks have ended.
// When ctx ends, those that are left fail with its cause.
func (s *Schedule) Run(ctx context.Context) {
	for rest := s.cases; len(rest) > 0; {
		serial, project := rest[0].serial, rest[0].project
		if project != s.project {
			s.undo(ctx, nil, s.beforeAll.began && len(s.spec.AfterAll) > 0)
			s.project, s.beforeAll = project, onceHook{}
		}
		n := slices.IndexFunc(rest, func(c *testCase) bool { return c.serial != serial || c.project != project })
		if n < 0 {
			n = len(rest)
		}
		if serial {
			s.runAlone(ctx, rest[:n])
		} else {
			s.runTogether(ctx, rest[:n])
		}
		rest = rest[n:]
	}
	if s.invalid() != nil && !s.taken.Load() {
		s.host.Report(&results.Test{File: s.spec.File, Status: results.Failed, Error: s.refusal.Error()})
	}
	s.finish(ctx)
}

// runAlone runs cases in order, while no other test of the run does.
func (s *Schedule) runAlone(ctx context.Context, cases []*testCase) {
	leave, err := s.enter(ctx, true, cases...)
	defer leave()
	for _, c := range cases {
		s.offer(ctx, c, err)
	}
}

func (s *Schedule) runTogether(ctx context.Context, cases []*testCase) {
	var workers errgroup.Group
	workers.SetLimit(max(s.settings.Workers, 1))
	for _, c := range cases {
		workers.Go(func() error {
			leave, err := s.enter(ctx, false, c)
			defer leave()
			s.offer(ctx, c, err)
			return nil
		})
	}
	_ = workers.Wait()
}

// enter waits for a worker's place, if any of cases will use it.
func (s *Schedule) enter(ctx context.Context, alone bool, cases ...*testCase) (leave func(), err error) {
	if slices.ContainsFunc(cases, s.willRun) {
		if leave, err = s.gate.Enter(ctx, alone); err == nil {
			return leave, nil
		}
	}
	return func() {}, err
}

// offer has the Host run c. blocked is why it got no place to run in.
func (s *Schedule) offer(ctx context.Context, c *testCase, blocked error) {
	if c.awaited {
		s.waiting.Add(-1)
	}
	ran := false
	s.host.Run(c.name, func(out Reporter) {
		ran = true
		s.taken.Store(true)
		rec := s.newRecord(s.heading(c, out.Name()), c.key, out)
		if s.options.Study != nil {
			s.study(ctx, c, rec, blocked)
		} else {
			s.runCase(ctx, c, rec, blocked)
		}
		if rec.Status == results.Failed && rec.FailedAttempt().FailedStep() < 0 {
			rec.Unfinished = cmp.Or(rec.Unfinished, s.whyUnfinished(ctx))
		}
		out.Done(rec.done())
	})
	if !ran && c.key != "" {
		goTest, _, _ := s.host.Foresee(c.name)
		rec := s.newRecord(s.heading(c, goTest), c.key, nil)
		rec.conclude(results.Skipped, "not run, since an earlier test failed")
		rec.done()
	}
}

// whyUnfinished says what kept a test from failing at a step of its own, if that is known.
func (s *Schedule) whyUnfinished(ctx context.Context) results.Unfinished {
	switch {
	case s.refusal != nil && s.invalid() == nil && s.settings.Missing() != nil:
		return results.NotSetUp
	case s.refusal != nil:
		return results.BadSpec
	case ctx.Err() != nil:
		return results.CutShort
	}
	return ""
}

func deref[T any](p *T) (value T) {
	if p != nil {
		return *p
	}
	return value
}
