package diagnose

import (
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/core/results"
)

func TestWhatKeptATestFromStartingIsNotBlamedOnTheApp(t *testing.T) {
	misspelt, relative, blank := failed(), failed(), failed(falseCheck("Hello", ""))
	misspelt.Unfinished, misspelt.Error = results.BadSpec, `tests/a.spec.yaml:5:5: unknown key "stepz"`
	relative.Unfinished, relative.Error = results.NotSetUp, "tests/a.spec.yaml:3: there is no base URL"
	blank.Steps[0].URL = "about:blank"
	run := &results.Run{Tests: []results.Test{misspelt, relative, blank, {Status: results.NotRun}}}
	Explain(run)
	for i, want := range []struct{ blame, summary string }{{Test, `: unknown key "stepz"`}, {Environment, "no base URL"}, {Environment, "no base URL"}} {
		if got := run.Tests[i].Cause; got.Blame != want.blame || !strings.Contains(got.Summary, want.summary) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	if cause := run.Tests[3].Cause; cause != nil {
		t.Errorf("a test that was not run has the cause %+v", cause)
	}
}

func TestAFixRunsTheTestAsItWasRun(t *testing.T) {
	run := &results.Run{
		BaseURL: origin, Frozen: true,
		Request: results.Request{URL: origin + "/?a&b", Options: []results.Option{{Flag: "device", Value: "Pixel 7"}}},
		Tests:   []results.Test{failed(falseCheck("Thanks", "Oops")), failed(results.Step{Status: results.Skipped, Unverified: "no model"})},
	}
	run.Tests[1].Line = 9
	Explain(run)
	given := " --url '" + origin + "/?a&b' --device='Pixel 7' "
	for i, want := range []string{":3" + given + "--frozen --headed --pause-on-failure", ":9" + given + "--frozen=false"} {
		if fix := run.Tests[i].Cause.Fix; !strings.HasSuffix(fix, "\nopenqa run tests/a.spec.yaml"+want) {
			t.Errorf("got %s", fix)
		}
	}
}
