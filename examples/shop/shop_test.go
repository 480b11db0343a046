package shop

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
)

// browse makes requests, each "GET path" or "POST path body", as one new
// visitor, and returns the last answer's status and body.
func browse(t *testing.T, server *httptest.Server, requests ...string) (answer string) {
	t.Helper()
	jar, _ := cookiejar.New(nil)
	client := http.Client{Jar: jar}
	for _, request := range requests {
		parts := append(strings.SplitN(request, " ", 3), "")
		req, err := http.NewRequestWithContext(t.Context(), parts[0], server.URL+parts[1], strings.NewReader(parts[2]))
		if err != nil {
			t.Fatal(err)
		}
		req.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		resp, err := client.Do(req)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(resp.Body)
		_ = resp.Body.Close()
		answer = resp.Status + "\n" + string(body)
	}
	return answer
}

func serve(t *testing.T, bugs ...Bug) *httptest.Server {
	server := httptest.NewServer(New(Options{Bugs: bugs}))
	t.Cleanup(server.Close)
	return server
}

const (
	logIn   = "POST /login username=" + Username + "&password=" + Password
	addFern = "POST /basket/add slug=fern"
	pay     = "POST /checkout name=Ada&email=ada@example.test&address=1+Lane&country=Japan&delivery=express"
)

func TestEachBugBreaksSomethingThatWorks(t *testing.T) {
	probes := map[Bug]struct {
		requests []string
		want     string // only while the bug is off
	}{
		BugAnyPassword:   {[]string{"POST /login username=ada&password=no"}, "Wrong username or password"},
		BugLoginRefused:  {[]string{logIn}, "Welcome back, Ada"},
		BugOpenAccount:   {[]string{"GET /account"}, "<h1>Log in"},
		BugLogoutIgnored: {[]string{logIn, "GET /logout"}, `href="/login"`},
		BugSearchIgnored: {[]string{"GET /plants?q=oak"}, "No plants found"},
		BugSearchEmpty:   {[]string{"GET /plants?q=Ferns"}, `href="/plants/fern"`},
		BugDeadLink:      {[]string{"GET /"}, `href="/care"`},
		BugWrongProduct:  {[]string{"GET /plants/fern"}, "<h1>Fern"},
		BugProductError:  {[]string{"GET /plants/fern"}, "200 OK"},
		BugScriptError:   {[]string{"GET /plants/fern"}, `name="quantity"`},
		BugStaleBadge:    {[]string{addFern}, `"basket-count">1<`},
		BugWrongTotal:    {[]string{addFern, addFern, "GET /basket"}, "Total: $24.00"},
		BugRemoveWrong:   {[]string{addFern, "POST /basket/add slug=aloe", "POST /basket/remove slug=aloe"}, "<td>Fern"},
		BugCoveredButton: {[]string{addFern, "GET /basket"}, "Empty basket</button></form>\n  \n"},
		BugNoValidation:  {[]string{addFern, "POST /checkout"}, "Full name is required"},
		BugCheckoutError: {[]string{addFern, pay}, "Total: $17.00"},
		BugEmptyDownload: {[]string{"GET /care-guide.txt"}, "Water when"},
		BugReworded:      {[]string{addFern, pay}, "Thank you for your order"},
	}
	sound := serve(t)
	for _, info := range Bugs() {
		probe := probes[info.Bug]
		if got := browse(t, sound, probe.requests...); !strings.Contains(got, probe.want) {
			t.Errorf("without %s, no %q in:\n%s", info.Bug, probe.want, got)
		}
		if strings.Contains(browse(t, serve(t, info.Bug), probe.requests...), probe.want) {
			t.Errorf("%s changes nothing", info.Bug)
		}
	}
}

func TestRequests(t *testing.T) {
	server := serve(t)
	for want, requests := range map[string][]string{
		"Your basket is empty": {addFern, "POST /basket/empty"},
		"No orders yet":        {logIn, addFern, pay, "POST /orders/1001/delete"},
		"Order #1002":          {addFern, pay, addFern, pay},
		`"count":3`:            {`POST /api/basket {"slug":"aloe","quantity":3}`, "GET /api/basket"},
		`"lines":[]`:           {"GET /api/basket"},
		"only 0 in stock":      {`POST /api/basket {"slug":"orchid"}`},
		`"priceCents":850`:     {"GET /api/plants/cactus"},
		"404 Not Found":        {"GET /plants/oak"},
		"Choose a file":        {"POST /care/photo"},
		"&lt;b&gt;":            {"GET /plants?q=" + url.QueryEscape("<b>")},
	} {
		if got := browse(t, server, requests...); !strings.Contains(got, want) {
			t.Errorf("%q: no %q in:\n%s", requests, want, got)
		}
	}
}

func TestParseBugs(t *testing.T) {
	if bugs, err := ParseBugs("dead-link, reworded"); err != nil || len(bugs) != 2 {
		t.Errorf("got %v, %v", bugs, err)
	}
	if _, err := ParseBugs("moth"); err == nil || !strings.Contains(err.Error(), "dead-link") {
		t.Errorf("the error should list the bugs: %v", err)
	}
}
