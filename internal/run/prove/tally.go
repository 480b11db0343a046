package prove

import "github.com/openqa-go/openqa/internal/core/results"

// A Tally is the verdicts of a run, as `openqa prove --json` prints them.
type Tally struct {
	Verdicts map[results.Verdict]int `json:"verdicts"`
	Gaps     int                     `json:"unnoticed"` // actions that no check noticed, in any test
	Tests    []Entry                 `json:"tests"`
}

// An Entry is the verdict on one test.
type Entry struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Name string `json:"name"`
	results.Proof
}

// Of returns the Proof of t, or one that says why it has none.
func Of(t *results.Test) results.Proof {
	switch {
	case t.Proof != nil:
		return *t.Proof
	case t.Status == results.Skipped:
		return results.Proof{Verdict: results.NotTried, Why: t.SkipReason}
	}
	return results.Proof{Verdict: results.Unproved, Why: t.Error}
}

// Count tallies tests.
func Count(tests []results.Test) Tally {
	tally := Tally{Verdicts: map[results.Verdict]int{}, Tests: []Entry{}}
	for _, t := range tests {
		proof := Of(&t)
		tally.Tests = append(tally.Tests, Entry{File: t.File, Line: t.Line, Name: t.Name, Proof: proof})
		tally.Verdicts[proof.Verdict]++
		for _, o := range proof.Omissions {
			if o.Effect == results.Unnoticed {
				tally.Gaps++
			}
		}
	}
	return tally
}

// OK reports whether each test that was tried can fail.
func (t Tally) OK() bool {
	return t.Verdicts[results.CanFail]+t.Verdicts[results.NotTried] == len(t.Tests)
}
