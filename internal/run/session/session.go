// Package session runs the steps of one attempt of one test, and keeps what is
// worth recording.
//
// A stepRun is any step in progress. A player is one that has a Plan, which
// package resolve or a planner chose, and runs it. When an operation fails, the
// player hands it to one of three: healing for a recorded target that is lost,
// a finder for one that was never found, and recovery for an action that could
// not be done.
package session

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/noted"
	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/secret"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/core/testconfig"
	"github.com/openqa-go/openqa/internal/english/wording"
	"github.com/openqa-go/openqa/internal/model/provider"
	"github.com/openqa-go/openqa/internal/page/executor"
	"github.com/openqa-go/openqa/internal/page/mail"
	"github.com/openqa-go/openqa/internal/run/agent"
	"github.com/openqa-go/openqa/internal/run/recording"
	"github.com/openqa-go/openqa/runtime/tool"
)

// Options configure a Session. Page and Settings are required.
type Options struct {
	Page      playwright.Page
	Settings  *settings.Settings
	Config    testconfig.Config
	BaseURL   string
	Values    *placeholder.Values
	Secrets   *secret.Redactor  // nil means the secret variables of Settings
	Store     *recording.Store  // nil records nothing
	Provider  provider.Provider // nil means no model; it stays the caller's to close
	Artifacts string            // the folder for screenshots, from the report folder; empty takes none
	Mail      *mail.Inbox       // nil means what the Mailpit of Settings receives from now on

	// OpenEnded says that the steps are not known ahead, so that one with no
	// Next may not be the last.
	OpenEnded bool
}

// A Step is one step to run. Key.Step holds its text.
type Step struct {
	Key      recording.Key
	Line     int
	Phase    string
	Declared wording.Declared // whether the spec calls it a check or an action

	Tool, With string       // a registered tool, and its arguments as JSON
	Mock       string       // the route of a mock, whose answer is in With
	Judge      bool         // a model is to judge the text
	Go         func() error // inline Go, which is called on a goroutine of its own

	Params map[string]string
	Next   *Step // the step that follows, if it is known

	// Trusted, if set, limits the addresses that the step may open or give a
	// secret to, since a model wrote its words.
	Trusted func(url string) bool

	opening bool // it opens the page for the first step
}

// A Session serves one goroutine at a time.
type Session struct {
	opts      Options
	secrets   *secret.Redactor
	exec      *executor.Executor
	agent     *agent.Agent // nil when no model may be called
	clock     clock
	artifacts artifacts

	learned map[recording.Key]recording.Entry // to save if the test passes
	healed  []*player                         // the steps whose results hold an attempt to heal
	mocks   []Step                            // those that were set, in order
	past    past

	unreviewed []unreviewed
	refusals   []Refusal
}

// past is what a step needs to know of those before it.
type past struct {
	phase   string
	home    string             // the first address, for a session with no base URL
	acted   bool               // a step of this phase has changed the page
	action  *tool.Result       // of the latest action
	outcome tool.Outcome       // of the latest tool call
	page    *executor.PageCopy // before the latest action; kept only for a check that is yet to be worked out
}

// New returns a Session on opts.Page.
func New(opts Options) *Session {
	opts.Config = testconfig.Default().With(opts.Config)
	if opts.Values == nil {
		opts.Values = placeholder.NewValues(nil, opts.Settings.Lookup)
	}
	opts.Values.SetZone(opts.Config.Timezone)
	if opts.Secrets == nil {
		opts.Secrets = secret.Of(opts.Settings)
	}
	if opts.Mail == nil {
		opts.Mail = mail.Open(opts.Settings.MailURL())
	}
	s := &Session{opts: opts, secrets: opts.Secrets, learned: map[recording.Key]recording.Entry{}}
	s.exec = executor.New(opts.Page, executor.Options{
		BaseURL: opts.BaseURL, Wait: opts.Config.Wait, Secrets: s.secrets, Note: takesNotes(opts.Settings),
		Origins: opts.Settings.Origins, IgnoreErrors: opts.Config.IgnoreErrors, IgnoreRequests: opts.Config.IgnoreRequests,
		Mail: opts.Mail, Archives: executor.Archives{
			Frozen: opts.Settings.Frozen, Update: opts.Settings.UpdateSnapshots, Lock: filepath.Join(opts.Settings.StateDir, "har.lock"),
		},
	})
	s.artifacts = artifacts{reportDir: opts.Settings.ReportDir, folder: opts.Artifacts}
	s.Extend()
	if opts.Provider != nil && !opts.Settings.Frozen {
		s.agent = agent.New(agent.Options{
			Provider: opts.Provider, Executor: s.exec, Secrets: s.secrets, BaseURL: opts.BaseURL,
			Variables: variables(opts.Settings), MaxTurns: opts.Settings.MaxTurns, Timed: s.clock.run,
		})
	}
	return s
}

// takesNotes reports whether the run is for an export.
func takesNotes(s *settings.Settings) bool { return s.Vars[noted.Variable] != "" }

// variables lists what the agent may type without a step naming it.
func variables(s *settings.Settings) map[string]string {
	known := map[string]string{}
	for _, v := range append([]settings.Variable{
		{Name: "APP_USERNAME", Description: "the user to log in as"}, {Name: "APP_PASSWORD", Description: "that user's password"},
	}, s.Env...) {
		if value, _ := s.Lookup(v.Name); value != "" && (known[v.Name] == "" || v.Description != "") {
			known[v.Name] = v.Description
		}
	}
	return known
}

// Page returns the current tab.
func (s *Session) Page() playwright.Page { return s.exec.Page() }

// ToolOutcome returns how the latest call of a tool ended, secrets and all.
func (s *Session) ToolOutcome() tool.Outcome { return s.past.outcome }

// Extend gives the session its whole timeout again, as a teardown needs.
func (s *Session) Extend() { s.clock.reset(s.opts.Config.Timeout) }

// Resume says that other users have had their turn in a phase. "I am on /pots"
// then says where that led, and does not set a scene.
func (s *Session) Resume(phase string) { s.past.phase, s.past.acted = phase, true }

// Reset has the agent forget the steps so far.
func (s *Session) Reset() {
	if s.agent != nil {
		s.agent.Reset()
	}
}

// Open opens an address, as a step that is neither read nor recorded.
func (s *Session) Open(ctx context.Context, address string) results.Step {
	return s.runStep(ctx, Step{Key: recording.Key{Step: "Go to " + address}, opening: true}, func(r *stepRun) error {
		r.result.Via = results.ViaGrammar
		_, err := r.do(ctx, plan.Op{Kind: plan.Navigate, Value: placeholder.Escape(address)})
		s.past.acted = false // this only sets the scene
		return err
	})
}

// Settle waits for the page to come to rest.
func (s *Session) Settle(ctx context.Context) error {
	return s.clock.run(ctx, func(ctx context.Context) error {
		_, err := s.exec.Do(ctx, plan.Op{Kind: plan.Settle})
		return err
	})
}

// Run runs a step. Its result holds no secret.
func (s *Session) Run(ctx context.Context, step Step) results.Step {
	return s.runStep(ctx, step, func(r *stepRun) error {
		switch {
		case step.Go != nil:
			return runGo(ctx, r)
		case step.Tool != "":
			return runTool(ctx, r)
		case step.Mock != "":
			return runMock(ctx, r)
		case step.Judge:
			return runJudge(ctx, r)
		}
		return runEnglish(ctx, r)
	})
}

// Finish ends the session and leaves the page open. What was worked out is
// recorded if the test passed, and otherwise kept as a draft.
func (s *Session) Finish(passed bool) error {
	s.exec.Close()
	var errs []error
	if doubt := s.exec.Doubt(nil); doubt != nil && passed {
		errs, passed = append(errs, errors.New(s.secrets.Text(doubt.Error()))), false
	}
	if err := s.finishReview(passed); err != nil {
		errs, passed = append(errs, err), false
	}
	if s.agent != nil {
		errs = append(errs, s.agent.Close())
	}
	if passed {
		errs = append(errs, s.exec.SaveArchives())
	}
	errs = append(errs, s.finishHealing(passed))
	switch {
	case s.opts.Store == nil || len(s.learned) == 0:
	case passed:
		errs = append(errs, s.opts.Store.Save(s.learned))
	default:
		errs = append(errs, s.opts.Store.SaveDraft(drafts(s.learned)))
	}
	return errors.Join(errs...)
}

// drafts keeps the entries that were paid for. A heal is no draft: only a
// test that passed vouches for it.
func drafts(learned map[recording.Key]recording.Entry) map[recording.Key]recording.Entry {
	kept := map[recording.Key]recording.Entry{}
	for key, entry := range learned {
		if entry.By == recording.ByAgent && !entry.Healed {
			kept[key] = entry
		}
	}
	return kept
}
