package llm

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/model/toolserver"
)

// chatBackend speaks Chat Completions, to servers that often run small models.
type chatBackend struct {
	client openai.Client
	model  string
}

// chatExtras are sent until a server refuses them. Every prompt ends in a tool
// call, so one is required; the last two switch thinking off, in llama.cpp and
// vLLM, and in Ollama.
var chatExtras = []struct {
	name  string
	value any
}{
	{"temperature", 0},
	{"max_tokens", maxOutput / 2},
	{"tool_choice", "required"},
	{"chat_template_kwargs", map[string]bool{"enable_thinking": false}},
	{"reasoning_effort", "none"},
}

func newChat(model, key string) backend {
	return chatBackend{openai.NewClient(option.WithHTTPClient(newHTTPClient()), option.WithMaxRetries(0), option.WithAPIKey(cmp.Or(key, "none"))), model}
}

func (b chatBackend) complete(ctx context.Context, req request) (reply, error) {
	params := openai.ChatCompletionNewParams{Model: b.model, Messages: chatMessages(req)}
	for _, t := range req.tools {
		params.Tools = append(params.Tools, openai.ChatCompletionFunctionTool(openai.FunctionDefinitionParam{
			Name: t.Name, Description: openai.String(t.Description), Parameters: schemaFields(t),
		}))
	}
	var extras []option.RequestOption
	for _, extra := range chatExtras {
		if req.options.use(extra.name) {
			extras = append(extras, option.WithJSONSet(extra.name, extra.value))
		}
	}
	out, err := b.client.Chat.Completions.New(ctx, params, extras...)
	if err != nil {
		return reply{}, err
	}

	r := reply{usage: results.Usage{
		InputTokens: int(out.Usage.PromptTokens), CachedTokens: int(out.Usage.PromptTokensDetails.CachedTokens), OutputTokens: int(out.Usage.CompletionTokens),
	}}
	if len(out.Choices) == 0 {
		r.reason = out.JSON.ExtraFields["error"].Raw() // some gateways fail with status 200
		return r, nil
	}
	choice := out.Choices[0]
	r.text, r.reason = withoutThinking(choice.Message.Content), choice.FinishReason
	r.cutOff = r.reason == "length"
	for _, c := range choice.Message.ToolCalls {
		r.calls = append(r.calls, call{c.ID, c.Function.Name, json.RawMessage(c.Function.Arguments)})
	}
	if len(r.calls) == 0 {
		if r.calls = leakedCalls(r.text, req.tools); len(r.calls) > 0 {
			r.text = ""
		}
	}
	for i, c := range r.calls {
		// Mistral's templates want an id of nine letters and digits.
		r.calls[i].id, r.calls[i].args = cmp.Or(c.id, rand.Text()[:9]), mendArgs(c, req.tools)
	}
	return r, nil
}

func chatMessages(req request) []openai.ChatCompletionMessageParamUnion {
	out := []openai.ChatCompletionMessageParamUnion{openai.SystemMessage(req.system)}
	var screenshot []byte // a tool's result cannot hold one, so it follows the results
	for i, m := range req.messages {
		switch m.role {
		case user:
			if i > 0 && req.messages[i-1].role == tool { // many templates insist on a reply in between
				out = append(out, openai.AssistantMessage("Done."))
			}
			out = append(out, chatPrompt(m.text, m.image))
		case assistant:
			out = append(out, chatReply(m))
		case tool:
			// A model that cannot see may do without a screenshot, but not
			// without the image that a question is about.
			if m.image != nil && req.options.use("image") {
				screenshot = m.image
			} else if m.image != nil {
				m.text += "\n(This model cannot be shown images; use the snapshot.)"
			}
			out = append(out, openai.ToolMessage(m.text, m.answers.id))
			if screenshot != nil && (i+1 == len(req.messages) || req.messages[i+1].role != tool) {
				out, screenshot = append(out, chatPrompt("The image from that call:", screenshot)), nil
			}
		}
	}
	return out
}

func chatPrompt(text string, image []byte) openai.ChatCompletionMessageParamUnion {
	if image == nil {
		return openai.UserMessage(text)
	}
	return openai.UserMessage([]openai.ChatCompletionContentPartUnionParam{
		openai.TextContentPart(text),
		openai.ImageContentPart(openai.ChatCompletionContentPartImageImageURLParam{URL: toolserver.DataURL(image)}),
	})
}

func chatReply(m message) openai.ChatCompletionMessageParamUnion {
	out := openai.AssistantMessage(m.text)
	for _, c := range m.calls {
		if !isObject(c.args) { // servers parse the history, and would refuse all of it
			c.args = json.RawMessage("{}")
		}
		out.OfAssistant.ToolCalls = append(out.OfAssistant.ToolCalls, openai.ChatCompletionMessageToolCallUnionParam{
			OfFunction: &openai.ChatCompletionMessageFunctionToolCallParam{
				ID: c.id, Function: openai.ChatCompletionMessageFunctionToolCallFunctionParam{Name: c.name, Arguments: string(c.args)},
			},
		})
	}
	return out
}
