package session

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/lexicon"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/textmatch"
	"github.com/openqa-go/openqa/internal/english/grammar"
	"github.com/openqa-go/openqa/internal/english/wording"
	"github.com/openqa-go/openqa/internal/run/agent"
)

const howToRecord = "record it: run once with a model named (`openqa run --model PROVIDER/NAME`, not frozen), and commit the lock file"

// A planner has the agent work out a step that has no Plan.
type planner struct{ *player }

// workOut has the agent find the Plan of a step that has none.
func (r planner) workOut(ctx context.Context) error {
	if r.session.agent == nil {
		return r.unresolved()
	}
	answer, err := r.ask(ctx, agent.Task{Gate: r.keepToNames()})
	if r.Entry.Plan = answer.Plan; err != nil {
		return err
	}
	switch {
	case len(answer.Plan) > 0:
	case r.Words.Wait:
		r.Entry.Plan = plan.Plan{{Kind: plan.Settle}}
		return r.play(ctx)
	default:
		r.warn("there was nothing to do, and so nothing to record: the step needs a model again next time")
		return nil
	}
	for _, name := range r.Words.Unused(answer.Plan) {
		if err := r.substituted(ctx, name, answer.Plan); err != nil {
			return err
		}
	}
	r.Entry.Interpreted = r.Words.Interpreted(answer.Plan) || r.Words.Kind == wording.Open
	return compareWithBefore(ctx, r.player, answer.Plan)
}

// keepToNames returns a gate for a free-form step that quotes a name. Until
// an action has used one of its names, it refuses what cannot be a mere way
// there: a destructive control, unless the step asks for just that one.
func (r planner) keepToNames() func(context.Context, plan.Op) error {
	names, heals := r.Words.Unused(nil), healing(r)
	return func(ctx context.Context, op plan.Op) error {
		if len(r.Words.Unused(plan.Plan{op})) < len(names) {
			names = nil
		}
		if len(names) == 0 || op.Target == nil || op.Target.Fingerprint == nil {
			return nil
		}
		was := *op.Target.Fingerprint
		if !lexicon.Risky(was.Name, was.Class) || was.Row == "" && textmatch.Mentions(r.step.Key.Step, was.Name) {
			return nil
		}
		if was.Row == "" && heals.resembles(names[0], was) { // logged once the step is done
			return nil
		}
		return heals.substitute(ctx, names[0], plan.Fingerprint{Role: was.Role, Name: cmp.Or(was.Row, was.Name)})
	}
}

// unresolved says why the step has no Plan when no model may be asked.
func (r planner) unresolved() error {
	if r.Unfit != nil {
		return fault.New(fault.Unresolved, "the step's recording in %s does not do what the step says: %v", r.step.Key.Lock(), r.Unfit).
			WithHint(howToRecord)
	}
	f := fault.New(fault.Unresolved, "the grammar does not take this step, and no model is named to work it out")
	if r.session.opts.Settings.Frozen {
		f.Message = "this step has no recording, and a frozen run calls no model"
	}
	if f.Hint = howToRecord; grammar.Nearest(r.step.Key.Step) != "" {
		f.Hint = fmt.Sprintf("reword it like: %s\n          or %s", grammar.Nearest(r.step.Key.Step), howToRecord)
	}
	return f
}

// substituted accounts for a quoted name that the agent's Plan never used.
// Unless one of its elements passes the gate for that name, the agent did
// something other than the step.
func (r planner) substituted(ctx context.Context, name string, p plan.Plan) error {
	heals := healing(r)
	for _, op := range slices.Backward(p) {
		if op.Target != nil && op.Target.Fingerprint != nil && op.Kind.ChangesPage() && heals.resembles(name, *op.Target.Fingerprint) {
			return heals.substitute(ctx, name, *op.Target.Fingerprint)
		}
	}
	f := fault.New(fault.Unresolved, "the step names %q, which nothing that the agent did involves", name)
	f.Actual = p.String()
	return f.WithHint("if that is a description and not the page's own text, leave the quotes out")
}
