package suite

import (
	"context"
	"slices"

	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/secret"
	"github.com/openqa-go/openqa/internal/page/executor"
	"github.com/openqa-go/openqa/internal/run/recording"
)

// atBreakpoint is the skip of an attempt that Options.Breakpoint stopped.
const atBreakpoint = "stopped at a breakpoint"

// heedBreakpoint stops the attempt if c is the step to stop before.
func (a *attempt) heedBreakpoint(c call) {
	if before := a.runner.options.Breakpoint; before != nil && c.phase == "" && !a.stopped {
		own := slices.DeleteFunc(slices.Clone(a.rec.Steps), func(s results.Step) bool { return s.Phase != "" })
		if len(own) == *before {
			a.skip, a.stopped = atBreakpoint, true
		}
	}
}

// handOver gives the page to Options.Pause, if the attempt has stopped for that.
func (a *attempt) handOver(ctx context.Context) {
	if a.options.pause && ctx.Err() == nil && (a.failure != "" || a.skip == atBreakpoint) {
		a.open(ctx)
		a.session.OpenEnd()
		a.runner.options.Pause(ctx, &Paused{a})
	}
}

// A Paused is a test that has stopped before its teardown, and takes further
// steps that have no bearing on its result. It serves one goroutine at a time.
type Paused struct{ attempt *attempt }

// Test returns the test, with its steps so far.
func (p *Paused) Test() results.Test { return p.attempt.rec.Test }

// Executor returns what drives the page.
func (p *Paused) Executor() *executor.Executor { return p.attempt.session.Executor() }

// Secrets returns the project's secrets, and those that the test has met.
func (p *Paused) Secrets() *secret.Redactor { return p.attempt.rec.secrets }

// Values returns what the test's placeholders stand for.
func (p *Paused) Values() *placeholder.Values { return p.attempt.values }

// Run runs a step, with the test's whole timeout, as if it stood in a test
// called scope. trusted, if set, limits the addresses that it may open or give
// a secret to. Nothing is recorded: what was worked out is returned.
func (p *Paused) Run(ctx context.Context, scope string, step Step, trusted func(url string) bool) (results.Step, recording.Entry) {
	a := p.attempt
	calls := newScope(a.rec.File, scope).calls("", "", []Step{step})
	linked := a.chain(calls)[0]
	linked.Trusted = trusted
	a.session.Extend()
	result := a.do(ctx, calls[0], linked)
	if result.Status != results.Passed {
		result.Failure = a.explain(ctx, result.Failure)
	}
	secret.Scrub(a.rec.secrets, &result)
	return result, a.session.Unlearn(linked.Key)
}
