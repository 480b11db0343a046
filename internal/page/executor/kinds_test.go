package executor

import (
	"testing"

	"github.com/openqa-go/openqa/internal/core/plan"
)

func TestEveryKindHasAnExecution(t *testing.T) {
	defined := 0
	for _, d := range plan.Definitions() {
		x, ok := executions[d.Kind]
		if ok == (d.Lacks.Execution != "") {
			t.Errorf("%s needs either an execution or a reason to lack one", d.Kind)
		}
		if ok {
			defined++
		}
		if !d.Kind.IsCheck() || x.rule != nil || d.Kind == plan.CheckRemembered {
			continue
		}
		if (x.page != nil) == d.Kind.Is(plan.NeedsTarget) {
			t.Errorf("%s must be judged with no target exactly if it needs none", d.Kind)
		}
		if (x.one != nil || x.all != nil) == d.Kind.Is(plan.NoTarget) {
			t.Errorf("%s must be judged on a target exactly if it may have one", d.Kind)
		}
	}
	if defined != len(executions) {
		t.Error("a kind is executed that the plan package does not define")
	}
}
