// Package llm is openqa-agent: it reads prompts as JSON lines, puts them to a
// model in its service's format, and runs the model's tool calls over MCP.
package llm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/model/provider"
)

const usage = `openqa-agent connects openqa to Anthropic, OpenAI, Google and OpenAI-compatible
models. openqa starts it when a step needs one: name a model in OPENQA_MODEL,
and run "openqa doctor" to check the setup.
`

// Main serves jobs until stdin ends, which also ends a job in progress, and
// returns the exit code. Keys and base URLs come from the environment.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	switch {
	case slices.Equal(args, []string{"--protocol", provider.Protocol}):
	case len(args) == 2 && args[0] == "--protocol":
		_, _ = fmt.Fprintf(stderr, "this openqa-agent speaks protocol %s, not %s: install it from the same version as openqa\n", provider.Protocol, args[1])
		return 2
	case len(args) == 1 && slices.Contains([]string{"-h", "-help", "--help"}, args[0]):
		_, _ = fmt.Fprint(stdout, usage)
		return 0
	default:
		_, _ = fmt.Fprint(stderr, usage)
		return 2
	}

	ctx, cancel := context.WithCancelCause(context.Background())
	defer cancel(nil)
	jobs := make(chan provider.Job)
	go func() {
		defer close(jobs)
		for decoder := json.NewDecoder(stdin); ; {
			var job provider.Job
			if err := decoder.Decode(&job); err != nil {
				cancel(err)
				return
			}
			jobs <- job
		}
	}()
	var a agent
	for job := range jobs {
		a.serve(ctx, job, json.NewEncoder(stdout))
	}
	if err := context.Cause(ctx); !errors.Is(err, io.EOF) {
		_, _ = fmt.Fprintln(stderr, "openqa-agent: read a job:", err)
		return 2
	}
	return 0
}

// serve runs job, and writes an Update at each step of it and every second.
func (a *agent) serve(ctx context.Context, job provider.Job, out *json.Encoder) {
	progress := make(chan provider.Response)
	var writer sync.WaitGroup
	writer.Go(func() {
		var update provider.Update
		for open := true; open; {
			_ = out.Encode(update) // if nobody reads, stdin has ended too
			select {
			case update.Response, open = <-progress:
			case <-time.After(time.Second):
			}
		}
	})
	resp, err := a.run(ctx, job, func(resp provider.Response) { progress <- resp })
	close(progress)
	writer.Wait()

	update := provider.Update{Response: resp, Done: true}
	if err != nil {
		update.Error = fault.From(err, fault.Model)
	}
	_ = out.Encode(update)
}
