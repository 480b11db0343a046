package resolve

import (
	"reflect"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/plan"
)

// sameButForTargets reports whether a and b do or expect the same, wherever.
func sameButForTargets(a, b plan.Op) bool {
	bare := func(op plan.Op) plan.Op {
		op.Target, op.To, op.Waits, op.Do = nil, nil, false, nil
		if op.Kind == plan.Fill || op.Kind == plan.CheckValue {
			op.Name = "" // it says how, and the words decide that
		}
		if len(op.Values) == 0 {
			op.Values = nil
		}
		return op
	}
	return (a.Target == nil) == (b.Target == nil) && a.Do.String() == b.Do.String() && reflect.DeepEqual(bare(a), bare(b))
}

// SameOperations reports whether a and b differ only in their targets.
func SameOperations(a, b plan.Plan) bool { return slices.EqualFunc(a, b, sameButForTargets) }

// MayBeMisread reports whether op, which the grammar made, may be wrong where
// it does not fit the page. A check that spells all of its elements out is not.
func MayBeMisread(op plan.Op) bool {
	misread := !op.Kind.IsCheck()
	for _, target := range []*plan.Target{op.Target, op.To} {
		target.Walk(func(t *plan.Target) { misread = misread || !IsSpelledOut(t) })
	}
	return misread
}

// IsSpelledOut reports whether the step gives t, its scopes aside, in quotes or as a selector.
func IsSpelledOut(t *plan.Target) bool { return t.Quoted || t.CSS+t.XPath+t.TestID != "" }

// withRecordedTargets returns the parsed Plan with what the recording knows
// of its targets, if the recording is of that Plan.
func withRecordedTargets(parsed, saved plan.Plan, substituted bool) (plan.Plan, bool) {
	if parsed == nil || !SameOperations(parsed, saved) {
		return nil, false
	}
	merged := parsed.Clone()
	for i := range merged {
		op := &merged[i]
		if op.Kind == plan.Repeat {
			continue
		}
		if op.Kind == plan.CheckVisible && !IsDescribed(*op) || op.Kind == plan.CheckCount || op.TakesAll() {
			// Here the target is what is expected, so only its scope can have been located.
			if substituted && op.Target.In != nil && saved[i].Target.In != nil {
				op.Target.In = saved[i].Target.In.Clone()
			}
			continue
		}
		op.Target, op.To = recordedTarget(op.Target, saved[i].Target, substituted), recordedTarget(op.To, saved[i].To, substituted)
	}
	return merged, true
}

func recordedTarget(words, saved *plan.Target, substituted bool) *plan.Target {
	if words == nil || saved == nil || saved.Fingerprint == nil {
		return words
	}
	t := saved.Clone()
	if t.String() == words.String() {
		fingerprint := t.Fingerprint
		t = words.Clone()
		t.Fingerprint = fingerprint
	} else if !substituted {
		return words
	}
	t.Words = words
	return t
}

// IsDescribed reports whether op looks for an element that the step describes
// ("the login button") and does not spell out. That is then a subject to
// locate, not an expectation.
func IsDescribed(op plan.Op) bool {
	if op.Kind != plan.CheckVisible || op.Not || op.Optional {
		return false
	}
	t := op.Target
	narrowed := t.In != nil || t.Near != nil || t.Text != "" || t.Nth != 0
	spelledOut := t.Quoted || t.Name != strings.ToLower(t.Name) || strings.ContainsAny(t.Name, "{0123456789")
	return t.Role != "" && t.Name != "" && !narrowed && !spelledOut
}
