package resolve

import (
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/english/grounding"
	_ "github.com/openqa-go/openqa/internal/run/builtin" // registers the built-in tools
	"github.com/openqa-go/openqa/runtime/tool"
)

// IsCheckTool reports whether op calls a registered tool that checks.
func IsCheckTool(op plan.Op) bool {
	t := tool.Lookup(op.Name)
	return op.Kind == plan.Tool && t != nil && t.Category.Checks()
}

// tally counts the tool calls of p that act and that check. One that is not
// registered counts as both, so that calling it says what is wrong.
func tally(p plan.Plan) (n grounding.Tally) {
	for _, op := range p {
		if op.Kind != plan.Tool {
			continue
		}
		if IsCheckTool(op) || tool.Lookup(op.Name) == nil {
			n.Checks++
		}
		if !IsCheckTool(op) {
			n.Actions++
		}
	}
	return n
}
