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
	"github.com/openqa-go/openqa/yamlspec"
)

// A group is one spec, which becomes a test function with a subtest for each test.
type group struct {
	*file
	spec   *yamlspec.Spec
	name   string // in Go
	goFile *inline.File
	funcs  map[string]*shared // by scope and part
	below  strings.Builder    // their code
}

// A shared is a function for a hook or for a part of a fixture.
type shared struct {
	name      string
	navigates bool            // it starts by opening a page
	wants     map[string]bool // the placeholders that it reads from the tab
}

func (f *file) addSpec(ctx context.Context, spec *yamlspec.Spec) error {
	stem, _, _ := strings.Cut(path.Base(spec.File), ".")
	g := &group{file: f, spec: spec, name: cmp.Or(camel(spec.Name), camel(stem), "Spec"), funcs: map[string]*shared{}}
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
	name := f.declare("Test" + strings.Replace(g.name, "Main", "MainPage", 1))
	fmt.Fprintf(&f.code, "%s\nfunc %s(t *testing.T) {\napp := %s\n", comment(name+" comes from "+spec.File+"."), name, site)
	if slices.ContainsFunc(spec.Fixtures, func(f yamlspec.Fixture) bool { return f.Reuse && g.funcs["fixture "+f.Name+" setup"] != nil }) {
		f.code.WriteString("group := t\n")
	}
	if after := g.hook(ctx, "afterAll", spec.AfterAll); after != nil {
		fmt.Fprintf(&f.code, "t.Cleanup(func() { app.once(t, %s) })\n", g.alone(after))
	}
	if before := g.hook(ctx, "beforeAll", spec.BeforeAll); before != nil {
		fmt.Fprintf(&f.code, "app = app.once(t, %s)\n", g.alone(before))
	}
	fmt.Fprintf(&f.code, "%s}\n\n%s", &tests, &g.below)
	return ctx.Err()
}

func (g *group) hook(ctx context.Context, name string, steps []yamlspec.Step) *shared {
	return g.share(ctx, name, name, nil, steps)
}

func (g *group) fixture(ctx context.Context, f *yamlspec.Fixture) (setup, teardown *shared) {
	scope := "fixture " + f.Name
	return g.share(ctx, scope, scope+" setup", nil, f.Setup), g.share(ctx, scope, scope+" teardown", f.Setup, f.Teardown)
}

// share returns the function for steps, which follow earlier in their scope, or nil if there are none.
func (g *group) share(ctx context.Context, scope, part string, earlier, steps []yamlspec.Step) *shared {
	if known := g.funcs[part]; known != nil || len(steps) == 0 {
		return known
	}
	b := g.block("page.t")
	code := b.steps(ctx, scope, earlier, steps)
	s := &shared{name: g.declare(identifier(g.name+" "+strings.TrimPrefix(part, "fixture "), "spec")), navigates: b.navigates, wants: b.wants}
	fmt.Fprintf(&g.below, "func %s(page *tab) {\n%s}\n\n", s.name, code)
	g.funcs[part] = s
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

// test returns the subtests of t, or "" if none is wanted.
func (g *group) test(ctx context.Context, t *yamlspec.Test) string {
	cells := make([]map[string]string, len(t.Data))
	for i, row := range t.Data {
		cells[i] = row.Values
	}
	names := results.RowNames(t.Name, cells)
	var wanted []int
	for i, name := range names {
		if g.options.Wanted == nil || g.options.Wanted(g.spec, t, name) {
			wanted = append(wanted, i)
		}
	}
	if g.result.Tests += len(wanted); wanted == nil {
		return ""
	}
	b := g.block("t")
	if len(t.Data) == 0 {
		return fmt.Sprintf("\nt.Run(%s, func(t *testing.T) {\n%s})\n", quote(g.secrets.Text(names[0])), g.body(ctx, t, b))
	}

	b.row = t.Data[0].Values
	fields := []string{"title"}
	if slices.ContainsFunc(t.Data, func(row yamlspec.Row) bool { return row.Skip != "" }) {
		fields = append(fields, "skip")
	}
	columns := slices.Sorted(maps.Keys(b.row))
	for i, column := range columns {
		field := identifier(column, "column")
		for slices.Contains(fields, field) || field == "skip" {
			field += strconv.Itoa(i + 1)
		}
		b.columns[column], fields = field, append(fields, field)
	}
	var table strings.Builder
	for _, i := range wanted {
		row := t.Data[i]
		values := []string{quote(g.secrets.Text(names[i]))}
		if fields[min(1, len(fields)-1)] == "skip" {
			values = append(values, quote(row.Skip))
		}
		for _, column := range columns {
			cell := g.secrets.Text(row.Values[column])
			values = append(values, quote(cell))
			b.sometimesEmpty[column] = b.sometimesEmpty[column] || strings.TrimSpace(cell) == ""
			b.expands[column] = b.expands[column] || len(placeholder.Find(cell)) > 0
		}
		fmt.Fprintf(&table, "{%s},\n", strings.Join(values, ", "))
	}
	skip := ""
	if slices.Contains(fields, "skip") {
		skip = "if row.skip != \"\" {\nt.Skip(row.skip)\n}\n"
	}
	return fmt.Sprintf("\nfor _, row := range []struct{ %s string }{\n%s} {\nt.Run(row.title, func(t *testing.T) {\n%s%s})\n}\n",
		strings.Join(fields, ", "), &table, skip, g.body(ctx, t, b))
}

// body returns the statements of one subtest.
func (g *group) body(ctx context.Context, t *yamlspec.Test, b *block) string {
	var start, before []string
	var first *shared // what runs first in the test's tab
	wants := map[string]bool{}
	use := func(functions ...*shared) {
		for _, s := range functions {
			if s != nil {
				maps.Copy(wants, s.wants)
			}
		}
	}
	around := func(setup, teardown *shared) {
		if use(setup, teardown); teardown != nil {
			before = append(before, "defer "+teardown.name+"(page)")
		}
		if first = cmp.Or(first, setup); setup != nil {
			before = append(before, setup.name+"(page)")
		}
	}
	for _, name := range uniq(t.Use) {
		f := &g.spec.Fixtures[slices.IndexFunc(g.spec.Fixtures, func(f yamlspec.Fixture) bool { return f.Name == name })]
		switch setup, teardown := g.fixture(ctx, f); {
		case f.Reuse && setup != nil:
			use(setup, teardown)
			start = append(start, fmt.Sprintf(".reuse(group, t, %s, %s, %s)", quote(name), g.alone(setup), g.alone(teardown)))
		default:
			around(setup, teardown)
		}
	}
	around(g.hook(ctx, "beforeEach", g.spec.BeforeEach), g.hook(ctx, "afterEach", g.spec.AfterEach))
	steps := b.steps(ctx, t.Name, nil, t.Steps)

	var lines, expanded []string
	if t.Skip != "" {
		lines = append(lines, "t.Skip("+quote(t.Skip)+")")
	}
	app := "app"
	own, _ := g.site(t) // addSpec meets the same error
	if common, _ := g.site(nil); own != common {
		lines = append(lines, "app := "+own)
		if len(g.spec.BeforeAll) > 0 {
			lines[len(lines)-1] += ".with(app.values)"
		}
	}
	passed := map[string]string{}
	for _, column := range slices.Sorted(maps.Keys(b.columns)) {
		cell := "row." + b.columns[column]
		if wants[column] {
			passed[column] = cell
		}
		if b.expands[column] {
			expanded = append(expanded, fmt.Sprintf("%s = page.expand(%[1]s)", cell))
		}
	}
	if len(passed) > 0 {
		app += ".withRow(" + stringMap(passed) + ")"
	}
	lines = append(append(lines, "page := "+app+strings.Join(start, "")+".open(t)"), expanded...)
	if first != nil && !first.navigates || first == nil && !b.navigates {
		lines = append(lines, "page.visitHome()")
	}
	return strings.Join(append(lines, before...), "\n") + "\n\n" + steps
}

func uniq(names []string) (each []string) {
	for _, name := range names {
		if !slices.Contains(each, name) {
			each = append(each, name)
		}
	}
	return each
}
