package executor

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/fault"
)

const (
	// reactionBound is how long an action waits for the page to finish
	// reacting to the last one. After that, acting during the work is taken
	// to be what the test means.
	reactionBound = 2 * time.Second

	// motionBound is how long a page may keep moving and yet not count as
	// settled: clocks and carousels never stop.
	motionBound = 600 * time.Millisecond

	// headStart is how long a page gets for quick requests before a check reads it.
	headStart = 80 * time.Millisecond
)

// unrest is what keeps a page from being at rest.
type unrest struct {
	Parsing  bool // the document is still arriving
	Asking   bool // a request that may yet change the last action's outcome is unanswered, or may be about to be made
	Reacting bool // requests or brief timers that the last action set off
	Counting bool // a number is on its way to its value
	Working  bool // any request, short timer or count
	Moving   bool // the DOM changed a moment ago, or an animation runs

	Opening bool     // the page has just asked for a new tab
	Undone  string   // the page has "reset" or "changed" what was last entered
	Copied  *string  // what the page has put on the clipboard since the last look
	Workers []string // the scripts of shared workers, whose requests are never heard of again
}

func (u unrest) or(o unrest) unrest {
	return unrest{
		Parsing: u.Parsing || o.Parsing, Asking: u.Asking || o.Asking, Reacting: u.Reacting || o.Reacting,
		Counting: u.Counting || o.Counting, Working: u.Working || o.Working, Moving: u.Moving || o.Moving,
		Opening: u.Opening || o.Opening, Undone: cmp.Or(u.Undone, o.Undone), Copied: cmp.Or(u.Copied, o.Copied), Workers: slices.Concat(u.Workers, o.Workers),
	}
}

// unrestOf adds the network's unrest to that of a look at the page. Requests
// are counted before and after it, since one may end while the page is read.
func (e *Executor) unrestOf(look func() (unrest, error)) (unrest, error) {
	before, hasArrived := e.network(), e.events.hasArrived()
	u, err := look()
	u.Working = u.Working || u.Opening && !hasArrived
	e.events.forget(u.Workers)
	e.copied = cmp.Or(u.Copied, e.copied)
	if u.Undone != "" && e.entered != nil && e.doubt == nil {
		e.doubt = lostEntry(e.entered, map[string]string{"reset": undoneLater, "changed": "it took another number as it was left"}[u.Undone])
	}
	return u.or(before).or(e.network()), err
}

func (e *Executor) unrest(ctx context.Context) (unrest, error) {
	return e.unrestOf(func() (unrest, error) { return ask[unrest](ctx, e, e.Page().MainFrame(), "unrest", none{}) })
}

// A calm tells, look by look, whether the page has settled.
type calm struct{ since time.Time }

func (c *calm) settled(u unrest) bool {
	if u.Working {
		c.since = time.Time{}
		return false
	}
	if c.since.IsZero() {
		c.since = time.Now()
	}
	return !u.Moving || time.Since(c.since) > motionBound
}

// isReadable reports whether what the page shows can be kept for later: it has
// settled, or has had its time to and is no longer reacting.
func (c *calm) isReadable(u unrest, waited time.Duration) bool {
	return c.settled(u) || !u.Reacting && !u.Counting && waited > reactionBound
}

// awaitNavigation waits for a page on its way. That takes as long as the
// server does, so it is bounded by the test's time and not by the wait.
func (e *Executor) awaitNavigation(ctx context.Context) error {
	for p := e.poll(); !e.Page().IsClosed() && e.network().Parsing; {
		if err := p.rest(ctx); err != nil {
			return err
		}
		if p.late() && !e.connected() {
			return playwright.ErrTargetClosed
		}
	}
	return nil
}

func (e *Executor) connected() bool {
	browser := e.page.Context().Browser()
	return browser == nil || browser.IsConnected()
}

// awaitReaction lets the last action take effect before one that has no
// target to wait for: leaving a page would cut off the request that saves it.
func (e *Executor) awaitReaction(ctx context.Context) error {
	p := e.poll()
	return p.until(ctx, func(bool) (bool, error) {
		u, err := e.unrest(ctx)
		return !u.Reacting, err
	})
}

// awaitQuickAnswers gives the last action's requests their headStart. A look
// before they end could pass nothing, and would slow the page down.
func (e *Executor) awaitQuickAnswers(ctx context.Context) {
	for p := e.poll(); e.network().Reacting && p.elapsed() < headStart && sleep(ctx, 2*time.Millisecond) == nil; {
	}
}

func (e *Executor) settle(ctx context.Context, _ *operation) error {
	var c calm
	return e.poll().until(ctx, func(last bool) (bool, error) {
		u, err := e.unrest(ctx)
		if err == nil && last && u.Parsing {
			err = fault.New(fault.Unreachable, "the page is still loading after %v", e.opts.Wait)
		}
		return c.settled(u), err
	})
}

// awaitLatestRequests gives a request that began as the wait ran out a moment to be answered.
func (e *Executor) awaitLatestRequests(ctx context.Context) error {
	p := &poller{start: time.Now(), bound: unreadBound}
	return p.until(ctx, func(bool) (bool, error) {
		waiting := e.unanswered()
		return len(waiting) == 0 || time.Since(waiting[0].start) > unreadBound, nil
	})
}
