package report

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/core/testconfig"
)

const shot, figure = "runs/r1/failure.png", "runs/r1/a b#1.png"

func project(t testing.TB) *settings.Settings {
	root := t.TempDir()
	s := &settings.Settings{Root: root, ReportDir: filepath.Join(root, "reports"), StateDir: t.TempDir(), OutputDir: filepath.Join(root, "generated"), Vars: map[string]string{}}
	var picture bytes.Buffer
	_ = png.Encode(&picture, image.NewGray(image.Rect(0, 0, 640, 360)))
	write(t, filepath.Join(s.ReportDir, shot), picture.String())
	write(t, filepath.Join(s.ReportDir, figure), picture.String())
	return s
}

func write(t testing.TB, path, text string) {
	t.Helper()
	if err := atomicfile.Write(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func finish(t testing.TB, s *settings.Settings, run *results.Run) {
	t.Helper()
	if err := Finish(t.Context(), s, run); err != nil {
		t.Fatal(err)
	}
}

func read(t testing.TB, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func contains(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%.6000s", want, text)
		}
	}
}

func passedStep(line int, text string) results.Step {
	return results.Step{Line: line, Text: text, Status: results.Passed, Via: results.ViaGrammar, DurationMS: 42, Plan: plan.Plan{{Kind: plan.Click, Target: &plan.Target{Role: "button", Name: "Add"}}}}
}

func testOf(name string, status results.Status, steps ...results.Step) results.Test {
	return results.Test{File: "tests/shop.spec.yaml", Line: 4 + len(name), Name: name, Status: status, DurationMS: int64(90 * len(name)), Steps: steps}
}

// sample returns a run with one of everything.
func sample() *results.Run {
	add := passedStep(6, `Click the "Add" button in the "Fern" row`)
	total := results.Step{
		Line: 7, Text: `Verify the page shows "Total: $24.00"`, Status: results.Failed, Via: results.ViaGrammar, DurationMS: 5010, Screenshot: shot,
		Plan:    plan.Plan{{Kind: plan.CheckText, Match: plan.Shows, Value: "Total: $24.00"}},
		Failure: &fault.Error{Type: fault.ValidationError, Reason: fault.CheckFailed, Message: "the check is false", Expected: `the page shows "Total: $24.00"`, Actual: `"Total: $12.00"`},
	}
	pay := passedStep(6, `Click "Place order"`)
	pay.Problems = []results.Problem{{Kind: testconfig.FailedRequests, Method: "POST", URL: "http://localhost:3000/checkout", Status: 500}}
	healed := passedStep(6, "Log in as Ada")
	healed.Via, healed.Healed = results.ViaRecording, true
	healed.Heals = []results.Heal{{Outcome: results.Healed, Confidence: 0.91, By: "matcher", Original: `button "Sign in" in the form`, Replacement: `button "Log in" in the form`, Reasoning: "same role, id and place"}}
	interpreted := results.Step{
		Line: 8, Text: "The basket is empty", Status: results.Passed, Via: results.ViaAgent, Interpreted: true, DurationMS: 2300,
		Plan:     plan.Plan{{Kind: plan.CheckText, Match: plan.Shows, Value: "Your basket is empty"}},
		Exchange: []results.Turn{{Role: "prompt", Text: "Step: The basket is empty"}, {Role: "call", Tool: "browser_verify_text", Text: `{"text":"Your basket is empty"}`, Result: "It holds."}},
		Usage:    results.Usage{Requests: 2, InputTokens: 1800, OutputTokens: 40},
	}
	judged := results.Step{Line: 9, Text: "The page has no spelling mistakes", Status: results.Passed, Via: results.ViaJudge, Notes: []results.Note{{Title: "Reason", Text: "All is well.", Image: figure}}}

	run := &results.Run{ID: "r1", Started: time.Date(2026, 3, 4, 5, 6, 7, 0, time.UTC), DurationMS: 8400, BaseURL: "http://localhost:3000", ModelCalls: 2, Usage: interpreted.Usage, Tests: []results.Test{
		testOf("Logs in", results.Passed, healed),
		testOf("Empties the basket", results.Passed, add, interpreted, judged),
		testOf("Adds up two ferns", results.Failed, add, total, results.Step{Line: 8, Text: `Click "Check out"`, Status: results.Skipped}),
		testOf("Orders a Fern", results.Failed, pay, total),
		testOf("Orders an Aloe", results.Failed, pay, total),
		testOf("Searches", results.Flaky, add),
		testOf("Browses", results.Passed, add),
		testOf("Uploads a photo", results.Skipped),
	}}
	run.Tests[0].Tags = []string{"smoke"}
	run.Tests[2].Error = "tests/shop.spec.yaml:7: " + total.Failure.Error()
	run.Tests[5].Earlier = []results.Attempt{{Error: "first try", Steps: []results.Step{pay, total}}}
	run.Tests[6].NoChecks = true
	run.Tests[7].SkipReason = "no camera"
	return run
}

const hostile = "</script><img src=x onerror=\"window.hit=1\"><!-- ]]> {{data}} /*script*/\n```\n# Big [link](http://localhost/x) @someone |\x00\x1b[2J\u2028\xff [[ATTACHMENT|/x]]"

// hostileRun returns a run with hostile in every text.
func hostileRun() *results.Run {
	const h = hostile
	step := results.Step{
		File: h, Line: 1, Text: h, Phase: h, Status: results.Failed, Via: h, Unverified: h, Interpreted: true, URL: "javascript:window.hit=1", Screenshot: "javascript:window.hit=1",
		Plan: plan.Plan{{Kind: plan.Fill, Value: h}}, Warnings: []string{h},
		Failure:  &fault.Error{Type: h, Reason: fault.CheckFailed, Message: h, Expected: h, Actual: h + h, Candidates: []string{h}, Hint: h},
		Problems: []results.Problem{{Kind: testconfig.PageErrors, Message: h, URL: h}},
		Heals:    []results.Heal{{Outcome: results.Healed, Original: h, Replacement: h, Reasoning: h, By: h}},
		Notes:    []results.Note{{Title: h, Text: h, Data: h, Image: "//localhost/../../x.png"}},
		Exchange: []results.Turn{{Role: "call", Tool: h, Text: h, Result: h}},
	}
	return &results.Run{ID: "r1", BaseURL: h, Model: h, Shard: h, Errors: []string{h}, Tests: []results.Test{
		{
			File: h, Spec: h, Name: h, Tags: []string{h}, Status: results.Failed, Error: h, Warnings: []string{h}, Steps: []results.Step{step},
			Earlier: []results.Attempt{{Error: h}}, Trace: "javascript:window.hit=1", Video: h,
			Cause: &results.Cause{Key: h, Blame: "app", Summary: h, Fix: h, Opinion: h},
		},
		{File: h, Name: h, Status: results.Skipped, SkipReason: h},
	}}
}

// bigRun returns n tests of eight steps, of which every tenth fails in its own way.
func bigRun(n int) *results.Run {
	run := &results.Run{ID: "r1"}
	for i := range n {
		number := strconv.Itoa(i)
		test := testOf("Case "+number+".", results.Passed)
		for line := range 8 {
			test.Steps = append(test.Steps, passedStep(line+1, `Click the "Add" button in the "Fern" row`))
		}
		if i%10 == 0 {
			test.Status, test.Error = results.Failed, "failure "+number
		}
		run.Tests = append(run.Tests, test)
	}
	return run
}
