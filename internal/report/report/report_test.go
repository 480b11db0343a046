package report

import (
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/report/diagnose"
	"github.com/openqa-go/openqa/internal/report/history"
	"github.com/openqa-go/openqa/internal/run/runlog"
	"github.com/openqa-go/openqa/internal/testkit/modeltest"
)

func TestFinishWritesEverythingEvenAfterCtrlC(t *testing.T) {
	s := project(t)
	summary := filepath.Join(s.Root, "summary.md")
	s.Vars["GITHUB_STEP_SUMMARY"] = summary
	write(t, summary, "earlier\n")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Finish(ctx, s, sample()); err != nil {
		t.Fatal(err)
	}

	run, err := Read(filepath.Join(s.ReportDir, LatestJSON))
	if err != nil || run.Tests[2].Cause == nil {
		t.Fatalf("got %+v, %v", run, err)
	}
	md := read(t, s.ReportDir, LatestMarkdown)
	contains(t, md, "## ❌ 3 of 7 tests failed", "3 failed, 1 flaky, 3 passed, 1 skipped", "### App: POST /checkout returned 500",
		"Adds up two ferns, `tests/shop.spec.yaml:7`", "**model-judged**", "**interpreted**", "**no checks**: Browses", "confidence 0.91", "no camera")
	if got := read(t, summary); got != "earlier\n\n"+md {
		t.Errorf("the step summary is:\n%s", got)
	}
	contains(t, read(t, s.ReportDir, JUnit), `<testsuites name="openqa" tests="8" failures="3" errors="0" skipped="1" time="8.400">`,
		`type="VALIDATION_ERROR"`, "<flakyFailure", "[[ATTACHMENT|reports/"+shot+"]]", "(model-judged)")
	if stored := storedRun(t, s, "r1"); stored.Failed != 3 {
		t.Errorf("the history has %+v", stored)
	}
}

func TestARunThatIsNotGreenNeverReadsAsGreen(t *testing.T) {
	passed := []results.Test{testOf("a", results.Passed)}
	for headline, run := range map[string]*results.Run{
		"❌ The run failed":     {Tests: passed, Errors: []string{"did not build"}},
		"❌ Cancelled":          {Tests: passed, Interrupted: true},
		"❌ 1 of 1 test failed": {Tests: []results.Test{{Name: "with no status"}}},
		"➖ No tests ran":       {},
	} {
		s := project(t)
		finish(t, s, run)
		contains(t, read(t, s.ReportDir, LatestMarkdown), headline)
		var doc junitSuites
		if err := xml.Unmarshal([]byte(read(t, s.ReportDir, JUnit)), &doc); err != nil {
			t.Fatal(err)
		}
		if green := doc.Failures+doc.Errors == 0; green != run.OK() {
			t.Errorf("%s: the JUnit report is green: %v", headline, green)
		}
	}
}

func TestADamagedHistoryCostsNoReport(t *testing.T) {
	s := project(t)
	write(t, filepath.Join(s.ReportDir, history.FileName), strings.Repeat("junk", 100))
	if err := Finish(t.Context(), s, sample()); err == nil {
		t.Error("the damage was not reported")
	}
	contains(t, read(t, s.ReportDir, LatestHTML), "3 of 7 tests failed")
}

func TestWhenAModelIsConsulted(t *testing.T) {
	for name, c := range map[string]struct {
		s    settings.Settings
		want bool
	}{
		"a model":      {settings.Settings{Model: "a/b"}, true},
		"no model":     {settings.Settings{}, false},
		"frozen":       {settings.Settings{Model: "a/b", Frozen: true, AllowJudge: true}, false},
		"tokens spent": {settings.Settings{Model: "a/b", MaxTokens: 100}, false},
	} {
		run := sample()
		diagnose.Explain(run)
		if got := wantsOpinions(t.Context(), &c.s, run); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestFinishAddsAModelsOpinionOnce(t *testing.T) {
	answer := modeltest.Args{"blame": "app", "cause": "The order handler fails.", "fix": "Mend it."}
	server := modeltest.Serve(t, "openai-compatible", modeltest.Replies(modeltest.Calls("submit", answer)))
	s, run := project(t), sample()
	s.Vars, s.StateDir, s.MaxTokens = server.Vars(), t.TempDir(), 100_000
	s.Model, s.Vars["OPENQA_AGENT_PATH"] = s.Vars["OPENQA_MODEL"], modeltest.AgentPath(t)
	finish(t, s, run)
	finish(t, s, run)
	if n := len(server.Requests()); n != 2 {
		t.Errorf("%d requests for 2 causes", n)
	}
	contains(t, read(t, s.ReportDir, LatestMarkdown), "4 model calls", "**A model's opinion:** The app is at fault. The order handler fails.")
}

func TestHostileTextStaysTextInMarkdownAndXML(t *testing.T) {
	s := project(t)
	finish(t, s, hostileRun())

	var doc junitSuites
	text := read(t, s.ReportDir, JUnit)
	if err := xml.Unmarshal([]byte(text), &doc); err != nil || len(doc.Suites) != 2 {
		t.Fatalf("%v in:\n%s", err, text)
	}
	cases := doc.Suites[0].Cases
	if cases[0].Name == cases[1].Name || strings.Contains(cases[0].Out+cases[0].Failure.Text, "[[ATTACHMENT|/x") {
		t.Errorf("got %+v", cases)
	}

	md := read(t, s.ReportDir, LatestMarkdown)
	contains(t, md, "&lt;/script&gt;", "A model's opinion")
	outside := regexp.MustCompile("(?s)\n````\\w+\n.*?\n````\n|```` [^\n]*? ````").ReplaceAllString(md, "")
	for _, markup := range []string{"<", "\n# ", "[link]", "@someone", "http://", "```"} {
		if strings.Contains(outside, markup) {
			t.Errorf("%q is outside code in:\n%s", markup, outside)
		}
	}
	if strings.ContainsAny(md+text, "\x00\x1b") {
		t.Error("a control character got through")
	}
}

func TestMarkdownFitsAComment(t *testing.T) {
	run := bigRun(3000)
	for i := range run.Tests {
		run.Tests[i].Error += strings.Repeat("<", 3000)
		run.Tests[i].Name += strings.Repeat("@", 300)
		run.Tests[i].Line, run.Tests[i].NoChecks = i, true
	}
	diagnose.Explain(run)
	md := string(markdown(run))
	if contains(t, md, "more causes"); len(md) > 65_000 {
		t.Errorf("it has %d bytes", len(md))
	}
}

func TestPruneKeepsTheNewestRunsAndWhatIsNotOver(t *testing.T) {
	s := project(t)
	s.KeepRuns = 2
	for file, age := range map[string]time.Duration{
		"old/run.json": 2 * time.Hour, "newer/run.json": time.Hour, "abandoned/a.jsonl": 48 * time.Hour,
		"running/a.jsonl": 3 * time.Hour, "notes/mine.txt": 99 * time.Hour,
	} {
		path := filepath.Join(s.ReportDir, runlog.RunsFolder, file)
		write(t, path, "{}")
		_ = os.Chtimes(path, time.Time{}, time.Now().Add(-age))
	}
	finish(t, s, sample())
	left, _ := os.ReadDir(filepath.Join(s.ReportDir, runlog.RunsFolder))
	if got := fmt.Sprint(left); got != "[d newer/ d notes/ d r1/ d running/]" {
		t.Errorf("left %s", got)
	}
}

// logRun logs one passing test as the run id, as a test binary would.
func logRun(t *testing.T, s *settings.Settings, id, pkg string, age time.Duration) {
	t.Helper()
	w, err := runlog.Create(s, id)
	if err != nil {
		t.Fatal(err)
	}
	test := results.Test{Name: "logged", Package: pkg, Status: results.Passed}
	if err := errors.Join(w.Write(runlog.Event{Kind: runlog.TestDone, Key: "1", Test: &test}), w.Close()); err != nil {
		t.Fatal(err)
	}
	logs, _ := filepath.Glob(filepath.Join(runlog.Dir(s, id), "*.jsonl"))
	_ = os.Chtimes(logs[0], time.Time{}, time.Now().Add(-age))
}

func TestLast(t *testing.T) {
	s := project(t)
	expect := func(id, headline string) {
		t.Helper()
		run, err := Last(t.Context(), s)
		if err != nil || !strings.HasPrefix(run.ID, id) || Headline(run) != headline {
			t.Fatalf("want run %s, %q; got %+v, %v", id, headline, run, err)
		}
	}
	if _, err := Last(t.Context(), s); !errors.Is(err, runlog.ErrNoRun) {
		t.Errorf("got %v, want ErrNoRun", err)
	}
	logRun(t, s, "a", "generated/good", time.Hour)
	expect("a", "1 test passed")

	finish(t, s, &results.Run{ID: "a", Tests: []results.Test{{Status: results.Passed}}, Errors: []string{"a data race, which the log lacks"}})
	expect("a", "The run failed")
	finish(t, s, &results.Run{ID: "never-built", Tests: []results.Test{{Status: results.Failed}}})
	expect("never-built", "1 of 1 test failed")

	// A later plain `go test`, in which one of two packages did not compile.
	logRun(t, s, "b", "generated/good", -time.Hour)
	for file, text := range map[string]string{
		"go.mod":                   "module example.test\ngo 1.26\n",
		"generated/good/a_test.go": "package good_test\n",
		"generated/bad/a_test.go":  "package bad_test\nvar _ = nope\n",
		"generated/manifest.json": `{"version": 1, "specs": [{"file": "good.spec.yaml", "package": "./generated/good", "tests": [{"name": "logged"}]},
			{"file": "bad.spec.yaml", "package": "./generated/bad", "tests": [{"rows": [{"name": "x"}, {"name": "y"}]}, {"skip": "later"}]}]}`,
	} {
		write(t, filepath.Join(s.Root, file), text)
	}
	expect("b", "2 of 3 tests failed")
	run, _ := Last(t.Context(), s)
	contains(t, fmt.Sprint(run.Errors), "undefined: nope")

	// The run on record passed that package, so it is from before.
	logRun(t, s, "c", "generated/bad", -2*time.Hour)
	expect("20", "2 of 2 tests failed")
}
