package explore

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/compile/specfiles"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/page/browser"
	"github.com/openqa-go/openqa/internal/run/recording"
	"github.com/openqa-go/openqa/internal/run/suite"
)

// DraftSettings returns a copy of s for runs of specs that are not the project's yet.
// They test the app at baseURL, select every test, ask no model, and keep their
// state and artifacts in dir.
func DraftSettings(s *settings.Settings, baseURL, dir string) *settings.Settings {
	c := *s
	c.URLOverride, c.StateDir, c.ReportDir = baseURL, filepath.Join(dir, "state"), filepath.Join(dir, "reports")
	c.Model, c.Tags, c.Grep, c.Shard, c.RunID = "", "", "", "", ""
	c.Projects, c.Chosen = nil, nil // a draft is tried once, in the browser that explored
	c.NoHeal, c.Rerecord, c.PauseOnFailure, c.Trace, c.Video = true, false, false, false, false
	c.Frozen, c.Strict, c.Override.Retries = false, false, new(0)
	c.Workers *= 2 // much of a proof is waiting for a check to fail
	return &c
}

// useGivenLogin takes up the fixture or the saved state that the Options name.
func (x *explorer) useGivenLogin(ctx context.Context) error {
	switch {
	case x.options.Use != "":
		return x.useFixture(ctx, x.options.Use)
	case x.options.StatePath != "":
		return x.useState(x.options.StatePath)
	}
	return nil
}

func (x *explorer) useState(path string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return usagef("--state: %v", err)
	}
	var state playwright.StorageState
	if json.Unmarshal(data, &state) != nil || len(state.Cookies)+len(state.Origins) == 0 {
		return usagef("--state: %s holds no browser state: it takes the JSON of Playwright's storage state", path)
	}
	x.state = path
	if rel, err := filepath.Rel(x.settings.Root, path); err == nil && filepath.IsLocal(rel) {
		path = rel
	}
	load := Step{Tool: "load_state", With: map[string]any{"file": filepath.ToSlash(path)}}
	x.result.Fixture = &Fixture{Name: fixtureName, Setup: []Step{load}}
	x.note("The tests load their login from %s: keep that file out of version control.", path)
	return nil
}

// useFixture runs a test that uses the fixture and saves the browser's state.
// That test lasts as long as the explorer, so that the teardown comes last.
func (x *explorer) useFixture(ctx context.Context, name string) error {
	quoted, _ := json.Marshal(name) // a string always encodes
	spec, err := specfiles.ParseSuite(x.settings, "--use.spec.yaml", fmt.Appendf(nil, "tests:\n  - name: Explore\n    use: [%s]\n    steps: [Reload]\n", quoted))
	if err != nil {
		return usagef("--use %s takes a fixture of a *.shared.yaml file:\n%v", name, err)
	}
	s := DraftSettings(x.settings, x.result.BaseURL, x.scratch)
	s.Frozen, s.Override.Timeout = true, 24*time.Hour
	runner, err := suite.Open(s, suite.Options{Pool: x.options.Pool, Store: recording.Frozen(x.settings)})
	if err != nil {
		return err
	}
	state := filepath.Join(x.scratch, "login.json")
	landed, release, ended := make(chan string, 1), make(chan struct{}), make(chan []results.Test, 1)
	spec.Tests[0].Steps = []suite.Step{{Text: "explore", Go: func(t testing.TB, page playwright.Page) {
		t.Helper()
		if err := browser.SaveState(ctx, page.Context(), state); err != nil {
			t.Fatal(err)
		}
		landed <- page.URL()
		<-release
	}}}
	// The fixture's last click may still be on its way.
	spec.Tests[0].Steps = slices.Insert(spec.Tests[0].Steps, 0, suite.Step{Text: "Wait for the page to load"})
	go func() {
		defer runner.Close()
		ended <- runner.Run(ctx, spec)
	}()
	select {
	case address := <-landed:
		x.closers = append(x.closers, func() { close(release); <-ended })
		if x.state, x.result.Fixture = state, (&Fixture{Name: name}); x.isOwn(address) && !x.secrets.Credentials("").In(address) {
			x.landing = address
		}
		return nil
	case tests := <-ended:
		close(release)
		return fmt.Errorf("the fixture %q did not run to its end: %s%s", name, tests[0].Error, tests[0].SkipReason)
	}
}
