//go:build unix

package procgroup

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestLinesAndEpitaph(t *testing.T) {
	scratch := t.TempDir()
	p, err := StartChild(exec.Command("sh", "-c", "head -n 1; echo last words >&2; exit 3"), scratch)
	if err != nil {
		t.Fatal(err)
	}
	defer p.Stop()
	long := strings.Repeat("x", 1<<20)
	p.Send(long)
	if line := <-p.Lines; string(line) != `"`+long+"\"\n" {
		t.Errorf("got a line of %d bytes", len(line))
	}
	if _, open := <-p.Lines; open || !p.Exited() || p.Epitaph() != "exit status 3: last words" {
		t.Errorf("open %v, epitaph %q", open, p.Epitaph())
	}
	if _, err := os.Stat(scratch); err == nil {
		t.Error("the scratch folder is still there")
	}
}

// The test runs itself as the parent, whose child and grandchild ignore their
// input and inherit a pipe. That pipe closes only when all three are gone.
func TestDiesWithAKilledParent(t *testing.T) {
	if os.Getenv("CHILD_TEST_PARENT") != "" {
		cmd := exec.Command("sh", "-c", "sleep 3600 & echo up; wait")
		cmd.ExtraFiles = []*os.File{os.Stdout}
		p, err := StartChild(cmd, "")
		if err != nil {
			t.Fatal(err)
		}
		fmt.Print(string(<-p.Lines))
		<-p.Lines
		return
	}
	parent := exec.Command(os.Args[0], "-test.run=^TestDiesWithAKilledParent$")
	parent.Env = append(os.Environ(), "CHILD_TEST_PARENT=1")
	out, err := parent.StdoutPipe()
	if err == nil {
		err = parent.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = parent.Wait() }()
	line, err := bufio.NewReader(out).ReadString('\n')
	if killErr := parent.Process.Kill(); line != "up\n" || killErr != nil {
		t.Fatalf("got %q, %v, %v", line, err, killErr)
	}
	if _, err := io.Copy(io.Discard, out); err != nil {
		t.Error(err)
	}
}
