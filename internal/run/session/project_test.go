package session_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/core/testconfig"
	"github.com/openqa-go/openqa/internal/model/provider"
	"github.com/openqa-go/openqa/internal/run/recording"
	"github.com/openqa-go/openqa/internal/run/session"
	"github.com/openqa-go/openqa/internal/testkit/browsertest"
	"github.com/openqa-go/openqa/internal/testkit/modeltest"
)

const password = `p@ss w0rd/"&<x>`

const todoPage = `<title>Todos</title><h1>Todos</h1>
<form onsubmit="list.insertAdjacentHTML('beforeend', '<li><input type=checkbox> <span></span>'); list.lastChild.lastChild.textContent = what.value; what.value = ''; fetch('/did/add'); return false">
<input id=what placeholder="What needs doing?"></form><ul id=list><li><input type=checkbox> <span>Prune</span></ul>
<p role=status>Payment failed</p><p class=total>Total: $13</p>
<button onclick="fetch('/did/wipe')">Wipe all</button><button onclick="fetch('/did/signin')">Sign in</button><button disabled>Pay</button>`

// A project is an app on loopback and a folder for its recordings.
type project struct {
	*testing.T
	settings *settings.Settings
	url      string
	config   testconfig.Config
	row      map[string]string

	mu   sync.Mutex
	html string
	did  []string // the requests to /did/..., by which a page says that it was acted on
}

func newProject(t *testing.T, html string) *project {
	t.Helper()
	t.Parallel()
	root := t.TempDir()
	p := &project{T: t, html: html, settings: &settings.Settings{
		Root: root, TestsDir: root, ReportDir: filepath.Join(root, "reports"), StateDir: filepath.Join(root, ".state"), HealThreshold: 0.7,
		Vars: map[string]string{"APP_USERNAME": "ada", "APP_PASSWORD": password, "CLOUD_TOKEN": "not-for-the-agent"},
	}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		p.mu.Lock()
		defer p.mu.Unlock()
		if what, ok := strings.CutPrefix(r.URL.Path, "/did/"); ok {
			p.did = append(p.did, what)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = fmt.Fprint(w, "<!doctype html>"+p.html)
	}))
	t.Cleanup(server.Close)
	p.url = server.URL
	return p
}

func (p *project) serve(html string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.html, p.did = html, nil
}

func (p *project) deeds() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return strings.Join(p.did, " ")
}

// run runs steps as one test, up to the first that fails.
func (p *project) run(model provider.Provider, texts ...string) []results.Step {
	p.Helper()
	s := session.New(session.Options{
		Page: browsertest.Page(p), Settings: p.settings, Config: testconfig.Config{Wait: 700 * time.Millisecond}.With(p.config), BaseURL: p.url,
		Values: placeholder.NewValues(p.row, p.settings.Lookup), Store: recording.Open(p.settings), Provider: model, Artifacts: "artifacts",
	})
	if opened := s.Open(p.Context(), p.url); opened.Status != results.Passed {
		p.Fatal(opened.Failure)
	}
	steps := make([]session.Step, len(texts))
	for i, text := range texts {
		steps[i].Key = recording.Key{File: "a.spec.yaml", Scope: "A", Step: text}
		if call, ok := strings.CutPrefix(text, "tool: "); ok {
			steps[i].Tool, steps[i].With, _ = strings.Cut(call, " ")
		}
		steps[i].Judge = strings.HasPrefix(text, "judge: ")
		if i > 0 {
			steps[i-1].Next = &steps[i]
		}
	}
	var all []results.Step
	for _, step := range steps {
		if all = append(all, s.Run(p.Context(), step)); last(all).Status != results.Passed {
			break
		}
	}
	_ = s.Settle(p.Context())
	if err := s.Finish(last(all).Status == results.Passed); err != nil {
		p.Fatal(err)
	}
	return all
}

func (p *project) pass(model provider.Provider, texts ...string) []results.Step {
	p.Helper()
	steps := p.run(model, texts...)
	if step := last(steps); step.Status != results.Passed {
		p.Fatalf("%s: %v\n%+v", step.Text, step.Failure, step.Exchange)
	}
	return steps
}

func (p *project) fail(model provider.Provider, texts ...string) results.Step {
	p.Helper()
	steps := p.run(model, texts...)
	if step := last(steps); step.Status != results.Failed || len(steps) != len(texts) {
		p.Fatalf("want the last step to fail; %q %s: %v\n%+v", step.Text, step.Status, step.Failure, step.Exchange)
	}
	return last(steps)
}

func (p *project) lock() string {
	text, _ := os.ReadFile(filepath.Join(p.settings.Root, "a.lock.yaml"))
	return string(text)
}

func last(steps []results.Step) results.Step { return steps[len(steps)-1] }

type args = modeltest.Args

// A call is a tool's name and arguments. A ref is given as a text on its line of the snapshot.
type call struct {
	tool string
	args args
}

// script makes the calls and then claims success.
func script(calls ...call) modeltest.Script {
	return func(t *modeltest.Turn) {
		for _, c := range calls {
			filled := args{}
			for name, value := range c.args {
				if filled[name] = value; name == "ref" && t.Ref(value.(string)) != "" {
					filled[name] = t.Ref(value.(string))
				}
			}
			t.Call(c.tool, filled)
		}
		t.Call("finish", args{"ok": true})
	}
}

func model(calls ...call) *modeltest.Provider { return modeltest.New(script(calls...)) }

func click(ref string) call { return call{"browser_click", args{"ref": ref}} }

func sees(text string) call { return call{"browser_verify_text_visible", args{"text": text}} }

func adds(text string) call {
	return call{"browser_type", args{"ref": "textbox", "text": text, "submit": true}}
}

func counts(n int) call { return call{"browser_verify_count", args{"role": "listitem", "count": n}} }
