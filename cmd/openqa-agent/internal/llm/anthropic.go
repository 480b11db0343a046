package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/openqa-go/openqa/internal/core/results"
)

// The API wants a limit on output. The first is as much as it gives without
// streaming; the second is what its smallest models take.
const anthropicOutput, anthropicLeastOutput = 16000, 4096

// anthropicBackend speaks Anthropic's Messages API.
type anthropicBackend struct {
	endpoint
	model string
}

func newAnthropic(model string) backend {
	e := newEndpoint(cmp.Or(os.Getenv("ANTHROPIC_BASE_URL"), "https://api.anthropic.com"), "v1/messages")
	e.set("Anthropic-Version", "2023-06-01")
	e.set("X-Api-Key", os.Getenv("ANTHROPIC_API_KEY"))
	e.setBearer(os.Getenv("ANTHROPIC_AUTH_TOKEN"))
	e.setFrom("ANTHROPIC_CUSTOM_HEADERS")
	return anthropicBackend{e, model}
}

type anthropicRequest struct {
	Model     string             `json:"model"`
	MaxTokens int                `json:"max_tokens"`
	System    []anthropicBlock   `json:"system,omitempty"`
	Tools     []anthropicTool    `json:"tools,omitempty"`
	Messages  []anthropicMessage `json:"messages"`
}

type anthropicTool struct {
	Name        string             `json:"name"`
	Description string             `json:"description"`
	InputSchema *jsonschema.Schema `json:"input_schema"`
}

type anthropicMessage struct {
	Role    string           `json:"role"`
	Content []anthropicBlock `json:"content"`
}

type anthropicBlock struct {
	Type string `json:"type"`
	Text string `json:"text,omitempty"`

	Source *anthropicImage `json:"source,omitempty"`

	ID    string          `json:"id,omitempty"` // tool_use
	Name  string          `json:"name,omitempty"`
	Input json.RawMessage `json:"input,omitempty"`

	ToolUseID string           `json:"tool_use_id,omitempty"` // tool_result
	Content   []anthropicBlock `json:"content,omitempty"`
	IsError   bool             `json:"is_error,omitempty"`

	Thinking  *string `json:"thinking,omitempty"` // goes back even if it is empty
	Signature string  `json:"signature,omitempty"`
	Data      string  `json:"data,omitempty"` // redacted_thinking

	CacheControl json.RawMessage `json:"cache_control,omitempty"`
}

type anthropicImage struct {
	Type      string `json:"type"`
	MediaType string `json:"media_type"`
	Data      []byte `json:"data"`
}

var cacheMark = json.RawMessage(`{"type":"ephemeral"}`)

func (b anthropicBlock) isThought() bool { return strings.HasSuffix(b.Type, "thinking") }

func (b anthropicBackend) complete(ctx context.Context, req request) (reply, error) {
	in := anthropicRequest{Model: b.model, MaxTokens: anthropicLeastOutput, Messages: anthropicMessages(req)}
	if req.options.use(outputLimit) {
		in.MaxTokens = anthropicOutput
	}
	if req.system != "" { // this mark caches the tools too
		in.System = []anthropicBlock{{Type: "text", Text: req.system, CacheControl: cacheMark}}
	}
	for _, t := range req.tools {
		in.Tools = append(in.Tools, anthropicTool{t.Name, t.Description, t.Schema})
	}
	var out struct {
		Content     []anthropicBlock
		StopReason  string                       `json:"stop_reason"`
		StopDetails struct{ Explanation string } `json:"stop_details"`
		Usage       struct {
			Input   int `json:"input_tokens"`
			Read    int `json:"cache_read_input_tokens"`
			Written int `json:"cache_creation_input_tokens"`
			Output  int `json:"output_tokens"`
		}
	}
	if err := b.post(ctx, in, &out); err != nil {
		return reply{}, err
	}

	u := out.Usage
	r := reply{
		reason: cmp.Or(out.StopDetails.Explanation, out.StopReason), declined: out.StopReason == "refusal",
		cutOff: out.StopReason == "max_tokens" || out.StopReason == "model_context_window_exceeded",
		usage:  results.Usage{InputTokens: u.Input + u.Read + u.Written, CachedTokens: u.Read, OutputTokens: u.Output},
	}
	for _, block := range out.Content {
		r.text += block.Text
		if block.Type == "tool_use" {
			r.calls = append(r.calls, call{id: block.ID, name: block.Name, args: block.Input})
		}
		if block.Type != "text" || strings.TrimSpace(block.Text) != "" { // the API refuses a blank one
			r.anthropic = append(r.anthropic, block)
		}
	}
	return r, nil
}

func anthropicMessages(req request) (out []anthropicMessage) {
	lastSettled := settled(req.messages) - 1
	for i, m := range req.messages {
		blocks := anthropicBlocks(m, req.options)
		if last := &blocks[len(blocks)-1]; i == lastSettled && !last.isThought() {
			last.CacheControl = cacheMark
		}
		switch n := len(out); {
		case m.role == assistant:
			out = append(out, anthropicMessage{"assistant", blocks})
		case n > 0 && out[n-1].Role == "user":
			out[n-1].Content = append(out[n-1].Content, blocks...)
		default:
			out = append(out, anthropicMessage{"user", blocks})
		}
	}
	return out
}

func anthropicBlocks(m message, o *options) []anthropicBlock {
	if m.anthropic != nil {
		// A model may refuse its own thinking once a snapshot before it is gone.
		return slices.DeleteFunc(slices.Clone(m.anthropic), func(b anthropicBlock) bool { return b.isThought() && !o.use(pastThinking) })
	}
	blocks := []anthropicBlock{{Type: "text", Text: m.text}}
	if m.image != nil {
		blocks = slices.Insert(blocks, 0, anthropicBlock{Type: "image", Source: &anthropicImage{"base64", http.DetectContentType(m.image), m.image}})
	}
	if m.role == tool {
		return []anthropicBlock{{Type: "tool_result", ToolUseID: m.answers.id, Content: blocks, IsError: m.isError}}
	}
	return blocks
}
