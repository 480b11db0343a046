package yamldoc

import (
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/openqa-go/openqa/internal/core/source"
)

var yamlError = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)$`)

const (
	openQuote  = "a quote that opens here is never closed"
	misaligned = "this line does not fit with those above: check its indentation, and that a space follows each dash and colon"
)

// explanations put the YAML library's errors in other words.
var explanations = []struct{ error, message string }{
	{"exceeded max depth", tooDeep},
	{"found unexpected end of stream", openQuote},
	{"did not find expected ',' or ']'", "a [ list is not closed, or lacks a comma"},
	{"did not find expected ',' or '}'", "a { mapping is not closed, or lacks a comma"},
	{"found unknown escape character", "a backslash starts an escape inside double quotes: write it twice, or use single quotes"},
	{"did not find expected hexdecimal", "a backslash starts an escape inside double quotes: write it twice, or use single quotes"},
	{"did not find expected key", misaligned},
	{"did not find expected '-'", misaligned},
	{"mapping values are not allowed", misaligned},
	{"block sequence entries are not allowed", "a list must start on a line of its own"},
	{"could not find expected ':'", "this line is neither `key: value` nor `- item`: a space must follow the colon or dash"},
	{"unknown anchor", "this alias has no anchor (&name) above it: define one, or put text that starts with * in quotes"},
}

// syntaxError reports err, which decoding lines gave.
func (d *Doc) syntaxError(lines []string, err error) {
	if d.guessedIndent {
		return
	}
	named, problem := splitError(err)
	line := culprit(lines, named, problem)
	message := "invalid YAML: " + problem
	for _, e := range explanations {
		if strings.Contains(problem, e.error) {
			message = "invalid YAML: " + e.message
			break
		}
	}
	if open := unclosedQuote(lines[:line]); open > 0 {
		line, message = open, "invalid YAML: "+openQuote
	}
	if fence := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "```") }); fence >= 0 {
		line, message = fence+1, source.FenceMessage
	}
	text := d.Line(line)
	if strings.HasPrefix(text, "<<<<<<<") || strings.HasPrefix(text, "=======") || strings.HasPrefix(text, ">>>>>>>") {
		message = "this is the mark of a merge conflict: resolve it"
	}
	d.Add(source.Diagnostic{Pos: d.At(line, indentOf(text)+1), Message: message, Syntax: true})
}

func splitError(err error) (line int, problem string) {
	m := yamlError.FindStringSubmatch(err.Error())
	line, _ = strconv.Atoi(m[1]) // 0 if it names none
	return line, m[2]
}

// culprit returns the line at fault. The library often names the start of the
// enclosing block instead, so this looks for the first line with which the
// file has the same problem.
func culprit(lines []string, named int, problem string) int {
	const affordable = 20_000 // lines
	first := min(max(named, 1), len(lines))
	if len(lines) > affordable {
		return first
	}
	return first + sort.Search(len(lines)-first, func(i int) bool {
		_, err := decode(strings.Join(lines[:first+i], "\n") + "\n")
		if err == nil {
			return false
		}
		at, found := splitError(err)
		return found == problem && (at == named || named <= 1)
	})
}

// unclosedQuote returns the line of the first value that opens a quote which the
// lines indented below it do not properly close, or 0.
func unclosedQuote(lines []string) int {
	owner := -1
	for i, line := range lines {
		if owner >= 0 && (indentOf(line) > owner || line == "") {
			continue
		}
		owner = -1
		prefix := linePrefix.FindString(line)
		value := line[len(prefix):]
		switch {
		case strings.TrimSpace(prefix) == "" || value == "":
		case blockHeader.MatchString(value):
			owner = indentOf(line)
		case opensLongQuote(value):
			_, err := decode(strings.Join(lines[i:i+1+continuation(lines[i+1:], indentOf(line))], "\n"))
			if err != nil {
				return i + 1
			}
		}
	}
	return 0
}

// continuation counts the leading lines that are indented further than indent.
func continuation(lines []string, indent int) int {
	for i, line := range lines {
		if line != "" && indentOf(line) <= indent {
			return i
		}
	}
	return len(lines)
}
