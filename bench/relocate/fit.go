package main

import (
	"fmt"
	"io"
	"math"

	"github.com/openqa-go/openqa/internal/run/healer"
)

const (
	contenders = 8    // per attempt; the others' chances are negligible
	pull       = 2.0  // of each weight towards its guess
	mislabels  = 0.01 // the share of answers that are assumed to be wrong
	steps      = 300
	stepSize   = 0.02
)

// An example is the contenders of one attempt. If none is correct, the right
// verdict is that the element is gone.
type example struct {
	site    string
	clues   []*healer.Vector
	correct []bool
}

// examples shortlists with the guessed weights, so that no fit leaks into another.
func examples(trials []trial, guessed *healer.Vector) []example {
	var all []example
	for _, t := range trials {
		for _, a := range []attempt{t.present, t.absent} {
			e := example{site: t.site}
			for _, c := range a.comparison.Contenders(guessed, contenders) {
				e.clues, e.correct = append(e.clues, c.Clues), append(e.correct, a.isAnswer(c.Index))
			}
			all = append(all, e)
		}
	}
	return all
}

// fit returns the weights under which the right verdicts are likeliest, by
// gradient ascent from the guesses.
func fit(all []example, leaveOut string, guessed *healer.Vector) *healer.Vector {
	weights := *guessed
	for range steps {
		var slope healer.Vector
		for _, e := range all {
			if e.site != leaveOut {
				e.addSlope(&slope, &weights)
			}
		}
		for i := range weights {
			weights[i] += stepSize * (slope[i] - pull*(weights[i]-guessed[i]))
			if weights[i]*guessed[i] < 0 { // a clue may count for nothing, but not for the other side
				weights[i] = 0
			}
		}
	}
	return &weights
}

func (e example) addSlope(slope, weights *healer.Vector) {
	chances, total, right := make([]float64, len(e.clues)), 1.0, 0.0
	for i, clues := range e.clues {
		chances[i] = math.Exp(clues.Dot(weights))
		total += chances[i]
		if e.correct[i] {
			right += chances[i]
		}
	}
	if right == 0 {
		right = 1
	}
	trust := right / (right + mislabels*total)
	for i, clues := range e.clues {
		share := -chances[i] / total
		if e.correct[i] {
			share += chances[i] / right
		}
		for j, strength := range clues {
			slope[j] += trust * share * strength
		}
	}
}

func printFit(w io.Writer, trials []trial) {
	guessed, _ := healer.Weights()
	all := examples(trials, guessed)
	var unseen []trial
	for _, name := range siteNames(trials) {
		unseen = append(unseen, decide(only(trials, func(t trial) bool { return t.site == name }), fit(all, name, guessed))...)
	}
	fmt.Fprintf(w, "\nFitted on all sites, in the order of the clues: %.1f\n", *fit(all, "", guessed))
	fmt.Fprintln(w, "\nEach site with weights that were fitted on the others:")
	printDetails(w, unseen)
}
