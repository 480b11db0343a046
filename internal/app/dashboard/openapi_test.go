package dashboard

import (
	"encoding/json"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"gopkg.in/yaml.v3"
)

type description struct {
	Paths      map[string]map[string]json.RawMessage
	Components struct{ Schemas map[string]*jsonschema.Schema }
}

var described = sync.OnceValues(func() (d description, err error) {
	var document map[string]any
	if err := yaml.Unmarshal(openAPIYAML, &document); err != nil {
		return d, err
	}
	data, err := json.Marshal(document)
	if err != nil {
		return d, err
	}
	return d, json.Unmarshal([]byte(strings.ReplaceAll(string(data), "#/components/schemas/", "#/$defs/")), &d)
})

func TestDescriptionHasExactlyTheRoutes(t *testing.T) {
	r := newRig(t, nil)
	var served, listed []string
	for _, route := range r.routes() {
		if strings.Contains(route.pattern, " /api/") {
			served = append(served, strings.Replace(route.pattern, "...", "", 1))
		}
	}
	for path, item := range parse[description](t, r.expect("GET /api/openapi.json", "", 200).body).Paths {
		for method := range item {
			if method != "parameters" {
				listed = append(listed, strings.ToUpper(method)+" "+path)
			}
		}
	}
	slices.Sort(served)
	if slices.Sort(listed); !slices.Equal(served, listed) {
		t.Errorf("served:    %q\ndescribed: %q", served, listed)
	}
}

func TestDescriptionHasExactlyTheFields(t *testing.T) {
	d, err := described()
	must(t, err)
	for name, goType := range map[string]reflect.Type{"Run": reflect.TypeFor[runView](), "RunRequest": reflect.TypeFor[runRequest]()} {
		var fields []string
		for field := range goType.Fields() {
			key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			fields = append(fields, key)
		}
		slices.Sort(fields)
		if listed := slices.Sorted(maps.Keys(d.Components.Schemas[name].Properties)); !slices.Equal(fields, listed) {
			t.Errorf("%s has %q, and is described with %q", name, fields, listed)
		}
	}
}

// checkAgainstDescription holds every JSON answer in these tests to its schema.
func checkAgainstDescription(t *testing.T, req *http.Request, a answer) {
	t.Helper()
	mux := http.NewServeMux()
	for _, route := range new(Server).routes() {
		mux.Handle(route.pattern, route.handler)
	}
	_, pattern := mux.Handler(req)
	method, path, _ := strings.Cut(strings.Replace(pattern, "...", "", 1), " ")
	if !strings.HasPrefix(path, "/api/") || a.header.Get("Content-Type") != "application/json" {
		return
	}
	d, err := described()
	must(t, err)
	operation := parse[struct {
		Responses map[string]struct {
			Content map[string]struct{ Schema *jsonschema.Schema }
		}
	}](t, string(d.Paths[path][strings.ToLower(method)]))
	schema := operation.Responses[strconv.Itoa(a.status)].Content["application/json"].Schema
	if schema == nil && a.status < 400 {
		t.Fatalf("%s answered %d, which is not described", pattern, a.status)
	} else if schema == nil {
		schema = &jsonschema.Schema{Ref: "#/$defs/Error"}
	}
	schema.Defs = d.Components.Schemas
	resolved, err := schema.Resolve(nil)
	must(t, err)
	if err := resolved.Validate(parse[any](t, a.body)); err != nil {
		t.Errorf("%s: %v\n%s", pattern, err, a.body)
	}
}
