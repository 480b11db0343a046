package main

import (
	"testing"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/english/grammar"
	"github.com/openqa-go/openqa/internal/english/wording"
)

func TestTheGrammarTakesNoCase(t *testing.T) {
	for _, c := range cases {
		if p, ok := grammar.Parse(c.step, wording.Undeclared); ok {
			t.Errorf("%s is not free-form: the grammar reads %q as %s", c.id, c.step, p)
		}
	}
}

func TestJudge(t *testing.T) {
	passed := results.Step{Status: results.Passed}
	failed := func(reason fault.Reason) results.Step {
		return results.Step{Status: results.Failed, Failure: fault.New(reason, "no")}
	}
	for _, c := range []struct {
		kind  string
		holds bool
		step  results.Step
		want  string
	}{
		{action, true, passed, right},
		{action, false, passed, falsePass},
		{action, true, failed(fault.Unresolved), missed},
		{trueCheck, true, failed(fault.CheckFailed), missed},
		{falseCheck, false, passed, falsePass},
		{falseCheck, false, failed(fault.CheckFailed), right},
		{falseCheck, false, failed(fault.Unresolved), refused},
	} {
		if got := judge(c.kind, c.holds, c.step); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestAnActionMayChangeNothingElse(t *testing.T) {
	before, want := facts{"address": "/", "basket": ""}, facts{"address": "/care"}
	if !(facts{"address": "/care"}).reached(want, before) || before.reached(want, before) ||
		(facts{"address": "/care", "basket": "1 fern"}).reached(want, before) {
		t.Error("only the wanted address with the basket as it was should count")
	}
}
