package datafile

import (
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/openqa-go/openqa/internal/core/source"
)

// separators are those that spreadsheets put between cells.
const separators = ",;\t|"

var (
	separatorLine = regexp.MustCompile(`^(?i)"?sep=([^"\n])"?\n`) // Excel's way to name one
	textFormula   = regexp.MustCompile(`^="([^"]*)"$`)            // and to keep the zero of 01234
)

// A record is the cells of one row of a CSV file.
type record []*yaml.Node

// readCSV returns a mapping for each row below the header.
func readCSV(f *source.File) *yaml.Node {
	body := f.Text
	var separator rune
	if m := separatorLine.FindStringSubmatch(body); m != nil {
		body = body[len(m[0])-1:] // the line stays, so that the others keep their numbers
		separator, _ = utf8.DecodeRuneInString(m[1])
	} else {
		separator = findSeparator(f)
	}
	records, err := split(f, body, separator, -1)
	if bad, ok := errors.AsType[*csv.ParseError](err); ok {
		f.Errorf(f.At(bad.StartLine, 1), `a quoted cell of this row does not end where it should: close its quote, and write a quote inside it as ""`)
	} else if err != nil {
		f.Errorf(f.At(1, 1), "%q cannot separate cells", separator)
	}
	if err != nil || len(records) == 0 {
		return nil
	}
	list := &yaml.Node{Kind: yaml.SequenceNode, Line: 1, Column: 1}
	header := records[0]
	for _, name := range header {
		name.Value = strings.Join(strings.FieldsFunc(name.Value, isPadding), " ")
	}
	for _, cells := range records[1:] {
		if !fits(f, header, cells, separator) {
			return nil
		}
		row := &yaml.Node{Kind: yaml.MappingNode, Line: cells[0].Line, Column: 1}
		for i, name := range header {
			if name.Value != "" {
				row.Content = append(row.Content, name, cells[i])
			}
		}
		list.Content = append(list.Content, row)
	}
	warnOfTotal(f, records[len(records)-1])
	return list
}

var totalLabel = regexp.MustCompile(`(?i)^(?:grand |sub)?(?:total|sum)s?:?$`)

// warnOfTotal reports a last row that looks like a spreadsheet's sums.
func warnOfTotal(f *source.File, last record) {
	isEmpty := func(n *yaml.Node) bool { return n.Value == "" }
	i := slices.IndexFunc(last, func(n *yaml.Node) bool { return totalLabel.MatchString(n.Value) })
	if i >= 0 && slices.ContainsFunc(last, isEmpty) {
		f.Warnf(f.At(last[i].Line, last[i].Column), "this looks like a row of totals, and runs as a test: remove it if it is one")
	}
}

func isPadding(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

// findSeparator returns the one that cuts the header into the most cells.
// Between equals, the first row decides. Under a header of one cell, it returns
// one that cuts the next rows alike, since that header is then likely a title.
func findSeparator(f *source.File) rune {
	best, most := ',', []int{1, 0}
	for _, separator := range separators {
		records, _ := split(f, f.Text, separator, 3) // a wrong separator may well fail
		if len(records) == 0 {
			continue
		}
		rank := []int{len(records[0]), 0}
		if rank[0] == 1 {
			records = records[1:]
		}
		if len(records) > 1 && len(records[0]) > 1 && len(records[0]) == len(records[1]) {
			rank[1] = 1
		}
		if slices.Compare(rank, most) > 0 {
			best, most = separator, rank
		}
	}
	return best
}

// split returns the first limit rows of body that hold something, or all for -1.
func split(f *source.File, body string, separator rune, limit int) ([]record, error) {
	reader := func(lazy bool) *csv.Reader {
		r := csv.NewReader(strings.NewReader(body))
		r.Comma, r.FieldsPerRecord, r.TrimLeadingSpace, r.LazyQuotes = separator, -1, separator != '\t', lazy
		return r
	}
	// The lazy one takes a quote inside a plain cell, as in 5" pot. The strict
	// one notices a quote that is never closed, which would swallow later rows.
	r, strict := reader(true), reader(false)
	var records []record
	for len(records) != limit {
		values, err := r.Read()
		if _, doubt := strict.Read(); errors.Is(doubt, csv.ErrQuote) {
			return records, doubt
		} else if strict.InputOffset() != r.InputOffset() {
			return records, &csv.ParseError{StartLine: 1 + strings.Count(body[:strict.InputOffset()-1], "\n"), Err: csv.ErrQuote}
		} else if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return records, err
		}
		cells := make(record, len(values))
		for i, value := range values {
			line, offset := r.FieldPos(i)
			cells[i] = cell(f, value, line, offset-1)
		}
		if slices.ContainsFunc(cells, func(n *yaml.Node) bool { return strings.TrimFunc(n.Value, isPadding) != "" }) {
			records = append(records, cells)
		}
	}
	return records, nil
}

// cell returns the value that starts offset bytes into a line. Only quotes keep blanks around it.
func cell(f *source.File, value string, line, offset int) *yaml.Node {
	written := f.Line(line)
	offset = min(offset, len(written))
	if !strings.HasPrefix(written[offset:], `"`) {
		value = strings.TrimSpace(value)
	}
	if m := textFormula.FindStringSubmatch(value); m != nil {
		value = m[1]
	}
	return text(value, f.At(line, utf8.RuneCountInString(written[:offset])+1))
}

// fits reports whether header names each of cells, and says what is wrong if not.
func fits(f *source.File, header, cells record, separator rune) bool {
	at := func(n *yaml.Node) source.Pos { return f.At(n.Line, n.Column) }
	named := 0 // the columns up to the last that has a name
	for i, name := range header {
		if name.Value != "" {
			named = i + 1
		}
	}
	for i, c := range cells {
		switch {
		case c.Value == "" || i < len(header) && header[i].Value != "":
			continue
		case i < len(header):
			f.Errorf(at(c), "this cell's column has no name on line %d: name it there or, if that line is a title, remove the line", header[0].Line)
		default:
			f.Errorf(at(c), "this row has more cells than line %d has names (%d): put a cell that holds %q in quotes or, if that line is a title, remove the line",
				header[0].Line, named, separator)
		}
		return false
	}
	if len(cells) < named {
		f.Errorf(at(cells[0]), "this row has cells for only %d of the %d columns that line %d names: add the others, even if empty, or remove the row", len(cells), named, header[0].Line)
		return false
	}
	if named > 1 && slices.EqualFunc(header[:named], cells[:named], func(name, c *yaml.Node) bool { return name.Value == c.Value }) {
		f.Errorf(at(cells[0]), "this row repeats the names of the columns, and would run as a test: remove it")
		return false
	}
	return true
}
