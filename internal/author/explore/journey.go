package explore

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/prose"
	"github.com/openqa-go/openqa/internal/english/grammar"
	"github.com/openqa-go/openqa/internal/english/wording"
	"github.com/openqa-go/openqa/internal/model/provider"
)

// maxFigures is how many new lines with a number, such as a total, an action's checks take.
const maxFigures = 3

// journeys asks the model for the flows that matter, and walks each.
func (x *explorer) journeys(ctx context.Context) error {
	if x.options.Provider == nil {
		return nil
	}
	x.emit(Event{Note: "Asking the model for flows."})
	var flows []Flow
	answered := false
	_, usage, err := provider.Ask(ctx, x.options.Provider, provider.Question{System: planSystem, Prompt: x.planPrompt(), Tries: tries}, func(p proposal) error {
		sound, err := x.flowsOf(p)
		if answered = true; err == nil || len(sound) >= len(flows) {
			flows = sound
		}
		return err
	})
	x.result.Usage.Add(usage)
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case err != nil && !answered:
		x.note("The model gave no flows, so there are only those that were observed: %s", prose.Line(err.Error(), 300))
	case err != nil:
		x.note("The model's answer was still wrong after one repair, which leaves %s of it: %s", prose.Count(len(flows), "flow"), prose.Line(err.Error(), 300))
	}
	for _, flow := range flows {
		planned := flow.Steps
		flow.Steps = nil
		if err := x.try(ctx, flow, func(t *trial) { t.travel(ctx, planned) }); err != nil {
			return err
		}
	}
	return nil
}

// errNoReview says that the model gave no usable view of the page.
var errNoReview = errors.New("the model gave no usable answer")

// travel walks a model's flow, and keeps or reports it.
func (t *trial) travel(ctx context.Context, planned []Step) {
	left := *t.options.MaxDynamicSteps
	err := t.pursue(ctx, t.flow.Name, planned, &left)
	step, failed := errors.AsType[*stepError](err)
	switch {
	case failed && fault.Is(err, fault.Forbidden):
		t.note("%q stops before a step that may not be tried. %s", t.flow.Name, prose.Line(step.Error(), 300))
		t.flow.Name += ", short of its last step"
	case err != nil && !errors.Is(err, errNoReview):
		t.fail(ctx, err.Error())
		return
	}
	if t.page == nil {
		return
	}
	if !slices.ContainsFunc(t.flow.Steps, isCheck) {
		t.keep(t.checkArrival(t.page, nil))
		return
	}
	t.keep()
}

func isCheck(step Step) bool {
	ops, _ := grammar.Parse(step.Text, wording.Undeclared)
	return ops.HasCheck()
}

// pursue runs steps and then those that the model adds, at most *left, until
// it finds goal reached. The model may mend one step that fails.
func (t *trial) pursue(ctx context.Context, goal string, steps []Step, left *int) error {
	for mended := false; ; {
		failure := t.advance(ctx, steps)
		_, mendable := errors.AsType[*stepError](failure)
		if failure != nil && (!mendable || mended || t.page == nil || fault.Is(failure, fault.Forbidden)) {
			return failure
		}
		mended = mended || failure != nil
		question := provider.Question{System: reviewSystem, Prompt: t.reviewPrompt(t.tab.Tree(ctx), goal, failure, *left), Tries: tries}
		r, usage, err := provider.Ask(ctx, t.options.Provider, question, t.vetReview)
		t.result.Usage.Add(usage)
		switch {
		case failure != nil && (err != nil || r.Status != statusMore):
			return failure
		case err != nil:
			return fmt.Errorf("%w: %s", errNoReview, prose.Line(err.Error(), 300))
		case r.Status == statusBroken:
			return fmt.Errorf("in the model's opinion: %s", prose.Line(r.Why, 400))
		case r.Status == statusDone:
			t.expect(t.checkTexts(r.Expect, maxExpected))
			return nil
		case *left == 0:
			return fmt.Errorf("the goal was not reached within the %s that --max-dynamic-steps lets a model add", prose.Count(*t.options.MaxDynamicSteps, "step"))
		}
		steps, _ = t.actionsOf(r.Steps) // the review has been vetted
		steps = steps[:min(len(steps), *left)]
		*left -= len(steps)
	}
}

// advance runs steps, each followed by checks of what it brought about.
func (t *trial) advance(ctx context.Context, steps []Step) error {
	for _, step := range steps {
		problems := len(t.problems)
		if err := t.do(ctx, step); err != nil {
			return err
		}
		if problem := t.crashed(problems); problem != "" {
			return errors.New(problem)
		}
		ops, _ := grammar.Parse(step.Text, wording.Undeclared)
		if t.before == nil || slices.Contains([]plan.Kind{plan.Fill, plan.Type}, ops[len(ops)-1].Kind) {
			continue
		}
		figures := slices.DeleteFunc(t.messages(), func(line string) bool { return !strings.ContainsFunc(line, unicode.IsDigit) })
		slices.Reverse(figures) // sums come last
		t.expect(slices.Concat(t.checkChange(), incidental(t.checkTexts(figures, maxFigures))))
	}
	return nil
}

// expect adds checks, except those that have been made since the last action.
func (t *trial) expect(checks []Step) {
	for _, check := range checks {
		check.Text = strings.ReplaceAll(check.Text, t.tab.Unique(), "{{"+placeholder.Unique+"}}")
		i := len(t.flow.Steps) - 1
		for i >= 0 && isCheck(t.flow.Steps[i]) && t.flow.Steps[i].Text != check.Text {
			i--
		}
		if i >= 0 && t.flow.Steps[i].Text == check.Text {
			t.flow.Steps[i].Incidental = t.flow.Steps[i].Incidental && check.Incidental
		} else {
			t.flow.Steps = append(t.flow.Steps, check)
		}
	}
}
