package llm

import (
	"cmp"
	"context"
	"os"
	"strings"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/model/provider"
	"github.com/openqa-go/openqa/internal/model/toolserver"
)

// maxOutput is the most tokens that a reply may have, reasoning included.
const maxOutput = 32000

// reminder is added to a prompt that got an empty reply, which the same words would get again.
const reminder = "\n\nYour last reply was empty. Answer by calling a tool."

// A backend makes one request in a service's format.
type backend interface {
	complete(ctx context.Context, req request) (reply, error)
}

type request struct {
	system   string
	tools    []toolserver.Tool
	messages []message
	options  *options
}

type reply struct {
	message
	usage  results.Usage // Requests aside
	reason string        // why it ended, in the service's words

	cutOff   bool
	declined bool // the model or a filter would not answer
	garbled  bool // the service could not read the model's call
}

// An agent is the state of one process, which serves one model.
type agent struct {
	model         provider.Model
	backend       backend
	options       options
	conversations []*conversation // the last used is last
}

func (a *agent) connect(ctx context.Context, name string) (err error) {
	if a.backend != nil && a.model.String() == name {
		return nil
	}
	*a = agent{}
	if a.model, err = provider.ParseModel(name); err != nil {
		return err
	}
	kind, key := a.model.Kind, ""
	for _, name := range kind.Keys {
		key = cmp.Or(key, os.Getenv(name))
	}
	switch {
	case kind.Name == provider.Compatible && os.Getenv(kind.BaseURL) == "":
		return fault.New(fault.Model, "%s needs the address of its server", a.model).
			WithHint("set %s, such as http://localhost:8080/v1 for llama-server, or http://localhost:11434/v1 for Ollama started with OLLAMA_CONTEXT_LENGTH=16384", kind.BaseURL)
	case kind.Name == provider.Compatible:
		a.backend = chatBackend{openAIEndpoint("chat/completions", cmp.Or(key, "none")), a.model.Name}
	case key == "" && (kind.Name != provider.Google || !onVertex()):
		return fault.New(fault.Model, "%s needs a key", a.model).WithHint("set %s, in the environment or in .env", kind.Keys[0])
	case kind.Name == provider.Anthropic:
		a.backend = newAnthropic(a.model.Name)
	case kind.Name == provider.OpenAI:
		a.backend = responsesBackend{openAIEndpoint("responses", key), a.model.Name}
	case kind.Name == provider.Google:
		e, err := googleEndpoint(ctx, a.model.Name, key)
		if err != nil {
			return err
		}
		a.backend = geminiBackend{e}
	default:
		return fault.New(fault.Model, "openqa-agent does not run %s", a.model)
	}
	return nil
}

// run works on job until the model stops calling tools, a result is Final or a
// limit is reached. It tells progress of what has been used so far.
func (a *agent) run(ctx context.Context, job provider.Job, progress func(provider.Response)) (resp provider.Response, err error) {
	if err := a.connect(ctx, job.Model); err != nil {
		return resp, err
	}
	box, err := toolserver.Dial(ctx, job.MCPURL, job.MCPToken)
	if err != nil {
		return resp, err
	}
	defer func() { _ = box.Close() }()
	tools, err := box.Tools(ctx)
	if err != nil {
		return resp, err
	}
	c := a.resume(job.Conversation)
	c.ask(job.Prompt, job.Image)
	resp.Conversation = c.id

	for turn := range job.MaxTurns {
		if job.Exceeds(resp.Usage) {
			return resp, provider.OverBudget()
		}
		r, err := a.complete(ctx, job, tools, c, &resp.Usage)
		progress(resp)
		r.role, r.text = assistant, strings.TrimSpace(r.text)
		empty := r.text == "" && len(r.calls) == 0
		switch {
		case err != nil:
			return resp, err
		case r.declined: // what it wrote before it stopped is not to be used
			return resp, a.model.Declined(r.reason)
		case r.cutOff: // its last call may be only part of what was meant
			return resp, a.model.CutOff()
		case empty && resp.ToolCalls > 0:
			return resp, nil
		case empty && turn == 0 && job.MaxTurns > 1:
			c.ask(job.Prompt+reminder, job.Image)
			continue
		case empty:
			return resp, a.model.Empty(r.reason)
		}
		c.add(r.message)
		resp.Text = cmp.Or(r.text, resp.Text)
		final, err := runCalls(ctx, box, c, r.calls, &resp)
		if final || err != nil || len(r.calls) == 0 {
			return resp, err
		}
		progress(resp)
	}
	resp.OutOfTurns = true
	return resp, nil
}

// runCalls runs a reply's calls in order and gives each a result. Those after
// an error are not run, since the model wrote them expecting success.
func runCalls(ctx context.Context, box toolserver.Toolbox, c *conversation, calls []call, resp *provider.Response) (final bool, err error) {
	skip := ""
	for _, call := range calls {
		result := toolserver.Errorf("Not run: %s.", skip)
		if skip == "" {
			resp.ToolCalls++
			if result, err = box.Call(ctx, call.name, call.args); err != nil {
				result = toolserver.Errorf("%v", err)
			}
			if final = result.Final; final {
				skip = "the request was already answered"
			} else if result.IsError {
				skip = "an earlier call in this reply failed"
			}
		}
		c.add(message{role: tool, answers: call, text: cmp.Or(result.Text, "Done."), image: result.Image, isError: result.IsError})
	}
	return final, err
}
