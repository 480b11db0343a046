package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Rule is a way in which an operation depends on the page's data, and so
// holds on any right data where a constant holds on one set of it.
type Rule string

// The rules. One operation may follow several.
const (
	RuleAll    Rule = "all"    // every, each, none, until none is left
	RuleOrder  Rule = "order"  // sorted, the highest, the lowest
	RuleSum    Rule = "sum"    // one number of the page against others: a sum, an average, a count
	RuleChange Rule = "change" // against the value before the last action
)

// Follows reports whether op, or an operation that it repeats, follows rule.
func (op Op) Follows(rule Rule) bool {
	if slices.ContainsFunc(op.Do, func(inner Op) bool { return inner.Follows(rule) }) {
		return true
	}
	switch rule {
	case RuleAll:
		return op.Kind == CheckEvery || op.Kind == Repeat
	case RuleOrder:
		takesExtreme := op.Of == Minimum || op.Of == Maximum || op.ToOf == Minimum || op.ToOf == Maximum
		return op.Kind == CheckSorted || takesExtreme || op.Target.IsRanked() || op.To.IsRanked()
	case RuleSum:
		return op.Kind == CheckNumber && op.To != nil || op.Of != "" || op.ToOf != ""
	case RuleChange:
		return op.Kind == CheckChange
	}
	return false
}

// IsRule reports whether op follows any Rule.
func (op Op) IsRule() bool {
	return slices.ContainsFunc([]Rule{RuleAll, RuleOrder, RuleSum, RuleChange}, op.Follows)
}

// TakesAll reports whether op's Target stands for all its matches, so that no one element can take its place.
func (op Op) TakesAll() bool { return op.ToIsPart() || op.Of != "" || op.Kind == Repeat }

// ToIsPart reports whether op's To is looked for within each match of its Target.
func (op Op) ToIsPart() bool { return op.Kind == CheckEvery || op.Kind == CheckSorted }

// IsRanked reports whether t, or a target that it refers to, is picked by a
// highest or a lowest value. It accepts nil.
func (t *Target) IsRanked() (ranked bool) {
	t.Walk(func(part *Target) { ranked = ranked || part.Highest != nil || part.Lowest != nil })
	return ranked
}

// An Aggregate makes one number of all the matches of a Target. The zero value
// is the number that its only match shows.
type Aggregate string

// The aggregates.
const (
	Count   Aggregate = "count"
	Sum     Aggregate = "sum"
	Average Aggregate = "average"
	Minimum Aggregate = "minimum"
	Maximum Aggregate = "maximum"
)

// Aggregates lists them.
var Aggregates = []Aggregate{Count, Sum, Average, Minimum, Maximum}

// The Names of a CheckSorted. With none, either will do.
const (
	Ascending  = "ascending"
	Descending = "descending"
)

// The Values of a CheckSorted. With none, the texts themselves say which they are.
const (
	AsNumbers    = "numbers"
	AsDates      = "dates"
	AsMagnitudes = "magnitudes" // anything that is higher or lower, which the alphabet does not tell
	AsTexts      = "texts"
)

// The Names of a CheckChange.
const (
	Up      = "up"
	Down    = "down"
	Same    = "same"
	Changed = "changed"
)

// Looks lists what CheckLook can ask.
var Looks = []string{
	"red", "orange", "yellow", "green", "blue", "purple", "pink", "grey", "black", "white",
	"bold", "italic", "underlined", "struck through",
}

// AskedOfEach lists the checks that CheckEvery can ask.
var AskedOfEach = []Kind{CheckText, CheckValue, CheckState, CheckVisible, CheckAttribute, CheckStyle, CheckLook}

// Asked returns the check that a CheckEvery makes of each match, or that ends a Repeat.
func (op Op) Asked() Op {
	return Op{Kind: op.Asks, Target: op.Target, Name: op.Name, Not: op.Not, Match: op.Match, Value: op.Value, Waits: op.Waits}
}

// validateRule refuses the values that the fields of a rule cannot have.
func (op Op) validateRule() error {
	for _, of := range []Aggregate{op.Of, op.ToOf} {
		if of != "" && !slices.Contains(Aggregates, of) {
			return fmt.Errorf("unknown aggregate %q", of)
		}
	}
	oneOf := func(what, value string, values ...string) error {
		if slices.Contains(values, value) {
			return nil
		}
		return fmt.Errorf("the %s of %s is %q, and must be one of %s", what, op.Kind, value, quoteAll(values))
	}
	switch op.Kind {
	case CheckEvery:
		if !slices.Contains(AskedOfEach, op.Asks) || op.Asks == CheckVisible && op.To == nil {
			return fmt.Errorf("%s cannot ask %q of each match", op.Kind, op.Asks)
		}
	case CheckSorted:
		return cmp.Or(oneOf("name", op.Name, Ascending, Descending, ""), oneOf("value", op.Value, AsNumbers, AsDates, AsTexts, AsMagnitudes, ""))
	case CheckChange:
		return oneOf("name", op.Name, Up, Down, Same, Changed)
	case CheckLook:
		return oneOf("name", op.Name, Looks...)
	case CheckRemembered:
		if len(op.Values) != 1 {
			return fmt.Errorf("%s needs one value to check", op.Kind)
		}
	case Repeat:
		return op.validateRepeat()
	}
	return nil
}

func (op Op) validateRepeat() error {
	if !op.Asks.IsCheck() || op.Asks == CheckChange || len(op.Do) == 0 {
		return fmt.Errorf("%s needs actions to do and a check that ends them", op.Kind)
	}
	for _, inner := range op.Do {
		if inner.Kind.IsCheck() || inner.Kind == Repeat || inner.Kind == Tool {
			return fmt.Errorf("%s cannot be repeated", inner.Kind)
		}
		if err := inner.Validate(); err != nil {
			return err
		}
	}
	return op.Asked().Validate()
}

// every names all the matches of t: `every row in the table`.
func every(t *Target) string {
	return "every " + strings.TrimPrefix(t.String(), "the ")
}

// Of names the number that a makes of t.
func (a Aggregate) Of(t *Target) string {
	if a == "" {
		return t.String()
	}
	return "the " + string(a) + " of " + every(t)
}

func sayEvery(op Op) string {
	asked := op.Asked()
	asked.Target = &Target{Role: cmp.Or(op.Target.Role, "element")}
	if op.To != nil {
		part := op.To.Clone()
		part.In, asked.Target = asked.Target, part
	}
	texts := op.Values
	if len(texts) == 0 {
		texts = []string{op.Value}
	}
	var claims []string
	for _, asked.Value = range texts {
		claims = append(claims, pick(op.Asks.IsCheck(), asked.String(), pick(op.Not, "not ", "")+string(op.Asks)))
	}
	return "for " + every(op.Target) + ", " + strings.Join(claims, pick(op.Not, " and ", " or "))
}

func saySorted(op Op) string {
	return join(every(op.Target), pick(op.Not, "is not", "is"), "in", cmp.Or(op.Name, "ascending or descending"), "order", pick(op.Value == "", "", "as "+op.Value)) + op.To.after(", by ")
}

func sayNumber(op Op) string {
	return join(pick(op.Of == "", "the number in", ""), op.Of.Of(op.Target), op.comparison(pick(op.To == nil, op.Value, op.ToOf.Of(op.To))))
}

func sayChange(op Op) string {
	did := map[string]string{Up: "gone up", Down: "gone down", Same: "stayed the same", Changed: "changed"}[op.Name]
	by := ""
	if op.Value != "" {
		by = join("by", strings.TrimSpace(strings.TrimPrefix(comparisons[op.Match][0], "is")), op.Value)
	}
	return join(op.Of.Of(op.Target), pick(op.Not, "has not", "has"), did, by, "since the last action")
}

func sayRepeat(op Op) string {
	return "repeat (" + op.Do.String() + ") until " + op.Asked().String()
}

func sayRemembered(op Op) string {
	return join("the value", quoteAll(op.Values), op.comparison(quote(op.Value)))
}

// remembering words an operation that keeps what subject names.
func remembering(subject func(Op) string) func(Op) string {
	return func(op Op) string { return "remember " + subject(op) + " as {{" + op.Name + "}}" }
}
