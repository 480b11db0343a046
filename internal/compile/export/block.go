package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/noted"
	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/yamlspec"
)

// A block is the steps of one test, hook or part of a fixture.
type block struct {
	*group
	t string // the Go expression of its *testing.T

	// These are by column.
	columns                 map[string]string // the field of the row's struct
	sometimesEmpty, expands map[string]bool
	dated                   bool // a cell holds a date to work out

	wants     map[string]bool // the placeholders that it reads from the tab
	navigates bool            // it starts by opening a page
	unopened  bool            // it is yet to see to that, after the steps that set the scene

	switchUser func(name string, navigates bool) string // nil outside a test's own steps

	step     yamlspec.Step // in hand
	gap      error         // why that cannot be exported
	seen     []string      // what earlier checks expected
	foreseen int           // how many dialogs have an answer waiting
}

func (g *group) block(t string) *block {
	return &block{group: g, t: t, columns: map[string]string{}, sometimesEmpty: map[string]bool{}, expands: map[string]bool{}, wants: map[string]bool{}}
}

// lack notes why the step in hand cannot be exported. The first reason counts.
func (b *block) lack(why error) { b.gap = cmp.Or(b.gap, why) }

func (b *block) note(message string) {
	addNote(&b.result.Notes, Note{b.step.Pos.File, b.step.Pos.Line, b.secrets.Text(message)})
}

// todo names a gap, and returns the statement that fails there.
func (f *file) todo(at yamlspec.Pos, why string) string {
	why, _, _ = strings.Cut(f.secrets.Text(why), "\n")
	gap := Note{at.File, at.Line, why}
	addNote(&f.result.Gaps, gap)
	return "page.todo(" + quote(gap.String()) + ")"
}

// steps returns the code of steps, given what the run made of each. Those that
// it never got to are only comments.
func (b *block) steps(ctx context.Context, steps []yamlspec.Step, ran []results.Step) string {
	done := make([][]noted.Operation, len(steps))
	for i := range min(len(ran), len(steps)) {
		if done[i] = ran[i].Noted; slices.Contains([]yamlspec.Kind{yamlspec.Go, yamlspec.Tool, yamlspec.As}, steps[i].Kind) {
			done[i] = []noted.Operation{{Op: plan.Op{Kind: plan.Tool}}} // an action, to those who look ahead
		}
	}
	b.unopened = b.setsScenes()
	b.navigates = b.unopened || navigates(ran)
	var out []string
	for i, step := range steps {
		b.step, b.gap = step, nil
		heading := comment(b.secrets.Text(strings.TrimSpace(step.Text+" "+step.With))) + "\n"
		following := slices.Concat(done[i+1:]...)
		var code string
		switch {
		case i >= len(ran) || ran[i].Status == results.Skipped && ran[i].Via == "":
			out = append(out, heading)
			continue
		case step.Kind == yamlspec.As:
			heading, code = comment(ran[i].Text)+"\n", b.as(ran[i], ran[i+1:])
		case step.Kind == yamlspec.Go:
			body, err := b.inlineGo(ctx)
			b.lack(err)
			heading, code = "", b.foresee(following)+body
		default:
			code = b.english(ran[i], following)
		}
		if step.Kind == yamlspec.As {
			b.unopened = b.setsScenes()
		} else {
			heading = b.arrival(ran[i]) + heading
		}
		if ran[i].Failure != nil {
			b.gap = fmt.Errorf("the step fails: %w", ran[i].Failure)
		}
		if b.gap != nil {
			code = b.todo(step.Pos, b.gap.Error())
		}
		out = append(out, heading+code+"\n")
	}
	return strings.Join(out, "\n")
}

// navigates reports whether steps start by opening a page.
func navigates(steps []results.Step) bool {
	return len(steps) > 0 && len(steps[0].Plan) > 0 && steps[0].Plan[0].Kind == plan.Navigate
}

// english returns the code of a step that is not Go.
func (b *block) english(ran results.Step, following []noted.Operation) string {
	switch tool := slices.IndexFunc(ran.Plan, func(op plan.Op) bool { return op.Kind == plan.Tool }); {
	case b.step.Kind == yamlspec.Judge:
		b.lack(errors.New("a judge step needs a model"))
	case b.step.Kind == yamlspec.Tool:
		b.lack(fmt.Errorf("the tool %s runs only in openqa", b.step.Text))
	case tool >= 0:
		b.lack(fmt.Errorf("the tool %s runs only in openqa", ran.Plan[tool].Name))
	case len(ran.Noted) == 0:
		b.lack(errors.New("the step does nothing that Playwright can repeat"))
	}
	return b.operations(ran.Noted, following)
}

// operations returns the code of done, which the operations of later steps follow.
func (b *block) operations(done, following []noted.Operation) string {
	var lines []string
	for i, n := range done {
		var code string
		switch _, isAnswer := answerOf(n); {
		case n.Gap != "":
			b.lack(errors.New(n.Gap))
		case n.Op.Kind.Definition().Lacks.Export != "":
			b.lack(notExported(n.Op.Kind))
		case n.Op.Target.IsRanked() || n.Op.To.IsRanked():
			b.lack(errors.New("it picks an element by comparing values, which no locator does"))
		case n.Op.Kind.IsCheck() && n.Op.Optional:
			rest := b.operations(done[i+1:], following)
			if n.Skipped {
				rest = b.untried()
			}
			return strings.Join(append(lines, fmt.Sprintf("if %s {\n%s\n}", b.condition(n), rest)), "\n")
		case n.Op.Kind.IsCheck():
			code = b.check(n)
		case isAnswer:
			lines = append(lines, b.answered(n.Op))
			continue
		default:
			code = b.action(n, slices.Concat(done[i+1:], following))
		}
		if !n.Skipped {
			b.demandValues(n.Op, code)
		}
		lines = append(lines, code)
	}
	return strings.Join(lines, "\n")
}

func notExported(kind plan.Kind) error {
	return fmt.Errorf("the operation %s cannot be exported: %s", kind, cmp.Or(kind.Definition().Lacks.Export, "Playwright has nothing like it"))
}

// demandValues refuses code that holds this run's value where op has one that changes from run to run.
func (b *block) demandValues(op plan.Op, code string) {
	texts := append([]string{op.Value}, op.Values...)
	for _, t := range []*plan.Target{op.Target, op.To} {
		t.Walk(func(part *plan.Target) {
			texts = append(texts, part.Name, part.Text, part.TestID, part.CSS, part.XPath)
		})
	}
	for _, m := range placeholder.Find(strings.Join(texts, "\n")) {
		expr := b.value(m.Name, b.step.Params)
		changes := strings.Contains(expr, "page.") || strings.Contains(expr, "env(") || b.expands[m.Name]
		if changes && !strings.Contains(code, expr) {
			b.lack(fmt.Errorf("what the run did follows from {{%s}} in a way that cannot be written down", m.Name))
		}
	}
}
