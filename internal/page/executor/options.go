package executor

import (
	"regexp"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/series"
	"github.com/openqa-go/openqa/internal/core/textmatch"
)

var digits = regexp.MustCompile(`\d+`)

// An option is one of a select's.
type option struct {
	Label, Value       string
	Names              []string // the label without its decoration
	Disabled, Selected bool
}

// optionCalled returns the target for the option that o names so.
func optionCalled(o *operation, name string) plan.Target {
	if o.Match == plan.Contains {
		return plan.Target{Text: name}
	}
	return plan.Target{Name: name, Quoted: true}
}

// code returns the option's value, which a person cannot see, if it may stand
// for the label: "US" for "United States", but not "2" for "3", nor "large" for "Extra Large".
func (o option) code() (string, bool) {
	otherNumber := digits.MatchString(o.Value) && digits.MatchString(o.Label)
	return o.Value, !otherNumber && o.Label != "" && !series.IsMiscarried(o.Label) && !textmatch.Mentions(o.Label, o.Value)
}

// optionIndex finds the option that t names. It returns -1 unless just one fits best.
func optionIndex(options []option, t plan.Target) int {
	name := textmatch.Fold(t.Name)
	isName := func(text string) bool { return strings.EqualFold(text, name) }
	ways := []func(option) bool{
		func(o option) bool { return o.Label == name },
		func(o option) bool { return isName(o.Label) },
		func(o option) bool { return slices.ContainsFunc(o.Names, isName) },
		func(o option) bool { code, ok := o.code(); return ok && code == name },
	}
	if t.Text != "" {
		ways = []func(option) bool{func(o option) bool { return textmatch.Mentions(o.Label, t.Text) }}
	}
	for _, fits := range ways {
		if first := slices.IndexFunc(options, fits); first >= 0 {
			differs := func(o option) bool {
				return fits(o) && (o.Label != options[first].Label || o.Value != options[first].Value)
			}
			if options[first].Disabled || slices.ContainsFunc(options, differs) {
				return -1
			}
			return first
		}
	}
	return -1
}

// missingOption explains why nothing in a select can be chosen as name.
func (e *Executor) missingOption(list *match, name string) *fault.Error {
	f := fault.New(fault.NotReady, "%s has no single option %q that can be chosen", list.Was, name)
	var open []string
	for _, o := range list.Options {
		if !o.Disabled {
			open = append(open, o.Label)
		}
	}
	near := textmatch.Nearest(open, name, 3)
	f.Candidates, f.Hint = open[:min(len(open), 12)], e.suggestNames(&plan.Target{Role: "option", Name: name}, name, near)
	return f
}
