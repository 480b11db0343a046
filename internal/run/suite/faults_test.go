package suite

import (
	"os"
	"testing"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/testconfig"
)

func TestAHungPageEndsOnlyItsTest(t *testing.T) {
	w := newWorld(t)
	w.settings.Workers = 1
	hang := code(3, func(_ testing.TB, page playwright.Page) { _, _ = page.Evaluate("() => { for (;;); }") })
	got := w.run(Spec{Tests: []Test{
		{Name: "hangs", Config: testconfig.Config{Timeout: 2 * time.Second}, Steps: []Step{hang}},
		{Name: "next", Steps: sees("Hello")},
	}})
	w.want(got["hangs"], results.Failed, "timeout")
	w.want(got["next"], results.Passed, "")
}

func TestTheAppDies(t *testing.T) {
	w := newWorld(t)
	w.settings.Workers = 1
	got := w.run(Spec{Tests: []Test{
		{Name: "in hand", Steps: []Step{code(1, func(testing.TB, playwright.Page) { w.app.Close() }), {Line: 2, Text: "Reload the page"}}},
		{Name: "next", Line: 5, Steps: sees("Hello")},
	}})
	w.want(got["in hand"], results.Failed, "a.spec.yaml:2: ")
	w.want(got["next"], results.Failed, w.app.URL)
}

func TestResultsThatCannotBeSavedFail(t *testing.T) {
	w := newWorld(t)
	w.options.RunID = "run"
	r := w.open()
	tests := r.Run(t.Context(), &Spec{File: "a", Tests: []Test{{Name: "x", Steps: []Step{code(1, func(testing.TB, playwright.Page) { _ = r.log.Close() })}}}})
	w.want(tests[0], results.Failed, "could not save results: ")
	w.want(tests[0], results.Failed, os.ErrClosed.Error())
}
