package generate

import (
	"fmt"

	"github.com/openqa-go/openqa/internal/core/textmatch"
	_ "github.com/openqa-go/openqa/internal/run/builtin" // registers the built-in tools
	"github.com/openqa-go/openqa/runtime/tool"
	"github.com/openqa-go/openqa/yamlspec"
)

// checkTools validates the arguments of the built-in tools that spec calls.
// A project's own tools are known only to its test binaries.
func (p *pass) checkTools(j *job, spec *yamlspec.Spec) (diagnostics yamlspec.Diagnostics) {
	if spec == nil {
		return nil
	}
	seen := map[yamlspec.Pos]bool{}
	for step := range spec.AllSteps() {
		if step.Kind != yamlspec.Tool || seen[step.Pos] {
			continue
		}
		seen[step.Pos] = true
		if t := tool.Lookup(step.Text); t != nil {
			if err := t.Validate(step.With); err != nil {
				diagnostics = append(diagnostics, p.diagnostic(j, step.Pos, fmt.Sprintf("`with` does not suit %s: %v", t.Name, err)))
			}
		} else if len(spec.FixtureFiles) == 0 {
			d := p.diagnostic(j, step.TextPos, unknownTool(step.Text))
			d.Warning = true // another spec of the package may import it
			diagnostics = append(diagnostics, d)
		}
	}
	return diagnostics
}

func unknownTool(name string) string {
	var names []string
	for _, t := range tool.All() {
		names = append(names, t.Name)
	}
	message := fmt.Sprintf("%q is not a built-in tool, and the spec has no fixtureFile to register it", name)
	if near := textmatch.Nearest(names, name, 1); len(near) > 0 {
		message += fmt.Sprintf("; did you mean %q?", near[0])
	}
	return message
}
