package plan

// A Reading is what a model made of a step's words before it saw any page. The
// step's Plan is held to it, when it is recorded and on every replay.
type Reading []Clause

// A Clause is one thing that a step asks for. The `jsonschema` tags are all
// that a model is told of the optional fields.
type Clause struct {
	Says string `yaml:"says" json:"says" jsonschema:"the step's own words for it, with their quotation marks"`
	Does Deed   `yaml:"does" json:"does" jsonschema:"act, point, check, remember, wait, condition or ask"`
	Not  bool   `yaml:"not,omitempty" json:"not,omitempty" jsonschema:"a check that something is not so, or an action that must not be done"`
	Rule Rule   `yaml:"rule,omitempty" json:"rule,omitempty" jsonschema:"all, only, order, sum, change or date"`

	Within   string   `yaml:"within,omitempty" json:"within,omitempty" jsonschema:"of a check: the words for the element or part of the page that it looks at, and which is itself to be there"`
	Number   *float64 `yaml:"number,omitempty" json:"number,omitempty" jsonschema:"of a check: the count or amount that it expects"`
	Bound    Match    `yaml:"bound,omitempty" json:"bound,omitempty" jsonschema:"if number is not exact: at_least, at_most, more_than or fewer_than"`
	Examples []string `yaml:"examples,omitempty" json:"examples,omitempty" jsonschema:"each quoted text or number that is only an example and need not be on the page, with the words that make it one"`

	Optional   bool `yaml:"optional,omitempty" json:"optional,omitempty" jsonschema:"an action for which there may be no cause"`
	Positional bool `yaml:"positional,omitempty" json:"positional,omitempty" jsonschema:"it picks by place: first, last, third"`
	Eventually bool `yaml:"eventually,omitempty" json:"eventually,omitempty" jsonschema:"it may be otherwise for a while first: wait until, no longer, disappears"`
	Still      bool `yaml:"still,omitempty" json:"still,omitempty" jsonschema:"it claims that something is still as it was"`
}

// A Deed is what a Clause does.
type Deed string

// The deeds.
const (
	ToAct       Deed = "act"
	ToPoint     Deed = "point" // only scroll, hover or move the focus
	ToCheck     Deed = "check"
	ToRemember  Deed = "remember"
	ToWait      Deed = "wait"
	ToCondition Deed = "condition" // say when an optional action has cause
	ToAsk       Deed = "ask"       // put a question, which claims nothing
)

// The rules that a Clause can have and that no one operation Follows.
const (
	RuleOnly Rule = "only" // there are no others
	RuleDate Rule = "date" // a day counted from today
)
