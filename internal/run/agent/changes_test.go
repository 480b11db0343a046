package agent

import (
	"strings"
	"testing"
)

func TestChanges(t *testing.T) {
	page := func(lines string) string { return "- " + strings.ReplaceAll(lines, ",", "\n- ") + "\n" }
	marked := func(text string) string {
		var lines []string
		for _, line := range linesOf(text) {
			if strings.HasPrefix(line, "-") || strings.HasPrefix(line, "+") {
				lines = append(lines, line)
			}
		}
		return strings.Join(lines, ",")
	}
	for _, c := range []struct{ before, after, want string }{
		{"a,b", "a,b", ""},
		{"box,Ann,box,Bo,2 left", "box ticked,Ann,box,Bo,1 left", "- box,- 2 left,+ box ticked,+ 1 left"},
		{"list,Ann,Bo,Cy", "list,Bo,Cy,Ann", "- Ann,+ Ann"},
		{"list,Ann,Bo", "list,Bo", "- Ann"},
	} {
		if got := changes(page(c.before), page(c.after)); marked(got) != c.want {
			t.Errorf("%s to %s:\n%s", c.before, c.after, got)
		}
	}
	if got := changes(page("list,Ann,Bo"), page("list,Bo")); !strings.Contains(got[strings.Index(got, "It now has"):], "Bo") {
		t.Errorf("it does not show what is left:\n%s", got)
	}
}
