package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/run/healer"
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
	share := func(is func(trial) bool) float64 {
		return float64(len(only(trials, is))) / float64(max(1, len(trials)))
	}
	return figures{
		Top1:      share(func(t trial) bool { return t.present.correct() }),
		Right:     share(func(t trial) bool { return t.present.correct() && t.present.passes(threshold) }),
		Wrong:     share(func(t trial) bool { return !t.present.correct() && t.present.passes(threshold) }),
		FalseHeal: share(func(t trial) bool { return t.absent.passes(threshold) }),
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
			for _, a := range []attempt{t.present, t.absent} {
				if a.Confidence >= band[0] && a.Confidence < band[1] {
					n, sum = n+1, sum+a.Confidence
					if a.correct() {
						correct++
					}
				}
			}
		}
		fmt.Fprintf(w, "| %.1f to %.1f | %.0f | %.2f | %.2f |\n", band[0], band[1], n, sum/max(n, 1), correct/max(n, 1))
	}

	fmt.Fprint(w, "\n| Site (cases) |"+columns)
	for _, name := range siteNames(trials) {
		own := only(trials, func(t trial) bool { return t.site == name })
		fmt.Fprintf(w, "| %s (%d) %s\n", name, len(own), score(own, healer.DefaultThreshold))
	}
}

func siteNames(trials []trial) []string {
	var names []string
	for _, t := range trials {
		if !slices.Contains(names, t.site) {
			names = append(names, t.site)
		}
	}
	return names
}

func printMisses(w io.Writer, trials []trial) {
	for _, t := range trials {
		say := func(what string, a attempt) {
			var chosen plan.Fingerprint
			if a.Index >= 0 {
				chosen = a.page[a.Index].Fingerprint
			}
			fmt.Fprintf(w, "%s: %s: %s -> %s (%.2f: %s)\n", t.site, what, t.target, chosen, a.Confidence, a.Reason)
		}
		switch accepted := t.present.passes(healer.DefaultThreshold); {
		case !t.present.correct() && accepted:
			say("wrong", t.present)
		case !t.present.correct():
			say("not first", t.present)
		case !accepted:
			say("refused", t.present)
		}
		if t.absent.passes(healer.DefaultThreshold) {
			say("false heal", t.absent)
		}
	}
}
