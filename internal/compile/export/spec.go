package export

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/openqa-go/openqa/internal/compile/inline"
	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/secret"
	"github.com/openqa-go/openqa/internal/run/gotest"
	"github.com/openqa-go/openqa/yamlspec"
)

// A group is one spec, which becomes a test function with a subtest for each test.
type group struct {
	*file
	spec       *yamlspec.Spec
	name       string // in Go
	goName     string // of its test function
	visits     bool   // one of its tests takes the site as the spec has it
	reuses     bool   // one of its tests has a fixture that is reused
	goFile     *inline.File
	funcs      map[string]*shared // by phase and code
	remembered map[string]bool    // names that are no sums, even if they look so: "order-1"
	below      strings.Builder    // their code
}

// A shared is a function for a hook or for a part of a fixture.
type shared struct {
	name      string
	navigates bool            // it starts by opening a page
	wants     map[string]bool // the placeholders that it reads from the tab
}

func (f *file) addSpec(ctx context.Context, spec *yamlspec.Spec) error {
	stem, _, _ := strings.Cut(path.Base(spec.File), ".")
	g := &group{file: f, spec: spec, name: cmp.Or(camel(spec.Name), camel(stem), "Spec"), funcs: map[string]*shared{}, remembered: map[string]bool{}}
	g.goName = f.declare("Test" + strings.Replace(g.name, "Main", "MainPage", 1))
	f.result.origins[g.goName] = origin{Pos: yamlspec.Pos{File: spec.File, Line: 1}}
	var tests strings.Builder
	for i := range spec.Tests {
		tests.WriteString(g.test(ctx, &spec.Tests[i]))
	}
	if tests.Len() == 0 {
		return ctx.Err()
	}
	site, err := g.site(nil)
	if err != nil {
		return err
	}
	start := ""
	if after := g.share(ctx, nil, "", "afterAll", spec.AfterAll); after != nil {
		start += fmt.Sprintf("t.Cleanup(func() { app.once(t, %s) })\n", g.alone(after))
	}
	if before := g.share(ctx, nil, "", "beforeAll", spec.BeforeAll); before != nil {
		start += fmt.Sprintf("app = app.once(t, %s)\n", g.alone(before))
	}
	if g.visits || start != "" {
		start = "app := " + site + "\n" + start
	}
	if g.reuses {
		start = "group := t\n" + start
	}
	fmt.Fprintf(&f.code, "%s\nfunc %s(t *testing.T) {\n%s%s}\n\n%s", comment(g.goName+" comes from "+spec.File+"."), g.goName, start, &tests, &g.below)
	return ctx.Err()
}

// ranIn returns the steps of a phase as test ran them. What runs once for
// several tests shows in only one, which may be of another spec.
func (g *group) ranIn(test *results.Test, user, phase string, steps []yamlspec.Step) []results.Step {
	tests := g.options.Ran
	if test != nil {
		tests = []results.Test{*test}
	}
	for _, t := range tests {
		ran := slices.DeleteFunc(slices.Clone(t.Steps), func(step results.Step) bool {
			isOthers := strings.Contains(phase, " ") && step.User != user // several users may have one fixture
			return step.Phase != phase || isOthers || !slices.ContainsFunc(steps, func(s yamlspec.Step) bool { return s.Pos.File == step.File && s.Pos.Line == step.Line })
		})
		if len(ran) > 0 {
			return ran
		}
	}
	return nil
}

// share returns the function for the steps of a hook or of a part of a fixture, or
// nil if none ran. Tests share it unless they went through the steps in different ways.
func (g *group) share(ctx context.Context, test *results.Test, user, phase string, steps []yamlspec.Step) *shared {
	ran := g.ranIn(test, user, phase, steps)
	if ran == nil {
		return nil
	}
	b := g.block("page.t")
	code := b.steps(ctx, steps, ran)
	if known := g.funcs[phase+code]; known != nil {
		return known
	}
	part, fixture, _ := strings.Cut(phase, " ")
	s := &shared{name: g.declare(identifier(g.name+" "+fixture+" "+part, "spec")), navigates: b.navigates, wants: b.wants}
	fmt.Fprintf(&g.below, "func %s(page *tab) {\n%s}\n\n", s.name, code)
	g.funcs[phase+code] = s
	return s
}

// alone returns s as a function for a tab of its own, which starts at the base URL.
func (g *group) alone(s *shared) string {
	switch {
	case s == nil:
		return "nil"
	case s.navigates:
		return s.name
	}
	return "fromHome(" + s.name + ")"
}

// test returns the subtests of t, or "" if none ran. Rows that the run took in
// the same way share a table.
func (g *group) test(ctx context.Context, t *yamlspec.Test) string {
	cells := make([]map[string]string, len(t.Data))
	for i, row := range t.Data {
		cells[i] = row.Values
	}
	table, fields := g.table(t)
	var bodies []string
	rows := map[string]string{} // by body
	for i, name := range results.RowNames(t.Name, cells) {
		ran := g.resultOf(t, name)
		if ran == nil {
			continue
		}
		g.result.Tests++
		name = g.secrets.Text(name)
		g.result.origins[g.goName+"/"+gotest.SubtestName(name)] = origin{t.Pos, ran.Status == results.Failed}
		b := *table
		b.wants = map[string]bool{}
		body := b.body(ctx, t, ran)
		if len(t.Data) == 0 {
			return fmt.Sprintf("\nt.Run(%s, func(t *testing.T) {\n%s})\n", quote(name), body)
		}
		if rows[body] == "" {
			bodies = append(bodies, body)
		}
		values := []string{quote(name)}
		for _, column := range slices.Sorted(maps.Keys(table.columns)) {
			values = append(values, quote(g.secrets.Text(cells[i][column])))
		}
		rows[body] += "{" + strings.Join(values, ", ") + "},\n"
	}
	var out strings.Builder
	for _, body := range bodies {
		fmt.Fprintf(&out, "\nfor _, row := range []struct{ %s string }{\n%s} {\nt.Run(row.title, func(t *testing.T) {\n%s})\n}\n", strings.Join(fields, ", "), rows[body], body)
	}
	return out.String()
}

// resultOf returns how the run went for t, or for its row of that name, or nil.
func (g *group) resultOf(t *yamlspec.Test, name string) *results.Test {
	name = secret.Of(g.settings).Text(name)
	for i, ran := range g.options.Ran {
		if ran.File == g.spec.File && ran.Line == t.Pos.Line && (len(t.Data) == 0 || ran.Name == results.InProject(name, ran.Project)) {
			return &g.options.Ran[i]
		}
	}
	return nil
}

// table returns a block that knows the columns of t's data, and the fields of a row's struct.
func (g *group) table(t *yamlspec.Test) (b *block, fields []string) {
	b, fields = g.block("t"), []string{"title"}
	if len(t.Data) == 0 {
		return b, fields
	}
	for i, column := range slices.Sorted(maps.Keys(t.Data[0].Values)) {
		field := identifier(column, "column")
		for slices.Contains(fields, field) {
			field += strconv.Itoa(i + 1)
		}
		b.columns[column], fields = field, append(fields, field)
		for _, row := range t.Data {
			cell := g.secrets.Text(row.Values[column])
			b.sometimesEmpty[column] = b.sometimesEmpty[column] || strings.TrimSpace(cell) == ""
			b.dated = b.dated || slices.ContainsFunc(placeholder.Find(cell), func(m placeholder.Mark) bool { return placeholder.IsDate(m.Name) })
			b.expands[column] = b.expands[column] || len(placeholder.Find(cell)) > 0
		}
	}
	return b, fields
}
