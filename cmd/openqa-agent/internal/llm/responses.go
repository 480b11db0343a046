package llm

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/packages/param"
	"github.com/openai/openai-go/v3/responses"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/model/toolserver"
)

// responsesBackend speaks OpenAI's Responses API. It has nothing stored there,
// so reasoning comes back sealed and is sent again.
type responsesBackend struct {
	client openai.Client
	model  string
}

func newResponses(model string) backend {
	return responsesBackend{openai.NewClient(option.WithHTTPClient(newHTTPClient()), option.WithMaxRetries(0)), model}
}

func (b responsesBackend) complete(ctx context.Context, req request) (reply, error) {
	params := responses.ResponseNewParams{
		Model: b.model, Instructions: openai.String(req.system), Store: openai.Bool(false), MaxOutputTokens: openai.Int(maxOutput),
	}
	if req.options.use("temperature") {
		params.Temperature = openai.Float(0)
	}
	if req.options.use("prompt_cache_key") {
		params.PromptCacheKey = openai.String(fmt.Sprintf("openqa-%.8x", sha256.Sum256([]byte(req.system))))
	}
	if req.options.use("encrypted") {
		params.Include = []responses.ResponseIncludable{responses.ResponseIncludableReasoningEncryptedContent}
	}
	for _, t := range req.tools {
		params.Tools = append(params.Tools, responses.ToolUnionParam{OfFunction: &responses.FunctionToolParam{
			Name: t.Name, Description: openai.String(t.Description), Parameters: schemaFields(t), Strict: openai.Bool(false),
		}})
	}
	for _, m := range req.messages {
		params.Input.OfInputItemList = append(params.Input.OfInputItemList, responsesItems(m)...)
	}
	out, err := b.client.Responses.New(ctx, params)
	if err != nil {
		return reply{}, err
	}

	r := reply{reason: cmp.Or(out.IncompleteDetails.Reason, string(out.Status)), usage: results.Usage{
		InputTokens: int(out.Usage.InputTokens), CachedTokens: int(out.Usage.InputTokensDetails.CachedTokens), OutputTokens: int(out.Usage.OutputTokens),
	}}
	if out.Error.Message != "" {
		return r, &refusal{http.StatusBadGateway, out.Error.Message, -1}
	}
	var items []responses.ResponseInputItemUnionParam
	for _, item := range out.Output {
		items = append(items, param.Override[responses.ResponseInputItemUnionParam](json.RawMessage(item.RawJSON())))
		if item.Type == "function_call" {
			f := item.AsFunctionCall()
			r.calls = append(r.calls, call{f.CallID, f.Name, json.RawMessage(f.Arguments)})
		}
	}
	r.text, r.native, r.cutOff = out.OutputText(), items, r.reason == "max_output_tokens"
	return r, nil
}

func responsesItems(m message) []responses.ResponseInputItemUnionParam {
	if m.role == assistant {
		return m.native.([]responses.ResponseInputItemUnionParam)
	}
	var item responses.ResponseInputItemUnionParam
	switch {
	case m.role == tool && m.image != nil:
		item = responses.ResponseInputItemParamOfFunctionCallOutput(responses.ResponseFunctionCallOutputItemListParam{
			{OfInputText: &responses.ResponseInputTextContentParam{Text: m.text}},
			{OfInputImage: &responses.ResponseInputImageContentParam{ImageURL: openai.String(toolserver.DataURL(m.image))}},
		})
	case m.role == tool:
		item = responses.ResponseInputItemParamOfFunctionCallOutput(m.text)
	case m.image != nil:
		item = responses.ResponseInputItemParamOfMessage(responses.ResponseInputMessageContentListParam{
			{OfInputText: &responses.ResponseInputTextParam{Text: m.text}},
			{OfInputImage: &responses.ResponseInputImageParam{ImageURL: openai.String(toolserver.DataURL(m.image)), Detail: "auto"}},
		}, responses.EasyInputMessageRoleUser)
	default:
		item = responses.ResponseInputItemParamOfMessage(m.text, responses.EasyInputMessageRoleUser)
	}
	if m.role == tool {
		item.OfFunctionCallOutput.CallID = openai.String(m.answers.id)
	}
	return []responses.ResponseInputItemUnionParam{item}
}

// schemaFields returns t's schema as OpenAI's SDK takes it, with the properties
// still in order.
func schemaFields(t toolserver.Tool) map[string]any {
	var raw map[string]json.RawMessage
	data, _ := json.Marshal(t.Schema) // it was read from JSON
	_ = json.Unmarshal(data, &raw)
	fields := map[string]any{"properties": struct{}{}}
	for name, value := range raw {
		fields[name] = value
	}
	return fields
}
