package grammar

import "github.com/openqa-go/openqa/internal/core/plan"

// scopedBefore reads `In the dialog, click "Save"`.
func (s span) scopedBefore() (p plan.Plan) {
	tables().fronted(s.parser, s.from, s.to, parts{}, func(at int, m parts) bool {
		p = confine(span{s.parser, at, s.to}.sequence(clause{}), m.scope)
		return p != nil
	})
	return p
}

// scopedAfter reads `Fill "Name" with "Ada" in the dialog`. It takes one
// clause only: after several, the scope may be meant for all or for the last.
func (s span) scopedAfter() (p plan.Plan) {
	for at := s.from + 2; at < s.to-1 && p == nil; at++ {
		span{s.parser, at, s.to}.matches(tables().trailing, parts{}, func(m parts) bool {
			if !isDescription(m.scope) && m.scope.Name != pronoun {
				p = confine(span{s.parser, s.from, at}.clause(clause{}).plan, m.scope)
			}
			return p != nil
		})
	}
	return p
}

// confine puts every operation of p in scope, or returns nil if one cannot be.
func confine(p plan.Plan, scope *plan.Target) plan.Plan {
	for i := range p {
		switch op := &p[i]; {
		case op.Kind.IsCheck() != p[0].Kind.IsCheck(), op.Kind == plan.CheckText && scope.Role == roleColumn:
			return nil // the scope may or may not reach the check
		case op.Target != nil && op.Target.Name == pronoun:
		case op.Target != nil:
			if op.Target = inScope(op.Target, scope); op.To != nil && !op.ToIsPart() {
				op.To = inScope(op.To, scope)
			}
		case i > 0 && (op.Kind == plan.Press || op.Kind == plan.AcceptDialog): // it follows on from what was done there
		case op.Kind == plan.Type && holdsInput(scope):
			op.Kind, op.Name, op.Target = plan.Fill, plan.ByKeys, scope
		case op.Kind == plan.CheckText, op.Kind == plan.CheckOrder, op.Kind == plan.CheckError, op.Kind == plan.RememberMatch, op.Kind == plan.Press, op.Kind == plan.Select && holdsOptions(scope):
			op.Target = scope
		default:
			return nil
		}
	}
	return p
}
