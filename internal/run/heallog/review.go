package heallog

import (
	"errors"
	"fmt"
	"reflect"
	"time"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/run/recording"
)

// ErrNoChange says that the recording is already as it was asked to be.
var ErrNoChange = errors.New("the recording already says so")

// Apply writes a proposed or reverted heal to its lock file, and logs that. It
// refuses if the step's recording has changed since the attempt.
func Apply(s *settings.Settings, h results.Heal) error {
	switch {
	case h.Outcome == results.Refused || len(h.After) == 0:
		return fmt.Errorf("heal %s was refused, so there is nothing to apply: mend the app or the step, or run with --rerecord", h.ID)
	case !reflect.DeepEqual(expectations(h.Before), expectations(h.After)) && len(h.Before) > 0:
		return fmt.Errorf("heal %s would change what a check expects, which no heal may", h.ID)
	}
	return replace(s, h, h.Before, h.After, results.Healed)
}

// Undo puts back the recording that a heal replaced, and logs that. It refuses
// if the step's recording has changed again since.
func Undo(s *settings.Settings, h results.Heal) error {
	if h.Outcome == results.Refused || len(h.After) == 0 {
		return fmt.Errorf("heal %s was refused, so there is nothing to undo", h.ID)
	}
	return replace(s, h, h.After, h.Before, results.Reverted)
}

// Dismiss turns a proposal down. It changes no recording.
func Dismiss(s *settings.Settings, h results.Heal) error {
	if h.Outcome == results.Refused {
		return fmt.Errorf("heal %s was refused, so there is nothing to dismiss", h.ID)
	}
	h.Outcome, h.Time = results.Reverted, time.Now().UTC()
	return Append(s, h)
}

func replace(s *settings.Settings, h results.Heal, from, to plan.Plan, outcome results.HealOutcome) error {
	err := recording.Open(s).Edit(keyOf(h), func(e *recording.Entry) error {
		switch {
		case samePlan(e.Plan, to):
			return ErrNoChange
		case !samePlan(e.Plan, from):
			return fmt.Errorf("the recording has changed since, and now says: %s", e.Plan)
		}
		e.Plan, e.Healed = to, outcome == results.Healed
		return nil
	})
	if errors.Is(err, recording.ErrNotRecorded) && len(to) == 0 {
		err = ErrNoChange
	}
	if err != nil {
		return fmt.Errorf("heal %s of %s:%d: %w", h.ID, h.File, h.Line, err)
	}
	h.Outcome, h.Time = outcome, time.Now().UTC()
	return Append(s, h)
}

// samePlan leaves aside the parts of a fingerprint that differ between data
// rows and machines.
func samePlan(a, b plan.Plan) bool {
	essence := func(p plan.Plan) plan.Plan {
		p = recording.Stored(p)
		for _, op := range p {
			for _, target := range []*plan.Target{op.Target, op.To} {
				target.Walk(func(t *plan.Target) {
					if f := t.Fingerprint; f != nil {
						f.Box, f.Path, f.Nearby = nil, "", ""
					}
				})
			}
		}
		return p
	}
	return len(a)+len(b) == 0 || reflect.DeepEqual(essence(a), essence(b))
}

// expectations returns p's checks without the targets that a heal may replace.
func expectations(p plan.Plan) []plan.Op {
	var checks []plan.Op
	for _, op := range recording.Stored(p) {
		if op.Kind.IsCheck() {
			if !op.IsAbsence() {
				op.Target = nil
			}
			checks = append(checks, op)
		}
	}
	return checks
}
