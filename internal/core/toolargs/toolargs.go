// Package toolargs reads the arguments of a tool: it fills their
// placeholders, gives each scalar the type that the tool's struct wants, and
// validates the result.
package toolargs

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/openqa-go/openqa/internal/core/placeholder"
)

// template marks the schema of a string whose placeholders stay.
const template = "template"

// A Reader reads one tool's arguments.
type Reader struct {
	Schema   *jsonschema.Schema
	resolved *jsonschema.Resolved
}

// For returns a Reader for a struct type. Fields of the type unfilled keep
// their placeholders, and a json.RawMessage takes any value.
func For(args, unfilled reflect.Type) (*Reader, error) {
	if args.Kind() != reflect.Struct {
		return nil, fmt.Errorf("its arguments must be a struct, not %s", args)
	}
	schema, err := jsonschema.ForType(args, &jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		unfilled:                           {Type: "string", Comment: template},
		reflect.TypeFor[json.RawMessage](): {},
	}})
	if err != nil {
		return nil, err
	}
	resolved, err := schema.Resolve(nil)
	return &Reader{schema, resolved}, err
}

// Read returns the arguments ready to unmarshal. With a nil fill it only
// validates, and a placeholder passes for a value of any type.
func (r *Reader) Read(with string, fill func(string) (string, error)) (json.RawMessage, error) {
	args, err := rewrite(json.RawMessage(cmp.Or(with, "{}")), r.Schema, func(scalar json.RawMessage, s *jsonschema.Schema) (json.RawMessage, error) {
		return convert(scalar, s, fill)
	})
	if err != nil {
		return nil, err
	}
	var value any
	if err := json.Unmarshal(args, &value); err != nil {
		return nil, err
	}
	if err := r.resolved.Validate(value); err != nil {
		message := strings.NewReplacer("validating root: ", "", "validating /properties/", "", "required: missing properties", "it needs").Replace(err.Error())
		return nil, errors.New(message)
	}
	return args, nil
}

// MapStrings returns a JSON value with each string in it changed.
func MapStrings(value json.RawMessage, change func(string) (string, error)) (json.RawMessage, error) {
	return rewrite(value, nil, func(scalar json.RawMessage, _ *jsonschema.Schema) (json.RawMessage, error) {
		return convert(scalar, nil, change)
	})
}

// A Member is one entry of a JSON object.
type Member struct {
	Key   string
	Value json.RawMessage
}

// Members returns the entries of a JSON object in the order written.
func Members(object json.RawMessage) ([]Member, error) {
	decoder := json.NewDecoder(bytes.NewReader(object))
	if open, err := decoder.Token(); err != nil || open != json.Delim('{') {
		return nil, fmt.Errorf("%s is not a mapping of names to values", object)
	}
	var members []Member
	for decoder.More() {
		key, err := decoder.Token()
		m := Member{Key: fmt.Sprint(key)}
		if err = cmp.Or(err, decoder.Decode(&m.Value)); err != nil {
			return nil, err
		}
		members = append(members, m)
	}
	return members, nil
}

// Text returns a JSON scalar as it is spelled, without a string's quotes.
func Text(scalar json.RawMessage) string {
	var text string
	if string(scalar) == "null" || json.Unmarshal(scalar, &text) != nil {
		return string(scalar)
	}
	return text
}

// rewrite changes each scalar of value, keeping the order of keys.
func rewrite(value json.RawMessage, s *jsonschema.Schema, change func(json.RawMessage, *jsonschema.Schema) (json.RawMessage, error)) (json.RawMessage, error) {
	s = cmp.Or(s, &jsonschema.Schema{})
	var parts [][]byte
	switch value = bytes.TrimSpace(value); {
	case bytes.HasPrefix(value, []byte("{")):
		members, err := Members(value)
		if err != nil {
			return nil, err
		}
		for _, m := range members {
			if _, known := s.Properties[m.Key]; !known && s.AdditionalProperties != nil && s.AdditionalProperties.Not != nil {
				return nil, fmt.Errorf("there is no argument %q; there are: %s", m.Key, strings.Join(slices.Sorted(maps.Keys(s.Properties)), ", "))
			}
			changed, err := rewrite(m.Value, cmp.Or(s.Properties[m.Key], s.AdditionalProperties), change)
			if err != nil {
				return nil, err
			}
			parts = append(parts, slices.Concat(quote(m.Key), []byte(":"), changed))
		}
		return slices.Concat([]byte("{"), bytes.Join(parts, []byte(",")), []byte("}")), nil
	case bytes.HasPrefix(value, []byte("[")):
		var items []json.RawMessage
		if err := json.Unmarshal(value, &items); err != nil {
			return nil, err
		}
		for _, item := range items {
			changed, err := rewrite(item, s.Items, change)
			if err != nil {
				return nil, err
			}
			parts = append(parts, changed)
		}
		return slices.Concat([]byte("["), bytes.Join(parts, []byte(",")), []byte("]")), nil
	case is(s, "array") && string(value) != "null": // one value for a list
		return rewrite(slices.Concat([]byte("["), value, []byte("]")), s, change)
	}
	return change(value, s)
}

func is(s *jsonschema.Schema, kind string) bool {
	return s != nil && (s.Type == kind || slices.Contains(s.Types, kind))
}

func convert(scalar json.RawMessage, s *jsonschema.Schema, fill func(string) (string, error)) (_ json.RawMessage, err error) {
	text := Text(scalar)
	switch {
	case string(scalar) == "null", !bytes.HasPrefix(scalar, []byte(`"`)) && !is(s, "string"):
		return scalar, nil
	case s != nil && s.Comment == template:
	case fill != nil:
		if text, err = fill(text); err != nil {
			return nil, err
		}
	case len(placeholder.Find(text)) > 0 && is(s, "boolean"):
		text = "true"
	case len(placeholder.Find(text)) > 0:
		text = "1"
	}
	if (is(s, "integer") || is(s, "number") || is(s, "boolean")) && json.Valid([]byte(text)) {
		return json.RawMessage(text), nil
	}
	return quote(text), nil
}

func quote(text string) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return bytes.TrimSpace(out.Bytes())
}
