package suite

import (
	"context"
	"slices"

	"github.com/openqa-go/openqa/internal/core/noted"
	"github.com/openqa-go/openqa/internal/core/results"
)

// runBeforeAll runs that hook for the first test to ask, in whose steps it
// then shows. The others wait, and share its verdict.
func (s *Schedule) runBeforeAll(ctx context.Context, rec *record) verdict {
	hook := &s.beforeAll
	hook.Do(func() {
		hook.began = true
		if len(s.spec.BeforeAll) == 0 {
			return
		}
		o := s.attemptOptions(&Test{}, nil)
		o.calls, o.pause = s.spec.hook(beforeAll, s.spec.BeforeAll), true
		var a *attempt
		if a, hook.verdict = s.begin(ctx, rec, o); a == nil {
			return
		}
		a.run(ctx, o.calls, nil)
		a.pauseIfFailed(ctx)
		hook.remembered = a.remembered()
		hook.verdict = a.end()
	})
	return hook.verdict
}

// finish undoes what outlasts single tests: reused fixtures, then beforeAll.
func (s *Schedule) finish(ctx context.Context) {
	s.undo(ctx, s.teardowns, s.beforeAll.began && len(s.spec.AfterAll) > 0)
}

func (s *Schedule) undo(ctx context.Context, teardowns []sharedTeardown, hasAfterAll bool) {
	if !hasAfterAll && len(teardowns) == 0 {
		return
	}
	ctx, cancel := withGrace(ctx)
	defer cancel()
	if leave, err := s.gate.Enter(ctx, deref(s.config(&Test{}).Serial)); err == nil {
		defer leave()
	}
	for _, t := range slices.Backward(teardowns) {
		t.release(func() { s.tearDown(ctx, t.fixture) })
	}
	if hasAfterAll {
		o := s.attemptOptions(&Test{}, nil)
		o.calls = s.spec.hook(afterAll, s.spec.AfterAll)
		s.runAfter(ctx, afterAll, o)
	}
}

// runAfter runs steps that belong to no test. If they do not pass, or an export
// needs them, they are reported as a test called name.
func (s *Schedule) runAfter(ctx context.Context, name string, o attemptOptions) {
	name = results.InProject(name, o.project)
	c := &testCase{Test: &Test{Line: o.calls[0].Line}, name: name, project: o.project}
	goTest, _, _ := s.host.Foresee(name)
	rec := s.newRecord(s.heading(c, goTest), "", nil)
	a, v := s.begin(ctx, rec, o)
	if a != nil {
		a.run(ctx, o.calls, nil)
		v = a.end()
	}
	rec.conclude(v.status(), v.why())
	if isForExport := s.settings.Vars[noted.Variable] != ""; rec.Status == results.Passed && !isForExport {
		s.host.Report(&rec.Test)
		return
	}
	reported := false
	s.host.Run(name, func(out Reporter) {
		reported = true
		out.Done(rec.done())
	})
	if !reported {
		s.host.Report(rec.done())
	}
}
