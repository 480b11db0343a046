// Package qagodog lets a godog suite leave to openqa every step that it has no
// definition for, on a page that its own steps share.
package qagodog

import (
	"context"
	"errors"
	"regexp"
	"strings"
	"testing"

	"github.com/cucumber/godog"
	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/english/grammar"
	"github.com/openqa-go/openqa/internal/run/gotest"
	"github.com/openqa-go/openqa/internal/run/suite"
	"github.com/openqa-go/openqa/runtime"
)

// Register gives each scenario a fresh page, and adds a step that matches any
// text. Call it after adding your own steps, since godog takes the first match,
// and leave godog's Strict option off, which refuses a second match.
//
// Scenarios are reported with the specs' tests, and their recordings go beside
// the feature file. Of the options, only the first is read.
func Register(t testing.TB, sc *godog.ScenarioContext, options ...runtime.Options) {
	var o runtime.Options
	if len(options) > 0 {
		o = options[0]
	}
	sc.Before(func(ctx context.Context, pickle *godog.Scenario) (context.Context, error) {
		s := &scenario{}
		return context.WithValue(ctx, scenarioKey{}, s), s.begin(t, goTest(ctx, t), pickle, o)
	})
	sc.StepContext().Before(func(ctx context.Context, step *godog.Step) (context.Context, error) {
		of(ctx).step = step
		return ctx, nil
	})
	sc.StepContext().After(func(ctx context.Context, _ *godog.Step, status godog.StepResultStatus, _ error) (context.Context, error) {
		of(ctx).incomplete = of(ctx).incomplete || status != godog.StepPassed
		return ctx, nil
	})
	sc.Step(`^(?s)(.*)$`, func(ctx context.Context, text string) error { return of(ctx).run(text) })
	sc.After(func(ctx context.Context, _ *godog.Scenario, err error) (context.Context, error) {
		return ctx, of(ctx).end(err)
	})
}

// Page returns the page of the scenario that ctx belongs to, or nil if it has none.
func Page(ctx context.Context) playwright.Page {
	if tab := of(ctx).tab; tab != nil {
		return tab.Page()
	}
	return nil
}

type scenarioKey struct{}

type scenario struct {
	test       *gotest.Manual
	tab        *suite.Tab
	line       int         // the scenario's: godog does not tell a step's
	step       *godog.Step // the one in hand
	incomplete bool        // a step did not pass
}

func of(ctx context.Context) *scenario {
	if s, ok := ctx.Value(scenarioKey{}).(*scenario); ok {
		return s
	}
	return &scenario{}
}

// goTest names the subtest in which godog runs a scenario, or else t.
func goTest(ctx context.Context, t testing.TB) string {
	if name := godog.T(ctx).Name(); strings.HasPrefix(name, t.Name()+"/") {
		return name
	}
	return t.Name()
}

// lineSuffix ends the URI of a scenario that was picked by its line.
var lineSuffix = regexp.MustCompile(`:\d+$`)

func (s *scenario) begin(t testing.TB, goTest string, pickle *godog.Scenario, o runtime.Options) (err error) {
	heading := results.Test{File: gotest.FromRoot(t, lineSuffix.ReplaceAllString(pickle.Uri, "")), Name: pickle.Name, GoTest: goTest}
	if pickle.Location != nil {
		s.line = int(pickle.Location.Line)
	}
	heading.Line, heading.Tags = s.line, append(heading.Tags, o.Tags...)
	for _, tag := range pickle.Tags {
		heading.Tags = append(heading.Tags, strings.TrimPrefix(tag.Name, "@"))
	}
	if s.test = gotest.Begin(t, heading); s.test == nil {
		return godog.ErrSkip
	}
	s.tab, err = s.test.Tab(suite.TabOptions{URL: o.URL, Page: o.Page, Context: o.Context, Provider: o.Provider, Config: o.Config, Data: o.Data})
	return err
}

func (s *scenario) run(text string) error {
	switch {
	case s.tab == nil:
		return errors.New("this scenario has no page: a Before hook dropped its context")
	case s.step.Argument != nil:
		return errors.New("openqa would not read this step's table or doc string: give the step a definition, or run the feature with `openqa run`")
	}
	step := suite.Step{Line: s.line, Text: text}
	switch located := grammar.StatesLocation(text) || grammar.StatesPage(text); { // `I am on "/pots"` means what its keyword says
	case located && s.step.Type == "Context":
		step = suite.Step{Line: s.line, Action: text}
	case located && s.step.Type == "Outcome":
		step = suite.Step{Line: s.line, Verify: text}
	}
	_, err := s.test.Do(s.tab, step)
	return err
}

// end reports the scenario, and returns a failure that godog does not know of.
func (s *scenario) end(err error) error {
	if s.test == nil {
		return nil
	}
	own, why := results.Passed, ""
	switch {
	case err != nil && !errors.Is(err, godog.ErrSkip) && !errors.Is(err, godog.ErrPending):
		own, why = results.Failed, err.Error()
	case s.incomplete:
		own, why = results.Skipped, "a step was skipped or is pending"
	}
	test := s.test.Close(own, why)
	s.test = nil
	switch test.Status {
	case own:
		return nil
	case results.Skipped:
		return godog.ErrSkip
	default:
		return errors.New(test.Error)
	}
}
