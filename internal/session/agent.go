package session

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/agent"
	"github.com/openqa-go/openqa/internal/executor"
	"github.com/openqa-go/openqa/internal/fault"
	"github.com/openqa-go/openqa/internal/grammar"
	"github.com/openqa-go/openqa/internal/grounding"
	"github.com/openqa-go/openqa/internal/plan"
	"github.com/openqa-go/openqa/internal/recording"
	"github.com/openqa-go/openqa/internal/results"
	"github.com/openqa-go/openqa/internal/risky"
	"github.com/openqa-go/openqa/internal/textmatch"
	"github.com/openqa-go/openqa/internal/wording"
)

const howToRecord = "record it: run once with a model named (`openqa run --model PROVIDER/NAME`, not frozen), and commit the lock file"

// ask gives the agent a task within the step, and adds the exchange to the result.
func (r *run) ask(ctx context.Context, task agent.Task) (agent.Answer, error) {
	if task.Step == nil {
		task.Step = r.words
	}
	task.Values, task.Trusted, task.Do = r.values, r.trusts(), r.do
	task.Tools = r.offeredTools()
	r.confine(true)
	answer, err := r.agent.Work(ctx, task)
	r.result.Exchange = append(r.result.Exchange, answer.Exchange...)
	r.result.Usage.Add(answer.Usage)
	r.result.Via, r.entry.By = results.ViaAgent, recording.ByAgent
	return answer, err
}

// workOut has the agent find the Plan of a step that has none.
func (r *run) workOut(ctx context.Context) error {
	if r.agent == nil {
		return r.unresolved()
	}
	answer, err := r.ask(ctx, agent.Task{Gate: r.keepToNames()})
	if r.entry.Plan = answer.Plan; err != nil {
		return err
	}
	switch {
	case len(answer.Plan) > 0:
	case r.words.Wait:
		r.entry.Plan = plan.Plan{{Kind: plan.Settle}}
		return r.play(ctx)
	default:
		r.warn("there was nothing to do, and so nothing to record: the step needs a model again next time")
		return nil
	}
	for _, name := range r.words.Unused(answer.Plan) {
		if err := r.substituted(ctx, name, answer.Plan); err != nil {
			return err
		}
	}
	r.entry.Interpreted = r.words.Interpreted(answer.Plan) || r.words.Kind == wording.Open
	return r.compareWithBefore(ctx, answer.Plan)
}

// keepToNames returns a gate for a free-form step that quotes a name. Until
// an action has used one of its names, it refuses what cannot be a mere way
// there: a destructive control, unless the step asks for just that one.
func (r *run) keepToNames() func(context.Context, plan.Op) error {
	names := r.words.Unused(nil)
	return func(ctx context.Context, op plan.Op) error {
		if len(r.words.Unused(plan.Plan{op})) < len(names) {
			names = nil
		}
		if len(names) == 0 || op.Target == nil || op.Target.Fingerprint == nil {
			return nil
		}
		was := *op.Target.Fingerprint
		if !risky.Looks(was.Name, was.Class) || was.Row == "" && textmatch.Mentions(r.step.Key.Step, was.Name) {
			return nil
		}
		if was.Row == "" && r.resembles(names[0], was) { // logged once the step is done
			return nil
		}
		return r.substitute(ctx, names[0], plan.Fingerprint{Role: was.Role, Name: cmp.Or(was.Row, was.Name)})
	}
}

func (r *run) unresolved() error {
	f := fault.New(fault.Unresolved, "the grammar does not take this step, and no model is named to work it out")
	if r.opts.Settings.Frozen {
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
func (r *run) substituted(ctx context.Context, name string, p plan.Plan) error {
	for _, op := range slices.Backward(p) {
		if op.Target != nil && op.Target.Fingerprint != nil && op.Kind.ChangesPage() && r.resembles(name, *op.Target.Fingerprint) {
			return r.substitute(ctx, name, *op.Target.Fingerprint)
		}
	}
	f := fault.New(fault.Unresolved, "the step names %q, which nothing that the agent did involves", name)
	f.Actual = p.String()
	return f.WithHint("if that is a description and not the page's own text, leave the quotes out")
}

// findWithAgent has the agent find a target that the grammar's reading of
// the step does not.
func (r *run) findWithAgent(ctx context.Context, i int, lost *fault.Error) (ran int, err error) {
	op := r.entry.Plan[i]
	if lost.Reason == fault.Ambiguous {
		r.warn(lost.Message + ", so the agent chose; say which is meant")
	}
	if op.Kind.IsCheck() {
		return 1, r.locateSubject(ctx, i, lost)
	}
	task := agent.Task{Note: "A plain search found that " + lost.Message + "."}
	if len(r.entry.Plan) > 1 {
		// The other clauses stay the grammar's, its checks above all.
		task.Step = grounding.Read(r.step.Key.Step, wording.SaidAction, r.values)
		task.Note += fmt.Sprintf(" Do ONLY this part of the step, as the rest is taken care of: %s.", op)
	}
	if name := quotedName(lost); name != "" {
		gated := false
		task.Gate = func(ctx context.Context, chosen plan.Op) error {
			if gated || chosen.Kind == plan.Hover && op.Kind != plan.Hover {
				return nil
			}
			gated = true
			return r.standsFor(ctx, name, lost, chosen)
		}
	}
	answer, err := r.ask(ctx, task)
	if err != nil {
		if fault.Is(err, fault.Unresolved) { // why the target was not found says more
			lost.Actual = fault.From(err, fault.Unresolved).Message
			err = lost
		}
		return 0, err
	}
	if err := r.typesTheSame(op, answer.Plan); err != nil {
		return 0, err
	}
	r.entry.Plan = slices.Concat(r.entry.Plan[:i], answer.Plan, r.entry.Plan[i+1:])
	r.entry.Interpreted = r.words.Interpreted(answer.Plan)
	r.confine(false)
	return len(answer.Plan), nil
}

// typesTheSame refuses a Plan that leaves out the text that op was to enter.
func (r *run) typesTheSame(op plan.Op, p plan.Plan) error {
	if op.Kind != plan.Fill && op.Kind != plan.Type || op.Value == "" {
		return nil
	}
	want, _ := r.values.Fill(op.Value)
	if did, _ := r.values.Fill(p.String()); !textmatch.Mentions(did, want) {
		return fault.New(fault.Unresolved, "the agent did not enter %q: it did %s", op.Value, p)
	}
	return nil
}

func quotedName(lost *fault.Error) string {
	if lost.Lost == nil || !lost.Lost.Quoted {
		return ""
	}
	return lost.Lost.Name
}

// standsFor gates the element that the agent chose for a quoted name.
func (r *run) standsFor(ctx context.Context, name string, lost *fault.Error, chosen plan.Op) error {
	if chosen.Target == nil || chosen.Target.Fingerprint == nil {
		return lost
	}
	was := *chosen.Target.Fingerprint
	said := []string{chosen.Target.Name, was.Name, was.Text, was.Placeholder, was.Title}
	isScope := !slices.ContainsFunc(r.entry.Plan, func(op plan.Op) bool { return op.Target == lost.Lost || op.To == lost.Lost })
	if isScope {
		said = append(said, was.Row, was.Region)
	}
	for _, text := range said {
		if strings.EqualFold(text, name) || (isScope || lost.Reason == fault.Ambiguous) && textmatch.Mentions(text, name) {
			return nil
		}
	}
	if isScope {
		return lost // another row is not this one, whatever it holds
	}
	return r.substitute(ctx, name, was)
}

// locateSubject lets the agent point at the subject or scope of a check that
// the grammar parsed. What the check expects gets no second opinion.
func (r *run) locateSubject(ctx context.Context, i int, lost *fault.Error) error {
	op := &r.entry.Plan[i]
	slot := &op.Target
	hints := executor.Hints{For: *op, Positional: r.words.Positional}
	switch {
	case lost.Lost == nil || op.IsAbsence() && lost.Lost.Quoted: // an absence is never healed
		return lost
	case isDescribed(*op):
	case op.Kind == plan.CheckVisible || op.Kind == plan.CheckCount || lost.Lost != op.Target:
		if lost.Lost != op.Target.In {
			return lost
		}
		slot, hints.Scope = &op.Target.In, true
	}
	answer, err := r.ask(ctx, agent.Task{Locate: lost.Lost, Hints: hints})
	if fault.Is(err, fault.Unresolved) {
		return lost
	} else if err != nil {
		return err
	}
	if name := quotedName(lost); name != "" && !textmatch.Mentions(answer.Located.String()+" "+answer.Located.Fingerprint.String(), name) {
		if err := r.substitute(ctx, name, *answer.Located.Fingerprint); err != nil {
			return err
		}
	}
	*slot, r.entry.Interpreted = answer.Located, true
	outcome, err := r.do(ctx, *op)
	if err == nil {
		*op = outcome.Op
	}
	return err
}

// keepStill copies the page before an action that a check yet to be worked
// out follows, to tell later whether that check says anything of the action.
func (r *run) keepStill(ctx context.Context) {
	if r.agent == nil || !r.words.MayAct() || r.parsed.HasCheck() && !slices.ContainsFunc(r.parsed, func(op plan.Op) bool { return op.Kind.ChangesPage() }) {
		return
	}
	r.before = nil
	needed := r.entry.Plan == nil && r.words.MayCheck()
	for next := r.step.Next; next != nil && !needed && wording.Read(next.Key.Step, next.Said).Kind != wording.Action; next = next.Next {
		_, parsed := grammar.Parse(next.Key.Step, next.Said)
		recorded := false
		if r.opts.Store != nil {
			_, recorded, _ = r.opts.Store.Find(next.Key) // an error is that step's to report
		}
		needed = !parsed && !recorded
	}
	if needed || r.step.Next == nil && r.entry.Plan == nil {
		_ = r.clock.run(ctx, func(ctx context.Context) (err error) { // without a copy there is just no warning
			if r.before, err = r.exec.Still(ctx); err != nil {
				r.before = nil
			}
			return err
		})
	}
}

// compareWithBefore warns of new checks that held before the preceding
// action too, and fails those of a step that claims a change.
func (r *run) compareWithBefore(ctx context.Context, p plan.Plan) error {
	if r.before == nil || !p.HasCheck() || !r.entry.Interpreted {
		return nil
	}
	for _, op := range p {
		held := !op.Kind.IsCheck()
		err := r.clock.run(ctx, func(ctx context.Context) (err error) {
			if !held {
				held, err = r.exec.HeldIn(ctx, r.before, op)
			}
			return err
		})
		if err != nil || !held {
			return nil
		}
	}
	says := func(words string) bool { return wording.Verbs(words).In(wording.Tokenize(r.step.Key.Step)) }
	switch {
	case r.words.Compares && !r.words.Negated && says("increase decrease increment decrement change grow drop"):
		f := fault.New(fault.CheckFailed, "the step claims a change, but the check already held before the preceding action")
		f.Actual = p.String()
		return f
	case !r.words.Compares:
		r.warn("this check already held before the preceding action, so it may say nothing of that action")
	}
	return nil
}
