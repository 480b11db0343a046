package builtin

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/toolargs"
	"github.com/openqa-go/openqa/runtime/tool"
)

type formArgs struct {
	Fields map[string]string `json:"fields" jsonschema:"each field's label, name, id or placeholder, with its value; yes or no for a checkbox"`

	ordered []toolargs.Member // as written, since one field may reveal the next
}

func (a *formArgs) UnmarshalJSON(data []byte) error {
	var raw struct{ Fields json.RawMessage }
	err := json.Unmarshal(data, &raw)
	if err == nil {
		a.ordered, err = toolargs.Members(raw.Fields)
	}
	return err
}

func init() {
	tool.Register(tool.Info{
		Name: "fill_form", Category: tool.Action, Cues: []string{"form", "fields", "details"}, Repeatable: true,
		Short: "Fill many fields of any kind at once. It does not submit them.",
	}, fillForm)
}

func fillForm(ctx context.Context, call *tool.Call, args formArgs) tool.Outcome {
	if len(args.ordered) == 0 {
		return invalid(errors.New("fields is empty"))
	}
	for _, field := range args.ordered {
		err := call.SetField(ctx, field.Key, toolargs.Text(field.Value))
		if fault.Is(err, fault.Forbidden) {
			return tool.Critical(tool.PermissionDenied, "%v", err)
		}
		if err != nil {
			return tool.Failure("the field %q: %v", field.Key, err).WithHints("open the form first", "use the field's own label")
		}
	}
	return tool.Success("filled %d fields", len(args.ordered))
}
