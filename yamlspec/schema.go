package yamlspec

import (
	_ "embed"
	"encoding/json"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/openqa-go/openqa/internal/core/option"
)

// schemaFile is the schema less `config`, which comes from the table of options.
//
//go:embed spec.schema.json
var schemaFile []byte

// Schema returns the JSON Schema of spec and shared files, for editors.
func Schema() []byte {
	var schema jsonschema.Schema
	_ = json.Unmarshal(schemaFile, &schema) // a test reads the result back
	baseURL := option.Option{Key: "baseURL", Help: "another name for the spec's url", Value: option.Into(new(string), option.Text)}
	schema.Defs["config"] = testConfig.Schema
	schema.Defs["specConfig"] = append(new(Config).Options(), baseURL).Schema()
	text, _ := json.MarshalIndent(&schema, "", "  ")
	return append(text, '\n')
}
