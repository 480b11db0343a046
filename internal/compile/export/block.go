package export

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/compile/inline"
	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/english/wording"
	"github.com/openqa-go/openqa/internal/run/recording"
	"github.com/openqa-go/openqa/internal/run/resolve"
	"github.com/openqa-go/openqa/yamlspec"
)

// A block is the steps of one test, hook or part of a fixture.
type block struct {
	*group
	t   string            // the Go expression of its *testing.T
	row map[string]string // the first of its test's

	// These are by column.
	columns                 map[string]string // the field of the row's struct
	sometimesEmpty, expands map[string]bool

	wants     map[string]bool // the placeholders that it reads from the tab
	navigates bool            // it starts by opening a page

	step     yamlspec.Step // in hand
	seen     []string      // what earlier checks expected
	foreseen int           // how many dialogs have an answer waiting
}

func (g *group) block(t string) *block {
	return &block{group: g, t: t, columns: map[string]string{}, sometimesEmpty: map[string]bool{}, expands: map[string]bool{}, wants: map[string]bool{}}
}

var declaredBy = map[yamlspec.Kind]wording.Declared{yamlspec.Plain: wording.Undeclared, yamlspec.Verify: wording.DeclaredCheck, yamlspec.Action: wording.DeclaredAction}

// steps returns the code of steps, which follow earlier in their scope.
func (b *block) steps(ctx context.Context, scope string, earlier, steps []yamlspec.Step) string {
	plans, errs := b.plans(scope, earlier, steps)
	b.navigates = len(plans) > 0 && len(plans[0]) > 0 && plans[0][0].Kind == plan.Navigate
	var out []string
	for i, step := range steps {
		b.step = step
		code, err := "", errs[i]
		if following := slices.Concat(plans[i+1:]...); step.Kind == yamlspec.Go {
			code, err = b.inlineGo(ctx)
			code = b.foresee(following) + code
		} else if err == nil {
			code, err = b.ops(plans[i], following)
		}
		if err != nil {
			why, _, _ := strings.Cut(b.secrets.Text(err.Error()), "\n")
			gap := Note{step.Pos.File, step.Pos.Line, why}
			addNote(&b.result.Gaps, gap)
			code = "page.todo(" + quote(gap.String()) + ")\n"
		}
		if step.Kind != yamlspec.Go {
			code = comment(b.secrets.Text(strings.TrimSpace(step.Text+" "+step.With))) + "\n" + code
		}
		out = append(out, code)
	}
	return strings.Join(out, "\n")
}

// plans returns for each step the Plan that a run would take, or why it has none.
func (b *block) plans(scope string, earlier, steps []yamlspec.Step) ([]plan.Plan, []error) {
	seen := map[string]int{}
	for _, step := range earlier {
		if _, english := declaredBy[step.Kind]; english {
			seen[step.Text]++
		}
	}
	plans, errs, acted := make([]plan.Plan, len(steps)), make([]error, len(steps)), false
	values := placeholder.NewValues(b.row, b.settings.Lookup)
	for i, step := range steps {
		switch step.Kind {
		case yamlspec.Judge:
			errs[i] = errors.New("a judge step needs a model")
		case yamlspec.Tool:
			plans[i] = plan.Plan{{Kind: plan.Tool, Name: step.Text}}
		case yamlspec.Go:
			plans[i] = plan.Plan{{Kind: plan.Tool}} // an action, to those who look ahead
		default:
			key := recording.Key{File: b.spec.File, Scope: scope, Step: step.Text, Occurrence: seen[step.Text]}
			seen[step.Text]++
			plans[i], errs[i] = b.resolve(key, resolve.Step{Text: step.Text, Declared: declaredBy[step.Kind], Values: values.With(step.Params), AfterAction: acted})
			acted = acted || slices.ContainsFunc(plans[i], func(op plan.Op) bool { return op.Kind.ChangesPage() && op.Kind != plan.Navigate })
		}
	}
	return plans, errs
}

// resolve returns the Plan that step has without a model.
func (b *block) resolve(key recording.Key, step resolve.Step) (plan.Plan, error) {
	if saved, found, err := b.store.Find(key); err != nil {
		return nil, err
	} else if found {
		step.Recording = &saved
	}
	switch choice := resolve.Choose(step); {
	case choice.Entry.Plan != nil:
		return choice.Entry.Plan, nil
	case choice.Unfit != nil:
		return nil, fmt.Errorf("the step's recording in %s does not do what the step says: %w", recording.LockPath(key.File), choice.Unfit)
	}
	return nil, errors.New("the step has no recording, and the grammar does not take it: run it once with a model")
}

// ops returns the code of p, which the operations of later steps follow.
func (b *block) ops(p, following plan.Plan) (string, error) {
	var out strings.Builder
	for i, op := range p {
		var code string
		var err error
		switch {
		case op.Kind.IsCheck() && op.Optional:
			condition, err := b.condition(op)
			if err != nil {
				return "", err
			}
			rest, err := b.ops(p[i+1:], following)
			return fmt.Sprintf("%sif %s {\n%s}\n", &out, condition, rest), err
		case op.Kind.IsCheck():
			code, err = b.check(op)
		case isAnswer(op):
			code, err = b.answered(op)
		default:
			if code, err = b.action(op); op.Kind.ChangesPage() {
				code = b.foresee(slices.Concat(p[i+1:], following)) + code
			}
			if op.Optional && op.Target != nil {
				code = fmt.Sprintf("if page.holds(countOf(%s), atLeast(\"1\")) {\n%s}\n", b.locate(op.Target, op), code)
			}
		}
		if err != nil {
			return "", err
		}
		out.WriteString(code)
	}
	return out.String(), nil
}

var lineDirective = regexp.MustCompile(`(?m)^//line .*\n`)

// inlineGo returns the step in hand as it is generated: with its imports, and with dropped errors checked.
func (b *block) inlineGo(ctx context.Context) (string, error) {
	if b.goFile == nil {
		var fixtures []inline.Fixture
		for _, f := range b.spec.FixtureFiles {
			fixture, err := b.toolchain.Fixture(ctx, filepath.Join(b.settings.Root, path.Dir(f.Path)), b.settings.OutputDir)
			if err != nil || fixture.Problem != "" {
				return "", errors.Join(errors.New("the fixtureFile "+f.Path+" cannot be used: `openqa generate` says why"), err)
			}
			fixtures = append(fixtures, fixture)
		}
		b.goFile = b.toolchain.File(fixtures)
	}
	checked, err := b.goFile.Check(ctx, b.step.Text)
	if err != nil {
		return "", fmt.Errorf("the inline Go does not compile: %w", err)
	}
	body, err := checked.Body(b.step.Pos.File, b.step.Pos.Line)
	if err != nil {
		return "", err
	}
	if b.secrets.In(body) {
		return "", errors.New("the inline Go holds a secret: read it with os.Getenv")
	}
	for importPath, name := range checked.Imports {
		taken := slices.ContainsFunc([]string{b.imports[name], library().imports[name]}, func(other string) bool { return other != "" && other != importPath })
		switch {
		case strings.HasPrefix(importPath, ownModule):
			return "", errors.New("the inline Go uses " + importPath)
		case taken || slices.ContainsFunc(library().decls, func(d decl) bool { return d.name == name }):
			return "", fmt.Errorf("the inline Go calls the package %s %q, a name that the exported file has another use for", importPath, name)
		}
	}
	for importPath, name := range checked.Imports {
		if b.imports[name] = importPath; library().imports[name] == "" && strings.Contains(strings.Split(importPath, "/")[0], ".") {
			b.note("the inline Go still imports " + importPath)
		}
	}
	return "page.run(func(t testing.TB, page playwright.Page) {\n" + lineDirective.ReplaceAllString(body, "") + "\n})\n", nil
}

const ownModule = "github.com/openqa-go/openqa/"

func (b *block) note(message string) {
	addNote(&b.result.Notes, Note{b.step.Pos.File, b.step.Pos.Line, b.secrets.Text(message)})
}
