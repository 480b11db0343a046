//go:build unix

package background

import "syscall"

// detached lets a process outlive the terminal and the group that started it.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
