package modeltest

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/english/wording"
)

// An Examiner answers the two questions that go with the agent's work, so that
// a script need play only the work. The zero value reads each step as its
// wording suggests, and refuses nothing. Set its fields before the first prompt.
type Examiner struct {
	// Readings holds the readings of steps, by their text. A clause with no Says has the whole text.
	Readings map[string]plan.Reading

	// Refuse, if set, is given all that the review is shown of a step, and returns why it is wrong, or "".
	Refuse func(shown string) string
}

var (
	stepLine = regexp.MustCompile(`(?m)^Step (\d+)(?: \(marked as (a check|an action)\))?: (.*)$`)
	caseLine = regexp.MustCompile(`(?m)^Case \d+: `)
)

// answer returns the call that answers prompt, if tool is that of one of the questions.
func (e *Examiner) answer(tool, prompt string) (Call, bool) {
	var answers []Args
	switch {
	case strings.HasSuffix(tool, "submit_reading"):
		for i, m := range stepLine.FindAllStringSubmatch(prompt, -1) {
			declared := map[string]wording.Declared{"a check": wording.DeclaredCheck, "an action": wording.DeclaredAction}[m[2]]
			answers = append(answers, Args{"step": i + 1, "clauses": e.read(m[3], declared)})
		}
		return Call{tool, Args{"steps": answers}}, true
	case strings.HasSuffix(tool, "submit_review"):
		for i, shown := range caseLine.Split(prompt, -1)[1:] {
			answer := Args{"case": i + 1, "verdict": "right", "reason": "it does what the step says"}
			if e.Refuse != nil && e.Refuse(shown) != "" {
				answer["verdict"], answer["reason"] = "wrong", e.Refuse(shown)
			}
			answers = append(answers, answer)
		}
		return Call{tool, Args{"cases": answers}}, true
	}
	return Call{}, false
}

func (e *Examiner) read(text string, declared wording.Declared) plan.Reading {
	reading := slices.Clone(e.Readings[text])
	if reading == nil {
		reading = suggested(text, wording.Read(text, declared))
	}
	for i := range reading {
		if reading[i].Says == "" {
			reading[i].Says = text
		}
	}
	return reading
}

func suggested(text string, r wording.Reading) plan.Reading {
	act := plan.Clause{Does: plan.ToAct, Optional: r.Optional, Positional: r.Positional}
	check := plan.Clause{Does: plan.ToCheck, Not: r.Negated, Positional: r.Positional}
	for _, l := range r.Literals {
		if n, err := strconv.ParseFloat(l.Text, 64); err == nil && l.Number && l.InCheck {
			check.Number = &n
		}
	}
	switch {
	case r.Question:
		return plan.Reading{{Does: plan.ToAsk}}
	case r.Wait:
		return plan.Reading{{Does: plan.ToWait, Not: r.Negated}}
	case r.Optional:
		return plan.Reading{act, {Does: plan.ToCondition, Says: strings.Fields(text)[0]}}
	case r.Kind == wording.Check:
		return plan.Reading{check}
	case r.Kind == wording.Both:
		if at := strings.LastIndex(text, " and "); at >= 0 {
			act.Says, check.Says = text[:at], text[at+len(" and "):]
		}
		return plan.Reading{act, check}
	}
	return plan.Reading{act}
}
