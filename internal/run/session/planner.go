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
	"github.com/openqa-go/openqa/internal/english/grounding"
	"github.com/openqa-go/openqa/internal/run/agent"
)

const howToRecord = "record it: run once with a model named (`openqa run --model PROVIDER/NAME`, not frozen), and commit the lock file"

// A planner has the agent work out a step that has no Plan.
type planner struct{ *player }

// read has the model read the step's words, and in the same request those of
// the later steps that will need it.
func (r planner) read(ctx context.Context) error {
	if r.session.agent == nil {
		return r.unresolved()
	}
	reading, cost, err := r.session.agent.Read(ctx, agent.Words{Text: r.step.Key.Step, Declared: r.step.Declared}, func() (later []agent.Words) {
		for next := r.step.Next; next != nil; next = next.Next {
			if r.session.needsAgent(next) {
				later = append(later, agent.Words{Text: next.Key.Step, Declared: next.Declared})
			}
		}
		return later
	})
	if r.charge(cost); err != nil {
		return modelFault(ctx, err)
	}
	r.Words = grounding.Hold(r.step.Key.Step, reading, r.values)
	return nil
}

// modelFault returns the failure for a question that got no answer.
func modelFault(ctx context.Context, err error) *fault.Error {
	if ctx.Err() != nil {
		return fault.From(context.Cause(ctx), fault.Interrupted)
	}
	return fault.From(err, fault.Model)
}

// needsAgent reports whether step is in words that have neither a recording nor the grammar's Plan.
func (s *Session) needsAgent(step *Step) bool {
	if _, parsed := grammar.Parse(step.Key.Step, step.Declared); parsed || step.Go != nil || step.Tool != "" || step.Judge {
		return false
	}
	recorded := false
	if s.opts.Store != nil {
		_, recorded, _ = s.opts.Store.Find(step.Key) // an error is that step's to report
	}
	return !recorded
}

// workOut has the agent find the Plan of a step that has none.
func (r planner) workOut(ctx context.Context) error {
	answer, err := r.ask(ctx, agent.Task{Gate: r.keepToNames()})
	if r.Entry.Plan = answer.Plan; err != nil {
		return err
	}
	return r.adopt(ctx, answer.Plan, "")
}

// meetCause works out afresh an optional step that had no cause when it was
// recorded, and now may have. It returns how many operations from i on that settles.
func (r planner) meetCause(ctx context.Context, i int, f *fault.Error) (ran int, err error) {
	if r.session.agent == nil {
		f.Message = "this step was recorded when it had no cause, and now it may have: " + f.Message
		return 0, f.WithHint(howToRecord)
	}
	r.Recorded = nil
	err = r.workOut(ctx)
	return len(r.Entry.Plan) - i, err
}

// adopt makes the agent's Plan for the whole step the step's own. Settled, if
// set, is a quoted name for which an element has already passed the gate.
func (r planner) adopt(ctx context.Context, p plan.Plan, settled string) error {
	r.Entry.Plan, r.Entry.Reading, r.Entry.Interpreted = p, r.Words.Reading, r.Words.Interpreted(p)
	switch {
	case r.Words.FindsNoCause(p):
		r.evidence.Remarks = append(r.evidence.Remarks, "The step was found to have no cause. The checks are to fail on a page where it has one.")
		return nil
	case len(p) > 0:
	case r.Words.Does(plan.ToWait):
		r.Entry.Plan, r.Entry.Interpreted = plan.Plan{{Kind: plan.Settle}}, true
		return r.play(ctx)
	default:
		r.warn("there was nothing to do, and so nothing to record: the step needs a model again next time")
		r.evidence.Remarks = append(r.evidence.Remarks, "None: it was found to have no cause.")
		return nil
	}
	for _, name := range r.Words.Unused(p) {
		if name == settled {
			continue
		}
		if err := r.substituted(ctx, name, p); err != nil {
			return err
		}
	}
	compareWithBefore(ctx, r.player, p)
	return nil
}

// keepToNames returns a gate for a free-form step that quotes a name. Until
// an action has used one of its names, it refuses what cannot be a mere way
// there: a destructive control, unless the step asks for just that one.
func (r planner) keepToNames() func(context.Context, plan.Op) error {
	names, heals := r.Words.Unused(nil), healing(r)
	return func(ctx context.Context, op plan.Op) error {
		if op.Optional = true; len(r.Words.Unused(plan.Plan{op})) < len(names) { // so that no clause counts as skipped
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
