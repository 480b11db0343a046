package prove

import (
	"cmp"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/run/suite"
	"github.com/openqa-go/openqa/runtime/tool"
)

// A candidate is an action to leave out.
type candidate struct {
	trial  suite.Trial
	file   string
	line   int
	action string

	// opaque says that only a check that notices tells anything: inline Go,
	// for one, may be no action at all.
	opaque bool
}

// candidates lists what to leave out of a test that has passed. Any check
// notices when the first page is not opened, so that is asked only of a test
// that does nothing else.
func candidates(test *results.Test) []candidate {
	steps := ownSteps(test)
	blank := candidate{trial: suite.Trial{Blank: true}, file: test.File, line: test.Line, action: "opening the page"}
	var all []candidate
	begun := false // the test has done or checked something
	for i, step := range steps {
		c := candidate{file: step.File, line: step.Line, action: step.Text}
		if step.Via == results.ViaGo && slices.ContainsFunc(steps[i+1:], mayCheck) {
			c.trial.Without, c.action, c.opaque = &suite.Place{Step: i}, "the inline Go", true
			all = append(all, c)
		}
		for j, op := range step.Plan {
			if op.Optional && op.Kind.IsCheck() {
				break // what hangs on a condition need not happen
			}
			if c.trial.Without = (&suite.Place{Step: i, Op: j}); len(step.Plan) > 1 {
				c.action = op.String()
			}
			switch {
			case op.Kind == plan.Navigate && !begun:
				blank, blank.trial.Blank = c, true
			case matters(op):
				all = append(all, c)
			}
			begun = begun || op.Kind == plan.Navigate || matters(op) || isCheck(op)
		}
	}
	if slices.ContainsFunc(all, func(c candidate) bool { return !c.opaque }) {
		return all
	}
	blank.opaque = uses(test, results.ViaGo) || uses(test, results.ViaTool)
	return append([]candidate{blank}, all...)
}

func ownSteps(test *results.Test) []results.Step {
	return slices.DeleteFunc(slices.Clone(test.Steps), func(s results.Step) bool { return s.Phase != "" })
}

// matters reports whether a check should notice that op is left out. After a
// reload, the point is that nothing has changed.
func matters(op plan.Op) bool {
	return op.Kind.ChangesPage() && !isCheck(op) && !op.Optional && op.Kind != plan.Reload
}

func isCheck(op plan.Op) bool {
	if op.Kind == plan.Tool {
		t := tool.Lookup(op.Name)
		return t != nil && t.Category.Checks()
	}
	return op.Kind.IsCheck() && !op.Optional
}

func mayCheck(step results.Step) bool { return step.Checks > 0 || step.Via == results.ViaGo }

// omission says what came of c's trial.
func (c candidate) omission(rerun *results.Test) results.Omission {
	o := results.Omission{File: c.file, Line: c.line, Action: c.action, Effect: results.Unnoticed}
	if rerun.Status == results.Passed {
		return o
	}
	own := 0 // how many of the test's own steps came before
	for _, step := range rerun.Steps {
		if step.Status != results.Failed && step.Unverified == "" {
			if step.Phase == "" {
				own++
			}
			continue
		}
		cleanUp := step.Phase == "afterEach" || strings.HasPrefix(step.Phase, "teardown ")
		reached := c.trial.Without == nil || own >= c.trial.Without.Step
		switch {
		case checkFailed(step) && (step.Phase == "" && reached || step.Phase == "afterEach" && step.Via != results.ViaGo):
			o.Effect = results.Noticed
		case cleanUp && !slices.ContainsFunc(ownSteps(rerun), func(s results.Step) bool { return s.Status != results.Passed }):
			return o // every check held, and then there was nothing to clean up
		default:
			o.Effect = results.Blocked
		}
		o.FailedFile, o.FailedLine, o.Failure = step.File, step.Line, step.Unverified
		if step.Failure != nil {
			o.Failure = step.Failure.Message
		}
		return o
	}
	o.Effect, o.Failure = results.Blocked, cmp.Or(rerun.Error, rerun.SkipReason)
	return o
}

// checkFailed reports whether it is a check that kept step from passing.
func checkFailed(step results.Step) bool {
	if step.Failure == nil {
		return slices.ContainsFunc(step.Plan, isCheck) // a tool found nothing to verify
	}
	switch step.Failure.Reason {
	case fault.CheckFailed:
		return slices.ContainsFunc(step.Plan, isCheck)
	case fault.TargetLost, fault.ToolFailed, fault.BrokenPage:
		// The operation that failed comes after the checks that held.
		rest := step.Plan
		for range step.Checks {
			rest = rest[slices.IndexFunc(rest, isCheck)+1:]
		}
		return step.Via == results.ViaGo || len(rest) > 0 && isCheck(rest[0])
	}
	return false
}
