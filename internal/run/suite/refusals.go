package suite

import (
	"slices"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/run/recording"
)

// A refusable step has passed, and fails yet if the review refuses what the agent did.
type refusable struct {
	key   recording.Key
	index int // in the record's steps
}

// heedRefusals fails the earlier steps that the review has just refused. It
// comes before the step in hand, whose failure may well follow from theirs.
func (a *attempt) heedRefusals(inHand call) {
	for _, refusal := range a.session.Refusals() {
		place := at(a.options.file, a.options.line)
		if i := slices.IndexFunc(a.refusable, func(r refusable) bool { return r.key == refusal.Key }); i >= 0 {
			step := &a.rec.Steps[a.refusable[i].index]
			step.Status, step.Failure, step.Checks = results.Failed, refusal.Failure, 0
			place = at(step.File, step.Line)
		}
		a.fail(place + ": " + refusal.Failure.Error())
		a.stopped = true
	}
	a.refusable = append(a.refusable, refusable{inHand.key, len(a.rec.Steps)})
}
