package executor

import (
	"fmt"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/textmatch"
)

// Vet returns the error with which any page would refuse op, such as for a
// check that cannot fail. Each placeholder is taken to have a value.
func Vet(op plan.Op) error {
	values := placeholder.NewValues(nil, func(string) (string, bool) { return "1", true })
	texts := append([]string{op.Name, op.Value}, op.Values...)
	for _, target := range []*plan.Target{op.Target, op.To} {
		target.Walk(func(t *plan.Target) { texts = append(texts, t.Name, t.Text, t.Column, t.TestID, t.CSS, t.XPath) })
	}
	for _, text := range texts {
		for _, m := range placeholder.Find(text) {
			values.Set(m.Name, "2")
		}
	}
	_, err := (&Executor{step: Step{Values: values}}).prepare(op)
	return err
}

// refuseVacuous refuses a check that cannot fail: one that expects an empty
// placeholder, or a positive one that also holds on a blank page.
func refuseVacuous(o *operation) error {
	asksIfEmpty := o.Kind == plan.CheckRemembered && o.Match == plan.Regexp && o.Value == `\S`
	if !o.Kind.IsCheck() || asksIfEmpty && len(placeholder.Find(o.raw.Values[0])) > 0 {
		return nil
	}
	for i, raw := range append([]string{o.raw.Value}, o.raw.Values...) {
		if filled := append([]string{o.Value}, o.Values...)[i]; len(placeholder.Find(raw)) > 0 && strings.TrimSpace(filled) == "" {
			return fault.New(fault.Invalid, "%s is empty, so the check would prove nothing", raw).
				WithHint(`give it a value, or say that the element "is empty"`)
		}
	}
	isVacuous := executions[o.Kind].vacuous
	if isVacuous == nil {
		isVacuous = vacuousText
	}
	vacuous, err := isVacuous(o)
	if err != nil {
		return fault.New(fault.Invalid, "%v", err)
	}
	if vacuous {
		return fault.New(fault.Invalid, "the check that %s cannot fail", o.Op).WithHint("expect something that a broken page would not show")
	}
	return nil
}

// vacuousNumber is for a check of a number that is never below least.
func vacuousNumber(least float64) func(*operation) (bool, error) {
	return func(o *operation) (bool, error) {
		n, ok := textmatch.Number(o.Value)
		if !ok {
			return false, fmt.Errorf("%q is not a number", o.Value)
		}
		holdsOf := func(actual float64) bool { return textmatch.CompareNumbers(actual, o.Match, n) != o.Not }
		return o.Match != plan.Equals && holdsOf(least) && holdsOf(1e9), nil
	}
}

func vacuousPresence(o *operation) (bool, error) {
	t := o.Target
	wholePage := slices.Contains([]string{"html", "body", "*", ":root"}, t.CSS) && t.Name+t.Text == ""
	return wholePage || t.String() == new(plan.Target).String(), nil
}

func vacuousState(o *operation) (bool, error) {
	if !slices.Contains(plan.States, o.Name) {
		return false, fmt.Errorf("%q is not a state; the states are %s", o.Name, strings.Join(plan.States, ", "))
	}
	return false, nil
}

func vacuousURL(o *operation) (bool, error) {
	onBlank, err := textmatch.CompareURL("about:blank", o.Match, o.Value)
	anyPath := o.Match != plan.Equals && o.Match != plan.EndsWith && strings.Trim(o.Value, "/") == ""
	return !o.Not && (onBlank || anyPath), err
}

func vacuousText(o *operation) (bool, error) {
	onBlank, err := textmatch.Compare("", o.Match, o.Value)
	exacting := o.Match == plan.Equals || o.Match == plan.Regexp && !matchesAnything(o.Value)
	hasSubject := o.Target != nil && exacting
	emptyPart := o.Value == "" && o.Match != plan.Equals && o.Match != plan.Present
	return emptyPart || onBlank && !o.Not && !hasSubject, err
}

func matchesAnything(pattern string) bool {
	held, _ := textmatch.Compare("\x00 Zz 9", plan.Regexp, pattern)
	return held
}
