// Package tools holds the shop's own openqa tools.
package tools

import (
	"context"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/runtime/tool"
)

type seedArgs struct {
	Slug     string `json:"slug" jsonschema:"the plant's name in lower case, such as fern"`
	Quantity int    `json:"quantity"`
}

func init() {
	tool.Register(tool.Info{
		Name:     "seed_basket",
		Category: tool.Action,
		Short:    "Put plants in the basket through the shop's API.",
		UseWhen:  "a step seeds the basket",
		Cues:     []string{"seed"},
	}, seedBasket)
}

func seedBasket(_ context.Context, call *tool.Call, args seedArgs) tool.Outcome {
	address, err := call.URL("/api/basket")
	if err != nil {
		return tool.Critical(tool.NavigationFailed, "%v", err)
	}
	response, err := call.Page.Request().Post(address, playwright.APIRequestContextPostOptions{Data: args})
	if err != nil {
		return tool.Critical(tool.NetworkError, "%v", err)
	}
	if !response.Ok() {
		return tool.Failure("the shop answered %d", response.Status()).WithHints("choose a plant that is in stock")
	}
	return tool.Success("the basket has %d more of %s", args.Quantity, args.Slug)
}
