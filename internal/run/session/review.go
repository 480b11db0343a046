package session

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/secret"
	"github.com/openqa-go/openqa/internal/run/agent"
	"github.com/openqa-go/openqa/internal/run/recording"
)

// What the agent worked out is reviewed before it is saved, even as a draft. To
// take one request and not one a step, the review waits for the last of the
// steps that are known ahead, or for the first that fails.

// An unreviewed step has passed so far, on a Plan that the agent chose.
type unreviewed struct {
	agent.Case
	step  Step
	entry recording.Entry
}

// A Refusal fails a step that Run had returned as passed.
type Refusal struct {
	Key     recording.Key
	Failure *fault.Error

	line int
}

// Refusals returns the steps that the review has refused since it was last
// called. Finish reports those that nobody has taken.
func (s *Session) Refusals() []Refusal {
	defer func() { s.refusals = nil }()
	return s.refusals
}

// reviewIfDue returns the step's failure: err, or else the review's refusal of it.
func (r *stepRun) reviewIfDue(ctx context.Context, err error) error {
	s := r.session
	if err != nil {
		s.unreviewed = slices.DeleteFunc(s.unreviewed, func(u unreviewed) bool { return u.step.Key == r.step.Key })
	}
	if len(s.unreviewed) == 0 || err == nil && r.step.Next != nil {
		return err
	}
	if fault.Is(err, fault.Model) || ctx.Err() != nil && err != nil {
		s.unreviewed = nil // no answer is to be had, and the test has failed
		return err
	}
	cost, unanswered := s.review(ctx)
	r.charge(cost)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(s.refusals, func(f Refusal) bool { return f.Key == r.step.Key }); i >= 0 {
		err = s.refusals[i].Failure
		s.refusals = slices.Delete(s.refusals, i, i+1)
		return err
	}
	return unanswered
}

// review learns the steps that it does not refuse.
func (s *Session) review(ctx context.Context) (agent.Cost, error) {
	steps := s.unreviewed
	s.unreviewed = nil
	var cases []agent.Case
	for _, u := range steps {
		cases = append(cases, u.Case)
	}
	reasons, cost, err := s.agent.Review(ctx, cases)
	if err != nil {
		f := *modelFault(ctx, err)
		f.Message = "what the agent worked out could not be reviewed: " + f.Message
		return cost, &f
	}
	for i, u := range steps {
		if reasons[i] == "" {
			s.learned[u.step.Key] = u.entry
			continue
		}
		f := fault.New(fault.Unresolved, "the review refused what the agent did: %s", reasons[i])
		f.Actual, f.Hint = u.entry.Plan.String(), "if the app is right, run it again, or say more exactly what is meant"
		secret.Scrub(s.secrets, f)
		s.refusals = append(s.refusals, Refusal{Key: u.step.Key, Failure: f, line: u.step.Line})
	}
	return cost, nil
}

// finishReview returns why a test that has passed so far does not.
func (s *Session) finishReview(passed bool) (err error) {
	if passed && len(s.unreviewed) > 0 {
		_, err = s.review(context.Background()) // the provider has a timeout
	}
	for _, r := range s.Refusals() {
		err = errors.Join(err, fmt.Errorf("%s:%d: %w", r.Key.File, r.line, r.Failure))
	}
	return err
}

func (r *stepRun) charge(cost agent.Cost) {
	r.result.Exchange = append(r.result.Exchange, cost.Exchange...)
	r.result.Usage.Add(cost.Usage)
}
