//go:build !unix

package browser

import (
	"os"
	"os/exec"
)

func detach(*exec.Cmd) {}

func killGroup(pid int) {
	if p, err := os.FindProcess(pid); err == nil {
		_ = p.Kill()
	}
}
