package live

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/prose"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/english/grammar"
	"github.com/openqa-go/openqa/internal/run/recording"
	"github.com/openqa-go/openqa/internal/run/suite"
)

// A kept is a step that has passed.
type kept struct {
	text      string            // as it will be saved
	learned   []recording.Entry // for each step that it comes to
	onlyLooks bool              // undoing it needs no replay
	opensPage bool              // it starts by going to an address
}

func (s *Session) texts() (texts []string) {
	for _, k := range s.kept {
		texts = append(texts, k.text)
	}
	return texts
}

// learned returns an entry for each step that the kept ones come to.
func (s *Session) learned() (entries []recording.Entry) {
	for _, k := range s.kept {
		entries = append(entries, k.learned...)
	}
	return entries
}

// step runs a typed step, and keeps it if it passes.
func (s *Session) step(ctx context.Context, text string) (Answer, error) {
	if text = strings.TrimSpace(text); text == "" {
		return Answer{}, refuse("give a step, such as `Click \"Save\"`")
	}
	if err := s.rules.allowStep(text, s.test.Values()); err != nil {
		return Answer{}, err
	}
	s.recorder.forget()
	return s.play(ctx, kept{text: s.withVariables(text)})
}

// withVariables puts its variable in place of each secret that a step quotes.
func (s *Session) withVariables(text string) string {
	secrets := s.settings.Secrets()
	for _, name := range slices.Sorted(maps.Keys(secrets)) {
		const shortest = 4 // a shorter value may stand there by chance
		if len(secrets[name]) >= shortest && s.rules.allowText("{{env."+name+"}}") == nil {
			for _, mark := range []string{`"`, `'`} {
				text = strings.ReplaceAll(text, mark+secrets[name]+mark, mark+"{{env."+name+"}}"+mark)
			}
		}
	}
	return text
}

// play runs k, by what it has learned before if anything, and keeps it if it passes.
func (s *Session) play(ctx context.Context, k kept) (Answer, error) {
	steps, err := s.expand(k.text)
	if err != nil {
		return Answer{}, err
	}
	s.recorder.suspend()
	defer s.recorder.resume()
	whole := Answer{Status: Passed, Step: k.text}
	k.learned, k.onlyLooks = append(k.learned, make([]recording.Entry, len(steps))...)[:len(steps)], true
	var plans []string
	for i, step := range steps {
		var result results.Step
		if result, k.learned[i], err = s.run(ctx, step, k.learned[i], s.rules.confines(k.text)); err != nil {
			return Answer{}, err
		}
		k.onlyLooks = k.onlyLooks && len(result.Plan) > 0 && !slices.ContainsFunc(result.Plan, func(op plan.Op) bool { return !op.Kind.IsCheck() })
		k.opensPage = k.opensPage || i == 0 && len(result.Plan) > 0 && result.Plan[0].Kind == plan.Navigate
		one := s.answerOf(result)
		if one.Plan != "" {
			plans = append(plans, one.Plan)
		}
		one.Step, one.Plan = k.text, strings.Join(plans, "; ")
		one.DurationMS, one.Warnings = whole.DurationMS+one.DurationMS, append(whole.Warnings, one.Warnings...)
		if whole = one; whole.Status != Passed {
			return whole, nil
		}
	}
	if doubt := s.test.Executor().StandingDoubt(); doubt != nil {
		whole.Warnings = append(whole.Warnings, "in a test this step fails, unless the next one is a check that means it: "+doubt.Error())
	}
	s.kept = append(s.kept, k)
	return whole, nil
}

// run runs one step of a spec. known is what a model worked out for it before, if anything.
func (s *Session) run(ctx context.Context, step suite.Step, known recording.Entry, confined bool) (result results.Step, learned recording.Entry, err error) {
	if known.By == recording.ByAgent {
		key := recording.Key{File: s.test.Test().File, Scope: s.scope, Step: cmp.Or(step.Verify, step.Action, step.Text)}
		if err := s.store.SaveDraft(map[recording.Key]recording.Entry{key: known}); err != nil {
			return result, learned, err
		}
		defer func() { err = errors.Join(err, s.store.DropDraft(key)) }()
	}
	if confined {
		return s.runConfined(ctx, step)
	}
	result, learned = s.test.Run(ctx, s.scope, step, nil)
	return result, learned, nil
}

func (s *Session) answerOf(step results.Step) Answer {
	a := Answer{Status: Passed, Step: step.Text, Plan: step.Plan.String(), Via: step.Via, DurationMS: step.DurationMS, Warnings: step.Warnings}
	for _, problem := range step.Problems {
		if message, _, _ := strings.Cut(problem.Message, "\n"); problem.Serious() {
			a.Warnings = append(a.Warnings, problem.Kind+": "+prose.Line(message, 300))
		}
	}
	if f := step.Failure; f != nil && f.Reason == fault.Unresolved && s.settings.Model == "" {
		const wordings = `write one plain action or check, such as Click TARGET, Fill TARGET with "text" or I see "text"; look lists the targets`
		if f.Hint = wordings; grammar.Nearest(step.Text) != "" {
			f.Hint = "reword it like: " + grammar.Nearest(step.Text)
		}
	}
	switch {
	case step.Failure != nil:
		a.Status, a.Failure, a.Error = Failed, step.Failure, step.Failure.Error()
	case step.Unverified != "":
		a.Status, a.Error = Failed, "could not be verified: "+step.Unverified
	}
	if step.Screenshot != "" {
		a.Screenshot = filepath.Join(s.settings.ReportDir, filepath.FromSlash(step.Screenshot))
	}
	return a
}

// undo drops the last step. To take back what it did, the test starts again.
func (s *Session) undo(ctx context.Context) (Answer, error) {
	if len(s.kept) == 0 {
		return Answer{}, refuse("there is no step to undo")
	}
	s.recorder.forget()
	last, rest := s.kept[len(s.kept)-1], slices.Clone(s.kept[:len(s.kept)-1])
	s.kept = rest
	dropped := "Dropped: " + last.text
	switch {
	case last.onlyLooks:
		return Answer{Status: Passed, Message: dropped}, nil
	case s.release == nil:
		return Answer{Status: Passed, Message: dropped + "\nThe page is the run's, and stays as it is."}, nil
	}

	s.stop()
	place, above := s.subject.place, s.subject.above
	s.kept = nil
	defer func() { s.kept, s.subject.place, s.subject.above = rest, place, above }() // whatever comes of the replay
	answer, err := s.start(ctx)
	for i := 0; i < len(rest) && err == nil && answer.Status == Passed; i++ {
		answer, err = s.play(ctx, rest[i])
	}
	if err != nil {
		return Answer{}, fmt.Errorf("the step is dropped, but the test did not start again: %w", err)
	}
	if answer.Status != Passed {
		answer.Message = dropped + "\nThe steps before it did not all replay, so the page is not where they left it:"
		return answer, nil
	}
	return Answer{Status: Passed, Message: fmt.Sprintf("%s\nStarted again, and replayed %s.", dropped, prose.Count(above+len(rest), "step"))}, nil
}
