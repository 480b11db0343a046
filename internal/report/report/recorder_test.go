package report

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/report/history"
)

func storedRun(t *testing.T, s *settings.Settings, id string) history.Run {
	t.Helper()
	db, err := OpenHistory(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	run, err := db.Run(t.Context(), id)
	if err := errors.Join(err, db.Close()); err != nil {
		t.Fatal(err)
	}
	return run
}

func started(s *settings.Settings, kind results.RunKind) *Recorder {
	r := Queue(s, kind, "All specs")
	r.Start()
	return r
}

func TestAKillLeavesNoGreenReport(t *testing.T) {
	s := project(t)
	finish(t, s, &results.Run{Tests: []results.Test{testOf("a", results.Passed)}})
	r := started(s, results.KindRun)
	r.Expect(s, "http://localhost:3000", []results.Test{{Name: "logged"}, {Name: "later"}})
	logRun(t, s, r.ID(), "generated", 0)
	contains(t, read(t, s.ReportDir, JUnit), `errors="1"`, "the run has not ended")
	if run := storedRun(t, s, r.ID()); run.State != results.RunRunning {
		t.Errorf("while its process lives, the run is %s", run.State)
	}

	r.saver.Stop()
	_ = r.alive.Unlock() // as the system does for a process that is killed
	if run := storedRun(t, s, r.ID()); run.State != results.RunErrored || run.Counts != (results.Counts{Passed: 1, NotRun: 1}) {
		t.Errorf("after the kill: %+v", run)
	}
	contains(t, read(t, s.ReportDir, JUnit), `errors="1"`, "was killed")
	contains(t, read(t, s.ReportDir, LatestMarkdown), "Killed, with 1 test not run")
}

func TestAfterACancelOnlyRealFailuresAreFailures(t *testing.T) {
	s := project(t)
	stopped := testOf("stopped", results.Failed, results.Step{Status: results.Failed, Failure: fault.New(fault.Interrupted, "stopped by a signal")})
	never := results.Test{Name: "never began", Status: results.Failed, Unfinished: results.CutShort}
	run, err := started(s, results.KindRun).Finish(t.Context(), &results.Run{Interrupted: true, Tests: []results.Test{stopped, never, sample().Tests[2]}})
	if err != nil || Headline(run) != "1 test failed; cancelled, with 2 tests not run" {
		t.Errorf("%s, %v", Headline(run), err)
	}
	contains(t, read(t, s.ReportDir, JUnit), `tests="3" failures="1" errors="0" skipped="2"`)
	if md := read(t, s.ReportDir, LatestMarkdown); strings.Contains(md, "signal") {
		t.Errorf("the cancel counts as a cause:\n%s", md)
	}
}

func TestPossibleBugsAreInTheHeadlineTheReportAndTheHistory(t *testing.T) {
	s := project(t)
	r := started(s, results.KindExplore)
	r.Add(results.Found{PossibleBugs: []results.Finding{{Title: "The basket is broken", Detail: "GET /basket returned 500"}}})
	if _, err := r.Finish(t.Context(), &results.Run{Tests: []results.Test{testOf("a", results.Passed)}}); err != nil {
		t.Fatal(err)
	}
	contains(t, HeadlineOf(storedRun(t, s, r.ID())), "1 test passed; 1 possible bug")
	contains(t, read(t, s.ReportDir, LatestMarkdown), "1 possible bug", "The basket is broken")
	open(t, s.ReportDir, LatestHTML).shows("#causes", "Possible bug", "GET /basket returned 500")
}

func TestAServerErrorInAPassingTestIsInEveryReport(t *testing.T) {
	s := project(t)
	step := sample().Tests[3].Steps[0]
	finish(t, s, &results.Run{Tests: []results.Test{testOf("a", results.Passed, step)}})
	for _, name := range []string{LatestMarkdown, JUnit} {
		contains(t, read(t, s.ReportDir, name), "checkout returned 500")
	}
	contains(t, read(t, s.ReportDir, LatestHTML), markPageProblem)
}

func TestAReportThatWasNotWrittenIsNotNamed(t *testing.T) {
	s := project(t)
	write(t, filepath.Join(s.ReportDir, LatestHTML, "in the way"), "")
	r := started(s, results.KindRun)
	if _, err := r.Finish(t.Context(), sample()); err == nil || r.Reported() {
		t.Errorf("reported: %v, %v", r.Reported(), err)
	}
}

func TestARunThatNeverStartedLeavesTheReportsAlone(t *testing.T) {
	s := project(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	r := Queue(s, results.KindRun, "")
	if err := r.End(ctx, ctx.Err()); err != nil || storedRun(t, s, r.ID()).State != results.RunCancelled {
		t.Errorf("%+v, %v", r.Summary(), err)
	}
	if _, err := os.Stat(filepath.Join(s.ReportDir, JUnit)); err == nil {
		t.Error("it wrote a report")
	}
}
