package launch

import (
	"context"
	"fmt"
	"maps"
	"path"
	"runtime/debug"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/run/gotest"
	"github.com/openqa-go/openqa/internal/run/selection"
	"github.com/openqa-go/openqa/internal/run/suite"
)

// A dataSpec has no Go in it, and so runs in this process.
type dataSpec struct {
	*suite.Spec
	goFunc string // the generated function that would run it
}

// direct runs the chosen specs that are data. They join the run as a test binary
// does, so they share its log, workers and saved logins with those that
// compiled runs meanwhile. compiled may be nil.
func (e *execution) direct(ctx context.Context, list string, compiled func() error) (err error) {
	s := *e.settings
	s.RunID, s.Vars = e.id, maps.Clone(s.Vars)
	s.Vars[selection.ListVariable] = list
	options := e.options.Direct
	options.RunID, options.Pool = e.id, e.options.Browsers.pool(&s)
	runner, err := suite.Open(&s, options)
	if err != nil {
		return err
	}
	defer runner.Close()

	testCtx, interrupt := context.WithCancelCause(context.WithoutCancel(ctx))
	defer interrupt(nil)
	defer context.AfterFunc(ctx, func() { interrupt(fault.New(fault.Interrupted, "the run was stopped")) })()

	var schedules []*suite.Schedule
	for _, pkg := range e.chosen.direct {
		said := &directVerdicts{packageVerdict: pkg.said, failOnFlaky: s.FailOnFlaky}
		defer said.end()
		for _, spec := range pkg.specs {
			schedules = append(schedules, runner.Schedule(spec.Spec, directHost{said, path.Clean(pkg.dir), spec.goFunc}))
		}
	}
	if compiled != nil {
		// A test binary takes a while to build, and must find the fixtures still set up.
		for _, schedule := range schedules {
			defer schedule.HoldFixtures()(testCtx)
		}
		var building sync.WaitGroup
		building.Go(func() { err = compiled() })
		defer building.Wait()
	}
	var specs errgroup.Group
	specs.SetLimit(max(s.Workers, 1)) // as `go test -parallel` does
	for _, schedule := range schedules {
		specs.Go(func() error {
			schedule.Run(testCtx)
			return nil
		})
	}
	_ = specs.Wait()
	return
}

// directVerdicts notes what `go test` would have said of a package's tests.
type directVerdicts struct {
	*packageVerdict
	failOnFlaky bool
	mu          sync.Mutex
}

func (v *directVerdicts) note(goTest string, status results.Status) {
	action := "pass"
	if status == results.Failed || status == results.Flaky && v.failOnFlaky {
		action = "fail"
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	v.tests[goTest] = &verdict{action: action}
}

// survive, when deferred, keeps a panic in one test from ending the others and the reports.
func (v *directVerdicts) survive() {
	if cause := recover(); cause != nil {
		v.mu.Lock()
		defer v.mu.Unlock()
		v.crash.add(fmt.Sprintf("panic: %v\n%s", cause, debug.Stack()))
		v.action = "fail"
	}
}

func (v *directVerdicts) end() {
	if v.action == "" {
		v.action = "pass"
	}
}

// A directHost names one spec's tests as `go test` would, so that their results
// are the same either way.
type directHost struct {
	said        *directVerdicts
	dir, goFunc string
}

func (h directHost) Foresee(name string) (goTest, goPackage string, sure bool) {
	return h.goFunc + "/" + gotest.SubtestName(name), h.dir, true
}

func (h directHost) Run(name string, test func(suite.Reporter)) {
	defer h.said.survive()
	goTest, _, _ := h.Foresee(name)
	test(directReporter{h.said, goTest})
}

func (directHost) Report(*results.Test) {} // Run leaves nothing out, so these have passed

type directReporter struct {
	said   *directVerdicts
	goTest string
}

func (r directReporter) Name() string            { return r.goTest }
func (directReporter) Step(*results.Step)        {}
func (r directReporter) Done(test *results.Test) { r.said.note(r.goTest, test.Status) }
