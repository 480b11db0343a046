// Package modeltest holds scripted models for tests: a Provider that runs in
// the test's process and really calls the MCP tools, and loopback servers that
// speak each vendor's wire format.
package modeltest

import (
	"cmp"
	"context"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/model/provider"
	"github.com/openqa-go/openqa/internal/model/toolserver"
)

// Args are a tool's arguments.
type Args = map[string]any

// A Script plays the model for one prompt.
type Script func(*Turn)

// A Provider is a scripted provider.Provider, safe for concurrent use.
type Provider struct {
	Examiner
	scripts []Script

	mu        sync.Mutex
	requests  []provider.Request
	questions []provider.Request
	seen      []string
}

// New returns a Provider that answers its nth prompt with the nth script, and
// any further prompts with the last. Its Examiner takes the agent's two questions.
func New(scripts ...Script) *Provider { return &Provider{scripts: scripts} }

// Submit returns a script that answers an ask.Question with each of answers in
// turn, until one is accepted.
func Submit(answers ...any) Script {
	return func(t *Turn) {
		for _, answer := range answers {
			if t.Call("submit", answer).Final {
				return
			}
		}
	}
}

// Questions returns the prompts so far that asked for a reading or a review.
func (p *Provider) Questions() []provider.Request {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.questions)
}

// Requests returns the other prompts so far.
func (p *Provider) Requests() []provider.Request {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.requests)
}

// Seen returns all the text that the model was shown: system prompts, prompts,
// tools and their results.
func (p *Provider) Seen() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return strings.Join(p.seen, "\n")
}

// Run plays the next script. Each tool call counts as one request of 100
// tokens in and 10 out, and so does a prompt with none.
func (p *Provider) Run(ctx context.Context, req provider.Request) (provider.Response, error) {
	client, err := toolserver.Dial(ctx, req.MCPURL, req.MCPToken)
	if err != nil {
		return provider.Response{}, err
	}
	defer func() { _ = client.Close() }()
	t := &Turn{Request: req, ctx: ctx, client: client, seen: []string{req.Prompt}}
	if t.Tools, err = client.Tools(ctx); err != nil {
		return provider.Response{}, err
	}
	answer, isQuestion := Call{}, false
	if len(t.Tools) == 1 {
		answer, isQuestion = p.answer(t.Tools[0].Name, req.Prompt)
	}
	p.mu.Lock()
	n := len(p.requests)
	if t.N = n; isQuestion {
		p.questions = append(p.questions, req)
	} else {
		p.requests = append(p.requests, req)
	}
	p.mu.Unlock()
	if isQuestion {
		t.Call(answer.Name, answer.Args)
	} else if len(p.scripts) > 0 {
		p.scripts[min(n, len(p.scripts)-1)](t)
	}

	p.mu.Lock()
	defer p.mu.Unlock()
	p.seen = append(append(p.seen, req.System), t.seen...)
	for _, tool := range t.Tools {
		p.seen = append(p.seen, tool.Name, tool.Description, string(encode(tool.Schema)))
	}
	requests := max(t.response.ToolCalls, 1)
	t.response.Usage = results.Usage{Requests: requests, InputTokens: inputTokens * requests, OutputTokens: outputTokens * requests}
	t.response.Conversation = cmp.Or(req.Conversation, "conversation-"+strconv.Itoa(n+1))
	return t.response, cmp.Or(t.err, ctx.Err())
}

// A Turn is a script's view of one prompt.
type Turn struct {
	provider.Request
	N     int // how many prompts came before
	Tools []toolserver.Tool

	ctx      context.Context
	client   *toolserver.Client
	seen     []string
	response provider.Response
	err      error
}

// Context returns the context of the Run.
func (t *Turn) Context() context.Context { return t.ctx }

// Call calls a tool over MCP. Args is a string of JSON, nil, or a value to
// encode. A script may go on calling after a Final result, as an unruly
// provider might, but not beyond MaxTurns.
func (t *Turn) Call(name string, args any) toolserver.Result {
	if t.MaxTurns > 0 && t.response.ToolCalls >= t.MaxTurns {
		t.response.OutOfTurns = true
		return toolserver.Result{Text: "out of turns", IsError: true, Final: true}
	}
	t.response.ToolCalls++
	result, err := t.client.Call(t.ctx, name, encode(args))
	if err != nil {
		t.Fail(err)
		return toolserver.Result{Text: err.Error(), IsError: true, Final: true}
	}
	t.seen = append(t.seen, result.Text)
	return result
}

// Say sets the model's last words.
func (t *Turn) Say(text string) { t.response.Text = text }

// Fail makes Run return err.
func (t *Turn) Fail(err error) { t.err = cmp.Or(t.err, err) }

// Ref returns the ref on the first line that holds text, such as
// `button "Add"`, in the newest prompt or result that has one; else "".
func (t *Turn) Ref(text string) string { return findRef(t.seen, text) }

var refMark = regexp.MustCompile(`\[ref=(\w+)\]`)

func findRef(seen []string, text string) string {
	for _, message := range slices.Backward(seen) {
		for line := range strings.Lines(message) {
			if m := refMark.FindStringSubmatch(line); m != nil && strings.Contains(line, text) {
				return m[1]
			}
		}
	}
	return ""
}

// encode returns v as JSON, taking a string to be JSON already.
func encode(v any) json.RawMessage {
	switch v := v.(type) {
	case nil:
		return json.RawMessage("{}")
	case string:
		return json.RawMessage(v)
	}
	data, err := json.Marshal(v)
	if err != nil {
		panic("modeltest: " + err.Error())
	}
	return data
}
