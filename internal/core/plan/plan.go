// Package plan defines the one intermediate form between a step's words and
// the browser. The grammar returns Plans, the agent's tool calls are Plans, a
// recording is a saved Plan, and the executor runs them all.
//
// A Plan holds data, never code. Its strings may hold {{placeholders}}, which
// are filled only when it runs.
package plan

import "slices"

// A Plan is the operations that carry out one step, in order.
type Plan []Op

// An Op is one action or check. The comment on each Kind names the fields
// that it reads.
type Op struct {
	Kind   Kind     `yaml:"op" json:"op"`
	Target *Target  `yaml:"target,omitempty" json:"target,omitempty"`
	To     *Target  `yaml:"to,omitempty" json:"to,omitempty"`
	Name   string   `yaml:"name,omitempty" json:"name,omitempty"`
	Not    bool     `yaml:"not,omitempty" json:"not,omitempty"`
	Match  Match    `yaml:"match,omitempty" json:"match,omitempty"`
	Value  string   `yaml:"value,omitempty" json:"value,omitempty"`
	Values []string `yaml:"values,omitempty,flow" json:"values,omitempty"`

	// The fields of rules.
	Of   Aggregate `yaml:"of,omitempty" json:"of,omitempty"`       // makes a number of Target
	ToOf Aggregate `yaml:"to_of,omitempty" json:"to_of,omitempty"` // makes a number of To
	Asks Kind      `yaml:"asks,omitempty" json:"asks,omitempty"`   // the check that reads Name, Not, Match and Value; see Asked
	Do   Plan      `yaml:"do,omitempty" json:"do,omitempty"`       // what is repeated; its targets have no fingerprints

	// Optional lets an action do nothing when the settled page lacks its
	// target. On a check it makes a condition: when that is false, the rest
	// of the Plan is left out.
	Optional bool `yaml:"optional,omitempty" json:"optional,omitempty"`

	// Waits marks a check that is worded as a wait ("Wait until ...",
	// "... disappears"): what it denies may well have shown for a while.
	Waits bool `yaml:"waits,omitempty" json:"waits,omitempty"`
}

// States lists what CheckState can ask.
var States = []string{
	"checked", "selected", "enabled", "disabled", "focused", "editable", "readonly", "required",
	"invalid", "expanded", "pressed", "empty", "ascending", "descending",
}

// Match is how a check compares. The zero value is Equals.
type Match string

// Texts are compared with white space folded, and parts only on word and
// number boundaries: "1 plant" is not in "11 plants", nor "$4" in "$4.50".
// A negated Contains looks for the characters anywhere, in any case.
const (
	Equals     Match = ""
	Contains   Match = "contains"
	Shows      Match = "shows" // Contains, unless the words beside it deny it
	StartsWith Match = "starts_with"
	EndsWith   Match = "ends_with"
	Regexp     Match = "regexp" // RE2 syntax
	Present    Match = "present"
	AtLeast    Match = "at_least" // this and the next three compare numbers
	AtMost     Match = "at_most"
	MoreThan   Match = "more_than"
	FewerThan  Match = "fewer_than"
)

// HasCheck reports whether p holds a check that is not a mere condition.
func (p Plan) HasCheck() bool {
	return slices.ContainsFunc(p, func(op Op) bool { return op.Kind.IsCheck() && !op.Optional })
}

// Clone returns a copy of p that shares nothing with it.
func (p Plan) Clone() Plan {
	out := slices.Clone(p)
	for i, op := range out {
		out[i] = op.Clone()
	}
	return out
}

// Clone returns a copy of op that shares nothing with it.
func (op Op) Clone() Op {
	op.Target, op.To, op.Values = op.Target.Clone(), op.To.Clone(), slices.Clone(op.Values)
	op.Do = op.Do.Clone()
	return op
}

// IsAbsence reports whether op would hold on a page that shows nothing: a
// negation, a zero count, an upper bound or an expected emptiness.
func (op Op) IsAbsence() bool {
	switch {
	case !op.Kind.IsCheck():
		return false
	case op.Not, op.Kind == CheckChange && op.Name == Same:
		return true
	case op.Kind == CheckCount, op.Kind == CheckRequest:
		return op.Match == AtMost || op.Match == FewerThan || op.Match == Equals && op.Value == "0"
	case op.Kind == CheckState:
		return op.Name == "empty"
	}
	return (op.Kind == CheckText || op.Kind == CheckValue) && op.Match == Equals && op.Value == ""
}
