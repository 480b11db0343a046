package prove

import (
	"slices"
	"testing"
	"time"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/run/suite"
)

// The check notices nothing, but fails for lack of time under a brief wait.
func TestABriefWaitProvesNothingByItself(t *testing.T) {
	var waits []time.Duration
	try := func(trial suite.Trial) results.Test {
		waits = append(waits, trial.Wait)
		test := results.Test{Status: results.Passed, Steps: []results.Step{
			{Status: results.Passed, Plan: plan.Plan{{Kind: plan.Click}}},
			{Status: results.Passed, Plan: plan.Plan{{Kind: plan.CheckText}}, DurationMS: 700},
		}}
		if trial.Wait > 0 {
			test.Status, test.Steps[1].Status, test.Steps[1].Failure = results.Failed, results.Failed, fault.New(fault.CheckFailed, "late")
		}
		return test
	}
	const brief = 1400 * time.Millisecond
	if got := Study(Every)(t.Context(), try).Proof; got.Verdict != results.CannotFail || !slices.Equal(waits, []time.Duration{0, brief, brief, 0}) {
		t.Errorf("got %+v after waits of %v", got, waits)
	}
}
