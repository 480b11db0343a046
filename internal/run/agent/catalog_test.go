package agent

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/core/plan"
)

// yields returns the kinds that tool gives, with each value of each argument in turn.
func yields(t *testing.T, tool browserTool) (kinds []plan.Kind) {
	for _, p := range append([]param{flag("none", "")}, tool.params...) {
		values := map[string][]any{"boolean": {true}, "number": {1}, "string": {"x"}}[p.kind]
		if len(p.choices) > 0 {
			values = nil
		}
		for _, choice := range p.choices {
			values = append(values, choice)
		}
		for _, value := range values {
			var a args
			raw, _ := json.Marshal(map[string]any{strings.TrimSuffix(p.name, "?"): value})
			if err := json.Unmarshal(raw, &a); err != nil {
				t.Fatal(err)
			}
			for _, r := range tool.requests(a) {
				kinds = append(kinds, r.Kind)
			}
		}
	}
	return kinds
}

func TestEveryKindHasItsTool(t *testing.T) {
	tools := slices.Concat(actionTools, passiveTools, checkTools)
	for _, d := range plan.Definitions() {
		i := slices.IndexFunc(tools, func(tool browserTool) bool { return tool.name == d.Tool })
		switch {
		case d.Lacks.Tool != "":
			for _, tool := range tools {
				if slices.Contains(yields(t, tool), d.Kind) {
					t.Errorf("%s yields %s, though %s", tool.name, d.Kind, d.Lacks.Tool)
				}
			}
		case i < 0 || !slices.Contains(yields(t, tools[i]), d.Kind):
			t.Errorf("no tool %q yields %s, and its definition gives no reason", d.Tool, d.Kind)
		}
	}
}
