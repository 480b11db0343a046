package runtime

import (
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/model/provider"
)

type (
	// A Provider lets a model work on a prompt with the tools at an MCP
	// address. Nothing that it returns decides a verdict. Its one method is
	//
	//	Run(ctx context.Context, req Request) (Response, error)
	Provider = provider.Provider

	// A Request is a prompt, the tools' address and a conversation to resume.
	Request = provider.Request

	// A Response is a model's last words, its Usage and the conversation's ID.
	Response = provider.Response

	// Usage is what was asked of a model: requests, tokens and cost.
	Usage = results.Usage
)
