package dashboard

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/openqa-go/openqa/internal/app/dashboard/jobs"
)

const testToken = "the-users-own-token"

// TestMain keeps the user's settings and keys out of the tests, and the tests
// out of the user's config folder.
func TestMain(m *testing.M) {
	home, err := os.MkdirTemp("", "openqa-dashboard-")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(home) }()
	goEnv, _ := exec.CommandContext(context.Background(), "go", "env", "GOENV").Output() // it lives in that folder too
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		for _, prefix := range []string{"OPENQA_", "ANTHROPIC_", "OPENAI_", "GEMINI_", "GOOGLE_", "CLAUDE_", "BASE_URL", "GITHUB_STEP_SUMMARY"} {
			if strings.HasPrefix(name, prefix) && name != "OPENQA_BROWSER_PATH" {
				_ = os.Unsetenv(name)
			}
		}
	}
	for name, value := range map[string]string{"GOENV": strings.TrimSpace(string(goEnv)), "XDG_CONFIG_HOME": home, "AppData": home, "CI": "false"} {
		_ = os.Setenv(name, value)
	}
	m.Run()
}

// A rig is a dashboard on loopback, for a project of its own.
type rig struct {
	*Server
	t        *testing.T
	root     string
	hostPort string
	halt     func()
}

func newRig(t *testing.T, files map[string]string, adapt ...func(*Options)) *rig {
	t.Helper()
	r := &rig{t: t, root: filepath.Join(t.TempDir(), "project")}
	r.write("openqa.yaml", "")
	for name, text := range files {
		r.write(name, text)
	}
	o := Options{Dir: r.root, Queue: DefaultQueue, Flags: map[string]string{TokenVariable: testToken}}
	for _, change := range adapt {
		change(&o)
	}
	r.serve(o)
	t.Cleanup(func() { r.halt() })
	return r
}

func (r *rig) serve(o Options) {
	var err error
	r.Server, err = New(o)
	must(r.t, err)
	listener, err := new(net.ListenConfig).Listen(r.t.Context(), "tcp", "127.0.0.1:0")
	must(r.t, err)
	r.hostPort = listener.Addr().String()
	ctx, stop := context.WithCancel(r.t.Context())
	stopped := make(chan error)
	go func() { stopped <- r.Serve(ctx, listener) }()
	r.halt = sync.OnceFunc(func() {
		stop()
		must(r.t, <-stopped)
	})
}

// restart stops the server as Ctrl-C does, and starts another.
func (r *rig) restart() {
	r.halt()
	r.serve(r.options)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (r *rig) write(name, text string) {
	r.t.Helper()
	path := filepath.Join(r.root, name)
	must(r.t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(r.t, os.WriteFile(path, []byte(text), 0o644))
}

func (r *rig) read(name string) string {
	data, _ := os.ReadFile(filepath.Join(r.root, name)) // a missing file reads as nothing
	return string(data)
}

type answer struct {
	status int
	header http.Header
	body   string
}

// send makes a request such as "GET /api/runs" with the token. headers are
// names and values in turn.
func (r *rig) send(line string, body io.Reader, headers ...string) answer {
	r.t.Helper()
	method, path, _ := strings.Cut(line, " ")
	req, err := http.NewRequestWithContext(r.t.Context(), method, "http://"+r.hostPort+path, body)
	must(r.t, err)
	req.Header.Set("Authorization", "Bearer "+testToken)
	for i := 0; i < len(headers); i += 2 {
		req.Header.Set(headers[i], headers[i+1])
	}
	req.Host = req.Header.Get("Host")
	resp, err := http.DefaultClient.Do(req)
	must(r.t, err)
	defer func() { _ = resp.Body.Close() }()
	data, err := io.ReadAll(resp.Body)
	must(r.t, err)
	a := answer{resp.StatusCode, resp.Header, string(data)}
	checkAgainstDescription(r.t, req, a)
	return a
}

// expect makes a request, and requires a status and some texts of its answer.
func (r *rig) expect(line, body string, status int, texts ...string) answer {
	r.t.Helper()
	a := r.send(line, strings.NewReader(body))
	if a.status != status {
		r.t.Fatalf("%s %s: got %d %s, want %d", line, body, a.status, a.body, status)
	}
	for _, text := range texts {
		if !strings.Contains(a.body, text) {
			r.t.Errorf("%s %s: the answer lacks %q: %s", line, body, text, a.body)
		}
	}
	return a
}

func parse[T any](t *testing.T, text string) (value T) {
	t.Helper()
	must(t, json.Unmarshal([]byte(text), &value))
	return value
}

// start queues a run, and returns its ID.
func (r *rig) start(body string) string {
	r.t.Helper()
	return parse[runView](r.t, r.expect("POST /api/runs", body, http.StatusAccepted).body).ID
}

// events reads a run's stream to its end.
func (r *rig) events(id string, headers ...string) (all []jobs.Event) {
	r.t.Helper()
	lines := bufio.NewScanner(strings.NewReader(r.send("GET /api/runs/"+id+"/events", nil, headers...).body))
	lines.Buffer(nil, maxBody)
	for lines.Scan() {
		if kind, ok := strings.CutPrefix(lines.Text(), "event: "); ok && lines.Scan() {
			all = append(all, jobs.Event{Type: kind, Data: []byte(strings.TrimPrefix(lines.Text(), "data: "))})
		}
	}
	return all
}

// await returns a run when it has ended.
func (r *rig) await(id string) runView {
	r.t.Helper()
	events := r.events(id)
	return parse[runView](r.t, string(events[len(events)-1].Data))
}

// occupy keeps the queue busy until release is called.
func (r *rig) occupy() (release func()) {
	r.t.Helper()
	must(r.t, r.queue.Add(func(*jobs.Job) (string, jobs.Work) {
		return "occupier", func(ctx context.Context) jobs.Event {
			<-ctx.Done()
			return jobs.Event{}
		}
	}))
	return func() { r.queue.Cancel(r.queue.Find("occupier")) }
}

const plainSpec = `name: Plain
url: http://127.0.0.1:1
tests:
  - name: Greets
    steps:
      - I see "Hello"
`
