package diagnose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/prose"
	"github.com/openqa-go/openqa/internal/core/results"
)

// symptom says what the failure's reason alone shows. It always has an answer.
func (f *failure) symptom() *results.Cause {
	reason, headline := string(f.err.Reason), f.headline()
	// The page is part of the identity: one missing button on two pages is two causes.
	onPage := func(blame, summary, fix string) *results.Cause {
		return newCause(blame, summary, fix, reason, headline, f.err.Expected, f.err.Actual, idSegment.ReplaceAllString(pathOf(f.step.URL), "/N"))
	}
	anywhere := func(blame, summary, fix string) *results.Cause {
		return newCause(blame, summary, fix, reason, headline)
	}

	switch f.err.Reason {
	case fault.TargetLost:
		return f.lostTarget(onPage)
	case fault.Ambiguous:
		return onPage(Test, "The target is ambiguous: "+headline, f.narrow())
	case fault.Covered:
		if f.err.Actual == "" { // by no element, but by the browser's own dialog
			return onPage(Unclear, "The page is blocked: "+headline, f.watch(f.hint("")+" To look:"))
		}
		return onPage(App, "The target is covered: "+headline, f.watch("Mend the layout or, if a banner belongs there, close it in an earlier step. To look:"))
	case fault.NotReady:
		return onPage(Unclear, "The target cannot be used: "+headline, f.watch(f.hint("An earlier step may be missing.")+" To look:"))
	case fault.CheckFailed:
		if len(f.step.Plan) == 1 && f.step.Plan[0].Kind == plan.Mock {
			return anywhere(Unclear, "A mock did not fit the page's requests: "+headline, f.watch(f.hint("Either the app asks for something else now, or the mock misnames it.")+" To look:"))
		}
		if f.step.Interpreted {
			return onPage(Unclear, "A check failed, as a model interpreted it: "+headline,
				f.watch("Confirm that the step means this: "+f.step.Plan.String()+". To look:"))
		}
		return onPage(App, "A check failed: "+headline, f.watch("To stop at the check with the browser open:"))
	case fault.ToolFailed:
		if f.step.Via == results.ViaJudge {
			return onPage(Unclear, "A model judged this false: "+headline, f.watch("This is model-judged, so look for yourself:"))
		}
		return onPage(Unclear, "A tool or Go step failed: "+headline, f.watch(f.hint("")+" To stop there with the browser open:"))
	case fault.PageProblem:
		return onPage(App, "The page had an error: "+headline, f.watch("To stop there with the browser open:"))
	case fault.BrokenPage:
		return onPage(App, "The page did not work: "+headline, f.watch("To stop there with the browser open:"))
	case fault.NoEffect:
		return onPage(Unclear, "An action had no effect: "+headline, f.watch("Either the app or the step's data is wrong. To look:"))
	case fault.Unreachable:
		return anywhere(Environment, "A page did not load: "+headline, f.rerun(f.hint("Check that the app is up.")+" Then:"))
	case fault.Crashed:
		return newCause(Environment, "The browser or its page crashed: "+headline,
			f.rerun("This is often a lack of memory. Try one test at a time:", "--workers 1"), reason)
	case fault.TimedOut:
		return newCause(Unclear, fmt.Sprintf("The test ran out of time at “%s”", f.step.Text),
			snippet(fmt.Sprintf("If it is only slow, add this to the test at %s:%d:", f.test.File, f.test.Line), "slow: true"), reason, f.step.Text)
	case fault.Interrupted:
		return newCause(Environment, "The run was stopped before the test finished", snippet("To run what is left:", "openqa run --failed"), reason)
	case fault.Unresolved:
		return newCause(Test, "The step could not be worked out: "+headline,
			f.rerun(f.hint("Reword the step.")+" To have a model record it, with OPENQA_MODEL set:", "--frozen=false"), reason, f.step.Text)
	case fault.Model:
		return anywhere(Environment, "The model could not be used: "+headline, snippet(f.hint("Check the model's name and key."), "openqa doctor"))
	case fault.Forbidden, fault.Invalid:
		return anywhere(Test, "The step cannot be run as written: "+headline, f.rerun(f.hint("Correct "+f.place()+".")+" Then:"))
	}
	return f.withoutStep()
}

func (f *failure) lostTarget(cause func(blame, summary, fix string) *results.Cause) *results.Cause {
	if h := f.proposedHeal(); h != nil {
		return cause(Test, fmt.Sprintf("The page changed: %s now seems to be %s", h.Original, h.Replacement),
			f.rerun("If that is the same element, let the recording heal, and commit it:", "--frozen=false"))
	}
	return cause(Unclear, "An element is missing: "+f.headline(), f.watch("Either the app lost it or the step misnames it. To look:"))
}

func (f *failure) proposedHeal() *results.Heal {
	for i, h := range f.step.Heals {
		if h.Outcome == results.Proposed {
			return &f.step.Heals[i]
		}
	}
	return nil
}

// unfinished explains a test with no result. Any further lines of its error
// are what go said of its package.
func (f *failure) unfinished() *results.Cause {
	_, said, _ := strings.Cut(f.err.Message, "\n")
	switch {
	case f.test.Unfinished == results.NotBuilt:
		return newCause(Test, "The tests of "+f.test.Package+" did not build",
			snippet("Mend what the compiler names. To generate the tests again and see its errors:",
				"openqa generate && go vet "+shellWord("./"+f.test.Package)), "build", f.test.Package)
	case f.test.Unfinished == results.Died:
		return newCause(Unclear, "The test binary died: "+firstLine(said), f.rerun("To run it alone, with every step printed:", "--verbose"), "died", firstLine(said))
	case len(f.run.Errors) > 0:
		return newCause(Environment, "The run could not go on: "+firstLine(f.run.Errors[0]), snippet("To see what the machine lacks:", "openqa doctor"), "not-ready")
	}
	return newCause(Unclear, "The run ended before the test did",
		snippet("A panic, a kill or go test's own -timeout ends a run so. To run what is left:", "openqa run --failed"), "unfinished")
}

// withoutStep explains a failure that no step accounts for.
func (f *failure) withoutStep() *results.Cause {
	// The place differs from test to test; the cause is what follows it.
	headline := f.headline()
	if rest, ok := strings.CutPrefix(headline, f.test.File+":"); ok {
		headline = strings.TrimLeft(rest, "0123456789: ")
	}
	switch f.test.Unfinished {
	case "":
	case results.BadSpec:
		return newCause(Test, "The spec cannot be run as written: "+headline,
			snippet("Correct "+f.test.File+". To see all its errors:", "openqa generate"), "bad-spec", f.test.File)
	case results.NotSetUp:
		return newCause(Environment, "The project is not set up: "+headline,
			snippet("Supply what the error names. To check the rest of the set-up:", "openqa doctor"), "not-set-up", headline)
	default:
		return f.unfinished()
	}
	if c := networkCause(f.err.Message, f.run.BaseURL); c != nil {
		return c
	}
	return newCause(Unclear, headline, f.rerun("To run it alone, with every step printed:", "--verbose"), "other", headline)
}

// noBaseURL explains a step that failed because no page had been opened.
func (f *failure) noBaseURL() *results.Cause {
	onPage := []fault.Reason{fault.TargetLost, fault.CheckFailed, fault.Invalid}
	opened := slices.ContainsFunc(f.steps, func(step results.Step) bool { return step.URL != "about:blank" })
	if opened || f.run.BaseURL != "" || !slices.Contains(onPage, f.err.Reason) {
		return nil
	}
	return newCause(Environment, "There is no base URL, so the test ran on a blank page",
		snippet("Give --url, or put the app's address in openqa.yaml:", "url: http://localhost:3000"), "no-base-url")
}

// narrow offers an ambiguous step with its target picked by position.
func (f *failure) narrow() string {
	before, after, ok := strings.Cut(f.step.Text, `"`)
	if !ok || strings.Count(after, `"`) != 1 || f.usesPlaceholders() {
		return f.watch(`Say which one, with words such as: the first ..., or ... in the "Name" row. To look:`)
	}
	before = strings.TrimSuffix(before, "the ")
	return f.rewrite(`Best say where it is (in the "Name" row). If any match will do`, before+`the first "`+after)
}

// hint returns the failure's own hint as a sentence, or else otherwise.
func (f *failure) hint(otherwise string) string {
	hint := strings.TrimRight(prose.Line(f.err.Hint, 300), ".")
	if hint == "" {
		return otherwise
	}
	return "Hint: " + hint + "."
}
