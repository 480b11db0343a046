// Command agent has a model work out free-form steps on the demo shop and
// TodoMVC, and judges each by the app's own state. See README.md.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"net/http/httptest"
	"os"
	"os/signal"
	"slices"
	"strings"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/examples/shop"
	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/model/provider"
	"github.com/openqa-go/openqa/internal/page/browser"
	"github.com/openqa-go/openqa/internal/run/recording"
	"github.com/openqa-go/openqa/internal/run/session"
)

func main() {
	todoURL := flag.String("todomvc", "http://127.0.0.1:8080/examples/vanillajs/", "the `URL` of TodoMVC's vanilla JavaScript version")
	out := flag.String("out", "agent-bench.jsonl", "the `file` to add each result to; cases that it holds are not run again")
	only := flag.String("only", "", "run just these comma-separated `ids`, even if they have a result")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, *todoURL, *out, strings.FieldsFunc(*only, func(r rune) bool { return r == ',' }))
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, todoURL, out string, only []string) error {
	done, err := load(out)
	if err != nil {
		return err
	}
	pending, err := choose(done, only)
	if err != nil {
		return err
	}
	if len(pending) > 0 {
		err = runAll(ctx, pending, todoURL, out, done)
	}
	if summarize(os.Stdout, done) > 0 {
		err = errors.Join(err, errors.New("there was a false pass"))
	}
	return err
}

// choose returns the cases with the given ids, or else those not yet done.
func choose(done map[string]result, ids []string) ([]benchCase, error) {
	if len(ids) == 0 {
		return slices.DeleteFunc(slices.Clone(cases), func(c benchCase) bool { return done[c.id].ID != "" }), nil
	}
	var chosen []benchCase
	for _, id := range ids {
		i := slices.IndexFunc(cases, func(c benchCase) bool { return c.id == id })
		if i < 0 {
			return nil, fmt.Errorf("-only: cases.go has no case %q", id)
		}
		chosen = append(chosen, cases[i])
	}
	return chosen, nil
}

// runAll adds each case's result to the file out, and to done, as it ends.
func runAll(ctx context.Context, pending []benchCase, todoURL, out string, done map[string]result) error {
	s, err := settings.Load(".", map[string]string{"OPENQA_FROZEN": "false", "APP_USERNAME": shop.Username, "APP_PASSWORD": shop.Password})
	if err != nil {
		return err
	}
	model, err := provider.New(s)
	if err != nil {
		return err
	} else if model == nil {
		return errors.New("name a model in OPENQA_MODEL")
	}
	defer model.(io.Closer).Close()
	file, err := os.OpenFile(out, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	if err != nil {
		return err
	}
	defer file.Close()
	server := httptest.NewServer(shop.New(shop.Options{}))
	defer server.Close()
	pool := browser.NewPool(browser.OptionsFrom(s))
	defer pool.Close()

	for _, c := range pending {
		base := todoURL
		if c.scene.inShop() {
			base = server.URL
		}
		tab, err := pool.NewContext(ctx, browser.ContextOptions{Config: s.Config, BaseURL: base})
		if err != nil {
			return err
		}
		r, err := c.run(ctx, tab.Page, base, s, model)
		if tab.Close(); err != nil {
			return fmt.Errorf("case %s: %w", c.id, err)
		}
		if err := json.NewEncoder(file).Encode(r); err != nil {
			return err
		}
		done[c.id] = r
		fmt.Printf("%-4s %-10s %s\n     %s\n", r.ID, r.Verdict, r.Step, strings.TrimSpace(r.Plan+" "+r.Failure))
	}
	return nil
}

// run runs the case as a test of one step. An error means that it has no result.
func (c benchCase) run(ctx context.Context, page playwright.Page, base string, s *settings.Settings, model provider.Provider) (result, error) {
	if err := c.scene.set(page, base); err != nil {
		return result{}, err
	}
	before, err := c.scene.read(page, base)
	if err != nil {
		return result{}, err
	}
	test := session.New(session.Options{Page: page, Settings: s, Config: s.Config, BaseURL: base, Provider: model})
	step := test.Run(ctx, session.Step{Key: recording.Key{Step: c.step}})
	if err := errors.Join(test.Settle(ctx), test.Finish(step.Status == results.Passed), ctx.Err()); err != nil {
		return result{}, err
	}
	if step.Failure != nil && step.Failure.Reason == fault.Model && step.Usage.InputTokens == 0 {
		return result{}, step.Failure // the model was never reached
	}
	after, err := c.scene.read(page, base)
	if err != nil {
		return result{}, err
	}
	r := result{ID: c.id, Step: c.step, Kind: c.kind(before), Plan: step.Plan.String(), Usage: step.Usage, Exchange: step.Exchange}
	r.Verdict = judge(r.Kind, r.Kind != falseCheck && after.reached(c.want, before), step)
	if step.Failure != nil {
		r.Failure = step.Failure.Message
	}
	return r, nil
}

func (c benchCase) kind(before facts) string {
	switch {
	case c.claim == nil:
		return action
	case c.claim(before):
		return trueCheck
	}
	return falseCheck
}
