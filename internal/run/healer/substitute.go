package healer

import (
	"fmt"
	"slices"

	"github.com/openqa-go/openqa/internal/core/plan"
)

// substituteConfidence is how far each relation between two names can be trusted.
var substituteConfidence = map[relation]float64{
	same: 0.99, reworded: 0.9, extended: 0.75, unnamed: 0.3, unrelated: 0.3, opposed: vetoed,
}

// Substitute gates an agent's choice of an element in place of a name that the
// user quoted and the page does not have. Page lists the page's elements, with
// or without the chosen one. The Verdict's Index is 0.
func Substitute(quotedName string, chosen plan.Fingerprint, page []plan.Fingerprint, threshold float64) Verdict {
	quoted, e := newPhrase(plan.Mask(quotedName)), newElement(chosen)
	fit := e.answersTo(quoted)
	v := Verdict{Confidence: substituteConfidence[fit], By: ByAgent}
	switch fit {
	case opposed:
		return v.refuse(vetoed, fmt.Sprintf("%q does not mean %q", e.label, quotedName))
	case unnamed, unrelated:
		return v.refuse(unidentified, fmt.Sprintf("nothing about it says that it is %q", quotedName))
	case same, reworded, extended:
	}
	for _, f := range page {
		// Like controls with the chosen one's name are told apart by the rest of the step.
		other := newElement(f)
		if other.kind == e.kind && !other.name.equal(e.name) && !interchangeable(e, other) && other.row.equal(e.row) && other.answersTo(quoted) >= fit {
			return v.refuse(tied, fmt.Sprintf("%s fits %q as well", f, quotedName))
		}
	}
	return v.gate(threshold, fmt.Sprintf("the page has no %q, and %s says the same", quotedName, chosen))
}

// Drifts reports whether a heal from was to now would leave the meaning of the
// name that the step quotes, as a series of small renames can.
func Drifts(quotedName string, was, now plan.Fingerprint) bool {
	quoted := newPhrase(plan.Mask(quotedName))
	return newElement(was).answersTo(quoted) != opposed && newElement(now).answersTo(quoted) == opposed
}

// answersTo says how well a name fits e.
func (e *element) answersTo(name phrase) relation {
	context := slices.Concat(e.row.terms, e.regionName.terms)
	fit := relate(name, e.name, context)
	if fit == opposed || fit != same && isCode(e.label) {
		return opposed
	}
	for _, text := range []string{e.Text, e.Placeholder, e.Title} {
		if r := relate(name, newPhrase(text), context); r > unnamed {
			fit = max(fit, r)
		}
	}
	// An icon is named only by its markup.
	if (e.name.empty() || isSymbol(e.name)) && len(name.terms) > 0 && len(without(name.terms, e.markup())) == 0 {
		rest := without(e.markup(), name.terms)
		if !hasAny(rest, isSweeping) && !clash(name.terms, rest) {
			fit = max(fit, extended)
		}
	}
	return fit
}
