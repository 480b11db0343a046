// Package explore finds the flows of a running app that are worth a test. It
// writes no file.
package explore

import (
	"context"
	"errors"

	"github.com/openqa-go/openqa/internal/browser"
	"github.com/openqa-go/openqa/internal/provider"
	"github.com/openqa-go/openqa/internal/results"
	"github.com/openqa-go/openqa/internal/settings"
)

// Options say what to explore. Only URL is required.
type Options struct {
	URL              string
	MaxPages, Depth  int
	Use              string
	StatePath        string
	AllowDestructive bool
	Objective        string
	MaxDynamicSteps  *int
	Provider         provider.Provider
	Pool             *browser.Pool
	OnEvent          func(Event)
}

// A Result is what was found.
type Result struct {
	BaseURL  string        `json:"baseUrl"`
	Flows    []Flow        `json:"flows"`
	Findings []Finding     `json:"findings,omitempty"`
	Notes    []string      `json:"notes,omitempty"`
	Usage    results.Usage `json:"usage,omitzero"`
}

// Run explores the app at o.URL.
func Run(context.Context, *settings.Settings, Options) (*Result, error) {
	return nil, errors.ErrUnsupported
}
