// Package resolve chooses a step's Plan from its words and its recording. It
// needs no page, model or file, so a run and an export make the same choice.
package resolve

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/english/grammar"
	"github.com/openqa-go/openqa/internal/english/grounding"
	"github.com/openqa-go/openqa/internal/english/wording"
	"github.com/openqa-go/openqa/internal/run/recording"
)

// A Step is a step in English, with all that bears on its meaning.
type Step struct {
	Text        string
	Declared    wording.Declared
	Values      *placeholder.Values
	Pages       grammar.Pages
	AfterAction bool             // an earlier step of its scope changed the page
	Recording   *recording.Entry // nil if it has none
}

// A Choice is what can be made of a Step without a model.
type Choice struct {
	Words  *grounding.Step
	Parsed plan.Plan // what the grammar makes of the words; nil if it refuses them, or a model has read them otherwise

	// Entry holds the Plan to run, which is the caller's to change. That Plan is
	// nil if a model must work the step out.
	Entry recording.Entry
	Via   results.Via

	Recorded *recording.Entry // the recording, if Entry rests on it
	Unfit    error            // why a model's recording was set aside, if it was
}

// Choose returns the Choice for step. The user's words outrank a recording: of
// a step that the grammar takes, a recording of the same operations supplies no
// more than the targets.
func Choose(step Step) Choice {
	step.Text = step.Pages.Spell(step.Text, step.Declared)
	if step.Declared == wording.Undeclared && step.AfterAction && grammar.StatesLocation(step.Text) {
		step.Declared = wording.DeclaredCheck // "I am on /pots" then says where the action led
	}
	c := Choice{Words: grounding.Unread(step.Text, step.Declared, step.Values), Parsed: parse(step)}
	if c.Parsed != nil {
		c.Entry, c.Via = recording.Entry{Plan: c.Parsed.Clone(), By: recording.ByGrammar}, results.ViaGrammar
	}
	saved := step.Recording
	if saved == nil {
		return c
	}
	if saved.Reading != nil && (c.Parsed == nil || slices.ContainsFunc(c.Parsed, MayBeMisread)) {
		return c.withReading(step)
	}
	substituted := saved.By == recording.ByAgent || saved.Healed
	if merged, ok := withRecordedTargets(c.Parsed, saved.Plan, substituted); ok {
		c.Recorded, c.Entry = saved, *saved
		if c.Entry.Plan = merged; substituted {
			c.Via = results.ViaRecording
		}
		return c
	}
	if saved.By != recording.ByAgent || onlyChecks(c.Parsed) {
		return c // the grammar has changed since, or the recording was edited
	}
	if c.Unfit = c.covers(saved.Plan); c.Unfit == nil {
		c.Recorded, c.Entry, c.Via = saved, *saved, results.ViaRecording
		c.Entry.Plan = saved.Plan.Clone()
	}
	return c
}

// withReading returns c with the step's recording, which a model worked out
// whole, if that still does what its Reading says.
func (c Choice) withReading(step Step) Choice {
	saved := step.Recording
	if c.Unfit = grounding.Validate(step.Text, step.Declared, saved.Reading); c.Unfit != nil {
		return c
	}
	words := grounding.Hold(step.Text, saved.Reading, step.Values)
	if c.Unfit = words.Missing(saved.Plan, toolKind); c.Unfit != nil {
		return c
	}
	c = Choice{Words: words, Entry: *saved, Via: results.ViaRecording, Recorded: saved}
	c.Entry.Plan = saved.Plan.Clone()
	return c
}

// parsed holds the Plans of steps without placeholders, since each is asked for by the steps before it too.
var parsed sync.Map // words to plan.Plan

type words struct {
	text     string
	declared wording.Declared
}

// parse returns what the grammar makes of step, which is the caller's to change.
func parse(step Step) plan.Plan {
	if placeholder.Find(step.Text) != nil {
		return parseWithValues(step)
	}
	key := words{step.Text, step.Declared}
	p, ok := parsed.Load(key)
	if !ok {
		p, _ = parsed.LoadOrStore(key, parseWithValues(step))
	}
	return p.(plan.Plan).Clone()
}

// parseWithValues gives a placeholder's value a say only where the words
// alone are not taken, and only as to being an address.
func parseWithValues(step Step) plan.Plan {
	if p, ok := grammar.ParseWithData(step.Text, step.Declared, step.Values.IsData); ok {
		return p
	}
	p, _ := grammar.ParseKnowing(step.Text, step.Declared, func(name string) bool {
		value, err := step.Values.Get(name)
		return err == nil && wording.IsURL(value)
	})
	return p
}

func onlyChecks(p plan.Plan) bool {
	return p != nil && !slices.ContainsFunc(p, func(op plan.Op) bool { return !op.Kind.IsCheck() })
}

// covers returns nil if a recorded Plan is enough for the step's words.
func (c *Choice) covers(p plan.Plan) error {
	for _, op := range c.Parsed {
		same := func(other plan.Op) bool { return sameButForTargets(op, other) }
		if op.Kind.IsCheck() && !slices.ContainsFunc(p, same) {
			return fmt.Errorf("it does not check that %s", op)
		}
	}
	switch {
	case len(p) == 0:
		return errors.New("it is empty")
	case c.Parsed != nil:
		return nil
	}
	return c.Words.Missing(p, toolKind)
}
