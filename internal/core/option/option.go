// Package option describes a setting once, as a row of a table. Its key in a
// YAML file, its variable, its flag and its JSON Schema all come from that row.
//
// The tables are testconfig.Config.Options, for what a spec or a test may set,
// and settings.Settings.options, for the rest.
package option

import (
	"regexp"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"gopkg.in/yaml.v3"

	"github.com/openqa-go/openqa/internal/core/yamldoc"
)

// An Option is one setting. It may lack any of Key, Variable and Flag, but a
// flag works by setting its variable.
type Option struct {
	Key      string
	Variable string
	Flag     string // its name, then perhaps a space and a one-letter alias
	Help     string // a phrase for --help and editors; a word in backquotes names the value
	Value    Value

	Required bool // its mapping is incomplete without it
	Private  bool // its variable may hold a secret, so no message quotes it
	Inverse  bool // its flag sets the variable to false
}

// A Table lists the options of one struct, bound to its fields.
type Table []Option

// A Kind says how values of one sort are written.
type Kind[T any] struct {
	// Parse reads a variable or a scalar. Its error says what the text must be.
	Parse func(text string) (T, error)
	// Read, if set, reads YAML in place of Parse, and reports its problems to d.
	Read   func(d *yamldoc.Doc, n *yaml.Node, what string) T
	Schema *jsonschema.Schema
	Form   Form
}

// A Form is what a Kind asks of flags and files beyond its text.
type Form int

// The forms.
const (
	Plain      Form = iota
	Switch          // its flag takes no value
	Path            // its flag is relative to the working folder
	Repeated        // its flag may be given several times, as if with commas between
	MayBeBlank      // a key with nothing after it is a value
)

// A Value is a field and its Kind.
type Value struct {
	Form Form
	// Set stores text in the field, or leaves it and says what text must be.
	Set func(text string) error

	read   func(d *yamldoc.Doc, n *yaml.Node, o Option)
	schema *jsonschema.Schema
}

// Into returns the Value that keeps a kind of value in field.
func Into[T any](field *T, kind Kind[T]) Value {
	return Value{
		Form:   kind.Form,
		schema: kind.Schema,
		Set: func(text string) error {
			value, err := kind.Parse(text)
			if err == nil {
				*field = value
			}
			return err
		},
		read: func(d *yamldoc.Doc, n *yaml.Node, o Option) {
			text := yamldoc.Resolve(n).Value
			hasPlaceholder := strings.Contains(text, "{{") || strings.Contains(text, "${")
			if hasPlaceholder && kind.Read == nil && o.Variable != "" {
				d.Errorf(d.Pos(n), "%s takes no placeholders: set the variable %s instead", o.Key, o.Variable)
				return
			}
			*field = kind.read(d, n, o.Key)
		},
	}
}

func (k Kind[T]) read(d *yamldoc.Doc, n *yaml.Node, what string) T {
	if k.Read != nil {
		return k.Read(d, n, what)
	}
	return yamldoc.Value(d, n, what, k.Parse)
}

// Keys returns the keys of the options that have one, in order.
func (t Table) Keys() []string {
	var keys []string
	for _, o := range t {
		if o.Key != "" {
			keys = append(keys, o.Key)
		}
	}
	return keys
}

// Read sets each option that fields has.
func (t Table) Read(d *yamldoc.Doc, fields yamldoc.Pairs) {
	for _, o := range t {
		if o.given(fields) {
			o.Value.read(d, fields.Get(o.Key), o)
		}
	}
}

func (o Option) given(fields yamldoc.Pairs) bool {
	n := fields.Get(o.Key)
	if o.Key == "" || n == nil {
		return false
	}
	return !yamldoc.Absent(n) || o.Value.Form == MayBeBlank
}

// Schema describes a mapping with the table's keys.
func (t Table) Schema() *jsonschema.Schema {
	s := &jsonschema.Schema{
		Types: []string{"object", "null"}, Properties: map[string]*jsonschema.Schema{}, PropertyOrder: t.Keys(),
		AdditionalProperties: &jsonschema.Schema{Not: &jsonschema.Schema{}},
	}
	for _, o := range t {
		if o.Key == "" {
			continue
		}
		property := *o.Value.schema
		property.Description = sentence(o.Help)
		s.Properties[o.Key] = &property
		if o.Required {
			s.Required = append(s.Required, o.Key)
		}
	}
	return s
}

var valueName = regexp.MustCompile("`[^`]+`")

// sentence makes "the `NAME` of a device" read "The name of a device."
func sentence(help string) string {
	help = valueName.ReplaceAllStringFunc(help, func(name string) string {
		if name = strings.Trim(name, "`"); name == "URL" || strings.ContainsAny(name, "/x") {
			return name
		}
		return strings.ToLower(name)
	})
	return strings.ToUpper(help[:1]) + help[1:] + "."
}
