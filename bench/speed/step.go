package main

import (
	"context"
	_ "embed"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/bench/internal/measure"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/page/browser"
	"github.com/openqa-go/openqa/internal/run/recording"
	"github.com/openqa-go/openqa/internal/run/session"
)

//go:embed stock.html
var stockPage string

// A step is one thing to do on stockPage, in English and by hand.
type step struct {
	text   string
	byHand func(playwright.Page) error
	clicks int
}

var (
	click = step{`Click the "Save draft" button`, func(page playwright.Page) error {
		return page.GetByRole("button", playwright.PageGetByRoleOptions{Name: "Save draft"}).Click()
	}, 1}
	clickInRow = step{`Click the "Add" button in the "Fern" row`, func(page playwright.Page) error {
		row := page.GetByRole("row", playwright.PageGetByRoleOptions{Name: "Fern"})
		return row.GetByRole("button", playwright.LocatorGetByRoleOptions{Name: "Add"}).Click()
	}, 1}
	fill = step{`Fill "Full name" with "Ada"`, func(page playwright.Page) error { return page.GetByLabel("Full name").Fill("Ada") }, 0}
	see  = step{`I see "Free delivery on Fridays"`, func(page playwright.Page) error {
		return playwright.NewPlaywrightAssertions().Locator(page.GetByText("Free delivery on Fridays")).ToBeVisible()
	}, 0}
	enabled = step{`The "Save draft" button is enabled`, func(page playwright.Page) error {
		button := page.GetByRole("button", playwright.PageGetByRoleOptions{Name: "Save draft"})
		return playwright.NewPlaywrightAssertions().Locator(button).ToBeEnabled()
	}, 0}
)

var kinds = []struct {
	name  string
	steps []step
}{
	{"click", []step{click, clickInRow}},
	{"fill", []step{fill}},
	{"check", []step{see, enabled}},
	{"mix", []step{fill, click, see, clickInRow, enabled}},
}

// A stepper runs steps on stockPage, in one browser.
type stepper struct {
	pool     *browser.Pool
	url      string
	settings *settings.Settings
}

func (b *bench) step(ctx context.Context) error {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, stockPage) }))
	defer server.Close()
	s := &stepper{pool: browser.NewPool(browser.Options{Path: os.Getenv("OPENQA_BROWSER_PATH")}), url: server.URL}
	defer s.pool.Close()
	s.settings = &settings.Settings{Root: b.dir, TestsDir: b.dir, ReportDir: filepath.Join(b.dir, "reports"), StateDir: filepath.Join(b.dir, "state")}

	var trials []*measure.Trial
	var rows []measure.Row
	for _, kind := range kinds {
		steps := make([]step, b.size)
		for i := range steps {
			steps[i] = kind.steps[i%len(kind.steps)]
		}
		byHand := s.trial(ctx, "playwright-go", steps, s.byHand)
		grammar := s.trial(ctx, kind.name+", by grammar", steps, s.inEnglish(ctx, nil))
		replayed := s.trial(ctx, kind.name+", replayed", steps, s.inEnglish(ctx, recording.Open(s.settings)))
		trials = append(trials, byHand, grammar, replayed)
		rows = append(rows, measure.Row{Work: grammar, Beside: byHand, Goal: 1.1}, measure.Row{Work: replayed, Beside: byHand, Goal: 1.1})
	}
	if err := measure.Interleave(b.rounds, trials...); err != nil {
		return err
	}
	return measure.Print(os.Stdout, fmt.Sprintf("One step of %d in a row, %d rounds", b.size, b.rounds), rows...)
}

// A way opens stockPage, and returns how to do a step there and what to do after the last.
type way func(playwright.Page) (do func(step) error, finish func() error, err error)

// trial times steps on a fresh page. Afterwards it sees that the clicks arrived.
func (s *stepper) trial(ctx context.Context, name string, steps []step, start way) *measure.Trial {
	var open *browser.Context
	var do func(step) error
	var finish func() error
	return &measure.Trial{Name: name, Units: len(steps), Prepare: func() (err error) {
		if open, err = s.pool.NewContext(ctx, browser.ContextOptions{}); err != nil {
			return err
		}
		if do, finish, err = start(open.Page); err != nil {
			return err
		}
		return do(see) // loads either side's scripts
	}, Run: func() error {
		for _, step := range steps {
			if err := do(step); err != nil {
				return fmt.Errorf("%s: %w", step.text, err)
			}
		}
		return nil
	}, Finish: func() error {
		defer open.Close()
		clicks := 0
		for _, step := range steps {
			clicks += step.clicks
		}
		if err := playwright.NewPlaywrightAssertions().Locator(open.Page.Locator("output")).ToHaveText(strconv.Itoa(clicks)); err != nil {
			return err
		}
		return finish()
	}}
}

func (s *stepper) byHand(page playwright.Page) (func(step) error, func() error, error) {
	_, err := page.Goto(s.url)
	return func(step step) error { return step.byHand(page) }, func() error { return nil }, err
}

// inEnglish runs steps as a test does. With a store, the first round records them.
func (s *stepper) inEnglish(ctx context.Context, store *recording.Store) way {
	return func(page playwright.Page) (func(step) error, func() error, error) {
		test := session.New(session.Options{Page: page, Settings: s.settings, BaseURL: s.url, Store: store})
		do := func(step step) error {
			result := test.Run(ctx, session.Step{Key: recording.Key{File: "stock.spec.yaml", Scope: "Stock", Step: step.text}})
			if result.Failure != nil {
				return result.Failure
			}
			return nil
		}
		return do, func() error { return test.Finish(true) }, do(step{text: "Go to /"})
	}
}
