// Package toolserver offers tools to a model over MCP (streamable HTTP, on
// loopback, behind a bearer token), and holds the client that calls them.
package toolserver

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"
)

// A Tool is something that a model may call.
type Tool struct {
	Name, Description string
	Schema            *jsonschema.Schema // of an object; nil means no arguments
	// Call gets a JSON object that fits Schema. It never runs beside another
	// call on the same Server.
	Call func(ctx context.Context, args json.RawMessage) Result
}

// A Result is what the model is told of a call.
type Result struct {
	Text    string
	Image   []byte // a PNG or JPEG
	IsError bool
	Final   bool // the prompt is answered: make no further request
}

// Errorf returns a Result that tells the model of a mistake.
func Errorf(format string, args ...any) Result {
	return Result{Text: fmt.Sprintf(format, args...), IsError: true}
}

// DataURL returns a PNG or JPEG as a data: URL.
func DataURL(image []byte) string {
	return "data:" + http.DetectContentType(image) + ";base64," + base64.StdEncoding.EncodeToString(image)
}

func (t Tool) schema() *jsonschema.Schema {
	if t.Schema == nil {
		return &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}}
	}
	return t.Schema
}

// A Server serves a replaceable set of tools. It answers for itself a call to
// an unknown tool or with arguments that fail the schema, with an error that
// the model can correct; the same such call twice running is Final.
type Server struct {
	*Endpoint

	mu        sync.Mutex
	tools     []Tool
	onInvalid func(tool string, result Result)
	refused   string // the last call, if it was invalid
}

// Start starts a Server with no tools.
func Start() (*Server, error) {
	s := &Server{}
	var err error
	if s.Endpoint, err = Serve(s); err != nil {
		return nil, err
	}
	return s, nil
}

// SetTools replaces the tools. A provider sees them from its next prompt on.
func (s *Server) SetTools(tools []Tool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tools, s.refused = slices.Clone(tools), ""
}

// OnInvalid has f told of each call that reached no Tool.Call, or panicked in
// one, with the answer given. Like Tool.Call, it runs beside no other call.
func (s *Server) OnInvalid(f func(tool string, result Result)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.onInvalid = f
}

// Tools returns the tools in the order in which they were set.
func (s *Server) Tools(context.Context) ([]Tool, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.tools, nil
}

// Call validates a call and makes it.
func (s *Server) Call(ctx context.Context, name string, args json.RawMessage) (result Result, _ error) {
	if args = bytes.TrimSpace(args); len(args) == 0 || string(args) == "null" {
		args = json.RawMessage("{}")
	}
	s.mu.Lock()
	tools, previous, onInvalid := s.tools, s.refused, s.onInvalid
	s.refused = ""
	s.mu.Unlock()

	defer func() {
		if v := recover(); v != nil {
			result = Result{Text: fmt.Sprintf("%s panicked: %v", name, v), IsError: true, Final: true}
			if onInvalid != nil {
				onInvalid(name, result)
			}
		}
	}()
	tool, err := find(tools, name, args)
	if err == nil {
		return tool.Call(ctx, args), nil
	}
	result = Errorf("%v", err)
	if call := name + string(args); call == previous {
		result.Final = true
	} else {
		s.mu.Lock()
		s.refused = call
		s.mu.Unlock()
	}
	if onInvalid != nil {
		onInvalid(name, result)
	}
	return result, nil
}

// find returns the tool called name, if args fit its schema.
func find(tools []Tool, name string, args json.RawMessage) (Tool, error) {
	var names []string
	for _, tool := range tools {
		if tool.Name != name {
			names = append(names, tool.Name)
			continue
		}
		if err := validate(tool.schema(), args); err != nil {
			return Tool{}, fmt.Errorf("invalid arguments for %s: %w. Correct them and call it again; it takes %s", name, err, signature(tool.schema()))
		}
		return tool, nil
	}
	return Tool{}, fmt.Errorf("there is no tool %q; call one of: %s", name, strings.Join(names, ", "))
}

func validate(schema *jsonschema.Schema, args json.RawMessage) error {
	var object map[string]any
	if json.Unmarshal(args, &object) != nil {
		return fmt.Errorf("%.80s is not a JSON object", args)
	}
	// Resolve insists on a tree, and callers share parts between properties.
	resolved, err := schema.CloneSchemas().Resolve(nil)
	if err != nil {
		return fmt.Errorf("the tool's own schema is broken: %w", err)
	}
	if err := resolved.Validate(object); err != nil {
		return fmt.Errorf("%s", strings.NewReplacer("validating root: ", "", "validating /properties/", "").Replace(err.Error()))
	}
	return nil
}

// signature lists a schema's properties, the optional ones with a "?".
func signature(schema *jsonschema.Schema) string {
	var optional []string
	for name := range schema.Properties {
		if !slices.Contains(schema.Required, name) {
			optional = append(optional, name+"?")
		}
	}
	slices.Sort(optional)
	return "{" + strings.Join(slices.Concat(schema.Required, optional), ", ") + "}"
}
