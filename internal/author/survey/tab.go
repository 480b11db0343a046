// Package survey drives a browser tab that keeps to what it is allowed, and
// takes the inventory of its pages.
package survey

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"sync/atomic"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/lexicon"
	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/secret"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/core/testconfig"
	"github.com/openqa-go/openqa/internal/english/grammar"
	"github.com/openqa-go/openqa/internal/english/wording"
	"github.com/openqa-go/openqa/internal/page/browser"
	"github.com/openqa-go/openqa/internal/page/executor"
)

// Options describe a Tab.
type Options struct {
	Pool      *browser.Pool
	Settings  *settings.Settings
	BaseURL   string
	StatePath string // browser state to start from

	// Trusted limits the addresses that the Tab opens, or gives a secret to.
	Trusted func(url string) bool

	// Reckless lets steps press what looks destructive.
	Reckless bool
}

// A Tab is a fresh browser context. It serves one goroutine at a time.
type Tab struct {
	options  Options
	context  *browser.Context
	executor *executor.Executor
	values   *placeholder.Values
	secrets  *secret.Redactor
	timeout  time.Duration // for one call

	sealed   atomic.Bool
	stopped  atomic.Pointer[string]                  // the latest request that was not let through
	abandon  atomic.Pointer[context.CancelCauseFunc] // ends the current step
	seen     string                                  // the address of the last Look; another look there may be waiting for an answer
	restless bool                                    // a page kept the Tab waiting for nothing
}

// Open returns a Tab that the caller closes.
func Open(ctx context.Context, o Options) (_ *Tab, err error) {
	s := o.Settings
	t := &Tab{options: o, values: placeholder.NewValues(nil, s.Lookup), secrets: secret.Of(s).Replayable(s.Vars["APP_USERNAME"])}
	fill := func(text string) string {
		filled, e := t.values.Fill(text)
		err = cmp.Or(err, e)
		return filled
	}
	cfg := testconfig.Default().With(s.Config).With(s.Override)
	cfg.Headers = maps.Clone(cfg.Headers)
	for name, value := range cfg.Headers {
		cfg.Headers[name] = fill(value)
	}
	cfg.HTTPCredentials = testconfig.Credentials{Username: fill(cfg.HTTPCredentials.Username), Password: fill(cfg.HTTPCredentials.Password)}
	if err != nil {
		return nil, err
	}
	t.timeout = cfg.Timeout
	t.context, err = o.Pool.NewContext(ctx, browser.ContextOptions{Config: cfg, BaseURL: o.BaseURL, Origins: s.Origins, StatePath: o.StatePath})
	if err != nil {
		return nil, err
	}
	if err := t.context.Route("**/*", t.guard); err != nil {
		t.context.Close()
		return nil, err
	}
	t.executor = executor.New(t.context.Page, executor.Options{BaseURL: o.BaseURL, Wait: cfg.Wait, Secrets: t.secrets})
	return t, nil
}

// Close closes the Tab.
func (t *Tab) Close() {
	t.executor.Close()
	t.context.Close()
}

func (t *Tab) guard(route playwright.Route) {
	r := route.Request()
	leaves := r.IsNavigationRequest() && (r.Frame() == nil || r.Frame().ParentFrame() == nil) && !t.options.Trusted(r.URL())
	held := t.sealed.Load() && !isAsset(r)
	if !leaves && !held {
		_ = route.Fallback()
		return
	}
	t.stopped.Store(new(t.secrets.Text(r.Method() + " " + r.URL())))
	if abandon := t.abandon.Load(); leaves && abandon != nil { // a page that is stopped from leaving may never finish loading
		(*abandon)(fault.New(fault.Forbidden, "it leads to %s, which is outside the app or looks destructive", r.URL()))
	}
	_ = route.Abort("aborted") // this code leaves the page where it is
}

// Do runs a step that the grammar takes. Its error is a *fault.Error, whose
// reason is Forbidden if the step would press something destructive.
func (t *Tab) Do(ctx context.Context, step string) error {
	ops, ok := grammar.Parse(step, wording.Undeclared)
	if !ok {
		return fault.New(fault.Unresolved, "%q is not plainly worded", step)
	}
	ctx, cancel := t.bounded(ctx)
	defer cancel()
	ctx, abandon := context.WithCancelCause(ctx)
	defer abandon(nil)
	t.abandon.Store(&abandon)
	t.executor.Begin(executor.Step{Text: step, Values: t.values, Trusted: t.options.Trusted})
	for _, op := range ops {
		err := t.mayDo(ctx, op)
		var outcome executor.Outcome
		if err == nil {
			outcome, err = t.executor.Do(ctx, op)
		}
		if err != nil {
			failure := new(*fault.From(cmp.Or(context.Cause(ctx), err), fault.Invalid))
			secret.Scrub(t.secrets, failure)
			return failure
		}
		if outcome.Skipped && op.Kind.IsCheck() {
			break
		}
	}
	return nil
}

func (t *Tab) bounded(ctx context.Context) (context.Context, func()) {
	return context.WithTimeoutCause(ctx, t.timeout, fault.New(fault.TimedOut, "the page did not answer within %v", t.timeout))
}

// mayDo judges the element that op would press, whatever the step calls it.
func (t *Tab) mayDo(ctx context.Context, op plan.Op) error {
	if t.options.Reckless {
		return nil
	}
	var texts []string
	switch op.Kind {
	case plan.Click, plan.DoubleClick, plan.Download, plan.Submit, plan.Press:
	default:
		return nil
	}
	if op.Target != nil {
		texts = append(texts, op.Target.Name)
		if was, _ := t.executor.PeekWhole(ctx, op); was != nil { // the step will say why there is none
			texts = append(texts, was.Name, was.Text, was.Title, was.Href)
		}
	}
	if op.Kind == plan.Submit || op.Kind == plan.Press && op.Value == "Enter" {
		page, err := t.Look(ctx)
		if err != nil {
			return err
		}
		for _, form := range page.Forms {
			for _, field := range form.Fields {
				if field.Focused || op.Kind == plan.Submit {
					texts = append(texts, form.Submit)
				}
			}
		}
	}
	for _, text := range texts {
		if lexicon.Risky(text) {
			return fault.New(fault.Forbidden, "%q looks destructive", text).WithHint("--allow-destructive lets it be pressed")
		}
	}
	return nil
}

var marks = regexp.MustCompile(` \[(ref|cursor)=\w+\]`)

// Tree returns the accessibility tree, or "" if the page gives none.
func (t *Tab) Tree(ctx context.Context) string {
	ctx, cancel := t.bounded(ctx)
	defer cancel()
	tree, _ := t.executor.Snapshot(ctx)
	return marks.ReplaceAllString(tree, "")
}

// Screenshot returns a PNG with secrets blotted out, or nil.
func (t *Tab) Screenshot(ctx context.Context) []byte {
	ctx, cancel := t.bounded(ctx)
	defer cancel()
	png, _ := t.executor.Screenshot(ctx, true)
	return png
}

// Problems returns the script errors and failed requests since it was last called.
func (t *Tab) Problems() []results.Problem {
	problems := t.executor.Problems()
	secret.Scrub(t.secrets, &problems)
	return problems
}

// URL returns the current address.
func (t *Tab) URL() string { return t.secrets.Text(t.executor.Page().URL()) }

// Unique returns what {{unique}} stands for in this Tab.
func (t *Tab) Unique() string {
	value, _ := t.values.Get(placeholder.Unique) // it always has one
	return value
}

// SaveState writes the cookies and storage to path.
func (t *Tab) SaveState(ctx context.Context, path string) error {
	return browser.SaveState(ctx, t.context.BrowserContext, path)
}

// Redirect returns where the server sends a request for address on to, or "".
// A browser would go there before any route could stop it.
func (t *Tab) Redirect(address string) string {
	response, err := t.context.Request().Get(address, playwright.APIRequestContextGetOptions{MaxRedirects: new(0)})
	if err != nil {
		return "" // opening the page will say what is wrong
	}
	defer func() { _ = response.Dispose() }()
	from, _ := url.Parse(address) // it has just been fetched
	location := response.Headers()["location"]
	to, err := from.Parse(location)
	if err != nil || location == "" || response.Status() < http.StatusMultipleChoices || response.Status() >= http.StatusBadRequest {
		return ""
	}
	return to.String()
}

// ReadText returns the text file at url, or "" if it is something else or large.
func (t *Tab) ReadText(url string) string {
	const limit = 1 << 20
	response, err := t.context.Request().Get(url, playwright.APIRequestContextGetOptions{MaxRedirects: new(0)})
	if err != nil {
		return ""
	}
	defer func() { _ = response.Dispose() }()
	if !response.Ok() || !textType.MatchString(response.Headers()["content-type"]) {
		return ""
	}
	text, err := response.Text()
	if err != nil || len(text) > limit {
		return ""
	}
	return t.secrets.Text(text)
}

var textType = regexp.MustCompile(`^text/(plain|csv|markdown)`)
