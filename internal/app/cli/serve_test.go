package cli

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
)

func TestServePrintsAnAddressThatLetsOneIn(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("OPENQA_TOKEN", "not-for-the-log")
	ctx, stop := context.WithCancel(t.Context())
	printed, stdout := io.Pipe()
	ended := make(chan error, 1)
	go func() {
		ended <- newApp(nil, stdout, io.Discard).RunContext(ctx, strings.Fields("openqa serve --no-open --port 0"))
		_ = stdout.Close()
	}()
	line, _ := bufio.NewReader(printed).ReadString('\n')
	address, err := url.Parse(strings.TrimSpace(strings.TrimPrefix(line, "Dashboard:")))
	if err != nil || address.Hostname() != "127.0.0.1" || strings.Contains(line, "not-for-the-log") {
		t.Fatalf("serve printed %q", line)
	}
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	if _ = resp.Body.Close(); resp.StatusCode != http.StatusOK {
		t.Errorf("%s: %s", address, resp.Status)
	}

	for args, want := range map[string]int{
		"--port " + address.Port(): exitEnvironment, "--port 70000": exitUsage, "--queue -1": exitUsage, "--webhook nowhere": exitUsage, "tests": exitUsage,
	} {
		var out strings.Builder
		if code := Main(strings.Fields("openqa serve --no-open "+args), nil, &out, &out); code != want {
			t.Errorf("%s: exit code %d, want %d\n%s", args, code, want, &out)
		}
	}
	stop()
	if err := <-ended; err != nil {
		t.Errorf("stopping: %v", err)
	}
}
