package executor

import (
	"context"
	"fmt"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
)

// A Set is the rows, items or cards that are like one of them.
type Set struct {
	Members *plan.Target
	Part    *plan.Target // the element in each that is like the one pointed at; nil for the whole member
}

// All returns a Target that matches the part of every member.
func (s Set) All() *plan.Target {
	if s.Part != nil && s.Part.Column != "" && s.Members.Text == "" {
		return s.Within(s.Members.In)
	}
	return s.Within(s.Members)
}

// Within returns a Target for the part of member, or for member itself if there is no Part.
func (s Set) Within(member *plan.Target) *plan.Target {
	if s.Part == nil {
		return member.Clone()
	}
	part := s.Part.Clone()
	outermost := part
	for outermost.In != nil {
		outermost = outermost.In
	}
	outermost.In = member.Clone()
	return part
}

// Alike returns the Set of which the element behind ref is an example. With
// read set, its text is taken to differ from member to member.
func (e *Executor) Alike(ctx context.Context, ref string, read bool) (Set, error) {
	set, err := e.alike(ctx, ref, read)
	if err != nil {
		return Set{}, e.explain(ctx, err)
	}
	return set, nil
}

func (e *Executor) alike(ctx context.Context, ref string, read bool) (Set, error) {
	el, err := e.resolveRef(ctx, ref)
	if err != nil {
		return Set{}, err
	}
	found, err := ask[*struct {
		Set
		Holder int64
	}](ctx, e, el.frame, "alike", struct {
		ID   int64 `json:"id"`
		Read bool  `json:"read"`
	}{el.id, read})
	if err != nil {
		return Set{}, err
	}
	if found == nil {
		return Set{}, fault.New(fault.Invalid, "%s is not a row, an item or a card, nor in one: point at one example of the many", ref)
	}
	if found.Holder != 0 {
		if found.Members.In, err = e.holder(ctx, element{el.frame, found.Holder}); err != nil {
			return Set{}, err
		}
	}
	return found.Set, nil
}

func (e *Executor) holder(ctx context.Context, el element) (*plan.Target, error) {
	const ref = "holder"
	if e.refs == nil {
		e.refs = map[string]element{}
	}
	e.refs[ref] = el
	t, err := e.targetOf(ctx, ref, Hints{Scope: true})
	if err == nil {
		t.Fingerprint = nil
	}
	return t, err
}

// Alias returns a ref that TargetOf turns into t, which finds its element by a
// rule, and says what that element is now.
func (e *Executor) Alias(ctx context.Context, t *plan.Target) (ref string, now plan.Fingerprint, err error) {
	m, err := e.findAliased(ctx, t)
	if err != nil {
		return "", now, e.explain(ctx, err)
	}
	if e.aliases == nil {
		e.aliases = map[string]*plan.Target{}
	}
	ref = fmt.Sprint("rule", len(e.aliases)+1)
	e.aliases[ref] = t
	return ref, m.Was, nil
}

func (e *Executor) findAliased(ctx context.Context, t *plan.Target) (*match, error) {
	o, err := e.prepare(plan.Op{Kind: plan.Hover, Target: t})
	if err != nil {
		return nil, err
	}
	s, err := e.probe(ctx, query{Target: o.Target, Purpose: toPoint, Explain: true})
	if err != nil {
		return nil, err
	}
	if !s.unique() {
		return nil, e.miss(o.target, s)
	}
	return s.Matches[0], nil
}

// aliased is targetOf for a ref from Alias.
func (e *Executor) aliased(ctx context.Context, alias *plan.Target, hints Hints) (*plan.Target, error) {
	m, err := e.findAliased(ctx, alias)
	if err != nil {
		return nil, err
	}
	t := alias.Clone()
	hints.Positional = true
	t.Fingerprint = e.fingerprint(m, hints)
	return t, nil
}
