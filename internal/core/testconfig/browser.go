package testconfig

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"gopkg.in/yaml.v3"

	"github.com/openqa-go/openqa/internal/core/literal"
	"github.com/openqa-go/openqa/internal/core/option"
	"github.com/openqa-go/openqa/internal/core/yamldoc"
)

// permissions are those that Playwright can grant. Only Chromium knows them all.
var permissions = []string{
	"geolocation", "notifications", "clipboard-read", "clipboard-write", "camera", "microphone", "midi", "midi-sysex", "background-sync",
	"accelerometer", "gyroscope", "magnetometer", "ambient-light-sensor", "payment-handler", "storage-access", "local-fonts",
	"local-network-access", "screen-wake-lock",
}

// Granted returns the permissions in force. A Geolocation brings its own, unless
// there is a list: one that leaves it out is a test of being refused.
func (c Config) Granted() []string {
	if c.Permissions == nil && c.Geolocation != nil {
		return []string{"geolocation"}
	}
	return c.Permissions
}

// Geolocation is where the browser says that it is.
type Geolocation struct {
	Latitude, Longitude float64 // in degrees
	Accuracy            float64 // in metres
}

func (g *Geolocation) options() option.Table {
	return option.Table{
		{Key: "latitude", Required: true, Value: option.Into(&g.Latitude, between(-90, 90)), Help: "in degrees north"},
		{Key: "longitude", Required: true, Value: option.Into(&g.Longitude, between(-180, 180)), Help: "in degrees east"},
		{Key: "accuracy", Value: option.Into(&g.Accuracy, between(0, 1e6)), Help: "in metres"},
	}
}

func between(least, most float64) option.Kind[float64] {
	return option.Kind[float64]{
		Schema: &jsonschema.Schema{Type: "number", Minimum: &least, Maximum: &most},
		Parse: func(text string) (float64, error) {
			if n, err := strconv.ParseFloat(strings.TrimSpace(text), 64); err == nil && n >= least && n <= most {
				return n, nil
			}
			return 0, fmt.Errorf("a number from %.0f to %.0f", least, most)
		},
	}
}

// geolocation is "LATITUDE, LONGITUDE", or a mapping of the two.
func geolocation() option.Kind[Geolocation] {
	mapping := option.Mapping((*Geolocation).options)
	parse := func(text string) (g Geolocation, _ error) {
		parts, fields := literal.Words(text), g.options()
		if len(parts) != 2 || errors.Join(fields[0].Value.Set(parts[0]), fields[1].Value.Set(parts[1])) != nil {
			return g, errors.New("a latitude from -90 to 90 and a longitude from -180 to 180, such as 52.52, 13.40")
		}
		return g, nil
	}
	return option.Kind[Geolocation]{
		Parse:  parse,
		Schema: &jsonschema.Schema{AnyOf: []*jsonschema.Schema{{Type: "string", Pattern: `^\s*-?[\d.]+[,\s]+-?[\d.]+\s*$`, Examples: []any{"52.52, 13.40"}}, mapping.Schema}},
		Read: func(d *yamldoc.Doc, n *yaml.Node, what string) Geolocation {
			if yamldoc.Is(n, yaml.MappingNode) {
				return mapping.Read(d, n, what)
			}
			return yamldoc.Value(d, n, what, parse)
		},
	}
}
