package session

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/textmatch"
	"github.com/openqa-go/openqa/internal/english/grounding"
	"github.com/openqa-go/openqa/internal/english/wording"
	"github.com/openqa-go/openqa/internal/page/executor"
	"github.com/openqa-go/openqa/internal/run/agent"
	"github.com/openqa-go/openqa/internal/run/resolve"
)

// A finder has the agent find an element that the grammar named and the page does not.
type finder struct{ *player }

// find has the agent find a target that the grammar's reading of
// the step does not.
func (r finder) find(ctx context.Context, i int, lost *fault.Error) (ran int, err error) {
	op := r.Entry.Plan[i]
	if lost.Reason == fault.Ambiguous {
		r.warn(lost.Message + ", so the agent chose; say which is meant")
	}
	if op.Kind.IsCheck() {
		return 1, r.locateSubject(ctx, i, lost)
	}
	task := agent.Task{Note: "A plain search found that " + lost.Message + "."}
	if len(r.Entry.Plan) > 1 {
		// The other clauses stay the grammar's, its checks above all.
		task.Step = grounding.Read(r.step.Key.Step, wording.DeclaredAction, r.values)
		task.Note += fmt.Sprintf(" Do ONLY this part of the step, as the rest is taken care of: %s.", op)
	}
	gated := false
	task.Gate = func(ctx context.Context, chosen plan.Op) error {
		if gated || chosen.Kind == plan.Hover && op.Kind != plan.Hover {
			return nil
		}
		gated = true
		if err := r.keepsScope(op.Target, chosen.Target, lost); err != nil {
			return err
		}
		return r.standsFor(ctx, lost, chosen.Target)
	}
	answer, err := r.ask(ctx, task)
	if err != nil {
		if fault.Is(err, fault.Unresolved) { // why the target was not found says more
			lost.Actual = fault.From(err, fault.Unresolved).Message
			err = lost
		}
		return 0, err
	}
	if err := r.entersTheSame(op, answer.Plan); err != nil {
		return 0, err
	}
	r.Entry.Plan = slices.Concat(r.Entry.Plan[:i], answer.Plan, r.Entry.Plan[i+1:])
	r.Entry.Interpreted = r.Words.Interpreted(answer.Plan)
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
	for _, text := range []string{chosen.Name, was.Name, was.Text, was.Placeholder, was.Title} {
		if strings.EqualFold(text, name) || lost.Reason == fault.Ambiguous && r.mentions(text, name) {
			return nil
		}
	}
	return healing(r).substitute(ctx, name, was)
}

// locateSubject lets the agent point at the subject or scope of a check that
// the grammar parsed. What the check expects gets no second opinion.
func (r finder) locateSubject(ctx context.Context, i int, lost *fault.Error) error {
	op := &r.Entry.Plan[i]
	slot := &op.Target
	hints := executor.Hints{For: *op, Positional: r.Words.Positional}
	switch {
	case lost.Lost == nil || op.IsAbsence() && lost.Lost.Quoted: // an absence is never healed
		return lost
	case resolve.IsDescribed(*op):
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
	if err := r.keepsScope(lost.Lost, answer.Located, lost); err != nil {
		return err
	}
	if name := lost.Lost.Name; lost.Lost.Quoted && !r.mentions(answer.Located.String()+" "+answer.Located.Fingerprint.String(), name) {
		if err := healing(r).substitute(ctx, name, *answer.Located.Fingerprint); err != nil {
			return err
		}
	}
	*slot, r.Entry.Interpreted = answer.Located, true
	outcome, err := r.do(ctx, *op)
	if err == nil {
		*op = outcome.Op
	}
	return err
}
