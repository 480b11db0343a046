// Package procgroup runs a command so that it and its descendants end with
// this process, even if this process is killed.
package procgroup

import (
	"os/exec"
	"time"
)

// grace is how long an interrupted group has to clean up.
const grace = 5 * time.Second

// A Group is a running command and its descendants.
type Group struct {
	system
	done chan struct{}
	err  error
}

// Start starts cmd. The caller must call Stop, and not cmd.Wait. If this
// process dies first, the folder scratch, if not "", is removed on Unix.
func Start(cmd *exec.Cmd, scratch string) (*Group, error) {
	g := &Group{done: make(chan struct{})}
	if err := g.start(cmd, scratch); err != nil {
		return nil, err
	}
	go func() {
		g.err = cmd.Wait()
		close(g.done)
	}()
	return g, nil
}

// Done is closed when the command has ended and its output has been copied.
func (g *Group) Done() <-chan struct{} { return g.done }

// Err is how the command ended. It is valid once Done is closed.
func (g *Group) Err() error { return g.err }

// Stop interrupts whatever is still running, as Ctrl-C would, and kills what
// is left after a few seconds.
func (g *Group) Stop() {
	if g.interrupt() {
		g.wait(grace)
	}
	g.kill()
	g.wait(grace) // bounded, since a process that left the group may hold the output open
}

func (g *Group) wait(limit time.Duration) {
	select {
	case <-g.done:
	case <-time.After(limit):
	}
}
