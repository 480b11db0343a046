//go:build unix

package browser

import (
	"os/exec"
	"syscall"
)

// detach gives cmd a process group of its own, so that it survives a signal
// to ours for long enough to clean up.
func detach(cmd *exec.Cmd) {
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	if !cmd.SysProcAttr.Setpgid {
		cmd.SysProcAttr.Setpgid = true
	}
}

// killGroup kills the process group that pid leads.
func killGroup(pid int) { _ = syscall.Kill(-pid, syscall.SIGKILL) }
