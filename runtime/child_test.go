package runtime_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/run/runlog"
)

// The tests here watch those of user_test.go from outside, in a child process.

// A project is a copy of testdata/project, with an app and a temporary folder of its own.
type project struct {
	*testing.T
	dir, temp string
	env       []string
	reached   chan struct{} // a test has opened /wait
}

func newProject(t *testing.T) *project {
	p := &project{T: t, dir: t.TempDir(), temp: t.TempDir(), reached: make(chan struct{}, 10)}
	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/wait" {
			p.reached <- struct{}{}
		}
		_, _ = fmt.Fprint(w, `<html><title>Shop</title><h1>Plants</h1><button onclick="this.textContent = 'Added'">Add</button>`)
	}))
	t.Cleanup(app.Close)
	check(t, os.CopyFS(p.dir, os.DirFS("testdata/project")))
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); name == "OPENQA_BROWSER_PATH" || !strings.HasPrefix(name, "OPENQA_") && name != "CI" && name != "HEADLESS" {
			p.env = append(p.env, variable)
		}
	}
	p.env = append(p.env, "BASE_URL="+app.URL, "TMPDIR="+p.temp, "XDG_CONFIG_HOME="+t.TempDir(), "OPENQA_MODEL=", "GOWORK=off")
	return p
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// command returns this binary as that of a package in the project. It plays
// one of users.
func (p *project) command(user string, env []string, flags ...string) *exec.Cmd {
	self, err := os.Executable()
	check(p, err)
	cmd := exec.Command(self, flags...)
	cmd.Dir, cmd.Env = p.dir, append(append([]string{userVariable + "=" + user, "OPENQA_RUN_ID=" + runlog.NewID()}, p.env...), env...)
	return cmd
}

// run runs a command, and checks how it ends and what it prints.
func (p *project) run(cmd *exec.Cmd, passes bool, want ...string) string {
	p.Helper()
	out, err := cmd.CombinedOutput()
	if (err == nil) != passes {
		p.Errorf("it ended with %v:\n%s", err, out)
	}
	for _, text := range want {
		if !strings.Contains(string(out), text) {
			p.Errorf("the output lacks %q:\n%s", text, out)
		}
	}
	return string(out)
}

// results returns the last run, after checking each test's status, as "name: status".
func (p *project) results(want ...string) *results.Run {
	p.Helper()
	run, err := runlog.Collect(&settings.Settings{ReportDir: filepath.Join(p.dir, "reports")}, "")
	check(p, err)
	var got []string
	for _, test := range run.Tests {
		got = append(got, test.Name+": "+string(test.Status))
	}
	if fmt.Sprintf("%q", got) != fmt.Sprintf("%q", want) {
		p.Fatalf("the results are %q, want %q\n%+v", got, want, run)
	}
	return run
}

func eventually(t *testing.T, nothing func() []string) {
	t.Helper()
	for end := time.Now().Add(time.Minute); len(nothing()) > 0; time.Sleep(50 * time.Millisecond) {
		if time.Now().After(end) {
			t.Fatalf("left behind: %q", nothing())
		}
	}
}
