package a

import (
	"testing"

	"github.com/openqa-go/openqa/runtime"
)

func TestShop(t *testing.T) {
	runtime.Run(t, &runtime.Spec{
		File:     "a.spec.yaml",
		Fixtures: []runtime.Fixture{{Name: "visit", File: "shared.yaml", Reuse: true, Setup: []runtime.Step{{Text: "Go to /wait"}}}},
		Tests:    []runtime.Test{{Name: "a", Use: []string{"visit"}, Steps: []runtime.Step{{Text: `I should see "Plants"`}}}},
	})
}
