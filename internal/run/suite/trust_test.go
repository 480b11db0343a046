package suite

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/testconfig"
	"github.com/openqa-go/openqa/internal/testkit/modeltest"
)

// lock returns the recordings of the spec that world.run runs.
func (w *world) lock() string {
	data, _ := os.ReadFile(filepath.Join(w.settings.Root, "a.lock.yaml"))
	return string(data)
}

func TestAnUnverifiedStepNeverPasses(t *testing.T) {
	w := newWorld(t)
	judged := Step{Line: 5, Judge: "The page is pretty"}
	spec := Spec{AfterEach: w.notes("after"), Tests: []Test{
		{Name: "unverified", Steps: append([]Step{judged}, sees("Hello")...)},
		{Name: "and false", Steps: append([]Step{judged}, fails(6)...)},
	}}
	got := w.run(spec)
	w.want(got["unverified"], results.Skipped, "a.spec.yaml:5: could not be verified")
	w.want(got["and false"], results.Failed, "a.spec.yaml:6: no good")
	w.wantDiary("after", "after")
	if step := got["unverified"].Steps[0]; step.Status != results.Skipped {
		t.Errorf("the step is %s", step.Status)
	}

	w.want(w.run(Spec{BeforeAll: []Step{judged}, Tests: []Test{{Name: "a", Steps: sees("Hello")}}})["a"], results.Skipped, "could not be verified")

	spec.Tests = spec.Tests[:1]
	for _, setting := range []*bool{&w.settings.Strict, &w.settings.Frozen} {
		*setting = true
		w.want(w.run(spec)["unverified"], results.Failed, "fails a strict or frozen run")
		*setting = false
	}
}

func TestAnInterpretedCheckIsRecordedOnlyIfTheHooksPassToo(t *testing.T) {
	w := newWorld(t)
	w.options.Provider = modeltest.New(func(turn *modeltest.Turn) {
		turn.Call("browser_verify_text_visible", modeltest.Args{"text": "Hello"})
		turn.Call("finish", modeltest.Args{"ok": true, "reason": "it greets"})
	})
	spec := Spec{AfterEach: fails(9), Tests: []Test{{Name: "a", Steps: []Step{{Line: 2, Text: "The visitor is greeted"}}}}}
	if w.want(w.run(spec)["a"], results.Failed, "a.spec.yaml:9: no good"); w.lock() != "" {
		t.Errorf("a failed test was recorded:\n%s", w.lock())
	}

	w.options.Provider, spec.AfterEach = nil, nil // the draft serves
	w.want(w.run(spec)["a"], results.Passed, "")
	w.settings.Frozen = true
	got := w.run(spec)["a"]
	if w.want(got, results.Passed, ""); !got.Steps[0].Interpreted || got.Steps[0].Via != results.ViaRecording || got.NoChecks {
		t.Errorf("the replay was %+v", got)
	}
}

func TestTheReviewFailsTheStepThatItRefuses(t *testing.T) {
	w := newWorld(t)
	model := modeltest.New(func(turn *modeltest.Turn) {
		turn.Call("browser_verify_text_visible", modeltest.Args{"text": "Hello"})
		turn.Call("finish", modeltest.Args{"ok": true})
	})
	model.Refuse = func(string) string { return "a greeting is no receipt" }
	w.options.Provider = model
	got := w.run(Spec{Tests: []Test{{Name: "a", Steps: []Step{{Line: 2, Text: "The visitor has been given a receipt"}, {Line: 3, Text: `I see "Hello"`}}}}})["a"]
	w.want(got, results.Failed, "a.spec.yaml:2: the review refused what the agent did: a greeting is no receipt")
	if got.Steps[0].Status != results.Failed || got.Steps[1].Status != results.Passed || w.lock() != "" {
		t.Errorf("the steps were %+v, and the lock file is:\n%s", got.Steps, w.lock())
	}
}

func TestAHealIsKeptOnlyIfTheTeardownPassesToo(t *testing.T) {
	w := newWorld(t)
	label := "Sign in"
	rename := code(1, func(t testing.TB, page playwright.Page) {
		if _, err := page.Evaluate(`text => { document.querySelector("button").textContent = text }`, label); err != nil {
			t.Fatal(err)
		}
	})
	spec := Spec{
		Config:   testconfig.Config{Wait: time.Second},
		Fixtures: []Fixture{{Name: "page", Setup: []Step{rename}}},
		Tests:    []Test{{Name: "a", Use: []string{"page"}, Steps: []Step{{Line: 2, Text: `Click the "Sign in" button`}}}},
	}
	w.want(w.run(spec)["a"], results.Passed, "")
	recorded := w.lock()

	label, spec.Fixtures[0].Teardown = "Log in", fails(9)
	got := w.run(spec)["a"]
	w.want(got, results.Failed, "a.spec.yaml:9: no good")
	if heals := got.Steps[1].Heals; len(heals) != 1 || heals[0].Outcome != results.Reverted || w.lock() != recorded {
		t.Errorf("the heals are %+v, and the recordings\n%s", heals, w.lock())
	}

	spec.Fixtures[0].Teardown = nil
	got = w.run(spec)["a"]
	if w.want(got, results.Passed, ""); !got.Steps[1].Healed || !strings.Contains(w.lock(), "Log in") {
		t.Errorf("the step is %+v, and the recordings\n%s", got.Steps[1], w.lock())
	}
}

func TestGoTestSaysThatItStartsNoServer(t *testing.T) {
	w := newWorld(t)
	w.app.Close()
	w.settings.Server.Command = "npm start"
	w.want(w.run(Spec{Tests: []Test{{Name: "a", Steps: sees("Hello")}}})["a"], results.Failed, "plain `go test` does not start the `server`")
}

func TestAFrozenRunRefusesAnOnlyInAnotherPackage(t *testing.T) {
	w := newWorld(t)
	spec := Spec{HiddenBy: "b.spec.yaml", Tests: []Test{{Name: "a", Skip: "another is marked only", Steps: sees("Hello")}}}
	w.want(w.run(spec)["a"], results.Skipped, "marked only")
	w.settings.Frozen = true
	w.want(w.run(spec)["a"], results.Failed, "b.spec.yaml: `only` would hide this test")
}
