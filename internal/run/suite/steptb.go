package suite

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

// A stepOutcome is what some inline Go did.
type stepOutcome struct {
	Failure string // empty if it did not fail
	Skip    string // the reason, if it skipped
	Log     string
}

// A stepTB is the testing.TB that inline Go gets, so that a failure belongs to
// one attempt and can be retried. It is safe for concurrent use, also by
// code that outlives the attempt.
type stepTB struct {
	testing.TB // nil: only for its unexported method

	name      string
	artifacts string
	ctx       context.Context
	cancel    func()

	mu              sync.Mutex
	failed, skipped bool
	failures        []string // since the last stepOutcome, as are skip and log
	skip            string
	log             strings.Builder
	cleanups        []func()
}

// newStepTB returns a T that the caller closes. artifacts is its ArtifactDir.
func newStepTB(ctx context.Context, name, artifacts string) *stepTB {
	t := &stepTB{name: name, artifacts: artifacts}
	t.ctx, t.cancel = context.WithCancel(ctx)
	return t
}

// Run calls code, and returns when it has returned, stopped or panicked.
func (t *stepTB) Run(code func()) stepOutcome {
	t.call(code)
	return t.outcome()
}

// Close runs the cleanups, last first. Its Outcome includes the failures of
// goroutines that reported after their step had ended.
func (t *stepTB) Close() stepOutcome {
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

func (t *stepTB) call(code func()) {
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

func (t *stepTB) outcome() stepOutcome {
	t.mu.Lock()
	defer t.mu.Unlock()
	o := stepOutcome{Failure: strings.Join(t.failures, "\n"), Skip: t.skip, Log: strings.TrimSpace(t.log.String())}
	t.failures, t.skip = nil, ""
	t.log.Reset()
	return o
}

func (t *stepTB) fail(message string) {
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
func (t *stepTB) Fail()                          { t.fail("") }
func (t *stepTB) FailNow()                       { t.fail(""); runtime.Goexit() }
func (t *stepTB) Error(args ...any)              { t.fail(fmt.Sprintln(args...)) }
func (t *stepTB) Errorf(format string, a ...any) { t.fail(fmt.Sprintf(format, a...)) }
func (t *stepTB) Fatal(args ...any)              { t.Error(args...); runtime.Goexit() }
func (t *stepTB) Fatalf(format string, a ...any) { t.Errorf(format, a...); runtime.Goexit() }
func (t *stepTB) Log(args ...any)                { _, _ = fmt.Fprintln(t.Output(), args...) }
func (t *stepTB) Logf(format string, a ...any)   { t.Log(fmt.Sprintf(format, a...)) }
func (t *stepTB) SkipNow()                       { t.Skip() }
func (t *stepTB) Skipf(format string, a ...any)  { t.Skip(fmt.Sprintf(format, a...)) }
func (t *stepTB) Attr(key, value string)         { t.Log(key+":", value) }
func (t *stepTB) Output() io.Writer              { return logWriter{t} }
func (t *stepTB) Name() string                   { return t.name }
func (t *stepTB) Context() context.Context       { return t.ctx }
func (t *stepTB) Helper()                        {}

func (t *stepTB) Setenv(string, string) {
	t.Fatal("t.Setenv would change the environment of the tests that run alongside: set the variable in .env")
}

func (t *stepTB) Chdir(string) {
	t.Fatal("t.Chdir would change the folder of the tests that run alongside")
}

func (t *stepTB) Skip(args ...any) {
	t.mu.Lock()
	t.skipped = true
	if t.skip = strings.TrimSpace(fmt.Sprintln(args...)); t.skip == "" {
		t.skip = "skipped by inline Go"
	}
	t.mu.Unlock()
	runtime.Goexit()
}

func (t *stepTB) Failed() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.failed
}

func (t *stepTB) Skipped() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.skipped
}

func (t *stepTB) Cleanup(cleanup func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.cleanups = append(t.cleanups, cleanup)
}

func (t *stepTB) TempDir() string {
	dir, err := os.MkdirTemp("", "openqa-test-")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

func (t *stepTB) ArtifactDir() string {
	if err := os.MkdirAll(t.artifacts, 0o755); err != nil {
		t.Fatal(err)
	}
	return t.artifacts
}

type logWriter struct{ t *stepTB }

func (w logWriter) Write(p []byte) (int, error) {
	w.t.mu.Lock()
	defer w.t.mu.Unlock()
	return w.t.log.Write(p)
}
