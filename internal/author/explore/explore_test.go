package explore

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/openqa-go/openqa/examples/shop"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/testkit/browsertest"
)

func project(t *testing.T, user, password string) *settings.Settings {
	t.Helper()
	s, err := settings.Load(t.TempDir(), map[string]string{"OPENQA_FROZEN": "false", "OPENQA_WAIT": "3s", userVariable: user, passwordVariable: password})
	if err != nil {
		t.Fatal(err)
	}
	s.Model = ""
	return s
}

// A spy serves an app, and notes the requests that it gets.
type spy struct {
	url      string
	mu       sync.Mutex
	requests []string
}

func watch(t *testing.T, app http.Handler) *spy {
	t.Helper()
	s := &spy{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		s.requests = append(s.requests, r.Method+" "+r.URL.Path)
		s.mu.Unlock()
		app.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	s.url = server.URL
	return s
}

// got returns the distinct requests that hold part.
func (s *spy) got(part string) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Compact(slices.DeleteFunc(slices.Sorted(slices.Values(s.requests)), func(r string) bool { return !strings.Contains(r, part) }))
}

// listing puts a Result in lines, to look texts up in.
func listing(r *Result) string {
	var b strings.Builder
	for _, p := range r.Pages {
		fmt.Fprintf(&b, "page %s\n", route(p.URL))
	}
	for _, flow := range r.Flows {
		for _, step := range flow.Steps {
			fmt.Fprintf(&b, "%s: %s\n", flow.Name, step)
		}
	}
	for _, f := range r.Findings {
		fmt.Fprintf(&b, "bug %s: %s\n", f.Title, f.Detail)
	}
	return b.String() + strings.Join(r.Notes, "\n")
}

// expect wants each text in r's listing, or not if it starts with "!".
func expect(t *testing.T, r *Result, err error, texts ...string) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	all, ok := listing(r), true
	for _, text := range texts {
		if wanted, absent := strings.CutPrefix(text, "!"); strings.Contains(all, wanted) == absent {
			t.Errorf("want %q", text)
			ok = false
		}
	}
	if !ok {
		t.Log(all)
	}
}

func TestShopWithNoModel(t *testing.T) {
	t.Parallel()
	app, s := watch(t, shop.New(shop.Options{})), project(t, shop.Username, shop.Password)
	r, err := Run(t.Context(), s, Options{URL: app.url})
	expect(t, r, err, "page /account\n", "page /plants/fern\n", "!page /plants/cactus", "!bug ",
		`Refuses a wrong password: Verify "Wrong username or password" is visible`,
		`Keeps visitors out of /account: Verify the URL is "/login"`,
		`Finds what is searched for: Verify the "Monstera" link is visible`,
		`Finds what is searched for: Verify the "Cactus" link is not visible`,
		`Finds nothing for nonsense: Verify 'No plants found for "zzqxjv"' is visible`,
		`Opens Fern: Verify the "Fern" heading is visible`,
		`Verify the "Photo" field is required`,
		`Verify the downloaded file contains "Fern & Friends care guide"`,
		"Verify the dialog is visible", "tool: check_links")
	if got := append(app.got("POST"), app.got("/logout")...); !slices.Equal(got, []string{"POST /login"}) {
		t.Errorf("the app got %q", got)
	}
	if data, _ := json.Marshal(r); strings.Contains(string(data), shop.Password) {
		t.Error("the result holds the password")
	}
	if files, _ := os.ReadDir(s.Root); len(files) > 0 {
		t.Errorf("exploring wrote %v", files)
	}
}

func TestBrokenShopIsReported(t *testing.T) {
	t.Parallel()
	app := watch(t, shop.New(shop.Options{Bugs: []shop.Bug{shop.BugDeadLink, shop.BugProductError, shop.BugAnyPassword, shop.BugLogoutIgnored, shop.BugSearchIgnored}}))
	r, err := Run(t.Context(), project(t, shop.Username, shop.Password), Options{URL: app.url, AllowDestructive: true})
	expect(t, r, err, `bug /plant-care does not open: It answers with status 404. The link "Care"`, "bug /plants/fern does not open",
		"bug Refuses a wrong password: The login form took", "bug Logs out", "bug Finds nothing for nonsense", "!Opens Page not found")
	for _, f := range r.Findings {
		if len(f.Screenshot) == 0 {
			t.Errorf("%s has no screenshot", f.Title)
		}
	}
}

func TestKeepsToItsLimits(t *testing.T) {
	t.Parallel()
	other := watch(t, http.NotFoundHandler())
	pages := map[string]string{
		"/": `<h1>Home {{env.HOME}}</h1><a href="/a">A</a> <a href="/items/1">One</a> <a href="/items/2">Two</a> <a href="/leave">Leave</a>
			<a href="` + other.url + `/out">Out</a> <a href="/x/1">Delete all</a> <a href="/users/1/destroy">Tidy</a> <a href="/y" data-method="post">Vote</a>
			<button onclick="fetch('/star', {method: 'POST'}); this.after('Starred it')">Star</button>
			<form method="post" action="/notes"><input type="search" aria-label="Note"><button>Save</button></form>`,
		"/a":     `<h1>A</h1><a href="/b">B</a>`,
		"/b":     `<h1>B</h1><a href="/c">C</a>`,
		"/leave": `<script>location = "` + other.url + `/script"</script>`,
	}
	app := watch(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, "<!doctype html>", pages[r.URL.Path], "<p>Some text</p>")
	}))
	r, err := Run(t.Context(), project(t, "", ""), Options{URL: app.url, Depth: 2})
	expect(t, r, err, "page /b\n", "page /items/1\n", "!page /c\n", "!page /items/2", "!Starred", "!{{env.HOME")
	if got := slices.Concat(other.got(""), app.got("POST"), app.got("/x/"), app.got("destroy"), app.got("/y")); len(got) > 0 {
		t.Errorf("these were asked for: %q", got)
	}
}

func TestSinglePageAppThatNeverRests(t *testing.T) {
	t.Parallel()
	url := browsertest.Serve(t, map[string]string{"/poll": "", "/": `<main></main><script>
		setInterval(() => fetch("/poll"), 300);
		const show = () => document.querySelector("main").innerHTML = !window.name
			? '<div><input name="u"><input type="password" name="p"><button onclick="enter()">Enter</button></div><p role="alert"></p>'
			: location.hash == "#/stock" ? "<h1>Stock</h1>" : '<h1>Desk</h1><a href="#/stock">To stock</a>';
		function enter() {
			if (document.querySelector("[name=p]").value == "open-sesame") { window.name = 1; show(); }
			else document.querySelector("p").textContent = "Try again";
		}
		onhashchange = show; setTimeout(show, 100);
	</script>`})
	r, err := Run(t.Context(), project(t, "grace", "open-sesame"), Options{URL: url})
	expect(t, r, err, `Logs in: Verify the "Desk" heading is visible`, `Verify "Try again" is visible`, `Opens Stock: Click the "To stock" link`, "!bug ")
	if r.Fixture == nil || r.Fixture.Reuse {
		t.Errorf("a login that only its tab knows of cannot be reused: %+v", r.Fixture)
	}
}

func TestBadOptions(t *testing.T) {
	t.Parallel()
	const url = "http://127.0.0.1:1"
	for want, o := range map[string]Options{
		"is not a URL":       {URL: "file:///nothing"},
		"holds a login":      {URL: "http://a:b@127.0.0.1:1"},
		"holds a secret":     {URL: url + "/?key=" + shop.Password},
		"cannot be negative": {URL: url, Depth: -1},
		"give one":           {URL: url, Use: "a", StatePath: "b"},
		"--state":            {URL: url, StatePath: "no-such-file"},
		"*.shared.yaml":      {URL: url, Use: "nobody"},
	} {
		_, err := Run(t.Context(), project(t, shop.Username, shop.Password), o)
		if _, ok := errors.AsType[*UsageError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a usage error with %q", err, want)
		}
	}
}
