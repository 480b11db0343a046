package testconfig

import (
	"encoding/json"
	"errors"
	"regexp"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // the system may know fewer zones than the browser

	"github.com/google/jsonschema-go/jsonschema"
	"gopkg.in/yaml.v3"

	"github.com/openqa-go/openqa/internal/core/literal"
	"github.com/openqa-go/openqa/internal/core/option"
	"github.com/openqa-go/openqa/internal/core/yamldoc"
)

// Viewport is a page's size in CSS pixels.
type Viewport struct{ Width, Height int }

func (v *Viewport) options() option.Table {
	return option.Table{
		{Key: "width", Required: true, Value: option.Into(&v.Width, option.AtLeast(1)), Help: "in CSS pixels"},
		{Key: "height", Required: true, Value: option.Into(&v.Height, option.AtLeast(1)), Help: "in CSS pixels"},
	}
}

var size = regexp.MustCompile(`^\s*([1-9]\d{0,4})\s*[xX×,]\s*([1-9]\d{0,4})\s*$`)

// viewport is WIDTHxHEIGHT, or a mapping of the two.
func viewport() option.Kind[Viewport] {
	mapping := option.Mapping((*Viewport).options)
	parse := func(text string) (Viewport, error) {
		m := size.FindStringSubmatch(text)
		if m == nil {
			return Viewport{}, errors.New("a size such as 1280x720")
		}
		width, _ := strconv.Atoi(m[1]) // the pattern admits only small numbers
		height, _ := strconv.Atoi(m[2])
		return Viewport{width, height}, nil
	}
	return option.Kind[Viewport]{
		Parse:  parse,
		Schema: &jsonschema.Schema{AnyOf: []*jsonschema.Schema{{Type: "string", Pattern: size.String(), Examples: []any{"1280x720"}}, mapping.Schema}},
		Read: func(d *yamldoc.Doc, n *yaml.Node, what string) Viewport {
			if yamldoc.Is(n, yaml.MappingNode) {
				return mapping.Read(d, n, what)
			}
			return yamldoc.Value(d, n, what, parse)
		},
	}
}

// browserZone matches the zones that only a browser knows: an offset, or a short name such as PST.
var browserZone = regexp.MustCompile(`^(GMT[+-][\d:]+|[A-Z]{3})$`)

func timezone() option.Kind[string] {
	kind := option.Text
	kind.Parse = func(zone string) (string, error) {
		if _, err := time.LoadLocation(zone); err != nil && !browserZone.MatchString(zone) {
			return "", errors.New("a time zone such as Europe/Berlin")
		}
		return zone, nil
	}
	return kind
}

// Credentials answer HTTP authentication.
type Credentials struct{ Username, Password string }

func (c *Credentials) options() option.Table {
	return option.Table{
		{Key: "username", Required: true, Value: option.Into(&c.Username, option.EnvText), Help: "may hold {{env.NAME}}"},
		{Key: "password", Required: true, Value: option.Into(&c.Password, option.EnvText), Help: "may hold {{env.NAME}}"},
	}
}

// reference is a variable that puts its own placeholder in field, which is
// filled when a test runs.
func reference(variable string, field *string) option.Option {
	placeholder := func(string) (string, error) { return "{{env." + variable + "}}", nil }
	return option.Option{Variable: variable, Value: option.Into(field, option.TextOf(placeholder))}
}

// notSerial reads `parallel`, once c has its `serial`.
func notSerial(c *Config) option.Kind[*bool] {
	return option.Kind[*bool]{Schema: option.Bool.Schema, Read: func(d *yamldoc.Doc, n *yaml.Node, what string) *bool {
		parallel := yamldoc.Value(d, n, what, literal.Bool)
		if c.Serial != nil && *c.Serial == parallel {
			d.Errorf(d.Pos(n), "parallel contradicts serial: keep one of them")
		}
		return new(!parallel)
	}}
}

// headers is a mapping. As a variable it is a JSON object, or one "Name: value"
// on each line.
func headers() option.Kind[map[string]string] {
	value := option.EnvText
	value.Read = func(d *yamldoc.Doc, n *yaml.Node, _ string) string {
		return strings.TrimSpace(d.EnvText(n, "a header's value"))
	}
	kind := option.MapOf(value, func(name string) string {
		if !literal.IsHeaderName(name) {
			return "is not the name of an HTTP header"
		}
		return ""
	})
	kind.Parse = func(text string) (map[string]string, error) {
		headers := map[string]string{}
		if json.Unmarshal([]byte(text), &headers) == nil {
			return headers, nil
		}
		for line := range strings.Lines(strings.TrimSpace(text)) {
			name, value, ok := strings.Cut(line, ":")
			if !ok || !literal.IsHeaderName(name) {
				return nil, errors.New(`"Name: value", or a JSON object of them`)
			}
			headers[name] = strings.TrimSpace(value)
		}
		return headers, nil
	}
	return kind
}

// errorPatterns is a list of regular expressions. A variable holds one.
func errorPatterns() option.Kind[[]string] {
	pattern := option.TextOf(literal.Pattern)
	pattern.Read = func(d *yamldoc.Doc, n *yaml.Node, what string) string {
		if yamldoc.Absent(n) || yamldoc.Is(n, yaml.ScalarNode) && yamldoc.Resolve(n).Value == "" {
			d.Errorf(d.Pos(n), "an empty pattern would ignore every error: remove it")
		}
		return yamldoc.Value(d, n, what, literal.Pattern)
	}
	return option.ListOf(pattern, func(text string) []string { return []string{text} })
}
