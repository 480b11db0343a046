// Package tooltest calls a tool in a real browser, with no spec and no agent.
package tooltest

import (
	"cmp"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/core/testconfig"
	"github.com/openqa-go/openqa/internal/page/browser"
	"github.com/openqa-go/openqa/internal/run/recording"
	"github.com/openqa-go/openqa/internal/run/session"
	"github.com/openqa-go/openqa/runtime/tool"
)

// Options say what a tool finds. The zero value is an empty page.
type Options struct {
	HTML    string       // served at every path, unless Handler is set
	Handler http.Handler // the app, which is served on loopback

	Data map[string]string // values for {{placeholders}}
	Env  map[string]string // variables, over those in force

	Root            string        // the project's folder; a temporary one by default
	Wait            time.Duration // 200 ms by default, so that a failure comes quickly
	Frozen          bool
	UpdateSnapshots bool
}

// A Bench is a page on which tools can be called one after another.
type Bench struct {
	Page playwright.Page

	t       testing.TB
	session *session.Session
	values  *placeholder.Values
}

// New opens the app's root in a fresh page, which is closed when t ends.
func New(t testing.TB, o Options) *Bench {
	t.Helper()
	if o.Handler == nil {
		o.Handler = http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			_, _ = io.WriteString(w, o.HTML)
		})
	}
	server := httptest.NewServer(o.Handler)
	t.Cleanup(server.Close)
	s, err := settings.Load(".", nil)
	if err != nil {
		t.Fatal(err)
	}
	maps.Copy(s.Vars, o.Env)
	s.Root, s.Frozen, s.UpdateSnapshots = cmp.Or(o.Root, t.TempDir()), o.Frozen, o.UpdateSnapshots
	context, err := browser.ProcessPool(browser.OptionsFrom(s)).NewContext(t.Context(), browser.ContextOptions{})
	if err != nil {
		t.Fatal(err)
	}
	b := &Bench{Page: context.Page, t: t, values: placeholder.NewValues(o.Data, s.Lookup)}
	b.session = session.New(session.Options{
		Page: b.Page, Settings: s, BaseURL: server.URL, Values: b.values, Config: testconfig.Config{Wait: cmp.Or(o.Wait, 200*time.Millisecond)},
	})
	t.Cleanup(func() {
		_ = b.session.Finish(false) // it records nothing
		context.Close()
	})
	if step := b.session.Open(t.Context(), server.URL); step.Failure != nil {
		t.Fatal(step.Failure)
	}
	return b
}

// Call calls a registered tool as a `tool:` step would. Args is its struct, a
// map, or a string of JSON.
func (b *Bench) Call(name string, args any) tool.Outcome {
	b.t.Helper()
	with, isJSON := args.(string)
	if !isJSON && args != nil {
		encoded, err := json.Marshal(args)
		if err != nil {
			b.t.Fatal(err)
		}
		with = string(encoded)
	}
	b.session.Extend()
	step := b.session.Run(b.t.Context(), session.Step{Key: recording.Key{File: "tool.spec.yaml", Step: name}, Tool: name, With: with})
	if len(step.Notes) == 0 { // it was never called
		b.t.Fatal(step.Failure)
	}
	return b.session.ToolOutcome()
}

// Value returns what a tool handed on as {{name}}, or "".
func (b *Bench) Value(name string) string {
	value, _ := b.values.Get(name)
	return value
}
