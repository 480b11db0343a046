package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/english/grounding"
	"github.com/openqa-go/openqa/internal/english/wording"
	"github.com/openqa-go/openqa/internal/model/provider"
)

// maxRead bounds the steps of one question.
const maxRead = 20

const readingPrompt = `You read the steps of a browser test, in any language, before anyone has seen the page. Divide each step into its clauses, in the order in which they are to be done. Whoever carries the step out is then held to them: each clause needs an operation of its own.

Most steps have one clause. Make one for each outcome that the step asks for, and for each member of a list of things to check. A means and its end ("open the menu and choose Print") are one clause. Add nothing that the step does not say.

does:
- act: changes something or goes somewhere. With not, what must be left undone: "without publishing", "except the admin".
- point: only scrolls, hovers or moves the focus.
- check: claims something of the page. A statement is a check, and so is a yes-or-no question.
- remember: notes a value for a later step.
- wait: only lets time pass, or the page come to rest. To wait until something is so is a check, with eventually.
- condition: says when an action has cause ("if there is a banner"). That action is optional.
- ask: wants an answer and claims nothing ("What is the total?").

rule, only where the answer depends on data that the step does not give:
- all: every one of however many items there are ("delete every customer", "all rows are paid"). Not the fields of a form.
- only: there are no others.
- order: a check that something is sorted, or any clause that picks the highest, lowest, cheapest or the like. Not the action of sorting.
- sum: a number of the page against other numbers of the page: a total, an average, a count.
- change: against the value before: "went down", "one more than before", "is unchanged".
- date: a day counted from today.

Leave out every field that does not apply.

Examples:
Book the early train without paying: [{"says": "Book the early train", "does": "act"}, {"says": "without paying", "does": "act", "not": true}]
The board no longer lists "Oslo": [{"says": "The board no longer lists \"Oslo\"", "does": "check", "not": true, "within": "The board", "eventually": true}]
The "Oslo" train is not cancelled: [{"says": "The \"Oslo\" train is not cancelled", "does": "check", "not": true, "within": "The \"Oslo\" train"}]
At least four seats are free: [{"says": "At least four seats are free", "does": "check", "number": 4, "bound": "at_least"}]
The ticket has a code like "XY-12": [{"says": "The ticket has a code like \"XY-12\"", "does": "check", "examples": ["like \"XY-12\""]}]
Dismiss any adverts: [{"says": "any", "does": "condition"}, {"says": "Dismiss any adverts", "does": "act", "optional": true}]`

// Words are a step as its spec has it.
type Words struct {
	Text     string
	Declared wording.Declared
}

// A Cost is what a question to the model came to.
type Cost struct {
	Exchange []results.Turn
	Usage    results.Usage
}

type readings struct {
	Steps []struct {
		Step    int           `json:"step" jsonschema:"its number"`
		Clauses []plan.Clause `json:"clauses"`
	} `json:"steps"`
}

// Read returns the model's Reading of a step. It asks in a fresh conversation
// that is shown no page, so that no page can sway it. The steps in later are
// read in the same request, and cost nothing when their turn comes.
func (a *Agent) Read(ctx context.Context, step Words, later func() []Words) (plan.Reading, Cost, error) {
	if reading := a.readings[step]; reading != nil {
		return reading, Cost{}, nil
	}
	asked, listed := []Words{}, map[Words]bool{}
	var prompt strings.Builder
	for _, w := range append([]Words{step}, later()...) {
		if a.readings[w] == nil && !listed[w] && len(asked) < maxRead {
			asked, listed[w] = append(asked, w), true
			mark := map[wording.Declared]string{wording.DeclaredCheck: " (marked as a check)", wording.DeclaredAction: " (marked as an action)"}[w.Declared]
			fmt.Fprintf(&prompt, "Step %d%s: %s\n", len(asked), mark, a.quote(w.Text))
		}
	}
	question := provider.Question{System: readingPrompt, Prompt: prompt.String(), Tool: "submit_reading"}
	_, cost, err := ask(ctx, a, question, func(answer readings) error {
		var problem error
		for _, s := range answer.Steps {
			if s.Step < 1 || s.Step > len(asked) {
				continue
			}
			// A later step that is misread is asked again in its turn.
			w := asked[s.Step-1]
			if err := grounding.Validate(w.Text, w.Declared, s.Clauses); err == nil {
				a.readings[w] = s.Clauses
			} else if w == step {
				problem = fmt.Errorf("step 1: %w", err)
			}
		}
		if a.readings[step] == nil {
			return cmp.Or(problem, errors.New("step 1 is missing"))
		}
		return nil
	})
	return a.readings[step], cost, err
}

// quote returns a step's text as one line that is fit for the model.
func (a *Agent) quote(step string) string {
	return strings.ReplaceAll(a.opts.Secrets.Except(step).Text(strings.TrimSpace(step)), "\n", " ")
}

// ask puts a question in a conversation of its own.
func ask[T any](ctx context.Context, a *Agent, q provider.Question, validate func(T) error) (T, Cost, error) {
	answer, usage, err := provider.Ask(ctx, a.opts.Provider, q, validate)
	cost := Cost{Usage: usage, Exchange: []results.Turn{{Role: "prompt", Text: q.Prompt}}}
	if err == nil {
		text, _ := json.Marshal(answer) // it came from JSON
		cost.Exchange = append(cost.Exchange, results.Turn{Role: "call", Tool: q.Tool, Text: string(text)})
	}
	return answer, cost, err
}
