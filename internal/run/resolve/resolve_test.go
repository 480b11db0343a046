package resolve

import (
	"testing"

	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/run/recording"
)

func step(text string, saved *recording.Entry) Step {
	values := placeholder.NewValues(map[string]string{"page": "/pots", "word": "Pots"}, func(string) (string, bool) { return "", false })
	return Step{Text: text, Values: values, Recording: saved}
}

// recorded returns the grammar's Plan for text, with a fingerprint on each target.
func recorded(t *testing.T, text, by string, healed bool) *recording.Entry {
	p := recording.Stored(Choose(step(text, nil)).Parsed)
	if len(p) == 0 {
		t.Fatalf("the grammar does not take %s", text)
	}
	for _, op := range p {
		if op.Target != nil {
			op.Target.Fingerprint = &plan.Fingerprint{Role: "button", Name: op.Target.Name}
		}
	}
	return &recording.Entry{Plan: p, By: by, Healed: healed}
}

func TestChoose(t *testing.T) {
	const grammar, agent = recording.ByGrammar, recording.ByAgent
	for _, c := range []struct {
		name, text string
		saved      *recording.Entry
		like       string // a step with the Plan to run; empty if a model must work it out
		via        results.Via
		unfit      bool
	}{
		{"the grammar", `Click "Save"`, nil, `Click "Save"`, results.ViaGrammar, false},
		{"free words", "Store the address", nil, "", "", false},
		{"a healed target", `Click "Log in"`, recorded(t, `Click "Sign in"`, grammar, true), `Click "Sign in"`, results.ViaRecording, false},
		{"an edited target", `Click "Log in"`, recorded(t, `Click "Delete"`, grammar, false), `Click "Log in"`, results.ViaGrammar, false},
		{"an edited value", `Fill "Name" with "Ada"`, recorded(t, `Fill "Name" with "Bo"`, grammar, true), `Fill "Name" with "Ada"`, results.ViaGrammar, false},
		{"what must show", `The "Pay" button is visible`, recorded(t, `The "Buy" button is visible`, agent, false), `The "Pay" button is visible`, results.ViaRecording, false},
		{"another check", `I see "Paid"`, recorded(t, `I see "Due"`, agent, false), `I see "Paid"`, results.ViaGrammar, false},
		{"the agent's Plan", "Store the address", recorded(t, `Click "Save"`, agent, false), `Click "Save"`, results.ViaRecording, false},
		{"an empty Plan", "Store the address", &recording.Entry{By: agent}, "", "", true},
		{"an action for a check", "The address is stored", recorded(t, `Click "Save"`, agent, false), "", "", true},
	} {
		t.Run(c.name, func(t *testing.T) {
			var want plan.Plan
			if c.like != "" {
				want = Choose(step(c.like, nil)).Parsed
			}
			got := Choose(step(c.text, c.saved))
			if got.Entry.Plan.String() != want.String() || got.Via != c.via || (got.Unfit != nil) != c.unfit {
				t.Errorf("%q via %q; unfit: %v", got.Entry.Plan, got.Via, got.Unfit)
			}
		})
	}
}

func TestARecordingLendsItsFingerprintAndIsNotShared(t *testing.T) {
	saved := recorded(t, `Click "Save"`, recording.ByGrammar, false)
	target := Choose(step(`Click "Save"`, saved)).Entry.Plan[0].Target
	if target.Fingerprint == nil || target.Words == nil || !target.Quoted {
		t.Fatalf("%+v", target)
	}
	if target.Fingerprint.Name = "Other"; saved.Plan[0].Target.Fingerprint.Name != "Save" {
		t.Error("a change to the Choice reached the recording")
	}
}

func TestWhereIAmIsACheckOnlyAfterAnAction(t *testing.T) {
	for _, after := range []bool{false, true} {
		s := step(`I am on "/pots"`, nil)
		s.AfterAction = after
		if p := Choose(s).Parsed; p == nil || p.HasCheck() != after {
			t.Errorf("after an action: %t; Plan: %s", after, p)
		}
	}
}

func TestAPlaceholderIsAnAddressIfItsValueIs(t *testing.T) {
	if Choose(step(`Go to "{{page}}"`, nil)).Parsed == nil || Choose(step(`Go to "{{word}}"`, nil)).Parsed != nil {
		t.Error("only the first is an address")
	}
}
