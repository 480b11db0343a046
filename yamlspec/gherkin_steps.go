package yamlspec

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	messages "github.com/cucumber/messages/go/v34"

	"github.com/openqa-go/openqa/internal/english/grammar"
)

var (
	fillsForm = regexp.MustCompile(`(?i)^(?:I |the user )?(?:fills?(?: in| out)?|enters?|completes?)(?: the)?(?: following)?(?: form| fields| details| values| data)?(?: with| as follows)?(?: the following| these)?(?: details| values| data)?$`)
	seesTexts = regexp.MustCompile(`(?i)^((?:I |the user )?(?:should )?(?:not )?sees?)(?: the following| these)?(?: texts?| messages?)?$`)
	leadIn    = regexp.MustCompile(`(?i) (?:the following|this)(?: text)?$`)

	// fieldsHeader matches the first row of a table whose other rows are each a
	// field and its value; fieldName a cell that is more likely a field than a value.
	fieldsHeader = regexp.MustCompile(`(?i)^(?:field|label|name|key|input|parameter)\|value$`)
	fieldName    = regexp.MustCompile(`(?i)^(?:password|e-?mail|(?:first |last |user ?)?name|phone|address|city|title|description|quantity|message)$`)
)

// locationKinds says what a step like `I am on "/pots"` is under each keyword.
// Opening that page under Then would pass whatever the app did.
var locationKinds = map[messages.StepKeywordType]Kind{
	messages.StepKeywordType_CONTEXT: Action,
	messages.StepKeywordType_OUTCOME: Verify,
}

// A tableRow is a row of a step's data table.
type tableRow struct {
	pos   Pos
	cells []string
}

// steps returns the items for steps, in which fill replaces each <column>.
// A step's words say whether it is a check; its keyword counts only for those of locationKinds.
func (r featureReader) steps(steps []*messages.Step, fill *strings.Replacer) []item {
	var items []item
	var keyword messages.StepKeywordType
	for _, s := range steps {
		if s.KeywordType != messages.StepKeywordType_CONJUNCTION {
			keyword = s.KeywordType
		}
		pos := r.pos(s.Location)
		it := item{Step: Step{Pos: pos, Text: fill.Replace(s.Text), TextPos: r.At(pos.Line, pos.Column+utf8.RuneCountInString(s.Keyword))}}
		r.WarnOfShellVariables(pos, it.Text)
		if strings.TrimSpace(it.Text) == "" {
			r.Errorf(pos, "this step is empty")
		}
		lead := strings.TrimSpace(strings.TrimSuffix(it.Text, ":"))
		if s.DocString != nil {
			lead = leadIn.ReplaceAllString(lead, "") + " " + quoted(fill.Replace(s.DocString.Content))
			it.Text = lead
		}
		var table []tableRow
		if s.DataTable != nil {
			for _, line := range s.DataTable.Rows {
				row := tableRow{pos: r.pos(line.Location)}
				for _, cell := range line.Cells {
					row.cells = append(row.cells, fill.Replace(cell.Value))
				}
				table = append(table, row)
			}
		}
		name, g := r.group(lead)
		phrases := taking(r.shared.phrases, lead)
		if g == nil && phrases == nil && (grammar.StatesLocation(it.Text) || grammar.StatesPage(it.Text)) {
			it.Kind = locationKinds[keyword]
		}
		it.outcome = keyword == messages.StepKeywordType_OUTCOME
		switch {
		case phrases != nil: // the linker makes it a call, with the phrase's own arguments
			it.Text = lead
			items = append(items, r.calls(it, phrases[0].group, r.shared.groups[phrases[0].group], table)...)
		case g != nil:
			it.call, it.Text = true, name
			items = append(items, r.calls(it, name, g, table)...)
		case table != nil:
			items = append(items, tableSteps(it, lead, table)...)
		default:
			items = append(items, it)
		}
	}
	return items
}

// group returns the shared group that a step names, with or without "I".
func (r featureReader) group(text string) (string, *group) {
	for _, name := range slices.Sorted(maps.Keys(r.shared.groups)) {
		if strings.EqualFold(name, text) || strings.EqualFold("I "+name, text) {
			return name, r.shared.groups[name]
		}
	}
	return "", nil
}

// calls returns the calls of g. A table headed by parameters gives one call
// for each row; any other has a parameter and its value in each.
func (r featureReader) calls(it item, name string, g *group, table []tableRow) []item {
	if len(table) > 1 && !slices.ContainsFunc(table[0].cells, func(cell string) bool { return !slices.Contains(g.params, cell) }) {
		var calls []item
		for _, row := range table[1:] {
			call := it
			for i, cell := range row.cells {
				call.args = append(call.args, argument{located{table[0].cells[i], table[0].pos}, located{cell, row.pos}})
			}
			calls = append(calls, call)
		}
		return calls
	}
	for _, row := range table {
		if len(row.cells) != 2 {
			r.Errorf(table[0].pos, "the table of group %q needs a header of its parameters (%s), or a parameter and a value in each row", name, strings.Join(g.params, ", "))
			break
		}
		it.args = append(it.args, argument{located{row.cells[0], row.pos}, located{row.cells[1], row.pos}})
	}
	return []item{it}
}

// tableSteps returns the steps that say what it and its table say. lead is its
// text, less a final colon.
func tableSteps(it item, lead string, table []tableRow) []item {
	var items []item
	add := func(row tableRow, text string) {
		items = append(items, item{Step: Step{Pos: row.pos, TextPos: row.pos, Text: text}})
	}
	header := table[0].cells
	namesColumn := func(column string) bool { return strings.Contains(lead, "<"+column+">") }
	switch sees := seesTexts.FindStringSubmatch(lead); {
	case len(table) > 1 && len(header) > 0 && !slices.ContainsFunc(header, func(column string) bool { return !namesColumn(column) }):
		for _, row := range table[1:] {
			add(row, replacer(header, func(column string) string { return row.cells[slices.Index(header, column)] }).Replace(lead))
		}
	case sees != nil && len(header) == 1:
		for _, row := range table {
			add(row, sees[1]+" "+quoted(row.cells[0]))
		}
	case fillsForm.MatchString(lead):
		for _, field := range fields(table) {
			add(field, "Fill "+quoted(field.cells[0])+" with "+quoted(field.cells[1]))
		}
	}
	if items == nil {
		it.Text = lead + ": " + inline(table)
		return []item{it}
	}
	return items
}

// fields returns a row of field and value for each field of a form's table, or
// nil if it does not hold one value for each.
func fields(table []tableRow) []tableRow {
	header := table[0].cells
	switch {
	case fieldsHeader.MatchString(strings.Join(header, "|")):
		return table[1:]
	case len(table) == 2 && (len(header) != 2 || fieldName.MatchString(header[1]) && !fieldName.MatchString(table[1].cells[0])):
		var rows []tableRow
		for i, name := range header {
			rows = append(rows, tableRow{table[1].pos, []string{name, table[1].cells[i]}})
		}
		return rows
	case len(header) == 2:
		return table
	}
	return nil
}

// inline returns a table as part of a sentence. Every cell is quoted, so a
// check must account for each.
func inline(table []tableRow) string {
	var rows []string
	for _, row := range table {
		cells := make([]string, len(row.cells))
		for i, cell := range row.cells {
			cells[i] = quoted(cell)
		}
		if text := strings.Join(cells, ", "); len(cells) == 1 {
			rows = append(rows, text)
		} else {
			rows = append(rows, "("+text+")")
		}
	}
	return strings.Join(rows, ", ")
}

// quoted returns text in quotes that nothing in it can close. In backticks, a
// backslash is text too.
func quoted(text string) string {
	switch {
	case !strings.ContainsAny(text, `"”\`):
		return `"` + text + `"`
	case !strings.Contains(text, "`"):
		return "`" + text + "`"
	}
	return "«" + strings.ReplaceAll(text, "»", `\»`) + "»"
}
