package yamlspec

import "iter"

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
