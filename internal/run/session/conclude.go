package session

import (
	"cmp"
	"context"
	"regexp"
	"slices"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/english/grammar"
	"github.com/openqa-go/openqa/internal/english/wording"
)

// inheritedFailure returns what an earlier action led to, if that was left for
// this step to say that it was meant, and it does not.
func (r *stepRun) inheritedFailure() error {
	return r.session.exec.Doubt(func(clears func(plan.Op) bool) bool { return r.mayClear(&r.step, clears) })
}

// conclude returns a step's failure: err, or else what its action led to, such
// as a server's error, unless the next check may say that this was meant.
func (r *stepRun) conclude(ctx context.Context, err error) error {
	s := r.session
	isLast := r.step.Next == nil && !r.step.opening && !s.opts.OpenEnded
	if err == nil && isLast {
		err = r.timed(ctx, s.exec.AwaitOutcome)
	}
	return cmp.Or(err, s.exec.Doubt(func(clears func(plan.Op) bool) bool {
		return err == nil && (r.step.opening || r.mayClear(r.step.Next, clears))
	}))
}

// mayClear reports whether the first operation from step on, waits aside, may be one that clears accepts.
func (r *stepRun) mayClear(step *Step, clears func(plan.Op) bool) bool {
	if step == nil {
		return r.session.opts.OpenEnded
	}
	if step.Go != nil || step.Tool != "" || step.Mock != "" || step.Judge {
		return false
	}
	p, parsed := grammar.Parse(grammar.Pages(r.session.opts.Settings.Pages).Spell(step.Key.Step, step.Declared), step.Declared)
	if !parsed {
		return wording.Read(step.Key.Step, step.Declared).Kind != wording.Action
	}
	for _, op := range p {
		if op.Kind != plan.Sleep && op.Kind != plan.Settle {
			return clears(op)
		}
	}
	return r.mayClear(step.Next, clears)
}

var dialogWords = regexp.MustCompile(`(?i)dialog|prompt|alert|confirm|\bstay\b|\bleave\b`)

// answersDialog reports whether step plainly answers or reads one of the browser's own dialogs.
func answersDialog(step *Step) bool {
	if step == nil || !dialogWords.MatchString(step.Key.Step) {
		return false
	}
	p, _ := grammar.Parse(step.Key.Step, step.Declared)
	return slices.ContainsFunc(p, func(op plan.Op) bool {
		return op.Kind == plan.AcceptDialog || op.Kind == plan.DismissDialog || op.Kind == plan.CheckDialog
	})
}
