package executor

import (
	"cmp"
	"context"

	"github.com/openqa-go/openqa/internal/core/plan"
)

// An execution is how one kind of operation runs. The file that holds its
// code defines it, in an init function.
type execution struct {
	purpose purpose // what its target is wanted for

	act func(*Executor, context.Context, *operation) error

	// A check reads the page with the query that tune has completed. Then page
	// judges it if it has no target, and otherwise all or one does.
	tune func(plan.Op, *query)
	page func(*Executor, context.Context, *operation, *sighting) (verdict, error)
	all  func(*Executor, *operation, *sighting) verdict // every match, even none
	one  func(*operation, *match) (verdict, error)      // the only match

	// rule, if set, makes the check's own looks at the page, in place of all that.
	rule func(e *Executor, ctx context.Context, o *operation, explain bool) (verdict, error)

	// vacuous reports whether a check cannot fail. If it is nil, the check is
	// taken to compare a text.
	vacuous func(*operation) (bool, error)
}

var executions = map[plan.Kind]execution{}

func defineAction(p purpose, act func(*Executor, context.Context, *operation) error, kinds ...plan.Kind) {
	for _, kind := range kinds {
		executions[kind] = execution{purpose: p, act: act}
	}
}

func defineCheck(kind plan.Kind, x execution) {
	x.act = (*Executor).check
	executions[kind] = x
}

// queryOf returns what op asks of the page, but for its target.
func queryOf(op plan.Op) query {
	x := executions[op.Kind]
	q := query{Purpose: cmp.Or(x.purpose, toPoint), Reading: reading{Text: op.Kind.Is(plan.ReadsText)}, Absence: op.IsAbsence()}
	if x.tune != nil {
		x.tune(op, &q)
	}
	return q
}

func purposeOf(op plan.Op) purpose { return queryOf(op).Purpose }
