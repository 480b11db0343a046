package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/testconfig"
	"github.com/openqa-go/openqa/internal/model/provider"
	"github.com/openqa-go/openqa/internal/page/browser"
	"github.com/openqa-go/openqa/internal/page/mail"
	"github.com/openqa-go/openqa/internal/run/runlog"
	"github.com/openqa-go/openqa/internal/run/session"
)

// Grace is how long teardown may go on once a run has been stopped.
const Grace = 3 * time.Second

// A verdict is how an attempt went. The zero value is a pass.
type verdict struct {
	failure    string // the first
	final      bool   // a retry cannot help
	skip       string // why it proves nothing
	unverified bool   // a step could not be verified
}

func (v verdict) status() results.Status {
	switch {
	case v.failure != "":
		return results.Failed
	case v.skip != "":
		return results.Skipped
	}
	return results.Passed
}

func (v verdict) why() string { return cmp.Or(v.failure, v.skip) }

func (v *verdict) fail(failure string) { v.failure = cmp.Or(v.failure, failure) }

// include adds to v how another part of its test went.
func (v *verdict) include(other verdict) {
	v.fail(other.failure)
	v.skip, v.final, v.unverified = cmp.Or(v.skip, other.skip), v.final || other.final, v.unverified || other.unverified
}

type attemptOptions struct {
	file       string // with line, where failures outside a step point
	line       int
	project    string
	user       string // whom it starts as; empty for a test's own
	url        string // as the spec has it
	config     testconfig.Config
	row        map[string]string
	remembered map[string]string
	statePath  string
	calls      []call // the steps to come, if they are known
	pause      bool   // honour PauseOnFailure

	// prepareUser prepares the user that the step at is the first to switch to.
	prepareUser func(ctx context.Context, name string, at call) (preparation, verdict)

	// A hand-written test may bring these.
	byHand   bool
	page     playwright.Page
	context  playwright.BrowserContext
	provider provider.Provider
}

func (o attemptOptions) failed(err error) verdict {
	return verdict{failure: at(o.file, o.line) + ": " + err.Error()}
}

// An attempt is some steps, which share their values, by one user or several.
type attempt struct {
	verdict
	*seat   // of the user whose steps are running
	runner  *Runner
	options attemptOptions
	rec     *record
	values  *placeholder.Values
	mail    *mail.Inbox
	code    *stepTB
	stopped bool // by a failure or a skip

	seats    []*seat
	speaker  string // whose steps are being listed; once stopped, they may have no seat
	failedAt *seat

	refusable []refusable
}

// begin opens a page at the base URL. It returns either an attempt, which the
// caller ends, or why there is none.
func (r *Runner) begin(ctx context.Context, rec *record, o attemptOptions) (*attempt, verdict) {
	a := &attempt{runner: r, options: o, rec: rec, speaker: o.user, values: placeholder.NewValues(o.row, rec.secrets.Lookup)}
	a.mail = mail.Open(r.settings.MailURL())
	for name, value := range o.remembered {
		if _, own := o.row[name]; !own {
			a.values.Set(name, value)
		}
	}
	if v := a.sit(ctx, o); v.failure != "" {
		return nil, v
	}
	a.code = newStepTB(context.WithoutCancel(ctx), cmp.Or(rec.GoTest, rec.Name), r.fromReports(a.folder))
	return a, verdict{}
}

// sit gives the user of o a page, and makes theirs the current seat.
func (a *attempt) sit(ctx context.Context, o attemptOptions) verdict {
	r, rec, s := a.runner, a.rec, &seat{user: o.user, folder: a.rec.newFolder()}
	cfg, baseURL, err := a.resolve(o)
	if err != nil {
		v := o.failed(err)
		v.final, rec.Unfinished = true, results.NotSetUp
		return v
	}
	page, err := a.openPage(ctx, s, o, cfg, baseURL)
	if err != nil {
		if o.project != "" {
			err = fmt.Errorf("in the project %s (%s): %w", o.project, r.settings.Project(o.project).Pos, err)
		}
		v := o.failed(err)
		if _, v.final = errors.AsType[*browser.NotReadyError](err); v.final {
			_ = r.emit(runlog.Event{Kind: runlog.NotReady})
		}
		return v
	}
	a.seat, a.seats = s, append(a.seats, s)
	if o.provider = cmp.Or(o.provider, r.options.Provider); o.provider == nil && r.models != nil {
		o.provider, a.returnModel = r.models.Take()
	}
	a.session = session.New(session.Options{
		Page: page, Settings: r.settings, Config: cfg, BaseURL: baseURL, Values: a.values, Mail: a.mail,
		Store: r.options.Store, Provider: o.provider, Secrets: rec.secrets, Artifacts: a.folder, OpenEnded: o.byHand,
	})
	if o.page == nil {
		a.unopened = baseURL
	}
	switch {
	case len(o.calls) == 0:
		a.open(ctx)
	case o.calls[0].As == "" || o.user != "": // a test that starts with `as` may never need its own page
		a.arrive(ctx, o.calls[0])
	}
	return verdict{}
}

// resolve fills the placeholders of the config and of the base URL.
func (a *attempt) resolve(o attemptOptions) (cfg testconfig.Config, baseURL string, err error) {
	fill := func(text string) string {
		filled, e := a.values.Fill(text)
		err = cmp.Or(err, e)
		return filled
	}
	cfg = o.config
	cfg.Headers = maps.Clone(cfg.Headers)
	for name, value := range cfg.Headers {
		cfg.Headers[name] = fill(value)
	}
	cfg.HTTPCredentials = testconfig.Credentials{Username: fill(cfg.HTTPCredentials.Username), Password: fill(cfg.HTTPCredentials.Password)}
	address := fill(o.url)
	if err == nil {
		baseURL, _, err = a.runner.settings.BaseURL(address)
	}
	if page := o.page; page != nil && baseURL == "" && len(browser.Origins(page.URL())) > 0 {
		baseURL = browser.Origins(page.URL())[0]
	}
	return cfg, baseURL, err
}

func (a *attempt) openPage(ctx context.Context, at *seat, o attemptOptions, cfg testconfig.Config, baseURL string) (_ playwright.Page, err error) {
	s := a.runner.settings
	switch {
	case o.page != nil:
		return o.page, nil
	case o.context != nil:
		return o.context.NewPage()
	}
	at.context, err = a.runner.pool(o.project).NewContext(ctx, browser.ContextOptions{
		Config: cfg, BaseURL: baseURL, Origins: s.Origins, StatePath: o.statePath, Trace: s.Trace, Video: s.Video, Secrets: a.rec.secrets,
	})
	if err != nil {
		return nil, err
	}
	if a.runner.waiting.Load() > 0 {
		a.runner.pool(o.project).Expect()
	}
	if prepare := a.runner.options.Prepare; prepare != nil {
		if err := prepare(at.context); err != nil {
			at.context.Close()
			return nil, err
		}
	}
	if s.Video {
		if at.saveVideo, err = at.context.StartVideo(a.runner.fromReports(path.Join(at.folder, videoName))); err != nil {
			a.rec.warn("no video: %v", err)
		}
	}
	return at.context.Page, nil
}

// open loads the base URL, if the user is yet to. That shows as a step only if
// it fails or has problems to report.
func (a *attempt) open(ctx context.Context) {
	baseURL := a.unopened
	if a.unopened = ""; baseURL == "" {
		return
	}
	step := a.session.Open(ctx, baseURL)
	if step.Status != results.Passed || len(step.Problems)+len(step.Warnings) > 0 {
		step.File, step.Line, step.Text, step.Phase = a.options.file, a.options.line, "Open "+baseURL, "open"
		a.account(ctx, step)
	}
}

func (a *attempt) going() bool { return !a.stopped }

// run runs calls until one fails or skips, and lists the rest as skipped. The
// session may look ahead to the calls that will follow.
func (a *attempt) run(ctx context.Context, calls, following []call) {
	all := slices.Concat(calls, following)
	steps := a.chain(all)
	for i, c := range calls {
		if a.heedBreakpoint(c); c.As != "" {
			a.switchUser(ctx, c, all[i+1:])
			continue
		}
		if !a.stopped {
			a.arrive(ctx, c)
		}
		if a.stopped {
			a.add(results.Step{File: c.File, Line: c.Line, Text: c.text(), Phase: c.phase, Status: results.Skipped})
			continue
		}
		step := a.do(ctx, c, steps[i])
		a.heedRefusals(c)
		a.account(ctx, step)
	}
}

// arrive opens the base URL before a user's first step that does more than set
// the scene, unless that step opens a page itself.
func (a *attempt) arrive(ctx context.Context, c call) {
	if a.used = true; a.unopened == "" {
		return
	}
	if first, ok := c.begins(a.runner.settings.Pages); first == plan.Navigate {
		a.unopened = ""
	} else if ok {
		a.open(ctx)
	}
}

// add lists a step as the current user's.
func (a *attempt) add(step results.Step) {
	step.User = a.speaker
	a.rec.add(step)
}

// cleanUp runs calls whatever went before, with time of their own.
func (a *attempt) cleanUp(ctx context.Context, calls []call) {
	if len(calls) == 0 {
		return
	}
	ctx, cancel := withGrace(ctx)
	defer cancel()
	for _, s := range a.seats {
		s.session.Extend()
	}
	a.stopped = false
	a.run(ctx, calls, nil)
}

// withGrace returns a context that ends a little after ctx.
func withGrace(ctx context.Context) (context.Context, func()) {
	longer, cancel := context.WithCancelCause(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(Grace, func() { cancel(context.Cause(ctx)) }) })
	return longer, func() { stop(); cancel(nil) }
}

// do has the session run one step.
func (a *attempt) do(ctx context.Context, c call, step session.Step) results.Step {
	outcomes := make(chan stepOutcome, 1) // the session abandons code that overruns
	if c.Go != nil {
		at := a.seat // which may change while abandoned code still runs
		step.Go = func() error {
			o := a.code.Run(func() { c.Go(a.code, at.session.Page()) })
			outcomes <- o
			if o.Failure != "" {
				return fault.New(fault.ToolFailed, "%s", o.Failure)
			}
			return nil
		}
	}
	passwords := len(a.rec.secrets.Passwords())
	result := a.perform(ctx, c, step)
	a.warnOfLiteralPassword(c, passwords, &result)
	result.File, result.Line, result.Phase = c.File, c.Line, c.phase
	select {
	case o := <-outcomes:
		if o.Log != "" {
			result.Notes = append(result.Notes, results.Note{Title: logTitle, Text: o.Log})
		}
		if o.Skip != "" && result.Status == results.Passed {
			result.Status, result.Checks = results.Skipped, 0
			a.skip, a.stopped = cmp.Or(a.skip, o.Skip), true
		}
	default:
	}
	return result
}

// account adds a step that ran to the record and to the verdict.
func (a *attempt) account(ctx context.Context, step results.Step) {
	place := at(step.File, step.Line)
	if a.speaker != "" {
		place += ": as " + a.speaker
	}
	switch s := a.runner.settings; {
	case step.Status != results.Failed && step.Failure == nil && step.Unverified != "":
		step.Status = results.Skipped
		if s.Strict || s.Frozen {
			a.fail(place + ": could not be verified, which fails a strict or frozen run: " + step.Unverified)
		}
		a.skip, a.unverified = cmp.Or(a.skip, place+": could not be verified: "+step.Unverified), true
	case step.Status == results.Skipped && a.stopped: // by inline Go
	case step.Status != results.Passed || step.Failure != nil:
		step.Status, step.Failure = results.Failed, a.explain(ctx, step.Failure)
		a.fail(place + ": " + step.Failure.Error())
		a.stopped, a.failedAt = true, cmp.Or(a.failedAt, a.seat)
	}
	a.add(step)
}

// explain returns failure, or its cause if that lies outside the page.
func (a *attempt) explain(ctx context.Context, failure *fault.Error) *fault.Error {
	if ctx.Err() != nil {
		return new(*fault.From(context.Cause(ctx), fault.Interrupted))
	}
	if a.context != nil {
		// A call may fail just before the news of a crash arrives.
		for i := 0; i < 50 && failure != nil && failure.Reason == fault.Crashed && a.context.Lost() == nil; i++ {
			time.Sleep(20 * time.Millisecond)
		}
		if err := a.context.Lost(); err != nil {
			return fault.New(fault.Crashed, "%v", err).WithHint("later tests get a new browser; if this keeps happening, the machine may be short of memory: lower --workers")
		}
	}
	if failure == nil {
		return fault.New(fault.Invalid, "the step did not pass, and gave no reason")
	}
	if a.context != nil && a.context.Unsent() != "" {
		return failure.WithHint("%s; run this test in Chromium, or without `headers`", a.context.Unsent())
	}
	if s := a.runner.settings; failure.Reason == fault.Unreachable && s.Server.Command != "" && s.RunID == "" {
		return failure.WithHint("plain `go test` does not start the `server` of openqa.yaml: if the app is not running, start it, or use `openqa run`")
	}
	return failure
}

// remembered returns the values that steps have set.
func (a *attempt) remembered() map[string]string {
	values := a.values.Known()
	maps.DeleteFunc(values, func(name, _ string) bool {
		_, cell := a.options.row[name]
		return cell || name == placeholder.Unique || strings.HasPrefix(name, placeholder.EnvPrefix)
	})
	return values
}

// end saves what the attempt learnt and recorded, and closes its pages.
func (a *attempt) end() verdict {
	o := a.options
	if late := a.closeCode(); late != "" {
		a.fail(o.failed(fmt.Errorf("inline Go failed after its step: %s", late)).failure)
	}
	a.checkMocks()
	for _, s := range a.seats {
		if err := s.session.Finish(a.status() == results.Passed); err != nil {
			a.fail(o.failed(err).failure)
			a.failedAt = cmp.Or(a.failedAt, s)
		}
		if s.returnModel != nil {
			s.returnModel()
		}
	}
	a.keepArtifacts()
	for _, s := range a.seats {
		if s.context != nil {
			s.context.Close()
		}
	}
	return a.verdict
}

// checkMocks fails an attempt that would pass though a mock has done nothing.
func (a *attempt) checkMocks() {
	ctx := context.Background() // a run that was stopped has failed already
	for _, s := range a.seats {
		if a.status() != results.Passed {
			return
		}
		if step, found := s.session.UnmetMock(ctx); found {
			a.returnTo(s)
			a.account(ctx, step)
		}
	}
}

// closeCode runs inline Go's cleanups, and returns their failure.
func (a *attempt) closeCode() string {
	done := make(chan stepOutcome, 1)
	go func() { done <- a.code.Close() }()
	select {
	case o := <-done:
		return o.Failure
	case <-time.After(a.options.config.Timeout):
		return "a cleanup is still running"
	}
}

const logTitle = "log"
