package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/openqa-go/openqa/internal/healer"
)

type figures struct {
	Top1      float64 `json:"top1"`
	Right     float64 `json:"right"`
	Wrong     float64 `json:"wrong"`
	FalseHeal float64 `json:"falseHeal"`
}

func (f figures) String() string {
	return fmt.Sprintf("| %.3f | %.3f | %.3f | %.3f |", f.Top1, f.Right, f.Wrong, f.FalseHeal)
}

func score(trials []trial, threshold float64) figures {
	return scoreEach(trials, func(trial) float64 { return threshold })
}

func scoreEach(trials []trial, threshold func(trial) float64) figures {
	share := func(is func(trial) bool) float64 {
		return float64(len(only(trials, is))) / float64(max(1, len(trials)))
	}
	return figures{
		Top1:      share(func(t trial) bool { return t.correct }),
		Right:     share(func(t trial) bool { return t.correct && t.present.passes(threshold(t)) }),
		Wrong:     share(func(t trial) bool { return !t.correct && t.present.passes(threshold(t)) }),
		FalseHeal: share(func(t trial) bool { return t.absent.passes(threshold(t)) }),
	}
}

func only(trials []trial, keep func(trial) bool) []trial {
	return slices.DeleteFunc(slices.Clone(trials), func(t trial) bool { return !keep(t) })
}

func printDetails(w io.Writer, trials []trial) {
	const columns = " top1 | right | wrong | falseHeal |\n|---|---|---|---|---|\n"
	fmt.Fprint(w, "\n| Threshold |"+columns)
	for _, threshold := range []float64{0.1, 0.3, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95} {
		fmt.Fprintf(w, "| %.2f %s\n", threshold, score(trials, threshold))
	}

	fmt.Fprint(w, "\n| Confidence | Verdicts | Mean confidence | Correct |\n|---|---|---|---|\n")
	for _, band := range [][2]float64{{0, 0.1}, {0.1, 0.5}, {0.5, 0.7}, {0.7, 0.9}, {0.9, 1}} {
		var n, correct, sum float64
		for _, t := range trials {
			for i, a := range []attempt{t.present, t.absent} {
				if a.Confidence >= band[0] && a.Confidence < band[1] {
					n, sum = n+1, sum+a.Confidence
					if i == 0 && t.correct {
						correct++
					}
				}
			}
		}
		fmt.Fprintf(w, "| %.1f to %.1f | %.0f | %.2f | %.2f |\n", band[0], band[1], n, sum/max(n, 1), correct/max(n, 1))
	}

	fmt.Fprint(w, "\n| Site (cases) |"+columns)
	chosen := map[string]float64{}
	for _, first := range trials {
		if _, done := chosen[first.site]; !done {
			own := only(trials, func(t trial) bool { return t.site == first.site })
			chosen[first.site] = lowestSafe(only(trials, func(t trial) bool { return t.site != first.site }))
			fmt.Fprintf(w, "| %s (%d) %s\n", first.site, len(own), score(own, healer.DefaultThreshold))
		}
	}
	fmt.Fprintf(w, "| Each with a threshold chosen on the others %s\n", scoreEach(trials, func(t trial) float64 { return chosen[t.site] }))
}

// lowestSafe returns the lowest threshold at which at most 1% of the trials
// heal wrongly, and at most 3% heal to a missing element.
func lowestSafe(trials []trial) float64 {
	for percent := range 100 {
		if f := score(trials, float64(percent)/100); f.Wrong <= 0.01 && f.FalseHeal <= 0.03 {
			return float64(percent) / 100
		}
	}
	return 1
}

func printMisses(w io.Writer, trials []trial) {
	for _, t := range trials {
		say := func(what string, a attempt) {
			fmt.Fprintf(w, "%s: %s: %s -> %s (%.2f: %s)\n", t.site, what, t.target, a.chosen, a.Confidence, a.Reason)
		}
		switch accepted := t.present.passes(healer.DefaultThreshold); {
		case !t.correct && accepted:
			say("wrong", t.present)
		case !t.correct:
			say("not first", t.present)
		case !accepted:
			say("refused", t.present)
		}
		if t.absent.passes(healer.DefaultThreshold) {
			say("false heal", t.absent)
		}
	}
}
