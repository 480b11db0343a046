package session

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/textmatch"
	"github.com/openqa-go/openqa/internal/english/grounding"
	"github.com/openqa-go/openqa/internal/page/executor"
	"github.com/openqa-go/openqa/internal/run/agent"
	"github.com/openqa-go/openqa/runtime/tool"
)

// runTool runs a `tool:` step.
func runTool(ctx context.Context, r *stepRun) error {
	p := &player{stepRun: r}
	p.Words = grounding.Unread(r.step.Key.Step, r.step.Declared, r.values)
	p.Entry.Plan = plan.Plan{{Kind: plan.Tool, Name: r.step.Tool, Value: r.step.With}}
	r.result.Plan = p.Entry.Plan
	err := p.play(ctx)
	r.result.Via = results.ViaTool
	return err
}

// callTool runs a Tool operation, and turns its outcome into the step's.
func callTool(ctx context.Context, r *stepRun, op plan.Op) (executor.Outcome, error) {
	t := tool.Lookup(op.Name)
	if t == nil {
		return executor.Outcome{}, unknownTool(op.Name)
	}
	if err := r.session.Settle(ctx); err != nil {
		return executor.Outcome{}, err
	}
	if !t.Category.Checks() {
		r.session.exec.BeforeAction(ctx)
	}
	// A tool has a timeout of its own, and may wait for a model; it is charged afterwards.
	host, past, start := &toolHost{run: r}, &r.session.past, time.Now()
	past.outcome = t.Run(ctx, host.call(), op.Value)
	r.session.clock.left -= time.Since(start) - host.close()
	r.result.Notes = append(r.result.Notes, results.Note{Title: t.Name, Text: past.outcome.String()})
	if !t.Category.Checks() {
		past.action, past.acted = &tool.Result{Name: t.Name, Outcome: past.outcome}, true
	}
	switch past.outcome.Status {
	case tool.StatusSuccess:
		if t.Category.Checks() {
			r.result.Checks++
		}
	case tool.StatusWarning:
		r.warn(t.Name + ": " + past.outcome.String())
	case tool.StatusCannotVerify:
		r.result.Unverified = t.Name + ": " + past.outcome.String()
	default:
		return executor.Outcome{}, toolFailure(ctx, t, past.outcome)
	}
	return executor.Outcome{Op: op}, nil
}

func toolFailure(ctx context.Context, t *tool.Tool, o tool.Outcome) error {
	if ctx.Err() != nil {
		return fault.From(context.Cause(ctx), fault.Interrupted)
	}
	hints := o.Hints
	o.Hints = nil
	f := fault.New(fault.ToolFailed, "%s: %s", t.Name, o)
	if f.Hint = strings.Join(hints, "; "); o.Status == tool.StatusCritical {
		f.Type, f.Critical = o.Type, true
	}
	return f
}

func unknownTool(name string) error {
	var names []string
	for _, t := range tool.All() {
		names = append(names, t.Name)
	}
	f := fault.New(fault.Invalid, "no tool is registered as %q", name)
	f.Candidates = textmatch.Nearest(names, name, 3)
	return f.WithHint("`openqa tools` lists them; your own must be in the package of the spec's `fixtureFile`")
}

// offeredTools returns the tools that the agent may choose for the step.
func offeredTools(r *stepRun) []agent.Tool {
	var offered []agent.Tool
	for _, t := range tool.All() {
		allowed := r.session.opts.Settings.Tools == nil || slices.Contains(r.session.opts.Settings.Tools, t.Name)
		cued := len(t.Cues) == 0 || slices.ContainsFunc(t.Cues, func(cue string) bool { return textmatch.Mentions(r.step.Key.Step, cue) })
		if !allowed || !cued || t.Missing(r.session.env) != nil {
			continue
		}
		offered = append(offered, agent.Tool{
			Name: t.Name, Description: describe(t.Info), Schema: t.Schema, Checks: t.Category.Checks(), Validate: t.Validate,
			Call: func(ctx context.Context, op plan.Op) (string, bool, error) {
				_, err := callTool(ctx, r, op)
				outcome := r.session.past.outcome
				return outcome.String(), outcome.Status != tool.StatusWarning || !t.Category.Checks(), err
			},
		})
	}
	return offered
}

func describe(info tool.Info) string {
	text := strings.TrimSpace(info.Short + " " + info.Long)
	for _, part := range [][2]string{{"Use when", info.UseWhen}, {"Do not use when", info.DontUseWhen}, {"For steps like", strings.Join(info.Examples, "; ")}} {
		if part[1] != "" {
			text += fmt.Sprintf("\n%s: %s", part[0], part[1])
		}
	}
	return text
}

func (s *Session) env(name string) string {
	value, _ := s.opts.Settings.Lookup(name)
	return value
}
