package executor

import (
	"context"

	"github.com/openqa-go/openqa/internal/core/plan"
)

// Peek returns the fingerprint of the element that op's Target finds now, or
// nil if it does not find exactly one. It neither waits nor touches the page.
func (e *Executor) Peek(ctx context.Context, op plan.Op) (*plan.Fingerprint, error) {
	return e.peek(ctx, op, Hints{For: op, Positional: isPositional(op.Target)})
}

// PeekWhole is Peek, but keeps the name of an element that op finds by its position.
func (e *Executor) PeekWhole(ctx context.Context, op plan.Op) (*plan.Fingerprint, error) {
	return e.peek(ctx, op, Hints{For: op})
}

func (e *Executor) peek(ctx context.Context, op plan.Op, hints Hints) (*plan.Fingerprint, error) {
	o, err := e.prepare(op)
	if err != nil {
		return nil, err
	}
	s, err := e.probe(ctx, query{Target: o.Target, Purpose: purposeOf(op)})
	if err != nil {
		return nil, e.explain(ctx, err)
	}
	if !s.unique() {
		return nil, nil
	}
	return e.fingerprint(s.Matches[0], hints), nil
}
