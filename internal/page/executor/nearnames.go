package executor

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/textmatch"
)

// suggestNames returns a hint for a target that matched nothing: the step
// with each near name in place of the name as it was written.
func (e *Executor) suggestNames(t *plan.Target, written string, near []string) string {
	if len(near) == 0 {
		return ""
	}
	lines := []string{"did you mean:"}
	for _, name := range near {
		lines = append(lines, "  "+renamed(e.step.Text, written, name))
	}
	if slices.ContainsFunc(near, func(name string) bool { return textmatch.Mentions(name, t.Name) }) {
		part := plan.Target{Role: t.Role, Text: cmp.Or(written, t.Name)}
		lines = append(lines, fmt.Sprintf("a name must match whole; for a part of one, write: %s", &part))
	}
	return strings.Join(lines, "\n          ")
}

// renamed returns step with name, quoted, in place of written; or just the
// name if the step does not spell that out.
func renamed(step, written, name string) string {
	quoted := `"` + name + `"`
	if strings.Contains(name, `"`) {
		quoted = "'" + name + "'"
	}
	word := regexp.QuoteMeta(written)
	for _, pattern := range []string{`["'“‘]` + word + `["'”’]`, `(?i)\b` + word + `\b`} {
		if at := regexp.MustCompile(pattern).FindStringIndex(step); at != nil && written != "" {
			return step[:at[0]] + quoted + step[at[1]:]
		}
	}
	return quoted
}
