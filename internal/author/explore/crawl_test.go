package explore

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
)

func TestCommandsAreLeftAlone(t *testing.T) {
	t.Parallel()
	var page strings.Builder
	for i, name := range []string{"Buy", "Move to trash", "Close account", "Confirm order", "Regenerate API key", "Publish", "Leave team", "Approve", "Shelve this"} {
		fmt.Fprintf(&page, `<p><a href="/do%d">%s</a> <button onclick="fetch('/do%[1]d'); this.after('That worked')">%[2]s</button>`, i, name)
	}
	page.WriteString(`<a href="/do7"><img alt="" width=9 height=9></a> <a href="/tidy">Housekeeping</a> <a href="/about">About</a>
		<button onclick="fetch('/do'); this.after('That worked')">Thumbs</button> <button onclick="hours.hidden = false">Hours</button>
		<p id=hours hidden>Open all day</p>`)
	app := watch(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/":
			fmt.Fprint(w, "<!doctype html><h1>Home</h1>", page.String())
		case "/tidy":
			http.Redirect(w, r, "/do/purge", http.StatusFound)
		default:
			fmt.Fprint(w, "<!doctype html><h1>About</h1>")
		}
	}))
	r, err := Run(t.Context(), project(t, "", ""), Options{URL: app.url})
	expect(t, r, err, "page /about\n", `Verify "Open all day" is visible`, "!That worked", "!bug ", "The crawl left 10 links: 10 reading as a command.")
	if got := app.got("/do"); len(got) > 0 {
		t.Errorf("these were asked for: %q", got)
	}
}

func TestAppThatRoutesByQuery(t *testing.T) {
	t.Parallel()
	var failures, longestRun atomic.Int32
	app := watch(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost && r.FormValue("p") == "open-sesame" {
			failures.Store(0)
			http.SetCookie(w, &http.Cookie{Name: "in", Value: "1"})
			http.Redirect(w, r, "/i.php?id=start", http.StatusFound)
			return
		}
		id := r.FormValue("id")
		var title, body string
		switch do := r.FormValue("do"); {
		case do == "login":
			title, body = "Login", `<form method=post><label>User <input name=u></label><label>Password <input name=p type=password></label><button>Enter</button></form>`
			if r.Method == http.MethodPost {
				longestRun.Store(max(longestRun.Load(), failures.Add(1)))
				body += "<p role=alert>Wrong password</p>"
			}
		case do != "":
			title, body = "Changes to "+id, "<table><tr><td>None so far</table>"
		case id == "start":
			title, body = "Welcome", `<a href="?id=start&by=name">By name</a> <a href="?id=rules">Rules</a><ul>`
			for _, name := range strings.Fields("Aloe Basil Cactus Daisy Elder Fern") {
				body += fmt.Sprintf(`<li><a href="?id=plant:%s">%[1]s</a>`, name)
			}
		default:
			title, body = strings.TrimPrefix(id, "plant:"), "<p>Some text</p>"
		}
		way := `<a href="?id=` + id + `&do=login">Log in</a>`
		if _, err := r.Cookie("in"); err == nil {
			way = `<a href="?do=logout">Log out</a>`
		}
		fmt.Fprintf(w, `<!doctype html><title>%s</title><nav>%s <a href="?id=%s&do=past">History</a></nav><h1>%[1]s</h1>%[4]s`, title, way, id, body)
	}))
	r, err := Run(t.Context(), project(t, "grace", "open-sesame"), Options{URL: app.url + "/i.php?id=start"})
	expect(t, r, err, "page /i.php?id=start&do=login\n", "page /i.php?id=start&do=past\n", "page /i.php?id=rules\n", "page /i.php?id=plant:Aloe\n",
		"!page /i.php?id=plant:Basil", "!page /i.php?id=start&by=name", "!page /i.php?id=rules&do=past", "!bug ",
		"Logs in: ", `Opens rules: Verify the URL contains "id=rules"`, "1 reading as a command", "like one that was followed")
	if failures.Load() != 0 || longestRun.Load() != 1 {
		t.Errorf("%d wrong passwords in a row, and %d that no right one followed", longestRun.Load(), failures.Load())
	}
}

func TestClausesThatNameAnOffer(t *testing.T) {
	t.Parallel()
	for want, clauses := range map[bool]string{
		true: `search for ferns; I search "red pots"; look for moss; look up moss; find aloe; open the first result; choose the last product;
			click on the 2nd order; view the third search hit; expect its title; see its name; check its heading; log in; I sign in; log on;
			open Care; go to the Plant care page; visit "About us"`,
		false: `do something clever; click the first link; open /care; go to /; search; log in as an admin; expect "Fern"; click "Save"; look sad`,
	} {
		for clause := range strings.SplitSeq(clauses, ";") {
			if got := offerFor(strings.TrimSpace(clause)) != nil; got != want {
				t.Errorf("%q: got %v", clause, got)
			}
		}
	}
}
