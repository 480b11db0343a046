package dashboard

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/report/report"
	"github.com/openqa-go/openqa/internal/testkit/browsertest"
	"github.com/openqa-go/openqa/internal/testkit/modeltest"
)

var expect = playwright.NewPlaywrightAssertions(120_000)

// A window shows a rig's screens, for what a spec cannot say: styles, several
// windows at once, and answers that come late.
type window struct {
	playwright.Page
	r *rig
}

func (r *rig) open(screen string) window {
	return window{browsertest.Page(r.t), r}.visit(screen)
}

// another opens a second window of the same browser.
func (w window) another(screen string) window {
	page, err := w.Context().NewPage()
	must(w.r.t, err)
	return window{page, w.r}.visit(screen)
}

func (w window) visit(screen string) window {
	w.SetDefaultTimeout(120_000)
	w.SetDefaultNavigationTimeout(120_000)
	_, err := w.Goto(w.r.URL(w.r.hostPort) + "#/" + screen)
	must(w.r.t, err)
	return w
}

func (w window) named(role, name string) playwright.Locator {
	return w.GetByRole(playwright.AriaRole(role), playwright.PageGetByRoleOptions{Name: name, Exact: new(true)})
}

func (w window) click(role, name string) {
	w.r.t.Helper()
	must(w.r.t, w.named(role, name).Click())
}

func (w window) fill(label, text string) {
	w.r.t.Helper()
	must(w.r.t, w.GetByLabel(label).Fill(text))
}

func (w window) holds(label, text string) {
	w.r.t.Helper()
	must(w.r.t, expect.Locator(w.GetByLabel(label)).ToHaveValue(text))
}

func (w window) shows(texts ...string) {
	w.r.t.Helper()
	for _, text := range texts {
		must(w.r.t, expect.Locator(w.Locator("main")).ToContainText(text))
	}
}

// record adds a run as the command line would.
func (r *rig) record(id string, tests ...results.Test) {
	s, err := r.settings(nil)
	must(r.t, err)
	must(r.t, report.Finish(r.t.Context(), s, &results.Run{ID: id, Started: time.Now(), Tests: tests}))
}

func TestTheRunFormKeepsItsInputAndShowsEverySpec(t *testing.T) {
	specs := map[string]string{}
	for i := range 30 {
		specs[fmt.Sprintf("tests/s%02d.spec.yaml", i)] = plainSpec
	}
	w := newRig(t, specs).open("run")
	w.fill("Base URL", "http://localhost:4000")
	must(t, w.GetByLabel("s03.spec.yaml").Uncheck())
	w.click("link", "History")
	w.click("link", "Run")
	w.holds("Base URL", "http://localhost:4000")
	if cut, err := w.Locator(".picks").Evaluate("list => list.scrollHeight > list.clientHeight", nil); err != nil || cut != false {
		t.Errorf("the list is cut off: %v, %v", cut, err)
	}

	button, colour := w.named("button", "Run 29 specs"), "button => getComputedStyle(button).backgroundColor"
	resting, err := button.Evaluate(colour, nil)
	must(t, err)
	must(t, button.Hover())
	must(t, expect.Locator(button).ToHaveCSS("background-color", resting))
}

func TestCancelWorksInTheEighthWindow(t *testing.T) {
	r := newRig(t, nil)
	r.occupy()
	screen := "run/" + r.start("")
	first := r.open(screen)
	last := first
	for range 7 {
		last.shows("Waiting for its turn")
		last = last.another(screen)
	}
	last.click("button", "Cancel")
	first.shows("Cancelled")
}

func TestHistoryAndInsightsShowWhatHappenedElsewhere(t *testing.T) {
	r := newRig(t, map[string]string{"reports/healing_stats.json": "[{"})
	w := r.open("history")
	w.shows("No runs yet")
	failed := results.Step{Text: "Pay", Status: results.Failed, Failure: fault.New(fault.CheckFailed, "the till was slow")}
	r.record("1", results.Test{File: "a", Name: "Pays", Status: results.Passed})
	r.record("2", results.Test{File: "a", Name: "Pays", Status: results.Flaky, Earlier: []results.Attempt{{Error: "slow", Steps: []results.Step{failed}}}})
	w.click("link", "1 test passed, 1 only on a retry")
	w.shows("Attempt 1 failed", "the till was slow")
	w.click("link", "Insights")
	w.shows("retried or flipped in 1 of 2 runs", "healing_stats.json")
}

func TestTheEditorLosesNoText(t *testing.T) {
	const name = "tests/a.spec.yaml"
	r := newRig(t, map[string]string{name: plainSpec})
	w := r.open("lab/spec/" + name)

	t.Log("Discard")
	w.fill("Spec source", "name: Slip")
	w.click("button", "Discard")
	w.holds("Spec source", plainSpec)

	t.Log("Save and run, after a change on disk")
	r.write(name, "name: Theirs")
	w.click("button", "Save and run")
	w.shows("has changed on disk")
	r.expect("GET /api/runs", "", 200, `{"runs":[]}`)
	w.click("button", "Discard my edits")

	t.Log("a moved file, in a new tab")
	w.fill("Spec source", "name: Mine")
	must(t, os.Rename(filepath.Join(r.root, name), filepath.Join(r.root, "tests/moved.spec.yaml")))
	w = w.another("lab")
	w.click("link", name)
	w.holds("Spec source", "name: Mine")

	t.Log("typing during a save")
	saving, typed := make(chan bool, 1), make(chan bool)
	must(t, w.Route("**/api/specs/tests/mine.spec.yaml", func(route playwright.Route) {
		if route.Request().Method() == http.MethodPut {
			saving <- true
			<-typed
		}
		_ = route.Continue() // a save that never arrives fails below
	}))
	w.fill("Save as", "tests/mine.spec.yaml")
	w.click("button", "Save")
	<-saving
	w.fill("Spec source", "name: Mine, and more")
	close(typed)
	must(t, w.named("heading", "mine.spec.yaml").WaitFor())
	w.holds("Spec source", "name: Mine, and more")
}

func TestThePlaywrightTabNamesWhatItLacks(t *testing.T) {
	w := newRig(t, map[string]string{"tests/a.spec.yaml": plainSpec}).open("lab/spec/tests/a.spec.yaml")
	w.click("tab", "Playwright")
	w.click("button", "Run and export")
	w.shows("1 step could not be exported", "tests/a.spec.yaml:4", "could not be loaded")
}

func TestForgettingAKeySavesNothingElse(t *testing.T) {
	ownConfigFolder(t)
	must(t, settings.Save(map[string]string{"OPENAI_API_KEY": "dummy-key"}))
	w := newRig(t, nil).open("settings")
	w.fill("Anthropic API key", "half-ty")
	w.click("button", "Forget it")
	w.shows("Forgotten")
	w.holds("Anthropic API key", "half-ty")
	if saved, err := settings.Saved(); err != nil || len(saved) > 0 {
		t.Errorf("saved %v, %v", saved, err)
	}
}

func TestErrorsPointAtTheScreensOwnFields(t *testing.T) {
	ownConfigFolder(t)
	t.Setenv("OPENQA_AGENT_PATH", modeltest.AgentPath(t))
	w := newRig(t, nil).open("lab")
	pointsHere := func(text string) {
		t.Helper()
		w.shows(text)
		if said, _ := w.Locator(".notice.fail").InnerText(); strings.Contains(said, "--model") || strings.Contains(said, ".env") {
			t.Errorf("it says: %s", said)
		}
	}
	w.fill("Scenario", "do something clever")
	w.fill("Start at", "http://127.0.0.1:1")
	w.click("button", "Write and try it")
	pointsHere("the model field")

	model := modeltest.Serve(t, modeltest.Compatible, modeltest.Replies(modeltest.Reply{Status: http.StatusUnauthorized, Text: "bad key"}))
	must(t, settings.Save(model.Vars()))
	w.click("link", "Settings")
	w.click("button", "Save and test the connection")
	pointsHere("in Settings")
}
