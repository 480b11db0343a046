package builtin

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/openqa-go/openqa/runtime/tool"
)

//go:embed js/audit.js
var auditScript string

var impacts = []string{"minor", "moderate", "serious", "critical"}

type accessibilityArgs struct {
	Impact  string   `json:"impact,omitempty" jsonschema:"the least that fails: minor, moderate, serious (the default) or critical"`
	Include []string `json:"include,omitempty" jsonschema:"CSS selectors of what to check"`
	Exclude []string `json:"exclude,omitempty" jsonschema:"CSS selectors of what to leave out"`
	Disable []string `json:"disable,omitempty" jsonschema:"ids of rules to leave out"`
}

type violation struct {
	ID       string   `json:"id"`
	Impact   string   `json:"impact"`
	Help     string   `json:"help"`
	Elements []string `json:"elements"`
}

func init() {
	tool.Register(tool.Info{
		Name: "check_accessibility", Category: tool.UX, Timeout: 3 * time.Minute,
		Cues:  []string{"accessibility", "accessible", "a11y", "axe", "wcag"},
		Short: "Check the page with axe-core.",
	}, checkAccessibility)
}

func checkAccessibility(ctx context.Context, call *tool.Call, args accessibilityArgs) tool.Outcome {
	least := slices.Index(impacts, cmp.Or(args.Impact, "serious"))
	if least < 0 {
		return invalid(fmt.Errorf("%q is not an impact: use one of %s", args.Impact, strings.Join(impacts, ", ")))
	}
	axe, err := axeSource(ctx)
	if err != nil {
		return tool.CannotVerify("axe-core could not be fetched: %v", err)
	}
	for _, frame := range call.Page.Frames() {
		if frame.URL() == "" {
			continue
		}
		if _, err := frame.Evaluate("() => {" + axe + "\n}"); err != nil && frame.ParentFrame() == nil {
			return tool.Critical(tool.UnsupportedPage, "axe-core cannot run here: %s", firstLine(err))
		}
	}
	options, _ := json.Marshal(args) // strings always marshal
	violations, err := evaluate[[]violation](call.Page, auditScript, "audit", string(options))
	if err != nil {
		return tool.Critical(tool.ValidationError, "axe-core: %s", firstLine(err))
	}
	slices.SortStableFunc(violations, func(a, b violation) int { return slices.Index(impacts, b.Impact) - slices.Index(impacts, a.Impact) })
	var failing []string
	for _, v := range violations {
		if slices.Index(impacts, v.Impact) >= least {
			failing = append(failing, fmt.Sprintf("%s, %s: %s (%s)", v.Impact, v.ID, v.Help, strings.Join(v.Elements[:min(3, len(v.Elements))], ", ")))
		}
	}
	if len(violations) > 0 {
		call.Data("Violations", violations)
	}
	if len(failing) > 0 {
		return tool.Failure("the page breaks %d accessibility rules:%s", len(failing), listed(failing))
	}
	return tool.Success("no violation is %s or worse; %d are lesser", impacts[least], len(violations))
}
