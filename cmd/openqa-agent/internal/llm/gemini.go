package llm

import (
	"context"
	"encoding/json"
	"net/http"

	"google.golang.org/genai"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/results"
)

// geminiBackend speaks Google's generateContent, which caches by itself.
type geminiBackend struct {
	client *genai.Client
	model  string
}

// newGemini uses Vertex AI's own credentials if key is empty.
func newGemini(ctx context.Context, model, key string) (backend, error) {
	config := &genai.ClientConfig{APIKey: key, HTTPOptions: genai.HTTPOptions{RetryOptions: &genai.HTTPRetryOptions{Attempts: new(int32(1))}}}
	if key != "" {
		config.HTTPClient = &http.Client{}
	}
	client, err := genai.NewClient(ctx, config)
	if err != nil {
		return nil, fault.New(fault.Model, "set up Google's client: %.300v", err).
			WithHint("set GEMINI_API_KEY or, for Vertex AI, GOOGLE_CLOUD_PROJECT and GOOGLE_CLOUD_LOCATION")
	}
	// For Vertex AI the SDK made this client, which adds the credentials.
	if hc := client.ClientConfig().HTTPClient; hc.Transport == nil {
		hc.Transport = refusing{http.DefaultTransport}
	} else {
		hc.Transport = refusing{hc.Transport}
	}
	return geminiBackend{client, model}, nil
}

func (b geminiBackend) complete(ctx context.Context, req request) (reply, error) {
	config := &genai.GenerateContentConfig{MaxOutputTokens: maxOutput}
	if req.system != "" {
		config.SystemInstruction = genai.NewContentFromText(req.system, genai.RoleUser)
	}
	if req.options.use("temperature") {
		config.Temperature = new(float32(0))
	}
	var functions []*genai.FunctionDeclaration
	for _, t := range req.tools {
		functions = append(functions, &genai.FunctionDeclaration{Name: t.Name, Description: t.Description, ParametersJsonSchema: t.Schema})
	}
	if len(functions) > 0 {
		config.Tools = []*genai.Tool{{FunctionDeclarations: functions}}
	}
	out, err := b.client.Models.GenerateContent(ctx, b.model, geminiContents(req.messages), config)
	if err != nil {
		return reply{}, err
	}

	var r reply
	if u := out.UsageMetadata; u != nil {
		r.usage = results.Usage{
			InputTokens: int(u.PromptTokenCount), CachedTokens: int(u.CachedContentTokenCount), OutputTokens: int(u.CandidatesTokenCount + u.ThoughtsTokenCount),
		}
	}
	if out.PromptFeedback != nil {
		r.reason = string(out.PromptFeedback.BlockReason)
	}
	if len(out.Candidates) == 0 {
		return r, nil
	}
	candidate := out.Candidates[0]
	r.reason, r.cutOff = string(candidate.FinishReason), candidate.FinishReason == genai.FinishReasonMaxTokens
	if candidate.Content == nil {
		return r, nil
	}
	r.native = candidate.Content // with the signatures of its thoughts
	for _, part := range candidate.Content.Parts {
		if f := part.FunctionCall; f != nil {
			args, _ := json.Marshal(f.Args) // they were read from JSON
			r.calls = append(r.calls, call{f.ID, f.Name, args})
		} else if !part.Thought {
			r.text += part.Text
		}
	}
	return r, nil
}

// geminiContents puts the results of a reply's calls in one turn of their own,
// as Gemini insists, and any screenshot in the next.
func geminiContents(messages []message) (out []*genai.Content) {
	var answers, others []*genai.Part
	flush := func() {
		for _, parts := range [][]*genai.Part{answers, others} {
			if len(parts) > 0 {
				out = append(out, genai.NewContentFromParts(parts, genai.RoleUser))
			}
		}
		answers, others = nil, nil
	}
	for _, m := range messages {
		switch m.role {
		case assistant:
			flush()
			out = append(out, m.native.(*genai.Content))
		case tool:
			response := map[string]any{"output": m.text}
			if m.isError {
				response = map[string]any{"error": m.text}
			}
			answers = append(answers, &genai.Part{FunctionResponse: &genai.FunctionResponse{ID: m.answers.id, Name: m.answers.name, Response: response}})
		case user:
			others = append(others, genai.NewPartFromText(m.text))
		}
		if m.image != nil {
			others = append(others, genai.NewPartFromBytes(m.image, http.DetectContentType(m.image)))
		}
	}
	flush()
	return out
}
