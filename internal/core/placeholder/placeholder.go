// Package placeholder finds and fills {{name}} marks in steps and Plans.
package placeholder

import (
	"regexp"
	"strings"
)

// Unique is the name of the value that is new for each test, row and attempt.
const Unique = "unique"

// EnvPrefix starts the name of an environment variable's placeholder.
const EnvPrefix = "env."

// mark matches a placeholder, or the escape \{{ for two literal braces.
var mark = regexp.MustCompile(`\\\{\{|\{\{\s*([^{}\s](?:[^{}\n]*[^{}\s])?)\s*\}\}`)

// A Mark is one placeholder in a text.
type Mark struct {
	Name       string
	Start, End int // byte offsets
}

// Find returns the placeholders of text in order.
func Find(text string) []Mark {
	if !strings.Contains(text, "{{") {
		return nil
	}
	var marks []Mark
	for _, m := range mark.FindAllStringSubmatchIndex(text, -1) {
		if m[2] >= 0 {
			marks = append(marks, Mark{Name: text[m[2]:m[3]], Start: m[0], End: m[1]})
		}
	}
	return marks
}

// Escape returns a text that fills to exactly text.
func Escape(text string) string { return strings.ReplaceAll(text, "{{", `\{{`) }

// Replace returns text with each placeholder replaced by what value gives
// for it and the text filled so far. Values are never searched for further
// placeholders.
func Replace(text string, value func(name, before string) (string, error)) (string, error) {
	if !strings.Contains(text, "{{") {
		return text, nil
	}
	var out strings.Builder
	last := 0
	for _, m := range mark.FindAllStringSubmatchIndex(text, -1) {
		out.WriteString(text[last:m[0]])
		last = m[1]
		if m[2] < 0 {
			out.WriteString("{{")
			continue
		}
		v, err := value(text[m[2]:m[3]], out.String())
		if err != nil {
			return "", err
		}
		out.WriteString(v)
	}
	return out.String() + text[last:], nil
}
