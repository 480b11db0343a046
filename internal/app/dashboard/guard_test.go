package dashboard

import (
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/report/report"
)

func TestEveryRouteNeedsTheToken(t *testing.T) {
	r := newRig(t, nil)
	wildcard := regexp.MustCompile(`\{\w+(\.\.\.)?\}`)
	for _, route := range r.routes() {
		line := wildcard.ReplaceAllString(strings.TrimSuffix(route.pattern, "{$}"), "x")
		for _, header := range []string{"", "Bearer", "Bearer wrong", "Bearer " + testToken + "x", "Basic " + testToken} {
			if a := r.send(line, nil, "Authorization", header); a.status != http.StatusUnauthorized || strings.Contains(a.body, r.guard.token) {
				t.Errorf("%s with %q: got %d %s", line, header, a.status, a.body)
			}
		}
	}
	r.expect("GET /api/runs", "", 200, `{"runs":[]}`)
}

func TestTheURLCarriesARandomToken(t *testing.T) {
	r := newRig(t, nil, func(o *Options) { o.Flags = nil })
	address, err := url.Parse(r.URL(r.hostPort))
	must(t, err)
	token := address.Query().Get("token")
	if len(token) < 26 || token == newRig(t, nil).guard.token {
		t.Errorf("the token %q is short, or not new", token)
	}
	for path, want := range map[string]int{
		address.RequestURI(): 200, "/t/" + token + "/app/main.js": 200, "/t/" + token + "/api/runs": 200,
		"/?token=": 401, "/?token=wrong": 401, "/t/wrong/app/main.js": 401, "/t//api/runs": 401, "/app/main.js": 401,
	} {
		a := r.send("GET "+path, nil, "Authorization", "")
		if a.status != want || a.header.Get("Set-Cookie") != "" {
			t.Errorf("%s: got %d %v, want %d and no cookie", path, a.status, a.header, want)
		}
	}
}

func TestHostAndOrigin(t *testing.T) {
	r := newRig(t, nil, func(o *Options) { o.Hosts = []string{"qa.example.test"} })
	for _, c := range []struct {
		headers []string
		want    int
	}{
		{[]string{"Host", "localhost:9000"}, 200},
		{[]string{"Host", "[::1]:8899"}, 200},
		{[]string{"Host", "QA.example.test", "Origin", "https://qa.example.test"}, 200},
		{[]string{"Host", "other.example.test"}, 403},
		{[]string{"Host", "localhost.example.test"}, 403},
		{[]string{"Host", "127.0.0.1.example.test"}, 403},
		{[]string{"Host", "192.0.2.1"}, 403},
		{[]string{"Origin", "http://" + r.hostPort}, 200},
		{[]string{"Origin", "http://127.0.0.1:1"}, 403},
		{[]string{"Origin", "http://other.example.test"}, 403},
		{[]string{"Origin", "null"}, 403},
		{[]string{"Sec-Fetch-Site", "same-site", "Sec-Fetch-Mode", "no-cors"}, 403},
		{[]string{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Mode", "navigate"}, 200},
	} {
		a := r.send("GET /api/runs", nil, c.headers...)
		if a.status != c.want || a.header.Get("Access-Control-Allow-Origin") != "" {
			t.Errorf("%v: got %d, want %d and no CORS", c.headers, a.status, c.want)
		}
	}
	if open := (guard{anyAddress: true}); !open.knowsHost("192.0.2.1:8899") || open.knowsHost("other.example.test") {
		t.Error("beyond loopback, addresses must be known and other names must not")
	}
}

func TestPolicyIsStrict(t *testing.T) {
	r := newRig(t, nil)
	a := r.expect("GET /", "", 200)
	policy := a.header.Get("Content-Security-Policy")
	for _, part := range []string{"default-src 'none'", "script-src 'self';", "frame-ancestors 'none'", "require-trusted-types-for 'script'"} {
		if !strings.Contains(policy, part) || strings.Contains(policy, "unsafe") {
			t.Errorf("the policy lacks %q, or is unsafe: %s", part, policy)
		}
	}
	if a.header.Get("Referrer-Policy") != "no-referrer" || a.header.Get("X-Content-Type-Options") != "nosniff" {
		t.Errorf("headers: %v", a.header)
	}
	if strings.Contains(a.body, testToken) {
		t.Error("the page holds OPENQA_TOKEN")
	}
}

func TestBodiesAreBounded(t *testing.T) {
	r := newRig(t, nil)
	body := `{"text": "` + strings.Repeat("x", maxBody) + `"}`
	for name, reader := range map[string]io.Reader{"with a length": strings.NewReader(body), "in chunks": io.MultiReader(strings.NewReader(body))} {
		if a := r.send("PUT /api/specs/tests/big.spec.yaml", reader); a.status != http.StatusRequestEntityTooLarge || r.read("tests/big.spec.yaml") != "" {
			t.Errorf("%s: got %d", name, a.status)
		}
	}
}

func TestOnlySpecsAndReportsAreReachable(t *testing.T) {
	const private = "not-for-the-page"
	r := newRig(t, map[string]string{
		".env": "NOTE=" + private, "main.go": private, "tests/a.spec.yaml": plainSpec, "tests/a.lock.yaml": private,
		"../outside/b.spec.yaml": private, "../outside/b.png": private, "reports/notes.txt": private,
		"reports/runs/1/step.png": "picture", "reports/runs/1/report.html": "report", "reports/runs/1/test/report.html": private,
	})
	for link, target := range map[string]string{
		"tests/env.spec.yaml": "../.env", "tests/out.spec.yaml": "../../outside/b.spec.yaml", "tests/away": "../../outside", "reports/out.png": "../../outside/b.png",
	} {
		must(t, os.Symlink(target, filepath.Join(r.root, link)))
	}

	r.expect("GET /reports/runs/1/step.png", "", 200, "picture")
	if a := r.expect("GET /reports/runs/1/report.html", "", 200); !strings.HasPrefix(a.header.Get("Content-Security-Policy"), report.Policy()) {
		t.Errorf("a report's policy is %q", a.header.Get("Content-Security-Policy"))
	}
	for _, name := range []string{"notes.txt", "out.png", "runs/1", "runs/1/test/report.html", "..%2F.env", "..%2F..%2Foutside%2Fb.png"} {
		r.expect("GET /reports/"+name, "", 404)
	}
	r.expect("GET /app/..%2Fserver.go", "", 404)

	if a := r.expect("GET /api/specs", "", 200, "tests/a.spec.yaml"); strings.Contains(a.body, private) {
		t.Errorf("the list shows a file that is no spec: %s", a.body)
	}
	for _, name := range []string{
		".env", "main.go", "openqa.yaml", "tests/a.lock.yaml", "tests/env.spec.yaml", "tests/out.spec.yaml", "tests/away/b.spec.yaml",
		"tests/away/new.spec.yaml", "..%2Foutside%2Fb.spec.yaml", "tests%2F..%2F..%2Foutside%2Fnew.spec.yaml", "tests/.git/new.spec.yaml", "reports/new.spec.yaml",
	} {
		r.expect("GET /api/specs/"+name, "", 404)
		r.expect("GET /api/code/"+name, "", 404)
		if a := r.send("PUT /api/specs/"+name, strings.NewReader(`{"text": "changed"}`)); a.status != 400 && a.status != 404 {
			t.Errorf("saving %s: got %d %s", name, a.status, a.body)
		}
	}
	if r.read("../outside/b.spec.yaml") != private || r.read("../outside/new.spec.yaml") != "" || r.read(".env") != "NOTE="+private {
		t.Error("a file that is no spec was written")
	}
	for _, name := range []string{"../outside/b.spec.yaml", filepath.ToSlash(filepath.Join(r.root, "../outside/b.spec.yaml")), "tests:/../../outside"} {
		r.expect("POST /api/runs", `{"paths": ["`+name+`"]}`, 400, "within the project")
	}
}
