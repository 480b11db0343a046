package modeltest

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"github.com/gofrs/flock"
)

// The environment before any test has changed HOME or PATH.
var (
	startEnv      = os.Environ()
	goTool, _     = exec.LookPath("go")
	tempDir       = os.TempDir()
	_, here, _, _ = runtime.Caller(0)
)

// AgentPath builds cmd/openqa-agent and returns its path, for
// OPENQA_AGENT_PATH. The test binaries of a checkout share one build.
func AgentPath(t testing.TB) string {
	t.Helper()
	path, err := buildAgent()
	if err != nil {
		t.Fatalf("build openqa-agent: %v", err)
	}
	return path
}

var buildAgent = sync.OnceValues(func() (string, error) {
	dir := filepath.Join(tempDir, fmt.Sprintf("openqa-test-agent-%d-%.6x", os.Getuid(), sha256.Sum256([]byte(here))))
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	lock := flock.New(filepath.Join(dir, "lock"))
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer func() { _ = lock.Unlock() }()

	path := filepath.Join(dir, "openqa-agent")
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	build := exec.Command(goTool, "build", "-buildvcs=false", "-ldflags=-s -w", "-o", path, "../../../cmd/openqa-agent")
	build.Dir, build.Env = filepath.Dir(here), startEnv
	if out, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, out)
	}
	return path, nil
})
