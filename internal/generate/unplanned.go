package generate

import (
	"github.com/openqa-go/openqa/internal/grammar"
	"github.com/openqa-go/openqa/internal/recording"
	"github.com/openqa-go/openqa/internal/wording"
	"github.com/openqa-go/openqa/yamlspec"
)

// A refusedStep is one that the grammar cannot take.
type refusedStep struct {
	Key     recording.Key
	Warning yamlspec.Diagnostic
}

// refusedSteps returns the steps of a spec, given by scope, that the grammar
// cannot take.
func (p *pass) refusedSteps(file string, scopes map[string][]yamlspec.Step) []refusedStep {
	var refused []refusedStep
	for scope, steps := range scopes {
		for i, step := range steps {
			objection := p.objection(step)
			if objection == "" {
				continue
			}
			key := recording.Key{File: file, Scope: scope, Step: step.Text}
			for _, earlier := range steps[:i] {
				if earlier.Text == step.Text {
					key.Occurrence++
				}
			}
			refused = append(refused, refusedStep{key, yamlspec.Diagnostic{Pos: step.Pos, Warning: true, Message: objection}})
		}
	}
	return refused
}

var saidBy = map[yamlspec.Kind]wording.Said{yamlspec.Verify: wording.SaidCheck, yamlspec.Action: wording.SaidAction}

// objection returns why the grammar cannot take step, or "" if it can.
func (p *pass) objection(step yamlspec.Step) string {
	type sentence struct {
		text string
		said wording.Said
	}
	s := sentence{step.Text, saidBy[step.Kind]}
	if known, ok := p.verdicts.Load(s); ok {
		return known.(string)
	}
	objection := ""
	if _, ok := grammar.Parse(s.text, s.said); !ok {
		objection = "this step needs a model: " + s.text
		if nearest := grammar.Nearest(s.text); nearest != "" {
			objection += "; the nearest wording that needs none is: " + nearest
		}
	}
	p.verdicts.Store(s, objection)
	return objection
}

// unplanned returns the warnings of the selected specs' refused steps that
// have no recording.
func (p *pass) unplanned() yamlspec.Diagnostics {
	var warnings yamlspec.Diagnostics
	store := recording.Open(p.settings)
	for _, j := range p.jobs {
		if !j.selected || len(j.Refused) == 0 {
			continue
		}
		store.Expect(j.Outline)
		for _, step := range j.Refused {
			if _, found, err := store.Find(step.Key); err != nil || !found {
				warnings = append(warnings, step.Warning)
			}
		}
	}
	return warnings.Sorted()
}
