//go:build unix

package procgroup

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"testing"
	"time"
)

// family starts a grandchild that ignores interrupts, as background jobs do.
// Its output ends only when every process that holds it has ended.
const family = `trap 'echo interrupted; exit' INT; (trap '' INT; echo ready; exec sleep 600) & wait`

func TestMain(m *testing.M) {
	if scratch := os.Getenv("PROCGROUP_TEST_SCRATCH"); scratch != "" {
		cmd := Shell("read -r _; " + family)
		cmd.Stdout = os.Stdout
		begin, _ := cmd.StdinPipe()
		group, err := Start(cmd, scratch)
		if err != nil {
			panic(err)
		}
		_ = begin.Close()
		<-group.Done()
		return
	}
	os.Exit(m.Run())
}

// watchOutput has start run cmd, waits until the family is ready, and returns the rest of the output.
func watchOutput(t *testing.T, cmd *exec.Cmd, start func() error) io.Reader {
	t.Helper()
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = r.Close() })
	cmd.Stdout = w
	if err := start(); err != nil {
		t.Fatal(err)
	}
	_ = w.Close()
	out := bufio.NewReader(r)
	if line, err := out.ReadString('\n'); line != "ready\n" {
		t.Fatalf("got %q, %v", line, err)
	}
	return out
}

func TestStopInterruptsAndThenKills(t *testing.T) {
	t.Parallel()
	cmd := Shell(family)
	var group *Group
	out := watchOutput(t, cmd, func() (err error) {
		group, err = Start(cmd, "")
		return err
	})
	group.Stop()
	if rest, _ := io.ReadAll(out); string(rest) != "interrupted\n" {
		t.Errorf("got %q, want the trap's words", rest)
	}
}

func TestGroupEndsWithAKilledParent(t *testing.T) {
	t.Parallel()
	scratch := t.TempDir()
	parent := exec.Command(os.Args[0])
	parent.Env = append(os.Environ(), "PROCGROUP_TEST_SCRATCH="+scratch)
	out := watchOutput(t, parent, parent.Start)
	_ = parent.Process.Kill()
	_ = parent.Wait()
	if rest, _ := io.ReadAll(out); string(rest) != "interrupted\n" {
		t.Errorf("got %q, want the trap's words", rest)
	}
	for _, err := os.Stat(scratch); err == nil; _, err = os.Stat(scratch) {
		time.Sleep(10 * time.Millisecond) // the test's own deadline bounds this
	}
}
