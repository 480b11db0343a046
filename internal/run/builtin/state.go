package builtin

import (
	"context"
	"path/filepath"

	"github.com/openqa-go/openqa/runtime/tool"
)

type stateArgs struct {
	File string `json:"file" jsonschema:"Playwright's storage state, from the project's root"`
}

func init() {
	tool.Register(tool.Info{
		Name: "load_state", Category: tool.Action, Cues: []string{"load_state"},
		Short: "Replace the cookies and local storage with those saved in a file.",
	}, loadState)
}

func loadState(_ context.Context, call *tool.Call, args stateArgs) tool.Outcome {
	if call.ByAgent {
		return tool.Critical(tool.PermissionDenied, "only a `tool:` step may load browser state")
	}
	file := filepath.FromSlash(args.File)
	if !filepath.IsAbs(file) {
		file = filepath.Join(call.Settings.Root, file)
	}
	if err := call.Page.Context().SetStorageState(file); err != nil {
		return tool.Critical(tool.ValidationError, "the browser state in %s cannot be loaded: %s", args.File, firstLine(err))
	}
	return tool.Success("loaded the browser state in %s", args.File)
}
