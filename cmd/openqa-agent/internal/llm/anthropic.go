package llm

import (
	"context"
	"encoding/base64"
	"net/http"
	"slices"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/param"

	"github.com/openqa-go/openqa/internal/core/results"
)

// anthropicBackend speaks Anthropic's Messages API.
type anthropicBackend struct {
	client anthropic.Client
	model  string
}

func newAnthropic(model string) backend {
	return anthropicBackend{anthropic.NewClient(option.WithHTTPClient(newHTTPClient()), option.WithMaxRetries(0)), model}
}

func (b anthropicBackend) complete(ctx context.Context, req request) (reply, error) {
	params := anthropic.MessageNewParams{Model: b.model, MaxTokens: maxOutput, Messages: anthropicMessages(req)}
	if req.system != "" { // this mark caches the tools too
		params.System = []anthropic.TextBlockParam{{Text: req.system, CacheControl: anthropic.NewCacheControlEphemeralParam()}}
	}
	for _, t := range req.tools {
		params.Tools = append(params.Tools, anthropic.ToolUnionParam{OfTool: &anthropic.ToolParam{
			Name: t.Name, Description: anthropic.String(t.Description), InputSchema: param.Override[anthropic.ToolInputSchemaParam](t.Schema),
		}})
	}
	var extra []option.RequestOption
	if req.options.use("temperature") {
		extra = append(extra, option.WithJSONSet("temperature", 0))
	}
	out, err := b.client.Messages.New(ctx, params, extra...)
	if err != nil {
		return reply{}, err
	}

	u := out.Usage
	r := reply{reason: string(out.StopReason), usage: results.Usage{
		InputTokens:  int(u.InputTokens + u.CacheReadInputTokens + u.CacheCreationInputTokens),
		CachedTokens: int(u.CacheReadInputTokens), OutputTokens: int(u.OutputTokens),
	}}
	r.cutOff, r.native = r.reason == "max_tokens" || r.reason == "model_context_window_exceeded", out
	for _, block := range out.Content {
		r.text += block.Text
		if block.Type == "tool_use" {
			r.calls = append(r.calls, call{block.ID, block.Name, block.Input})
		}
	}
	return r, nil
}

func anthropicMessages(req request) (out []anthropic.MessageParam) {
	lastSettled := settled(req.messages) - 1
	for i, m := range req.messages {
		blocks := anthropicBlocks(m, req.options)
		if mark := blocks[len(blocks)-1].GetCacheControl(); i == lastSettled && mark != nil {
			*mark = anthropic.NewCacheControlEphemeralParam()
		}
		switch n := len(out); {
		case m.role == assistant:
			out = append(out, anthropic.NewAssistantMessage(blocks...))
		case n > 0 && out[n-1].OfUser != nil:
			out[n-1].OfUser.Content = append(out[n-1].OfUser.Content, blocks...)
		default:
			out = append(out, anthropic.NewUserMessage(blocks...))
		}
	}
	return out
}

func anthropicBlocks(m message, o *options) []anthropic.ContentBlockParamUnion {
	if m.role == assistant {
		return slices.DeleteFunc(m.native.(*anthropic.Message).ToParam().OfAssistant.Content, func(b anthropic.ContentBlockParamUnion) bool {
			// A model may refuse its own thinking once a snapshot before it is gone.
			thought := b.OfThinking != nil || b.OfRedactedThinking != nil
			return thought && !o.use("thinking") || b.OfText != nil && b.OfText.Text == ""
		})
	}
	block := anthropic.NewTextBlock(m.text)
	if m.role == tool {
		block = anthropic.NewToolResultBlock(m.answers.id, m.text, m.isError)
	}
	if m.image == nil {
		return []anthropic.ContentBlockParamUnion{block}
	}
	image := anthropic.NewImageBlockBase64(http.DetectContentType(m.image), base64.StdEncoding.EncodeToString(m.image))
	if m.role == tool {
		block.OfToolResult.Content = append(block.OfToolResult.Content, anthropic.ToolResultBlockParamContentUnion{OfImage: image.OfImage})
		return []anthropic.ContentBlockParamUnion{block}
	}
	return []anthropic.ContentBlockParamUnion{image, block}
}
