package session

import (
	"context"
	"path/filepath"
	"slices"
	"time"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/secret"
	"github.com/openqa-go/openqa/internal/page/executor"
	"github.com/openqa-go/openqa/internal/run/healer"
	"github.com/openqa-go/openqa/internal/run/recording"
	"github.com/openqa-go/openqa/runtime/tool"
)

// A stepRun is one step in progress.
type stepRun struct {
	session *Session
	step    Step
	values  *placeholder.Values
	result  results.Step
}

// runStep runs body as a step and gathers its result.
func (s *Session) runStep(ctx context.Context, step Step, body func(*stepRun) error) results.Step {
	start := time.Now()
	r := s.begin(step)
	err := r.inheritedFailure()
	if err == nil {
		err = r.conclude(ctx, body(r))
	}
	if problem := r.collectProblems(); err == nil {
		err = problem
	}
	err = r.reviewIfDue(ctx, err)
	result := r.result
	result.Status, result.URL = results.Passed, s.Page().URL()
	if err != nil {
		failure := *fault.From(err, fault.Invalid)
		failure.Lost = nil
		s.hintAtMocks(&failure)
		result.Status, result.Failure = results.Failed, &failure
	}
	notable := err != nil || result.Healed
	if mode := s.opts.Settings.Screenshots; mode == "all" && result.Screenshot == "" || notable && mode != "none" {
		result.Screenshot = s.artifacts.screenshot(ctx, s.exec)
	}
	if s.agent != nil && step.Go == nil {
		s.agent.Tell(step.Key.Step, result.Via == results.ViaAgent)
	}
	result.DurationMS = time.Since(start).Milliseconds()
	result.Plan = recording.Stored(result.Plan)
	secret.Scrub(s.secrets, &result)
	return result
}

func (s *Session) begin(step Step) *stepRun {
	if step.Phase != s.past.phase {
		s.past.phase, s.past.acted = step.Phase, false
	}
	if s.past.home == "" && s.Page().URL() != "about:blank" {
		s.past.home = s.Page().URL()
	}
	r := &stepRun{session: s, step: step, values: s.opts.Values.With(step.Params)}
	r.result = results.Step{File: step.Key.File, Line: step.Line, Phase: step.Phase, Text: r.display()}
	r.confine(nil)
	s.exec.Anticipate(r.ahead)
	return r
}

// display returns the step's text with the values of its row and group.
// Variables, and what is not known yet, stay placeholders.
func (r *stepRun) display() string {
	if r.step.Go != nil {
		return r.step.Key.Step
	}
	text, _ := placeholder.Replace(r.step.Key.Step, func(name, _ string) (string, error) {
		if _, isVariable := placeholder.Variable(name); !isVariable {
			if value, err := r.values.Get(name); err == nil {
				return value, nil
			}
		}
		return "{{" + name + "}}", nil
	})
	return text
}

// confine tells the executor of the step, and of the addresses that what runs
// next must keep to. With nil it may go anywhere.
func (r *stepRun) confine(trusted func(address string) bool) {
	if r.step.Trusted != nil {
		trusted = r.step.Trusted
	}
	root := r.session.opts.Settings.Root
	dirs := []string{filepath.Join(root, filepath.Dir(r.step.Key.File)), root}
	r.session.exec.Begin(executor.Step{Text: r.step.Key.Step, Values: r.values, Dirs: dirs, Trusted: trusted, Differs: r.differs, AnswersDialog: answersDialog(&r.step) || answersDialog(r.step.Next)})
}

// differs is the check of a replay. The recording of an afterEach hook, of a
// group with arguments or of a test with data rows serves several pages, and so
// says nothing of where its element is.
func (r *stepRun) differs(recorded, matched plan.Fingerprint, placed bool) string {
	shared := r.step.Phase == "afterEach" || r.values.HasData()
	return healer.Differs(recorded, matched, placed || shared)
}

// timed runs work in the browser on the test's clock.
func (r *stepRun) timed(ctx context.Context, work func(context.Context) error) error {
	return r.session.clock.run(ctx, work)
}

// do runs one operation on the test's clock, and counts it if it is a check that held.
func (r *stepRun) do(ctx context.Context, op plan.Op) (outcome executor.Outcome, err error) {
	if op.Kind == plan.Tool {
		return callTool(ctx, r, op)
	}
	err = r.timed(ctx, func(ctx context.Context) error {
		outcome, err = r.session.exec.Do(ctx, op)
		return err
	})
	if err == nil && op.Kind.IsCheck() && !op.Optional {
		r.result.Checks++
	}
	if err == nil && op.Kind.ChangesPage() && !outcome.Skipped {
		r.session.past.action = &tool.Result{Name: string(op.Kind), Outcome: tool.Success("%s", op)}
		r.session.past.acted = r.session.past.acted || !op.Kind.Is(plan.Prepares)
	}
	if outcome.Picture != nil {
		err = r.keepPicture(op.Value, outcome.Picture)
	}
	if outcome.Noted != nil {
		r.result.Noted = append(r.result.Noted, *outcome.Noted)
	}
	r.warn(outcome.Warnings...)
	return outcome, err
}

func (r *stepRun) warn(warnings ...string) {
	for _, w := range warnings {
		if !slices.Contains(r.result.Warnings, w) {
			r.result.Warnings = append(r.result.Warnings, w)
		}
	}
}

// collectProblems adds the page's problems to the result, and returns the
// first that the config makes fatal.
func (r *stepRun) collectProblems() error {
	var fatal error
	for _, p := range r.session.exec.Problems() {
		r.result.Problems = append(r.result.Problems, p)
		if fatal == nil && slices.Contains(r.session.opts.Config.FailOn, p.Kind) {
			fatal = fault.New(fault.PageProblem, "the page reported a problem: %s", p.Message).
				WithHint("`failOn` lists %s; to let this one pass, match it in `ignoreErrors`", p.Kind)
		}
	}
	return fatal
}
