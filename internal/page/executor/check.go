package executor

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
)

// A verdict is one evaluation of a check.
type verdict struct {
	held    bool // with Not applied
	fresh   bool // it rests on something that the last action brought up
	gone    bool // that has gone since
	final   bool // nothing that is still to come can undo it
	early   bool // what it denies may be on its way, though the page is at rest
	subject element
	actual  string
	near    string // the page's likeliest text, to outline
	nearest []string
	seen    []string // the texts and names that actual and nearest tell of
	hint    string
	miss    *fault.Error // its subject or scope was not found once
	unrest  unrest
	blank   bool
}

// A checking is a check in progress.
type checking struct {
	*Executor
	o      *operation
	sought *sought // nil unless the check is about whether something shows
	calm   calm
	held   calm // since an absence began to hold

	firstSeen time.Time // when a look first found what is sought
	examined  bool      // it has been asked whether the last action brought that up
	scrolled  bool      // to where it may fade in
	glimpses  []glimpse // of it, if it did. They outlast the document.
}

// check waits for o to hold of what the last action led to.
func (e *Executor) check(ctx context.Context, o *operation) error {
	c := &checking{Executor: e, o: o, sought: soughtBy(o)}
	judge := c.judgePresence
	if o.IsAbsence() {
		judge = c.judgeAbsence
	} else {
		e.awaitQuickAnswers(ctx)
	}
	e.checked = true
	if o.Kind == plan.CheckChange && o.Name == plan.Same && !o.Not { // between two ticks, a clock stays the same too
		if _, err := ask[*none](ctx, e, e.Page().MainFrame(), "awaitTicks", none{}); err != nil && !errors.Is(err, errStale) {
			return err
		}
	}
	p := e.poll()
	return p.until(ctx, func(last bool) (bool, error) {
		if last {
			if err := e.awaitLatestRequests(ctx); err != nil {
				return true, err
			}
		}
		v, err := e.evaluate(ctx, o, last)
		if err == nil {
			err = e.confront(o.Op)
		}
		if err != nil {
			return false, err
		}
		if v.final || c.showsDelay(v) {
			c.seen = append(c.seen, o)
			return true, nil
		}
		settled := c.calm.settled(v.unrest) && !v.early
		if o.Kind == plan.CheckRequest && v.held && !last && !c.calm.hasLasted() {
			return false, nil
		}
		if o.Optional { // a condition asks about the page as it is
			if !v.held && (settled || last) {
				return true, errSkipped
			}
			ready := settled || !o.IsAbsence() && (v.fresh || !v.unrest.Reacting)
			return v.held && ready, nil
		}
		mayAwaitLeaving := e.filledWhole && (!o.IsAbsence() || o.Kind == plan.CheckState && o.Name == "disabled")
		if !v.held && settled && !last && mayAwaitLeaving && e.unleft.frame != nil && p.elapsed() > e.patience() {
			return false, e.leaveField(ctx)
		}
		return judge(ctx, v, settled, last)
	})
}

// judgePresence ends a positive check. What the last action brought up counts
// once its requests are answered, and what was there before once the page has
// finished reacting.
func (c *checking) judgePresence(ctx context.Context, v verdict, _, last bool) (done bool, err error) {
	waiting := c.unanswered()
	isConclusive := v.held && v.fresh && c.o.Kind != plan.CheckCount && !c.o.IsRule() && !c.events.wasRefused()
	busy := len(waiting) > 0 || v.unrest.Asking || v.unrest.Reacting && !isConclusive || v.unrest.Counting && c.o.readsNumber()
	if busy && !last {
		if v.held && v.fresh && c.sought != nil && !c.examined { // it may be gone by the time that the page is done
			err = c.examine(ctx, v)
		}
		return false, err
	}
	if !v.held {
		if v, err = c.recall(ctx, v); err != nil || !v.held && !last {
			return false, cmp.Or(err, c.scrollToFaded(ctx))
		}
	}
	if !v.held {
		c.pointAt(ctx, v.near)
		return true, c.falseCheck(c.o, v)
	}
	return true, c.accept(ctx, v, waiting)
}

func (o *operation) readsNumber() bool {
	return o.IsRule() || o.Kind == plan.CheckChange || numerals.MatchString(o.Value)
}

// examine notes whether what a look has found came with the last action.
func (c *checking) examine(ctx context.Context, v verdict) error {
	r, err := c.recent(ctx, v.subject)
	if err != nil {
		return err
	}
	isNew := r.broughtUp(c.o, v) || c.o.IsAbsence() && c.isNewPage()
	c.glimpses = c.sought.glimpsed(r)
	if isNew && len(c.glimpses) == 0 && (c.o.IsAbsence() || c.o.Kind == plan.CheckVisible) {
		c.glimpses = []glimpse{{Text: c.sought.text.Value, InRow: isOfData(c.o.Target), Unconfirmed: v.unrest.Asking || v.unrest.Counting && c.o.readsNumber()}}
	}
	c.examined = !isNew || len(c.glimpses) > 0 // a change is kept with the next frame
	return nil
}

// recall lets a check that is false now be met by something that has come and gone.
func (c *checking) recall(ctx context.Context, v verdict) (verdict, error) {
	if c.sought == nil {
		return v, nil
	}
	r, err := c.recent(ctx, v.subject)
	glimpses := c.sought.glimpsed(r)
	if len(glimpses) == 0 { // of an earlier document, or too brief for the page to keep
		glimpses = c.glimpses
	}
	for _, g := range glimpses {
		switch {
		case g.FirstHTML && !g.Gone: // it is still there, out of sight
		case c.events.wasRefused() && !g.AfterFailure:
			v.seen, v.hint = nil, "it showed for a moment, and the page took it back when a request failed" // no other wording is to blame
		case g.Asks:
			v.seen, v.hint = nil, "its dialog opened, and shut before anyone could use it"
		case !c.sought.isMessage(g):
			v.seen, v.hint = nil, "it showed only while the page was loading"
		case g.Replaced && g.Role == "" && c.events.lateAnswer() != "":
			v.seen, v.hint = nil, "it showed until the late answer to an earlier request came: "+c.events.lateAnswer()
		default:
			v.held, v.fresh, v.gone = true, true, true
		}
	}
	return v, err
}

// accept passes a positive check that holds, unless the last action's outcome
// is still open. The test then knows what the page showed in answer.
func (c *checking) accept(ctx context.Context, v verdict, waiting []request) error {
	if err := c.broken(); err != nil {
		return err
	}
	isOfContent := c.o.Kind != plan.CheckURL && !c.o.Kind.Is(plan.OffPage) || c.o.Kind == plan.CheckChange
	d, newPage, inAnswer := c.doubted(), c.isNewPage(), v.gone
	if !inAnswer && (d != nil || len(waiting) > 0 || len(c.breakages()) > 0) {
		r, err := c.recent(ctx, v.subject)
		if err != nil {
			return err
		}
		inAnswer = r.broughtUp(c.o, v)
	}
	for _, r := range waiting {
		// A page that has had its answer may go on to listen for news.
		if listens := r.followUp && (newPage || r.reads() && (inAnswer || !isOfContent)); !listens {
			return c.noAnswer(&r)
		}
	}
	c.events.stopAwaiting(waiting)
	if d != nil && !d.isMeantBy(c.o.Op, inAnswer) {
		return d.fault
	}
	c.dropDoubt()
	if c.o.Kind == plan.CheckURL {
		return c.refuseErrorPage(ctx)
	}
	if isOfContent || c.o.Kind == plan.CheckStatus {
		c.expectDocument()
		c.events.excuse(func(b breakage) bool { return inAnswer || newPage && !b.lostData() })
	}
	c.seen = append(c.seen, c.o)
	if c.notes != nil {
		c.notes.Fleeting = v.gone
	}
	return nil
}

func (e *Executor) noAnswer(r *request) error {
	return fault.New(fault.BrokenPage, "%s has had no answer within %v, so what the last action led to is not known", r, e.opts.Wait).
		WithHint("if the server is slow, raise `wait`; %s", ignoreHint(r, "stay open"))
}

// pointAt has a screenshot outline the element that shows text, if one does.
func (e *Executor) pointAt(ctx context.Context, text string) {
	if text == "" {
		return
	}
	if s, err := e.probe(ctx, query{Target: &plan.Target{Name: text}, Purpose: asPresence}); err == nil && s.Count > 0 {
		e.last = s.Matches[0].element()
	}
}

func (e *Executor) falseCheck(o *operation, v verdict) error {
	if err := e.broken(); err != nil {
		return err
	}
	if v.miss != nil {
		return v.miss
	}
	if o.Optional {
		return errSkipped
	}
	f := fault.New(fault.CheckFailed, "the check is false")
	f.Expected, f.Actual, f.Candidates, f.Hint = o.String(), v.actual, v.nearest, v.hint
	f.Wanted, f.Seen = nonEmpty(append([]string{o.Value}, o.Values...)...), shortOnes(v.seen)
	if o.Kind == plan.CheckVisible {
		f.Wanted = nonEmpty(o.Target.Name, o.Target.Text)
	}
	e.hintAtTabs(f)
	return f
}

// holds reports whether a check is true at this moment, with no waiting.
func (e *Executor) holds(ctx context.Context, op plan.Op) bool {
	o, err := e.prepare(op)
	if open, _ := e.events.dialog(); err != nil || open != nil {
		return false
	}
	v, err := e.evaluate(ctx, o, false)
	return err == nil && v.held
}
