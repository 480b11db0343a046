package session

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/lexicon"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/textmatch"
	"github.com/openqa-go/openqa/internal/page/executor"
	"github.com/openqa-go/openqa/internal/run/agent"
	"github.com/openqa-go/openqa/internal/run/healer"
	"github.com/openqa-go/openqa/internal/run/resolve"
)

// A finder has the agent take over where the grammar's Plan does not fit the page.
type finder struct{ *player }

// mayHandOver reports whether the agent may have the whole step, of which
// operation i has failed: nothing has been touched, and the words may have been misread.
func (r finder) mayHandOver(i int, f *fault.Error) bool {
	if r.session.agent == nil || r.Parsed == nil || r.Recorded != nil || r.evidence != nil {
		return false
	}
	op := r.Entry.Plan[i]
	touched := slices.ContainsFunc(r.Entry.Plan[:i], func(op plan.Op) bool { return op.Kind.ChangesPage() })
	lacksWhatIsSpelledOut := op.Kind.IsCheck() && f.Lost != nil && resolve.IsSpelledOut(f.Lost)
	return !touched && op.Kind != plan.Repeat && resolve.MayBeMisread(op) && !lacksWhatIsSpelledOut
}

// handOver has the agent work the whole step out, and returns how many
// operations from i on that settles.
func (r finder) handOver(ctx context.Context, i int, lost *fault.Error) (ran int, err error) {
	op, unread, whole := r.Entry.Plan[i], r.Words, planner(r)
	r.warnIfAmbiguous(lost)
	if err := whole.read(ctx); err != nil {
		return 0, err
	}
	task, g := agent.Task{Note: fmt.Sprintf("Read plainly, it asks this: %s. But %s.", op, lost.Message), Gate: whole.keepToNames()}, &standIn{finder: r, op: op, lost: lost}
	slot, hints := r.subject(i, lost)
	switch {
	case op.Kind.IsCheck() && slot != nil:
		task.Locate, task.Hints = lost.Lost, hints
	case !op.Kind.IsCheck() && lost.Lost != nil:
		task.Gate = g.admit
	}
	answer, err := r.ask(ctx, task)
	if err != nil {
		return 0, explainedBy(lost, err)
	}
	if answer.Located != nil {
		r.Words = unread
		r.confine(nil)
		return 1, r.checkAt(ctx, i, slot, answer.Located, lost)
	}
	settled := ""
	if !op.Kind.IsCheck() && lost.Lost != nil {
		if lost.Lost.Quoted {
			settled = lost.Lost.Name
		}
		if err := g.conclude(ctx, answer.Plan); err != nil {
			return 0, err
		}
	}
	onlyFound := !r.Parsed.HasCheck() && lost.Lost != nil && resolve.SameOperations(r.Parsed, answer.Plan)
	if err = whole.adopt(ctx, answer.Plan, settled); onlyFound {
		r.Entry.Reading = nil // the grammar's reading stands, so its words win again whenever they match
	}
	return len(r.Entry.Plan) - i, err
}

func (r finder) warnIfAmbiguous(lost *fault.Error) {
	if lost.Reason == fault.Ambiguous {
		r.warn(lost.Message + ", so the agent chose; say which is meant")
	}
}

// explainedBy returns the agent's failure, or lost if the agent only gave up: that says more.
func explainedBy(lost *fault.Error, err error) error {
	if !fault.Is(err, fault.Unresolved) {
		return err
	}
	lost.Actual = cmp.Or(lost.Actual, fault.From(err, fault.Unresolved).Message)
	return lost
}

// A standIn gates the element that the agent takes for a lost target. Menus and
// tabs may be opened on the way to it.
type standIn struct {
	finder
	op     plan.Op
	lost   *fault.Error
	judged bool
}

func (g *standIn) admit(ctx context.Context, chosen plan.Op) error {
	opens := chosen.Kind == plan.Hover && g.op.Kind != plan.Hover || healer.Opens(chosen)
	if g.judged || opens {
		return nil
	}
	return g.judge(ctx, chosen)
}

// conclude judges the last action of p, if all seemed to be only on the way.
func (g *standIn) conclude(ctx context.Context, p plan.Plan) error {
	for _, op := range slices.Backward(p) {
		if !g.judged && op.Kind.ChangesPage() {
			return g.judge(ctx, op)
		}
	}
	if !g.judged && g.lost.Lost != nil && g.lost.Lost.Quoted && !g.mentions(p.String(), g.lost.Lost.Name) {
		return g.lost
	}
	return nil
}

func (g *standIn) judge(ctx context.Context, chosen plan.Op) error {
	g.judged = true
	if err := g.keepsScope(g.op.Target, chosen.Target, g.lost); err != nil {
		return err
	}
	return g.standsFor(ctx, g.lost, chosen.Target)
}

// find has the agent find one target, while the rest of the step stays the grammar's.
func (r finder) find(ctx context.Context, i int, lost *fault.Error) (ran int, err error) {
	op := r.Entry.Plan[i]
	r.warnIfAmbiguous(lost)
	if op.Kind.IsCheck() {
		return 1, r.locateSubject(ctx, i, lost)
	}
	if op.IsRule() { // one element cannot stand for it
		return 0, lost
	}
	note := fmt.Sprintf("A plain search found that %s. Do ONLY this part of the step, as the rest is taken care of: %s.", lost.Message, op)
	g := &standIn{finder: r, op: op, lost: lost}
	answer, err := r.ask(ctx, agent.Task{Step: r.errand(), Note: note, Gate: g.admit})
	if err != nil {
		return 0, explainedBy(lost, err)
	}
	if err := cmp.Or(g.conclude(ctx, answer.Plan), r.entersTheSame(op, answer.Plan)); err != nil {
		return 0, err
	}
	r.Entry.Plan = slices.Concat(r.Entry.Plan[:i], answer.Plan, r.Entry.Plan[i+1:])
	r.Entry.Interpreted = r.Entry.Interpreted || r.Words.Interpreted(answer.Plan)
	r.confine(nil)
	return len(answer.Plan), nil
}

// entersTheSame refuses a Plan that leaves out a value that op was to enter.
func (r finder) entersTheSame(op plan.Op, p plan.Plan) error {
	if !op.Kind.Is(plan.Enters) {
		return nil
	}
	for _, value := range append([]string{op.Value}, op.Values...) {
		// An option named in passing ("the cheapest") is the agent's to work out.
		spelled := op.Kind != plan.Select || slices.Contains(r.Words.Unused(nil), value)
		if value != "" && spelled && !r.mentions(p.String(), value) {
			return fault.New(fault.Unresolved, "the agent did not enter %q: it did %s", value, p)
		}
	}
	return nil
}

// mentions is textmatch.Mentions for texts with placeholders.
func (r finder) mentions(text, part string) bool {
	text, _ = r.values.Fill(text)
	part, _ = r.values.Fill(part)
	return textmatch.Mentions(text, part)
}

// keepsScope refuses the agent's element unless it lies where the step's
// quoted scopes say: another row is not this one, whatever it holds.
func (r finder) keepsScope(words, chosen *plan.Target, lost *fault.Error) (err error) {
	words.Walk(func(scope *plan.Target) {
		if scope == words || !scope.Quoted && scope.Text == "" || err != nil {
			return
		}
		where := ""
		if chosen != nil && chosen.Fingerprint != nil {
			where = strings.Join([]string{chosen.String(), chosen.Fingerprint.Row, chosen.Fingerprint.Region}, "; ")
		}
		if name := cmp.Or(scope.Name, scope.Text); !r.mentions(where, name) {
			lost.Actual = fmt.Sprintf("the agent chose %s, which is not in or beside %q", chosen, name)
			err = lost
		}
	})
	return err
}

// standsFor gates the element that the agent chose for the lost target, if
// the step quotes that one's name.
func (r finder) standsFor(ctx context.Context, lost *fault.Error, chosen *plan.Target) error {
	isScope := !slices.ContainsFunc(r.Entry.Plan, func(op plan.Op) bool { return op.Target == lost.Lost || op.To == lost.Lost })
	switch {
	case lost.Lost == nil || !lost.Lost.Quoted || isScope:
		return nil
	case chosen == nil || chosen.Fingerprint == nil:
		return lost
	}
	name, was := lost.Lost.Name, *chosen.Fingerprint
	if was.Label() == "" && strings.EqualFold(was.Row, name) && !lexicon.Risky(was.Class, was.ID) {
		return nil // the name is its row's, as it has none of its own
	}
	for _, text := range []string{chosen.Name, was.Name, was.Text, was.Placeholder, was.Title} {
		if strings.EqualFold(text, name) || lost.Reason == fault.Ambiguous && r.mentions(text, name) {
			return nil
		}
	}
	return healing(r).substitute(ctx, name, was)
}

// subject returns the place in check i that one located element may fill: its
// subject or its scope, but nothing that it expects. It is nil if there is none.
func (r finder) subject(i int, lost *fault.Error) (slot **plan.Target, hints executor.Hints) {
	op := &r.Entry.Plan[i]
	hints = executor.Hints{For: *op, Positional: r.Words.Positional}
	switch {
	case lost.Lost == nil || lost.Lost.IsRanked() || op.IsAbsence() && lost.Lost.Quoted: // an absence is never healed
		return nil, hints
	case resolve.IsDescribed(*op):
	case op.Kind == plan.CheckVisible || op.Kind == plan.CheckCount || lost.Lost != op.Target:
		if hints.Scope = true; op.Target == nil || lost.Lost != op.Target.In {
			return nil, hints
		}
		return &op.Target.In, hints
	}
	return &op.Target, hints
}

// locateSubject lets the agent point at the subject or scope of a check that
// the grammar parsed. What the check expects gets no second opinion.
func (r finder) locateSubject(ctx context.Context, i int, lost *fault.Error) error {
	slot, hints := r.subject(i, lost)
	if slot == nil {
		return lost
	}
	answer, err := r.ask(ctx, agent.Task{Locate: lost.Lost, Hints: hints})
	if err != nil {
		return explainedBy(lost, err)
	}
	return r.checkAt(ctx, i, slot, answer.Located, lost)
}

// checkAt runs check i with the located element in the place of the lost one.
func (r finder) checkAt(ctx context.Context, i int, slot **plan.Target, located *plan.Target, lost *fault.Error) error {
	if err := r.keepsScope(lost.Lost, located, lost); err != nil {
		return err
	}
	if name := lost.Lost.Name; lost.Lost.Quoted && !r.mentions(located.String()+" "+located.Fingerprint.String(), name) {
		if err := healing(r).substitute(ctx, name, *located.Fingerprint); err != nil {
			return err
		}
	}
	*slot, r.Entry.Interpreted = located, true
	outcome, err := r.do(ctx, r.Entry.Plan[i])
	if err == nil {
		r.Entry.Plan[i] = outcome.Op
	}
	return err
}
