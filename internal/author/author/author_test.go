package author

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/openqa-go/openqa/examples/shop"
	"github.com/openqa-go/openqa/internal/author/explore"
	"github.com/openqa-go/openqa/internal/compile/specfiles"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/run/prove"
	"github.com/openqa-go/openqa/internal/run/suite"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func project(t *testing.T, files map[string]string) *settings.Settings {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	s := must(settings.Load(dir, map[string]string{"OPENQA_FROZEN": "false", "APP_USERNAME": shop.Username, "APP_PASSWORD": shop.Password}))
	s.Model = ""
	return s
}

func serve(t *testing.T, handler http.Handler) string {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// replay runs a written file, frozen, on the app at url.
func replay(t *testing.T, s *settings.Settings, file, url string) []results.Test {
	t.Helper()
	spec := must(specfiles.ParseSuite(s, file, must(os.ReadFile(filepath.Join(s.Root, file)))))
	s = prove.Settings(s)
	s.URLOverride = url
	runner := must(suite.Open(s, suite.Options{}))
	defer runner.Close()
	return runner.Run(t.Context(), spec)
}

func failures(tests []results.Test) (names []string) {
	for _, test := range tests {
		if test.Status != results.Passed {
			names = append(names, test.Name)
		}
	}
	slices.Sort(names)
	return names
}

func TestGenerateWritesASuiteThatNoticesBugs(t *testing.T) {
	t.Parallel()
	s := project(t, nil)
	result, err := Generate(t.Context(), s, Options{Options: explore.Options{URL: serve(t, shop.New(shop.Options{})), MaxPages: 3}})
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range result.Tests {
		if !test.Kept {
			t.Errorf("%s was dropped: %s", test.Flow.Name, test.Why)
		}
	}
	if len(result.Findings) > 0 {
		t.Errorf("the healthy shop has a possible bug: %s: %s", result.Findings[0].Title, result.Findings[0].Detail)
	}
	_ = filepath.WalkDir(s.Root, func(path string, _ fs.DirEntry, _ error) error {
		if data, _ := os.ReadFile(path); bytes.Contains(data, []byte(shop.Password)) {
			t.Errorf("%s holds the password", path)
		}
		return nil
	})

	tests := replay(t, s, "tests/explored/login.spec.yaml", serve(t, shop.New(shop.Options{Bugs: []shop.Bug{shop.BugAnyPassword, shop.BugOpenAccount}})))
	if got, want := failures(tests), []string{"Keeps visitors out of /account", "Refuses a wrong password"}; !slices.Equal(got, want) {
		t.Errorf("failed: %q, want %q", got, want)
	}
	if lock := string(must(os.ReadFile(filepath.Join(s.TestsDir, folder, "login.lock.yaml")))); !strings.Contains(lock, "field: username") {
		t.Errorf("the recordings are:\n%s", lock)
	}
}

func TestWriteLeavesEditedFilesAlone(t *testing.T) {
	t.Parallel()
	const scenario = "search for ferns, open the first result, expect its title"
	s, o := project(t, nil), Options{Options: explore.Options{URL: serve(t, shop.New(shop.Options{}))}}
	first := must(Write(t.Context(), s, scenario, o)).Files[0]
	if !strings.Contains(first.Source, `Verify the "Fern" heading is visible`) {
		t.Errorf("the spec is:\n%s", first.Source)
	}
	if got := failures(replay(t, s, first.Path, serve(t, shop.New(shop.Options{Bugs: []shop.Bug{shop.BugWrongProduct}})))); len(got) != 1 {
		t.Error("the spec passes when the wrong plant opens")
	}

	a := &author{settings: s, result: &Result{Result: &explore.Result{}}}
	name := "S" + scenario[1:]
	if again := a.freeName("tests", name); again != first.Path {
		t.Errorf("the same scenario goes to %s, not to %s", again, first.Path)
	}
	edited := []byte(first.Source + "# mine\n")
	login := filepath.Join(s.TestsDir, folder, "login.spec.yaml")
	if err := errors.Join(os.WriteFile(a.abs(first.Path), edited, 0o644), os.Mkdir(filepath.Dir(login), 0o755), os.WriteFile(login, edited, 0o644)); err != nil {
		t.Fatal(err)
	}
	if again := a.freeName("tests", name); again == first.Path {
		t.Error("an edited scenario would be replaced")
	}
	a.result.Flows = []explore.Flow{{Name: "Logs in", Kind: explore.Login}}
	if open := must(a.place()); len(open) > 0 || !a.result.Files[0].Edited {
		t.Errorf("an edited file would be replaced: %+v", a.result.Files)
	}
	if err := a.saveSpec("tests/explored/login.spec.yaml", a.result.Flows); err != nil || !bytes.Equal(must(os.ReadFile(login)), edited) {
		t.Errorf("a file that was edited meanwhile was replaced: %v", err)
	}
	if !isUnedited([]byte(strings.ReplaceAll(first.Source, "\n", "\r\n"))) {
		t.Error("other line ends count as an edit")
	}
}

func TestVerdicts(t *testing.T) {
	t.Parallel()
	var visits atomic.Int64
	url := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		if r.URL.Path == "/gone" {
			w.WriteHeader(http.StatusNotFound)
		}
		fmt.Fprintf(w, `<h1>Hello</h1><p>Visit %d</p><a href="/">Home</a> <a href="/gone">Gone</a>`, visits.Add(1))
	}))
	home, hello := explore.Step{Text: "Go to /"}, explore.Step{Text: `Verify "Hello" is visible`}
	found := &explore.Result{BaseURL: url, Flows: []explore.Flow{
		{Name: "varies", Steps: []explore.Step{home, {Text: `Verify "Visit 0" is visible`, Incidental: true}, hello}},
		{Name: "false", Steps: []explore.Step{home, {Text: `Verify "Goodbye" is visible`}}},
		{Name: "no check", Steps: []explore.Step{home}},
		{Name: "links", Steps: []explore.Step{home, {Tool: explore.LinksTool}}},
	}}
	for i := range found.Flows {
		found.Flows[i].Kind, found.Flows[i].Priority = explore.Navigation, explore.Low
	}
	s := project(t, map[string]string{"openqa.yaml": "config: {wait: 2s}\n"})
	result := must(run(t.Context(), s, Options{}, func() (*explore.Result, error) { return found, nil }))
	for i, want := range []string{"", "it does not pass", "it cannot fail", ""} {
		if test := result.Tests[i]; test.Kept != (want == "") || !strings.HasPrefix(test.Why, want) {
			t.Errorf("%s: kept %v (%s), want %q", test.Flow.Name, test.Kept, test.Why, want)
		}
	}
	if src := result.Files[0].Source; strings.Contains(src, "Visit 0") || strings.Contains(src, "Goodbye") || !strings.Contains(src, "/gone$") {
		t.Errorf("the spec is:\n%s", src)
	}
	report := string(must(os.ReadFile(result.Report)))
	if len(result.Findings) != 2 || !strings.Contains(report, "Goodbye") || !strings.Contains(report, "status 404") || !strings.Contains(report, "1.png") {
		t.Errorf("the report is:\n%s", report)
	}
}

func TestOtherWaysToLogIn(t *testing.T) {
	t.Parallel()
	url := serve(t, shop.New(shop.Options{}))
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.PostForm(url+"/login", map[string][]string{"username": {shop.Username}, "password": {shop.Password}})
	if err != nil {
		t.Fatal(err)
	}
	_ = response.Body.Close()
	cookie := response.Cookies()[0]
	s := project(t, map[string]string{
		"state.json": fmt.Sprintf(`{"origins": [], "cookies": [{"name": %q, "value": %q, "domain": "127.0.0.1", "path": "/", "expires": -1,
			"httpOnly": true, "secure": false, "sameSite": "Lax"}]}`, cookie.Name, cookie.Value),
		"login.shared.yaml": `fixtures:
  member:
    setup:
      - Go to /login
      - Fill "Username" with "ada"
      - Fill "Password" with "{{env.APP_PASSWORD}}"
      - Press Enter
    teardown: [Go to /logout]
`})
	for want, o := range map[string]explore.Options{
		"use: [member]":    {URL: url, Use: "member"},
		"file: state.json": {URL: url, StatePath: filepath.Join(s.Root, "state.json")},
	} {
		result, err := Write(t.Context(), s, `open Account, expect "Welcome back, Ada"`, Options{Options: o, DryRun: true})
		if err != nil {
			t.Fatalf("%s: %v: %+v", want, err, result)
		}
		if src := result.Files[0].Source; !strings.Contains(src, want) || strings.Contains(src, cookie.Value) {
			t.Errorf("the spec is:\n%s", src)
		}
	}
	if _, err := os.Stat(s.TestsDir); err == nil {
		t.Error("a dry run wrote a spec")
	}
}

func TestExploringABrokenAppKeepsTheSavedTests(t *testing.T) {
	t.Parallel()
	var broken atomic.Bool
	o := Options{Options: explore.Options{URL: serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		switch {
		case r.URL.Path == "/" && broken.Load():
			fmt.Fprint(w, `<h1>Home</h1><a href="/care">Care</a> <a href="/news">News</a>`)
		case r.URL.Path == "/":
			fmt.Fprint(w, `<h1>Home</h1><a href="/care">Care</a>`)
		case r.URL.Path == "/care" && broken.Load():
			w.WriteHeader(http.StatusInternalServerError)
			fmt.Fprint(w, "<h1>Sorry</h1>")
		default:
			fmt.Fprintf(w, "<h1>All about %s</h1>", r.URL.Path[1:])
		}
	}))}}
	s := project(t, map[string]string{"openqa.yaml": "config: {wait: 2s}\n"})
	before := must(Generate(t.Context(), s, o)).Files
	broken.Store(true)
	result := must(Generate(t.Context(), s, o))
	if len(before) != 2 || len(result.Files) != 2 {
		t.Fatalf("the files were %+v, and are %+v", before, result.Files)
	}
	for _, file := range before {
		_, tests, _ := strings.Cut(file.Source, "\n")
		if now := must(os.ReadFile(filepath.Join(s.Root, file.Path))); !bytes.Contains(now, []byte(tests)) || !isUnedited(now) {
			t.Errorf("%s was:\n%s\nand is:\n%s", file.Path, file.Source, now)
		}
	}
	if navigation := result.Files[1]; !strings.Contains(navigation.Source, "All about news") || !result.Files[0].Unchanged {
		t.Errorf("only the new page's test is to be added: %+v", result.Files)
	}
	report := string(must(os.ReadFile(result.Report)))
	for _, name := range []string{"Opens All about care", "Has no dead link on Home"} {
		if !strings.Contains(report, fmt.Sprintf("The saved test %q fails", name)) {
			t.Errorf("%s is not among the possible bugs:\n%s", name, report)
		}
	}
}
