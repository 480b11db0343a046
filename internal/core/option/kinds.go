package option

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	"gopkg.in/yaml.v3"

	"github.com/openqa-go/openqa/internal/core/literal"
	"github.com/openqa-go/openqa/internal/core/yamldoc"
)

// textSchema takes any scalar, since a scalar is read as it is spelled.
var textSchema = &jsonschema.Schema{Types: []string{"string", "number", "boolean", "null"}}

// The kinds that need no argument.
var (
	Text = TextOf(literal.Text)
	File = Kind[string]{Parse: literal.Text, Schema: textSchema, Form: Path}

	// EnvText may hold {{env.NAME}}, which is filled when a test runs.
	EnvText = Kind[string]{Read: (*yamldoc.Doc).EnvText, Schema: textSchema, Form: MayBeBlank}

	Bool = Kind[bool]{Parse: literal.Bool, Form: Switch,
		Schema: &jsonschema.Schema{Enum: []any{true, false, "yes", "no", "on", "off", "true", "false"}}}
	Fraction = Kind[float64]{Parse: literal.Fraction, Schema: &jsonschema.Schema{Type: "number", Minimum: new(0.0), Maximum: new(1.0)}}
)

// TextOf is text that parse checks and tidies.
func TextOf(parse func(string) (string, error)) Kind[string] {
	return Kind[string]{Parse: parse, Schema: textSchema}
}

// AtLeast is a whole number from least up.
func AtLeast(least int) Kind[int] {
	return Kind[int]{Parse: literal.AtLeast(least), Schema: &jsonschema.Schema{Type: "integer", Minimum: new(float64(least))}}
}

// OneOf is one of words, in any case.
func OneOf(words ...string) Kind[string] {
	schema := &jsonschema.Schema{}
	for _, word := range words {
		schema.Enum = append(schema.Enum, word)
	}
	return Kind[string]{Parse: literal.OneOf(words...), Schema: schema}
}

// Duration is a length of time, in which a bare number is milliseconds.
func Duration(parse func(string) (time.Duration, error)) Kind[time.Duration] {
	return Kind[time.Duration]{
		Parse:  parse,
		Schema: &jsonschema.Schema{Types: []string{"string", "number"}, Minimum: new(0.0), Pattern: "^[0-9.]", Examples: []any{"30s", "2m"}},
		Read: func(d *yamldoc.Doc, n *yaml.Node, what string) time.Duration {
			if ms, err := strconv.Atoi(yamldoc.Resolve(n).Value); err == nil && ms > 0 && ms < 100 {
				d.Warnf(d.Pos(n), "a bare number is milliseconds: write %ds if you mean seconds", ms)
			}
			return yamldoc.Value(d, n, what, parse)
		},
	}
}

// Pointer is kind for a field that must tell a zero from "not set".
func Pointer[T any](kind Kind[T]) Kind[*T] {
	return Kind[*T]{
		Schema: kind.Schema, Form: kind.Form,
		Parse: func(text string) (*T, error) {
			value, err := kind.Parse(text)
			return &value, err
		},
		Read: func(d *yamldoc.Doc, n *yaml.Node, what string) *T { return new(kind.read(d, n, what)) },
	}
}

// ListOf is a list of items, or one alone. split cuts a variable, or a scalar,
// into items. A list that is given is never nil, so an empty one overrides.
func ListOf[T any](item Kind[T], split func(string) []string) Kind[[]T] {
	parse := func(text string) ([]T, error) {
		list := []T{}
		for _, part := range split(text) {
			value, err := item.Parse(part)
			if err != nil {
				return nil, err
			}
			list = append(list, value)
		}
		return list, nil
	}
	return Kind[[]T]{
		Parse:  parse,
		Schema: &jsonschema.Schema{AnyOf: []*jsonschema.Schema{item.Schema, {Type: "array", Items: item.Schema}}},
		Read: func(d *yamldoc.Doc, n *yaml.Node, what string) []T {
			list := []T{}
			for _, each := range yamldoc.Items(n) {
				if item.Read != nil {
					list = append(list, item.Read(d, each, "an item of "+what))
				} else {
					list = append(list, yamldoc.Value(d, each, "an item of "+what, parse)...)
				}
			}
			return list
		},
	}
}

// Mapping is a struct that has a table of its own. It has no form as a variable.
func Mapping[T any](table func(*T) Table) Kind[T] {
	schema := table(new(T)).Schema()
	needs := "a " + strings.Join(schema.Required, ", a ")
	if len(schema.Required) == 2 {
		needs = "both " + strings.Join(schema.Required, " and ")
	}
	return Kind[T]{Schema: schema, Read: func(d *yamldoc.Doc, n *yaml.Node, what string) (value T) {
		if yamldoc.Absent(n) {
			return value
		}
		t := table(&value)
		fields := d.Fields(n, what, schema.PropertyOrder)
		if fields != nil && slices.ContainsFunc(t, func(o Option) bool { return o.Required && !o.given(fields) }) {
			d.Errorf(d.Pos(n), "%s needs %s", what, needs)
		}
		t.Read(d, fields)
		return value
	}}
}

// MapOf is a mapping from names that the user chooses to values of one kind.
// badName says what is wrong with a name, as in "is not the name of a header".
func MapOf[T any](kind Kind[T], badName func(string) string) Kind[map[string]T] {
	return Kind[map[string]T]{
		Schema: &jsonschema.Schema{Types: []string{"object", "null"}, AdditionalProperties: kind.Schema},
		Read: func(d *yamldoc.Doc, n *yaml.Node, what string) map[string]T {
			values := map[string]T{}
			for _, p := range d.Pairs(n, what) {
				if problem := badName(p.Name); problem != "" {
					d.Errorf(d.Pos(p.Key), "%q %s", p.Name, problem)
				}
				values[p.Name] = kind.read(d, p.Value, p.Name)
			}
			return values
		},
	}
}
