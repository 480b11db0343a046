// Package mailtest starts a real Mailpit for this module's tests.
package mailtest

import (
	"net"
	"net/http"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/openqa-go/openqa/internal/testkit/porttest"
)

// Start runs a Mailpit on loopback until t ends. It returns its web address,
// and its SMTP host and port. The test fails, and never skips, if there is none.
func Start(t testing.TB) (url, smtp string) {
	t.Helper()
	web, smtp := porttest.Free(t), porttest.Free(t)
	cmd := exec.CommandContext(t.Context(), program(t), "--listen", web, "--smtp", smtp,
		"--database", filepath.Join(t.TempDir(), "mail.db"), "--disable-version-check", "--smtp-disable-rdns")
	cmd.Env = []string{} // no MP_ variable may have it relay
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() }) // it was killed
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		response, err := http.Get("http://" + web + "/readyz")
		if err != nil {
			continue
		}
		_ = response.Body.Close()
		if conn, err := net.Dial("tcp", smtp); err == nil && conn.Close() == nil && response.StatusCode == http.StatusOK {
			return "http://" + web, smtp
		}
	}
	t.Fatal("Mailpit did not start")
	return "", ""
}

func program(t testing.TB) string {
	_, file, _, _ := runtime.Caller(0)
	installed, _ := filepath.Glob(filepath.Join(filepath.Dir(file), "../../../bin/tools/mailpit-*/mailpit")) // the pattern is sound
	if len(installed) > 0 {
		return installed[len(installed)-1]
	}
	path, err := exec.LookPath("mailpit")
	if err != nil {
		t.Fatal("there is no mailpit: run `make mailpit`")
	}
	return path
}
