package specfiles

import (
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/run/suite"
	"github.com/openqa-go/openqa/yamlspec"
)

// Suite returns spec as its generated code would declare it, with these
// differences: `only` is ignored, a spec with inline Go has an Error, and there
// are no Sources, so the file need not be on disk.
func Suite(spec *yamlspec.Spec) *suite.Spec {
	out := &suite.Spec{Name: spec.Name, File: spec.File, URL: spec.URL, Config: spec.Config}
	shared := func(pos yamlspec.Pos) string {
		if pos.File == spec.File {
			return ""
		}
		return pos.File
	}
	steps := func(from []yamlspec.Step) (to []suite.Step) {
		for _, step := range from {
			s := suite.Step{Line: step.Pos.Line, File: shared(step.Pos), With: step.With, Params: step.Params}
			switch step.Kind {
			case yamlspec.Plain:
				s.Text = step.Text
			case yamlspec.Verify:
				s.Verify = step.Text
			case yamlspec.Action:
				s.Action = step.Text
			case yamlspec.Judge:
				s.Judge = step.Text
			case yamlspec.Tool:
				s.Tool = step.Text
			case yamlspec.Go:
				out.Error = step.Pos.String() + ": inline Go runs only from generated code"
			}
			to = append(to, s)
		}
		return to
	}
	out.BeforeAll, out.BeforeEach = steps(spec.BeforeAll), steps(spec.BeforeEach)
	out.AfterEach, out.AfterAll = steps(spec.AfterEach), steps(spec.AfterAll)
	for _, f := range spec.Fixtures {
		out.Fixtures = append(out.Fixtures, suite.Fixture{Name: f.Name, File: shared(f.Pos), Reuse: f.Reuse, Setup: steps(f.Setup), Teardown: steps(f.Teardown)})
	}
	for _, t := range spec.Tests {
		test := suite.Test{Name: t.Name, Line: t.Pos.Line, Tags: t.Tags, Use: t.Use, Slow: t.Slow, Skip: t.Skip, SkipUnasked: t.SkipUnasked, Config: t.Config, Steps: steps(t.Steps)}
		for _, row := range t.Data {
			test.Data = append(test.Data, suite.Row{Values: row.Values, Skip: row.Skip})
		}
		out.Tests = append(out.Tests, test)
	}
	return out
}

// ParseSuite reads src as if it were the project's spec file, which may draw on the
// project's shared files. What is wrong with it comes as yamlspec.Diagnostics.
func ParseSuite(s *settings.Settings, file string, src []byte) (*suite.Spec, error) {
	project, err := Open(s)
	if err != nil {
		return nil, err
	}
	spec, problems := project.Parse(file, src)
	if problems.HasErrors() {
		return nil, problems
	}
	return Suite(spec), nil
}
