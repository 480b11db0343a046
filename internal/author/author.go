// Package author turns flows into spec files, keeping only the tests that
// replay with no model and can fail.
package author

import (
	"context"
	"errors"

	"github.com/openqa-go/openqa/internal/explore"
	"github.com/openqa-go/openqa/internal/runlog"
	"github.com/openqa-go/openqa/internal/settings"
)

// Options adapt Generate and Write.
type Options struct {
	explore.Options
	OnRun  func(runlog.Event)
	OnTest func(Test)
}

// A Test is what became of a flow.
type Test struct {
	Flow explore.Flow `json:"flow"`
	File string       `json:"file"`
	Kept bool         `json:"kept"`
	Why  string       `json:"why,omitempty"`
}

// A File is a spec.
type File struct {
	Path   string `json:"path"`
	Edited bool   `json:"edited,omitempty"`
	Source string `json:"source,omitempty"`
}

// A Result is what was found and written.
type Result struct {
	*explore.Result
	Tests []Test `json:"tests"`
	Files []File `json:"files"`
}

// Generate explores an app and writes its specs.
func Generate(context.Context, *settings.Settings, Options) (*Result, error) {
	return nil, errors.ErrUnsupported
}

// Write writes one spec from a description.
func Write(context.Context, *settings.Settings, string, Options) (*Result, error) {
	return nil, errors.ErrUnsupported
}
