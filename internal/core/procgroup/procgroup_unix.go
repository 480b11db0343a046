//go:build unix

package procgroup

import (
	"os/exec"
	"strconv"
	"syscall"
)

// watchdogScript stops the group $1 and removes the folder $2 once its
// standard input closes, which happens when its parent dies.
const watchdogScript = `read -r _
kill -s INT -- "-$1"
for _ in 1 2 3 4 5; do kill -s 0 -- "-$1" && sleep 1; done
kill -s KILL -- "-$1"
[ -z "$2" ] || rm -rf -- "$2"`

type system struct {
	pgid     int
	watchdog *exec.Cmd
}

// Shell returns a command that gives line to the system's shell.
func Shell(line string) *exec.Cmd { return exec.Command("/bin/sh", "-c", line) }

func (s *system) start(cmd *exec.Cmd, scratch string) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return err
	}
	s.pgid = cmd.Process.Pid

	s.watchdog = exec.Command("/bin/sh", "-c", watchdogScript, "openqa-watchdog", strconv.Itoa(s.pgid), scratch)
	s.watchdog.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	_, err := s.watchdog.StdinPipe() // held open by s.watchdog
	if err == nil {
		err = s.watchdog.Start()
	}
	if err != nil {
		_ = syscall.Kill(-s.pgid, syscall.SIGKILL)
		_ = cmd.Wait()
	}
	return err
}

func (s *system) interrupt() bool { return syscall.Kill(-s.pgid, syscall.SIGINT) == nil }

func (s *system) kill() {
	_ = syscall.Kill(-s.pgid, syscall.SIGKILL)
	_ = s.watchdog.Process.Kill()
	_ = s.watchdog.Wait()
}
