package provider

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/model/toolserver"
)

const (
	instruction = "Give your answer by calling the %s tool. Words outside that call are not read."
	reminder    = "No answer has been accepted. Call the %s tool with your answer."
)

// A Question is what to ask. The caller keeps secrets out of it.
type Question struct {
	System, Prompt string
	Image          []byte // a PNG or JPEG; may be nil
	Tool           string // the name of the tool that takes the answer; "" means "submit"
	Tries          int    // the most answers and requests to allow; 0 means 3
}

// Ask asks p for a T. The tool's schema is inferred from T: `json` tags name
// the fields, `jsonschema` tags describe them, and those without omitempty are
// required. A T that is not a struct or map is submitted as {"answer": T}.
//
// An error from validate, which may be nil, is shown to the model, which can
// try again. The Usage counts even when Ask fails.
func Ask[T any](ctx context.Context, p Provider, q Question, validate func(T) error) (T, results.Usage, error) {
	var (
		zero  T
		usage results.Usage
	)
	if p == nil {
		return zero, usage, NoModel()
	}
	f := &form[T]{name: cmp.Or(q.Tool, "submit"), validate: validate, left: cmp.Or(max(q.Tries, 0), 3)}
	tool, err := f.tool()
	if err != nil {
		return zero, usage, err
	}
	server, err := toolserver.Start()
	if err != nil {
		return zero, usage, err
	}
	defer func() { _ = server.Close() }()
	server.SetTools([]toolserver.Tool{tool})
	server.OnInvalid(func(_ string, result toolserver.Result) {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.problem = result.Text
	})

	req := Request{System: q.System + "\n\n" + fmt.Sprintf(instruction, f.name), Prompt: q.Prompt, Image: q.Image, MCPURL: server.URL, MCPToken: server.Token, MaxTurns: f.left}
	for {
		resp, err := p.Run(ctx, req)
		usage.Add(resp.Usage)
		req.MaxTurns -= max(resp.ToolCalls, 1)

		f.mu.Lock()
		answer, problem, left := f.answer, f.problem, f.left
		f.mu.Unlock()
		switch {
		case answer != nil:
			return *answer, usage, nil
		case err != nil:
			return zero, usage, err
		case left == 0 || req.MaxTurns <= 0:
			problem = cmp.Or(problem, fmt.Sprintf("it never called %s, and said %.200q", f.name, resp.Text))
			return zero, usage, fault.New(fault.Model, "the model gave no usable answer: %s", problem).
				WithHint("try again, or name a more capable model in OPENQA_MODEL")
		case resp.Conversation != "":
			req.Conversation, req.Prompt, req.Image = resp.Conversation, fmt.Sprintf(reminder, f.name), nil
		}
	}
}

// A form takes the model's submissions.
type form[T any] struct {
	name     string
	validate func(T) error
	wrapped  bool // T is submitted as the property "answer"

	mu      sync.Mutex
	left    int // submissions
	answer  *T
	problem string // with the last submission
}

func (f *form[T]) tool() (toolserver.Tool, error) {
	schema, err := jsonschema.For[T](nil)
	if err != nil {
		return toolserver.Tool{}, fmt.Errorf("describe the answer to the model: %w", err)
	}
	if f.wrapped = schema.Type != "object"; f.wrapped {
		schema = &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{"answer": schema}, Required: []string{"answer"}}
	}
	return toolserver.Tool{Name: f.name, Description: "Submit your answer.", Schema: schema, Call: f.submit}, nil
}

func (f *form[T]) submit(_ context.Context, args json.RawMessage) toolserver.Result {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.answer != nil || f.left == 0 {
		return toolserver.Result{Text: "The question is closed.", IsError: true, Final: true}
	}
	f.left--
	var got struct {
		Answer T `json:"answer"`
	}
	var err error
	if f.wrapped {
		err = json.Unmarshal(args, &got)
	} else {
		err = json.Unmarshal(args, &got.Answer)
	}
	if err == nil && f.validate != nil {
		err = f.validate(got.Answer)
	}
	if err != nil {
		f.problem = err.Error()
		return toolserver.Result{Text: "Not accepted: " + f.problem + "\nCorrect it and call " + f.name + " again.", IsError: true, Final: f.left == 0}
	}
	f.answer = &got.Answer
	return toolserver.Result{Text: "Accepted.", Final: true}
}
