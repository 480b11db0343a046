package modeltest

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// check holds r to what the strictest service of its Format is known to want.
// Blank blocks and lost signatures are refused as the request is read.
func (r Request) check(format Format) error {
	if len(r.calls) > 0 || len(r.Messages) == 0 {
		return fmt.Errorf("no messages, or calls without a result: %q", r.calls)
	}
	// Mistral refuses this order, Claude may answer it with nothing, and Gemini
	// may go on with the text. The agent programs, which stream, order their own turns.
	for i, m := range r.Messages[1:] {
		if m.Role == "user" && r.Messages[i].Role == "tool" && !r.stream {
			return errors.New("unexpected role 'user' after role 'tool'")
		}
	}
	if format != Compatible {
		return nil
	}
	var body struct {
		Tools []struct {
			Function struct{ Parameters json.RawMessage }
		}
	}
	err := json.Unmarshal(r.Body, &body)
	for _, tool := range body.Tools {
		err = errors.Join(err, checkSchema(tool.Function.Parameters))
	}
	return err
}

// checkSchema refuses what llama.cpp cannot turn into a grammar.
func checkSchema(schema json.RawMessage) error {
	var keys, properties map[string]json.RawMessage
	_ = json.Unmarshal(schema, &keys) // `true` has none
	if !slices.ContainsFunc([]string{"type", "enum", "const", "anyOf", "oneOf", "allOf", "$ref"}, func(key string) bool { return keys[key] != nil }) {
		return fmt.Errorf("unrecognized schema: %s", schema)
	}
	var err error
	if items := keys["items"]; items != nil {
		err = checkSchema(items)
	}
	_ = json.Unmarshal(keys["properties"], &properties)
	for _, property := range properties {
		err = errors.Join(err, checkSchema(property))
	}
	return err
}
