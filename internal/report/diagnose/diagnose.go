// Package diagnose gives each failure a cause and a fix, by rule, and can add
// a model's opinion. Nothing here changes a verdict.
package diagnose

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/prose"
	"github.com/openqa-go/openqa/internal/core/results"
)

// Where a cause lies: the values of results.Cause.Blame.
const (
	App         = "app"
	Test        = "test"
	Environment = "environment"
	Unclear     = "unclear"
)

// Explain gives a Cause to each failed or flaky test of run that has none.
func Explain(run *results.Run) {
	others := sync.OnceValue(func() peers { return peersOf(run) })
	for i := range run.Tests {
		t := &run.Tests[i]
		if t.Cause != nil || slices.Contains([]results.Status{results.Passed, results.Skipped, results.NotRun}, t.Status) {
			continue
		}
		f := failureOf(run, t)
		f.peers = others()
		t.Cause = f.cause()
	}
}

// Restates reports whether t's Cause only puts a heading on its error, so that
// a place which shows the error has no use for it.
func Restates(t *results.Test) bool {
	const enough = 100 // of a headline, which a long summary cuts short
	headline := []rune(prose.Line(failureOf(nil, t).headline(), 2*enough))
	return strings.Contains(t.Cause.Summary, string(headline[:min(len(headline), enough)])) ||
		strings.Contains(t.FailedAttempt().Error, t.Cause.Summary)
}

// A Group is the tests that failed for one cause.
type Group struct {
	Cause results.Cause `json:"cause"` // the first test's
	Tests []int         `json:"tests"` // indexes into Run.Tests; the failed before the flaky
}

// Groups returns the causes in run, the one that failed the most tests first.
func Groups(run *results.Run) []Group {
	var groups []Group
	index, failed := map[string]int{}, map[string]int{}
	for _, flaky := range []bool{false, true} {
		for i := range run.Tests {
			t := &run.Tests[i]
			if t.Cause == nil || flaky != (t.Status == results.Flaky) {
				continue
			}
			at, seen := index[t.Cause.Key]
			if !seen {
				at, index[t.Cause.Key] = len(groups), len(groups)
				groups = append(groups, Group{Cause: *t.Cause})
			}
			groups[at].Tests = append(groups[at].Tests, i)
			if !flaky {
				failed[t.Cause.Key]++
			}
		}
	}
	slices.SortStableFunc(groups, func(a, b Group) int { return cmp.Compare(failed[b.Cause.Key], failed[a.Cause.Key]) })
	return groups
}

// A failure is the evidence about one test.
type failure struct {
	run   *results.Run
	test  *results.Test
	steps []results.Step // up to and including the one that failed; none if no step did
	step  results.Step   // the last of steps
	err   fault.Error
	peers peers
}

// peers is what the run's tests show together.
type peers struct {
	harmless map[results.Problem]bool // the likenesses of problems that passing tests met
	onLine   map[specLine]int         // how many tests start there
}

type specLine struct {
	file string
	line int
}

func peersOf(run *results.Run) peers {
	p := peers{map[results.Problem]bool{}, map[specLine]int{}}
	for i := range run.Tests {
		t := &run.Tests[i]
		p.onLine[specLine{t.File, t.Line}]++
		if t.Status != results.Passed {
			continue
		}
		for step := range t.AllSteps() {
			for _, problem := range step.Problems {
				p.harmless[likeness(problem)] = true
			}
		}
	}
	return p
}

func failureOf(run *results.Run, t *results.Test) *failure {
	attempt := t.FailedAttempt()
	f := &failure{run: run, test: t, err: fault.Error{Message: cmp.Or(attempt.Error, "the test failed and gave no reason")}}
	if i := attempt.FailedStep(); i >= 0 {
		f.steps, f.step = attempt.Steps[:i+1], attempt.Steps[i]
		if f.step.Failure != nil {
			f.err = *f.step.Failure
		} else if f.step.Unverified != "" {
			f.err = *fault.New(fault.Unresolved, "%s", f.step.Unverified)
		}
	}
	return f
}

// cause tries the rules from the deepest cause to the plainest symptom.
func (f *failure) cause() *results.Cause {
	for _, rule := range []func() *results.Cause{f.noBaseURL, f.unreachable, f.pageProblem, f.wording} {
		if c := rule(); c != nil {
			return c
		}
	}
	return f.symptom()
}

// newCause returns a cause that is one with all others of the same identity.
func newCause(blame, summary, fix string, identity ...string) *results.Cause {
	sum := sha256.Sum256([]byte(strings.Join(identity, "\x00")))
	return &results.Cause{Key: fmt.Sprintf("%s-%x", identity[0], sum[:6]), Blame: blame, Summary: prose.Line(summary, 300), Fix: fix}
}

// place is where the failing step, or else the test, is written.
func (f *failure) place() string {
	return fmt.Sprintf("%s:%d", cmp.Or(f.step.File, f.test.File), cmp.Or(f.step.Line, f.test.Line))
}

// headline says in one line what failed.
func (f *failure) headline() string {
	if f.err.Reason == fault.CheckFailed && f.err.Expected != "" {
		return strings.TrimSuffix(fmt.Sprintf("expected that %s; found: %s", f.err.Expected, prose.Line(f.err.Actual, 80)), "; found: ")
	}
	return firstLine(f.err.Message)
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return line
}
