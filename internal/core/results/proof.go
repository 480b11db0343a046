package results

// Verdict answers "can this test fail?".
type Verdict string

// The verdicts on a test.
const (
	CanFail    Verdict = "can_fail"    // a check failed when an action was left out
	CannotFail Verdict = "cannot_fail" // no check did, and the test passed without an action
	NoCheck    Verdict = "no_check"    // it checks nothing
	Unproved   Verdict = "unproved"    // it does not pass as it stands, or no rerun reached a check
	NotTried   Verdict = "not_tried"   // it is skipped, or is not of a kind that can be proved
)

// Effect is what came of leaving an action out.
type Effect string

// The effects of an Omission.
const (
	Noticed   Effect = "noticed"   // a check failed
	Unnoticed Effect = "unnoticed" // every check held
	Blocked   Effect = "blocked"   // something else failed first, which says nothing about the checks
)

// A Proof is what rerunning a test with actions left out has shown.
type Proof struct {
	Verdict   Verdict    `json:"verdict"`
	Why       string     `json:"why,omitempty"` // for any verdict but CanFail
	Omissions []Omission `json:"omissions,omitempty"`
}

// An Omission is one rerun.
type Omission struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Action string `json:"action"` // what was left out, in English
	Effect Effect `json:"effect"`

	// The step that failed, unless the Effect is Unnoticed.
	FailedFile string `json:"failedFile,omitempty"`
	FailedLine int    `json:"failedLine,omitempty"`
	Failure    string `json:"failure,omitempty"`
}
