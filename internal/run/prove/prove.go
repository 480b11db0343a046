// Package prove answers "can this test fail?". It reruns a test with one
// action left out at a time, and sees whether a check notices.
package prove

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/run/suite"
)

// Variable tells a test binary to prove its tests, when it holds a Depth.
const Variable = "OPENQA_PROVE"

// Depth is how many actions of a test are left out in turn.
type Depth string

// The depths of a proof. Either starts from the test's last action.
const (
	Every Depth = "every"
	Quick Depth = "quick" // until a check notices one
)

// Run proves the tests of spec in this process, and returns them in the order
// of their lines. A failed after-hook comes among them, with no Proof. A Store in
// o is saved to, unless it was opened with frozen settings.
func Run(ctx context.Context, s *settings.Settings, spec *suite.Spec, o suite.Options, depth Depth) ([]results.Test, error) {
	scratch, err := os.MkdirTemp("", "openqa-prove-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	s = Settings(s)
	s.ReportDir = scratch
	o.RunID, o.Provider, o.Study = "", nil, Study(depth)
	runner, err := suite.Open(s, o)
	if err != nil {
		return nil, err
	}
	defer runner.Close()
	tests := runner.Run(ctx, spec)
	slices.SortStableFunc(tests, func(a, b results.Test) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), strings.Compare(a.Name, b.Name))
	})
	return tests, context.Cause(ctx)
}

// Settings returns a copy of s under which a run asks no model, heals and
// records nothing, and takes each failure at its word.
func Settings(s *settings.Settings) *settings.Settings {
	c := *s
	c.Model, c.Frozen, c.NoHeal, c.Rerecord, c.UpdateSnapshots = "", true, true, false, false
	c.Screenshots, c.Trace, c.Video, c.PauseOnFailure = "none", false, false, false
	c.Override.Retries, c.Strict = new(0), false
	return &c
}

// Study returns what proves each test of a Runner that has Settings. A test's
// result is that of its unchanged run, with a Proof.
func Study(depth Depth) suite.Study {
	return func(ctx context.Context, try func(suite.Trial) results.Test) results.Test {
		test := try(suite.Trial{})
		test.Proof = new(judge(&test, depth, try))
		if ctx.Err() != nil {
			test.Proof = &results.Proof{Verdict: results.Unproved, Why: "the run was interrupted"}
		}
		return test
	}
}

// judge proves test, which is the result of its unchanged run.
func judge(test *results.Test, depth Depth, try func(suite.Trial) results.Test) results.Proof {
	switch {
	case test.Status == results.Skipped:
		return results.Proof{Verdict: results.NotTried, Why: "it is skipped: " + test.SkipReason}
	case test.Status != results.Passed:
		return results.Proof{Verdict: results.Unproved, Why: "it fails as it stands: " + test.Error}
	case test.NoChecks && uses(test, results.ViaJudge):
		return results.Proof{Verdict: results.NotTried, Why: "only a model can make its checks"}
	case test.NoChecks:
		return results.Proof{Verdict: results.NoCheck, Why: "it checks nothing"}
	}
	proof, repeats := leaveOut(test, depth, try, briefWait(test))
	if !repeats { // the brief wait may be to blame
		proof, _ = leaveOut(test, depth, try, 0)
	}
	return proof
}

// briefWait is how long a rerun waits for what may never come: well beyond what any step has needed.
func briefWait(test *results.Test) time.Duration {
	wait := time.Second
	for _, step := range test.Steps {
		wait = max(wait, 2*time.Duration(step.DurationMS)*time.Millisecond)
	}
	return wait
}

// leaveOut tries each candidate with the given wait. repeats is false if the whole test fails with it.
func leaveOut(test *results.Test, depth Depth, try func(suite.Trial) results.Test, wait time.Duration) (proof results.Proof, repeats bool) {
	for _, c := range slices.Backward(candidates(test)) {
		c.trial.Wait = wait
		o := c.omission(new(try(c.trial)))
		if c.opaque && o.Effect != results.Noticed {
			continue
		}
		proof.Omissions = append(proof.Omissions, o)
		if depth == Quick && o.Effect == results.Noticed {
			break
		}
	}
	slices.Reverse(proof.Omissions)
	proof.Verdict, proof.Why = conclude(test, proof.Omissions)
	if proof.Verdict != results.CanFail {
		return proof, true
	}
	// A test that passes only once would seem to notice everything.
	if again := try(suite.Trial{Wait: wait}); again.Status != results.Passed {
		why := cmp.Or(again.Error, again.SkipReason)
		return results.Proof{Verdict: results.Unproved, Why: "it also fails when it is repeated with nothing left out: " + why}, false
	}
	return proof, true
}

func conclude(test *results.Test, omissions []results.Omission) (results.Verdict, string) {
	had := func(effect results.Effect) bool {
		return slices.ContainsFunc(omissions, func(o results.Omission) bool { return o.Effect == effect })
	}
	switch {
	case had(results.Noticed):
		return results.CanFail, ""
	case uses(test, results.ViaJudge):
		return results.NotTried, "no other check noticed, and its judge steps need a model"
	case had(results.Unnoticed):
		return results.CannotFail, "no check notices an action that is left out"
	case had(results.Blocked):
		return results.Unproved, "every rerun stopped before it reached a check"
	}
	return results.NotTried, "it has no action to leave out, and its Go or tools may check more than the page"
}

// uses reports whether one of the test's own steps was resolved in that way.
func uses(test *results.Test, via results.Via) bool {
	return slices.ContainsFunc(test.Steps, func(s results.Step) bool { return s.Phase == "" && s.Via == via })
}
