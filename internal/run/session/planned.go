package session

import (
	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/english/grammar"
	"github.com/openqa-go/openqa/internal/english/grounding"
	"github.com/openqa-go/openqa/internal/english/wording"
	"github.com/openqa-go/openqa/internal/run/recording"
)

// Planned returns the Plan that a step in English would run with no model,
// without a page. acted says that an earlier step of its scope changed the page.
func Planned(store *recording.Store, values *placeholder.Values, step Step, acted bool) (plan.Plan, error) {
	text := step.Key.Step
	if step.Said == wording.Unsaid && acted && grammar.StatesLocation(text) {
		step.Said = wording.SaidCheck
	}
	r := &run{Session: &Session{opts: Options{Store: store}}, step: step, values: values.With(step.Params)}
	r.words = grounding.Read(text, step.Said, r.values)
	r.parse(text, step.Said)
	if err := r.choosePlan(); err != nil {
		return nil, err
	}
	if r.entry.Plan == nil {
		return nil, fault.New(fault.Unresolved, "the step has no recording, and the grammar does not take it: run it once with a model")
	}
	return r.entry.Plan, nil
}
