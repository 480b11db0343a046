package llm

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/openqa-go/openqa/internal/model/toolserver"
)

// Small models, and servers that do not know their template, get the form of a
// call wrong more often than its substance. This file mends only the form.

var (
	thinking     = regexp.MustCompile(`(?s)^.*</think>|<think>.*$`)
	xmlCall      = regexp.MustCompile(`(?s)<function=([\w.-]+)>(.*?)</function>`)
	xmlParameter = regexp.MustCompile(`(?s)<parameter=([\w.-]+)>\n?(.*?)\n?</parameter>`)
	leadingName  = regexp.MustCompile(`(?:^|\n|\[TOOL_CALLS\])\s*([\w.-]+)\s*(?:\(|\[ARGS\])?\s*$`)
)

// withoutThinking removes reasoning that a server left in the text.
func withoutThinking(text string) string { return thinking.ReplaceAllString(text, "") }

// leakedCalls returns the calls that a model wrote as text: JSON objects with a
// name and arguments, in any tags, fences or list; NAME({...}) at the start of
// a line; or <function=NAME>.
func leakedCalls(text string, tools []toolserver.Tool) (calls []call) {
	for _, m := range xmlCall.FindAllStringSubmatch(text, -1) {
		args := json.RawMessage(strings.TrimSpace(m[2]))
		if !isObject(args) {
			fields := map[string]string{}
			for _, p := range xmlParameter.FindAllStringSubmatch(m[2], -1) {
				fields[p[1]] = p[2]
			}
			args, _ = json.Marshal(fields)
		}
		calls = append(calls, call{name: m[1], args: args})
	}
	if len(calls) > 0 {
		return calls
	}
	for {
		start := strings.IndexByte(text, '{')
		if start < 0 {
			return calls
		}
		var object json.RawMessage
		if json.NewDecoder(strings.NewReader(text[start:])).Decode(&object) != nil {
			if strings.HasPrefix(strings.TrimSpace(text[start+1:]), `"`) {
				return calls // what follows a broken call counted on it
			}
			text = text[start+1:]
			continue
		}
		if m := leadingName.FindStringSubmatch(text[:start]); m != nil && schemaOf(m[1], tools) != nil {
			calls = append(calls, call{name: m[1], args: object})
		} else if c, ok := asCall(object, tools); ok {
			calls = append(calls, c)
		}
		text = text[start+len(object):]
	}
}

// asCall reads a call to an offered tool, or one with arguments to any tool, so
// that the model is told of a wrong name.
func asCall(object json.RawMessage, tools []toolserver.Tool) (call, bool) {
	var c struct {
		Name                                  string
		Arguments, Parameters, Args, Function json.RawMessage
	}
	if json.Unmarshal(object, &c) != nil {
		return call{}, false
	}
	if isObject(c.Function) {
		return asCall(c.Function, tools)
	}
	for _, args := range []json.RawMessage{c.Arguments, c.Parameters, c.Args} {
		if args != nil && c.Name != "" {
			return call{name: c.Name, args: args}, true
		}
	}
	return call{name: c.Name, args: json.RawMessage("{}")}, schemaOf(c.Name, tools) != nil
}

// mendArgs undoes double encoding, drops nulls that stand for "not given", and
// adds or removes the quotes around a value where the schema wants that.
func mendArgs(c call, tools []toolserver.Tool) json.RawMessage {
	var inner string
	if json.Unmarshal(c.args, &inner) == nil {
		c.args = json.RawMessage(inner)
	}
	var fields map[string]json.RawMessage
	schema := schemaOf(c.name, tools)
	if schema == nil || json.Unmarshal(c.args, &fields) != nil {
		return c.args
	}
	mended := false
	for name, value := range fields {
		property := schema.Properties[name]
		if property == nil {
			continue
		}
		typed, wantsText := property.Type != "" || len(property.Types) > 0, property.Type == "string" || slices.Contains(property.Types, "string")
		switch {
		case string(value) == "null" && !slices.Contains(schema.Required, name):
			delete(fields, name)
		case property.Type == "string" && !strings.ContainsAny(string(value[:1]), `"[{n`):
			fields[name], _ = json.Marshal(string(value))
		case typed && !wantsText && value[0] == '"' && json.Unmarshal(value, &inner) == nil && json.Valid([]byte(inner)):
			fields[name] = json.RawMessage(inner)
		default:
			continue
		}
		mended = true
	}
	if mended {
		c.args, _ = json.Marshal(fields)
	}
	return c.args
}

func schemaOf(name string, tools []toolserver.Tool) *jsonschema.Schema {
	if i := slices.IndexFunc(tools, func(t toolserver.Tool) bool { return t.Name == name }); i >= 0 {
		return tools[i].Schema
	}
	return nil
}

func isObject(data json.RawMessage) bool {
	return json.Valid(data) && strings.HasPrefix(strings.TrimSpace(string(data)), "{")
}
