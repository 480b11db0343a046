package runtime

import (
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/run/gotest"
	"github.com/openqa-go/openqa/internal/run/suite"
)

// Options adapt a [QA]. The zero value is a fresh page at the project's base URL.
type Options struct {
	// URL is the base URL, as a spec's `url` is. It is opened, unless Page is set.
	URL string

	// Page is one that the test already holds, and Context one in which to
	// open a page. Neither is closed, nor changed to suit Config.
	Page    playwright.Page
	Context playwright.BrowserContext

	// Provider is used instead of the model that the settings name.
	Provider Provider

	Config Config            // Retries and Serial do not apply: `go test` runs this test
	Data   map[string]string // values for {{placeholders}}
	Tags   []string          // for OPENQA_TAGS and the reports
}

// A QA runs English steps on one page of a hand-written test. The test is
// reported with the specs' tests, and its recordings go beside its file.
type QA struct {
	t    testing.TB
	test *gotest.Manual
	tab  *suite.Tab
}

// New returns a QA that lasts until t ends. A test may have several, such as
// one for each user. Of the options, only the first is read.
func New(t testing.TB, options ...Options) *QA {
	t.Helper()
	var o Options
	if len(options) > 0 {
		o = options[0]
	}
	test := gotest.Of(t, o.Tags)
	tab, err := test.Tab(suite.TabOptions{URL: o.URL, Page: o.Page, Context: o.Context, Provider: o.Provider, Config: o.Config, Data: o.Data})
	if err != nil {
		gotest.Stop(t, err)
	}
	return &QA{t: t, test: test, tab: tab}
}

// Step runs a step in plain English, and stops the test if it fails.
func (qa *QA) Step(text string) { qa.must(Step{Text: text}) }

// Verify is [QA.Step] for a check, however it is worded.
func (qa *QA) Verify(text string) { qa.must(Step{Verify: text}) }

// A Result is what came of an instruction. It holds no secrets.
type Result struct {
	Via        string // "recording", "grammar" or "agent"
	Plan       string // what was done and checked, in English
	Text       string // the agent's last words, which are no evidence
	Checks     int    // how many held
	ToolCalls  int
	Healed     bool
	Unverified string // why it could not be verified; the test then cannot pass
	Usage      Usage
}

// Try runs one instruction, and leaves a failure to the caller. The Result
// counts what was used even then.
func (qa *QA) Try(instruction string) (Result, error) {
	step, err := qa.do(Step{Text: instruction})
	result := Result{Via: string(step.Via), Plan: step.Plan.String(), Checks: step.Checks, Healed: step.Healed, Unverified: step.Unverified, Usage: step.Usage}
	for _, turn := range step.Exchange {
		switch turn.Role {
		case "call":
			result.ToolCalls++
		case "reply":
			result.Text = turn.Text
		}
	}
	return result, err
}

// Page returns the page that the next step will act on.
func (qa *QA) Page() playwright.Page { return qa.tab.Page() }

// Reset makes the agent forget the conversation so far. The page stays as it is.
func (qa *QA) Reset() { qa.tab.Reset() }

func (qa *QA) must(step Step) {
	if _, err := qa.do(step); err != nil {
		gotest.Stop(qa.t, err)
	}
}

func (qa *QA) do(step Step) (results.Step, error) {
	step.File, step.Line = qa.test.Caller()
	return qa.test.Do(qa.tab, step)
}
