package runtime_test

import (
	"context"
	"errors"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/testkit/browsertest"
	"github.com/openqa-go/openqa/runtime"
)

// userVariable makes this binary play one of users, whose tests may fail on purpose.
const userVariable = "RUNTIME_TEST_AS_USER"

func TestMain(m *testing.M) {
	if play, ok := users[os.Getenv(userVariable)]; ok {
		testing.Main(func(pattern, name string) (bool, error) { return strings.Contains(name, pattern), nil }, []testing.InternalTest{{Name: "TestShop", F: play}}, nil, nil)
	}
	m.Run()
}

func shop(t *testing.T, tests ...runtime.Test) {
	runtime.Run(t, &runtime.Spec{Name: "Shop", File: "tests/shop.spec.yaml", Tests: tests})
}

var (
	passes = runtime.Test{Name: "Adds a plant", Line: 20, Steps: []runtime.Step{{Line: 21, Text: `Click "Add"`}, {Line: 22, Verify: `The page shows "Added"`}}}
	waits  = runtime.Test{Name: "Waits", Line: 3, Config: runtime.Config{Wait: time.Hour, Timeout: time.Hour}, Steps: []runtime.Step{
		{Line: 4, Text: "Go to /wait"}, {Line: 5, Text: `I should see "Never"`},
	}}
)

var users = map[string]func(*testing.T){
	"mixed": func(t *testing.T) {
		shop(t,
			runtime.Test{Name: "Wrong title", Line: 3, Config: runtime.Config{Wait: time.Second}, Steps: []runtime.Step{{Line: 7, Text: `The title is "Basket"`}}},
			runtime.Test{Name: "Later", Line: 9, Skip: "no backend", Steps: passes.Steps},
			runtime.Test{Name: "Idle", Line: 12, Steps: passes.Steps[:1]},
			passes)
	},
	"flaky": func(t *testing.T) {
		var tries atomic.Int32
		shop(t, runtime.Test{Name: "Flaky", Config: runtime.Config{Retries: new(1)}, Steps: []runtime.Step{{Line: 4, Text: "toss()", Go: func(t testing.TB, _ playwright.Page) {
			if tries.Add(1) == 1 {
				t.Fatal("tails")
			}
		}}}})
	},
	"waits": func(t *testing.T) { shop(t, waits, passes) },
	"by hand": func(t *testing.T) {
		t.Run("fresh", func(t *testing.T) {
			qa := runtime.New(t, runtime.Options{Data: map[string]string{"label": "Add"}})
			qa.Step(`Click "{{label}}"`)
			runtime.New(t).Verify(`I should not see "Added"`)
			result, err := qa.Try(`I should see "Added"`)
			if err != nil || result.Checks != 1 || result.Via != "grammar" {
				t.Errorf("got %+v, %v", result, err)
			}
		})
		t.Run("held", func(t *testing.T) {
			page := browsertest.Page(t)
			check(t, page.SetContent("<h1>Mine</h1>"))
			t.Cleanup(func() {
				if page.IsClosed() {
					t.Error("the page was closed")
				}
			})
			runtime.New(t, runtime.Options{Page: page}).Verify(`I should see "Mine"`)
			if qa := runtime.New(t, runtime.Options{Context: page.Context()}); qa.Page().Context() != page.Context() || qa.Page() == page {
				t.Error("no new page was opened in the context")
			}
		})
		t.Run("provider", func(t *testing.T) {
			model := &forgetful{}
			qa := runtime.New(t, runtime.Options{Provider: model})
			for _, reset := range []bool{false, true} {
				if reset {
					qa.Reset()
				}
				if result, err := qa.Try("Tidy up the shop window"); err == nil || result.Usage.Requests == 0 || model.resumed {
					t.Errorf("got %+v, %v; resumed: %v", result, err, model.resumed)
				}
			}
		})
		t.Run("fails", func(t *testing.T) {
			runtime.New(t, runtime.Options{Config: runtime.Config{Wait: time.Second}}).Verify(`I should see "Cactus"`)
			panic("went on after a failure")
		})
	},
	"panics": func(t *testing.T) {
		runtime.New(t).Verify(`I should see "Plants"`)
		panic("boom")
	},
}

// A forgetful provider fails, and notes whether it was asked to resume.
type forgetful struct{ resumed bool }

func (f *forgetful) Run(_ context.Context, req runtime.Request) (runtime.Response, error) {
	f.resumed = req.Conversation != ""
	return runtime.Response{Conversation: "c", Usage: runtime.Usage{Requests: 1}}, errors.New("out of ideas")
}
