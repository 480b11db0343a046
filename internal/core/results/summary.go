package results

import (
	"fmt"
	"iter"
	"net/http"
	"slices"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/testconfig"
)

// Counts are the numbers of tests by how they ended.
type Counts struct {
	Passed  int `json:"passed"`
	Failed  int `json:"failed"`
	Flaky   int `json:"flaky"`
	Skipped int `json:"skipped"`
	NotRun  int `json:"notRun,omitempty"`
}

// Ran is how many tests have a verdict.
func (n Counts) Ran() int { return n.Passed + n.Flaky + n.Failed }

// Total is how many tests there are.
func (n Counts) Total() int { return n.Ran() + n.Skipped + n.NotRun }

// Counts counts r's tests. One with no known status counts as failed.
func (r *Run) Counts() Counts {
	var n Counts
	for i := range r.Tests {
		switch r.Tests[i].Status {
		case Passed:
			n.Passed++
		case Flaky:
			n.Flaky++
		case Skipped:
			n.Skipped++
		case NotRun:
			n.NotRun++
		default:
			n.Failed++
		}
	}
	return n
}

// NothingVerified returns the error of a run in which no test passed or failed
// though some were meant to run, and otherwise "".
func (r *Run) NothingVerified() string {
	i := slices.IndexFunc(r.Tests, func(t Test) bool { return t.SkipUnasked })
	if i < 0 || r.Counts().Ran() > 0 {
		return ""
	}
	t := &r.Tests[i]
	return fmt.Sprintf("no test passed or failed, so nothing was verified\n%s:%d: %q was skipped: %s", t.File, t.Line, t.Name, t.SkipReason)
}

// Serious reports whether p is an uncaught error or a fault of the server,
// which is worth printing even if the test passes.
func (p Problem) Serious() bool {
	return p.Kind == testconfig.PageErrors || p.Status >= http.StatusInternalServerError
}

// OK reports whether r ran to its end with no failure, in a test or outside one.
func (r *Run) OK() bool { return r.Verdict() == RunPassed }

// Verdict returns the State in which r ends, given what it holds. A run whose
// process was killed is marked as errored by whoever finds it, and stays so.
func (r *Run) Verdict() State {
	n := r.Counts()
	scenarioWasTried := r.Request.Kind == KindWrite && len(r.Flows) > 0
	switch {
	case r.State == RunErrored:
		return RunErrored
	case r.Interrupted:
		return RunCancelled
	case len(r.Errors) == 0 && n.Failed+n.NotRun == 0:
		return RunPassed
	case len(r.Tests) == 0 && !scenarioWasTried:
		return RunErrored
	}
	return RunFailed
}

// ExcuseIfStopped makes t NotRun if it failed only because its run was stopped.
// If it had failed before, and was being tried again, that failure stands.
func (t *Test) ExcuseIfStopped() {
	stopped, failed := t.Unfinished == CutShort, t.FailedAttempt().FailedStep()
	if failed >= 0 {
		failure := t.Steps[failed].Failure
		stopped = failure != nil && failure.Reason == fault.Interrupted
	}
	switch last := len(t.Earlier) - 1; {
	case t.Status != Failed || !stopped:
	case last >= 0:
		t.Error, t.Steps, t.Earlier, t.Unfinished = t.Earlier[last].Error, t.Earlier[last].Steps, t.Earlier[:last], ""
	default:
		t.Status, t.Error, t.Unfinished = NotRun, "", CutShort
		for i := range t.Steps {
			if step := &t.Steps[i]; step.Failure != nil && step.Failure.Reason == fault.Interrupted {
				step.Status, step.Failure = Skipped, nil
			}
		}
	}
}

// AllSteps yields the steps of every attempt at t, in the order that they ran.
func (t *Test) AllSteps() iter.Seq[*Step] {
	return func(yield func(*Step) bool) {
		for i := range len(t.Earlier) + 1 {
			steps := t.Steps
			if i < len(t.Earlier) {
				steps = t.Earlier[i].Steps
			}
			for j := range steps {
				if !yield(&steps[j]) {
					return
				}
			}
		}
	}
}

// FailedAttempt returns t's last attempt that failed: for a flaky test, the
// one before it passed.
func (t *Test) FailedAttempt() Attempt {
	if t.Status == Flaky && len(t.Earlier) > 0 {
		return t.Earlier[len(t.Earlier)-1]
	}
	return Attempt{Error: t.Error, Steps: t.Steps}
}

// FailedStep returns the index of the first step that failed or, failing
// that, of the first that could not be verified; otherwise -1.
func (a Attempt) FailedStep() int {
	unverified := -1
	for i := range a.Steps {
		if a.Steps[i].Status == Failed {
			return i
		}
		if unverified < 0 && a.Steps[i].Unverified != "" {
			unverified = i
		}
	}
	return unverified
}
