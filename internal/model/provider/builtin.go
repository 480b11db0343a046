package provider

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
)

const (
	defaultMaxTurns = 20
	defaultTimeout  = 3 * time.Minute
	// localTimeout allows for a model that reads its prompt on a CPU.
	localTimeout = 10 * time.Minute
	// startTimeout is the least time that a program gets to start.
	startTimeout = 3 * time.Minute
)

var errClosed = errors.New("the model's provider is closed")

// A Job is a Request with its limits, as a child process gets it.
type Job struct {
	Request
	Model     string
	MaxTokens int           // make no request once this many are used; 0 means no limit
	Timeout   time.Duration // for one reply
}

// Exceeds reports whether usage leaves j no tokens for a further request.
func (j Job) Exceeds(usage results.Usage) bool {
	return j.MaxTokens > 0 && usage.InputTokens+usage.OutputTokens >= j.MaxTokens
}

// A driver runs Jobs, one at a time, on a program that it starts when first
// needed and again after it has died.
type driver interface {
	run(ctx context.Context, job Job) (Response, error)
	stop()
}

// A launcher makes the command for a model's program.
type launcher struct {
	settings *settings.Settings
	model    Model
}

func (l launcher) command(args ...string) (*exec.Cmd, error) {
	path, err := Locate(l.settings, l.model)
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(path, args...)
	cmd.Env, cmd.Dir = environ(l.settings, l.model), l.settings.Root
	return cmd, nil
}

func (l launcher) cannotStart(err error) error {
	return fault.New(fault.Model, "cannot start %s: %v", l.model.Kind.Program, err).
		WithHint("to install it afresh, %s", programs[l.model.Kind.Program].install)
}

// builtin adds to a driver what all providers share: limits, and one prompt
// at a time.
type builtin struct {
	launcher
	driver  driver
	timeout time.Duration
	busy    chan struct{} // holds a value during Run and Close
	life    context.Context
	end     context.CancelCauseFunc
}

// New returns the provider for s.Model, or nil if none is named. It is an
// io.Closer and safe for concurrent use, though it runs one prompt at a time.
// Nothing is looked for or started before the first prompt, so a run that is
// all replays needs neither the program nor a key.
//
// s.MaxTokens is shared by the providers made from s and, if s.RunID is set, by
// those of the same run in other processes.
func New(s *settings.Settings) (Provider, error) {
	if s.Model == "" {
		return nil, nil
	}
	b, err := newBuiltin(s)
	if err != nil {
		return nil, err
	}
	return b, nil
}

func newBuiltin(s *settings.Settings) (*builtin, error) {
	model, err := ParseModel(s.Model)
	if err != nil {
		return nil, err
	}
	b := &builtin{launcher: launcher{s, model}, timeout: defaultTimeout, busy: make(chan struct{}, 1)}
	switch model.Kind.Name {
	case ClaudeCode:
		b.driver = &claudeDriver{launcher: b.launcher}
	case OpenCode:
		b.driver = &opencodeDriver{launcher: b.launcher}
	case Compatible:
		b.driver, b.timeout = &agentDriver{launcher: b.launcher}, localTimeout
	default:
		b.driver = &agentDriver{launcher: b.launcher}
	}
	if text := s.Vars["OPENQA_MODEL_TIMEOUT"]; text != "" {
		if b.timeout, err = time.ParseDuration(text); err != nil || b.timeout <= 0 {
			return nil, fault.New(fault.Model, "OPENQA_MODEL_TIMEOUT is %q, which is not a length of time", text).WithHint("write it like 90s or 5m")
		}
	}
	b.life, b.end = context.WithCancelCause(context.Background())
	return b, nil
}

func (b *builtin) Run(ctx context.Context, req Request) (Response, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(b.life, func() { cancel(errClosed) })()
	select {
	case b.busy <- struct{}{}:
		defer func() { <-b.busy }()
	case <-ctx.Done():
	}
	if b.life.Err() != nil {
		return Response{}, errClosed
	} else if ctx.Err() != nil {
		return Response{}, context.Cause(ctx)
	}

	job := Job{Request: req, Model: b.model.String(), Timeout: b.timeout}
	for _, turns := range []int{b.settings.MaxTurns, defaultMaxTurns} {
		if job.MaxTurns <= 0 {
			job.MaxTurns = turns
		}
	}
	resp, err := b.runInBudget(ctx, job)
	if err != nil && ctx.Err() != nil {
		return resp, context.Cause(ctx)
	}
	if e, ok := errors.AsType[*fault.Error](err); ok { // a service may echo a wrong key
		for _, name := range b.model.keys() {
			if key := b.settings.Vars[name]; len(key) >= 8 {
				e.Message = strings.ReplaceAll(e.Message, key, "{{env."+name+"}}")
			}
		}
	}
	return resp, err
}

func (b *builtin) runInBudget(ctx context.Context, job Job) (Response, error) {
	if b.settings.MaxTokens <= 0 {
		return b.driver.run(ctx, job)
	}
	ledger := ledgerFor(b.settings)
	spent, err := ledger.spent()
	if err != nil {
		return Response{}, fmt.Errorf("read this run's count of tokens: %w", err)
	}
	if job.MaxTokens = b.settings.MaxTokens - spent; job.MaxTokens <= 0 {
		return Response{Conversation: job.Conversation}, OverBudget()
	}
	resp, err := b.driver.run(ctx, job)
	if failed := ledger.add(resp.Usage.InputTokens + resp.Usage.OutputTokens); failed != nil && err == nil {
		err = fmt.Errorf("count this run's tokens: %w", failed)
	}
	return resp, err
}

// Close ends a prompt in progress and stops the program.
func (b *builtin) Close() error {
	b.end(errClosed)
	b.busy <- struct{}{}
	defer func() { <-b.busy }()
	b.driver.stop()
	return nil
}
