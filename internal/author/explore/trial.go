package explore

import (
	"context"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/author/survey"
	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/results"
)

// braces keeps a test's name from holding a placeholder.
var braces = strings.NewReplacer("{{", "(", "}}", ")", "${", "$(")

// A trial builds a Flow by trying its steps in a tab of its own.
type trial struct {
	*explorer
	tab      *survey.Tab
	flow     Flow
	page     *survey.Page // as the last call of do left it
	before   *survey.Page // as that call found it
	problems []results.Problem
}

// try runs walk on a trial of flow. Its error ends the exploration.
func (x *explorer) try(ctx context.Context, flow Flow, walk func(*trial)) error {
	tab, err := x.open(ctx, flow.LoggedIn)
	if err != nil {
		return err
	}
	defer tab.Close()
	walk(&trial{explorer: x, tab: tab, flow: flow})
	return context.Cause(ctx)
}

// do runs steps, adds to the flow those that worked, and looks at the page.
func (t *trial) do(ctx context.Context, steps ...Step) error {
	if len(steps) == 0 {
		return fault.New(fault.Unresolved, "the step cannot be put in plain words")
	}
	defer func() { t.problems = append(t.problems, t.tab.Problems()...) }()
	for _, step := range steps {
		err := t.tab.Do(ctx, step.Text)
		t.emit(Event{Step: &Tried{Flow: t.flow.Name, Text: step.Text, OK: err == nil}})
		if err != nil {
			return &stepError{step, err}
		}
		t.flow.Steps = append(t.flow.Steps, step)
	}
	page, err := t.tab.Look(ctx)
	if err == nil {
		t.before, t.page = t.page, page
	}
	return err
}

// A stepError is the failure of one step.
type stepError struct {
	step Step
	err  error
}

func (e *stepError) Error() string { return e.step.Text + ": " + e.err.Error() }
func (e *stepError) Unwrap() error { return e.err }

// keep lists the flow, ended by checks.
func (t *trial) keep(checks ...[]Step) {
	t.flow.Steps = slices.Concat(t.flow.Steps, slices.Concat(checks...))
	t.flow.Noisy = kindsOf(t.problems)
	t.add(t.flow)
}

// fail reports the flow as a possible bug.
func (t *trial) fail(ctx context.Context, detail string) {
	if ctx.Err() != nil {
		return
	}
	f := Finding{Title: t.flow.Name, Detail: detail, URL: t.tab.URL(), Problems: t.problems, Screenshot: t.tab.Screenshot(ctx)}
	for _, step := range t.flow.Steps {
		f.Steps = append(f.Steps, step.String())
	}
	t.report(f)
}

// crashed returns the first uncaught error or server failure since the nth problem, or "".
func (t *trial) crashed(n int) string {
	if i := slices.IndexFunc(t.problems[n:], func(p results.Problem) bool { return isSerious(p) && !t.reported[p.Message] }); i >= 0 {
		return t.problems[n+i].Message
	}
	return ""
}

// messages returns what the page has said since the last call of do, alerts first.
func (t *trial) messages() []string {
	return fresh(slices.Concat(t.page.Notices, t.page.Lines), t.before)
}

func kindsOf(problems ...[]results.Problem) []string {
	var kinds []string
	for _, p := range slices.Concat(problems...) {
		kinds = append(kinds, p.Kind)
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}
