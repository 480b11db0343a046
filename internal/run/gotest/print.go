package gotest

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/core/prose"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
)

// maxProblems is how many of a page's minor problems are printed for one step.
const maxProblems = 3

// A printer tells a test's story to `go test`.
type printer struct {
	testing.TB
	settings *settings.Settings
}

// say adds text to t's output, with no place in Go code before it.
func say(t testing.TB, text string) { _, _ = fmt.Fprintln(t.Output(), prose.Printable(text)) }

// tell prints text even if the test passes, and without -v.
func (p printer) tell(text string) {
	if testing.Verbose() {
		say(p, text)
	} else {
		fmt.Printf("%s: %s\n", p.Name(), indent(prose.Printable(text)))
	}
}

func indent(text string) string { return strings.ReplaceAll(text, "\n", "\n    ") }

func place(step *results.Step) string {
	if step.Line == 0 {
		return step.File
	}
	return fmt.Sprintf("%s:%d", step.File, step.Line)
}

// Step prints what a person must not miss, and every step if that is asked for.
func (p printer) Step(step *results.Step) {
	at := place(step)
	if p.settings.Verbose && step.Via != "" {
		p.tell(fmt.Sprintf("%s: %s: %s (%s, %d ms)", at, step.Status, step.Said(), step.Via, step.DurationMS))
	} else if p.settings.Verbose {
		p.tell(fmt.Sprintf("%s: %s: %s", at, step.Status, step.Said()))
	}
	for _, heal := range step.Heals {
		if heal.Outcome == results.Healed { // the others are part of a failure
			p.tell(fmt.Sprintf("%s: healed: %s is now %s (confidence %.2f; kept if the test passes; `openqa heal undo %s`)",
				at, heal.Original, heal.Replacement, heal.Confidence, heal.ID))
		}
	}
	if step.Interpreted && step.Via == results.ViaAgent {
		p.tell(fmt.Sprintf("%s: please confirm that %q means:\n%s", at, step.Text, step.Plan.String()))
	}
	if step.Via == results.ViaJudge {
		p.tell(fmt.Sprintf("%s: judged by a model: %s", at, step.Text))
	}
	for _, warning := range step.Warnings {
		p.tell(at + ": warning: " + warning)
	}
	minor := 0
	for _, problem := range step.Problems {
		if !problem.Serious() {
			if minor++; minor > maxProblems {
				continue
			}
		}
		message, _, _ := strings.Cut(problem.Message, "\n")
		p.tell(fmt.Sprintf("%s: warning: %s: %.300s", at, problem.Kind, message))
	}
	if minor > maxProblems {
		p.tell(fmt.Sprintf("%s: warning: the report lists %d more problems of the page", at, minor-maxProblems))
	}
	for _, note := range step.Notes {
		if note.Text != "" {
			say(p, at+": "+indent(note.Text))
		}
	}
}

// Done prints how the test ended, and has `go test` agree.
func (p printer) Done(test *results.Test) {
	for _, warning := range test.Warnings {
		p.tell("warning: " + warning)
	}
	if test.NoChecks && test.Status != results.Failed {
		p.tell(fmt.Sprintf("%s:%d: warning: this test checks nothing", test.File, test.Line))
	}
	switch test.Status {
	case results.Passed:
	case results.Skipped:
		say(p, test.SkipReason)
		p.SkipNow()
	case results.Flaky:
		p.tell(fmt.Sprintf("flaky: it passed only at attempt %d, after\n%s", len(test.Earlier)+1, p.failures(test.FailedAttempt())))
		if p.settings.FailOnFlaky {
			say(p, "a flaky test fails under --fail-on-flaky")
			p.Fail()
		}
	default:
		say(p, p.failures(test.FailedAttempt()))
		if n := len(test.Earlier); n > 0 {
			say(p, fmt.Sprintf("none of its %d attempts passed", n+1))
		}
		p.Fail()
	}
	if test.Status != results.Passed {
		p.artifacts(test)
	}
}

func (p printer) artifacts(test *results.Test) {
	if test.Trace != "" {
		say(p, "trace: "+p.file(test.Trace))
	}
	if test.Video != "" {
		say(p, "video: "+p.file(test.Video))
	}
}

// failures describes an attempt's error and each of its failed steps.
func (p printer) failures(a results.Attempt) string {
	var parts []string
	told := false
	for i := range a.Steps {
		if step := &a.Steps[i]; step.Failure != nil {
			parts = append(parts, p.failure(step))
			told = told || strings.HasPrefix(a.Error, place(step)+": "+step.Failure.Error())
		}
	}
	if !told {
		parts = append([]string{a.Error}, parts...)
	}
	return strings.Join(parts, "\n")
}

func (p printer) failure(step *results.Step) string {
	text := place(step) + ": " + step.Text
	if step.Phase != "" {
		text += " (" + step.Phase + ")"
	}
	text += "\n" + step.Failure.Error()
	if step.Screenshot != "" {
		text += "\nscreenshot: " + p.file(step.Screenshot)
	}
	return indent(text)
}

// file returns a path that opens from anywhere, for one from the report folder.
func (p printer) file(name string) string {
	return filepath.Join(p.settings.ReportDir, filepath.FromSlash(name))
}
