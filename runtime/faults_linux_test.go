package runtime_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

// processes returns the command lines, by process, of all that p has started.
func (p *project) processes() map[int]string {
	found := map[int]string{}
	dirs, _ := filepath.Glob("/proc/[0-9]*")
	for _, dir := range dirs {
		// Chromium overwrites its environment, but not its working folder.
		if cwd, _ := os.Readlink(dir + "/cwd"); cwd == p.dir {
			pid, _ := strconv.Atoi(filepath.Base(dir))
			command, _ := os.ReadFile(dir + "/cmdline")
			found[pid] = strings.ReplaceAll(string(command), "\x00", " ")
		}
	}
	return found
}

func (p *project) leftovers() (left []string) {
	for _, command := range p.processes() {
		left = append(left, command)
	}
	files, _ := filepath.Glob(p.temp + "/*")
	return append(left, files...)
}

// killer returns a fault that kills p's processes with mark in their command lines.
func killer(mark string) func(*project, *exec.Cmd) {
	return func(p *project, _ *exec.Cmd) {
		for pid, command := range p.processes() {
			if strings.Contains(command, mark) && !strings.Contains(command, "--type=") {
				_ = syscall.Kill(pid, syscall.SIGKILL)
			}
		}
	}
}

// signaller returns a fault that signals the test's process group, as a terminal or CI does.
func signaller(signal syscall.Signal) func(*project, *exec.Cmd) {
	return func(p *project, cmd *exec.Cmd) { check(p, syscall.Kill(-cmd.Process.Pid, signal)) }
}

// fillDisk leaves the test binary no room for another byte, and then ends its wait.
func fillDisk(p *project, cmd *exec.Cmd) {
	check(p, unix.Prlimit(cmd.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{}, nil))
	killer("--remote-debugging-pipe")(p, cmd)
}

func TestFaults(t *testing.T) {
	for _, c := range []struct {
		name  string
		fault func(*project, *exec.Cmd)
		says  string
		next  string // the status of the test after the one in hand
	}{
		{"browser killed", killer("--remote-debugging-pipe"), "browser", "passed"},
		{"driver killed", killer("run-driver"), "driver", "passed"},
		{"disk full", fillDisk, "could not save results", "failed"},
		{"SIGINT", signaller(syscall.SIGINT), "stopped by a signal", "failed"},
		{"SIGTERM", signaller(syscall.SIGTERM), "stopped by a signal", "failed"},
		{"SIGKILL", signaller(syscall.SIGKILL), "", "failed"},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := newProject(t)
			var out bytes.Buffer
			cmd := p.command("waits", nil)
			cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = &out, &out, &syscall.SysProcAttr{Setpgid: true}
			check(t, cmd.Start())
			ended := make(chan error, 1)
			go func() { ended <- cmd.Wait() }()
			select {
			case <-p.reached:
			case <-ended:
				t.Fatalf("it ended before the fault:\n%s", &out)
			}
			if n := len(p.processes()); n < 3 {
				t.Errorf("only %d processes are seen, so leftovers would not be", n)
			}
			c.fault(p, cmd)
			if err := <-ended; err == nil || !strings.Contains(out.String(), c.says) {
				t.Errorf("it ended with %v, and should have said %q:\n%s", err, c.says, &out)
			}
			p.results("Waits: failed", "Adds a plant: "+c.next)
			eventually(t, p.leftovers)
		})
	}
}
