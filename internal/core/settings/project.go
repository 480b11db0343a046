package settings

import (
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/openqa-go/openqa/internal/core/literal"
	"github.com/openqa-go/openqa/internal/core/source"
	"github.com/openqa-go/openqa/internal/core/yamldoc"
)

// The keys of the mappings within openqa.yaml.
var (
	serverKeys   = []string{"command", "url"}
	variableKeys = []string{"description", "required", "secret"}
)

var variableName = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// projectKeys returns the keys at the top of openqa.yaml.
func projectKeys() []string {
	keys := []string{"url", "server", "config", "env"}
	for _, o := range new(Settings).options() {
		if o.key != "" {
			keys = append(keys, o.key)
		}
	}
	slices.Sort(keys)
	return keys
}

// readProject applies openqa.yaml, and reports whether it has a `model`.
func (l *loader) readProject() (hasModel bool) {
	name := projectFile(l.Root)
	if name == "" {
		return false
	}
	d := yamldoc.Parse(name, l.read(name))
	fields := d.TopFields(name, projectKeys())
	for _, o := range l.options() {
		if n := fields.Get(o.key); o.key != "" && !yamldoc.Absent(n) {
			readOption(d, o, n)
		}
	}
	l.URL = d.URL(fields.Get("url"), "url")
	if _, absolute, err := literal.URL(l.URL); l.URL != "" && err == nil && !absolute && !strings.Contains(l.URL, "{") {
		d.Mismatch(fields.Get("url"), "url", "a URL that starts with http:// or https://")
	}
	l.Config = l.Config.With(d.Config(d.Fields(fields.Get("config"), "config", yamldoc.ConfigKeys)))
	l.Server = readServer(d, fields.Get("server"))
	l.Env = readEnv(d, fields.Get("env"))
	l.report(d.Diagnostics.Sorted()...)
	return !yamldoc.Absent(fields.Get("model"))
}

func readOption(d *yamldoc.Doc, o option, n *yaml.Node) {
	set := func(text string) (struct{}, error) { return struct{}{}, o.set(text) }
	if !o.list {
		if text := yamldoc.Resolve(n).Value; strings.Contains(text, "{{") || strings.Contains(text, "${") {
			d.Errorf(d.Pos(n), "%s takes no placeholders: set the variable %s instead", o.key, o.variable)
			return
		}
		yamldoc.Value(d, n, o.key, set)
		return
	}
	var items []string
	for _, item := range yamldoc.Items(n) {
		yamldoc.Value(d, item, "an item of "+o.key, set)
		items = append(items, yamldoc.Resolve(item).Value)
	}
	_ = o.set(strings.Join(items, ",")) // each item has had its own error
}

func readServer(d *yamldoc.Doc, n *yaml.Node) Server {
	fields := d.Fields(n, "server", serverKeys)
	if fields != nil && yamldoc.Absent(fields.Get("command")) {
		d.Errorf(d.Pos(n), "server needs a command that starts the app")
	}
	return Server{
		Command: yamldoc.Value(d, fields.Get("command"), "command", literal.Text),
		URL:     yamldoc.Value(d, fields.Get("url"), "url", absoluteURL),
	}
}

func readEnv(d *yamldoc.Doc, n *yaml.Node) []Variable {
	var variables []Variable
	for _, p := range d.Pairs(n, "env") {
		if !variableName.MatchString(p.Name) {
			d.Errorf(d.Pos(p.Key), "%q is not the name of a variable: use letters, digits and _", p.Name)
		}
		if !yamldoc.Absent(p.Value) && yamldoc.Is(p.Value, yaml.ScalarNode) {
			// The line is not shown, as the value may be a secret.
			d.Diagnostics = append(d.Diagnostics, source.Diagnostic{Pos: d.Pos(p.Value),
				Message: "env declares " + p.Name + " with description, required and secret: its value belongs in .env"})
			continue
		}
		fields := d.Fields(p.Value, "the variable "+p.Name, variableKeys)
		variables = append(variables, Variable{
			Name:        p.Name,
			Description: yamldoc.Value(d, fields.Get("description"), "description", literal.Text),
			Required:    yamldoc.Value(d, fields.Get("required"), "required", literal.Bool),
			Secret:      yamldoc.Value(d, fields.Get("secret"), "secret", literal.Bool),
		})
	}
	return variables
}
