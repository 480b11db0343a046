// Package explore finds the flows of a running app that are worth a test. It
// writes no file of the project.
package explore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"slices"

	"github.com/openqa-go/openqa/internal/author/survey"
	"github.com/openqa-go/openqa/internal/core/lexicon"
	"github.com/openqa-go/openqa/internal/core/literal"
	"github.com/openqa-go/openqa/internal/core/prose"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/secret"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/model/provider"
	"github.com/openqa-go/openqa/internal/page/browser"
	"github.com/openqa-go/openqa/internal/page/executor"
)

// The limits in force when Options sets none.
const (
	DefaultMaxPages        = 20
	DefaultDepth           = 3
	DefaultMaxDynamicSteps = 8
)

// Options say what to explore. Only URL is required.
type Options struct {
	URL      string
	MaxPages int
	Depth    int // how many links away from URL, or from where a login lands

	// Use names a shared fixture that logs in, and StatePath a file of saved
	// browser state. With neither, APP_USERNAME and APP_PASSWORD are used.
	Use       string
	StatePath string

	AllowDestructive bool

	Objective       string // steers the model
	MaxDynamicSteps *int   // how many steps a model may add to a flow on the way

	Provider provider.Provider // instead of the model that the settings name
	Pool     *browser.Pool     // instead of the process's browser

	// OnEvent is told of progress, by one goroutine.
	OnEvent func(Event)
}

// A Result is what was found. It holds no secret.
type Result struct {
	BaseURL  string        `json:"baseUrl"` // the app's origin
	Pages    []*Page       `json:"pages"`
	Fixture  *Fixture      `json:"fixture,omitempty"` // nil if there was no login
	Flows    []Flow        `json:"flows"`             // by priority
	Findings []Finding     `json:"findings,omitempty"`
	Left     []LeftLink    `json:"left,omitempty"`
	Notes    []string      `json:"notes,omitempty"`
	Usage    results.Usage `json:"usage,omitzero"`
}

// A UsageError says that the Options cannot be followed.
type UsageError struct{ Message string }

func (e *UsageError) Error() string { return e.Message }

func usagef(format string, args ...any) error { return &UsageError{fmt.Sprintf(format, args...)} }

// An explorer is the state of one Run or Describe.
type explorer struct {
	settings *settings.Settings
	options  Options // with the defaults filled in
	result   *Result
	secrets  *secret.Redactor
	username string
	closers  []func()

	scratch string // a folder that goes when the explorer closes
	state   string // the browser state of the login, if it can be saved
	landing string // where the login led

	unreachable []string        // addresses that are broken or refused
	folders     map[string]bool // whose pages are known to share a template
	lists       map[string]bool // folders of which a list's link has been followed
	reported    map[string]bool // page problems, by message
	opened      map[string]bool // addresses
	left        []LeftLink      // some of which are opened later
}

// Run explores the app at o.URL.
func Run(ctx context.Context, s *settings.Settings, o Options) (*Result, error) {
	x, err := newExplorer(s, o)
	if err != nil {
		return nil, err
	}
	defer x.close()
	if x.options.Objective != "" && x.options.Provider == nil {
		x.note("--objective steers a model, and there is none: name one with --model.")
	}
	for _, stage := range []func(context.Context) error{
		x.survey, x.guardFlows, x.searchFlows, x.navigationFlows, x.formFlows, x.controlFlows, x.downloadFlows, x.linkFlows, x.journeys,
	} {
		if err := cmp.Or(stage(ctx), context.Cause(ctx)); err != nil {
			return nil, x.redact(err)
		}
	}
	slices.SortStableFunc(x.result.Flows, func(a, b Flow) int {
		return slices.Index(priorities, a.Priority) - slices.Index(priorities, b.Priority)
	})
	return x.result, nil
}

// Origin returns the origin of the app at address, or a *UsageError.
func Origin(address string) (string, error) {
	whole, err := executor.Resolve("", address)
	origin := literal.Origin(whole)
	if err != nil || origin == "" {
		return "", usagef("%q is not a URL such as http://localhost:3000", address)
	}
	if u, _ := url.Parse(whole); u.User != nil {
		return "", usagef("the URL holds a login, which would be written into the specs: set config.httpCredentials in openqa.yaml instead")
	}
	return origin, nil
}

func newExplorer(s *settings.Settings, o Options) (_ *explorer, err error) {
	x := &explorer{
		settings: s, result: &Result{}, secrets: secret.Of(s), username: s.Vars[userVariable],
		folders: map[string]bool{}, lists: map[string]bool{}, reported: map[string]bool{}, opened: map[string]bool{},
	}
	if x.result.BaseURL, err = Origin(o.URL); err != nil {
		return nil, err
	}
	o.URL, _ = executor.Resolve("", o.URL)
	o.URL = x.result.BaseURL + route(o.URL)
	o.MaxPages, o.Depth = cmp.Or(o.MaxPages, DefaultMaxPages), cmp.Or(o.Depth, DefaultDepth)
	o.MaxDynamicSteps = cmp.Or(o.MaxDynamicSteps, new(DefaultMaxDynamicSteps))
	o.Pool = cmp.Or(o.Pool, browser.ProcessPool(browser.OptionsFrom(s)))
	switch {
	case o.MaxPages < 0 || o.Depth < 0 || *o.MaxDynamicSteps < 0:
		return nil, usagef("--max-pages, --depth and --max-dynamic-steps cannot be negative")
	case o.Use != "" && o.StatePath != "":
		return nil, usagef("--use and --state are two ways to log in: give one")
	case x.secrets.Credentials("").In(o.URL):
		return nil, usagef("the URL holds a secret, which would be written into the specs: log in with --use instead")
	}
	if err := s.Missing(); err != nil {
		return nil, err
	}
	x.options = o
	if x.scratch, err = os.MkdirTemp("", "openqa-explore-"); err != nil {
		return nil, err
	}
	x.closers = append(x.closers, func() { _ = os.RemoveAll(x.scratch) })
	switch {
	case s.Frozen && (s.Model != "" || o.Provider != nil):
		x.options.Provider = nil
		x.note("The model is not asked, since the run is frozen: --frozen=false undoes that.")
	case o.Provider == nil:
		if x.options.Provider, err = provider.New(s); err != nil {
			x.close()
			return nil, err
		}
		if model, ok := x.options.Provider.(io.Closer); ok {
			x.closers = append(x.closers, func() { _ = model.Close() })
		}
	}
	return x, nil
}

func (x *explorer) close() {
	for _, closer := range slices.Backward(x.closers) {
		closer()
	}
}

// survey crawls the app as a visitor and then, if it can, logged in.
func (x *explorer) survey(ctx context.Context) error {
	o := x.options
	if err := x.useGivenLogin(ctx); err != nil {
		return err
	}
	limit := o.MaxPages
	if x.result.Fixture != nil || x.hasCredentials() {
		limit = max((limit+1)/2, min(limit, 2))
	}
	// With a login in hand, a visitor who is turned away is no obstacle.
	visitor := x.startCrawl(false, o.URL)
	if err := visitor.advance(ctx, limit); err != nil && x.result.Fixture == nil {
		return err
	}
	if err := x.loginFlows(ctx); err != nil {
		return err
	}
	crawls := []*crawl{visitor} // which gets what room the login leaves
	if x.result.Fixture != nil {
		crawls = slices.Insert(crawls, 0, x.startCrawl(true, cmp.Or(x.landing, o.URL), o.URL))
	}
	for _, c := range crawls {
		if err := c.advance(ctx, o.MaxPages); err != nil {
			return err
		}
		for _, p := range c.queue {
			x.leave(p.link, LeftOverflow)
		}
	}
	if len(x.result.Pages) == 0 {
		return usagef("%s is not a web page", o.URL)
	}
	x.countLeft()
	return nil
}

func (x *explorer) isOwn(address string) bool {
	return literal.Origin(address) == x.result.BaseURL
}

func (x *explorer) trusts(address string) bool {
	if !x.isOwn(address) && !slices.Contains(browser.Origins(x.settings.Origins...), literal.Origin(address)) {
		return false
	}
	return x.options.AllowDestructive || pathOf(address) == pathOf(x.options.URL) || !lexicon.Risky(pathOf(address))
}

// open returns a blank tab, or one that has just logged in.
func (x *explorer) open(ctx context.Context, loggedIn bool) (*survey.Tab, error) {
	o := survey.Options{Pool: x.options.Pool, Settings: x.settings, BaseURL: x.result.BaseURL, Trusted: x.trusts, Reckless: x.options.AllowDestructive}
	if loggedIn {
		o.StatePath = x.state
	}
	tab, err := survey.Open(ctx, o)
	if err != nil || !loggedIn || x.state != "" {
		return tab, err
	}
	for _, step := range x.result.Fixture.Setup {
		if err := tab.Do(ctx, step.Text); err != nil {
			tab.Close()
			return nil, fmt.Errorf("the login worked once, but not again: %w", err)
		}
	}
	return tab, nil
}

func (x *explorer) emit(e Event) {
	if x.options.OnEvent != nil {
		x.options.OnEvent(e)
	}
}

func (x *explorer) note(format string, args ...any) {
	text := x.secrets.Text(fmt.Sprintf(format, args...))
	x.result.Notes = append(x.result.Notes, text)
	x.emit(Event{Note: text})
}

func (x *explorer) report(f Finding) {
	f.Title, f.Detail = x.secrets.Text(f.Title), x.secrets.Text(f.Detail)
	x.result.Findings = append(x.result.Findings, f)
	x.emit(Event{Finding: &f})
}

// add lists flow, unless it has no steps, under a name that no other has.
func (x *explorer) add(flow Flow) {
	if len(flow.Steps) == 0 {
		return
	}
	name := prose.Line(braces.Replace(x.secrets.Replayable("").Text(flow.Name)), 100)
	flow.Name = name
	for n := 2; slices.ContainsFunc(x.result.Flows, func(f Flow) bool { return f.Name == flow.Name }); n++ {
		flow.Name = fmt.Sprintf("%s (%d)", name, n)
	}
	x.result.Flows = append(x.result.Flows, flow)
	x.emit(Event{Flow: &flow})
}

// redact takes the secrets out of err, and keeps its type if it has none.
func (x *explorer) redact(err error) error {
	if err != nil && x.secrets.In(err.Error()) {
		return errors.New(x.secrets.Text(err.Error()))
	}
	return err
}
