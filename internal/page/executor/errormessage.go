package executor

import (
	"cmp"
	"context"
	"slices"

	"github.com/openqa-go/openqa/internal/core/lexicon"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/textmatch"
)

// "An error is shown" needs what is surely one, and "No error is shown" fails
// on what may be one. See errorGrade in js/errors.js.

func init() {
	defineCheck(plan.CheckError, execution{purpose: asScope, rule: (*Executor).judgeError, vacuous: canFail})
}

const (
	possibleError = 1
	sureError     = 2
)

// errorSought returns the least grade of an error that decides o.
func errorSought(o *operation) int {
	if o.Not {
		return possibleError
	}
	return sureError
}

// gradeOfAlert grades the message of the browser's own alert.
func gradeOfAlert(message string) int {
	complains := func(word string) bool { return textmatch.Mentions(message, word) }
	if lexicon.HasDenial(message) || slices.ContainsFunc([]string{"error", "invalid", "wrong", "incorrect", "required", "must"}, complains) {
		return sureError
	}
	return 0
}

func (e *Executor) judgeError(ctx context.Context, o *operation, explain bool) (v verdict, err error) {
	message := &plan.Target{Role: map[int]string{possibleError: "possible error", sureError: "error"}[errorSought(o)], In: o.Target}
	s, err := e.probe(ctx, query{Target: message, Purpose: asPresence, Absence: o.Not})
	if err != nil {
		return v, err
	}
	v = verdict{held: s.Count > 0 != o.Not, actual: "no message that is marked or worded as an error", unrest: s.Unrest, blank: s.Blank}
	if s.Count > 0 && len(s.At) == 0 {
		m := s.Matches[0]
		v.actual, v.fresh, v.subject, e.last = quoteShort(cmp.Or(m.Was.Text, m.Was.Name)), m.Fresh, m.element(), m.element()
	}
	if o.target == nil {
		return v, nil
	}
	scope, err := e.probe(ctx, query{Target: o.Target, Purpose: asScope, Explain: explain})
	if err != nil {
		return v, err
	}
	if !scope.unique() {
		return verdict{miss: e.miss(o.target, scope), unrest: s.Unrest}, nil
	}
	v.subject = scope.Matches[0].element()
	return v, nil
}
