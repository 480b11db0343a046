package executor

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/series"
	"github.com/openqa-go/openqa/internal/core/textmatch"
)

// "Went up" compares with the value before the last action. The actions of
// one step count as one, unless a check stands between them.

func init() {
	defineCheck(plan.CheckChange, execution{purpose: asSubject, rule: (*Executor).judgeChange, vacuous: vacuousChange})
}

// Ahead is what may be compared with the page as it is before a step's action.
type Ahead struct {
	Changes []Change
	Unknown bool // a step may follow whose Plan is not known yet
}

// A Change is a CheckChange that is to come, with the values of its step.
type Change struct {
	Op     plan.Op
	Values *placeholder.Values
}

// A baseline is what is kept of the page before the last action.
type baseline struct {
	ahead    func() Ahead
	outdated bool // the next action starts a new one

	taken     bool
	untouched bool // the action has yet to touch the page
	watched   []*operation
	values    map[string]quantity // by measureKey
	page      *PageCopy           // for what is not among them
}

// Anticipate starts a step. ahead is called only if the step acts.
func (e *Executor) Anticipate(ahead func() Ahead) { e.before.ahead, e.before.outdated = ahead, true }

// BeforeAction keeps what the checks ahead will compare with. Do calls it; a
// caller needs it only for an action that is no operation of the Executor's.
func (e *Executor) BeforeAction(ctx context.Context) {
	if open, _ := e.events.dialog(); !e.before.outdated || open != nil || e.before.ahead == nil {
		return
	}
	ahead := e.before.ahead()
	e.before = baseline{ahead: e.before.ahead, taken: true, untouched: true, values: map[string]quantity{}}
	if len(ahead.Changes) == 0 && !ahead.Unknown || e.Page().URL() == "about:blank" {
		return
	}
	own := e.step.Values
	for _, change := range ahead.Changes {
		e.step.Values, change.Op.Value = change.Values, ""
		if o, err := e.prepare(change.Op); err == nil { // otherwise it needs a value that is yet to be remembered
			e.before.watched = append(e.before.watched, o)
		}
	}
	e.step.Values = own

	// What goes wrong here goes wrong for the action too, and a check that lacks its value says so.
	if len(ahead.Changes) == 0 && e.copyAtRest(ctx) {
		return
	}
	var c calm
	p := e.poll()
	_ = p.until(ctx, func(bool) (bool, error) {
		u, err := e.unrest(ctx)
		if len(ahead.Changes) == 0 {
			return !u.Reacting || p.elapsed() > reactionBound, err
		}
		return c.isReadable(u, p.elapsed()), err
	})
	if e.readWatched(ctx) < len(ahead.Changes) || ahead.Unknown {
		if html, err := ask[string](ctx, e, e.Page().MainFrame(), "copyPage", none{}); err == nil {
			e.before.page = &PageCopy{e.page.URL(), html}
		}
	}
}

// copyAtRest keeps a copy of a page that is not reacting, in one look, and reports whether it did.
func (e *Executor) copyAtRest(ctx context.Context) bool {
	type copied struct {
		Unrest unrest
		HTML   string
	}
	var look copied
	u, err := e.unrestOf(func() (_ unrest, err error) {
		look, err = ask[copied](ctx, e, e.Page().MainFrame(), "copyAtRest", none{})
		return look.Unrest, err
	})
	if err == nil && !u.Reacting {
		e.before.page = &PageCopy{e.page.URL(), look.HTML}
	}
	return e.before.page != nil
}

// beforeTouch reads the values again, since the action may have waited for its target.
func (e *Executor) beforeTouch(ctx context.Context) {
	if e.before.untouched {
		e.before.untouched = false
		e.readWatched(ctx)
	}
}

func (e *Executor) readWatched(ctx context.Context) (found int) {
	defer func(last element) { e.last = last }(e.last)
	for _, o := range e.before.watched {
		if got, err := e.measure(ctx, measure{want: o.target, of: o.Of, underPopups: true}); err == nil && got.found {
			e.before.values[measureKey(o)] = got
			found++
		}
	}
	return found
}

func measureKey(o *operation) string { return o.Of.Of(o.Target) }

// valueBefore returns what o's measure gave before the last action.
func (e *Executor) valueBefore(ctx context.Context, o *operation) (quantity, error) {
	was, known := e.before.values[measureKey(o)]
	if known || e.before.page == nil {
		return was, nil
	}
	err := e.inCopy(ctx, e.before.page, func(earlier *Executor) (err error) {
		w := *o.target
		was, err = earlier.measure(ctx, measure{want: &w, of: o.Of, underPopups: true})
		return err
	})
	if err == nil {
		e.before.values[measureKey(o)] = was
	}
	return was, err
}

func vacuousChange(o *operation) (bool, error) {
	if o.Value == "" {
		return false, nil
	}
	if o.Name == plan.Same || o.Match != plan.Equals && !textmatch.ComparesNumbers(o.Match) {
		return false, fmt.Errorf("the check that %s has no meaning", o.Op)
	}
	return false, nil
}

func (e *Executor) judgeChange(ctx context.Context, o *operation, explain bool) (verdict, error) {
	now, err := e.measure(ctx, measure{want: o.target, of: o.Of, explain: explain})
	if err != nil || !now.found {
		return now.verdict, err
	}
	was, err := e.valueBefore(ctx, o)
	if err != nil {
		return verdict{}, err
	}
	v := now.verdict
	if !was.found {
		v.actual = "it is " + now.actual + ", and did not show before the last action"
		v.hint = `to compare across pages, write "Remember ... as before" and then "... is more than {{before}}"`
		if !e.before.taken {
			v.actual, v.hint = "no action came before it", ""
		}
		return v, nil
	}
	if was.price != "" && now.price != "" {
		was.text, was.actual, now.text, now.actual = was.price, quoteShort(was.price), now.price, quoteShort(now.price)
	}
	v.actual = "it was " + was.actual + ", and is " + now.actual
	if was.share.Whole != "" && was.share.Whole == now.share.Whole {
		was.Amount, was.hasNumber, now.Amount, now.hasNumber = was.share.Part, true, now.share.Part, true
	}
	bothNumbers := was.hasNumber && now.hasNumber
	switch isNothing := func(m quantity) bool { return m.unshown || m.text == "" || o.Of == plan.Count && m.Value == 0 }; {
	case isNothing(was) && isNothing(now):
		v.hint = "there is nothing to compare, and a rule over nothing fails"
	case was.hasNumber && !now.hasNumber && tellsOfProgress(now.text):
		v.hint = "the new value has not come"
	case o.Value == "" && (o.Name == plan.Same || o.Name == plan.Changed):
		if was.text == now.text && was.details != now.details {
			v.actual = "its text is as it was, and a field or a picture in it is not"
		}
		v.held, v.hint = (was.text == now.text && was.details == now.details) == (o.Name == plan.Same) != o.Not, ""
	case !bothNumbers && now.hasNumber:
		v.hint = was.hint
	case !bothNumbers:
	case was.Clashes(now.Amount):
		v.hint = "they are in different units"
	default:
		v.held, v.hint = forAllAllowed(was.Amount, now.Amount, func(a, b float64) (moved bool) {
			was.Value, now.Value = a, b
			moved, err = e.moved(o, was.Amount, now.Amount)
			return moved != o.Not
		})
		return v, err
	}
	return v, nil
}

// moved reports whether a number went the way that o says, and as far.
func (e *Executor) moved(o *operation, was, now series.Amount) (bool, error) {
	way := 1.0
	if o.Name == plan.Down || o.Name == plan.Changed && now.Value < was.Value {
		way = -1
	}
	distance := way * (now.Value - was.Value)
	if o.Value == "" || !fitsNumber(distance, plan.MoreThan, 0) {
		return fitsNumber(distance, plan.MoreThan, 0), nil
	}
	by, err := e.amountOf(o.Value)
	if by.Unit == "%" && !strings.HasSuffix(now.Unit, "%") {
		if by.Value *= math.Abs(was.Value) / 100; now.Rounds(was.Value + way*by.Value) {
			distance = by.Value
		}
	}
	return fitsNumber(distance, o.Match, by.Value) && !by.Clashes(now), err
}
