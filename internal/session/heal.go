package session

import (
	"context"

	"github.com/openqa-go/openqa/internal/fault"
	"github.com/openqa-go/openqa/internal/healer"
	"github.com/openqa-go/openqa/internal/plan"
)

// healing is what a session keeps of its attempts to heal.
type healing struct{}

// heal deals with operation i of the Plan in hand, whose recorded target is
// lost. It runs what takes its place, and returns how many operations that is.
func (r *run) heal(_ context.Context, _ int, lost *fault.Error) (ran int, err error) {
	return 0, lost
}

// resembles reports whether chosen would pass the gate for a quoted name.
func (r *run) resembles(name string, chosen plan.Fingerprint) bool {
	return healer.Substitute(name, chosen, nil, r.opts.Settings.HealThreshold).Accepted
}

// substitute gates the agent's choice of an element for a name that the user quoted.
func (r *run) substitute(_ context.Context, name string, chosen plan.Fingerprint) error {
	if !r.resembles(name, chosen) {
		return fault.New(fault.TargetLost, "%q was not found, and %s is not the same thing", name, chosen)
	}
	r.result.Healed, r.entry.Healed = true, true
	return nil
}

func (s *Session) finishHealing(bool) error { return nil }
