package executor

import (
	"context"
	"fmt"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
)

// A verdict is one evaluation of a check.
type verdict struct {
	held    bool // with Not applied
	final   bool // looking again cannot make it hold
	fresh   bool // it rests on something that the last action brought up
	actual  string
	near    string // the page's likeliest text, to outline
	nearest []string
	seen    []string // the texts and names that actual and nearest tell of
	hint    string
	miss    *fault.Error // its subject or scope was not found once
	unrest  unrest
	blank   bool
}

// check waits for o to hold. Holding is not enough while the page is on its
// way to something else: what was there before the last action counts only
// once the page has reacted, and an absence only once it has settled.
func (e *Executor) check(ctx context.Context, o *operation) error {
	var c calm
	return e.poll().until(ctx, func(last bool) (bool, error) {
		v, err := e.evaluate(ctx, o, last)
		if err != nil {
			return false, err
		}
		settled := c.settled(v.unrest)
		switch {
		case !v.held && o.Optional && (settled || last):
			return true, errSkipped
		case !v.held && (last || v.final || settled && v.miss != nil && v.miss.Reason == fault.Ambiguous):
			e.pointAt(ctx, v.near)
			return true, e.falseCheck(o, v)
		case !v.held:
			return false, nil
		case !o.IsAbsence():
			if !last && v.unrest.Reacting && (!v.fresh || o.Kind == plan.CheckCount) {
				return false, nil
			}
			e.seen = append(e.seen, o.Value, o.Target.String())
			return true, e.broken()
		case !last && (!settled || v.blank):
			return false, nil
		}
		return true, e.vouchForAbsence(v, settled)
	})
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

// vouchForAbsence refuses an absence on a page that shows nothing for a
// reason of its own.
func (e *Executor) vouchForAbsence(v verdict, settled bool) error {
	status := e.events.document(e.page.MainFrame()).status
	switch {
	case e.broken() != nil:
		return e.broken()
	case v.unrest.Parsing:
		return fault.New(fault.CheckFailed, "the page is still loading, so an absence proves nothing")
	case v.blank:
		return fault.New(fault.CheckFailed, "the page is blank, so an absence proves nothing")
	case status >= 500:
		return fault.New(fault.CheckFailed, "the server answered with error %d, so an absence proves nothing", status)
	case status >= 400: // which a test may mean
		e.warn(fmt.Sprintf("the server answered with error %d, so this absence may prove nothing", status))
	case !settled:
		e.warn(fmt.Sprintf("the page was still busy after %v, when the absence was checked", e.opts.Wait))
	}
	return nil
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
