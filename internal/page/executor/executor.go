// Package executor runs Plans in a browser. It is the only code that acts on
// a page or decides whether a check holds.
package executor

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/lexicon"
	"github.com/openqa-go/openqa/internal/core/noted"
	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/secret"
	"github.com/openqa-go/openqa/internal/core/testconfig"
	"github.com/openqa-go/openqa/internal/page/mail"
)

// Options configure an Executor. The zero value works.
type Options struct {
	BaseURL string
	Wait    time.Duration // for one target or check
	Secrets *secret.Redactor
	Note    bool // each Outcome is to say how it came about, for an export

	Origins        []string // the app's, besides the site of BaseURL
	IgnoreErrors   []string // as in testconfig.Config
	IgnoreRequests []string

	Mail     *mail.Inbox // nil if there is none
	Archives Archives
}

// A Step is what the operations of one step share.
type Step struct {
	Text   string // as written
	Values *placeholder.Values
	Dirs   []string // where the files to upload are looked for

	// AnswersDialog says that this step or the next answers one of the browser's
	// dialogs. Otherwise a page that asks before it is left is simply left.
	AnswersDialog bool

	// Trusted, if set, limits the addresses that may be opened or be given a secret.
	Trusted func(url string) bool

	// Differs, if set, says why the element that the step's words match is not the
	// recorded one, or returns "". Placed says that the words decide where it is.
	Differs func(recorded, matched plan.Fingerprint, placed bool) string
}

// An Outcome is what came of an operation that did not fail.
type Outcome struct {
	// Op is the operation, with a fingerprint on each target that had none.
	Op plan.Op

	// Skipped says that an optional action had no target, or that a
	// condition is false.
	Skipped bool

	Warnings []string
	Picture  []byte // the PNG that a screenshot took

	Noted *noted.Operation // nil unless Options ask for it
}

// An Executor drives one browser context, starting on one of its pages. It
// serves one goroutine at a time. Every method returns when its context ends,
// even if the page hangs.
type Executor struct {
	opts   Options
	page   playwright.Page
	left   []playwright.Page // the tabs that it came from, the latest last
	events *events
	step   Step

	frameIDs    map[playwright.Frame]int64 // of each frame's element, in its parent
	refs        map[string]element         // from Candidates
	last        element                    // the latest target, to outline
	entered     *match                     // the control that was last given a value
	unleft      element                    // the field that the last action typed into, until it is left
	filledWhole bool                       // that was by Fill, which promises the page a finished value
	copied      *string                    // what the test last put on the clipboard
	doubt       *doubt
	checked     bool         // a check has run since the last action
	seen        []*operation // the positive checks that have held since then
	warnings    []string     // of the operation in hand
	notes       *notebook    // likewise; nil unless Options ask for them

	lastAction       plan.Kind
	earlierDownloads int            // how many had come before it
	destination      string         // the page that it was to arrive at, if it says so
	errand           lexicon.Errand // what its click was for
	actedAt          string         // the address at which it began

	clock           pageClock
	requestsChecked map[string]time.Time // when each check of a request last held
	visited         []string             // the addresses that it has gone to
	openedMail      []string             // the IDs of the messages

	before    baseline
	languages map[string]string       // of the pages that remembered values came from
	aliases   map[string]*plan.Target // by the refs from Alias
}

// New returns an Executor for page, which stays the caller's to close.
func New(page playwright.Page, opts Options) *Executor {
	opts.Wait = cmp.Or(opts.Wait, testconfig.Default().Wait)
	e := &Executor{opts: opts, page: page, events: listen(page.Context(), opts), frameIDs: map[playwright.Frame]int64{}}
	e.requestsChecked = map[string]time.Time{}
	e.Begin(Step{})
	return e
}

// Close stops watching the browser context, and leaves it open.
func (e *Executor) Close() { e.events.stop() }

// Begin starts a step.
func (e *Executor) Begin(step Step) {
	if step.Values == nil {
		step.Values = placeholder.NewValues(nil, func(string) (string, bool) { return "", false })
	}
	e.step, e.last = step, element{}
	e.events.askBeforeLeaving(step.AnswersDialog)
}

// Page returns the current tab. When that has closed, as a sign-in popup
// does, it is the one before.
func (e *Executor) Page() playwright.Page {
	for e.page.IsClosed() && len(e.left) > 0 {
		e.page, e.left = e.left[len(e.left)-1], e.left[:len(e.left)-1]
	}
	return e.page
}

// Do runs op. An error is a *fault.Error.
func (e *Executor) Do(ctx context.Context, op plan.Op) (Outcome, error) {
	defer e.openNotes(op)()
	o, err := e.prepare(op)
	if err == nil {
		e.warnings = nil
		err = e.run(ctx, o)
		e.before.outdated = e.before.outdated || op.Kind.IsCheck()
	}
	if err != nil && !errors.Is(err, errSkipped) {
		failure := e.explain(ctx, err)
		if f, ok := errors.AsType[*fault.Error](failure); ok && f.Reason == fault.NotReady && o != nil && !o.acted && !f.Untouched {
			f.Misfit = true
		}
		return Outcome{}, failure
	}
	done := op.Clone()
	for _, pair := range []struct {
		target *plan.Target
		want   *want
	}{{done.Target, o.target}, {done.To, o.to}} {
		if pair.target != nil && pair.target.Fingerprint == nil && pair.want.found != nil {
			pair.target.Fingerprint = e.fingerprint(pair.want.found, Hints{For: op, Positional: isPositional(pair.target)})
		}
	}
	return Outcome{Op: done, Skipped: err != nil, Warnings: e.warnings, Picture: o.picture, Noted: e.closeNotes(ctx, o, err != nil)}, nil
}

// errSkipped ends an optional operation that has nothing to do.
var errSkipped = errors.New("skipped")

func (e *Executor) run(ctx context.Context, o *operation) error {
	if err := e.instrument(ctx); err != nil {
		return err
	}
	if handled, err := e.meetDialog(ctx, o); handled || err != nil {
		return err
	}
	if err := e.awaitNavigation(ctx); err != nil {
		return err
	}
	if err := e.followClock(ctx); errors.Is(err, errDialog) { // another user's step has moved it
		return e.run(ctx, o)
	} else if err != nil {
		return err
	}
	if o.Kind == plan.Navigate || o.Kind == plan.Back {
		e.dropDoubt() // it starts afresh; a caller that minds has asked for the Doubt
	}
	if err := e.confront(o.Op); err != nil {
		return err
	}
	act := executions[o.Kind].act
	if act == nil {
		return fault.New(fault.Invalid, "the operation %s cannot run here: %s", o.Kind, o.Kind.Definition().Lacks.Execution)
	}
	if o.Kind.ChangesPage() && o.Kind != plan.AcceptDialog && o.Kind != plan.DismissDialog {
		e.BeforeAction(ctx)
	}
	err := act(e, ctx, o)
	if !errors.Is(err, errDialog) {
		return err
	}
	if o.acted {
		return nil // opening the dialog was the action's effect
	}
	return e.run(ctx, o)
}

func (e *Executor) warn(warning string) {
	if !slices.Contains(e.warnings, warning) {
		e.warnings = append(e.warnings, warning)
	}
}

func isPositional(t *plan.Target) (positional bool) {
	t.Walk(func(part *plan.Target) { positional = positional || part.Nth != 0 })
	return positional || t.IsRanked()
}

// isIn reports whether the page is in the browser of that name.
func (e *Executor) isIn(name string) bool {
	b := e.page.Context().Browser()
	return b != nil && b.BrowserType().Name() == name
}
