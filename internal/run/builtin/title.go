package builtin

import (
	"context"
	"regexp"

	"github.com/openqa-go/openqa/runtime/tool"
)

type titleArgs struct {
	Pattern       tool.Template `json:"pattern" jsonschema:"a regular expression"`
	CaseSensitive bool          `json:"case_sensitive,omitempty"`
}

func init() {
	tool.Register(tool.Info{
		Name: "check_title", Category: tool.Assertion, Cues: []string{"title"},
		Short: "Check the document's title against a regular expression.",
	}, checkTitle)
}

func checkTitle(ctx context.Context, call *tool.Call, args titleArgs) tool.Outcome {
	source, err := call.Expand(args.Pattern, func(value, _ string) string { return regexp.QuoteMeta(value) })
	if err != nil {
		return invalid(err)
	}
	flags := "(?i)"
	if args.CaseSensitive {
		flags = ""
	}
	pattern, err := regexp.Compile(flags + source)
	if err != nil {
		return invalid(err)
	}
	if pattern.MatchString("") {
		return tool.Critical(tool.ValidationError, "the pattern %q also matches a page with no title, so it cannot fail", source)
	}
	return eventually(ctx, call.Settings.Wait, func() tool.Outcome {
		title, err := call.Page.Title()
		if err != nil || !pattern.MatchString(title) {
			return tool.Failure("the title %q does not match %q", title, source)
		}
		return tool.Success("the title %q matches %q", title, source)
	})
}
