package executor

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
)

func init() { defineAction(toPoint, (*Executor).repeat, plan.Repeat) }

// mostRounds bounds a loop that keeps making progress.
const mostRounds = 200

// A loop is a Repeat in progress.
type loop struct {
	*Executor
	body  plan.Plan
	until plan.Op
}

// repeat does o's actions until its check holds. If that is an absence, there
// must be something to do, unless o is optional.
func (e *Executor) repeat(ctx context.Context, o *operation) error {
	l := &loop{e, o.raw.Do.Clone(), o.raw.Asked().Clone()}
	l.until.Waits = true
	err := l.run(ctx, l.until.IsAbsence() && !o.Optional)
	if errors.Is(err, errDialog) {
		return e.unansweredDialog().WithHint(`answer it in each round, as in: Click "Delete" and accept the dialog until none is left`)
	}
	if f, ok := errors.AsType[*fault.Error](err); ok {
		f.Lost, f.Untouched = nil, false // no one element stands for those of all the rounds
	}
	return err
}

func (l *loop) run(ctx context.Context, mustAct bool) error {
	seen := map[string]bool{}
	var left int // before the last round
	var address string
	for round := 0; ; round++ {
		if round > 0 || !mustAct {
			if met, err := l.isMet(ctx); err != nil {
				return err
			} else if met {
				_, err = l.do(ctx, l.until)
				return cmp.Or(err, l.refuseVanishing(ctx, left, address))
			}
		}
		was, err := l.stand(ctx)
		switch {
		case err != nil:
			return err
		case seen[was.key()]:
			return l.stuck(round)
		case round == mostRounds:
			return l.failure("the loop has not ended after %d rounds", round)
		}
		seen[was.key()], left, address = true, len(was.rows), l.page.URL()
		if err := l.round(ctx); err != nil {
			return err
		}
		if moved, err := l.awaitProgress(ctx, was); err != nil {
			return err
		} else if !moved {
			return l.stuck(round + 1)
		}
	}
}

// refuseVanishing fails a loop whose last round did not clear its rows, but left their page or put an error in their place.
func (l *loop) refuseVanishing(ctx context.Context, left int, address string) error {
	path := func(address string) string { return address[:strings.IndexAny(address+"?", "?#")] }
	if left > 1 && (path(address) != path(l.page.URL()) || l.holds(ctx, plan.Op{Kind: plan.CheckVisible, Target: &plan.Target{Role: plan.RoleError}})) {
		return l.failure("%d were left when the page changed to another, or to an error", left)
	}
	return nil
}

func (l *loop) do(ctx context.Context, op plan.Op) (*operation, error) {
	o, err := l.prepare(op)
	if err != nil {
		return nil, err
	}
	return o, l.Executor.run(ctx, o)
}

func (l *loop) round(ctx context.Context) error {
	for _, op := range l.body {
		o, err := l.do(ctx, op)
		if errors.Is(err, errSkipped) {
			continue
		} else if err != nil {
			return err
		}
		// Once "Delete" has been a button, a column of that name is not one that is left.
		if t := l.until.Target; t != nil && o.target != nil && o.target.found != nil && t.Role+op.Target.Role == "" && t.Name != "" && t.Name == op.Target.Name {
			if role := o.target.found.Was.Role; role == "button" || role == "link" {
				t.Role, op.Target.Role = role, role
				if l.until.Kind == plan.CheckVisible && l.until.Not {
					l.until = plan.Op{Kind: plan.CheckCount, Target: t, Value: "0", Waits: true}
				}
			}
		}
	}
	return nil
}

// isMet reports whether the loop is over. It waits for the page to settle only if that seems so.
func (l *loop) isMet(ctx context.Context) (bool, error) {
	if err := l.awaitReaction(ctx); err != nil || !l.holds(ctx, l.until) {
		return false, err
	}
	condition := l.until
	condition.Optional = true
	_, err := l.do(ctx, condition)
	if errors.Is(err, errSkipped) {
		return false, nil
	}
	return err == nil, err
}

// A stand is how far a loop has come: the rows that are left if it clears
// rows, and else the state of the whole page.
type stand struct {
	rows   []string
	page   string
	unrest unrest
}

func (s stand) key() string { return s.page + strings.Join(s.rows, "\n") }

func (l *loop) stand(ctx context.Context) (s stand, err error) {
	err = l.poll().until(ctx, func(bool) (bool, error) {
		s = stand{}
		if kind := l.until.Kind; l.until.IsAbsence() && (kind == plan.CheckVisible || kind == plan.CheckCount) {
			o, err := l.prepare(l.until)
			if err != nil {
				return true, err
			}
			left, err := l.probe(ctx, query{Target: o.Target, Purpose: toCount, Members: &memberQuery{}})
			if err != nil {
				return true, err
			}
			for _, m := range left.Matches {
				s.rows = append(s.rows, m.Row)
			}
			if s.unrest = left.Unrest; len(left.At) == 0 && len(s.rows) > 0 && !slices.Contains(s.rows, "") {
				return true, nil
			}
			s.rows = nil
		}
		var err error
		if s.unrest, err = l.unrest(ctx); err == nil {
			s.page, err = l.pageState(ctx)
		}
		return true, err
	})
	return s, err
}

func (l *loop) pageState(ctx context.Context) (state string, err error) {
	err = l.eachFrame(ctx, func(ctx context.Context, frame playwright.Frame) error {
		own, err := ask[string](ctx, l.Executor, frame, "progress", none{})
		state += own
		return err
	})
	return state, err
}

// follows reports whether s is further on than was: a row has gone, or the page has changed.
func (s stand) follows(was stand) bool {
	if was.rows == nil || s.rows == nil {
		return s.key() != was.key()
	}
	return len(s.rows) < len(was.rows) || slices.ContainsFunc(was.rows, func(row string) bool { return !slices.Contains(s.rows, row) })
}

func (l *loop) awaitProgress(ctx context.Context, was stand) (moved bool, err error) {
	var c calm
	p := l.poll()
	err = p.until(ctx, func(bool) (bool, error) {
		if err := l.awaitNavigation(ctx); err != nil {
			return true, err
		}
		if err := l.confront(plan.Op{Kind: plan.Repeat}); err != nil {
			return true, err
		}
		now, err := l.stand(ctx)
		moved = now.follows(was) || l.holds(ctx, l.until)
		isDone := c.settled(now.unrest) || !now.unrest.Reacting && (len(now.rows) > 0 && len(now.rows) < len(was.rows) || p.elapsed() > reactionBound)
		return moved && isDone, err
	})
	return moved, err
}

func (l *loop) stuck(round int) error {
	if err := l.broken(); err != nil {
		return err
	}
	return l.failure("the loop made no progress in round %d", round)
}

func (l *loop) failure(format string, n int) error {
	f := fault.New(fault.NoEffect, format, n)
	f.Expected = l.until.String()
	return f
}
