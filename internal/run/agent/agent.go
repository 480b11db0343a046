// Package agent has a model work out a step's Plan, with browser tools served
// over MCP. A model first reads the words without the page, and a fresh
// conversation reviews the Plan. Only what the tools saw can pass a step.
package agent

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/secret"
	"github.com/openqa-go/openqa/internal/english/grounding"
	"github.com/openqa-go/openqa/internal/model/provider"
	"github.com/openqa-go/openqa/internal/model/toolserver"
	"github.com/openqa-go/openqa/internal/page/executor"
)

const defaultMaxTurns = 12

// Options configure an Agent.
type Options struct {
	Provider  provider.Provider
	Executor  *executor.Executor
	Secrets   *secret.Redactor
	BaseURL   string
	Variables map[string]string // the variables that any step may use, with their descriptions
	MaxTurns  int

	// Timed runs browser work on the test's clock, which stands still while
	// the model thinks.
	Timed func(ctx context.Context, work func(context.Context) error) error
}

// An Agent is one test's conversation with a model. It serves one goroutine
// at a time, and starts nothing until a step needs it.
type Agent struct {
	opts         Options
	server       *toolserver.Server
	conversation string
	history      []string // the steps that have run
	heard        int      // how many of them the conversation knows of
	readings     map[Words]plan.Reading
}

// New returns an Agent.
func New(opts Options) *Agent {
	opts.MaxTurns = cmp.Or(opts.MaxTurns, defaultMaxTurns)
	return &Agent{opts: opts, readings: map[Words]plan.Reading{}}
}

// Tell notes a step that has run, and whether the agent had a part in it.
func (a *Agent) Tell(step string, itsOwn bool) {
	if a.history = append(a.history, step); itsOwn {
		a.heard = len(a.history)
	}
}

// Reset has the next step start a new conversation.
func (a *Agent) Reset() { a.conversation, a.history, a.heard = "", nil, 0 }

// Close stops serving tools. The browser is left as it is.
func (a *Agent) Close() error {
	if a.server == nil {
		return nil
	}
	server := a.server
	a.server, a.conversation = nil, ""
	return server.Close()
}

// A Task is a step, or a part of one, to work out.
type Task struct {
	Step    *grounding.Step
	Values  *placeholder.Values
	Trusted func(url string) bool

	// Do runs an operation on the test's clock.
	Do func(ctx context.Context, op plan.Op) (executor.Outcome, error)

	// Tools are offered beside the browser's own.
	Tools []Tool

	// Recovering, if set, is an action that failed, and why. The task is then
	// only to clear its way.
	Recovering string

	// Note is added to the prompt: what was tried, or which part is meant.
	Note string

	// Gate, if set, may refuse an action before it touches the page. Its
	// error ends the task.
	Gate func(ctx context.Context, op plan.Op) error

	// Locate, if set, lets the model end the task by pointing at the element
	// that the step calls so. Unless Step has a Reading, it can do nothing else.
	Locate *plan.Target
	Hints  executor.Hints // for the located element's Target
}

// An Answer is what came of a Task, even of one that failed.
type Answer struct {
	Plan     plan.Plan    // the operations that succeeded
	Located  *plan.Target // for Task.Locate
	Evidence Evidence
	Warnings []string
	Cost
}

// Work has the model carry out task. It returns no error only if the
// operations that succeeded are enough for the step's words.
func (a *Agent) Work(ctx context.Context, task Task) (Answer, error) {
	if task.Step.Does(plan.ToAsk) {
		return Answer{}, fault.New(fault.Invalid, "%v", task.Step.Missing(nil, nil))
	}
	if a.server == nil {
		server, err := toolserver.Start()
		if err != nil {
			return Answer{}, fault.New(fault.Model, "the agent's tools cannot be served: %v", err)
		}
		a.server = server
	}
	w := &work{Task: task, agent: a}
	w.ctx, w.stop = context.WithCancel(ctx)
	defer w.stop()
	err := w.run()
	w.answer.Evidence.After = w.content()
	return w.answer, err
}

func (t Task) onlyLocates() bool { return t.Locate != nil && t.Step.Reading == nil }

func (w *work) run() error {
	a := w.agent
	var snapshot string
	release := func(context.Context) {}
	err := a.opts.Timed(w.ctx, func(ctx context.Context) (err error) {
		if snapshot, err = w.look(ctx); err == nil && !w.onlyLocates() && w.Step.MayAct() {
			w.blocked, release, err = a.opts.Executor.Confine(ctx)
		}
		return err
	})
	if err != nil {
		return err
	}
	defer a.opts.Timed(context.WithoutCancel(w.ctx), func(ctx context.Context) error { release(ctx); return nil }) //nolint:errcheck // never fails

	w.answer.Evidence.Before = w.content()
	a.server.OnInvalid(w.onInvalid)
	a.server.SetTools(w.tools())
	reply, err := w.prompt(w.opening(snapshot), a.opts.MaxTurns)
	a.heard = len(a.history)
	if turnsLeft := a.opts.MaxTurns - w.answer.Usage.Requests; err == nil && !w.over() && turnsLeft > 0 {
		reply, err = w.prompt(w.reminder(), turnsLeft)
	}
	return w.verdict(reply, err)
}

// prompt sends one prompt, and returns the model's last words.
func (w *work) prompt(text string, turns int) (string, error) {
	a := w.agent
	text = w.redact(text)
	w.log(results.Turn{Role: "prompt", Text: text})
	response, err := a.opts.Provider.Run(w.ctx, provider.Request{
		System: a.opts.Secrets.Text(a.system()), Prompt: text, MCPURL: a.server.URL, MCPToken: a.server.Token,
		Conversation: a.conversation, MaxTurns: turns,
	})
	a.conversation = cmp.Or(response.Conversation, a.conversation)
	response.Usage.Requests = max(response.Usage.Requests, map[bool]int{true: 1}[err == nil])
	w.mu.Lock()
	w.answer.Usage.Add(response.Usage)
	w.mu.Unlock()
	if response.Text != "" {
		w.log(results.Turn{Role: "reply", Text: response.Text})
	}
	return response.Text, err
}

// verdict closes the task, so that no late call can touch the page, and says
// how it ended.
func (w *work) verdict(reply string, providerErr error) error {
	cause := context.Cause(w.ctx)
	w.stop()
	w.mu.Lock()
	defer w.mu.Unlock()
	ended := w.ended
	w.ended = true
	switch {
	case ended:
		return w.failure
	case cause != nil:
		return fault.From(cause, fault.Interrupted)
	case providerErr != nil:
		return fault.From(providerErr, fault.Model)
	}
	f := fault.New(fault.Unresolved, "the model stopped without finishing the step")
	if w.answer.Usage.Requests >= w.agent.opts.MaxTurns {
		f.Message = fmt.Sprintf("the model did not finish the step in %d turns", w.agent.opts.MaxTurns)
		f.Hint = "split the step, or raise OPENQA_MAX_TURNS"
	}
	f.Actual = cmp.Or(w.lastError, strings.TrimSpace(reply))
	return f
}
