// Package live holds a test open on its page, so that steps can be tried one at
// a time and then saved. The prompt, the background session, the recorder, the
// MCP server and the dashboard are all front ends to its Session.
//
// A Session is a real test that package suite has stopped at a breakpoint. Each
// step is written into a copy of that test's file, read back by the spec parser,
// and run where the test stands.
package live

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"maps"
	"os"
	"sync"

	"github.com/openqa-go/openqa/internal/author/appserver"
	"github.com/openqa-go/openqa/internal/author/inspect"
	"github.com/openqa-go/openqa/internal/compile/gomodule"
	"github.com/openqa-go/openqa/internal/compile/specfiles"
	"github.com/openqa-go/openqa/internal/core/secret"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/page/browser"
	"github.com/openqa-go/openqa/internal/run/recording"
	"github.com/openqa-go/openqa/internal/run/selection"
	"github.com/openqa-go/openqa/internal/run/suite"
)

// Options say what a Session opens, and for whom.
type Options struct {
	// Target is a URL, or FILE:LINE for the test there with the steps above
	// that line done. Empty means the project's base URL.
	Target string

	// ForModel holds the steps to the rules of openqa's own agent, since a
	// model writes them. No other model is called.
	ForModel bool

	// OnRecord, if set, has what a person does in the browser recorded. It is
	// told of the new steps whenever they pause.
	OnRecord func(Answer)

	Pool *browser.Pool // instead of a browser of the Session's own
}

// A Session is safe for concurrent use, and does one thing at a time.
type Session struct {
	mu       sync.Mutex
	settings *settings.Settings
	project  *specfiles.Project
	store    *recording.Store
	pool     *browser.Pool
	scope    string    // under which its steps run, and nothing is recorded
	rules    *rules    // nil unless a model writes the steps
	recorder *recorder // nil unless it records
	cleanups []func()
	done     chan struct{}

	subject *subject
	kept    []kept // the steps that passed, and are not saved yet
	test    *suite.Paused
	release func() // lets test go on to its teardown; nil if it is somebody else's
}

var errClosed = refuse("the session has ended")

func newSession(s *settings.Settings, pool *browser.Pool) (*Session, error) {
	own := *s
	own.Vars = maps.Clone(s.Vars)
	if s.Frozen { // which binds runs, and not a person who saves
		own.Frozen, own.Model, own.NoHeal = false, "", true
	}
	delete(own.Vars, selection.ListVariable)
	own.Tags, own.Grep, own.Shard, own.RunID, own.Override.Retries = "", "", "", "", new(0)
	own.Strict, own.Rerecord, own.PauseOnFailure, own.Trace, own.Video = false, false, false, false, false
	if projects := s.ProjectNames(); len(projects) > 0 {
		own.Chosen = projects[:1]
	}

	session := &Session{settings: &own, pool: pool, scope: "live " + rand.Text(), done: make(chan struct{})}
	var err error
	if session.project, err = specfiles.Open(&own); err != nil {
		return nil, err
	}
	if own.ReportDir, err = os.MkdirTemp("", "openqa-live-"); err != nil {
		return nil, err
	}
	session.store = recording.Open(&own)
	session.cleanups = append(session.cleanups, func() { _ = os.RemoveAll(own.ReportDir) })
	return session, nil
}

// Open starts a Session, which the caller closes, and the project's server if
// that is needed. ctx bounds only the opening. The Session is nil if the Answer
// says why there is none; a test that fails on its way is left open where it failed.
func Open(ctx context.Context, s *settings.Settings, o Options) (*Session, Answer) {
	if err := gomodule.CheckProject(s.Root); err != nil {
		return nil, Problem(refusal{err})
	}
	session, err := newSession(s, o.Pool)
	if err != nil {
		return nil, Problem(err)
	}
	answer, err := session.open(ctx, o)
	if err != nil {
		answer = Problem(err)
	}
	answer = session.scrubbed(answer)
	if session.test == nil || answer.Status != Passed && !session.subject.onDisk {
		session.Close()
		answer.Screenshot = ""
		return nil, answer
	}
	if session.recorder != nil {
		go session.recorder.follow()
	}
	return session, answer
}

func (s *Session) open(ctx context.Context, o Options) (_ Answer, err error) {
	if o.ForModel {
		s.settings.Model, s.rules = "", newRules(s.settings, s.project)
	}
	if o.OnRecord != nil {
		s.recorder = newRecorder(s, o.OnRecord)
	}
	if s.subject, err = s.subjectOf(o.Target); err != nil {
		return Answer{}, err
	}
	if err := s.settings.Missing(); err != nil {
		return Answer{}, err
	}
	if s.pool == nil {
		s.pool = browser.NewPool(browser.OptionsFrom(s.settings))
		s.cleanups = append(s.cleanups, s.pool.Close)
	}
	s.pool.Warm()
	server, err := appserver.Start(ctx, s.settings)
	if err != nil {
		return Answer{}, err
	}
	s.cleanups = append(s.cleanups, server.Stop)
	return s.start(ctx)
}

// Attach returns a Session on a test that has failed in a run whose contexts
// went through inspect.Prepare. Closing it leaves the test to its run.
func Attach(s *settings.Settings, test *suite.Paused) (*Session, Answer) {
	session, err := newSession(s, browser.ProcessPool(browser.OptionsFrom(s)))
	if err != nil {
		return nil, Problem(err)
	}
	session.test = test
	if session.subject, err = session.subjectAt(test.Test().File, test.Test().Line); err != nil {
		session.Close()
		return nil, Problem(err)
	}
	answer := session.arrived()
	answer.Screenshot = "" // it is the run's, which will name it
	return session, session.scrubbed(answer)
}

// Do carries out a Request.
func (s *Session) Do(ctx context.Context, r Request) Answer {
	if r.Command == Close {
		return s.Close()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	answer, err := s.do(ctx, r)
	if err != nil {
		answer = Problem(err)
	}
	return s.scrubbed(answer)
}

func (s *Session) do(ctx context.Context, r Request) (Answer, error) {
	if s.recorder != nil && s.test != nil {
		s.recorder.catchUp(ctx)
	}
	switch {
	case s.isClosed():
		return Answer{}, errClosed
	case r.Command == Save:
		return s.save(ctx, r)
	case r.Command == Steps && len(s.kept) == 0:
		return Answer{Status: Passed, Message: "There are no steps to save."}, nil
	case r.Command == Steps:
		return Answer{Status: Passed, Steps: s.texts()}, nil
	case s.test == nil:
		return Answer{}, errors.New("the page is gone: save the steps, or close the session")
	case r.Command == Step:
		return s.step(ctx, r.Text)
	case r.Command == Undo:
		return s.undo(ctx)
	case r.Command == Look && r.Limit >= 0:
		view, err := s.page().Look(ctx, r.Text, cmp.Or(r.Limit, inspect.DefaultLimit))
		return Answer{Status: Passed, View: view}, err
	case r.Command == Look:
		return Answer{}, refuse("the limit must be 1 or more, not %d", r.Limit)
	case r.Command == Point && s.recorder != nil:
		s.page().Arm(ctx, true)
		return Answer{Status: Passed, Message: "Click what is to be checked."}, nil
	}
	return Answer{}, refuse("this session has no command %q", r.Command)
}

// Pick returns the element at a point of the Screenshot.
func (s *Session) Pick(ctx context.Context, at inspect.Point) (inspect.Element, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.test == nil {
		return inspect.Element{}, errClosed
	}
	return s.page().Pick(ctx, at)
}

// Screenshot returns a PNG of the viewport, with secrets blotted out.
func (s *Session) Screenshot(ctx context.Context) ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.test == nil {
		return nil, errClosed
	}
	if err := s.test.Executor().AwaitOutcome(ctx); err != nil {
		return nil, err
	}
	return s.test.Executor().Screenshot(ctx, false)
}

// Redact returns text with a mark for each secret that the Session knows.
func (s *Session) Redact(text string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.secrets().Text(text)
}

// Done is closed when the Session has been.
func (s *Session) Done() <-chan struct{} { return s.done }

func (s *Session) isClosed() bool {
	select {
	case <-s.done:
		return true
	default:
		return false
	}
}

// Close runs the test's teardown, and stops what Open started. Its Answer
// holds the steps that were never saved.
func (s *Session) Close() Answer {
	s.mu.Lock()
	defer s.mu.Unlock()
	answer := Answer{Status: Passed, Message: "The session is closed."}
	if s.isClosed() {
		return answer
	}
	if s.recorder != nil && s.test != nil {
		s.recorder.catchUp(context.Background())
	}
	if answer.Steps = s.texts(); len(answer.Steps) > 0 {
		answer.Message += " These steps were not saved:"
	}
	secret.Scrub(s.secrets(), &answer)
	s.stop()
	for _, cleanup := range s.cleanups {
		cleanup()
	}
	close(s.done)
	return answer
}

func (s *Session) page() inspect.Page {
	return inspect.Page{Executor: s.test.Executor(), Secrets: s.test.Secrets(), Values: s.test.Values()}
}

func (s *Session) secrets() *secret.Redactor {
	if s.test == nil {
		return secret.Of(s.settings)
	}
	return s.test.Secrets()
}

// scrubbed completes an Answer with the page's address, and removes its secrets.
func (s *Session) scrubbed(a Answer) Answer {
	if s.test != nil {
		a.URL = s.test.Executor().Page().URL()
	}
	view := a.View // which has none, and whose targets must stay as they were verified
	a.View = nil
	secret.Scrub(s.secrets(), &a)
	a.View = view
	return a
}
