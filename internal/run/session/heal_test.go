package session_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/run/heallog"
	"github.com/openqa-go/openqa/internal/testkit/modeltest"
)

var reworded = edit("", signIn, ">Sign in<", ">Log in<")

// logged returns the latest attempt in the log, which must have that outcome.
func (p *project) logged(want results.HealOutcome) results.Heal {
	p.Helper()
	heals, err := heallog.List(p.settings)
	if err != nil || len(heals) == 0 || heals[len(heals)-1].Outcome != want {
		p.Fatalf("want a heal that is %s, got %+v, %v", want, heals, err)
	}
	return heals[len(heals)-1]
}

func TestAHealIsRecordedOnlyIfTheTestPasses(t *testing.T) {
	p := afterChange(t, reworded)
	lock := p.lock()
	steps := p.run(nil, signIn.step, `I should see "Dashboard"`)
	if p.logged(results.Reverted); steps[0].Heals[0].Outcome != results.Reverted || p.lock() != lock || p.deeds() != "signin" {
		t.Errorf("%+v touched %q\n%s", steps[0].Heals, p.deeds(), p.lock())
	}

	p.pass(nil, signIn.step)
	h := p.logged(results.Healed)
	if !strings.Contains(h.Original, "Sign in") || !strings.Contains(h.Replacement, "Log in") || h.Confidence < 0.7 || !strings.Contains(p.lock(), "healed: true") {
		t.Errorf("%+v\n%s", h, p.lock())
	}

	p.settings.Frozen = true
	if step := last(p.pass(nil, signIn.step)); step.Healed || step.Via != results.ViaRecording {
		t.Errorf("the next run: %+v", step)
	}
	if err := heallog.Undo(p.settings, h); err != nil || p.lock() != lock {
		t.Errorf("undo: %v\n%s", err, p.lock())
	}
}

func TestAFrozenRunProposesAndFails(t *testing.T) {
	p := afterChange(t, reworded)
	lock, m := p.lock(), model()
	p.settings.Frozen = true
	step := p.fail(m, signIn.step)
	h := p.logged(results.Proposed)
	if step.Healed || !strings.Contains(step.Failure.Hint, "openqa heal apply "+h.ID) || p.lock() != lock || p.deeds() != "" || len(m.Requests()) > 0 {
		t.Errorf("%v; touched %q", step.Failure, p.deeds())
	}
	if err := heallog.Apply(p.settings, step.Heals[0]); err != nil {
		t.Fatal(err)
	}
	p.pass(nil, signIn.step)
}

func TestTheGateCanBeRaisedOrShut(t *testing.T) {
	p := afterChange(t, reworded)
	p.settings.NoHeal = true
	if step := p.fail(nil, signIn.step); len(step.Heals) > 0 {
		t.Errorf("%+v", step.Heals)
	}
	p.settings.NoHeal, p.settings.HealThreshold = false, 1
	failure := p.fail(nil, signIn.step).Failure.Error()
	if p.logged(results.Refused); !strings.Contains(failure, `button "Log in"`) || !strings.Contains(failure, "below the threshold") || p.deeds() != "" {
		t.Errorf("%s; touched %q", failure, p.deeds())
	}
}

func TestAnAbsenceIsNeverHealed(t *testing.T) {
	p := afterChange(t, edit("", usage{page: basketPage, step: `The "Place order" button is not disabled`}, "Place order", "Confirm order"))
	if step := p.fail(nil, `The "Place order" button is not disabled`); len(step.Heals) > 0 {
		t.Errorf("%+v", step.Heals)
	}
}

func TestAnotherRowsValueIsNotHealedToTheRecordedOne(t *testing.T) {
	p := newProject(t, loginPage)
	p.row = map[string]string{"page": "Journal"}
	p.pass(nil, `Click the "{{page}}" link`)
	p.row["page"] = "Careers"
	p.serve(loginPage)
	if p.fail(nil, `Click the "{{page}}" link`); p.deeds() != "" {
		t.Errorf("touched %q", p.deeds())
	}
}

func chooses(confidence float64) modeltest.Script {
	return modeltest.Submit(args{"candidate": 1, "confidence": confidence, "reason": "it does the same"})
}

func TestAModelChoosesWhereTheWordsDoNotSay(t *testing.T) {
	p := afterChange(t, edit("", follow, ">Follow<", ">Keep up with Ann<", "<h1>Ann", "<h1>Ann {{secret}}", "{{secret}}", "not-for-the-agent"))
	if p.fail(modeltest.New(chooses(0.6)), follow.step); p.deeds() != "" {
		t.Errorf("an unsure model touched %q", p.deeds())
	}
	m := modeltest.New(chooses(0.9))
	step := last(p.pass(m, follow.step))
	h := p.logged(results.Healed)
	if h.By != "model" || h.Confidence != 0.9 || step.Usage.Requests != 1 || p.deeds() != "follow" {
		t.Errorf("%+v touched %q", h, p.deeds())
	}
	if log, _ := json.Marshal(h); strings.Contains(m.Seen()+string(log)+p.lock(), "not-for-the-agent") {
		t.Error("a secret on the page got out")
	}
}

func TestASureModelCannotHealARegression(t *testing.T) {
	t.Parallel()
	for _, c := range []change{
		edit("another meaning", follow, ">Follow<", ">Unfollow<"),
		edit("a neighbour", signIn, "<button id=go class=primary data-do=signin>Sign in</button>", ""),
		edit("another row", removeFern, fernRow, ""),
		edit("the row's other button", removeFern, "<button class=remove data-do=fern>Remove</button>", ""),
		edit("another section", fillStreet, billingSection, ""),
	} {
		t.Run(c.name, func(t *testing.T) {
			p := afterChange(t, c)
			if step := last(p.run(modeltest.New(chooses(1)), c.step)); step.Status != results.Failed || p.deeds() != "" {
				t.Errorf("touched %q: %+v", p.deeds(), step.Heals)
			}
			p.logged(results.Refused)
		})
	}
}

func TestAnAgentsSubstituteForAQuotedNameIsAHeal(t *testing.T) {
	p := newProject(t, loginPage)
	if p.fail(model(click(`button "Sign up"`)), `Click "Log in"`); p.deeds() != "" {
		t.Errorf("touched %q", p.deeds())
	}
	p.logged(results.Refused)
	p.pass(model(click(`button "Sign in"`)), `Click "Log in"`)
	if err := heallog.Undo(p.settings, p.logged(results.Healed)); err != nil || p.lock() != "" {
		t.Errorf("undo: %v\n%s", err, p.lock())
	}
}

func TestAControlThatMovedIntoAMenu(t *testing.T) {
	t.Parallel()
	menu := func(plant string) []string {
		return []string{
			"<button class=remove data-do=" + strings.ToLower(plant) + ">Remove</button>",
			`<button aria-haspopup=menu data-do=open onclick="this.nextSibling.hidden = false" aria-label="` + plant + ` things">…</button>` +
				`<div role=menu hidden><button role=menuitem data-do=` + strings.ToLower(plant) + `>Remove</button><button role=menuitem>Water</button></div>`,
		}
	}
	for _, c := range []struct {
		name    string
		usage   usage
		calls   []call
		touches string
	}{
		{"it is found", dropFern, []call{click("Fern things\" ["), click(`menuitem "Remove"`)}, "open fern"},
		{"another row's menu", dropFern, []call{click("Moss things\" ["), click(`menuitem "Remove"`)}, ""},
		{"another item", dropFern, []call{click("Fern things\" ["), click(`menuitem "Water"`)}, "open"},
		{"the menu alone", dropFern, []call{click("Fern things\" [")}, "open"},
		{"another deed", dropFern, []call{click(`button "Place order"`)}, ""},
		{"the step names the element", removeFern, []call{click("Fern things\" ["), click(`menuitem "Remove"`)}, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := afterChange(t, edit("", c.usage, append(menu("Fern"), menu("Moss")...)...))
			m := modeltest.New(func(t *modeltest.Turn) {
				if t.Tools[0].Name == "submit" {
					t.Call("submit", args{"candidate": 0, "confidence": 0, "reason": "not there"})
				} else {
					script(c.calls...)(t)
				}
			})
			step := last(p.run(m, c.usage.step))
			if found := c.touches == "open fern"; p.deeds() != c.touches || found != (step.Status == results.Passed) {
				t.Fatalf("%s, and touched %q: %v\n%+v", step.Status, p.deeds(), step.Failure, step.Exchange)
			} else if !found {
				p.logged(results.Refused)
				return
			}
			p.settings.Frozen = true
			if p.pass(nil, c.usage.step); p.logged(results.Healed).By != "agent" || p.deeds() != "open fern open fern" {
				t.Errorf("the replay touched %q", p.deeds())
			}
		})
	}
}
