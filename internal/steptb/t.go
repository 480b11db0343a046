// Package steptb runs a spec's inline Go with a testing.TB of its own, so that
// a failure belongs to one attempt and can be retried.
package steptb

import (
	"context"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
)

// An Outcome is what some inline Go did.
type Outcome struct {
	Failure string // empty if it did not fail
	Skip    string // the reason, if it skipped
	Log     string
}

// A T is the testing.TB of one attempt. It is safe for concurrent use, also by
// code that outlives the attempt.
type T struct {
	testing.TB // nil: only for its unexported method

	name      string
	artifacts string
	ctx       context.Context
	cancel    func()

	mu              sync.Mutex
	failed, skipped bool
	failures        []string // since the last Outcome, as are skip and log
	skip            string
	log             strings.Builder
	cleanups        []func()
}

// New returns a T that the caller closes. artifacts is its ArtifactDir.
func New(ctx context.Context, name, artifacts string) *T {
	t := &T{name: name, artifacts: artifacts}
	t.ctx, t.cancel = context.WithCancel(ctx)
	return t
}

// Run calls code, and returns when it has returned, stopped or panicked.
func (t *T) Run(code func()) Outcome {
	t.call(code)
	return t.outcome()
}

// Close runs the cleanups, last first. Its Outcome includes the failures of
// goroutines that reported after their step had ended.
func (t *T) Close() Outcome {
	t.cancel()
	for {
		t.mu.Lock()
		cleanups := t.cleanups
		t.cleanups = nil
		t.mu.Unlock()
		if len(cleanups) == 0 {
			return t.outcome()
		}
		for _, cleanup := range slices.Backward(cleanups) {
			t.call(cleanup)
		}
	}
}

func (t *T) call(code func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		returned := false
		defer func() {
			if p := recover(); p != nil {
				t.fail(fmt.Sprintf("panic: %v\n%s", p, panicStack()))
			} else if !returned && !t.Failed() && !t.Skipped() {
				t.fail("the code stopped its goroutine before its end")
			}
		}()
		code()
		returned = true
	}()
	<-done
}

// panicStack returns the frames between the panic and this package.
func panicStack() string {
	stack := string(debug.Stack())
	if _, below, ok := strings.Cut(stack, "\npanic("); ok {
		stack = strings.SplitN(below+"\n\n", "\n", 3)[2]
	}
	stack, _, _ = strings.Cut(stack, "github.com/openqa-go/openqa/internal/")
	return strings.TrimSpace(stack)
}

func (t *T) outcome() Outcome {
	t.mu.Lock()
	defer t.mu.Unlock()
	o := Outcome{Failure: strings.Join(t.failures, "\n"), Skip: t.skip, Log: strings.TrimSpace(t.log.String())}
	t.failures, t.skip = nil, ""
	t.log.Reset()
	return o
}

func (t *T) fail(message string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.failed = true
	if message = strings.TrimSpace(message); message != "" {
		t.failures = append(t.failures, message)
	} else if len(t.failures) == 0 {
		t.failures = []string{"the code marked the test as failed"}
	}
}

// Fail and the methods below are those of testing.TB.
func (t *T) Fail()                          { t.fail("") }
func (t *T) FailNow()                       { t.fail(""); runtime.Goexit() }
func (t *T) Error(args ...any)              { t.fail(fmt.Sprintln(args...)) }
func (t *T) Errorf(format string, a ...any) { t.fail(fmt.Sprintf(format, a...)) }
func (t *T) Fatal(args ...any)              { t.Error(args...); runtime.Goexit() }
func (t *T) Fatalf(format string, a ...any) { t.Errorf(format, a...); runtime.Goexit() }
func (t *T) Log(args ...any)                { _, _ = fmt.Fprintln(t.Output(), args...) }
func (t *T) Logf(format string, a ...any)   { t.Log(fmt.Sprintf(format, a...)) }
func (t *T) SkipNow()                       { t.Skip() }
func (t *T) Skipf(format string, a ...any)  { t.Skip(fmt.Sprintf(format, a...)) }
func (t *T) Attr(key, value string)         { t.Log(key+":", value) }
func (t *T) Output() io.Writer              { return logWriter{t} }
func (t *T) Name() string                   { return t.name }
func (t *T) Context() context.Context       { return t.ctx }
func (t *T) Helper()                        {}

func (t *T) Setenv(string, string) {
	t.Fatal("t.Setenv would change the environment of the tests that run alongside: set the variable in .env")
}

func (t *T) Chdir(string) {
	t.Fatal("t.Chdir would change the folder of the tests that run alongside")
}

func (t *T) Skip(args ...any) {
	t.mu.Lock()
	t.skipped = true
	if t.skip = strings.TrimSpace(fmt.Sprintln(args...)); t.skip == "" {
		t.skip = "skipped by inline Go"
	}
	t.mu.Unlock()
	runtime.Goexit()
}

func (t *T) Failed() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.failed
}

func (t *T) Skipped() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.skipped
}

func (t *T) Cleanup(cleanup func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.cleanups = append(t.cleanups, cleanup)
}

func (t *T) TempDir() string {
	dir, err := os.MkdirTemp("", "openqa-test-")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

func (t *T) ArtifactDir() string {
	if err := os.MkdirAll(t.artifacts, 0o755); err != nil {
		t.Fatal(err)
	}
	return t.artifacts
}

type logWriter struct{ t *T }

func (w logWriter) Write(p []byte) (int, error) {
	w.t.mu.Lock()
	defer w.t.mu.Unlock()
	return w.t.log.Write(p)
}
