package yamlspec

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	messages "github.com/cucumber/messages/go/v34"

	"github.com/openqa-go/openqa/internal/core/source"
	"github.com/openqa-go/openqa/internal/core/yamldoc"
)

var (
	outlineMark = regexp.MustCompile(`<([^<>\s][^<>]*)>`)
	quotation   = regexp.MustCompile(`"[^"]*"|“[^”]*”|(?:^|\s)'[^']*'`)

	// bareValue matches what can only be a value where it stands unquoted: a
	// number, an amount, a path or an address.
	bareValue = regexp.MustCompile(`^(?:[-+\p{Sc}]?\d[\d.,]*%?|(?:/|https?://)\S*|\S+@\S+)$`)
)

// outline adds the tests of a scenario that has Examples.
//
// A table becomes one test's data, so that one recording serves all its rows.
// But where a cell gives words of the step itself (`I should <see or not>
// "x"`), each row means something else, and becomes a test of its own.
func (r featureReader) outline(s *messages.Scenario, base test) {
	names, tries := map[string]bool{}, map[[2]string]int{}
	unique := func(name, label string) string {
		for plain, key := name, [2]string{name, label}; names[name]; {
			tries[key]++
			if name = fmt.Sprintf("%s (%s)", plain, label); tries[key] > 1 {
				name = fmt.Sprintf("%s (%s %d)", plain, label, tries[key])
			}
		}
		names[name] = true
		return name
	}
	for i, examples := range s.Examples {
		r.checkDescription(examples.Location, examples.Description, true)
		t := r.tagged(base, examples.Tags)
		columns, rows := r.examples(examples)
		if len(rows) == 0 || !r.hasRoom(t, s, len(rows)) {
			continue
		}
		r.checkMarks(s, columns)
		t.EndLine = rows[len(rows)-1].Pos.Line
		if !givesWords(s, rows) {
			t.Data = rows
			fill := replacer(columns, func(column string) string { return "{{" + column + "}}" })
			t.Name = unique(fill.Replace(t.Name), cmp.Or(examples.Name, fmt.Sprintf("%s %d", examples.Keyword, i+1)))
			r.add(t, s, fill)
			continue
		}
		for _, row := range rows {
			one, fill := t, replacer(columns, func(column string) string { return row.Values[column] })
			var cells []string
			for _, column := range columns {
				cells = append(cells, row.Values[column])
			}
			if one.Name = fill.Replace(t.Name); one.Name == t.Name {
				one.Name += " (" + strings.Join(cells, ", ") + ")"
			}
			one.Name = unique(strings.ReplaceAll(one.Name, "{{", `\{{`), strings.ReplaceAll(strings.Join(cells, ", "), "{{", `\{{`))
			r.add(one, s, fill)
		}
	}
}

// An extent is the size of some steps: their number, and their bytes of text.
type extent struct{ steps, text int }

// hasRoom reports whether the file is within its limits with s written out for
// so many more rows. It is asked first, since writing them out is what costs.
func (r featureReader) hasRoom(t test, s *messages.Scenario, rows int) bool {
	full := func() bool { return r.written.steps > maxSteps || r.written.text > yamldoc.MaxText }
	if full() {
		return false
	}
	one := extent{steps: len(t.steps) + len(s.Steps)}
	for _, step := range s.Steps {
		one.text += len(step.Text)
		if step.DocString != nil {
			one.text += len(step.DocString.Content)
		}
		if step.DataTable != nil {
			one.steps += len(step.DataTable.Rows)
		}
	}
	r.written.steps += one.steps * rows
	r.written.text += one.text * rows
	if r.written.steps > maxSteps {
		r.Errorf(t.Pos, "%s", tooManyRuns)
	} else if full() {
		r.Errorf(t.Pos, "with its examples written out, the file passes the limit of %d MiB: split it", yamldoc.MaxText>>20)
	}
	return !full()
}

func replacer(columns []string, value func(column string) string) *strings.Replacer {
	var pairs []string
	for _, column := range columns {
		pairs = append(pairs, "<"+column+">", value(column))
	}
	return strings.NewReplacer(pairs...)
}

func (r featureReader) examples(e *messages.Examples) (columns []string, rows []Row) {
	if len(e.TableBody) == 0 {
		r.Errorf(r.pos(e.Location), "these examples have no rows below a header, so the scenario would never run")
		return nil, nil
	}
	for _, cell := range e.TableHeader.Cells {
		if problem := badName(cell.Value); problem != "" && cell.Value != "" {
			r.Errorf(r.pos(cell.Location), "a column cannot be named %q: %s", cell.Value, problem)
		} else if cell.Value != "" && slices.Contains(columns, cell.Value) {
			r.Errorf(r.pos(cell.Location), "duplicate column %q", cell.Value)
		}
		columns = append(columns, cell.Value)
	}
	for _, line := range e.TableBody {
		row := Row{Pos: r.pos(line.Location), Values: map[string]string{}}
		for i, cell := range line.Cells {
			row.Values[columns[i]] = cell.Value
		}
		rows = append(rows, row)
	}
	return columns, rows
}

// checkMarks reports each <name> in a step that is not a column. It may be
// markup, so it is an error only if it is a slip for a column that no step uses.
func (r featureReader) checkMarks(s *messages.Scenario, columns []string) {
	for _, step := range s.Steps {
		for _, m := range outlineMark.FindAllStringSubmatch(step.Text, -1) {
			if slices.Contains(columns, m[1]) {
				continue
			}
			near := source.Nearest(m[1], columns)
			used := slices.ContainsFunc(s.Steps, func(other *messages.Step) bool { return strings.Contains(other.Text, "<"+near+">") })
			r.Add(Diagnostic{Pos: r.Find(r.pos(step.Location), m[0]), Warning: near == "" || used,
				Message: m[0] + " is not a column of the examples, so it stays text" + source.Suggest(m[1], columns, "columns")})
		}
	}
}

func givesWords(s *messages.Scenario, rows []Row) bool {
	for _, step := range s.Steps {
		for _, m := range outlineMark.FindAllStringSubmatch(quotation.ReplaceAllString(step.Text, " "), -1) {
			if slices.ContainsFunc(rows, func(row Row) bool {
				value, isColumn := row.Values[m[1]]
				return isColumn && !bareValue.MatchString(value)
			}) {
				return true
			}
		}
	}
	return false
}
