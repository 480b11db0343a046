package results

import "iter"

// Counts are the numbers of tests by how they ended.
type Counts struct {
	Passed  int `json:"passed"`
	Failed  int `json:"failed"`
	Flaky   int `json:"flaky"`
	Skipped int `json:"skipped"`
}

// Counts counts r's tests. One with no known status counts as failed.
func (r *Run) Counts() Counts {
	var n Counts
	for i := range r.Tests {
		switch r.Tests[i].Status {
		case Passed:
			n.Passed++
		case Flaky:
			n.Flaky++
		case Skipped:
			n.Skipped++
		default:
			n.Failed++
		}
	}
	return n
}

// OK reports whether r ran to its end with no failure, in a test or outside one.
func (r *Run) OK() bool { return !r.Interrupted && len(r.Errors) == 0 && r.Counts().Failed == 0 }

// AllSteps yields the steps of every attempt at t, in the order that they ran.
func (t *Test) AllSteps() iter.Seq[*Step] {
	return func(yield func(*Step) bool) {
		for i := range len(t.Earlier) + 1 {
			steps := t.Steps
			if i < len(t.Earlier) {
				steps = t.Earlier[i].Steps
			}
			for j := range steps {
				if !yield(&steps[j]) {
					return
				}
			}
		}
	}
}

// FailedAttempt returns t's last attempt that failed: for a flaky test, the
// one before it passed.
func (t *Test) FailedAttempt() Attempt {
	if t.Status == Flaky && len(t.Earlier) > 0 {
		return t.Earlier[len(t.Earlier)-1]
	}
	return Attempt{Error: t.Error, Steps: t.Steps}
}

// FailedStep returns the index of the first step that failed or, failing
// that, of the first that could not be verified; otherwise -1.
func (a Attempt) FailedStep() int {
	unverified := -1
	for i := range a.Steps {
		if a.Steps[i].Status == Failed {
			return i
		}
		if unverified < 0 && a.Steps[i].Unverified != "" {
			unverified = i
		}
	}
	return unverified
}
