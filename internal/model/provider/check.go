package provider

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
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

// Test checks that s.Model can be reached and can call a tool, with one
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

	prompt := "Call the ping tool."
	if p.model.Kind.Name == Compatible { // such a server may have a context that no step fits in
		prompt = samplePage() + prompt
	}
	start := time.Now()
	resp, err := p.Run(ctx, Request{System: "You answer by calling tools.", Prompt: prompt, MCPURL: server.URL, MCPToken: server.Token, MaxTurns: 2})
	c.Took, c.Usage = time.Since(start), resp.Usage
	if err == nil && !called.Load() {
		err = fault.New(fault.Model, "%s answered, but did not call the tool that it was asked to: %.200q", s.Model, resp.Text).
			WithHint("name a model that can call tools; llama-server needs --jinja and a chat template with tools")
	}
	return c, err
}

// samplePage returns text of the size of a step's prompt on a large page.
func samplePage() string {
	const size = 26_000
	var b strings.Builder
	for n := 1; b.Len() < size; n++ {
		fmt.Fprintf(&b, "- paragraph: Line %d is only here to show that a whole page fits in the context.\n", n)
	}
	return b.String()
}
