package grammar

import (
	"github.com/openqa-go/openqa/internal/plan"
	"github.com/openqa-go/openqa/internal/wording"
)

// Parse returns the Plan of a step, if the grammar takes it. It has no patterns yet.
func Parse(string, wording.Said) (plan.Plan, bool) { return nil, false }

// Nearest returns the nearest wording that the grammar takes, if any.
func Nearest(string) string { return "" }
