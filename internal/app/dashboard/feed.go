package dashboard

import (
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/app/dashboard/jobs"
	"github.com/openqa-go/openqa/internal/app/launch"
	"github.com/openqa-go/openqa/internal/author/author"
	"github.com/openqa-go/openqa/internal/author/explore"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/run/runlog"
)

// The types of a job's events, besides those of package jobs.
const (
	noticeEvent  = "notice"  // a string
	flowEvent    = "flow"    // a flow
	findingEvent = "finding" // an explore.Finding
	triedEvent   = "tried"   // an explore.Tried
	trialEvent   = "trial"   // a runlog.Event of a flow that is being tried out
	testEvent    = "test"    // a runlog.Event of the run itself
	resultEvent  = "result"  // the run's tests, which replace those told before
	draftEvent   = "draft"   // a draft
)

// A flow is something found that may become a test. It is told again with its fate.
type flow struct {
	Name     string           `json:"name"`
	Priority explore.Priority `json:"priority"`
	Steps    []string         `json:"steps"`
	Fate     string           `json:"fate"` // "found", "kept" or "dropped"
	Why      string           `json:"why,omitempty"`
}

// A draft is a spec that has not been saved.
type draft struct {
	Path string `json:"path"`
	Text string `json:"text"`
}

// A feed turns the progress of an order into its job's events. Only progress
// is unsafe for concurrent use.
type feed struct {
	job    *jobs.Job
	redact func(string) string
	ended  results.Run // the statuses of the tests that have ended
}

func (f *feed) activity(text string) {
	if text = f.redact(text); text != f.job.Summary().Activity {
		f.job.Update(func(s *jobs.Summary) { s.Activity = text })
	}
}

func (f *feed) notice(text string) { f.job.Emit(jobs.NewEvent(noticeEvent, f.redact(text))) }

func (f *feed) start(start launch.Start) {
	f.job.Update(func(s *jobs.Summary) {
		s.Activity, s.Tests = "Building the tests", start.Tests
		if len(start.BaseURLs) > 0 {
			s.BaseURL = start.BaseURLs[0].URL
		}
	})
}

func (f *feed) progress(e runlog.Event) {
	f.relay(testEvent, e)
	switch e.Kind {
	case runlog.Started:
		f.activity("Running the tests")
	case runlog.TestDone:
		f.ended.Tests = append(f.ended.Tests, results.Test{Status: e.Test.Status})
		f.job.Update(func(s *jobs.Summary) { s.Counts, s.Tests = f.ended.Counts(), max(s.Tests, len(f.ended.Tests)) })
	default:
	}
}

func (f *feed) trial(e runlog.Event) {
	f.activity("Trying the steps")
	if e.Test != nil {
		e.Test = new(*e.Test)
		e.Test.File = "" // a scratch file
	}
	f.relay(trialEvent, e)
}

func (f *feed) relay(kind string, e runlog.Event) {
	switch {
	case e.Test != nil:
		e.Test = new(slimTest(*e.Test))
	case e.Step != nil:
		e.Step = new(slimStep(*e.Step))
	default:
		return
	}
	f.job.Emit(jobs.NewEvent(kind, e))
}

func (f *feed) explored(e explore.Event) {
	switch {
	case e.Flow != nil:
		f.flow(*e.Flow, "found", "")
	case e.Step != nil:
		f.job.Emit(jobs.NewEvent(triedEvent, explore.Tried{Flow: f.redact(e.Step.Flow), Text: f.redact(e.Step.Text), OK: e.Step.OK}))
	case e.Finding != nil:
		f.job.Emit(jobs.NewEvent(findingEvent, e.Finding))
	case e.Page != "":
		f.activity("Looking at " + e.Page)
	case e.Note != "":
		f.notice(e.Note)
	}
}

func (f *feed) verified(t author.Test) {
	if t.Kept {
		f.flow(t.Flow, "kept", "")
	} else {
		f.flow(t.Flow, "dropped", t.Why)
	}
}

func (f *feed) flow(found explore.Flow, fate, why string) {
	told := flow{Name: f.redact(found.Name), Priority: found.Priority, Steps: []string{}, Fate: fate, Why: f.redact(why)}
	for _, step := range found.Steps {
		told.Steps = append(told.Steps, f.redact(step.String()))
	}
	f.job.Emit(jobs.NewEvent(flowEvent, told))
}

func (f *feed) result(run *results.Run) {
	f.job.Emit(resultOf(run))
	f.job.Update(func(s *jobs.Summary) {
		s.Tests, s.Counts, s.Usage, s.Error, s.HasReport = len(run.Tests), run.Counts(), run.Usage, strings.Join(run.Errors, "\n"), true
	})
}

func resultOf(run *results.Run) jobs.Event {
	tests := make([]results.Test, len(run.Tests))
	for i, test := range run.Tests {
		tests[i] = slimTest(test)
	}
	return jobs.NewEvent(resultEvent, tests)
}

// slimTest leaves out the bulk that only the report shows.
func slimTest(t results.Test) results.Test {
	t.Earlier, t.Steps = nil, append([]results.Step{}, t.Steps...)
	for i, step := range t.Steps {
		t.Steps[i] = slimStep(step)
	}
	return t
}

func slimStep(s results.Step) results.Step {
	s.Plan, s.Exchange, s.Notes, s.Problems, s.Heals = nil, nil, nil, nil, slimHeals(s.Heals)
	return s
}

func slimHeals(heals []results.Heal) []results.Heal {
	heals = slices.Clone(heals)
	for i := range heals {
		heals[i].Before, heals[i].After = nil, nil
	}
	return heals
}
