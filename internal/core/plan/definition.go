package plan

import (
	"fmt"
	"slices"
)

// A Definition is what the rest of openqa knows about a Kind. Code outside
// this package asks for a trait, and keeps no list of kinds.
type Definition struct {
	Kind   Kind
	Traits Trait

	// Says words the operation in English: an action as an order, a check as a claim.
	Says func(Op) string

	// Tool names the agent's tool that yields it. The tools browser_page,
	// browser_element and browser_verify_page take in every kind that names them.
	Tool string

	// Offer, if set, makes Tool from this definition alone.
	Offer *Offer

	Lacks Lacks
}

// An Offer describes an agent tool whose arguments are an Op's fields.
type Offer struct {
	About string
	Args  []Arg
}

// An Arg is one argument of an Offer.
type Arg struct {
	// Field is ref (the Target), name, value, values, not or match, with a
	// final "?" if it is optional.
	Field string
	About string
}

// Lacks gives the reason for each part that a kind goes without. Tests demand
// every part for which there is none.
type Lacks struct{ Execution, Tool, Export string }

// A Trait is one fact about a Kind, or several joined with "|".
type Trait uint32

// The traits of kinds.
const (
	Checks      Trait = 1 << iota // it reads the page and can be false
	Passive                       // an action that only reads, scrolls or waits
	NeedsTarget                   // it means nothing without a Target
	NeedsTo                       // nor without a To
	NoTarget                      // a Target would be ignored, and so is refused
	Addresses                     // its Value is a URL
	Numeric                       // its Value is a number to compare with
	ReadsText                     // its Target's text is the answer, and so must not be what finds it
	OffPage                       // a copy of the page cannot answer it
	Enters                        // it puts its Value or Values into a field
	Idempotent                    // doing it again changes nothing more
	Repeatable                    // a step may ask for it several times
	Incidental                    // it only points or waits, so that an action needs more, or the page must change
	Detour                        // the agent may do it to clear the way; it enters no data
	Remembers                     // it gives {{Name}} a value
	Prepares                      // it sets the scene, and may come before the first page is opened
	Routes                        // its Name is the method and address of a request
	Explores                      // a model may propose it while exploring an app
)

var definitionOf = map[Kind]Definition{}

func init() {
	for _, d := range definitions {
		definitionOf[d.Kind] = d
	}
}

// Definitions returns the definition of every kind.
func Definitions() []Definition { return slices.Clone(definitions) }

// Definition returns k's, which is empty for an unknown kind.
func (k Kind) Definition() Definition { return definitionOf[k] }

// Is reports whether k has one of traits.
func (k Kind) Is(traits Trait) bool { return k.Definition().Traits&traits != 0 }

// IsCheck reports whether k reads the page and can be false.
func (k Kind) IsCheck() bool { return k.Is(Checks) }

// ChangesPage reports whether k does more than read, scroll or wait.
func (k Kind) ChangesPage() bool { return !k.Is(Checks | Passive) }

// Validate refuses an operation of an unknown kind, or with the wrong targets for its kind.
func (op Op) Validate() error {
	_, knownMatch := comparisons[op.Match]
	switch k := op.Kind; {
	case k.Definition().Kind == "":
		return fmt.Errorf("unknown op %q", k)
	case !knownMatch:
		return fmt.Errorf("unknown match %q", op.Match)
	case k.Is(NeedsTarget) && op.Target == nil:
		return fmt.Errorf("the operation %s has no target", k)
	case k.Is(NeedsTo) && op.To == nil:
		return fmt.Errorf("the operation %s has no place to go to", k)
	case k.Is(NoTarget) && op.Target != nil:
		return fmt.Errorf("the operation %s takes no target", k)
	}
	return op.validateRule()
}
