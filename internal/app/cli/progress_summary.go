package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/openqa-go/openqa/internal/core/prose"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/report/diagnose"
)

// mostTitles is how many tests are named above an error that they share.
const mostTitles = 5

// Summary prints why tests failed, the warnings, and the counts. It names
// artifacts by their paths below reportDir.
func (p *progress) Summary(run *results.Run, reportDir string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.hideStatus()
	p.failures(run, reportDir)
	p.warnings(run)

	n := run.Counts()
	parts := []string{fmt.Sprintf("%d passed", n.Passed)}
	add := func(count int, what string) {
		if count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", count, what))
		}
	}
	add(n.Failed, "failed")
	add(n.Flaky, "flaky")
	add(n.Skipped, "skipped")
	add(n.NotRun, "not run")
	if bugs := len(run.PossibleBugs); bugs > 0 {
		parts = append(parts, prose.Count(bugs, "possible bug"))
	}
	if len(run.Errors) > 0 {
		parts = append(parts, prose.Count(len(run.Errors), "error")+" outside the tests")
	}
	if run.Interrupted {
		parts = append(parts, "interrupted")
	}
	style := green
	if !run.OK() {
		style = red
	} else if len(run.PossibleBugs) > 0 {
		style = yellow
	}
	p.printf("\n%s in %s; %s\n", p.paint(style, strings.Join(parts, ", ")), prose.Duration(run.DurationMS), usage(run))
}

func usage(run *results.Run) string {
	if run.ModelCalls == 0 {
		return "no model calls"
	}
	text := fmt.Sprintf("%s, %d tokens in and %d out", prose.Count(run.ModelCalls, "model call"), run.Usage.InputTokens, run.Usage.OutputTokens)
	if run.Usage.CostUSD > 0 {
		text += fmt.Sprintf(", $%.4f", run.Usage.CostUSD)
	}
	return text
}

// failures prints each error once, below the tests that it failed.
func (p *progress) failures(run *results.Run, reportDir string) {
	var errors []string
	tests := map[string][]*results.Test{}
	for i := range run.Tests {
		if t := &run.Tests[i]; t.Status == results.Failed || t.Status == results.Flaky {
			text := t.FailedAttempt().Error
			if tests[text] == nil {
				errors = append(errors, text)
			}
			tests[text] = append(tests[text], t)
		}
	}
	for _, text := range errors {
		p.printf("\n")
		sharing := tests[text]
		for _, t := range sharing[:min(mostTitles, len(sharing))] {
			p.printf("%s %s\n", p.label(t.Status), title(t))
		}
		if more := len(sharing) - mostTitles; more > 0 {
			p.printf("      and %s\n", prose.Count(more, "more test"))
		}
		p.indented(text)
		if cause := sharing[0].Cause; cause != nil && !diagnose.Restates(sharing[0]) {
			p.indented("cause: " + cause.Summary)
		}
		p.artifacts(sharing[0], reportDir)
	}
	for _, text := range run.Errors {
		p.printf("\n%s\n", p.paint(red, "ERROR"))
		p.indented(text)
	}
}

func (p *progress) artifacts(t *results.Test, reportDir string) {
	show := func(kind, name string) {
		if name != "" {
			p.indented(kind + ": " + filepath.Join(reportDir, name))
		}
	}
	if attempt := t.FailedAttempt(); attempt.FailedStep() >= 0 {
		show("screenshot", attempt.Steps[attempt.FailedStep()].Screenshot)
	}
	show("trace", t.Trace)
	show("video", t.Video)
	for _, other := range t.Others {
		user := cmp.Or(other.User, results.Me)
		show("trace as "+user, other.Trace)
		show("video as "+user, other.Video)
	}
}

func (p *progress) warnings(run *results.Run) {
	var lines []string
	for i := range run.Tests {
		t := &run.Tests[i]
		for _, warning := range t.Warnings {
			lines = append(lines, fmt.Sprintf("%s:%d: warning: %s", t.File, t.Line, warning))
		}
		for _, step := range t.Steps {
			place := fmt.Sprintf("%s:%d", cmp.Or(step.File, t.File), step.Line)
			for _, warning := range step.Warnings {
				lines = append(lines, place+": warning: "+warning)
			}
			for _, problem := range step.Problems {
				if message, _, _ := strings.Cut(problem.Message, "\n"); problem.Serious() {
					lines = append(lines, fmt.Sprintf("%s: warning: %s: %s", place, problem.Kind, message))
				}
			}
			for _, heal := range step.Heals {
				if heal.Outcome == results.Healed {
					lines = append(lines, fmt.Sprintf("%s: healed: %s is now %s; review it with `openqa heal`", place, heal.Original, heal.Replacement))
				}
			}
		}
	}
	if len(lines) > 0 {
		p.printf("\n")
	}
	seen := map[string]bool{} // the rows of a test repeat its warnings
	for _, line := range lines {
		if !seen[line] {
			seen[line] = true
			p.printf("%s\n", p.paint(yellow, oneLine(line)))
		}
	}
}

func (p *progress) indented(text string) {
	for line := range strings.SplitSeq(strings.TrimSpace(prose.Printable(text)), "\n") {
		p.printf("      %s\n", line)
	}
}
