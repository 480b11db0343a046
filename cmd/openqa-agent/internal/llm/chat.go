package llm

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/model/toolserver"
)

// chatOutput stops a small model that runs on, well within a small context.
const chatOutput = 4096

// chatBackend speaks Chat Completions, to servers that often run small models.
type chatBackend struct {
	endpoint
	model string
}

type chatRequest struct {
	Model    string        `json:"model"`
	Messages []chatMessage `json:"messages"`
	Tools    []chatTool    `json:"tools,omitempty"`

	Temperature     *float64        `json:"temperature,omitempty"`
	MaxTokens       int             `json:"max_tokens,omitempty"`
	ToolChoice      string          `json:"tool_choice,omitempty"`
	TemplateOptions map[string]bool `json:"chat_template_kwargs,omitempty"`
	ReasoningEffort string          `json:"reasoning_effort,omitempty"`
}

type chatTool struct {
	Type     string   `json:"type"`
	Function function `json:"function"`
}

type chatMessage struct {
	Role       role            `json:"role"`
	Content    json.RawMessage `json:"content"` // a text, or a list of parts
	ToolCalls  []chatCall      `json:"tool_calls,omitempty"`
	ToolCallID string          `json:"tool_call_id,omitempty"`
	chatReasoning
}

// chatReasoning is what DeepSeek and OpenRouter want back with a reply.
type chatReasoning struct {
	Text    *string           `json:"reasoning_content,omitempty"`
	Details []json.RawMessage `json:"reasoning_details,omitempty"`
}

type chatCall struct {
	Type     string `json:"type"`
	ID       string `json:"id"`
	Function struct {
		Name      string          `json:"name"`
		Arguments json.RawMessage `json:"arguments"` // JSON in a string
	} `json:"function"`
	Extra json.RawMessage `json:"extra_content,omitempty"`
}

type chatPart struct {
	Type     string            `json:"type"`
	Text     string            `json:"text,omitempty"`
	ImageURL map[string]string `json:"image_url,omitempty"`
}

func (b chatBackend) request(req request) chatRequest {
	in := chatRequest{Model: b.model, Messages: chatMessages(req)}
	for _, t := range req.tools {
		in.Tools = append(in.Tools, chatTool{"function", functionOf(t)})
	}
	if req.options.use(temperature) {
		in.Temperature = new(0.0)
	}
	if req.options.use(outputLimit) {
		in.MaxTokens = chatOutput
	}
	if req.options.use(toolChoice) { // every prompt ends in a tool call
		in.ToolChoice = "required"
	}
	if req.options.use(templateOptions) { // llama.cpp and vLLM
		in.TemplateOptions = map[string]bool{"enable_thinking": false}
	}
	if req.options.use(reasoningEffort) { // Ollama
		in.ReasoningEffort = "none"
	}
	return in
}

func (b chatBackend) complete(ctx context.Context, req request) (reply, error) {
	var out struct {
		Error   json.RawMessage // some gateways fail with status 200
		Choices []struct {
			Message      chatMessage
			FinishReason string `json:"finish_reason"`
		}
		Usage struct {
			Input   int         `json:"prompt_tokens"`
			Details cachedCount `json:"prompt_tokens_details"`
			Output  int         `json:"completion_tokens"`
		}
	}
	if err := b.post(ctx, b.request(req), &out); err != nil {
		return reply{}, err
	}
	r := reply{reason: string(out.Error), usage: results.Usage{InputTokens: out.Usage.Input, CachedTokens: out.Usage.Details.Cached, OutputTokens: out.Usage.Output}}
	if err := checkReadWhole(req, out.Usage.Input); err != nil || len(out.Choices) == 0 {
		return r, err
	}
	m := out.Choices[0].Message
	r.text, r.reason, r.reasoning = withoutThinking(chatText(m.Content)), out.Choices[0].FinishReason, m.chatReasoning
	r.cutOff, r.declined = r.reason == "length", r.reason == "content_filter"
	for _, c := range m.ToolCalls {
		args := c.Function.Arguments
		if !isObject(args) {
			args = json.RawMessage(chatText(args))
		}
		r.calls = append(r.calls, call{c.ID, c.Function.Name, args, c.Extra})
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

// checkReadWhole notices a server that cut the prompt to fit its context and
// said nothing, as Ollama does: it counts too few tokens for the text.
func checkReadWhole(req request, tokens int) error {
	const (
		mostBytesPerToken = 6
		leastContext      = 1024 // a lower count is not that of a full context
	)
	size := len(req.system)
	for _, t := range req.tools { // schemas aside, which some templates shorten
		size += len(t.Name) + len(t.Description)
	}
	for _, m := range req.messages {
		size += len(m.text)
	}
	if tokens < leastContext || tokens >= size/mostBytesPerToken {
		return nil
	}
	return &refusal{http.StatusRequestEntityTooLarge, fmt.Sprintf("the server read only %d tokens of %d bytes, and dropped the rest", tokens, size), -1}
}

// chatText returns the words of a text or of a list of parts.
func chatText(content json.RawMessage) (text string) {
	var parts []chatPart
	if json.Unmarshal(content, &text) != nil && json.Unmarshal(content, &parts) == nil {
		for _, part := range parts {
			text += part.Text
		}
	}
	return text
}

func chatMessages(req request) []chatMessage {
	out := []chatMessage{{Role: "system", Content: encode(req.system)}}
	var screenshot []byte // a tool's result cannot hold one, so it follows the results
	for i, m := range req.messages {
		switch m.role {
		case user:
			out = append(out, chatPrompt(m.text, m.image))
		case assistant:
			out = append(out, chatReply(m, req.options))
		case tool:
			// A model that cannot see may do without a screenshot, but not
			// without the image that a question is about.
			if m.image != nil && req.options.use(screenshots) {
				screenshot = m.image
			} else if m.image != nil {
				m.text += "\n(This model cannot be shown images; use the snapshot.)"
			}
			out = append(out, chatMessage{Role: tool, Content: encode(m.text), ToolCallID: m.answers.id})
			if screenshot != nil && (i+1 == len(req.messages) || req.messages[i+1].role != tool) {
				out, screenshot = append(out, chatReply(turnOver, req.options), chatPrompt(imageCaption, screenshot)), nil
			}
		}
	}
	return out
}

func chatPrompt(text string, image []byte) chatMessage {
	if image == nil {
		return chatMessage{Role: user, Content: encode(text)}
	}
	return chatMessage{Role: user, Content: encode([]chatPart{
		{Type: "text", Text: text}, {Type: "image_url", ImageURL: map[string]string{"url": toolserver.DataURL(image)}},
	})}
}

func chatReply(m message, o *options) chatMessage {
	out := chatMessage{Role: assistant, Content: encode(m.text)}
	if (m.reasoning.Text != nil || m.reasoning.Details != nil) && o.use(pastReasoning) {
		out.chatReasoning = m.reasoning
	}
	for _, c := range m.calls {
		if !isObject(c.args) { // servers parse the history, and would refuse all of it
			c.args = json.RawMessage("{}")
		}
		sent := chatCall{Type: "function", ID: c.id}
		sent.Function.Name, sent.Function.Arguments = c.name, encode(string(c.args))
		if isObject(c.extra) && o.use(pastReasoning) {
			sent.Extra = c.extra
		}
		out.ToolCalls = append(out.ToolCalls, sent)
	}
	return out
}
