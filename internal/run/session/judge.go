package session

import (
	"context"
	"errors"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/model/provider"
	"github.com/openqa-go/openqa/internal/run/agent"
	"github.com/openqa-go/openqa/runtime/tool"
)

type judgement struct {
	Reason  string `json:"reason" jsonschema:"what on the page decides it, in a sentence or two"`
	Verdict string `json:"verdict" jsonschema:"true, false, or unsure if the page does not tell"`
}

// runJudge runs a `judge:` step: the one kind whose verdict is a model's word.
// It is never recorded, since the page must be judged anew each time.
func runJudge(ctx context.Context, r *stepRun) error {
	r.result.Via = results.ViaJudge
	switch s := r.session.opts.Settings; {
	case takesNotes(s): // an export names the step, and needs those after it
		return nil
	case s.Frozen && !s.AllowJudge:
		r.result.Unverified = tool.CannotVerify("a frozen run calls no model for a model-judged step; --allow-judge lets it").String()
		return nil
	case r.session.opts.Provider == nil:
		r.result.Unverified = tool.CannotVerify("a model-judged step needs a model; name one with --model").String()
		return nil
	}
	claim, err := r.values.Fill(r.step.Key.Step)
	if err != nil {
		return err
	}
	if err := r.session.Settle(ctx); err != nil {
		return err
	}
	var snapshot string
	var image []byte
	err = r.timed(ctx, func(ctx context.Context) (err error) {
		if snapshot, err = r.session.exec.Snapshot(ctx); err == nil {
			image, err = r.session.exec.Screenshot(ctx, false)
		}
		return err
	})
	if err != nil {
		return err
	}
	question, whole := agent.Judging(r.session.secrets.Except(r.step.Key.Step).Text(claim), snapshot)
	if question.Image = image; !whole {
		r.warn("the page is too long for the model to read whole, so it judged the first part")
	}
	j, usage, err := provider.Ask(ctx, r.session.opts.Provider, question, func(j judgement) error {
		if j.Verdict != "true" && j.Verdict != "false" && j.Verdict != "unsure" {
			return errors.New(`the verdict must be "true", "false" or "unsure"`)
		}
		return nil
	})
	if r.result.Usage.Add(usage); err != nil {
		return fault.From(err, fault.Model)
	}
	r.result.Notes = append(r.result.Notes, results.Note{Title: "model-judged", Text: j.Reason})
	switch j.Verdict {
	case "true":
		r.result.Checks++
	case "unsure":
		r.result.Unverified = tool.CannotVerify("the model could not judge it: %s", j.Reason).String()
	default:
		return fault.New(fault.ToolFailed, "model-judged to be false: %s", j.Reason)
	}
	return nil
}
