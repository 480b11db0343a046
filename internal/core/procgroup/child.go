package procgroup

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"
)

// inputGrace is how long a program has to leave once its input is closed.
const inputGrace = time.Second

// A Child is a long-lived program that speaks in lines. It dies, with all that
// it started, when this process does, even of SIGKILL.
type Child struct {
	// Lines is its output. It is closed when the program has exited.
	Lines <-chan []byte

	stdin   io.WriteCloser
	stderr  tail
	kill    func() // ends its process group
	stopped chan struct{}
	exited  chan struct{}
	err     error // set before exited is closed
	once    sync.Once
}

// StartChild starts cmd, whose standard streams must be unset. The folder scratch,
// unless empty, is removed when the program is gone.
func StartChild(cmd *exec.Cmd, scratch string) (*Child, error) {
	lines := make(chan []byte, 64)
	p := &Child{Lines: lines, stopped: make(chan struct{}), exited: make(chan struct{})}
	reader, writer := io.Pipe()
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = writer, &p.stderr, 5*inputGrace
	var group *Group
	var err error
	if p.stdin, err = cmd.StdinPipe(); err == nil {
		group, err = Start(cmd, scratch)
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(scratch))
	}
	p.kill = sync.OnceFunc(group.Stop)
	go func() {
		<-group.Done()
		p.err = group.Err()
		p.kill() // whatever it left behind
		_ = os.RemoveAll(scratch)
		close(p.exited)
		_ = writer.Close()
	}()
	go func() {
		defer close(lines)
		for buffered := bufio.NewReader(reader); ; {
			line, err := buffered.ReadBytes('\n')
			if err != nil {
				return
			}
			select {
			case lines <- line:
			case <-p.stopped:
			}
		}
	}()
	return p, nil
}

// Send writes each message as a line of JSON. It does not wait for the program
// to read them; if the program is gone, the closing of Lines says so.
func (p *Child) Send(messages ...any) {
	go func() {
		for _, message := range messages {
			_ = json.NewEncoder(p.stdin).Encode(message)
		}
	}()
}

// Exited reports whether the program is gone.
func (p *Child) Exited() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

// Stop closes the program's input, kills it if it has not left after a moment,
// and waits for it.
func (p *Child) Stop() { p.end(inputGrace) }

// Kill is Stop for a program that does not watch its input.
func (p *Child) Kill() { p.end(0) }

func (p *Child) end(patience time.Duration) {
	p.once.Do(func() {
		close(p.stopped)
		_ = p.stdin.Close()
	})
	select {
	case <-p.exited:
	case <-time.After(patience):
		p.kill()
		<-p.exited
	}
}

// Epitaph waits for the program to exit, and returns how it did and the end of
// its standard error.
func (p *Child) Epitaph() string {
	<-p.exited
	how := "exit status 0"
	if p.err != nil {
		how = p.err.Error()
	}
	if last := strings.TrimSpace(strings.ToValidUTF8(string(p.stderr), "")); last != "" {
		return how + ": " + last
	}
	return how
}

// A tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(data []byte) (int, error) {
	*t = append(*t, data...)
	*t = (*t)[max(len(*t)-1000, 0):]
	return len(data), nil
}
