package heallog

import (
	"slices"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/run/recording"
)

// Standing returns the heals that attempts amount to, oldest first. Attempts at
// the same change to one step, as from its data rows or from several runs, are
// one heal. The lock file has the last word on its outcome: a heal is Healed
// just if the lock file holds it.
func Standing(s *settings.Settings, attempts []results.Heal) []results.Heal {
	type change struct {
		step                  recording.Key
		original, replacement string
		refused               bool
	}
	locks := recording.Frozen(s)
	heals, place, offered := []results.Heal{}, map[change]int{}, map[recording.Key]bool{}
	for _, h := range slices.Backward(slices.SortedStableFunc(slices.Values(attempts), byTime)) {
		c := change{keyOf(h), h.Original, h.Replacement, h.Outcome == results.Refused}
		if !c.refused {
			h.Outcome = outcomeIn(locks, h)
		}
		if i, seen := place[c]; seen {
			if h.Outcome == results.Healed && heals[i].Outcome != results.Healed { // the rows' fingerprints may differ
				heals[i] = h
			}
			continue
		}
		if h.Outcome == results.Proposed && offered[c.step] { // a later attempt has found another element
			h.Outcome = results.Outdated
		}
		offered[c.step] = offered[c.step] || !c.refused
		place[c], heals = len(heals), append(heals, h)
	}
	slices.Reverse(heals)
	return heals
}

func byTime(a, b results.Heal) int { return a.Time.Compare(b.Time) }

func keyOf(h results.Heal) recording.Key {
	return recording.Key{File: h.File, Scope: h.Test, Step: h.Step, Occurrence: h.Occurrence, Project: h.Project}
}

func outcomeIn(locks *recording.Store, h results.Heal) results.HealOutcome {
	entry, recorded, err := locks.Find(keyOf(h))
	switch {
	case err != nil, len(h.After) == 0: // a run reports the damaged lock file
		return h.Outcome
	case recorded && samePlan(entry.Plan, h.After):
		return results.Healed
	case !samePlan(entry.Plan, h.Before):
		return results.Outdated
	case h.Outcome == results.Proposed:
		return results.Proposed
	}
	return results.Reverted
}
