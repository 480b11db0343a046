package generate

import (
	"github.com/openqa-go/openqa/internal/run/recording"
	"github.com/openqa-go/openqa/yamlspec"
)

// scopes returns the steps of spec that can have recordings, by the scope that
// a run keeps them under.
func scopes(spec *yamlspec.Spec) map[string][]yamlspec.Step {
	all := make(map[string][]yamlspec.Step, len(spec.Tests))
	add := func(scope string, steps []yamlspec.Step) {
		for _, step := range steps {
			if step.Kind == yamlspec.Plain || step.Kind == yamlspec.Verify || step.Kind == yamlspec.Action {
				if all[scope] == nil {
					all[scope] = make([]yamlspec.Step, 0, len(steps))
				}
				all[scope] = append(all[scope], step)
			}
		}
	}
	add("beforeAll", spec.BeforeAll)
	add("beforeEach", spec.BeforeEach)
	add("afterEach", spec.AfterEach)
	add("afterAll", spec.AfterAll)
	for _, f := range spec.Fixtures {
		add("fixture "+f.Name, f.Setup)
		add("fixture "+f.Name, f.Teardown)
	}
	for _, t := range spec.Tests {
		add(t.Name, t.Steps)
	}
	return all
}

func outline(file string, scopes map[string][]yamlspec.Step) recording.Outline {
	o := recording.Outline{File: file, Scopes: make(map[string][]string, len(scopes))}
	for scope, steps := range scopes {
		o.Scopes[scope] = make([]string, len(steps))
		for i, step := range steps {
			o.Scopes[scope][i] = step.Text
		}
	}
	return o
}

// reconcile brings the lock files in line with the specs that have changed or gone.
func (p *pass) reconcile(specRemoved bool) {
	if p.settings.Frozen || p.opts.Check {
		return
	}
	var changed []*job
	var outlines []recording.Outline
	for _, j := range p.jobs {
		if !j.Reconciled && j.wanted {
			if changed = append(changed, j); j.Outline.File != "" {
				outlines = append(outlines, j.Outline)
			}
		}
	}
	if len(changed) == 0 && !specRemoved {
		return
	}
	if err := recording.Reconcile(p.settings, outlines); err != nil {
		p.result.Diagnostics = append(p.result.Diagnostics, yamlspec.Diagnostic{
			Pos: yamlspec.Pos{File: p.testsDir}, Warning: true, Message: "the recordings were not brought up to date: " + err.Error(),
		})
		return
	}
	for _, j := range changed {
		j.Reconciled, p.unsaved = true, true
		if len(j.Refused) == 0 {
			j.Outline = recording.Outline{} // of no further use, and large
		}
	}
}
