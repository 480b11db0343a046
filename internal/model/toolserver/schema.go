package toolserver

import (
	"slices"

	"github.com/google/jsonschema-go/jsonschema"
)

// listedSchema returns t's schema as models are shown it: a value that may be
// anything lists its types. Servers that turn a schema into a grammar refuse
// the whole request for one that is `true`, or only a description.
func (t Tool) listedSchema() *jsonschema.Schema {
	s := t.schema().CloneSchemas()
	spellOutTypes(s)
	return s
}

func spellOutTypes(s *jsonschema.Schema) {
	if s == nil {
		return
	}
	for _, property := range s.Properties {
		spellOutTypes(property)
	}
	spellOutTypes(s.Items)
	typed := s.Type != "" || len(s.Types) > 0 || s.Ref != ""
	listed := s.Const != nil || len(s.Enum)+len(s.AnyOf)+len(s.OneOf)+len(s.AllOf) > 0
	if !typed && !listed {
		others := []string{"string", "number", "boolean", "object", "null"}
		s.Types = append(slices.Clip(others), "array")
		if s.Items == nil { // OpenAI wants to be told what a list holds
			s.Items = &jsonschema.Schema{Types: s.Types, Items: &jsonschema.Schema{Types: others}}
		}
	}
}
