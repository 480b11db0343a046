package provider_test

import (
	"testing"

	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/model/provider"
)

func TestAKeyAloneNamesNoModel(t *testing.T) {
	s := &settings.Settings{Vars: map[string]string{"ANTHROPIC_API_KEY": "dummy"}}
	if p, err := provider.New(s); p != nil || err != nil {
		t.Errorf("got %v, %v; want nil, nil", p, err)
	}
	_, err := provider.Test(t.Context(), s)
	wantFault(t, err, "no model is named", "OPENQA_MODEL")
}

func TestBadSettings(t *testing.T) {
	for model, want := range map[string]string{
		"gpt-5": "PROVIDER/NAME", "openai/": "PROVIDER/NAME", "mistral/large": "openai-compatible", "claude-code/--help": "PROVIDER/NAME",
		"opencode/haiku": "two parts", "openai-compatible/org/model:7b": "OPENQA_MODEL_TIMEOUT",
	} {
		p, err := provider.New(&settings.Settings{Model: model, Vars: map[string]string{"OPENQA_MODEL_TIMEOUT": "soon"}})
		if wantFault(t, err, want); p != nil {
			t.Errorf("%s: got a provider with the error", model)
		}
	}
}
