// Nodered records flow.yaml on an old Node-RED and replays it, with no model,
// on a new one. It prints what became of each step's target.
//
//	APP_USERNAME=... APP_PASSWORD=... go run ./bench/nodered OLD_URL NEW_URL
//
// Both must be fresh, throwaway instances with a login: the flow deploys a node.
package main

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/mxschmitt/playwright-go"
	"gopkg.in/yaml.v3"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/core/testconfig"
	"github.com/openqa-go/openqa/internal/page/browser"
	"github.com/openqa-go/openqa/internal/run/recording"
	"github.com/openqa-go/openqa/internal/run/session"
)

var (
	//go:embed flow.yaml
	flowYAML []byte
	//go:embed witness.js
	witness string
)

type step struct{ Step, Is, Instead string }

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: nodered OLD_URL NEW_URL")
		os.Exit(2)
	}
	if err := measure(context.Background(), os.Args[1], os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, "nodered:", err)
		os.Exit(1)
	}
}

func measure(ctx context.Context, oldURL, newURL string) error {
	var flow []step
	if err := yaml.Unmarshal(flowYAML, &flow); err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "nodered")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	s, err := settings.Load(dir, map[string]string{"OPENQA_FROZEN": "false"})
	if err != nil {
		return err
	}
	err = visit(ctx, s, oldURL, func(test *session.Session) error {
		for _, st := range flow {
			if failure := test.Run(ctx, keyed("flow", st.Step)).Failure; failure != nil {
				return fmt.Errorf("recording %s: %w", st.Step, failure)
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return visit(ctx, s, newURL, func(test *session.Session) error {
		count := map[string]int{}
		for _, st := range flow {
			fate, err := replay(ctx, test, st)
			if err != nil {
				return fmt.Errorf("replaying %s: %w", st.Step, err)
			}
			count[fate]++
		}
		fmt.Printf("%d held, %d healed, %d refused, %d unusable, %d wrong\n",
			count["held"], count["healed"], count["refused"], count["unusable"], count["wrong"])
		if count["wrong"] > 0 {
			return errors.New("a step touched a wrong element")
		}
		return nil
	})
}

// visit runs a test on a fresh page at url.
func visit(ctx context.Context, s *settings.Settings, url string, test func(*session.Session) error) error {
	c, err := browser.ProcessPool(browser.OptionsFrom(s)).NewContext(ctx, browser.ContextOptions{})
	if err != nil {
		return err
	}
	defer c.Close()
	if err := c.Page.AddInitScript(playwright.Script{Content: &witness}); err != nil {
		return err
	}
	one := session.New(session.Options{
		Page: c.Page, Settings: s, BaseURL: url, Store: recording.Open(s),
		Config: testconfig.Config{Wait: 10 * time.Second, Timeout: 10 * time.Minute},
	})
	if failure := one.Open(ctx, url).Failure; failure != nil {
		return failure
	}
	err = test(one)
	return errors.Join(err, one.Finish(err == nil))
}

func keyed(scope, text string) session.Step {
	return session.Step{Key: recording.Key{File: "flow.yaml", Scope: scope, Step: text}}
}

// replay runs a step and judges it by the element that it touched. After a
// refusal it does the step by selector, so that the later ones are measured too.
func replay(ctx context.Context, test *session.Session, st step) (fate string, err error) {
	if _, err := test.Page().Evaluate(`is => { sessionStorage.meant = is; sessionStorage.touched = "" }`, st.Is); err != nil {
		return "", err
	}
	result := test.Run(ctx, keyed("flow", st.Step))
	if err := test.Settle(ctx); err != nil {
		return "", err
	}
	touched, err := test.Page().Evaluate(`sessionStorage.touched`)
	if err != nil {
		return "", err
	}
	switch {
	case touched == "wrong", result.Status == results.Passed && touched != "right":
		fate = "wrong"
	case result.Status != results.Passed && len(result.Heals) == 0:
		return "", result.Failure
	case result.Status != results.Passed && result.Heals[len(result.Heals)-1].Outcome == results.Healed:
		fate = "unusable" // accepted, but the action could not be done on it
	case result.Status != results.Passed:
		fate = "refused"
	case result.Healed:
		fate = "healed"
	default:
		fate = "held"
	}
	fmt.Printf("%-8s %s\n", fate, st.Step)
	for _, h := range result.Heals {
		fmt.Printf("           %s -> %s (%.2f: %s)\n", h.Original, h.Replacement, h.Confidence, h.Reasoning)
	}
	if result.Status != results.Passed {
		if failure := test.Run(ctx, keyed("instead", fmt.Sprintf(cmp.Or(st.Instead, `Click "%s"`), st.Is))).Failure; failure != nil {
			return "", failure
		}
	}
	return fate, nil
}
