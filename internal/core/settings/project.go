package settings

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"gopkg.in/yaml.v3"

	"github.com/openqa-go/openqa/internal/core/literal"
	"github.com/openqa-go/openqa/internal/core/option"
	"github.com/openqa-go/openqa/internal/core/source"
	"github.com/openqa-go/openqa/internal/core/yamldoc"
)

// readProject applies openqa.yaml, and reports whether it has a `model`.
func (l *loader) readProject() (hasModel bool) {
	name := projectFile(l.Root)
	if name == "" {
		return false
	}
	d := yamldoc.Parse(name, l.read(name))
	table := l.options()
	fields := d.TopFields(name, slices.Sorted(slices.Values(table.Keys())))
	table.Read(d, fields)
	l.report(d.Diagnostics.Sorted()...)
	return !yamldoc.Absent(fields.Get("model"))
}

func (s *Server) options() option.Table {
	return option.Table{
		{Key: "command", Required: true, Value: option.Into(&s.Command, option.Text), Help: "the shell command that starts the app"},
		{Key: "url", Value: option.Into(&s.URL, option.TextOf(absoluteURL)), Help: "where it answers once it is ready; the default is the base URL"},
	}
}

func (v *Variable) options() option.Table {
	secret := option.Bool
	secret.Read = func(d *yamldoc.Doc, n *yaml.Node, what string) bool {
		v.Public = !yamldoc.Value(d, n, what, literal.Bool)
		return !v.Public
	}
	return option.Table{
		{Key: "description", Value: option.Into(&v.Description, option.Text), Help: "what to set it to"},
		{Key: "required", Value: option.Into(&v.Required, option.Bool), Help: "stop before a run if it has no value"},
		{Key: "secret", Value: option.Into(&v.Secret, secret),
			Help: "every variable that a spec uses is secret; false shows its value in reports, and true hides it however short or common it is"},
	}
}

var variableName = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// variables is the mapping under `env`, in its order.
func variables() option.Kind[[]Variable] {
	entry := option.Mapping((*Variable).options)
	read := func(d *yamldoc.Doc, n *yaml.Node, what string) (list []Variable) {
		for _, p := range d.Pairs(n, what) {
			if !variableName.MatchString(p.Name) {
				d.Errorf(d.Pos(p.Key), "%q is not the name of a variable: use letters, digits and _", p.Name)
			}
			if !yamldoc.Absent(p.Value) && yamldoc.Is(p.Value, yaml.ScalarNode) {
				// The line is not shown, as the value may be a secret.
				d.Diagnostics = append(d.Diagnostics, source.Diagnostic{Pos: d.Pos(p.Value),
					Message: "env declares " + p.Name + " with description, required and secret: its value belongs in .env"})
				continue
			}
			v := entry.Read(d, p.Value, "the variable "+p.Name)
			v.Name = p.Name
			list = append(list, v)
		}
		return list
	}
	return option.Kind[[]Variable]{Read: read, Schema: &jsonschema.Schema{Types: []string{"object", "null"}, AdditionalProperties: entry.Schema}}
}

// projectURL is a whole URL, which may hold {{env.NAME}}.
func projectURL() option.Kind[string] {
	return option.Kind[string]{Schema: option.Text.Schema, Read: func(d *yamldoc.Doc, n *yaml.Node, what string) string {
		text := d.URL(n, what)
		_, absolute, err := literal.URL(text)
		if isPath := err == nil && !absolute; isPath && text != "" && !strings.Contains(text, "{") {
			d.Mismatch(n, what, "a URL that starts with http:// or https://")
		}
		return text
	}}
}

// model reads a model's name. "none" turns off one that is named lower down.
func model(text string) (string, error) {
	if text = strings.TrimSpace(text); strings.EqualFold(text, "none") {
		return "", nil
	}
	return text, nil
}

func origin(text string) (string, error) {
	text, _ = absoluteURL(text) // empty if it is none
	if text = literal.Origin(text); text == "" {
		return "", errors.New("an origin such as https://login.example.test")
	}
	return text, nil
}

func absoluteURL(text string) (string, error) {
	text, absolute, err := literal.URL(text)
	if err != nil || !absolute {
		return "", errors.New("a URL such as http://localhost:3000")
	}
	return text, nil
}
