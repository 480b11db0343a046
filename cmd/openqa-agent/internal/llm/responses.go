package llm

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"os"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/model/toolserver"
)

// responsesBackend speaks OpenAI's Responses API. It has nothing stored there,
// so reasoning comes back sealed and is sent again.
type responsesBackend struct {
	endpoint
	model string
}

func openAIEndpoint(path, key string) endpoint {
	e := newEndpoint(cmp.Or(os.Getenv("OPENAI_BASE_URL"), "https://api.openai.com/v1"), path)
	e.setBearer(key)
	e.set("OpenAI-Organization", os.Getenv("OPENAI_ORG_ID"))
	e.set("OpenAI-Project", os.Getenv("OPENAI_PROJECT_ID"))
	e.setFrom("OPENAI_CUSTOM_HEADERS")
	return e
}

type responsesRequest struct {
	Model           string            `json:"model"`
	Instructions    string            `json:"instructions"`
	Store           bool              `json:"store"`
	MaxOutputTokens int               `json:"max_output_tokens,omitempty"`
	Temperature     *float64          `json:"temperature,omitempty"`
	PromptCacheKey  string            `json:"prompt_cache_key,omitempty"`
	Include         []string          `json:"include,omitempty"`
	Tools           []responsesTool   `json:"tools,omitempty"`
	Input           []json.RawMessage `json:"input"`
}

type responsesTool struct {
	Type   string `json:"type"`
	Strict bool   `json:"strict"`
	function
}

// A function is a tool as both of OpenAI's formats describe one.
type function struct {
	Name        string                     `json:"name"`
	Description string                     `json:"description"`
	Parameters  map[string]json.RawMessage `json:"parameters"`
}

func functionOf(t toolserver.Tool) function {
	f := function{t.Name, t.Description, map[string]json.RawMessage{"properties": json.RawMessage("{}")}} // OpenAI wants that key
	_ = json.Unmarshal(encode(t.Schema), &f.Parameters)                                                   // a tool's schema is an object
	return f
}

type responsesItem struct {
	Type    string          `json:"type,omitempty"`
	Role    string          `json:"role,omitempty"`
	Content json.RawMessage `json:"content,omitempty"`
	CallID  string          `json:"call_id,omitempty"`
	Output  json.RawMessage `json:"output,omitempty"`
}

type responsesPart struct {
	Type     string `json:"type"`
	Text     string `json:"text,omitempty"`
	ImageURL string `json:"image_url,omitempty"`
	Detail   string `json:"detail,omitempty"`
}

func (b responsesBackend) complete(ctx context.Context, req request) (reply, error) {
	in := responsesRequest{Model: b.model, Instructions: req.system}
	if req.options.use(outputLimit) {
		in.MaxOutputTokens = maxOutput
	}
	if req.options.use(temperature) {
		in.Temperature = new(0.0)
	}
	if req.options.use(cacheKey) {
		in.PromptCacheKey = fmt.Sprintf("openqa-%.8x", sha256.Sum256([]byte(req.system)))
	}
	if req.options.use(sealedReasoning) {
		in.Include = []string{"reasoning.encrypted_content"}
	}
	for _, t := range req.tools {
		in.Tools = append(in.Tools, responsesTool{Type: "function", function: functionOf(t)})
	}
	for _, m := range req.messages {
		in.Input = append(in.Input, responsesItems(m)...)
	}
	var out struct {
		Status     string
		Error      struct{ Message string }
		Incomplete struct{ Reason string } `json:"incomplete_details"`
		Output     []json.RawMessage
		Usage      struct {
			Input   int         `json:"input_tokens"`
			Details cachedCount `json:"input_tokens_details"`
			Output  int         `json:"output_tokens"`
		}
	}
	if err := b.post(ctx, in, &out); err != nil {
		return reply{}, err
	}

	r := reply{
		reason: cmp.Or(out.Incomplete.Reason, out.Status), cutOff: out.Incomplete.Reason == "max_output_tokens", declined: out.Incomplete.Reason == "content_filter",
		usage: results.Usage{InputTokens: out.Usage.Input, CachedTokens: out.Usage.Details.Cached, OutputTokens: out.Usage.Output},
	}
	if out.Error.Message != "" {
		return r, &refusal{http.StatusBadGateway, out.Error.Message, -1}
	}
	r.responses = out.Output
	for _, raw := range out.Output {
		var item struct {
			Type, Name, Arguments string
			CallID                string `json:"call_id"`
			Content               []struct{ Type, Text, Refusal string }
		}
		_ = json.Unmarshal(raw, &item) // items of other kinds reuse its names with other types
		if item.Type == "function_call" {
			r.calls = append(r.calls, call{id: item.CallID, name: item.Name, args: json.RawMessage(item.Arguments)})
		}
		for _, part := range item.Content {
			switch part.Type {
			case "output_text":
				r.text += part.Text
			case "refusal":
				r.declined, r.reason = true, part.Refusal
			}
		}
	}
	return r, nil
}

type cachedCount struct {
	Cached int `json:"cached_tokens"`
}

func responsesItems(m message) []json.RawMessage {
	if m.responses != nil {
		return m.responses
	}
	content := encode(m.text)
	if m.image != nil {
		content = encode([]responsesPart{{Type: "input_text", Text: m.text}, {Type: "input_image", ImageURL: toolserver.DataURL(m.image), Detail: "auto"}})
	}
	item := responsesItem{Role: string(m.role), Content: content}
	if m.role == tool {
		item = responsesItem{Type: "function_call_output", CallID: m.answers.id, Output: content}
	}
	return []json.RawMessage{encode(item)}
}
