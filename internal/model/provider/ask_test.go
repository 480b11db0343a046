package provider_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/model/provider"
	"github.com/openqa-go/openqa/internal/testkit/modeltest"
)

type pick struct {
	N int `json:"n" jsonschema:"an even number"`
}

func even(p pick) error {
	if p.N%2 != 0 {
		return errors.New("that is odd")
	}
	return nil
}

func TestAsk(t *testing.T) {
	narrate := func(t *modeltest.Turn) { t.Say("It is 2.") }
	for name, c := range map[string]struct {
		scripts        []modeltest.Script
		want, requests int
		problem        string
	}{
		"at once":        {[]modeltest.Script{modeltest.Submit(pick{2})}, 2, 1, ""},
		"corrected":      {[]modeltest.Script{modeltest.Submit(`{"n":"x"}`, pick{1}, pick{4})}, 4, 3, ""},
		"reminded":       {[]modeltest.Script{narrate, modeltest.Submit(pick{6})}, 6, 2, ""},
		"first stands":   {[]modeltest.Script{func(t *modeltest.Turn) { t.Call("submit", pick{2}); t.Call("submit", pick{8}) }}, 2, 2, ""},
		"only words":     {[]modeltest.Script{narrate}, 0, 3, "never called submit"},
		"always wrong":   {[]modeltest.Script{modeltest.Submit(pick{1}, pick{3}, pick{5}, pick{6})}, 0, 3, "that is odd"},
		"never fits":     {[]modeltest.Script{modeltest.Submit(`{}`)}, 0, 3, "invalid arguments"},
		"provider fails": {[]modeltest.Script{func(t *modeltest.Turn) { t.Fail(fault.New(fault.Model, "no key")) }}, 0, 1, "no key"},
	} {
		t.Run(name, func(t *testing.T) {
			got, usage, err := provider.Ask(t.Context(), modeltest.New(c.scripts...), provider.Question{Prompt: "Pick."}, even)
			if got.N != c.want || usage.Requests != c.requests {
				t.Errorf("got %d in %d requests, want %d in %d", got.N, usage.Requests, c.want, c.requests)
			}
			if (err != nil) != (c.problem != "") || err != nil && !strings.Contains(err.Error(), c.problem) {
				t.Errorf("got the error %v, want %q", err, c.problem)
			}
		})
	}
}

func TestListWithAnImage(t *testing.T) {
	model := modeltest.New(modeltest.Submit(`{"answer":["a","b"]}`))
	got, _, err := provider.Ask[[]string](t.Context(), model, provider.Question{Prompt: "List.", Image: []byte("png")}, nil)
	if err != nil || !slices.Equal(got, []string{"a", "b"}) || string(model.Requests()[0].Image) != "png" {
		t.Errorf("got %q, %v from %+v", got, err, model.Requests())
	}
}

func TestAskWithNoModel(t *testing.T) {
	if _, _, err := provider.Ask(t.Context(), nil, provider.Question{}, even); !fault.Is(err, fault.Model) {
		t.Errorf("got %v", err)
	}
}
