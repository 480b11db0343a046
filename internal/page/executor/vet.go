package executor

import (
	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
)

// Vet returns the error with which any page would refuse op, such as for a
// check that cannot fail. Each placeholder is taken to have a value.
func Vet(op plan.Op) error {
	values := placeholder.NewValues(nil, func(string) (string, bool) { return "1", true })
	texts := append([]string{op.Value}, op.Values...)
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
