package executor_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/page/executor"
)

const plantTable = `<table><thead><tr><th>Plant<th>Price<th></thead>
	<tr><td>Fern food<td>$40<td><button onclick="say('food')">Add</button>
	<tr><td>Fern<td>$4.50<td><button onclick="say('fern')">Add</button>
	<tr><td>Moss<td>$4<td><button onclick="say('moss')">Add</button></table>`

func TestActionsReachTheElementAPersonMeans(t *testing.T) {
	for _, c := range []struct {
		name, html string
		ops        []string
		said       string
	}{
		{"exact before partial, control before text", `<h1>Save</h1><button onclick="say(1)">Save all</button><button onclick="say(2)"><b>Save</b></button><button hidden>Save</button>`,
			[]string{"op: click, target: {name: Save}"}, "[2]"},
		{"counters and link dressed as a button", `<a href=# onclick="say(1)">Issues <span>12</span></a><a href=# onclick="say(2)">Cart (3)</a><p>Issues</p>`,
			[]string{"op: click, target: {name: Issues}", "op: click, target: {name: Cart, role: button}"}, "[1][2]"},
		{"rows", plantTable, []string{
			"op: click, target: {name: Add, in: {role: row, name: '{{plant}}'}}", "op: click, target: {name: Add, near: {name: Moss}}",
			"op: click, target: {role: button, in: {role: row, nth: 1}}", "op: click, target: {name: Add, nth: -1}",
		}, "[fern][moss][food][moss]"},
		{"cards and sections", `<div><div class=p><h3>Fern</h3><button onclick="say(1)">Buy</button></div><div class=p><h3>Moss</h3><button onclick="say(2)">Buy</button></div></div>
			<h2>Billing</h2><button onclick="say(3)">Edit</button><h2>Shipping</h2><button onclick="say(4)">Edit</button>`,
			[]string{"op: click, target: {name: Buy, in: {role: card, name: Moss}}", "op: click, target: {name: Buy, near: {name: Fern}}", "op: click, target: {name: Edit, in: {role: section, name: Billing}}", "op: click, target: {name: Edit, in: {name: Shipping}}"},
			"[2][1][3][4]"},
		{"fields by label, placeholder, neighbour and test id", `<form oninput="say(event.target.name+event.target.value)"><label>Email: *<input name=a></label><input name=b placeholder=Town><div><span>Zip</span><input name=c></div><div data-testid=note><textarea name=d></textarea></div></form>`,
			[]string{"op: fill, target: {name: Email}, value: '1'", "op: fill, target: {name: town}, value: '2'", "op: fill, target: {name: Zip, role: field}, value: '3'", "op: fill, target: {testid: note}, value: '4'", "op: type, target: {name: Email}, value: '5'", "op: type, value: '6'"},
			"[a1][b2][c3][d4][a15][a156]"},
		{"shadow roots and frames", `<div id=host></div><script>host.attachShadow({mode:"open"}).innerHTML="<button onclick=say(1)>Deep</button>"</script>
			<iframe title=Pay srcdoc="<button onclick=parent.say(2)>Pay now</button><button onclick=parent.say(3)>Help</button>"></iframe><iframe hidden srcdoc="<button>Pay now</button>"></iframe><button>Help</button>`,
			[]string{"op: click, target: {name: Deep}", "op: click, target: {name: Pay now}", "op: click, target: {name: Help, in: {role: iframe, name: Pay}}"}, "[1][2][3]"},
		{"a control that shows on hover", `<style>li button{display:none}li:hover button{display:inline}</style><ul><li>Fern<button onclick="say(1)">x</button><li>Moss<button onclick="say(2)">x</button></ul>`,
			[]string{"op: click, target: {role: button, in: {role: row, name: Moss}}"}, "[2]"},
		{"a modal dialog comes first", `<button>OK</button><dialog id=d><button onclick="say(1)">OK</button></dialog><script>d.showModal()</script>`,
			[]string{"op: click, target: {name: OK}"}, "[1]"},
		{"ticking sets", `<p onchange="say(event.target.id+event.target.checked)"><input type=checkbox id=a checked> Gift wrap <input type=checkbox id=b hidden><label for=b>Card</label></p>`,
			[]string{"op: tick, target: {name: Gift wrap}", "op: tick, target: {name: Card}", "op: tick, not: true, target: {name: Gift wrap}", "op: toggle, target: {name: Card}"}, "[btrue][afalse][bfalse]"},
		{"selects and radios", `<p onchange="say(event.target.value)"><label>Pot <select><option>Tin<option value=c>Clay<option>Clay XL</select></label><label><input type=radio value=r>Express</label></p>`,
			[]string{"op: select, target: {name: Pot}, values: [Clay]", "op: select, values: [Tin]", "op: select, values: [Express]", "op: fill, target: {name: Pot}, value: Clay XL"}, "[c][Tin][r][Clay XL]"},
		{"a custom dropdown", `<a href=# onclick="say('wrong')">Clay</a><div><label>Pot</label><div class=dropdown onclick="menu.hidden=false">Pick one</div></div><div id=menu hidden><div onclick="say('clay')">Clay</div></div>`,
			[]string{"op: select, target: {name: Pot}, values: [Clay]"}, "[clay]"},
		{"forms and keys", `<form onsubmit="say('sent');return false"><input aria-label=Q></form>`,
			[]string{"op: fill, target: {name: Q}, value: x", "op: press, value: Enter", "op: submit"}, "[sent][sent]"},
		{"fields that shadow their form's properties", `<form onsubmit="say('sent');return false"><input type=hidden name=labels><input type=hidden name=matches><input type=hidden name=children><input type=hidden name=elements><label>Name <input></label><button>Go</button></form>`,
			[]string{"op: fill, target: {name: Name}, value: x", "op: submit", "op: click, target: {name: Go}"}, "[sent][sent]"},
		{"dialogs", `<button onclick="alert('Hi');say(confirm('Sure?'));say(prompt('Name?'))">Go</button>`,
			[]string{"op: click, target: {name: Go}", "op: settle", "op: dismiss_dialog", "op: accept_dialog, value: Ada", "op: check_text, match: shows, value: Ada"}, "[false][Ada]"},
		{"uploads", `<label>Photo<input type=file hidden onchange="say(this.files[0].name)"></label><button onclick="const i=document.createElement('input');i.type='file';i.onchange=()=>say(i.files.length);i.click()">Attach</button>`,
			[]string{"op: upload, target: {name: Photo}, values: [files.go]", "op: upload, target: {name: Attach}, values: [files.go]", "op: check_text, match: shows, value: '[1]'"}, "[files.go][1]"},
		{"dragging", `<p draggable=true>Fern</p><div aria-label=Shelf style="height:80px" ondragover="return false" ondrop="say('dropped')"></div><p>Moss</p>`,
			[]string{"op: drag, target: {name: Fern}, to: {name: Shelf}"}, "[dropped]"},
		{"the view that is about to be replaced is left alone", `<div id=v><button onclick="say(1);fetch('/slow').then(()=>v.innerHTML='<button onclick=say(2)>Next</button>')">Next</button></div>`,
			[]string{"op: click, target: {name: Next}", "op: click, target: {name: Next}"}, "[1][2]"},
		{"an optional action", `<button onclick="say(1)">Accept</button>`,
			[]string{"op: click, optional: true, target: {name: Close}", "op: click, optional: true, target: {name: Accept}"}, "[1]"},
		{"remembering", `<p>Order: <b>A-17</b></p><input aria-label=Q oninput="say(this.value)">`,
			[]string{"op: remember, name: id, target: {name: Order}", "op: fill, target: {name: Q}, value: '{{id}}'"}, "[A-17]"},
		{"a value stays data in a selector", `<button onclick="say(1)">a</button><button title='a"] , *' onclick="say(2)">b</button>`,
			[]string{`op: click, target: {css: '[title="{{odd}}"]'}`, `op: click, target: {xpath: "//button[.='a']"}`}, "[2][1]"},
		{"scrolling", `<div style="height:3000px"></div><script>onscroll=()=>said.textContent=scrollY>2000?"low":"high"</script>`,
			[]string{"op: scroll, name: bottom", "op: check_text, match: shows, value: low"}, "low"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			s := open(t, c.html, patient)
			for _, op := range c.ops {
				s.must(op)
			}
			if got := s.said(); got != c.said {
				t.Errorf("the page said %s, want %s", got, c.said)
			}
		})
	}
}

func TestActionsThatMustNotTouchThePage(t *testing.T) {
	t.Parallel()
	s := open(t, plantTable+`<button onclick="say(1)">Unfollow</button><button onclick="say(2)">Do not send</button><button disabled>Pay</button><button onclick="say(6)">Delete all</button>
		<ul><li>Ivy</li><li>Rose <button onclick="say(3)">Cut</button></ul><select aria-label=Pot><option>Tin</select>
		<p style="position:relative"><button onclick="say(4)">Under</button><span style="position:absolute;inset:0"></span></p>`, hasty)
	for op, reason := range map[string]fault.Reason{
		"op: click, target: {name: Follow}":                           fault.TargetLost,
		"op: click, target: {name: Delete}":                           fault.TargetLost,
		"op: click, target: {name: send}":                             fault.TargetLost,
		"op: click, target: {name: Cut, near: {name: Ivy}}":           fault.TargetLost,
		"op: click, target: {name: Add, in: {role: row, name: Palm}}": fault.TargetLost,
		"op: click, target: {name: '{{none}}', role: button}":         fault.Invalid,
		"op: click, target: {css: 'a[['}":                             fault.Invalid,
		"op: click, target: {name: Pay}":                              fault.NotReady,
		"op: click, target: {name: Under}":                            fault.Covered,
		"op: select, target: {name: Pot}, values: [Clay]":             fault.NotReady,
		"op: navigate, value: 'javascript:say(5)'":                    fault.Invalid,
		"op: accept_dialog":                                           fault.TargetLost,
		"op: upload, values: [missing.png]":                           fault.Invalid,
	} {
		s.mustFail(op, reason)
	}
	if f := s.mustFail("op: click, target: {name: Add}", fault.Ambiguous); len(f.Candidates) != 3 || !strings.Contains(f.Candidates[2], "Moss") {
		t.Errorf("the equal matches are %q", f.Candidates)
	}
	if f := s.mustFail("op: click, target: {name: Unfolow}", fault.TargetLost); len(f.Candidates) == 0 || !strings.Contains(f.Candidates[0], "Unfollow") {
		t.Errorf("the nearest are %q", f.Candidates)
	}
	if got := s.said(); got != "" {
		t.Errorf("the page was touched: %s", got)
	}
}

func TestTabsHistoryAndDownloads(t *testing.T) {
	t.Parallel()
	s := open(t, `<a href=/help target=_blank>Help</a><a href=/slow>Slow</a><a href=/file>Export</a>`, patient)
	for _, op := range []string{
		"op: click, target: {name: Help}", "op: switch_tab, name: new", "op: check_url, value: /help", "op: check_tabs, value: '2'",
		"op: close_tab", "op: check_tabs, value: '1'", "op: check_title, value: Plants",
		"op: download, target: {name: Export}", "op: check_download, value: plants.csv", "op: check_download, name: content, match: contains, value: 'Fern,4'",
		"op: click, target: {name: Slow}", "op: check_download, not: true, match: present", "op: check_title, value: Other",
		"op: back", "op: check_url, value: /", "op: forward", "op: reload", "op: check_url, value: /slow",
	} {
		s.must(op)
	}
}

func TestAnUnansweredDialogFailsTheNextStep(t *testing.T) {
	t.Parallel()
	s := open(t, `<button onclick="confirm('Sure?')">Go</button>`, patient)
	s.must("op: click, target: {name: Go}")
	s.must("op: check_text, target: {role: dialog}, value: 'Sure?'")
	s.mustFail("op: check_text, match: shows, value: Go", fault.Covered)
	s.must("op: click, target: {name: OK}")
}

func TestAHungPageEndsWithItsContext(t *testing.T) {
	t.Parallel()
	s := open(t, `<button onclick="for(;;);">Hang</button>`, patient)
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	if _, err := s.Do(ctx, opOf(t, "op: click, target: {name: Hang}")); !fault.Is(err, fault.TimedOut) {
		t.Fatalf("got %v", err)
	}
}

func TestAConfinedStepKeepsToTheApp(t *testing.T) {
	t.Parallel()
	s := open(t, `<input aria-label=Q><button onclick="location='/away'">Leave</button>`, patient)
	s.Begin(executor.Step{Values: s.values, Trusted: func(string) bool { return false }})
	s.mustFail("op: fill, target: {name: Q}, value: '{{env.TOKEN}}'", fault.Forbidden)
	s.mustFail("op: navigate, value: /away", fault.Forbidden)
	blocked, release, err := s.Confine(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	s.must("op: click, target: {name: Leave}")
	s.must("op: settle")
	s.must("op: check_url, value: /")
	if got := blocked(); got != s.url+"/away" {
		t.Errorf("blocked %q", got)
	}
	release(t.Context())
	s.must("op: click, target: {name: Leave}")
	s.must("op: check_url, value: /away")
}

func TestResolve(t *testing.T) {
	for address, want := range map[string]string{
		"/a": "http://app.test/a", "a.html": "http://app.test/shop/a.html", "localhost:3000/x": "http://localhost:3000/x",
		"other.test/x": "https://other.test/x", "http://b.test": "http://b.test", "?q=1": "http://app.test/shop/?q=1",
	} {
		if got, err := executor.Resolve("http://app.test/shop/", address); got != want || err != nil {
			t.Errorf("%s: got %s, %v; want %s", address, got, err, want)
		}
	}
	if _, err := executor.Resolve("", "/a"); err == nil {
		t.Error("a path resolved with no base")
	}
}
