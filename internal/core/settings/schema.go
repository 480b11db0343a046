package settings

import _ "embed"

//go:embed openqa.schema.json
var schema string

// Schema returns the JSON Schema of openqa.yaml, for editors.
func Schema() []byte { return []byte(schema) }
