package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/secret"
	"github.com/openqa-go/openqa/internal/page/executor"
	"github.com/openqa-go/openqa/internal/run/healer"
	"github.com/openqa-go/openqa/internal/run/heallog"
	"github.com/openqa-go/openqa/internal/run/recording"
)

// healing finds a lost element again, and keeps account of each attempt.
type healing struct{ *player }

func (r healing) threshold() float64 {
	return cmp.Or(r.session.opts.Settings.HealThreshold, healer.DefaultThreshold)
}

// heal deals with operation i of the Plan in hand, whose recorded target is
// lost. It runs what takes its place, and returns how many operations that is.
func (r healing) heal(ctx context.Context, i int, lost *fault.Error) (ran int, err error) {
	op := &r.Entry.Plan[i]
	// Each end of a drag may be lost, but neither is healed twice.
	for healed := []**plan.Target{}; ; {
		slot := lostSlot(op, lost)
		if slot == nil || slices.Contains(healed, slot) || r.session.opts.Settings.NoHeal || !mayHeal(*op) {
			return 0, lost
		}
		s := &search{healing: r, op: *op, target: *slot}
		if slot == &op.To {
			s.op = plan.Op{Kind: plan.Hover}
		}
		if err := s.look(ctx); err != nil {
			return 0, err
		}
		if !s.verdict.Accepted && slot == &op.Target && len(healed) == 0 && s.mayReflow() {
			if ran, err := s.reflow(ctx, i); ran > 0 || err != nil {
				return ran, err
			}
		}
		if !s.verdict.Accepted {
			return 0, s.refuse(lost)
		}
		*slot, healed = s.replacement, append(healed, slot)
		if r.session.opts.Settings.Frozen {
			h := r.logHeal(results.Proposed, s.original(), s.best, s.verdict)
			return 0, lost.WithHint("it may now be %s (confidence %.2f), but a frozen run heals nothing: "+
				"run it unfrozen, or accept this with `openqa heal apply %s`", s.best, h.Confidence, h.ID)
		}
		r.logHeal(results.Healed, s.original(), s.best, s.verdict)
		outcome, err := r.do(ctx, *op)
		if err == nil {
			*op = outcome.Op
			return 1, nil
		}
		if !fault.Is(err, fault.TargetLost) {
			return 0, err
		}
		lost = fault.From(err, fault.TargetLost)
	}
}

// lostSlot returns the place in op of the fingerprinted target that is lost,
// or whose scope is.
func lostSlot(op *plan.Op, lost *fault.Error) (slot **plan.Target) {
	for _, s := range []**plan.Target{&op.Target, &op.To} {
		(*s).Walk(func(part *plan.Target) {
			if part == lost.Lost && (*s).Fingerprint != nil {
				slot = s
			}
		})
	}
	return slot
}

// mayHeal reports whether op's target is only where to act or look. That of an
// absence, or of a check that it shows, is what the step expects.
func mayHeal(op plan.Op) bool {
	return !op.Kind.IsCheck() ||
		!op.IsAbsence() && op.Kind != plan.CheckVisible && op.Kind != plan.CheckCount && op.Target.Text == "" && op.Target.State == ""
}

// refuse logs the search, and adds to the failure why it led to nothing.
func (s *search) refuse(lost *fault.Error) error {
	s.logHeal(results.Refused, s.original(), s.best, s.verdict)
	if s.best != "" {
		refused := fmt.Sprintf("%s at best (confidence %.2f), which was refused: %s", s.best, s.verdict.Confidence, s.verdict.Reason)
		lost.Actual = cmp.Or(lost.Actual, refused)
		lost.Hint = cmp.Or(lost.Hint, "if the page is meant to be like this, reword the step or run with --rerecord")
	}
	if s.session.opts.Store != nil {
		_ = s.session.opts.Store.DropDraft(s.step.Key) // no test vouched for a draft; if it stays, it fails again
	}
	return lost
}

// resembles reports whether chosen would pass the gate for a quoted name.
func (r healing) resembles(name string, chosen plan.Fingerprint) bool {
	return healer.Substitute(name, chosen, nil, r.threshold()).Accepted
}

// substitute gates the agent's choice of an element for a name that the user quoted.
func (r healing) substitute(ctx context.Context, name string, chosen plan.Fingerprint) error {
	lost := fault.New(fault.TargetLost, "%q was not found", name)
	if r.session.opts.Settings.NoHeal {
		return lost.WithHint("the agent would take %s for it, but healing is off", chosen)
	}
	candidates, err := r.candidates(ctx)
	if err != nil {
		return err
	}
	v := healer.Substitute(name, chosen, fingerprints(candidates), r.threshold())
	if v.Accepted {
		r.logHeal(results.Healed, fmt.Sprintf("%q", name), chosen.String(), v)
		return nil
	}
	r.logHeal(results.Refused, fmt.Sprintf("%q", name), chosen.String(), v)
	lost.Actual = fmt.Sprintf("the agent chose %s (confidence %.2f), which was refused: %s", chosen, v.Confidence, v.Reason)
	return lost.WithHint("if that is what you mean, quote its own name")
}

func (r healing) candidates(ctx context.Context) (all []executor.Candidate, err error) {
	err = r.timed(ctx, func(ctx context.Context) error {
		all, err = r.session.exec.Candidates(ctx)
		return err
	})
	return all, err
}

func fingerprints(candidates []executor.Candidate) []plan.Fingerprint {
	all := make([]plan.Fingerprint, len(candidates))
	for i, c := range candidates {
		all[i] = c.Fingerprint
	}
	return all
}

// logHeal adds an attempt to the step's result.
func (r healing) logHeal(outcome results.HealOutcome, original, replacement string, v healer.Verdict) results.Heal {
	key := r.step.Key
	h := results.Heal{
		ID: heallog.NewID(), Time: time.Now().UTC(), File: key.File, Line: r.step.Line, Test: key.Scope, Step: key.Step, Occurrence: key.Occurrence, Project: key.Project,
		Outcome: outcome, Confidence: v.Confidence, By: v.By,
		Original: plan.Mask(original), Replacement: plan.Mask(replacement), Reasoning: plan.Mask(v.Reason),
	}
	if outcome != results.Refused {
		h.After = recording.Stored(r.Entry.Plan)
		if r.Recorded != nil {
			h.Before = recording.Stored(r.Recorded.Plan)
		}
	}
	if outcome == results.Healed {
		r.result.Healed, r.Entry.Healed = true, true
	}
	if r.result.Heals = append(r.result.Heals, h); len(r.result.Heals) == 1 {
		r.session.healed = append(r.session.healed, r.player)
	}
	return h
}

// finishHealing settles each attempt's outcome and logs it. The results that
// Run returned share their Heals with the session, and so show the outcome too.
func (s *Session) finishHealing(passed bool) error {
	var all []results.Heal
	for _, r := range s.healed {
		entry, done := s.learned[r.step.Key]
		for i := range r.result.Heals {
			h := &r.result.Heals[i]
			if h.Outcome == results.Healed {
				// A step that did not finish leaves nothing that could be applied.
				if h.After = recording.Stored(entry.Plan); !passed || !done {
					h.Outcome = results.Reverted
				}
			}
			secret.Scrub(s.secrets, h)
			all = append(all, *h)
		}
	}
	if s.healed = nil; s.opts.Settings.ReportDir == "" {
		return nil
	}
	return heallog.Append(s.opts.Settings, all...)
}

// fatal reports whether err ends the test, and not just a search.
func fatal(err error) bool {
	f, ok := errors.AsType[*fault.Error](err)
	return ok && slices.Contains([]fault.Reason{fault.Crashed, fault.TimedOut, fault.Interrupted}, f.Reason)
}
