package generate

import (
	"github.com/openqa-go/openqa/internal/recording"
	"github.com/openqa-go/openqa/yamlspec"
)

// A refusedStep is one that the grammar cannot take.
type refusedStep struct {
	Key     recording.Key
	Warning yamlspec.Diagnostic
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
