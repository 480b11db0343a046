package session_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/testkit/modeltest"
)

const officePage = `<nav><a href=/logs>Logs</a> <button onclick="fetch('/did/out'); this.textContent = 'Sign in'">Leave</button></nav>
<button onclick="fetch('/did/boil')">Boil</button><p id=ticket>Ticket XYZ-9876</p><p id=open>7 issues</p>
<button onclick="fetch('/did/draft')">Save draft</button><button onclick="fetch('/did/publish'); state.textContent = 'Published'">Save and publish</button><p id=state>Draft</p>
<ul><li>Ann <button onclick="this.parentNode.remove()">Delete</button><li>Bo <button onclick="this.parentNode.remove()">Delete</button></ul>`

// reading returns m, which now reads step so.
func reading(m *modeltest.Provider, step string, clauses ...plan.Clause) *modeltest.Provider {
	if m.Readings == nil {
		m.Readings = map[string]plan.Reading{}
	}
	m.Readings[step] = clauses
	return m
}

// refusing returns m, which now refuses a step of which the review is shown all of parts.
func refusing(m *modeltest.Provider, parts ...string) *modeltest.Provider {
	m.Refuse = func(shown string) string {
		for _, part := range parts {
			if !strings.Contains(shown, part) {
				return ""
			}
		}
		return "that is not the step"
	}
	return m
}

func TestNoWordListStandsInTheWay(t *testing.T) {
	for step, c := range map[string]struct {
		clause plan.Clause
		call   call
		first  []string
	}{
		"Get the kettle going":                {clause: plan.Clause{Does: plan.ToAct}, call: click(`"Boil"`)},
		"Log out":                             {clause: plan.Clause{Does: plan.ToAct}, call: click(`"Leave"`)},
		"Note how many issues there are":      {clause: plan.Clause{Does: plan.ToRemember}, call: call{"browser_remember", args{"ref": "7 issues", "name": "issues"}}},
		"I am no longer logged in":            {plan.Clause{Does: plan.ToCheck, Not: true}, sees("Sign in"), []string{`Click "Leave"`}},
		`"Cy" steht nicht mehr in der Liste`:  {clause: plan.Clause{Does: plan.ToCheck, Not: true}, call: call{"browser_verify_text_visible", args{"text": "Cy", "not": true}}},
		`Our reference looks like "ABC-1234"`: {clause: plan.Clause{Does: plan.ToCheck, Examples: []string{`like "ABC-1234"`}}, call: call{"browser_verify_text_visible", args{"text": `[A-Z]{3}-\d{4}`, "match": "regexp"}}},
	} {
		t.Run(step, func(t *testing.T) {
			p, steps := newProject(t, officePage), append(c.first, step)
			if got := last(p.pass(reading(model(c.call), step, c.clause), steps...)); !got.Interpreted || !strings.Contains(p.lock(), "does: "+string(c.clause.Does)) {
				t.Errorf("interpreted: %t; the lock file is:\n%s", got.Interpreted, p.lock())
			}
			p.settings.Frozen = true
			p.pass(nil, steps...)
		})
	}
}

func TestDeletingOneIsNotDeletingEvery(t *testing.T) {
	const step = "Delete every customer"
	p := newProject(t, officePage)
	m := reading(model(click(`button "Delete"`)), step, plan.Clause{Does: plan.ToAct, Rule: plan.RuleAll})
	if got := p.fail(m, step); !strings.Contains(m.Seen(), "until none is left") || p.lock() != "" {
		t.Errorf("%+v\n%s", got.Exchange, p.lock())
	}
}

func TestTheReviewRefusesAndLeavesNoDraft(t *testing.T) {
	const step = "Save without publishing"
	p := newProject(t, officePage)
	m := refusing(model(click(`"Save and publish"`)), step, `click the "Save and publish" button`, "+ ", "Published")
	if got := p.fail(m, step); !strings.Contains(got.Failure.Message, "review refused") || p.lock() != "" {
		t.Errorf("got %v; the lock file is:\n%s", got.Failure, p.lock())
	}
	for _, question := range m.Questions() {
		if question.Conversation != "" {
			t.Errorf("a question went on with a conversation: %s", question.Prompt)
		}
	}
	p.fail(nil, step)
}

func TestOneReadingAndOneReviewServeATest(t *testing.T) {
	p := newProject(t, officePage)
	steps := []string{"Get some water boiling", `I see "Draft"`, "Keep my work for later", "The work is a mere draft"}
	m := reading(modeltest.New(script(click(`"Boil"`)), script(click(`"Save draft"`)), script(sees("Draft"))), steps[0], plan.Clause{Does: plan.ToAct})
	p.pass(m, steps...)
	asked := m.Questions()
	if len(asked) != 2 || strings.Count(asked[0].Prompt, "Step ") != 3 || strings.Count(asked[1].Prompt, "Case ") != 3 {
		t.Fatalf("the questions were %+v", asked)
	}
	if strings.Contains(asked[0].System+asked[0].Prompt, "Ticket") {
		t.Errorf("the reading was shown the page: %s", asked[0].Prompt)
	}
	if p.pass(m, steps...); len(m.Questions()) != 2 || len(m.Requests()) != 3 {
		t.Error("the replay asked the model")
	}
}

func TestAnEditedPlanIsHeldToItsReading(t *testing.T) {
	const step = `"Cy" steht nicht mehr in der Liste`
	p := newProject(t, officePage)
	p.pass(reading(model(call{"browser_verify_text_visible", args{"text": "Cy", "not": true}}), step, plan.Clause{Does: plan.ToCheck, Not: true}), step)
	head, tail, _ := strings.Cut(p.lock(), "op: check_text")
	if err := os.WriteFile(filepath.Join(p.settings.Root, "a.lock.yaml"), []byte(head+"op: check_text"+strings.Replace(tail, "not: true", "not: false", 1)), 0o644); err != nil {
		t.Fatal(err)
	}
	p.serve(officePage + "<p>Cy</p>")
	if got := p.fail(nil, step); got.Failure.Reason != fault.Unresolved {
		t.Errorf("got %v", got.Failure)
	}
}

func TestTheAgentGetsTheWholeStepThatTheGrammarMisread(t *testing.T) {
	for name, c := range map[string]struct {
		page, step string
		calls      []call
		broken     string
	}{
		"a check of something that has no such name": {
			`<p>Hello, Ann</p>`, `The greeting shows "Ann"`, []call{sees("Hello, Ann")}, `<p>Goodbye, Ann</p>`,
		},
		"an element that only its row names": {
			`<ul><li><input type=checkbox> <span>Prune</span> $4<li><input type=checkbox> <span>Water</span> $2</ul>`, `Set "Prune" to done`, []call{{"browser_check", args{"ref": "checkbox"}}}, `<ul><li><span>Prune</span></ul>`,
		},
		"a control in a menu": {
			`<details><summary>More</summary><button>Archive</button></details>`, `Click "Archive"`, []call{click("More"), click(`button "Archive"`)}, `<details><summary>More</summary></details>`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, c.page)
			m := model(c.calls...)
			if p.pass(m, c.step); !strings.Contains(m.Seen(), "Read plainly") {
				t.Errorf("the grammar did not have it first:\n%s", m.Requests()[0].Prompt)
			}
			p.settings.Frozen = true
			if got := last(p.pass(nil, c.step)); got.Via != results.ViaRecording {
				t.Errorf("the replay went via %s", got.Via)
			}
			p.serve(c.broken)
			p.fail(nil, c.step)
		})
	}
}

func TestAClickableThingWithNoNameCanBeUsed(t *testing.T) {
	p := newProject(t, `<p>Notes</p><div id=shredder style="width:20px;height:20px"></div><script>shredder.addEventListener("click", () => fetch("/did/shred"))</script>`)
	p.pass(model(click(`id "shredder"`)), "Shred the notes")
	if p.pass(nil, "Shred the notes"); p.deeds() != "shred shred" {
		t.Errorf("the app saw %q", p.deeds())
	}
}

func TestATargetRestsOnNoDataThatTheTestDidNotGive(t *testing.T) {
	const add = `<input aria-label=Name onchange="rows.insertAdjacentHTML('beforeend', '<li><h3>' + this.value + '</h3><p>due</p>')">`
	for name, c := range map[string]struct {
		steps       []string
		call        call
		page, other string
	}{
		"a place, not the name in it": {
			[]string{"Finish off the first chore"}, call{"browser_check", args{"ref": "checkbox"}},
			`<ul><li><input type=checkbox> <span>Prune</span><li><input type=checkbox> <span>Mist</span></ul>`,
			`<ul><li><input type=checkbox> <span>Repot</span><li><input type=checkbox> <span>Feed</span></ul>`,
		},
		"a text, not its place": {
			[]string{"The pruning has been struck off"}, call{"browser_verify_look", args{"ref": ": Prune", "name": "struck through"}},
			`<ul><li><div><input type=checkbox><label style="display:block">Mist</label></div><li><div><input type=checkbox><label style="display:block; text-decoration:line-through">Prune</label></div></ul>`,
			`<ul><li><div><input type=checkbox><label style="display:block; text-decoration:line-through">Prune</label></div><li><div><input type=checkbox><label style="display:block">Mist</label></div></ul>`,
		},
		"the row that an earlier step made": {
			[]string{`Fill "Name" with "Spring" and press Enter`, "The milestone has come due"}, call{"browser_verify_text_visible", args{"ref": "listitem", "text": "due"}},
			add + `<ul id=rows></ul>`, add + `<ul id=rows><li><h3>Winter</h3><p>done</p></ul>`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, c.page)
			p.pass(model(c.call), c.steps...)
			p.serve(c.other)
			p.settings.Frozen = true
			p.pass(nil, c.steps...)
		})
	}
}

func TestAnOptionalStepWithNoCauseReplaysUntilItHasOne(t *testing.T) {
	const step, banner = "If there is a cookie banner, close it", `<p>We use cookies <button onclick="fetch('/did/close'); this.parentNode.remove()">Got it</button>`
	p := newProject(t, todoPage)
	p.pass(model(call{"browser_verify_text_visible", args{"text": "cookies", "not": true}}), step)
	if got := last(p.pass(nil, step)); got.Checks != 0 {
		t.Errorf("it counts %d checks", got.Checks)
	}
	p.serve(todoPage + banner)
	if got := p.fail(nil, step); !strings.Contains(got.Failure.Message, "no cause") {
		t.Errorf("got %v", got.Failure)
	}
	p.pass(model(click(`"Got it"`)), step)
	if p.pass(nil, step); p.deeds() != "close close" {
		t.Errorf("the app saw %q", p.deeds())
	}
}

func TestInspectingSpendsNoVerdict(t *testing.T) {
	p := newProject(t, `<button class=on aria-pressed=true style="color:red">Bold</button><input type=password aria-label=Key value=opensesame>`)
	m := model(call{"browser_inspect", args{"ref": "Bold"}}, call{"browser_inspect", args{"ref": "Key"}}, call{"browser_verify_state", args{"ref": "Bold", "state": "pressed"}})
	got := last(p.pass(m, "The text will be written in bold"))
	for _, want := range []string{`"class":"on"`, `"pressed":true`, `"color":"rgb(255, 0, 0)"`} {
		if !strings.Contains(m.Seen(), want) || len(got.Plan) != 1 || strings.Contains(m.Seen(), "opensesame") {
			t.Errorf("want %s in:\n%+v", want, got.Exchange)
		}
	}
}

func TestTheModelIsToldWhatMakesAStepPassTwice(t *testing.T) {
	p := newProject(t, `<p id=code>4711</p><input aria-label=Email onchange="fetch('/did/' + this.value)">`)
	p.row = map[string]string{"pin": "never-shown"}
	m := modeltest.New(func(t *modeltest.Turn) {
		_, rest, _ := strings.Cut(t.Prompt, `{{unique}} stands for "`)
		unique, _, _ := strings.Cut(rest, `"`)
		script(adds(unique + "@example.test"))(t)
	})
	steps := []string{`Remember the text of "#code" as code`, "Register with valid details"}
	p.pass(m, steps...)
	for _, want := range []string{time.Now().Format("2006-01-02"), `{{code}} stands for "4711"`} {
		if !strings.Contains(m.Seen(), want) || strings.Contains(m.Seen(), "never-shown") {
			t.Errorf("want %q, and no cell of the row, in:\n%s", want, m.Requests()[0].Prompt)
		}
	}
	p.pass(nil, steps...)
	if both := strings.Fields(p.deeds()); len(both) != 2 || both[0] == both[1] {
		t.Errorf("it registered %q", both)
	}
}

func TestAPopupThatWasNeverSeenIsClosedByItsWords(t *testing.T) {
	const step = "If there is a cookie banner, close it"
	dialog := func(text string) string {
		return todoPage + `<div role=dialog>` + text + ` <button aria-label=Close onclick="fetch('/did/close'); this.parentNode.remove()">×</button></div>`
	}
	p := newProject(t, todoPage)
	p.pass(model(call{"browser_close_if_shown", args{"values": []string{"cookies", "consent"}}}), step)
	for html, did := range map[string]string{todoPage + "<p>Bake cookies": "", dialog("We use Cookies"): "close"} {
		p.serve(html)
		if p.pass(nil, step); p.deeds() != did {
			t.Errorf("the app saw %q, want %q", p.deeds(), did)
		}
	}
	p.serve(dialog("Your session has ended"))
	if got := p.fail(nil, step); p.deeds() != "" || !strings.Contains(got.Failure.Message, "no cause") {
		t.Errorf("the app saw %q, and the failure is %v", p.deeds(), got.Failure)
	}
}

func TestAnActionIsRecordedWithItsOutcome(t *testing.T) {
	const step = "Turn the kettle on"
	page := func(result string) string {
		return `<button onclick="out.textContent = '` + result + `'">Power</button><p id=out></p>`
	}
	p := newProject(t, page("Heating"))
	p.pass(model(click(`"Power"`), call{"browser_verify_text_visible", args{"text": "Heating"}}), step)
	p.pass(nil, step)
	p.serve(page("Cooling"))
	if got := p.fail(nil, step); !strings.Contains(got.Failure.Expected, "Heating") {
		t.Errorf("got %v", got.Failure)
	}
}

func TestALayerIsNotClickedForItsOnlyText(t *testing.T) {
	p := newProject(t, `<h1>Board</h1><div style="width: 5000px; height: 5000px" onclick="fetch('/did/layer')">Kettle</div>`)
	p.fail(model(click("Kettle")), "Open the kettle's settings")
	if p.deeds() != "" {
		t.Errorf("the app saw %q", p.deeds())
	}
}

func TestWhatAnActionTookAwayIsKnownByItsWholeName(t *testing.T) {
	const step = "Get rid of the fern"
	page := func(onClick, other string) string {
		return `<h1>Plants</h1><p id=fern>Fern</p><p>` + other + `</p><button onclick="` + onClick + `">Remove</button>`
	}
	p := newProject(t, page("fern.remove()", "Moss"))
	p.pass(model(click(`"Remove"`), call{"browser_verify_text_visible", args{"text": "Fern", "not": true}}), step)
	p.serve(page("fern.remove()", "Food for a Fern"))
	p.pass(nil, step)
	p.serve(page("", "Moss"))
	p.fail(nil, step)
}

func TestTomorrowIsNotTypedAsAFixedDay(t *testing.T) {
	const step = "Make it due tomorrow"
	typing := func(text string) *modeltest.Provider {
		m := model(call{"browser_type", args{"ref": "textbox", "text": text}})
		return reading(m, step, plan.Clause{Says: step, Does: plan.ToAct, Rule: plan.RuleDate})
	}
	p := newProject(t, `<h1>Task</h1><label>Due <input></label>`)
	p.fail(typing("2001-01-02"), step)
	p.pass(typing("{{today+1}}"), step)
}
