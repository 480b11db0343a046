// Package schematest lets a test compare a JSON Schema with the parser that it
// describes.
package schematest

import (
	"encoding/json"
	"maps"
	"slices"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"gopkg.in/yaml.v3"
)

// A Schema is a JSON Schema under test.
type Schema struct {
	t        *testing.T
	root     jsonschema.Schema
	resolved *jsonschema.Resolved
}

// New reads the schema in src.
func New(t *testing.T, src []byte) *Schema {
	t.Helper()
	s := &Schema{t: t}
	err := json.Unmarshal(src, &s.root)
	if err == nil {
		s.resolved, err = s.root.Resolve(nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// HasKeys checks that the definitions with properties are exactly those in
// keys, and have exactly those properties. The root is named "".
func (s *Schema) HasKeys(keys map[string][]string) {
	s.t.Helper()
	defs := maps.Clone(s.root.Defs)
	defs[""] = &s.root
	for name := range keys {
		if defs[name] == nil {
			s.t.Errorf("the schema has no definition %q", name)
		}
	}
	for name, def := range defs {
		got, want := slices.Sorted(maps.Keys(def.Properties)), slices.Sorted(slices.Values(keys[name]))
		if !slices.Equal(got, want) {
			s.t.Errorf("definition %q:\nthe schema has %v\nthe parser has %v", name, got, want)
		}
	}
}

// Validate returns why the YAML in src does not fit the schema, or nil.
func (s *Schema) Validate(src []byte) error {
	s.t.Helper()
	var value any
	err := yaml.Unmarshal(src, &value)
	if err == nil {
		src, err = json.Marshal(value)
	}
	if err == nil {
		err = json.Unmarshal(src, &value)
	}
	if err != nil {
		s.t.Fatal(err)
	}
	return s.resolved.Validate(value)
}
