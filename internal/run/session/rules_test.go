package session_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/testkit/modeltest"
)

// shelf is a page of cards, each given as "name price", with their total. A broken Remove leaves its card.
func shelf(total int, removes bool, plants ...string) string {
	page := "<h1>Shelf</h1><div id=shelf>"
	for _, plant := range plants {
		name, price, _ := strings.Cut(plant, " ")
		page += fmt.Sprintf(`<div class=card><h3>%s</h3><p class=price>$%s</p><button onclick="fetch('/did/%[1]s');`+
			`if (%[3]t) { this.parentNode.remove(); sum.textContent -= %[2]s }">Remove</button></div>`, name, price, removes)
	}
	return page + fmt.Sprintf("</div><p class=due>Due: $<span id=sum>%d</span></p>", total)
}

// pointing is a model that makes the calls of one step, whose refs are given as texts of the snapshot.
func pointing(calls ...call) *modeltest.Provider {
	return modeltest.New(func(t *modeltest.Turn) {
		for _, c := range calls {
			filled := args{}
			for name, value := range c.args {
				if filled[name] = value; strings.HasSuffix(strings.ToLower(name), "ref") && t.Ref(value.(string)) != "" {
					filled[name] = t.Ref(value.(string))
				}
			}
			t.Call(c.tool, filled)
		}
		t.Call("finish", args{"ok": true})
	})
}

func TestRecordedRulesHoldOnAnyRightData(t *testing.T) {
	recorded, other := shelf(56, true, "Fern 4", "Moss 12", "Palm 40"), shelf(139, true, "Ash 9", "Oak 130")
	const remove, removeFirst = `button "Remove"`, `Click the first "Remove" button`
	for name, c := range map[string]struct {
		steps  []string
		calls  []call
		broken string
		did    string // on the other data
	}{
		"sorted": {
			steps: []string{"Verify that the plants run from cheap to dear"}, broken: shelf(139, true, "Oak 130", "Ash 9"),
			calls: []call{{"browser_verify_sorted", args{"ref": "$12", "direction": "ascending"}}},
		},
		"sum": {
			steps: []string{"Verify that the plants add up to what is due"}, broken: shelf(56, true, "Fern 5", "Moss 12", "Palm 40"),
			calls: []call{{"browser_verify_number", args{"ref": "Due", "otherRef": "$12", "otherOf": "sum"}}},
		},
		"every": {
			steps: []string{"Verify that whichever plant can be taken away"}, broken: strings.Replace(other, "<button", "<button hidden", 1),
			calls: []call{{"browser_verify_every", args{"ref": remove, "what": "visible"}}},
		},
		"change": {
			steps: []string{removeFirst, "Verify that we owe a smaller amount"}, broken: shelf(139, false, "Ash 9", "Oak 130"), did: "Ash",
			calls: []call{{"browser_verify_change", args{"ref": "Due", "direction": "down"}}},
		},
		"highest": {
			steps: []string{"Remove the dearest plant"}, broken: shelf(0, true), did: "Oak",
			calls: []call{{"browser_pick", args{"ref": remove, "byRef": "$4", "what": "highest"}}, click("rule1")},
		},
		"loop with a hover": {
			steps: []string{"Remove whatever stands on the shelf"}, broken: shelf(139, false, "Ash 9", "Oak 130"), did: "Ash Oak",
			calls: []call{{"browser_hover", args{"ref": `heading "Fern"`}}, click(remove), {"browser_repeat", args{"until": "no_rows_left", "count": 2}}},
		},
		"loop": {
			steps: []string{"Remove whatever stands on the shelf"}, broken: shelf(139, false, "Ash 9", "Oak 130"), did: "Ash Oak",
			calls: []call{click(remove), {"browser_repeat", args{"until": "no_rows_left"}}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, recorded)
			p.pass(pointing(c.calls...), c.steps...)
			p.serve(other)
			if p.pass(nil, c.steps...); p.deeds() != c.did {
				t.Errorf("on other data the app saw %q, want %q:\n%s", p.deeds(), c.did, p.lock())
			}
			p.serve(c.broken)
			if f := p.fail(nil, c.steps...).Failure; f.Reason == fault.Unresolved || f.Reason == fault.Invalid {
				t.Errorf("the broken page was not judged: %v", f)
			}
		})
	}
}

func TestAPlaceholderOfDataNamesAnElement(t *testing.T) {
	p := newProject(t, `<label>Town <input value="Old Bath"></label>`)
	p.row = map[string]string{"field": "Town", "today": "Old"}
	p.pass(nil, `"{{field}}" contains "Bath"`, `"{{field}}" starts with "To"`, `The "Town" field contains "{{today}}"`)
}

func TestARuleCoversTheGroupsThatAFilterHid(t *testing.T) {
	const page = `<h1>Plants</h1><div id=all><div id=ferns><div><div class=plant>Oak fern</div><div class=plant>Oak moss</div></div></div>` +
		`<div id=trees hidden><div><div class=plant>Ash</div></div></div></div>`
	const step = "Verify that whatever is left has to do with oaks"
	p := newProject(t, page)
	p.pass(pointing(call{"browser_verify_every", args{"ref": "Oak fern", "what": "text", "values": []string{"Oak"}}}), step)
	p.pass(nil, step)
	p.serve(strings.Replace(page, " hidden", "", 1))
	if f := p.fail(nil, step).Failure; !strings.Contains(f.Error(), "Ash") {
		t.Errorf("got %v", f)
	}
}
