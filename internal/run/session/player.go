package session

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/english/grounding"
	"github.com/openqa-go/openqa/internal/run/agent"
	"github.com/openqa-go/openqa/internal/run/recording"
	"github.com/openqa-go/openqa/internal/run/resolve"
)

// A player is a step with a Plan in hand: the Choice's Entry, which it changes
// as it goes, and which is recorded if the test passes.
type player struct {
	*stepRun
	resolve.Choice
	evidence *agent.Evidence // set once the agent has had a part in the Plan
}

// newPlayer returns a step in English with the Plan that it has without a model.
func newPlayer(r *stepRun) (*player, error) {
	step := resolve.Step{Text: r.step.Key.Step, Declared: r.step.Declared, Values: r.values, AfterAction: r.session.past.acted, Pages: r.session.opts.Settings.Pages}
	if store := r.session.opts.Store; store != nil {
		saved, found, err := store.Find(r.step.Key)
		if err != nil {
			return nil, err
		} else if found {
			step.Recording = &saved
		}
	}
	p := &player{stepRun: r, Choice: resolve.Choose(step)}
	r.result.Via = p.Via
	return p, nil
}

// runEnglish runs a step in plain words: by its recording, else by the
// grammar, else by the agent.
func runEnglish(ctx context.Context, r *stepRun) error {
	p, err := newPlayer(r)
	if err != nil {
		return err
	}
	if p.Entry.Plan == nil {
		if err := (planner{p}).read(ctx); err != nil {
			return err
		}
	}
	keepPageBefore(ctx, p)
	if p.Entry.Plan == nil {
		err = planner{p}.workOut(ctx)
	} else {
		p.confineToAuthor()
		err = p.play(ctx)
	}
	if p.Words.FindsNoCause(p.Entry.Plan) {
		r.result.Checks = 0 // they claim nothing of the app
	}
	r.result.Plan, r.result.Interpreted = p.Entry.Plan, p.Entry.Interpreted
	switch s := r.session; {
	case err != nil:
	case p.evidence != nil:
		s.unreviewed = append(s.unreviewed, unreviewed{s.agent.Case(r.step.Key.Step, p.Entry.Plan, r.values, *p.evidence), r.step, p.Entry})
	case worthRecording(p.Entry):
		s.learned[r.step.Key] = p.Entry
	}
	return err
}

// confineToAuthor lets a Plan that the user spelled out go anywhere, and keeps
// a model's to the app.
func (p *player) confineToAuthor() {
	if p.Parsed != nil || p.step.Tool != "" {
		p.confine(nil)
	} else {
		p.confine(appOrigins(p.stepRun))
	}
}

// play runs the Plan in hand.
func (p *player) play(ctx context.Context) error {
	for i := 0; i < len(p.Entry.Plan); i++ {
		op := p.Entry.Plan[i]
		outcome, err := p.do(ctx, op)
		if f, ok := errors.AsType[*fault.Error](err); ok {
			// Whatever mends an operation also runs what takes its place, and says how many that is.
			ran, err := p.mend(ctx, i, f)
			if err != nil {
				return err
			}
			i += ran - 1
			continue
		} else if err != nil {
			return err
		}
		p.Entry.Plan[i] = outcome.Op
		if outcome.Skipped && op.Kind.IsCheck() {
			return nil
		}
		if outcome.Skipped && p.Parsed == nil { // the rest of what the agent did hung on it
			for i+1 < len(p.Entry.Plan) && p.Entry.Plan[i+1].Optional {
				i++
			}
		}
	}
	return nil
}

// mend gives a failed operation its one other chance, if it has any: the
// healer for a recorded target that is lost, the agent for one never found.
func (p *player) mend(ctx context.Context, i int, f *fault.Error) (ran int, err error) {
	op := p.Entry.Plan[i]
	wasFound := op.Target != nil && op.Target.Fingerprint != nil || p.Recorded != nil && !op.Optional
	isDescribed := f.Reason == fault.CheckFailed && resolve.IsDescribed(op) && p.Recorded == nil && p.session.agent != nil
	if isDescribed {
		f.Lost = op.Target
	}
	isLost := (f.Reason == fault.TargetLost || f.Reason == fault.Ambiguous) && !wasFound && p.session.agent != nil
	switch {
	case p.Recorded != nil && p.Words.FindsNoCause(p.Entry.Plan) && !fatal(f):
		return planner{p}.meetCause(ctx, i, f)
	case (isDescribed || isLost || f.Misfit) && finder{p}.mayHandOver(i, f):
		return finder{p}.handOver(ctx, i, f)
	case isDescribed:
		return 1, finder{p}.locateSubject(ctx, i, f)
	case f.Reason == fault.TargetLost && wasFound:
		return healing{p}.heal(ctx, i, f)
	case isLost:
		return finder{p}.find(ctx, i, f)
	}
	return recovery{p}.recover(ctx, i, f)
}

// ask gives the agent a task within the step, and adds the exchange to the result.
func (p *player) ask(ctx context.Context, task agent.Task) (agent.Answer, error) {
	if task.Step == nil {
		task.Step = p.Words
	}
	task.Values, task.Trusted, task.Do = p.values, appOrigins(p.stepRun), p.do
	task.Tools = offeredTools(p.stepRun)
	p.confine(task.Trusted)
	answer, err := p.session.agent.Work(ctx, task)
	p.charge(answer.Cost)
	if err == nil && task.Recovering == "" {
		p.evidence = cmp.Or(p.evidence, &agent.Evidence{})
		p.evidence.Add(answer.Evidence)
	}
	p.result.Via, p.Entry.By = results.ViaAgent, recording.ByAgent
	return answer, err
}

// errand returns the step's words for a task that is only a part of it.
func (p *player) errand() *grounding.Step {
	return grounding.Errand(p.step.Key.Step, p.Words.Positional, false, p.values)
}

// worthRecording reports whether e holds anything that the grammar
// would not give again.
func worthRecording(e recording.Entry) bool {
	if e.By == recording.ByAgent {
		return len(e.Plan) > 0
	}
	return slices.ContainsFunc(e.Plan, func(op plan.Op) bool { return op.Target != nil && op.Target.Fingerprint != nil })
}
