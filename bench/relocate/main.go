// Relocate measures the healer's matcher on elements that were seen in an old
// version of a page and are to be found in a newer one.
//
//	go run ./bench/relocate [-details] [-fit] [-misses] FILE
//
// It prints the shares of the cases in which the best candidate is correct
// (top1), a correct one is accepted (right), another is accepted (wrong), and
// any is accepted once the element has been taken off the page (falseHeal).
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/run/healer"
)

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

func run(args []string, stdout, stderr io.Writer) int {
	flags := flag.NewFlagSet("relocate", flag.ContinueOnError)
	flags.SetOutput(stderr)
	details := flags.Bool("details", false, "also print the threshold curve, the accuracy per band and each site's figures")
	refit := flags.Bool("fit", false, "also fit the weights anew, and print the figures with each site left out of the fit")
	misses := flags.Bool("misses", false, "also list each case that went wrong")
	if flags.Parse(args) != nil || flags.NArg() != 1 {
		fmt.Fprintln(stderr, "usage: relocate [-details] [-fit] [-misses] FILE")
		return 2
	}
	sites, err := readSites(flags.Arg(0))
	if err != nil {
		fmt.Fprintln(stderr, "relocate:", err)
		return 2
	}
	_, weights := healer.Weights()
	trials := decide(prepare(sites), weights)
	if err := json.NewEncoder(stdout).Encode(score(trials, healer.DefaultThreshold)); err != nil {
		fmt.Fprintln(stderr, "relocate:", err)
		return 1
	}
	if *details {
		printDetails(stdout, trials)
	}
	if *refit {
		printFit(stdout, trials)
	}
	if *misses {
		printMisses(stdout, trials)
	}
	return 0
}

// A trial is one case, matched with the element on the page and without it.
type trial struct {
	site            string
	target          plan.Fingerprint
	present, absent attempt
}

type attempt struct {
	healer.Verdict // for a threshold of 0, so that any other can be applied later
	comparison     healer.Comparison
	page           healer.Page
	isAnswer       func(index int) bool
}

func (a attempt) passes(threshold float64) bool { return a.Accepted && a.Confidence >= threshold }

func (a attempt) correct() bool { return a.isAnswer(a.Index) }

func prepare(sites []site) []trial {
	var trials []trial
	for _, s := range sites {
		candidates := make([]plan.Fingerprint, len(s.Candidates))
		for i, c := range s.Candidates {
			candidates[i] = c.fingerprint()
		}
		page := healer.NewPage(candidates)
		for _, p := range s.Cases {
			var rest healer.Page
			for i, e := range page {
				if !s.goesWith(p, i) {
					rest = append(rest, e)
				}
			}
			target := p.Target.fingerprint()
			trials = append(trials, trial{
				site: s.Site, target: target,
				present: attempt{comparison: healer.Compare(target, page), page: page, isAnswer: func(i int) bool { return s.correct(p, i) }},
				absent:  attempt{comparison: healer.Compare(target, rest), page: rest, isAnswer: func(int) bool { return false }},
			})
		}
	}
	return trials
}

// decide returns the trials with the verdicts that the weights give.
func decide(trials []trial, weights *healer.Vector) []trial {
	trials = slices.Clone(trials)
	for i, t := range trials {
		trials[i].present.Verdict = t.present.comparison.Decide(weights, 0)
		trials[i].absent.Verdict = t.absent.comparison.Decide(weights, 0)
	}
	return trials
}
