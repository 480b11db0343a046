package yamlspec

import _ "embed"

//go:embed spec.schema.json
var schema string

// Schema returns the JSON Schema of spec and shared files, for editors.
func Schema() []byte { return []byte(schema) }
