package explore

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/prose"
	"github.com/openqa-go/openqa/internal/core/textmatch"
	"github.com/openqa-go/openqa/internal/english/grammar"
	"github.com/openqa-go/openqa/internal/english/wording"
	"github.com/openqa-go/openqa/internal/page/executor"
)

const (
	minJourneys, maxJourneys = 3, 7
	maxPlannedSteps          = 15
	maxExpected              = 3

	// tries allows an answer and one repair.
	tries = 2
)

// A proposal is a model's list of flows.
type proposal struct {
	Flows []proposed `json:"flows"`
}

type proposed struct {
	Name     string   `json:"name" jsonschema:"the goal, in a few words"`
	Priority Priority `json:"priority" jsonschema:"critical, high, medium or low"`
	Why      string   `json:"why,omitempty"`
	LoggedIn bool     `json:"loggedIn,omitempty"`
	Steps    []string `json:"steps"`
}

// A review is a model's view of a flow that is under way.
type review struct {
	Status string   `json:"status" jsonschema:"done, more or broken"`
	Steps  []string `json:"steps,omitempty"`
	Expect []string `json:"expect,omitempty"`
	Why    string   `json:"why,omitempty"`
}

const (
	statusDone   = "done"
	statusMore   = "more"
	statusBroken = "broken"
)

// actionsOf vets a model's steps. It leaves out checks, which are only ever
// taken from what a page was seen to show.
func (x *explorer) actionsOf(texts []string) ([]Step, error) {
	var steps []Step
	for _, text := range texts {
		text = prose.Line(text, 300)
		ops, ok := grammar.Parse(text, wording.Undeclared)
		switch {
		case !ok && wording.Read(text, wording.Undeclared).Kind == wording.Check, ok && !slices.ContainsFunc(ops, isAction):
			continue
		case !ok:
			return nil, fmt.Errorf("the step %q is in none of the forms; the nearest is: %s", text, grammar.Nearest(text))
		}
		for _, op := range ops {
			if err := x.vet(op, text); err != nil {
				return nil, fmt.Errorf("the step %q %w", text, err)
			}
		}
		if len(ops) == 1 && ops[0].Kind == plan.Navigate && x.isOwn(ops[0].Value) { // so that the spec follows the base URL
			steps = append(steps, x.goTo(ops[0].Value)...)
		} else {
			steps = append(steps, Step{Text: text})
		}
	}
	if len(steps) == 0 {
		return nil, errors.New("there is no action among the steps")
	}
	return steps, nil
}

func isAction(op plan.Op) bool { return op.Kind.ChangesPage() }

func (x *explorer) vet(op plan.Op, text string) error {
	if !op.Kind.Is(plan.Explores) {
		return errors.New("must be one action, in one of the forms")
	}
	if address, err := executor.Resolve(x.result.BaseURL, op.Value); op.Kind == plan.Navigate && (err != nil || !x.isOwn(address)) {
		return errors.New("leaves the app")
	}
	for _, mark := range placeholder.Find(text) {
		switch name := "{{" + mark.Name + "}}"; {
		case mark.Name == placeholder.Unique, name == userMark && x.username != "":
		case name == passwordMark && x.hasCredentials() && op.Kind == plan.Fill && op.Target != nil && strings.Contains(strings.ToLower(op.Target.Name), "password"):
		default:
			return fmt.Errorf("may not use %s", name)
		}
	}
	return nil
}

// flowOf turns a proposed flow into one whose Steps are still to be tried.
func (x *explorer) flowOf(p proposed) (Flow, error) {
	flow := Flow{
		Name: prose.Line(p.Name, 80), Kind: Journey, Priority: Priority(strings.ToLower(string(p.Priority))),
		Why: prose.Line(x.secrets.Text(p.Why), 200), LoggedIn: p.LoggedIn && x.result.Fixture != nil,
	}
	var err error
	switch {
	case flow.Name == "":
		return flow, errors.New("a flow has no name")
	case !slices.Contains(priorities, flow.Priority):
		err = errors.New("the priority is critical, high, medium or low")
	case len(p.Steps) > maxPlannedSteps:
		err = fmt.Errorf("give at most %d steps", maxPlannedSteps)
	default:
		flow.Steps, err = x.actionsOf(p.Steps)
	}
	if err != nil {
		return flow, fmt.Errorf("%s: %w", flow.Name, err)
	}
	if ops, _ := grammar.Parse(flow.Steps[0].Text, wording.Undeclared); ops[0].Kind != plan.Navigate {
		flow.Steps = append(x.goTo(x.options.URL), flow.Steps...)
	}
	return flow, nil
}

// flowsOf returns the sound flows of p, and what is wrong with it.
func (x *explorer) flowsOf(p proposal) (flows []Flow, err error) {
	for _, one := range p.Flows {
		flow, problem := x.flowOf(one)
		if problem == nil && slices.ContainsFunc(flows, func(f Flow) bool { return f.Name == flow.Name }) {
			problem = fmt.Errorf("two flows are called %q", flow.Name)
		}
		if err = errors.Join(err, problem); problem == nil && len(flows) < maxJourneys {
			flows = append(flows, flow)
		}
	}
	if n := len(p.Flows); n < minJourneys || n > maxJourneys {
		err = errors.Join(err, fmt.Errorf("give %d to %d flows, not %d", minJourneys, maxJourneys, n))
	}
	return flows, err
}

// vetReview says what is wrong with r, given the trial's page.
func (t *trial) vetReview(r review) error {
	switch r.Status {
	case statusMore:
		_, err := t.actionsOf(r.Steps)
		return err
	case statusBroken:
		if strings.TrimSpace(r.Why) == "" {
			return errors.New("say why")
		}
		return nil
	case statusDone:
	default:
		return errors.New("the status is done, more or broken")
	}
	if len(r.Expect) == 0 {
		return errors.New("expect needs a text from the page that proves it")
	}
	shown := strings.Join(t.page.Lines, "\n")
	for _, text := range r.Expect {
		if ok, _ := textmatch.Compare(shown, plan.Shows, text); !ok || len(t.checkTexts([]string{text}, 1)) == 0 {
			return fmt.Errorf("the page does not show %q: copy a text from it", text)
		}
	}
	return nil
}
