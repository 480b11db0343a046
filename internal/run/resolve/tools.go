package resolve

import (
	"github.com/openqa-go/openqa/internal/core/plan"
	_ "github.com/openqa-go/openqa/internal/run/builtin" // registers the built-in tools
	"github.com/openqa-go/openqa/runtime/tool"
)

// IsCheckTool reports whether op calls a registered tool that checks.
func IsCheckTool(op plan.Op) bool {
	t := tool.Lookup(op.Name)
	return op.Kind == plan.Tool && t != nil && t.Category.Checks()
}

// toolKind is a grounding.Tools. A tool that is not registered counts as both,
// so that calling it says what is wrong.
func toolKind(name string) (acts, checks bool) {
	t := tool.Lookup(name)
	return t == nil || !t.Category.Checks(), t == nil || t.Category.Checks()
}
