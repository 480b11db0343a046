package provider

import (
	"context"
	"encoding/json"
	"sync/atomic"
	"time"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/model/toolserver"
)

// A Connection is the outcome of Test.
type Connection struct {
	Model   string
	Program string // the path of the program that ran it
	Took    time.Duration
	Usage   results.Usage
}

// Test checks that s.Model can be reached and can call a tool, with one small
// prompt that holds nothing of the project. Its error says what to do.
func Test(ctx context.Context, s *settings.Settings) (c Connection, err error) {
	if c.Model = s.Model; s.Model == "" {
		return c, NoModel()
	}
	p, err := newBuiltin(s)
	if err != nil {
		return c, err
	}
	defer func() { _ = p.Close() }()
	if c.Program, err = Locate(s, p.model); err != nil {
		return c, err
	}
	server, err := toolserver.Start()
	if err != nil {
		return c, err
	}
	defer func() { _ = server.Close() }()
	var called atomic.Bool
	server.SetTools([]toolserver.Tool{{Name: "ping", Description: "Confirms the connection.", Call: func(context.Context, json.RawMessage) toolserver.Result {
		called.Store(true)
		return toolserver.Result{Text: "pong", Final: true}
	}}})

	start := time.Now()
	resp, err := p.Run(ctx, Request{System: "You answer by calling tools.", Prompt: "Call the ping tool.", MCPURL: server.URL, MCPToken: server.Token, MaxTurns: 2})
	c.Took, c.Usage = time.Since(start), resp.Usage
	if err == nil && !called.Load() {
		err = fault.New(fault.Model, "%s answered, but did not call the tool that it was asked to: %.200q", s.Model, resp.Text).
			WithHint("name a model that can call tools; llama-server needs --jinja and a chat template with tools")
	}
	return c, err
}
