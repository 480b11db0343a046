package builtin

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/literal"
	"github.com/openqa-go/openqa/internal/core/toolargs"
	"github.com/openqa-go/openqa/internal/page/executor"
	"github.com/openqa-go/openqa/runtime/tool"
)

type apiArgs struct {
	URL      tool.Template              `json:"url"`
	Method   string                     `json:"method,omitempty"`
	Headers  map[string]string          `json:"headers,omitempty"`
	Body     json.RawMessage            `json:"body,omitempty" jsonschema:"a text, or a value to send as JSON"`
	Status   int                        `json:"status,omitempty" jsonschema:"any 2xx by default"`
	Schema   json.RawMessage            `json:"schema,omitempty" jsonschema:"a JSON Schema for the answer, or the path of one"`
	Fields   map[string]json.RawMessage `json:"fields,omitempty" jsonschema:"expected values by path, such as items.0.name or items.length"`
	Remember map[string]string          `json:"remember,omitempty" jsonschema:"paths to hand on, by placeholder name"`
	Wait     json.RawMessage            `json:"wait,omitempty" jsonschema:"how long to ask again until all holds, such as 30s; true is the test's wait"`
}

func init() {
	tool.Register(tool.Info{
		Name: "check_api", Category: tool.Assertion, Cues: []string{"api", "endpoint", "request", "json", "response"},
		Short:   "Send a request with the browser's cookies, and check the answer's status, schema and fields.",
		Timeout: longestAPIWait + time.Minute,
	}, checkAPI)
}

const longestAPIWait = 10 * time.Minute

// readWait returns how long check_api may ask again, which is not at all by default: a request may have effects.
func readWait(given json.RawMessage, standard time.Duration) (time.Duration, error) {
	text := toolargs.Text(given)
	if on, err := literal.Bool(cmp.Or(text, "false")); err == nil {
		return map[bool]time.Duration{true: min(standard, longestAPIWait)}[on], nil
	}
	if wait, err := literal.Wait(text); err == nil && wait <= longestAPIWait {
		return wait, nil
	}
	return 0, fmt.Errorf("wait must be true, or a duration such as 30s and of at most %.0f minutes, not %s", longestAPIWait.Minutes(), given)
}

func checkAPI(ctx context.Context, call *tool.Call, args apiArgs) tool.Outcome {
	wait, err := readWait(args.Wait, call.Settings.Wait)
	if err != nil {
		return invalid(err)
	}
	if wait == 0 {
		return askAPI(call, args)
	}
	var last tool.Outcome
	eventually(ctx, wait, func() tool.Outcome {
		if last = askAPI(call, args); last.Type == tool.NetworkError {
			return tool.Failure("the server may be starting")
		}
		return last
	})
	return last
}

func askAPI(call *tool.Call, args apiArgs) tool.Outcome {
	method := strings.ToUpper(cmp.Or(args.Method, http.MethodGet))
	address, err := call.Expand(args.URL, executor.EscapeInURL)
	if err != nil {
		return invalid(err)
	}
	if address, err = call.URL(address); err != nil {
		return tool.Critical(tool.PermissionDenied, "%v", err)
	}
	options := playwright.APIRequestContextFetchOptions{Method: &method, Headers: args.Headers}
	if call.ByAgent && (method != http.MethodGet && method != http.MethodHead || isText(args.Schema)) {
		return tool.Critical(tool.PermissionDenied, "the agent may only read: write a `tool: check_api` step for this request")
	}
	if call.ByAgent || args.Status/100 == 3 {
		options.MaxRedirects = new(0)
	}
	if args.Body != nil {
		options.Data = toolargs.Text(args.Body)
		if typed := slices.ContainsFunc(slices.Collect(maps.Keys(args.Headers)), func(h string) bool { return strings.EqualFold(h, "content-type") }); !typed && !isText(args.Body) {
			options.Headers = map[string]string{"Content-Type": "application/json"}
			maps.Copy(options.Headers, args.Headers)
		}
	}
	response, err := call.Page.Request().Fetch(address, options)
	if err != nil {
		return tool.Critical(tool.NetworkError, "%s %s: %s", method, address, firstLine(err))
	}
	defer response.Dispose() //nolint:errcheck // only frees the body
	body, err := response.Body()
	if err != nil {
		return tool.Critical(tool.NetworkError, "%s %s: %s", method, address, firstLine(err))
	}
	what := fmt.Sprintf("%s %s returned %d", method, address, response.Status())
	if args.Status != 0 && response.Status() != args.Status || args.Status == 0 && !response.Ok() {
		return tool.Failure("%s, not %s", what, map[bool]string{true: "2xx", false: strconv.Itoa(args.Status)}[args.Status == 0])
	}
	return checkBody(call, args, what, body)
}

func isText(value json.RawMessage) bool { return strings.HasPrefix(string(value), `"`) }

func checkBody(call *tool.Call, args apiArgs, what string, body json.RawMessage) tool.Outcome {
	if args.Schema == nil && len(args.Fields)+len(args.Remember) == 0 {
		return tool.Success("%s", what)
	}
	var document any
	if err := json.Unmarshal(body, &document); err != nil {
		return tool.Failure("%s, and its body is not JSON: %v", what, err)
	}
	var wrong []string
	if args.Schema != nil {
		schema, err := loadSchema(call.Settings, args.Schema)
		if err != nil {
			return invalid(fmt.Errorf("the schema: %w", err))
		}
		if err := schema.Validate(document); err != nil {
			wrong = append(wrong, err.Error())
		}
	}
	for _, at := range slices.Sorted(maps.Keys(args.Fields)) {
		if got, ok := dig(body, at); !ok {
			wrong = append(wrong, fmt.Sprintf("%s is missing", at))
		} else if !sameJSON(got, args.Fields[at]) {
			wrong = append(wrong, fmt.Sprintf("%s is %s, not %s", at, got, args.Fields[at]))
		}
	}
	for name, at := range args.Remember {
		got, ok := dig(body, at)
		if call.Set(name, toolargs.Text(got)); !ok {
			wrong = append(wrong, fmt.Sprintf("%s is missing", at))
		}
	}
	if len(wrong) > 0 {
		return tool.Failure("%s, but:%s", what, listed(wrong))
	}
	return tool.Success("%s, as expected", what)
}

func loadSchema(s tool.Settings, source json.RawMessage) (_ *jsonschema.Resolved, err error) {
	if isText(source) {
		if source, err = os.ReadFile(filepath.Join(s.Root, path.Dir(s.File), toolargs.Text(source))); err != nil {
			return nil, err
		}
	}
	var schema jsonschema.Schema
	if err := json.Unmarshal(source, &schema); err != nil {
		return nil, err
	}
	return schema.Resolve(nil)
}

// dig returns the value at a path such as "items.0.name" or "items[0].name".
func dig(value json.RawMessage, at string) (json.RawMessage, bool) {
	for _, key := range strings.FieldsFunc(strings.TrimPrefix(at, "$"), func(r rune) bool { return strings.ContainsRune(".[]", r) }) {
		var items []json.RawMessage
		var members map[string]json.RawMessage
		index, notIndex := strconv.Atoi(key)
		switch isList := json.Unmarshal(value, &items) == nil && items != nil; {
		case isList && key == "length":
			value = json.RawMessage(strconv.Itoa(len(items)))
		case isList && notIndex == nil && index >= 0 && index < len(items):
			value = items[index]
		case json.Unmarshal(value, &members) == nil && members[key] != nil:
			value = members[key]
		default:
			return nil, false
		}
	}
	return value, true
}

// sameJSON compares by value. A placeholder always fills to a text, so an
// expected text also matches the number or truth value that it spells.
func sameJSON(got, want json.RawMessage) bool {
	var a, b any
	if _, isNumber := new(big.Rat).SetString(string(got)); isNumber {
		return sameNumber(string(got), toolargs.Text(want))
	}
	if isText(want) && (string(got) == "true" || string(got) == "false") {
		return string(got) == toolargs.Text(want)
	}
	return json.Unmarshal(got, &a) == nil && json.Unmarshal(want, &b) == nil && reflect.DeepEqual(a, b)
}

func sameNumber(a, b string) bool {
	x, okX := new(big.Rat).SetString(a)
	y, okY := new(big.Rat).SetString(b)
	return okX && okY && x.Cmp(y) == 0
}
