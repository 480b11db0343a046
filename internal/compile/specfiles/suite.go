package specfiles

import (
	"slices"

	"github.com/openqa-go/openqa/codegen"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/run/suite"
	"github.com/openqa-go/openqa/yamlspec"
)

// Suite returns spec as its generated code would declare it, with these
// differences: `only` is ignored, a spec with inline Go has an Error, and there
// are no Sources, so the file need not be on disk.
func Suite(spec *yamlspec.Spec) *suite.Spec {
	plain := *spec
	plain.Sources, plain.Tests = nil, slices.Clone(spec.Tests)
	for i, t := range plain.Tests {
		t.Only, t.Data = false, slices.Clone(t.Data)
		for j := range t.Data {
			t.Data[j].Only = false
		}
		plain.Tests[i] = t
	}
	value := codegen.Value(codegen.Input{Spec: &plain})
	for step := range spec.AllSteps() {
		if step.Kind == yamlspec.Go {
			value.Error = step.Pos.String() + ": inline Go runs only from generated code"
		}
	}
	return value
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
