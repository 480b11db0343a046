// Package placeholder finds and fills {{name}} marks in steps and Plans.
package placeholder

import (
	"crypto/rand"
	"fmt"
	"maps"
	"regexp"
	"strings"
	"sync"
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

// Values holds what the placeholders of one attempt stand for. It is safe
// for concurrent use.
type Values struct {
	env func(name string) (string, bool)

	mu    sync.Mutex
	named map[string]string
	used  map[string]string
}

// NewValues returns the values of a data row, with a fresh {{unique}} and
// with {{env.NAME}} read through env. A cell may itself hold {{unique}} and
// {{env.NAME}}; anything else in it is text.
func NewValues(row map[string]string, env func(name string) (string, bool)) *Values {
	v := &Values{env: env, named: map[string]string{}, used: map[string]string{}}
	v.named[Unique] = "u" + strings.ToLower(rand.Text()[:9])
	cells := make(map[string]string, len(row))
	for column, cell := range row {
		cells[column] = mark.ReplaceAllStringFunc(cell, func(m string) string {
			if filled, err := v.Fill(m); err == nil {
				return filled
			}
			return m
		})
	}
	maps.Copy(v.named, cells)
	return v
}

// Set gives {{name}} a value for later steps.
func (v *Values) Set(name, value string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.named[name] = value
}

// Get returns the value of {{name}}, or an error that says how to give it one.
func (v *Values) Get(name string) (string, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	value, ok := v.named[name]
	if variable, isEnv := strings.CutPrefix(name, EnvPrefix); isEnv {
		if value, ok = v.env(variable); !ok {
			return "", fmt.Errorf("{{%s}} has no value: set %s in the environment or in .env", name, variable)
		}
	}
	if !ok {
		return "", fmt.Errorf("{{%s}} has no value: add it to the test's data, or remember it in an earlier step", name)
	}
	v.used[name] = value
	return value, nil
}

// Fill returns text with its placeholders filled.
func (v *Values) Fill(text string) (string, error) {
	return Replace(text, func(name, _ string) (string, error) { return v.Get(name) })
}

// Known returns the row's cells, {{unique}}, the remembered values and the
// variables that were used so far, by placeholder name.
func (v *Values) Known() map[string]string {
	v.mu.Lock()
	defer v.mu.Unlock()
	known := maps.Clone(v.used)
	maps.Copy(known, v.named)
	return known
}
