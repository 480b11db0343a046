package main

import (
	"testing"

	"github.com/openqa-go/openqa/internal/grammar"
	"github.com/openqa-go/openqa/internal/wording"
)

func TestTheGrammarTakesNoCase(t *testing.T) {
	for _, c := range cases {
		t.Log(c.id, wording.Read(c.step, wording.Unsaid).Kind)
		if p, ok := grammar.Parse(c.step, wording.Unsaid); ok {
			t.Errorf("%s is not free-form: the grammar reads %q as %s", c.id, c.step, p)
		}
	}
}
