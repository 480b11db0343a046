package suite

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"
	"golang.org/x/sync/semaphore"

	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/core/settings"
)

const gatePoll = 5 * time.Millisecond

// A gate lets the test binaries of one run take turns. It works with file
// locks, which a process that dies lets go of. It is safe for concurrent use.
type gate struct {
	// Dir is private to the run and ignored by git. Remove deletes it, as does
	// a later run.
	Dir string

	workers int
	local   *semaphore.Weighted // so that waiting in this process is fair, and free
	alive   *flock.Flock
}

func gatesDir(s *settings.Settings) string { return filepath.Join(s.StateDir, "runs") }

// openGate joins the run id, which has s.Workers places.
func openGate(s *settings.Settings, id string) (*gate, error) {
	g := &gate{Dir: filepath.Join(gatesDir(s), id), workers: max(s.Workers, 1)}
	g.local = semaphore.NewWeighted(int64(g.workers))
	if err := atomicfile.Write(filepath.Join(s.StateDir, ".gitignore"), []byte("*\n"), 0o644); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(g.Dir, 0o700); err != nil {
		return nil, err
	}
	g.alive = g.file("alive")
	if err := g.alive.RLock(); err != nil {
		return nil, fmt.Errorf("lock %s: %w", g.alive.Path(), err)
	}
	sweepGates(s)
	return g, nil
}

// sweepGates removes what earlier runs left.
func sweepGates(s *settings.Settings) {
	runs, _ := os.ReadDir(gatesDir(s))
	for _, run := range runs {
		if info, err := run.Info(); err != nil || !run.IsDir() || time.Since(info.ModTime()) < time.Minute {
			continue
		}
		alive := flock.New(filepath.Join(gatesDir(s), run.Name(), "alive.lock"))
		if idle, _ := alive.TryLock(); idle {
			_ = alive.Unlock()
			RemoveGate(s, run.Name())
		}
	}
}

// RemoveGate deletes the locks and saved logins of a run that has ended.
func RemoveGate(s *settings.Settings, id string) {
	if filepath.IsLocal(id) {
		_ = os.RemoveAll(filepath.Join(gatesDir(s), id))
	}
}

// Close leaves the run.
func (g *gate) Close() { _ = g.alive.Unlock() }

func (g *gate) file(name string) *flock.Flock { return flock.New(filepath.Join(g.Dir, name+".lock")) }

// Lock waits until nobody else in the run holds name.
func (g *gate) Lock(ctx context.Context, name string) (unlock func(), err error) {
	lock := g.file(name)
	if _, err := lock.TryLockContext(ctx, gatePoll); err != nil {
		return nil, why(ctx, err)
	}
	return func() { _ = lock.Unlock() }, nil
}

// Enter waits for one of the run's places, or for all of them if alone is set.
func (g *gate) Enter(ctx context.Context, alone bool) (leave func(), err error) {
	need := 1
	if alone {
		need = g.workers
	}
	if err := g.local.Acquire(ctx, int64(need)); err != nil {
		return nil, why(ctx, err)
	}
	held := make([]*flock.Flock, 0, need)
	leave = func() {
		for _, place := range held {
			_ = place.Unlock()
		}
		g.local.Release(int64(need))
	}
	if held, err = g.take(ctx, need); err != nil {
		leave()
		return nil, why(ctx, err)
	}
	return leave, nil
}

// take collects places from behind a turnstile, so that two who need all of
// them never hold half each. It returns those it has, even with an error.
func (g *gate) take(ctx context.Context, need int) (held []*flock.Flock, err error) {
	unlock, err := g.Lock(ctx, "turnstile")
	if err != nil {
		return nil, err
	}
	defer unlock()
	places := make([]*flock.Flock, g.workers)
	for i := range places {
		places[i] = g.file(fmt.Sprint("place", i))
	}
	for ; ctx.Err() == nil; time.Sleep(gatePoll) {
		for _, place := range places {
			if slices.Contains(held, place) {
				continue
			}
			if got, err := place.TryLock(); err != nil {
				return held, err
			} else if got {
				if held = append(held, place); len(held) == need {
					return held, nil
				}
			}
		}
	}
	return held, ctx.Err()
}

// Use counts the caller among the users of name until it calls release. If no
// other is left then, release runs last, while newcomers wait.
func (g *gate) Use(name string) (release func(last func()), err error) {
	lock := g.file(name)
	if err := lock.RLock(); err != nil {
		return nil, fmt.Errorf("lock %s: %w", lock.Path(), err)
	}
	return func(last func()) {
		_ = lock.Unlock()
		if only, _ := lock.TryLock(); only {
			defer func() { _ = lock.Unlock() }()
			last()
		}
	}, nil
}

func why(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return fmt.Errorf("could not take turns with the run's other tests: %w", err)
}
