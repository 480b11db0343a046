package agent

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/english/grounding"
	"github.com/openqa-go/openqa/internal/english/wording"
)

// maxLikely bounds the controls that a first prompt points out.
const maxLikely = 4

// A control is a snapshot's line for something that a user can press or fill.
type control struct {
	role, name, ref string
	row             string // the first text of the row or item around it
}

var (
	snapshotLine = regexp.MustCompile(`^( *)- '?(\w+)(?: "(.+?)")?((?: \[[^\]]*\])*)'?(?:: ?(.*))?$`)
	refMark      = regexp.MustCompile(`\[ref=\w+\]`)
	pressRoles   = wording.Words("link button checkbox radio tab menuitem switch")
	fieldRoles   = wording.Words("textbox searchbox combobox spinbutton")
)

// controlsOf returns the controls in a snapshot's pages.
func controlsOf(pages []string) []control {
	type row struct {
		depth int
		name  string
	}
	var controls []control
	var rows []*row // around the present line
	var rowOf []*row
	for line := range strings.SplitSeq(strings.Join(pages, ""), "\n") {
		m := snapshotLine.FindStringSubmatch(line)
		if m == nil {
			continue
		}
		depth, role, name, ref, text := len(m[1]), m[2], m[3], refMark.FindString(m[4]), m[5]
		rows = slices.DeleteFunc(rows, func(r *row) bool { return r.depth >= depth })
		if role == "row" || role == "listitem" || role == "article" {
			rows = append(rows, &row{depth: depth})
		}
		in := &row{}
		if len(rows) > 0 {
			if in = rows[len(rows)-1]; in.name == "" {
				in.name = strings.Trim(strings.TrimSpace(name+" "+text), `"`)
			}
		}
		if ref != "" && (pressRoles[role] || fieldRoles[role]) {
			controls, rowOf = append(controls, control{role: role, name: name, ref: ref}), append(rowOf, in)
		}
	}
	for i, r := range rowOf {
		if r.name != controls[i].name { // a menu's item is no row
			controls[i].row = r.name
		}
	}
	return controls
}

func (c control) String() string {
	text := c.role
	if c.name != "" {
		text += ` "` + c.name + `"`
	}
	if text += " " + c.ref; c.row != "" {
		text += fmt.Sprintf(" in the row %q", c.row)
	}
	return text
}

// surroundings returns what grounding holds a gesture against.
func surroundings(controls []control) (page grounding.Page) {
	for _, c := range controls {
		if c.name != "" && pressRoles[c.role] {
			page.Controls = append(page.Controls, c.name)
		}
		if c.row != "" {
			page.Rows = append(page.Rows, c.row)
		}
	}
	return page
}

// likely points out the controls that have most of the step's words, and the
// fields if it quotes a text. They may lie on a page that the model has not read.
func likely(step *grounding.Step, controls []control) string {
	quotes := slices.ContainsFunc(step.Literals, func(l wording.Literal) bool { return !l.Number })
	scores := map[control]int{}
	for _, c := range controls {
		if scores[c] = 2*step.Shares(c.name) + 3*step.Shares(c.row); fieldRoles[c.role] && quotes {
			scores[c]++
		}
		if scores[c] > 0 && c.role != "link" { // menus repeat an app's words on every page
			scores[c]++
		}
	}
	controls = slices.DeleteFunc(slices.Clone(controls), func(c control) bool { return scores[c] == 0 })
	slices.SortStableFunc(controls, func(a, b control) int { return scores[b] - scores[a] })
	var out strings.Builder
	for i, c := range controls[:min(len(controls), maxLikely)] {
		if i == 0 {
			out.WriteString("Controls that may suit the step, though another may be right:\n")
		}
		out.WriteString(c.String() + "\n")
	}
	return out.String()
}
