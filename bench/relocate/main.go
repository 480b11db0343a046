// Relocate measures the healer's matcher on elements that were seen in an old
// version of a page and are to be found in a newer one.
//
//	go run ./bench/relocate [-details] [-misses] FILE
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
	"sync"

	"github.com/openqa-go/openqa/internal/healer"
	"github.com/openqa-go/openqa/internal/plan"
)

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

func run(args []string, stdout, stderr io.Writer) int {
	flags := flag.NewFlagSet("relocate", flag.ContinueOnError)
	flags.SetOutput(stderr)
	details := flags.Bool("details", false, "also print the threshold curve, accuracy per band, and figures with sites left out")
	misses := flags.Bool("misses", false, "also list each case that went wrong")
	if flags.Parse(args) != nil || flags.NArg() != 1 {
		fmt.Fprintln(stderr, "usage: relocate [-details] [-misses] FILE")
		return 2
	}
	sites, err := readSites(flags.Arg(0))
	if err != nil {
		fmt.Fprintln(stderr, "relocate:", err)
		return 2
	}
	trials := try(sites)
	if err := json.NewEncoder(stdout).Encode(score(trials, healer.DefaultThreshold)); err != nil {
		fmt.Fprintln(stderr, "relocate:", err)
		return 1
	}
	if *details {
		printDetails(stdout, trials)
	}
	if *misses {
		printMisses(stdout, trials)
	}
	return 0
}

// A trial is one case, matched with the element on the page and without it.
// Its verdicts are for a threshold of 0, so any other can be applied later.
type trial struct {
	site            string
	target          plan.Fingerprint
	present, absent attempt
	correct         bool // present chose the answer
}

type attempt struct {
	healer.Verdict
	chosen plan.Fingerprint
}

func match(target plan.Fingerprint, page []plan.Fingerprint) attempt {
	a := attempt{Verdict: healer.Match(target, page, 0)}
	if a.Index >= 0 {
		a.chosen = page[a.Index]
	}
	return a
}

func (a attempt) passes(threshold float64) bool { return a.Accepted && a.Confidence >= threshold }

func try(sites []site) []trial {
	bySite := make([][]trial, len(sites))
	var wg sync.WaitGroup
	for n, s := range sites {
		wg.Go(func() {
			page := make([]plan.Fingerprint, len(s.Candidates))
			for i, c := range s.Candidates {
				page[i] = c.fingerprint()
			}
			for _, p := range s.Cases {
				var rest []plan.Fingerprint
				for i, f := range page {
					if !s.goesWith(p, i) {
						rest = append(rest, f)
					}
				}
				t := trial{site: s.Site, target: p.Target.fingerprint()}
				t.present, t.absent = match(t.target, page), match(t.target, rest)
				t.correct = s.correct(p, t.present.Index)
				bySite[n] = append(bySite[n], t)
			}
		})
	}
	wg.Wait()
	var trials []trial
	for _, some := range bySite {
		trials = append(trials, some...)
	}
	return trials
}
