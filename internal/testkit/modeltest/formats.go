package modeltest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
)

// content is a string or a list of blocks, as Anthropic and OpenAI take it.
type content []block

type block struct {
	Type, Text, ID string
	ToolUseID      string `json:"tool_use_id"`
	Content        content
}

func (c *content) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) == nil {
		*c = content{{Type: "text", Text: text}}
		return nil
	}
	return json.Unmarshal(data, (*[]block)(c))
}

func (c content) message(role string) Message {
	m := Message{Role: role}
	for _, b := range c {
		m.Text += b.Text
		if strings.Contains(b.Type, "image") {
			m.Images++
		}
	}
	return m
}

// add notes a message, unless it held nothing but tool results.
func (r *Request) add(m Message) {
	switch {
	case m.Role == "system" || m.Role == "developer":
		r.System += m.Text
	case m.Role == "assistant" || m.Text != "" || m.Images > 0:
		r.Messages = append(r.Messages, m)
	}
}

func readAnthropic(r *Request) error {
	var body struct {
		Stream   bool
		System   content
		Tools    []struct{ Name string }
		Messages []struct {
			Role    string
			Content content
		}
	}
	err := json.Unmarshal(r.Body, &body)
	r.stream, r.System = body.Stream, body.System.message("").Text
	for _, tool := range body.Tools {
		r.Tools = append(r.Tools, tool.Name)
	}
	for _, m := range body.Messages {
		if len(m.Content) == 0 && m.Role != "system" {
			return errors.New("messages must have content")
		}
		for _, b := range m.Content {
			switch {
			case b.Type == "tool_use":
				r.calls = append(r.calls, b.ID)
			case b.Type == "tool_result":
				err = errors.Join(err, r.answer(b.ToolUseID, b.Content.message("")))
			case b.Type == "text" && strings.TrimSpace(b.Text) == "":
				return errors.New("text content blocks must contain non-whitespace text")
			}
		}
		r.add(m.Content.message(m.Role))
	}
	return err
}

func writeAnthropic(w http.ResponseWriter, r Request, reply Reply) {
	blocks, stop := []Args{}, "end_turn"
	if reply.Blank {
		blocks = append(blocks, Args{"type": "text", "text": "\n\n"})
	}
	if reply.Text != "" {
		blocks = append(blocks, Args{"type": "text", "text": reply.Text})
	}
	for i, call := range reply.Calls {
		blocks, stop = append(blocks, Args{"type": "tool_use", "id": callID(r, i), "name": call.Name, "input": encode(call.Args)}), "tool_use"
	}
	if reply.CutOff {
		stop = "max_tokens"
	}
	stop = cmp.Or(reply.Stop, stop)
	usage := Args{"input_tokens": inputTokens - cachedTokens, "cache_read_input_tokens": cachedTokens, "output_tokens": outputTokens}
	message := Args{"id": fmt.Sprint("msg_", r.N), "type": "message", "role": "assistant", "model": "scripted", "content": blocks, "stop_reason": stop, "usage": usage}
	if !r.stream {
		send(w, message)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	event := func(kind string, body Args) {
		body["type"] = kind
		_, _ = fmt.Fprintf(w, "event: %s\ndata: %s\n\n", kind, encode(body))
	}
	message["content"], message["stop_reason"], usage["output_tokens"] = []Args{}, nil, 1
	event("message_start", Args{"message": message})
	for i, b := range blocks {
		delta := Args{"type": "text_delta", "text": b["text"]}
		if input, ok := b["input"].(json.RawMessage); ok {
			delta, b["input"] = Args{"type": "input_json_delta", "partial_json": string(input)}, Args{}
		} else {
			b["text"] = ""
		}
		event("content_block_start", Args{"index": i, "content_block": b})
		event("content_block_delta", Args{"index": i, "delta": delta})
		event("content_block_stop", Args{"index": i})
	}
	event("message_delta", Args{"delta": Args{"stop_reason": stop}, "usage": Args{"output_tokens": outputTokens}})
	event("message_stop", Args{})
}

func readResponses(r *Request) error {
	var body struct {
		Instructions string
		Tools        []struct{ Name string }
		Input        []struct {
			Type, Role      string
			CallID          string `json:"call_id"`
			Content, Output content
		}
	}
	err := json.Unmarshal(r.Body, &body)
	r.System = body.Instructions
	for _, tool := range body.Tools {
		r.Tools = append(r.Tools, tool.Name)
	}
	for _, item := range body.Input {
		switch item.Type {
		case "function_call":
			r.calls = append(r.calls, item.CallID)
		case "function_call_output":
			err = errors.Join(err, r.answer(item.CallID, item.Output.message("")))
		default:
			r.add(item.Content.message(item.Role))
		}
	}
	return err
}

func writeResponses(w http.ResponseWriter, r Request, reply Reply) {
	output := []Args{{"type": "reasoning", "id": fmt.Sprint("rs_", r.N), "summary": []Args{}, "encrypted_content": "sealed-thought"}}
	if reply.Text != "" {
		output = append(output, Args{"type": "message", "id": fmt.Sprint("msg_", r.N), "role": "assistant", "status": "completed",
			"content": []Args{{"type": "output_text", "text": reply.Text, "annotations": []Args{}}}})
	}
	for i, call := range reply.Calls {
		output = append(output, Args{"type": "function_call", "id": "fc_" + callID(r, i), "call_id": callID(r, i), "name": call.Name, "arguments": string(encode(call.Args))})
	}
	body := Args{"id": fmt.Sprint("resp_", r.N), "object": "response", "status": "completed", "output": output,
		"usage": Args{"input_tokens": inputTokens, "input_tokens_details": Args{"cached_tokens": cachedTokens}, "output_tokens": outputTokens}}
	if reply.CutOff || reply.Stop != "" {
		body["status"], body["incomplete_details"] = "incomplete", Args{"reason": cmp.Or(reply.Stop, "max_output_tokens")}
	}
	send(w, body)
}

func readChat(r *Request) error {
	var body struct {
		Tools    []struct{ Function struct{ Name string } }
		Messages []struct {
			Role       string
			Content    content
			ToolCallID string                `json:"tool_call_id"`
			ToolCalls  []struct{ ID string } `json:"tool_calls"`
		}
	}
	err := json.Unmarshal(r.Body, &body)
	for _, tool := range body.Tools {
		r.Tools = append(r.Tools, tool.Function.Name)
	}
	for _, m := range body.Messages {
		for _, call := range m.ToolCalls {
			r.calls = append(r.calls, call.ID)
		}
		if m.Role == "tool" {
			err = errors.Join(err, r.answer(m.ToolCallID, m.Content.message("")))
		} else {
			r.add(m.Content.message(m.Role))
		}
	}
	return err
}

func writeChat(w http.ResponseWriter, r Request, reply Reply) {
	var calls []Args
	stop := "stop"
	for i, call := range reply.Calls {
		calls, stop = append(calls, Args{"type": "function", "id": callID(r, i), "function": Args{"name": call.Name, "arguments": string(encode(call.Args))},
			"extra_content": Args{"google": Args{"thought_signature": "sealed-signature"}}}), "tool_calls"
	}
	if reply.CutOff {
		stop = "length"
	}
	send(w, Args{"id": fmt.Sprint("chat_", r.N), "object": "chat.completion",
		"choices": []Args{{"index": 0, "finish_reason": cmp.Or(reply.Stop, stop), "message": Args{"role": "assistant", "content": reply.Text, "tool_calls": calls,
			"reasoning_content": "plain-thought", "reasoning_details": []Args{{"type": "reasoning.encrypted", "data": "sealed-thought"}}}}},
		"usage": Args{"prompt_tokens": cmp.Or(reply.InputTokens, inputTokens), "prompt_tokens_details": Args{"cached_tokens": cachedTokens}, "completion_tokens": outputTokens}})
}

func readGemini(r *Request) error {
	type turn struct {
		Role  string
		Parts []struct {
			Text                           *string
			ThoughtSignature               string
			InlineData                     *struct{}
			FunctionCall, FunctionResponse *struct {
				Name     string
				Response struct{ Output, Error string }
				Parts    []struct{}
			}
		}
	}
	var body struct {
		SystemInstruction turn
		Contents          []turn
		Tools             []struct{ FunctionDeclarations []struct{ Name string } }
	}
	err := json.Unmarshal(r.Body, &body)
	for _, tool := range body.Tools {
		for _, f := range tool.FunctionDeclarations {
			r.Tools = append(r.Tools, f.Name)
		}
	}
	body.SystemInstruction.Role = "system"
	for _, t := range append(body.Contents, body.SystemInstruction) {
		m := Message{Role: strings.Replace(t.Role, "model", "assistant", 1)}
		for _, p := range t.Parts {
			switch {
			case p.Text != nil:
				m.Text += *p.Text
			case p.InlineData != nil:
				m.Images++
			case p.FunctionCall != nil && p.ThoughtSignature == "":
				return errors.New("a function call lacks its thought signature")
			case p.FunctionCall != nil:
				r.calls = append(r.calls, p.FunctionCall.Name)
			case p.FunctionResponse != nil:
				err = errors.Join(err, r.answer(p.FunctionResponse.Name, Message{Text: p.FunctionResponse.Response.Output + p.FunctionResponse.Response.Error, Images: len(p.FunctionResponse.Parts)}))
			default:
				return errors.New("required oneof field 'data' must have one initialized field")
			}
		}
		r.add(m)
	}
	return err
}

func writeGemini(w http.ResponseWriter, _ Request, reply Reply) {
	parts, stop := []Args{}, cmp.Or(reply.Stop, "STOP")
	if reply.Blank {
		parts = append(parts, Args{"text": ""})
	}
	if reply.Text != "" {
		parts = append(parts, Args{"text": reply.Text})
	}
	for _, call := range reply.Calls {
		parts = append(parts, Args{"functionCall": Args{"name": call.Name, "args": encode(call.Args)}, "thoughtSignature": []byte("sealed-thought")})
	}
	if reply.CutOff {
		stop = "MAX_TOKENS"
	}
	send(w, Args{"candidates": []Args{{"content": Args{"role": "model", "parts": parts}, "finishReason": stop}},
		"usageMetadata": Args{"promptTokenCount": inputTokens, "cachedContentTokenCount": cachedTokens, "candidatesTokenCount": outputTokens}})
}
