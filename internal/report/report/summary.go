package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/prose"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/report/diagnose"
	"github.com/openqa-go/openqa/internal/report/history"
)

// Headline says in a few words how run stands.
func Headline(run *results.Run) string { return HeadlineOf(history.Summarize(run)) }

// HeadlineOf is Headline for a run's record. It says "passed" only of a run
// that is OK and in which a test ran.
func HeadlineOf(run history.Run) string {
	if run.Kind == results.KindWrite {
		return scenarioHeadlines[run.State]
	}
	line := testsHeadline(run)
	if run.PossibleBugs > 0 && run.State.Ended() {
		line += "; " + prose.Count(run.PossibleBugs, "possible bug")
	}
	return line
}

const waiting = "Waiting for its turn"

var scenarioHeadlines = map[results.State]string{
	results.RunQueued: waiting, results.RunRunning: "Writing the test", results.RunCancelled: "Cancelled",
	results.RunPassed: "The test is written, and it passes",
	results.RunFailed: "The test could not be written", results.RunErrored: "The test could not be written",
}

func testsHeadline(run history.Run) string {
	ran, all := prose.Count(run.Ran(), "test"), prose.Count(run.Total(), "test")
	stopped := "Cancelled"
	if run.State == results.RunErrored {
		stopped = "Killed"
	}
	if run.NotRun > 0 {
		stopped += ", with " + prose.Count(run.NotRun, "test") + " not run"
	}
	switch {
	case run.State == results.RunQueued:
		return waiting
	case run.State == results.RunRunning && run.Total() > 0:
		return fmt.Sprintf("Running: %d of %s done", run.Total()-run.NotRun, all)
	case run.State == results.RunRunning && run.Kind == results.KindExplore:
		return "Exploring"
	case run.State == results.RunRunning:
		return "The run has not ended"
	case run.Interrupted && run.Failed > 0:
		return fmt.Sprintf("%s failed; %s", prose.Count(run.Failed, "test"), strings.ToLower(stopped))
	case run.Interrupted:
		return stopped
	case run.Failed > 0:
		return fmt.Sprintf("%d of %s failed", run.Failed, ran)
	case run.State == results.RunErrored:
		return "No test could be run"
	case run.State == results.RunFailed:
		return "The run failed"
	case run.Ran() == 0:
		return "No tests ran"
	case run.Flaky > 0:
		return fmt.Sprintf("%s passed, %d only on a retry", ran, run.Flaky)
	}
	return ran + " passed"
}

// overall is the status that colours run as a whole.
func overall(run *results.Run) results.Status {
	switch n := run.Counts(); {
	case !run.OK():
		return results.Failed
	case n.Flaky > 0 || len(run.PossibleBugs) > 0:
		return results.Flaky
	case n.Passed == 0:
		return results.Skipped
	}
	return results.Passed
}

// Tally lists the counts that are not zero: "2 failed, 9 passed".
func Tally(n results.Counts) string {
	var parts []string
	for i, count := range []int{n.Failed, n.Flaky, n.Passed, n.Skipped, n.NotRun} {
		if count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", count, []string{"failed", "flaky", "passed", "skipped", "not run"}[i]))
		}
	}
	if parts == nil {
		return "no tests"
	}
	return strings.Join(parts, ", ")
}

var blameLabels = map[string]string{
	diagnose.App: "App", diagnose.Test: "Test", diagnose.Environment: "Environment", diagnose.Unclear: "App or test",
}

// The marks that tell how far a pass can be trusted.
const (
	markHealed      = "healed"
	markJudged      = "model-judged"
	markInterpreted = "interpreted"
	markUnverified  = "unverified"
	markNoChecks    = "no checks"
	markWarning     = "warning"
	markPageProblem = "page problem"
)

func stepMarks(s *results.Step) (marks []string) {
	if s.Healed {
		marks = append(marks, markHealed)
	}
	if s.Via == results.ViaJudge {
		marks = append(marks, markJudged)
	}
	if s.Interpreted {
		marks = append(marks, markInterpreted)
	}
	if s.Unverified != "" {
		marks = append(marks, markUnverified)
	}
	if len(s.Warnings) > 0 {
		marks = append(marks, markWarning)
	}
	if slices.ContainsFunc(s.Problems, results.Problem.Serious) {
		marks = append(marks, markPageProblem)
	}
	return marks
}

// seriousProblems words the uncaught errors and faults of the server that s met.
func seriousProblems(s *results.Step) (lines []string) {
	for _, p := range s.Problems {
		switch {
		case !p.Serious():
		case p.Status > 0:
			lines = append(lines, fmt.Sprintf("%s %s returned %d", p.Method, p.URL, p.Status))
		default:
			lines = append(lines, "uncaught: "+prose.Line(p.Message, 300))
		}
	}
	return lines
}

func testMarks(t *results.Test) (marks []string) {
	if t.NoChecks {
		marks = append(marks, markNoChecks)
	} else if len(t.Warnings) > 0 {
		marks = append(marks, markWarning)
	}
	for i := range t.Steps {
		marks = append(marks, stepMarks(&t.Steps[i])...)
	}
	if t.Status == results.Failed { // its cause tells of the page's problems
		marks = slices.DeleteFunc(marks, func(mark string) bool { return mark == markPageProblem })
	}
	slices.Sort(marks)
	return slices.Compact(marks)
}

// place is where step of t is written; with no step, where t is.
func place(t *results.Test, step *results.Step) string {
	file, line := t.File, t.Line
	if step != nil && step.Line > 0 {
		if line = step.Line; step.File != "" {
			file = step.File
		}
	}
	if line == 0 {
		return file
	}
	return fmt.Sprintf("%s:%d", file, line)
}

// failedStep returns the step at which t last failed, or nil.
func failedStep(t *results.Test) *results.Step {
	attempt := t.FailedAttempt()
	if i := attempt.FailedStep(); i >= 0 {
		return &attempt.Steps[i]
	}
	return nil
}

// usageLine words what was asked of a model.
func usageLine(calls int, u results.Usage) string {
	if calls == 0 {
		return "no model calls"
	}
	line := fmt.Sprintf("%s, %s", prose.Count(calls, "model call"), prose.Count(tokens(u), "token"))
	if u.CostUSD > 0 {
		line += fmt.Sprintf(", $%.4f", u.CostUSD)
	}
	return line
}
