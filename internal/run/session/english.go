package session

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/english/grammar"
	"github.com/openqa-go/openqa/internal/english/grounding"
	"github.com/openqa-go/openqa/internal/english/wording"
	"github.com/openqa-go/openqa/internal/run/recording"
)

// english runs a step in plain words: by its recording, else by the grammar,
// else by the agent.
func (r *run) english(ctx context.Context) error {
	text := r.step.Key.Step
	if r.step.Said == wording.Unsaid && r.acted && grammar.StatesLocation(text) {
		r.step.Said = wording.SaidCheck // after an action, "I am on /pots" says where that led
	}
	r.words = grounding.Read(text, r.step.Said, r.values)
	r.parse(text, r.step.Said)
	if err := r.choosePlan(); err != nil {
		return err
	}
	r.keepStill(ctx)
	var err error
	if r.entry.Plan == nil {
		err = r.workOut(ctx)
	} else {
		r.confine(r.parsed == nil)
		err = r.play(ctx)
	}
	r.result.Plan, r.result.Interpreted = r.entry.Plan, r.entry.Interpreted
	if err == nil && r.worthRecording() {
		r.learned[r.step.Key] = r.entry
	}
	return err
}

// parse sets what the grammar makes of text. A placeholder's value has a say
// only where the words alone are not taken, and only as to being an address.
func (r *run) parse(text string, said wording.Said) {
	var ok bool
	if r.parsed, ok = grammar.Parse(text, said); ok {
		return
	}
	r.parsed, _ = grammar.ParseKnowing(text, said, func(name string) bool {
		value, err := r.values.Get(name)
		return err == nil && wording.IsURL(value)
	})
}

// choosePlan sets the Plan in hand, if the step has one without a model. The
// user's words outrank a recording: of a step that the grammar takes, the
// recording supplies no more than the targets.
func (r *run) choosePlan() error {
	if r.parsed != nil {
		r.entry, r.result.Via = recording.Entry{Plan: r.parsed.Clone(), By: recording.ByGrammar}, results.ViaGrammar
	}
	if r.opts.Store == nil {
		return nil
	}
	saved, found, err := r.opts.Store.Find(r.step.Key)
	if err != nil || !found {
		return err
	}
	substituted := saved.By == recording.ByAgent || saved.Healed
	if merged, ok := withRecordedTargets(r.parsed, saved.Plan, substituted); ok {
		r.recorded, r.entry = &saved, saved
		if r.entry.Plan = merged; substituted {
			r.result.Via = results.ViaRecording
		}
		return nil
	}
	if saved.By != recording.ByAgent || r.parsed != nil && !slices.ContainsFunc(r.parsed, func(op plan.Op) bool { return !op.Kind.IsCheck() }) {
		return nil // the grammar has changed since, or the recording was edited
	}
	if err := r.covers(saved.Plan); err != nil {
		if r.agent != nil || r.parsed != nil {
			return nil
		}
		return fault.New(fault.Unresolved, "the step's recording in %s does not do what the step says: %v", recording.LockPath(r.step.Key.File), err).
			WithHint(howToRecord)
	}
	r.recorded, r.entry, r.result.Via = &saved, saved, results.ViaRecording
	r.entry.Plan = saved.Plan.Clone()
	return nil
}

// covers returns nil if a recorded Plan is enough for the step's words.
func (r *run) covers(p plan.Plan) error {
	for _, op := range r.parsed {
		same := func(other plan.Op) bool { return sameButForTargets(op, other) }
		if op.Kind.IsCheck() && !slices.ContainsFunc(p, same) {
			return fmt.Errorf("it does not check that %s", op)
		}
	}
	switch {
	case len(p) == 0:
		return errors.New("it is empty")
	case r.parsed != nil:
		return nil
	}
	return r.words.Missing(p, r.tally(p))
}

func sameButForTargets(a, b plan.Op) bool {
	return a.Kind == b.Kind && a.Name == b.Name && a.Not == b.Not && a.Match == b.Match && a.Value == b.Value &&
		slices.Equal(a.Values, b.Values) && a.Optional == b.Optional && (a.Target == nil) == (b.Target == nil)
}

// withRecordedTargets returns the parsed Plan with what the recording knows
// of its targets, if the recording is of that Plan.
func withRecordedTargets(parsed, saved plan.Plan, substituted bool) (plan.Plan, bool) {
	if parsed == nil || !slices.EqualFunc(parsed, saved, sameButForTargets) {
		return nil, false
	}
	merged := parsed.Clone()
	for i := range merged {
		op := &merged[i]
		if op.Kind == plan.CheckVisible && !isDescribed(*op) || op.Kind == plan.CheckCount {
			// Here the target is what is expected, so only its scope can have been located.
			if substituted && op.Target.In != nil && saved[i].Target.In != nil {
				op.Target.In = saved[i].Target.In.Clone()
			}
			continue
		}
		op.Target, op.To = recordedTarget(op.Target, saved[i].Target, substituted), recordedTarget(op.To, saved[i].To, substituted)
	}
	return merged, true
}

func recordedTarget(words, saved *plan.Target, substituted bool) *plan.Target {
	if words == nil || saved == nil || saved.Fingerprint == nil {
		return words
	}
	t := saved.Clone()
	if t.String() == words.String() && t.Exact == words.Exact {
		fingerprint := t.Fingerprint
		t = words.Clone()
		t.Fingerprint = fingerprint
	} else if !substituted {
		return words
	}
	t.Words = words
	return t
}

// isDescribed reports whether op looks for an element that the step describes
// ("the login button") and does not spell out. That is then a subject to
// locate, not an expectation.
func isDescribed(op plan.Op) bool {
	t := op.Target
	return op.Kind == plan.CheckVisible && !op.Not && !op.Optional && t.Role != "" && t.In == nil && t.Near == nil && t.Text == "" && t.Nth == 0 &&
		!t.Quoted && t.Name != "" && t.Name == strings.ToLower(t.Name) && !strings.ContainsAny(t.Name, "{0123456789")
}

// play runs the Plan in hand.
func (r *run) play(ctx context.Context) error {
	for i := 0; i < len(r.entry.Plan); i++ {
		op := r.entry.Plan[i]
		outcome, err := r.do(ctx, op)
		if f, ok := errors.AsType[*fault.Error](err); ok {
			// Whatever mends an operation also runs what takes its place, and says how many that is.
			ran, err := r.mend(ctx, i, f)
			if err != nil {
				return err
			}
			i += ran - 1
			continue
		} else if err != nil {
			return err
		}
		r.entry.Plan[i] = outcome.Op
		if outcome.Skipped && op.Kind.IsCheck() {
			return nil
		}
		if outcome.Skipped && r.parsed == nil { // the rest of what the agent did hung on it
			for i+1 < len(r.entry.Plan) && r.entry.Plan[i+1].Optional {
				i++
			}
		}
	}
	return nil
}

// mend gives a failed operation its one other chance, if it has any: the
// healer for a recorded target that is lost, the agent for one never found.
func (r *run) mend(ctx context.Context, i int, f *fault.Error) (ran int, err error) {
	op := r.entry.Plan[i]
	wasFound := op.Target != nil && op.Target.Fingerprint != nil || r.recorded != nil && !op.Optional
	switch {
	case f.Reason == fault.CheckFailed && isDescribed(op) && r.recorded == nil && r.agent != nil:
		f.Lost = op.Target
		return 1, r.locateSubject(ctx, i, f)
	case f.Reason == fault.TargetLost && wasFound:
		return r.heal(ctx, i, f)
	case (f.Reason == fault.TargetLost || f.Reason == fault.Ambiguous) && !wasFound && r.agent != nil:
		return r.findWithAgent(ctx, i, f)
	}
	return r.recover(ctx, i, f)
}

// worthRecording reports whether the Plan holds anything that the grammar
// would not give again.
func (r *run) worthRecording() bool {
	if r.entry.By == recording.ByAgent {
		return len(r.entry.Plan) > 0
	}
	return slices.ContainsFunc(r.entry.Plan, func(op plan.Op) bool { return op.Target != nil && op.Target.Fingerprint != nil })
}
