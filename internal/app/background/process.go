package background

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"

	"github.com/openqa-go/openqa/internal/author/live"
	"github.com/openqa-go/openqa/internal/core/settings"
)

// An order is what Start tells the new process, on its standard input.
type order struct {
	Target string
	Idle   time.Duration
}

// Start closes the project's session, if it has one, and opens target in a
// new process: this program with args, which must lead to Run.
func Start(ctx context.Context, s *settings.Settings, args []string, target string, idle time.Duration) live.Answer {
	old := Send(ctx, s, live.Request{Command: live.Close})
	answer, err := spawn(ctx, s, args, order{target, idle})
	if err != nil {
		answer = live.Problem(fmt.Errorf("the session did not start: %w", err))
	}
	return answer.After(old)
}

func spawn(ctx context.Context, s *settings.Settings, args []string, o order) (answer live.Answer, err error) {
	program, err := os.Executable()
	if err != nil {
		return answer, err
	}
	text, _ := json.Marshal(o)
	cmd := exec.Command(program, args...)
	cmd.Env, cmd.Stdin, cmd.SysProcAttr = s.Environ(), bytes.NewReader(text), detached()
	out, err := cmd.StdoutPipe()
	if err != nil {
		return answer, err
	}
	if err := cmd.Start(); err != nil {
		return answer, err
	}
	defer context.AfterFunc(ctx, func() { _ = cmd.Process.Kill() })() // its browser and its server end with it
	var reply opened
	if err = json.NewDecoder(out).Decode(&reply); !reply.Open {
		_ = cmd.Wait()
	}
	return reply.Answer, err
}

// opened is the one line that the new process prints.
type opened struct {
	Answer live.Answer
	Open   bool
}

// Run is the process that Start starts.
func Run(ctx context.Context, s *settings.Settings, in io.Reader, out io.Writer) error {
	var o order
	if err := json.NewDecoder(in).Decode(&o); err != nil {
		return err
	}
	srv, err := Listen(ctx, s)
	if err != nil {
		return json.NewEncoder(out).Encode(opened{Answer: live.Problem(err)})
	}
	session, answer := live.Open(ctx, s, live.Options{Target: o.Target})
	err = json.NewEncoder(out).Encode(opened{answer, session != nil})
	if session == nil {
		srv.Close()
		return err
	}
	srv.Serve(ctx, session, o.Idle)
	return err
}
