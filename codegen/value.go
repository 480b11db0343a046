package codegen

import (
	"testing"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/run/suite"
	"github.com/openqa-go/openqa/yamlspec"
)

// Value returns the runtime.Spec that Render declares for in, so that it can be
// run with no compiler. Its `go:` steps fail, since they have no code.
func Value(in Input) *suite.Spec {
	r := newRenderer(in)
	return r.spec(r.resolve())
}

// spec is the one translation from a parsed spec to the value that runs. The
// generated literal is printed from that value, so a field set here reaches both.
func (r *renderer) spec(tests []test) *suite.Spec {
	from := r.Spec
	to := &suite.Spec{Name: from.Name, File: from.File, Sources: from.Sources, Error: r.Error}
	if r.Error != "" {
		return to
	}
	if !HasOnly(from) {
		to.HiddenBy = r.Only
	}
	to.URL, to.Config = from.URL, from.Config
	to.BeforeAll, to.BeforeEach = r.steps(from.BeforeAll), r.steps(from.BeforeEach)
	to.AfterEach, to.AfterAll = r.steps(from.AfterEach), r.steps(from.AfterAll)
	to.Fixtures, to.Tests = each(from.Fixtures, r.fixture), each(tests, r.test)
	return to
}

func (r *renderer) fixture(f yamlspec.Fixture) suite.Fixture {
	return suite.Fixture{Name: f.Name, File: r.sharedFile(f.Pos), Reuse: f.Reuse, Setup: r.steps(f.Setup), Teardown: r.steps(f.Teardown)}
}

func (r *renderer) test(t test) suite.Test {
	return suite.Test{
		Name: t.Name, Line: t.Pos.Line, Tags: t.Tags, Use: t.Use, Users: each(t.Users, user), Slow: t.Slow,
		Skip: t.Skip, SkipUnasked: t.SkipUnasked, Only: t.Only, Broken: t.broken,
		Config: t.Config, Data: each(t.Data, row), Steps: r.steps(t.Steps),
	}
}

func user(from yamlspec.User) suite.User {
	return suite.User{Name: from.Name, Use: from.Use, Config: from.Config}
}

func row(from yamlspec.Row) suite.Row {
	return suite.Row{Values: from.Values, Skip: from.Skip, SkipUnasked: from.Skip == hiddenRow}
}

func (r *renderer) steps(from []yamlspec.Step) []suite.Step {
	to := each(from, r.step)
	for i, step := range from {
		if step.Kind == yamlspec.Go {
			r.goSteps[&to[i]] = step
		}
	}
	return to
}

func (r *renderer) step(from yamlspec.Step) suite.Step {
	to := suite.Step{Line: from.Pos.Line, File: r.sharedFile(from.Pos), With: from.With, Params: from.Params}
	switch from.Kind {
	case yamlspec.Plain:
		to.Text = from.Text
	case yamlspec.Verify:
		to.Verify = from.Text
	case yamlspec.Action:
		to.Action = from.Text
	case yamlspec.Judge:
		to.Judge = from.Text
	case yamlspec.Tool:
		to.Tool = from.Text
	case yamlspec.As:
		to.As = from.Text
	case yamlspec.Mock:
		to.Mock = from.Text
	case yamlspec.Go:
		to.Text, to.Go = from.Text, uncompiled
	}
	return to
}

func uncompiled(t testing.TB, _ playwright.Page) { t.Fatal("inline Go runs only from generated code") }

// sharedFile returns the file of pos, unless that is the spec itself.
func (r *renderer) sharedFile(pos yamlspec.Pos) string {
	if pos.File == r.Spec.File {
		return ""
	}
	return pos.File
}

// each translates a list. An empty one becomes nil, which is not printed.
func each[From, To any](from []From, translate func(From) To) (to []To) {
	for _, item := range from {
		to = append(to, translate(item))
	}
	return to
}
