package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/openqa-go/openqa/internal/core/prose"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/run/prove"
)

// verdictWords holds the verdicts in the summary's order.
var verdictWords = []struct {
	verdict      results.Verdict
	label, count string
}{
	{results.CanFail, "can fail", "can fail"},
	{results.CannotFail, "STILL PASSES", "still passing with an action left out"},
	{results.NoCheck, "NO CHECK", "with no check"},
	{results.Unproved, "UNPROVED", "unproved"},
	{results.NotTried, "not tried", "not tried"},
}

// A proofPrinter prints verdicts for a person.
type proofPrinter struct {
	w       io.Writer
	verbose bool // also list the reruns that call for no change
}

func (p proofPrinter) test(t *results.Test) {
	proof := prove.Of(t)
	for _, words := range verdictWords {
		if words.verdict == proof.Verdict {
			fmt.Fprintf(p.w, "%-12s  %s:%d: %s\n", words.label, t.File, t.Line, prose.Line(t.Name, 120))
		}
	}
	if proof.Verdict == results.Unproved || proof.Verdict == results.NotTried {
		for line := range strings.SplitSeq(proof.Why, "\n") {
			fmt.Fprintf(p.w, "    %s\n", prose.Line(line, 400))
		}
	}
	for _, o := range proof.Omissions {
		what := "still passes"
		switch {
		case !p.verbose && (o.Effect == results.Noticed || o.Effect == results.Blocked && proof.Verdict == results.CanFail):
			continue
		case o.Effect == results.Noticed:
			what = fmt.Sprintf("the check at %s:%d fails", o.FailedFile, o.FailedLine)
		case o.Effect == results.Blocked && o.FailedLine > 0:
			what = fmt.Sprintf("stops at %s:%d, before a check can tell,", o.FailedFile, o.FailedLine)
		case o.Effect == results.Blocked:
			what = "stops before a check can tell"
		}
		fmt.Fprintf(p.w, "    %s:%d: %s without: %s\n", o.File, o.Line, what, prose.Line(o.Action, 120))
	}
}

// summary prints the failures that came with no verdict, and the counts.
func (p proofPrinter) summary(tests []results.Test, tally prove.Tally) {
	for i, t := range tests {
		if t.Proof == nil {
			p.test(&tests[i])
		}
	}
	var counts []string
	for _, words := range verdictWords {
		if n := tally.Verdicts[words.verdict]; n > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", n, words.count))
		}
	}
	fmt.Fprintf(p.w, "\nOf %s: %s.\n", prose.Count(len(tally.Tests), "test"), strings.Join(counts, ", "))
	if tally.Gaps > 0 {
		fmt.Fprintf(p.w, "No check noticed %s. Check what each one changes, or take it out.\n", prose.Count(tally.Gaps, "action"))
	}
}
