package suite

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/source"
	"github.com/openqa-go/openqa/internal/core/testconfig"
	"github.com/openqa-go/openqa/internal/page/browser"
	"github.com/openqa-go/openqa/internal/run/runlog"
)

func TestOrderOfHooksAndFixtures(t *testing.T) {
	w := newWorld(t)
	w.settings.Workers = 1
	got := w.run(Spec{
		BeforeAll: w.notes("beforeAll"), BeforeEach: w.notes("beforeEach"), AfterEach: w.notes("afterEach"), AfterAll: w.notes("afterAll"),
		Fixtures: []Fixture{
			{Name: "a", Setup: w.notes("+a"), Teardown: w.notes("-a")},
			{Name: "b", Setup: w.notes("+b"), Teardown: append(w.notes("-b"), fails(9)...)},
			{Name: "bad", Setup: fails(5), Teardown: w.notes("-bad")},
		},
		Tests: []Test{
			{Name: "skipped", Skip: "not today", Use: []string{"a"}, Steps: w.notes("skipped")},
			{Name: "fails", Use: []string{"a", "b"}, Steps: append(fails(7), w.notes("too far")...)},
			{Name: "bad setup", Use: []string{"bad", "a"}, Steps: w.notes("too far")},
			{Name: "bad teardown", Use: []string{"b"}, Steps: w.notes("body")},
		},
	})
	w.wantDiary("beforeAll", "+a", "+b", "beforeEach", "afterEach", "-b", "-a",
		"afterEach", "-bad",
		"+b", "beforeEach", "body", "afterEach", "-b", "afterAll")
	w.want(got["skipped"], results.Skipped, "not today")
	w.want(got["fails"], results.Failed, "a.spec.yaml:7: no good")
	w.want(got["bad setup"], results.Failed, "a.spec.yaml:5: no good")
	w.want(got["bad teardown"], results.Failed, "a.spec.yaml:9: no good")
	if !slices.ContainsFunc(got["fails"].Steps, func(s results.Step) bool { return s.Status == results.Skipped }) {
		t.Error("the step after the failure is not listed as skipped")
	}
}

func TestHooksOfTheWholeSpec(t *testing.T) {
	w := newWorld(t)
	two := []Test{{Name: "1", Steps: w.notes("1")}, {Name: "2", Steps: w.notes("2")}}
	got := w.run(Spec{BeforeAll: append(w.notes("beforeAll"), fails(3)...), AfterAll: append(w.notes("afterAll"), fails(4)...), Tests: two})
	w.wantDiary("beforeAll", "afterAll")
	w.want(got["1"], results.Failed, ":3: no good")
	w.want(got["2"], results.Failed, ":3: no good")
	w.want(got["afterAll"], results.Failed, ":4: no good")

	w.run(Spec{BeforeAll: w.notes("beforeAll"), AfterAll: w.notes("afterAll"), Tests: []Test{{Name: "1", Skip: "no", Steps: w.notes("1")}}})
	w.wantDiary()
}

func TestRowsAndTheBaseURL(t *testing.T) {
	w := newWorld(t)
	w.settings.Workers = 1
	got := w.run(Spec{URL: "/note/base", Tests: []Test{
		{Name: "Sees {{who}}", Steps: sees("Hello {{who}}"), Config: testconfig.Config{Wait: time.Second}, Data: []Row{
			{Values: map[string]string{"who": "nobody"}},
			{Values: map[string]string{"who": "Ada"}},
			{Values: map[string]string{"who": "Bo"}, Skip: "away"},
		}},
		{Name: "navigates", Steps: []Step{{Text: "Go to " + w.app.URL + "/note/own"}}},
	}})
	w.wantDiary("base", "base", "own")
	w.want(got["Sees nobody"], results.Passed, "")
	w.want(got["Sees Ada"], results.Failed, "Hello Ada")
	w.want(got["Sees Bo"], results.Skipped, "away")
	if got["Sees nobody"].NoChecks || !got["navigates"].NoChecks {
		t.Errorf("checks nothing: %v and %v", got["Sees nobody"].NoChecks, got["navigates"].NoChecks)
	}
}

func TestRetries(t *testing.T) {
	w := newWorld(t)
	failsFirst := func(then func(testing.TB)) []Step {
		var tries atomic.Int32
		return []Step{code(3, func(t testing.TB, page playwright.Page) {
			if stale, _ := page.Evaluate("[localStorage.tried, localStorage.tried = 1][0]"); stale != nil || t.Failed() {
				panic("the retry is not fresh")
			}
			if tries.Add(1) == 1 {
				t.Fatal("first try")
			}
			then(t)
		})}
	}
	got := w.run(Spec{Config: testconfig.Config{Retries: new(1)}, Tests: []Test{
		{Name: "flaky", Steps: failsFirst(func(testing.TB) {})},
		{Name: "failing", Steps: failsFirst(func(t testing.TB) { t.Error("second try") })},
		{Name: "hiding", Steps: failsFirst(func(t testing.TB) { t.Skip() })},
	}})
	w.want(got["flaky"], results.Flaky, "")
	w.want(got["failing"], results.Failed, "second try")
	w.want(got["hiding"], results.Failed, "first try")
	for name, test := range got {
		if len(test.Earlier) != 1 || len(test.Steps) != 1 {
			t.Errorf("%s has %d earlier attempts and %d steps", name, len(test.Earlier), len(test.Steps))
		}
	}
}

func TestInlineGo(t *testing.T) {
	w := newWorld(t)
	w.settings.Vars["APP_TOKEN"] = "hunter2-token"
	one := func(run func(t testing.TB)) []Step {
		return append([]Step{code(8, func(t testing.TB, _ playwright.Page) { run(t) })}, sees("Hello")...)
	}
	got := w.run(Spec{Tests: []Test{
		{Name: "panics", Steps: one(func(testing.TB) { panic("hunter2-token") })},
		{Name: "skips", Steps: one(func(t testing.TB) { t.Skip("not here") })},
		{Name: "fails, then skips", Steps: one(func(t testing.TB) { t.Error("bad"); t.SkipNow() })},
		{Name: "cleans up badly", Steps: one(func(t testing.TB) { t.Cleanup(func() { t.Error("late") }) })},
	}})
	w.want(got["panics"], results.Failed, "a.spec.yaml:8: panic: {{env.APP_TOKEN}}")
	w.want(got["skips"], results.Skipped, "not here")
	w.want(got["fails, then skips"], results.Failed, ":8: bad")
	w.want(got["cleans up badly"], results.Failed, "late")
}

func TestWhatCannotRun(t *testing.T) {
	w := newWorld(t)
	if err := os.WriteFile(filepath.Join(w.settings.Root, "a.spec.yaml"), []byte("new"), 0o600); err != nil {
		t.Fatal(err)
	}
	test := func(t Test) []Test { t.Name, t.Steps = "x", w.notes("ran"); return []Test{t} }
	for _, c := range []struct {
		spec   Spec
		frozen bool
		status results.Status
		why    string
	}{
		{Spec{Name: "x", Error: "a.spec.yaml:3:1: bad key"}, false, results.Failed, "bad key"},
		{Spec{Name: "x"}, false, results.Failed, "no tests"},
		{Spec{Tests: []Test{{Name: "x"}}}, false, results.Failed, "no steps"},
		{Spec{Sources: map[string]string{"a.spec.yaml": source.Hash([]byte("old"))}, Tests: test(Test{Skip: "once"})}, false, results.Failed, "has changed"},
		{Spec{Sources: map[string]string{"b.spec.yaml": ""}, Tests: test(Test{})}, false, results.Failed, "is gone"},
		{Spec{Tests: test(Test{Use: []string{"nope"}})}, false, results.Failed, `no fixture called "nope"`},
		{Spec{Tests: test(Test{Only: true})}, true, results.Failed, "`only`"},
		{Spec{Tests: test(Test{Broken: "undefined: y"})}, false, results.Skipped, "undefined: y"},
		{Spec{Tests: test(Test{Broken: "undefined: y"})}, true, results.Failed, "undefined: y"},
		{Spec{URL: "{{env.NOPE}}", Tests: test(Test{})}, false, results.Failed, "set NOPE"},
	} {
		w.settings.Frozen = c.frozen
		w.want(w.run(c.spec)["x"], c.status, c.why)
	}
	w.settings.Tags = "other"
	if got := w.run(Spec{Tests: test(Test{Tags: []string{"smoke"}})}); len(got) > 0 {
		t.Errorf("a test that is not selected gave %v", got)
	}
	w.settings.Frozen = true
	w.want(w.run(Spec{Tests: test(Test{Only: true})})["x"], results.Failed, "`only`")
	w.want(w.run(Spec{Name: "stale", Sources: map[string]string{"a.spec.yaml": ""}, Tests: test(Test{})})["stale"], results.Failed, "has changed")
	w.wantDiary()
}

func TestSlowTriplesTheTimeouts(t *testing.T) {
	s := newWorld(t).open().Schedule(&Spec{Config: testconfig.Config{Wait: time.Second}}, &collectingHost{})
	if got := s.config(&Test{Slow: true}); got.Wait != 3*time.Second || got.Timeout != 3*time.Minute {
		t.Errorf("got %+v", got)
	}
}

// Two Runners of one run share only files, as two test binaries do.
func TestWorkersAndSerialHoldAcrossRunners(t *testing.T) {
	w := newWorld(t)
	w.options.RunID = "run"
	var running, pair atomic.Int32
	met := make(chan struct{})
	busy := func(name string, most int32) Test {
		return Test{Name: name, Steps: []Step{code(1, func(t testing.TB, _ playwright.Page) {
			running.Add(1)
			defer running.Add(-1)
			if most == 1 {
				w.note(name)
			} else if n := pair.Add(1); n == 1 {
				<-met // so the test fails unless two do run at once
			} else if n == 2 {
				close(met)
			}
			time.Sleep(100 * time.Millisecond)
			if n := running.Load(); n > most {
				t.Errorf("%d tests ran at once", n)
			}
		})}}
	}
	run := func(specs ...*Spec) {
		var wg sync.WaitGroup
		for _, spec := range specs {
			r := w.open()
			wg.Go(func() {
				for _, test := range r.Run(t.Context(), spec) {
					w.want(test, results.Passed, "")
				}
			})
		}
		wg.Wait()
	}
	parallel := &Spec{File: "p", Tests: []Test{busy("a", 2), busy("b", 2), busy("c", 2)}}
	run(parallel, parallel)
	run(parallel, &Spec{File: "s", Config: testconfig.Config{Serial: new(true)}, Tests: []Test{busy("1", 1), busy("2", 1), busy("3", 1)}})
	w.wantDiary("1", "2", "3")
}

func TestStoppingARun(t *testing.T) {
	w := newWorld(t)
	w.settings.Workers, w.options.RunID = 1, "run"
	ctx, stop := context.WithCancelCause(t.Context())
	w.open().Run(ctx, &Spec{File: "a", AfterAll: w.notes("afterAll"), Tests: []Test{
		{Name: "in hand", Steps: []Step{code(1, func(t testing.TB, _ playwright.Page) { stop(errors.New("enough")); <-t.Context().Done() })}},
		{Name: "waiting", Steps: w.notes("ran")},
	}})
	run, err := runlog.Collect(w.settings, "run")
	if err != nil {
		t.Fatal(err)
	}
	w.want(byName(run.Tests)["in hand"], results.Failed, "enough")
	w.want(byName(run.Tests)["waiting"], results.Failed, "not run: enough")
	if slices.Contains(w.diary, "ran") {
		t.Error("a test started after the stop")
	}
}

func TestPauseOnFailure(t *testing.T) {
	w := newWorld(t)
	w.settings.PauseOnFailure = true
	var page playwright.Page
	var person sync.WaitGroup
	defer person.Wait()
	w.options = Options{
		Pool:    browser.ProcessPool(browser.Options{}), // headless, for want of a display
		Prepare: func(c *browser.Context) error { page = c.Page; return nil },
		OnEvent: func(e runlog.Event) {
			if e.Kind == runlog.Paused {
				person.Go(func() {
					if page.GetByText("no good").WaitFor() == nil {
						w.note("looked")
					}
					_ = page.GetByText("Resume the run").Click()
				})
			}
		},
	}
	got := w.run(Spec{AfterEach: w.notes("afterEach"), Tests: []Test{{Name: "x", Steps: fails(3)}}})
	w.want(got["x"], results.Failed, "no good")
	w.wantDiary("looked", "afterEach")
}

func TestTraceIsThatOfTheFailure(t *testing.T) {
	w := newWorld(t)
	w.settings.Trace = true
	var tries atomic.Int32
	test := w.run(Spec{Config: testconfig.Config{Retries: new(1)}, Tests: []Test{{Name: "x", Steps: []Step{code(1, func(t testing.TB, _ playwright.Page) {
		if tries.Add(1) == 1 {
			t.Fail()
		}
	})}}}})["x"]
	w.want(test, results.Flaky, "")
	if _, err := os.Stat(filepath.Join(w.settings.ReportDir, test.Trace)); err != nil || !strings.HasSuffix(test.Trace, "-1/trace.zip") {
		t.Errorf("the trace is %q (%v), want the first attempt's", test.Trace, err)
	}
}
