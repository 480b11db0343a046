package cli

import (
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/app/launch"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/run/runlog"
)

var run = results.Run{DurationMS: 2500, Tests: []results.Test{
	{File: "a.spec.yaml", Line: 3, Name: "Logs\nin\x1b[2J", Status: results.Passed, DurationMS: 80, NoChecks: true, Warnings: []string{"odd", "odd"},
		Steps: []results.Step{{Line: 5, Text: "Go to /", Status: results.Passed, Via: results.ViaGrammar, DurationMS: 7}}},
	{File: "a.spec.yaml", Line: 6, Name: "Pays", Status: results.Failed, Error: "no app\nhint: start it", Trace: "trace.zip",
		Steps: []results.Step{{Line: 8, Text: "Pay", Status: results.Failed, Screenshot: "step.png"}}},
	{File: "a.spec.yaml", Line: 9, Name: "Leaves", Status: results.Flaky, Earlier: []results.Attempt{{Error: "no app\nhint: start it"}}},
	{File: "b.spec.yaml", Line: 3, Name: "Later", Status: results.Skipped, SkipReason: "not yet"},
}}

func play(p *progress) {
	p.Start(launch.Start{Tests: 4, BaseURLs: []launch.BaseURL{{URL: "http://localhost:3000", Source: ".env"}}})
	for _, test := range run.Tests {
		p.Event(runlog.Event{Kind: runlog.Started, Key: test.Name, Test: &test})
		for _, step := range test.Steps {
			p.Event(runlog.Event{Kind: runlog.StepDone, Key: test.Name, Step: &step})
		}
		p.Event(runlog.Event{Kind: runlog.TestDone, Key: test.Name, Test: &test})
	}
	p.Summary(&run, "")
}

const plain = `Base URL http://localhost:3000 (from .env)
      Logs in�[2J:5 Go to / (passed, 7ms, grammar)
PASS  a.spec.yaml:3 Logs in�[2J (80ms, checked nothing)
      Pays:8 Pay (failed, 0ms)
FAIL  a.spec.yaml:6 Pays (0ms)
FLAKY a.spec.yaml:9 Leaves (0ms)
SKIP  b.spec.yaml:3 Later (not yet)

FAIL  a.spec.yaml:6 Pays
FLAKY a.spec.yaml:9 Leaves
      no app
      hint: start it
      screenshot: step.png
      trace: trace.zip

a.spec.yaml:3: warning: odd

1 passed, 1 failed, 1 flaky, 1 skipped in 2.5s; no model calls
`

func TestPlainLines(t *testing.T) {
	var out strings.Builder
	if play(newProgress(&out, true)); out.String() != plain {
		t.Errorf("got\n%s\nwant\n%s", &out, plain)
	}
}

func TestStatusLineLeavesNoTrace(t *testing.T) {
	var out strings.Builder
	p := newProgress(&out, true)
	p.width = func() int { return 30 }
	play(p)
	if want := "2/4, 1 failed, 1 running  Lea\r"; !strings.Contains(out.String(), want) {
		t.Errorf("the status %q was never shown in %q", want, &out)
	}
	var screen strings.Builder
	for line := range strings.Lines(out.String()) {
		parts := strings.Split(line, "\r\x1b[K")
		screen.WriteString(parts[len(parts)-1])
	}
	if screen.String() != plain {
		t.Errorf("the screen holds\n%s", &screen)
	}
}
