// Package gate lets the test binaries of one run take turns. It works with
// file locks, which a process that dies lets go of.
package gate

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"
	"golang.org/x/sync/semaphore"

	"github.com/openqa-go/openqa/internal/atomicfile"
	"github.com/openqa-go/openqa/internal/settings"
)

const poll = 5 * time.Millisecond

// A Gate is one process's part in a run. It is safe for concurrent use.
type Gate struct {
	// Dir is private to the run and ignored by git. Remove deletes it, as does
	// a later run.
	Dir string

	workers int
	local   *semaphore.Weighted // so that waiting in this process is fair, and free
	alive   *flock.Flock
}

func root(s *settings.Settings) string { return filepath.Join(s.StateDir, "runs") }

// Open joins the run id, which has s.Workers places.
func Open(s *settings.Settings, id string) (*Gate, error) {
	g := &Gate{Dir: filepath.Join(root(s), id), workers: max(s.Workers, 1)}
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
	sweep(s)
	return g, nil
}

// sweep removes what earlier runs left.
func sweep(s *settings.Settings) {
	runs, _ := os.ReadDir(root(s))
	for _, run := range runs {
		if info, err := run.Info(); err != nil || !run.IsDir() || time.Since(info.ModTime()) < time.Minute {
			continue
		}
		alive := flock.New(filepath.Join(root(s), run.Name(), "alive.lock"))
		if idle, _ := alive.TryLock(); idle {
			_ = alive.Unlock()
			Remove(s, run.Name())
		}
	}
}

// Remove deletes the locks and saved logins of a run that has ended.
func Remove(s *settings.Settings, id string) {
	if filepath.IsLocal(id) {
		_ = os.RemoveAll(filepath.Join(root(s), id))
	}
}

// Close leaves the run.
func (g *Gate) Close() { _ = g.alive.Unlock() }

func (g *Gate) file(name string) *flock.Flock { return flock.New(filepath.Join(g.Dir, name+".lock")) }

// Lock waits until nobody else in the run holds name.
func (g *Gate) Lock(ctx context.Context, name string) (unlock func(), err error) {
	lock := g.file(name)
	if _, err := lock.TryLockContext(ctx, poll); err != nil {
		return nil, why(ctx, err)
	}
	return func() { _ = lock.Unlock() }, nil
}

// Enter waits for one of the run's places, or for all of them if alone is set.
func (g *Gate) Enter(ctx context.Context, alone bool) (leave func(), err error) {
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
func (g *Gate) take(ctx context.Context, need int) (held []*flock.Flock, err error) {
	unlock, err := g.Lock(ctx, "turnstile")
	if err != nil {
		return nil, err
	}
	defer unlock()
	places := make([]*flock.Flock, g.workers)
	for i := range places {
		places[i] = g.file(fmt.Sprint("place", i))
	}
	for ; ctx.Err() == nil; time.Sleep(poll) {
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
func (g *Gate) Use(name string) (release func(last func()), err error) {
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
