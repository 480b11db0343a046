// Package provider connects the runtime to a model. Every built-in provider
// is a child process that is given tools over MCP, so that test binaries hold
// no code for a model's service.
package provider

import (
	"context"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/results"
)

// A Provider lets a model work on a prompt with the tools at an MCP address.
// Nothing that it returns decides a verdict. One that is also an io.Closer is
// closed by whoever made it.
type Provider interface {
	// Run returns when the model stops calling tools, a tool's result is
	// final, MaxTurns is reached or ctx ends. The Response counts what was
	// used even when there is an error.
	Run(ctx context.Context, req Request) (Response, error)
}

// A Request is one prompt.
type Request struct {
	System       string // the same throughout a conversation
	Prompt       string
	Image        []byte // a PNG or JPEG that goes with Prompt; may be nil
	MCPURL       string // a streamable HTTP endpoint on loopback
	MCPToken     string // its bearer token
	Conversation string // the conversation to resume; empty starts one
	MaxTurns     int    // the most requests to make of the model
}

// A Response is what came of a Request.
type Response struct {
	Text         string // the model's last words
	ToolCalls    int
	Usage        results.Usage
	Conversation string // may differ from the Request's, if that one was lost
	OutOfTurns   bool   // MaxTurns ended the prompt
}

// NoModel returns the error for a job that needs a model when none is named.
func NoModel() *fault.Error {
	return fault.New(fault.Model, "no model is named").
		WithHint("set OPENQA_MODEL, or `model` in openqa.yaml, to PROVIDER/NAME, such as anthropic/claude-haiku-4-5")
}
