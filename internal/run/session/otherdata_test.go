package session_test

import (
	"strings"
	"testing"
)

func TestARecordingPassesOnOtherDataAndFailsOnBroken(t *testing.T) {
	const (
		tab    = `<nav><a href=#i>Issues <div class=n>2</div></a> <a href=#p>Pulls</a></nav>`
		closes = `<button onclick="document.querySelector('.n').textContent--">Close</button>`
		by     = `<li><a href=#t class=title>Leak</a><p class=meta><a class=index href=#1>#1</a> by <a href=#u>ada</a></p>`
		dialog = `<div role=dialog aria-label="Import nodes"><button onclick="parentNode.remove()">Cancel</button></div><h1>Flows</h1>`
		plus   = `<style>.btn a{display:block;width:20px;height:20px}</style><div id=tabs><a href=#a>Flow 1</a><div class="btn add"><a href=# onclick="this.title='Added'"></a></div><div class="btn list"><a href=#></a></div></div>`
		dot    = `<div class=dot onclick="this.textContent='on'" style="width:20px;height:20px;cursor:pointer"></div>`
	)
	for name, c := range map[string]struct {
		steps               []string
		calls               []call
		page, other, broken string
	}{
		"a typed text": {
			[]string{`Jot "Mist ferns" down`}, []call{adds("Mist ferns")},
			todoPage, strings.Replace(todoPage, "Prune", "Sow", 1), strings.Replace(todoPage, "= what.value;", "= 'Mist';", 1),
		},
		"a counter on its link": {
			[]string{`Click "Close"`, "Verify that we have a smaller number of issues"}, []call{{"browser_verify_change", args{"ref": `: "1"`, "direction": "down"}}},
			tab + closes, strings.Replace(tab, "Pulls", "Pulls <div class=n>7</div>", 1) + closes, tab + "<button>Close</button>",
		},
		"a part with no class": {
			[]string{"Verify that whichever issue is by ada"}, []call{{"browser_verify_every", args{"ref": `link "ada"`, "what": "text", "values": []string{"ada"}}}},
			"<ul>" + by, "<ul>" + by + strings.Replace(by, "<p", "<a href=#l>bug</a><p", 1), "<ul>" + by + strings.Replace(by, "ada", "bob", 1),
		},
		"a dialog's button": {
			[]string{"Think better of it"}, []call{click(`button "Cancel"`)},
			dialog, strings.Replace(dialog, "nodes", "3 nodes", 1), strings.Replace(dialog, "Import", "Export", 1),
		},
		"a nameless link": {
			[]string{"Put in one more tab"}, []call{click("link [")},
			plus, strings.Replace(plus, "</a>", "</a><a href=#b>Flow 2</a>", 1), strings.Replace(plus, "<div class=\"btn add\"", "<div hidden", 1),
		},
		"a position that the words do not give": {
			[]string{"Light the dot up"}, []call{click("dot")},
			"<h1>Dots</h1>" + dot + dot, "<h1>Other dots</h1>" + dot + dot, "<h1>Dots</h1>" + dot + dot + dot,
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, c.page)
			p.pass(pointing(c.calls...), c.steps...)
			p.serve(c.other)
			p.pass(nil, c.steps...)
			p.serve(c.broken)
			p.fail(nil, c.steps...)
		})
	}
}
