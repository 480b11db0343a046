package author

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/openqa-go/openqa/internal/author/explore"
	"github.com/openqa-go/openqa/internal/compile/specfiles"
	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/prose"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/testconfig"
	"github.com/openqa-go/openqa/internal/run/builtin"
	"github.com/openqa-go/openqa/internal/run/prove"
	"github.com/openqa-go/openqa/internal/run/suite"
)

const (
	// draftFile names the one spec that holds every test while they are verified.
	draftFile = "explored.spec.yaml"

	// proofWait is how long a check gets when it is meant to fail.
	proofWait = time.Second

	// maxRounds bounds how often a test is mended and tried again.
	maxRounds = 6
)

// A candidate is a Test that has no verdict yet.
type candidate struct {
	*Test
	patient bool // it did not pass with proofWait
}

// verify gives each test its verdict. A test is run to record it, and then
// proved, which replays it twice.
func (a *author) verify(ctx context.Context, tests []*Test) error {
	var open []*candidate
	for _, test := range tests {
		open = append(open, &candidate{Test: test})
	}
	for round := 1; len(open) > 0; round++ {
		spec, err := a.draft(open)
		if err != nil {
			return err
		}
		runner, err := suite.Open(a.drafts, a.suiteOptions())
		if err != nil {
			return err
		}
		ran := runner.Run(ctx, spec)
		runner.Close()
		var again, hasty, patient []*candidate
		for _, c := range open {
			switch result := resultOf(ran, c); {
			case ctx.Err() != nil:
				return context.Cause(ctx)
			case result.Status == results.Passed && c.patient:
				patient = append(patient, c)
			case result.Status == results.Passed:
				hasty = append(hasty, c)
			case round < maxRounds && a.mend(c, result):
				again = append(again, c)
			default:
				a.reject(c, result)
			}
		}
		for _, group := range [][]*candidate{hasty, patient} {
			unproved, err := a.prove(ctx, group, round == maxRounds)
			if err != nil {
				return err
			}
			again = append(again, unproved...)
		}
		open = again
	}
	return nil
}

func (a *author) suiteOptions() suite.Options {
	return suite.Options{Pool: a.options.Pool, Store: a.store, OnEvent: a.options.OnRun}
}

func (a *author) draft(candidates []*candidate) (*suite.Spec, error) {
	var flows []explore.Flow
	for _, c := range candidates {
		flows = append(flows, c.Flow)
	}
	src, err := render(specDoc{Name: "Explored"}, a.result.Result, flows)
	if err != nil {
		return nil, err
	}
	return specfiles.ParseSuite(a.settings, draftFile, src)
}

func resultOf(tests []results.Test, c *candidate) *results.Test {
	if i := slices.IndexFunc(tests, func(t results.Test) bool { return t.Name == c.Flow.Name }); i >= 0 {
		return &tests[i]
	}
	return &results.Test{Status: results.Failed, Error: "it did not run"}
}

// prove settles the candidates, which are all patient or all not, except those that it returns.
func (a *author) prove(ctx context.Context, candidates []*candidate, last bool) (again []*candidate, err error) {
	if len(candidates) == 0 {
		return nil, nil
	}
	spec, err := a.draft(candidates)
	if err != nil {
		return nil, err
	}
	s := *a.drafts
	if s.Screenshots = "none"; !candidates[0].patient {
		s.Override.Wait = proofWait
	}
	proved, err := prove.Run(ctx, &s, spec, suite.Options{Pool: a.options.Pool, Store: a.frozenStore}, prove.Quick)
	if err := cmp.Or(context.Cause(ctx), err); err != nil {
		return nil, err
	}
	for _, c := range candidates {
		result := resultOf(proved, c)
		switch proof := prove.Of(result); {
		case proof.Verdict == results.CanFail:
			a.settle(c.Test, "")
		case proof.Verdict != results.Unproved:
			a.settle(c.Test, "it cannot fail: "+proof.Why)
		case !last && (!c.patient || a.mend(c, result)):
			c.patient, again = true, append(again, c)
		default:
			a.settle(c.Test, "it does not pass every time: "+cmp.Or(result.Error, proof.Why))
		}
	}
	return again, nil
}

// deadLinks returns the addresses that a step found dead.
func deadLinks(step *results.Step) (addresses []string) {
	for _, note := range step.Notes {
		if note.Title == builtin.DeadLinksNote {
			_ = json.Unmarshal([]byte(note.Data), &addresses) // the tool wrote it
		}
	}
	return addresses
}

// mend changes a failed test so that it claims less, if what failed was no
// part of its flow. What may be the app's fault is reported.
func (a *author) mend(c *candidate, result *results.Test) bool {
	failed := failedStep(result)
	if failed == nil || failed.Failure == nil {
		return false
	}
	flow := &c.Flow
	if failed.Failure.Reason == fault.PageProblem {
		noisy := len(flow.Noisy)
		for _, p := range failed.Problems {
			if slices.Contains(failOn(*flow), p.Kind) {
				flow.Noisy = append(slices.Clip(flow.Noisy), p.Kind)
			}
		}
		if slices.ContainsFunc(failed.Problems, a.isNews) {
			a.report(a.evidence(flow.Name+" meets an error", result))
		}
		return len(flow.Noisy) > noisy
	}
	if failed.Phase != "" {
		return false
	}
	i := len(slices.DeleteFunc(slices.Clone(result.Steps), func(s results.Step) bool { return s.Phase != "" || s.Status != results.Passed }))
	switch dead := deadLinks(failed); {
	case i >= len(flow.Steps):
	case flow.Steps[i].Incidental:
		flow.Steps = slices.Delete(slices.Clone(flow.Steps), i, i+1)
		return true
	case flow.Steps[i].Tool == explore.LinksTool && len(dead) > 0:
		a.report(a.evidence("Dead links, which the test \""+flow.Name+"\" leaves out", result))
		flow.Steps = slices.Clone(flow.Steps)
		for _, link := range dead {
			flow.Steps[i] = explore.IgnoreLink(flow.Steps[i], link)
		}
		return true
	}
	return false
}

// isNews reports whether p is an error that no Finding has yet.
func (a *author) isNews(p results.Problem) bool {
	return (p.Kind == testconfig.PageErrors || p.Status >= 500) &&
		!slices.ContainsFunc(a.result.Findings, func(f explore.Finding) bool { return slices.Contains(f.Problems, p) })
}

func failedStep(result *results.Test) *results.Step {
	if i := (results.Attempt{Steps: result.Steps}).FailedStep(); i >= 0 {
		return &result.Steps[i]
	}
	return nil
}

// reject gives up on a test that failed. One that got as far as failing on the page is a possible bug.
func (a *author) reject(c *candidate, result *results.Test) {
	f := a.evidence(c.Flow.Name, result)
	if result.Status == results.Failed {
		a.report(f)
	}
	a.settle(c.Test, "it does not pass: "+f.Detail)
}

func (a *author) evidence(title string, result *results.Test) explore.Finding {
	f := explore.Finding{Title: title, Detail: cmp.Or(result.Error, result.SkipReason)}
	failed := failedStep(result)
	if failed == nil {
		return f
	}
	f.URL, f.Problems, f.Detail = failed.URL, failed.Problems, failed.Text+": "+failed.Unverified
	if failed.Failure != nil {
		f.Detail += failed.Failure.Error()
	}
	for _, step := range result.Steps {
		if step.Status == results.Passed {
			f.Steps = append(f.Steps, step.Text)
		}
	}
	if failed.Screenshot != "" {
		f.Screenshot, _ = os.ReadFile(filepath.Join(a.drafts.ReportDir, failed.Screenshot)) // the rest is evidence too
	}
	return f
}

// settle keeps test, unless there is a reason not to.
func (a *author) settle(test *Test, whyNot string) {
	test.Kept, test.Why = whyNot == "", prose.Line(strings.TrimSpace(whyNot), 400)
	if a.options.OnTest != nil {
		a.options.OnTest(*test)
	}
}

// ErrNothingKept says that no test was good enough to write. The Result says why.
var ErrNothingKept = errors.New("no test could be verified, so no spec was written")
