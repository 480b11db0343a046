package agent

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/toolargs"
	"github.com/openqa-go/openqa/internal/model/toolserver"
)

// A Tool is a registered tool that the model may choose.
type Tool struct {
	Name, Description string
	Schema            *jsonschema.Schema
	Checks            bool // it is a check, and not an action
	Validate          func(with string) error

	// Call returns the outcome in words, and whether it counts toward the step.
	Call func(ctx context.Context, op plan.Op) (said string, counts bool, err error)
}

// toolKind is the task's grounding.Tools.
func (w *work) toolKind(name string) (acts, checks bool) {
	checks = slices.ContainsFunc(w.Tools, func(t Tool) bool { return t.Name == name && t.Checks })
	return !checks, checks
}

func (w *work) customTools() []toolserver.Tool {
	var tools []toolserver.Tool
	for _, t := range w.Tools {
		if t.Checks && w.Step.MayCheck() && !w.Step.Confirms() || !t.Checks && w.Step.MayAct() {
			call := w.serve(t.Name, !t.Checks, func(args json.RawMessage) (toolserver.Result, error) { return w.callCustom(t, args) })
			tools = append(tools, toolserver.Tool{Name: t.Name, Description: t.Description, Schema: t.Schema, Call: call})
		}
	}
	return tools
}

// callCustom holds a tool to the rules of the browser's own: a check must be
// admitted and is final when false, and an action may be tried again.
func (w *work) callCustom(t Tool, with json.RawMessage) (result toolserver.Result, err error) {
	if with, err = toolargs.MapStrings(with, w.text); err != nil {
		return result, err
	}
	op := plan.Op{Kind: plan.Tool, Name: t.Name, Value: string(with)}
	if err := t.Validate(op.Value); err != nil {
		return result, err
	}
	if t.Checks {
		err = w.Step.Admit(op)
	} else {
		err = w.gate(op)
	}
	if err != nil {
		return result, err
	}
	said, counts, err := t.Call(w.ctx, op)
	if err != nil {
		if t.Checks || fault.From(err, fault.ToolFailed).Critical {
			w.end(err)
		}
		return result, err
	}
	switch {
	case !counts:
		return toolserver.Result{Text: said}, nil
	case t.Checks:
		w.keep(op, nil)
		return toolserver.Result{Text: said}, nil
	}
	w.keep(op, nil)
	page, err := w.snapshot(args{})
	return toolserver.Result{Text: said + "\n" + page.Text}, err
}
