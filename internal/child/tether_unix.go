//go:build unix

package child

import (
	"fmt"
	"os/exec"
	"syscall"
)

// watch waits for its input to close, which the kernel sees to however this
// process ends, and then kills the process group whose id it was sent.
const watch = `read -r group || exit; read -r _; kill -s KILL -- "-$group"; [ -z "$1" ] || rm -rf -- "$1"`

// startTethered starts cmd in a process group of its own, under a watcher.
// Linux's parent-death signal would miss grandchildren, and macOS has none.
func startTethered(cmd *exec.Cmd, scratch string) (kill func(), err error) {
	watcher := exec.Command("/bin/sh", "-c", watch, "openqa-watcher", scratch)
	watcher.Env = []string{"PATH=/usr/bin:/bin"}
	watcher.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // out of Ctrl-C's reach
	tether, err := watcher.StdinPipe()
	if err == nil {
		err = watcher.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("start its watcher: %w", err)
	}
	cut := func() {
		_ = tether.Close()
		_ = watcher.Wait()
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		cut()
		return nil, err
	}
	_, _ = fmt.Fprintln(tether, cmd.Process.Pid)
	return func() {
		cut()
		_ = cmd.Process.Kill() // in case someone killed the watcher
	}, nil
}
