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
	_ "github.com/openqa-go/openqa/internal/run/builtin" // registers the built-in tools
	"github.com/openqa-go/openqa/runtime/tool"
)

// tool runs a `tool:` step.
func (r *run) tool(ctx context.Context) error {
	r.words = grounding.Read(r.step.Key.Step, r.step.Said, r.values)
	r.entry.Plan = plan.Plan{{Kind: plan.Tool, Name: r.step.Tool, Value: r.step.With}}
	r.result.Plan = r.entry.Plan
	err := r.play(ctx)
	r.result.Via = results.ViaTool
	return err
}

// callTool runs a Tool operation, and turns its outcome into the step's.
func (r *run) callTool(ctx context.Context, op plan.Op) (executor.Outcome, error) {
	t := tool.Lookup(op.Name)
	if t == nil {
		return executor.Outcome{}, unknownTool(op.Name)
	}
	if err := r.Settle(ctx); err != nil {
		return executor.Outcome{}, err
	}
	// A tool has a timeout of its own, and may wait for a model; it is charged afterwards.
	host, start := &toolHost{run: r}, time.Now()
	r.outcome = t.Run(ctx, host.call(), op.Value)
	r.clock.left -= time.Since(start) - host.close()
	r.result.Notes = append(r.result.Notes, results.Note{Title: t.Name, Text: r.outcome.String()})
	if !t.Category.Checks() {
		r.last, r.acted = &tool.Result{Name: t.Name, Outcome: r.outcome}, true
	}
	switch r.outcome.Status {
	case tool.StatusSuccess:
		if t.Category.Checks() {
			r.result.Checks++
		}
	case tool.StatusWarning:
		r.warn(t.Name + ": " + r.outcome.String())
	case tool.StatusCannotVerify:
		r.result.Unverified = t.Name + ": " + r.outcome.String()
	default:
		return executor.Outcome{}, toolFailure(ctx, t, r.outcome)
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

func isCheckTool(op plan.Op) bool {
	t := tool.Lookup(op.Name)
	return op.Kind == plan.Tool && t != nil && t.Category.Checks()
}

// tally counts the tool calls of p that act and that check. One that is not
// registered counts as both, so that calling it says what is wrong.
func (r *run) tally(p plan.Plan) (tally grounding.Tally) {
	for _, op := range p {
		if op.Kind == plan.Tool && (isCheckTool(op) || tool.Lookup(op.Name) == nil) {
			tally.Checks++
		}
		if op.Kind == plan.Tool && !isCheckTool(op) {
			tally.Actions++
		}
	}
	return tally
}

// offeredTools returns the tools that the agent may choose for the step.
func (r *run) offeredTools() []agent.Tool {
	var offered []agent.Tool
	for _, t := range tool.All() {
		allowed := r.opts.Settings.Tools == nil || slices.Contains(r.opts.Settings.Tools, t.Name)
		cued := len(t.Cues) == 0 || slices.ContainsFunc(t.Cues, func(cue string) bool { return textmatch.Mentions(r.step.Key.Step, cue) })
		if !allowed || !cued || t.Missing(r.env) != nil {
			continue
		}
		offered = append(offered, agent.Tool{
			Name: t.Name, Description: describe(t.Info), Schema: t.Schema, Checks: t.Category.Checks(), Validate: t.Validate,
			Call: func(ctx context.Context, op plan.Op) (string, bool, error) {
				_, err := r.callTool(ctx, op)
				return r.outcome.String(), r.outcome.Status != tool.StatusWarning || !t.Category.Checks(), err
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

func (r *run) env(name string) string {
	value, _ := r.opts.Settings.Lookup(name)
	return value
}
