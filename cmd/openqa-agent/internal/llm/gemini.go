package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/openqa-go/openqa/internal/core/results"
)

// geminiBackend speaks Google's generateContent, which caches by itself. It
// sends no temperature, since Gemini may loop below its default.
type geminiBackend struct{ endpoint }

type geminiRequest struct {
	System   *geminiTurn   `json:"systemInstruction,omitempty"`
	Tools    []geminiTools `json:"tools,omitempty"`
	Contents []geminiTurn  `json:"contents"`
	Config   struct {
		MaxOutputTokens int `json:"maxOutputTokens,omitempty"`
	} `json:"generationConfig"`
}

type geminiTools struct {
	Functions []geminiFunction `json:"functionDeclarations"`
}

type geminiFunction struct {
	Name        string             `json:"name"`
	Description string             `json:"description"`
	Parameters  *jsonschema.Schema `json:"parametersJsonSchema"`
}

type geminiTurn struct {
	Role  string       `json:"role"`
	Parts []geminiPart `json:"parts"`
}

type geminiPart struct {
	Text      *string      `json:"text,omitempty"` // an empty one goes back with its signature
	Thought   bool         `json:"thought,omitempty"`
	Signature string       `json:"thoughtSignature,omitempty"`
	Image     *geminiImage `json:"inlineData,omitempty"`
	Call      *geminiCall  `json:"functionCall,omitempty"`
	Result    *geminiCall  `json:"functionResponse,omitempty"`
}

type geminiImage struct {
	Type string `json:"mimeType"`
	Data []byte `json:"data"`
}

// A geminiCall is a call, with Args, or its result.
type geminiCall struct {
	ID       string            `json:"id,omitempty"`
	Name     string            `json:"name"`
	Args     json.RawMessage   `json:"args,omitempty"`
	Response map[string]string `json:"response,omitempty"`
	Parts    []geminiPart      `json:"parts,omitempty"`
}

func (b geminiBackend) complete(ctx context.Context, req request) (reply, error) {
	in := geminiRequest{Contents: geminiContents(req)}
	if req.options.use(outputLimit) {
		in.Config.MaxOutputTokens = maxOutput
	}
	if req.system != "" {
		in.System = &geminiTurn{"user", geminiParts(req.system, nil)}
	}
	var functions []geminiFunction
	for _, t := range req.tools {
		functions = append(functions, geminiFunction{t.Name, t.Description, t.Schema})
	}
	if len(functions) > 0 {
		in.Tools = []geminiTools{{functions}}
	}
	var out struct {
		PromptFeedback struct{ BlockReason string }
		UsageMetadata  struct{ PromptTokenCount, CachedContentTokenCount, CandidatesTokenCount, ThoughtsTokenCount int }
		Candidates     []struct {
			Content      geminiTurn
			FinishReason string
		}
	}
	if err := b.post(ctx, in, &out); err != nil {
		return reply{}, err
	}

	u := out.UsageMetadata
	r := reply{reason: out.PromptFeedback.BlockReason, declined: out.PromptFeedback.BlockReason != "", usage: results.Usage{
		InputTokens: u.PromptTokenCount, CachedTokens: u.CachedContentTokenCount, OutputTokens: u.CandidatesTokenCount + u.ThoughtsTokenCount,
	}}
	if len(out.Candidates) == 0 {
		return r, nil
	}
	switch r.reason = out.Candidates[0].FinishReason; r.reason {
	case "MAX_TOKENS":
		r.cutOff = true
	case "MALFORMED_FUNCTION_CALL", "UNEXPECTED_TOOL_CALL", "MALFORMED_RESPONSE":
		r.garbled = true
		return r, nil
	case "SAFETY", "RECITATION", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII":
		r.declined = true
	}
	for _, part := range out.Candidates[0].Content.Parts {
		text := *cmp.Or(part.Text, new(""))
		switch {
		case part.Call != nil:
			r.calls = append(r.calls, call{id: part.Call.ID, name: part.Call.Name, args: part.Call.Args})
		case text == "" && part.Signature == "": // the API refuses a part with no data
			continue
		case !part.Thought:
			r.text, part.Text = r.text+text, &text
		}
		r.gemini = append(r.gemini, part)
	}
	return r, nil
}

func geminiParts(text string, image []byte) (parts []geminiPart) {
	if text != "" {
		parts = append(parts, geminiPart{Text: &text})
	}
	if image != nil {
		parts = append(parts, geminiPart{Image: &geminiImage{http.DetectContentType(image), image}})
	}
	return parts
}

// geminiContents puts the results of a reply's calls in one turn of their own,
// as Gemini insists. A screenshot goes inside its result or, for the models
// before Gemini 3, in a later turn.
func geminiContents(req request) (out []geminiTurn) {
	var results []geminiPart
	var screenshot []byte
	for i, m := range req.messages {
		switch {
		case m.gemini != nil:
			out = append(out, geminiTurn{"model", m.gemini})
		case m.role == assistant:
			out = append(out, geminiTurn{"model", geminiParts(m.text, nil)})
		case m.role == user:
			out = append(out, geminiTurn{"user", geminiParts(m.text, m.image)})
		default:
			result := &geminiCall{ID: m.answers.id, Name: m.answers.name, Response: map[string]string{"output": m.text}}
			if m.isError {
				result.Response = map[string]string{"error": m.text}
			}
			if m.image != nil && req.options.use(imageInResult) {
				result.Parts = geminiParts("", m.image)
			} else if m.image != nil {
				screenshot = m.image
			}
			results = append(results, geminiPart{Result: result})
			if i+1 < len(req.messages) && req.messages[i+1].role == tool {
				continue
			}
			out, results = append(out, geminiTurn{"user", results}), nil
			if screenshot != nil {
				out, screenshot = append(out, geminiTurn{"model", geminiParts(turnOver.text, nil)}, geminiTurn{"user", geminiParts(imageCaption, screenshot)}), nil
			}
		}
	}
	return out
}
