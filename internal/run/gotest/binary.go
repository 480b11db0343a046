// Package gotest runs suites under `go test`: it gives them subtests, a
// deadline and somewhere to print.
package gotest

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/noted"
	"github.com/openqa-go/openqa/internal/core/secret"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/page/browser"
	"github.com/openqa-go/openqa/internal/run/prove"
	"github.com/openqa-go/openqa/internal/run/runlog"
	"github.com/openqa-go/openqa/internal/run/suite"
)

// A project is what the tests of one binary share.
type project struct {
	*suite.Runner
	dir string // the package's folder, from the root

	tally   *tally
	checked sync.Once
}

var (
	projectsMu sync.Mutex
	projects   = map[string]*project{} // by folder and environment, which a hand-written test may change
)

// load returns the project that the test's folder is in.
func load(t testing.TB) *project {
	t.Helper()
	p, err := loadProject()
	if err != nil {
		Stop(t, err)
	}
	return p
}

func loadProject() (*project, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	environment := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return browser.SetsVariable(name)
	})
	key := dir + "\x00" + strings.Join(environment, "\x00")
	projectsMu.Lock()
	defer projectsMu.Unlock()
	if p, ok := projects[key]; ok {
		return p, nil
	}
	s, err := settings.Load(dir, nil)
	if err != nil {
		return nil, err
	}
	if err := defeatCache(s, dir); err != nil {
		return nil, err
	}
	ended := &tally{}
	options := suite.Options{RunID: cmp.Or(s.RunID, runlog.ProcessID()), OnEvent: func(e runlog.Event) {
		announcePause(e)
		ended.note(e)
	}}
	if os.Getenv(noted.Variable) != "" {
		s = prove.Settings(s)
	}
	if depth := os.Getenv(prove.Variable); depth != "" {
		s, options.Study = prove.Settings(s), prove.Study(prove.Depth(depth))
	}
	runner, err := suite.Open(s, options)
	if err != nil {
		if s.RunID == "" { // `openqa execute` hears of it from go
			_ = runlog.Refuse(s, options.RunID, secret.Of(s).Text(err.Error()))
		}
		return nil, err
	}
	p := &project{Runner: runner, tally: ended}
	p.dir = p.fromRoot(dir)
	projects[key] = p
	return p, nil
}

func (p *project) fromRoot(path string) string {
	if rel, err := filepath.Rel(p.Settings().Root, path); err == nil {
		path = rel
	}
	return filepath.ToSlash(path)
}

func announcePause(e runlog.Event) {
	if e.Kind == runlog.Paused {
		_, _ = os.Stdout.WriteString("A test failed and is paused: press \"Resume the run\" in its window, or close that.\n")
	}
}

// defeatCache keeps `go test` from serving this result again, since the site
// may have changed by then. It caches no test that has opened a file of its
// own module whose time is in the future.
func defeatCache(s *settings.Settings, dir string) error {
	module := dir
	for !exists(filepath.Join(module, "go.mod")) {
		if module == filepath.Dir(module) {
			return nil // a binary that runs away from its source, and so not by `go test`
		}
		module = filepath.Dir(module)
	}
	if err := atomicfile.Write(filepath.Join(s.StateDir, ".gitignore"), []byte("*\n"), 0o644); err != nil {
		return err
	}
	// go goes by the spelling of a path, so a state folder outside the module is named by way of it.
	resolved, err := filepath.EvalSymlinks(module)
	if err != nil {
		return err
	}
	fromModule, err := filepath.Rel(resolved, s.StateDir)
	if err != nil {
		return fmt.Errorf("the state folder must be on the same drive as the tests: %w", err)
	}
	path := strings.Join([]string{module, fromModule, "uncached"}, string(filepath.Separator))
	if err := os.WriteFile(path, nil, 0o644); err != nil {
		return err
	}
	return os.Chtimes(path, time.Time{}, time.Now().Add(24*time.Hour))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// signalled ends at the first SIGINT or SIGTERM. The tests then have a moment
// to report and tear down, before the process exits as it would have.
var signalled = sync.OnceValue(func() context.Context {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		got := <-signals
		signal.Stop(signals)
		cancel(fault.New(fault.Interrupted, "the run was stopped by a signal (%v)", got))
		time.Sleep(suite.Grace + time.Second)
		os.Exit(1)
	}()
	return ctx
})

// context returns one that ends on a signal, or shortly before `go test` would
// panic and skip all cleanup.
func (p *project) context(t testing.TB) context.Context {
	ctx, cancel := context.WithCancel(signalled())
	t.Cleanup(cancel)
	if timed, ok := t.(interface{ Deadline() (time.Time, bool) }); ok {
		if deadline, ok := timed.Deadline(); ok {
			margin := min(deadline.Sub(started)/3, 15*time.Second)
			ctx, cancel = context.WithDeadlineCause(ctx, deadline.Add(-margin),
				fault.New(fault.Interrupted, "go test's own time limit is about to end the run").
					WithHint("raise it with -timeout, such as `go test -timeout 1h`; `openqa run` sets none"))
			t.Cleanup(cancel)
		}
	}
	stop := context.AfterFunc(ctx, p.Interrupt)
	t.Cleanup(func() {
		if stop(); ctx.Err() != nil {
			p.Interrupt() // waits for the other call, which the process's end might cut short
		}
	})
	return ctx
}

var started = time.Now()
