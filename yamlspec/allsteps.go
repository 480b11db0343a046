package yamlspec

import (
	"iter"
	"slices"
)

// Uses reports whether the fixture called name prepares t or one of its users.
func (t *Test) Uses(name string) bool {
	return slices.Contains(t.Use, name) || slices.ContainsFunc(t.Users, func(u User) bool { return slices.Contains(u.Use, name) })
}

// AllSteps yields the steps of the spec's hooks, fixtures and tests.
func (s *Spec) AllSteps() iter.Seq[Step] {
	return func(yield func(Step) bool) {
		lists := [][]Step{s.BeforeAll, s.BeforeEach, s.AfterEach, s.AfterAll}
		for _, f := range s.Fixtures {
			lists = append(lists, f.Setup, f.Teardown)
		}
		for _, t := range s.Tests {
			lists = append(lists, t.Steps)
		}
		for _, steps := range lists {
			for _, step := range steps {
				if !yield(step) {
					return
				}
			}
		}
	}
}
