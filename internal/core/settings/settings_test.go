package settings

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/core/source"
	"github.com/openqa-go/openqa/internal/testkit/schematest"
)

// project empties the environment, and returns a root that holds files.
func project(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); name != "" && name != "TMP" && name != "TMPDIR" {
			t.Setenv(name, "")
			if err := os.Unsetenv(name); err != nil {
				t.Fatal(err)
			}
		}
	}
	t.Setenv("HOME", dir)
	t.Setenv("AppData", dir)
	root := filepath.Join(dir, "app")
	for name, text := range files {
		if err := atomicfile.Write(filepath.Join(root, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func load(t *testing.T, dir string, flags map[string]string) *Settings {
	t.Helper()
	s, err := Load(dir, flags)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestPrecedence(t *testing.T) {
	root := project(t, map[string]string{
		FileName: "model: a/project", "../.env": "OPENQA_MODEL=a/parent", ".env": "OPENQA_MODEL=a/root", ".openqa/.env": "OPENQA_MODEL=a/inner",
	})
	if err := Save(map[string]string{modelVariable: "a/saved"}); err != nil {
		t.Fatal(err)
	}
	want := func(model string, flags map[string]string) {
		t.Helper()
		if got := load(t, root, flags).Model; got != model {
			t.Errorf("the model is %q, want %q", got, model)
		}
	}
	t.Setenv(modelVariable, "a/shell")
	want("a/flag", map[string]string{modelVariable: "a/flag"})
	want("", map[string]string{modelVariable: "none"})
	want("a/shell", nil)
	if err := os.Unsetenv(modelVariable); err != nil {
		t.Fatal(err)
	}
	for _, c := range [][2]string{{"a/inner", ".openqa/.env"}, {"a/root", ".env"}, {"a/parent", "../.env"}, {"a/project", FileName}} {
		want(c[0], nil)
		if err := os.Remove(filepath.Join(root, c[1])); err != nil {
			t.Fatal(err)
		}
	}
	want("a/saved", nil)
}

const fullProject = `
url: http://localhost:3000/app
origins: [https://Login.example.test/sso, localhost:9]
server: {command: npm start}
model: anthropic/x
browser: Firefox
headless: no
workers: 3
tests: e2e
tools: []
exclude: [features/, e2e/*.feature, "**/old/drafts"]
config: {timeout: 2m, retries: 1}
env:
  APP_USERNAME: {description: Who logs in, required: true}
  PIN: {secret: true, required: true}
  REGION:
`

func TestProjectFile(t *testing.T) {
	root := project(t, map[string]string{FileName: fullProject, "a/go.mod": "", "a/b/x": "", ".env/pyvenv.cfg": "",
		"../.env": "PIN=1234\nAPP_PASSWORD=pa$s#1\nEMPTY_KEY=\nBASE_URL=/\nnot ours", ".openqa/.env": "PIN=\nOPENQA_WORKER=2"})
	s := load(t, filepath.Join(root, "a", "b"), map[string]string{"OPENQA_RETRIES": "0"})
	if s.Root != root || s.TestsDir != filepath.Join(root, "e2e") || s.Browser != "firefox" || s.Headless || s.Workers != 3 || s.Frozen ||
		s.Tools == nil || s.Server.URL != "http://localhost:3000/app" || s.Config.Timeout != 2*time.Minute || s.Config.Wait != 5*time.Second ||
		*s.Config.Retries != 1 || *s.Override.Retries != 0 || strings.Join(s.Origins, " ") != "https://login.example.test http://localhost:9" {
		t.Errorf("settings: %+v", s)
	}
	if diff := cmp.Diff(map[string]string{"PIN": "1234", "APP_PASSWORD": "pa$s#1"}, s.Secrets()); diff != "" {
		t.Errorf("secrets: %s", diff)
	}
	if err := s.Missing(); err == nil || !strings.HasSuffix(err.Error(), "environment:\n  APP_USERNAME: Who logs in") {
		t.Errorf("Missing() = %v", err)
	}
	if len(s.Warnings) != 3 || !strings.Contains(s.Warnings.Error(), "did you mean OPENQA_WORKERS?") {
		t.Errorf("warnings:\n%v", s.Warnings)
	}
	for name, want := range map[string]bool{"features": true, "x/features/a.feature": true, "e2e/a.feature": true, "a/old/drafts/b": true,
		"x/e2e/a.feature": false, "e2e/a.spec.yaml": false, "features2": false} {
		if s.Excluded(name) != want {
			t.Errorf("Excluded(%q) is not %t", name, want)
		}
	}

	for _, entry := range s.Environ() {
		name, value, _ := strings.Cut(entry, "=")
		t.Setenv(name, value)
	}
	child := load(t, root, nil)
	s.Warnings, child.Warnings = nil, nil
	if diff := cmp.Diff(s, child); diff != "" {
		t.Errorf("a child's settings differ: %s", diff)
	}
}

func TestFrozenInCI(t *testing.T) {
	root := project(t, nil)
	for _, c := range []struct {
		ci, frozen string
		want       bool
	}{{"", "", false}, {"true", "", true}, {"woodpecker", "", true}, {"false", "", false}, {"1", "0", false}, {"", "yes", true}} {
		if got := load(t, root, map[string]string{"CI": c.ci, "OPENQA_FROZEN": c.frozen}).Frozen; got != c.want {
			t.Errorf("%+v: frozen is %t", c, got)
		}
	}
}

func TestEveryProblemInOneRun(t *testing.T) {
	root := project(t, map[string]string{".env": "\nHEADLESS=maybe",
		FileName: "modl: a/b\nworkers: 0\nurl: /app\nserver: {url: localhost:1}\nenv: {APP_PASSWORD: hunter2}\norigins: [nowhere]\nconfig: {wiat: 1s}"})
	_, err := Load(root, map[string]string{"OPENQA_BROWSER": "edge"})
	problems, _ := errors.AsType[source.Diagnostics](err)
	want := []string{
		`openqa.yaml:1:1: unknown key "modl" in openqa.yaml; did you mean "model"?`,
		`openqa.yaml:2:10: workers must be a whole number, 1 or more, not "0"`,
		`openqa.yaml:3:6: url must be a URL that starts with http://`,
		`openqa.yaml:4:9: server needs a command`,
		`openqa.yaml:5:21: env declares APP_PASSWORD`,
		`openqa.yaml:6:11: an item of origins must be an origin`,
		`openqa.yaml:7:10: unknown key "wiat" in config; did you mean "wait"?`,
		`.env:2:1: HEADLESS must be true or false, not "maybe"`,
		`a flag: OPENQA_BROWSER must be chromium, firefox or webkit, not "edge"`,
	}
	if len(problems) != len(want) || strings.Contains(err.Error(), "hunter2") {
		t.Fatalf("got:\n%v", err)
	}
	for i, d := range problems {
		if !strings.HasPrefix(d.Error(), want[i]) {
			t.Errorf("got  %s\nwant %s", d.Error(), want[i])
		}
	}
}

func TestBaseURL(t *testing.T) {
	for _, c := range []struct{ project, env, spec, want, source string }{
		{"", "", "", "", ""},
		{"http://p.test", "", "", "http://p.test", FileName},
		{"http://p.test", "", "localhost:1/x", "http://localhost:1/x", "the spec"},
		{"http://p.test", "http://e.test", "http://s.test/x", "http://e.test", "BASE_URL in .env"},
		{"http://p.test", "http://e.test/", "/login?a=1#b", "http://e.test/login?a=1#b", "BASE_URL in .env"},
		{"http://p.test/app", "", "/login", "http://p.test/app/login", FileName},
		{"http://p.test/app/", "", "/app/login", "http://p.test/app/login", FileName},
		{"http://p.test/app", "", "apple", "http://p.test/app/apple", FileName},
		{"http://p.test/app", "", "/", "http://p.test/app/", FileName},
		{"http://p.test/a.html", "", "#/done", "http://p.test/a.html#/done", FileName},
		{"'http://{{env.HOST}}'", "", "/x", "http://h.test/x", FileName},
		{"", "http://e.test", "{{env.UNSET}}/x", "http://e.test", "BASE_URL in .env"},
		{"", "http://e.test", "file:tests/a b.html", "/app/tests/a%20b.html", "the spec"},
		{"", "", "/login", "error: there is no base URL", ""},
		{"", "", "{{env.UNSET}}", "error: set UNSET", ""},
	} {
		s := load(t, project(t, map[string]string{FileName: "url: " + c.project, ".env": "HOST=h.test\nBASE_URL=" + c.env}), nil)
		got, from, err := s.BaseURL(c.spec)
		if message, fails := strings.CutPrefix(c.want, "error: "); fails {
			if err == nil || !strings.Contains(err.Error(), message) {
				t.Errorf("%+v: got error %v", c, err)
			}
		} else if onDisk := strings.HasPrefix(got, "file:///") && strings.HasSuffix(got, c.want); err != nil || from != c.source || got != c.want && !onDisk {
			t.Errorf("%+v: got %q from %q, %v", c, got, from, err)
		}
	}
}

func TestSave(t *testing.T) {
	root := project(t, nil)
	if err := errors.Join(Save(map[string]string{"OPENAI_API_KEY": " dummy\n", "GEMINI_API_KEY": "dummy"}), Save(map[string]string{"GEMINI_API_KEY": ""})); err != nil {
		t.Fatal(err)
	}
	if err := Save(map[string]string{"PATH": "/x"}); err == nil {
		t.Error("PATH was saved")
	}
	if s := load(t, root, nil); s.Model != "" || !cmp.Equal(s.Secrets(), map[string]string{"OPENAI_API_KEY": "dummy"}) {
		t.Errorf("model %q, secrets %v", s.Model, s.Secrets())
	}
	path, _ := SavedPath()
	if info, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the file: %v, %v", info, err)
	}
	if err := os.WriteFile(path, []byte("{broken"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := Save(map[string]string{modelVariable: "a/b"}); err == nil || len(load(t, root, nil).Warnings) != 1 {
		t.Errorf("a broken file must be kept and warned of; Save gave %v", err)
	}
}

func TestSchemaEqualsParser(t *testing.T) {
	schema := schematest.New(t, Schema())
	for src, valid := range map[string]bool{strings.ToLower(fullProject): true, "workers: 0": false, "browser: edge": false, "healThreshold: 2": false, "env: {A: b}": false} {
		_, loadErr := Load(project(t, map[string]string{FileName: src}), nil)
		if err := schema.Validate([]byte(src)); (err == nil) != valid || (loadErr == nil) != valid {
			t.Errorf("%s: want valid=%t\nparser: %v\nschema: %v", src, valid, loadErr, err)
		}
	}
}

func TestManualListsEveryOption(t *testing.T) {
	page, err := os.ReadFile("../../../docs/settings.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, o := range append(new(Settings).options(), new(Settings).overrides()...) {
		if o.Variable != "" && !strings.Contains(string(page), "`"+o.Variable+"`") {
			t.Errorf("docs/settings.md lacks %s", o.Variable)
		}
	}
	for _, key := range new(Settings).options().Keys() {
		if !strings.Contains(string(page), "`"+key+"`") && !strings.Contains(string(page), "`"+key+".") {
			t.Errorf("docs/settings.md lacks the key %q", key)
		}
	}
}
