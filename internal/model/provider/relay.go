package provider

import (
	"context"
	"encoding/json"
	"errors"
	"sync"

	"github.com/openqa-go/openqa/internal/model/toolserver"
)

// A relay stands between an agent program and each prompt's tools. The program
// keeps one address however often the tools move, and openqa learns of a Final
// result, which means nothing to the program, before the program does.
type relay struct {
	*toolserver.Endpoint

	mu       sync.Mutex
	changed  *sync.Cond // permits or upstream has
	tools    []toolserver.Tool
	upstream *toolserver.Client // nil between prompts
	prompt   context.Context
	state    relayState
	onFinal  func() // may be nil
}

// relayState is how the current prompt stands.
type relayState struct {
	calls    int
	running  bool // a call is in progress
	answered bool // a result was Final

	rationed bool // each call waits for a permit
	permits  int
}

func startRelay() (*relay, error) {
	r := &relay{}
	r.changed = sync.NewCond(&r.mu)
	var err error
	r.Endpoint, err = toolserver.Serve(r)
	return r, err
}

// attach points r at req's tools until detach is called, and reports whether
// they differ from the last prompt's.
func (r *relay) attach(ctx context.Context, req Request) (changed bool, detach func(), err error) {
	client, err := toolserver.Dial(ctx, req.MCPURL, req.MCPToken)
	if err != nil {
		return false, nil, err
	}
	tools, err := client.Tools(ctx)
	if err != nil {
		return false, nil, errors.Join(err, client.Close())
	}
	ctx, cancel := context.WithCancel(ctx)
	r.mu.Lock()
	defer r.mu.Unlock()
	changed = describe(tools) != describe(r.tools)
	r.tools, r.upstream, r.prompt, r.state = tools, client, ctx, relayState{}
	r.onFinal = nil
	return changed, func() {
		cancel()
		r.refuseCalls()
		go func() { _ = client.Close() }() // waits for a call in progress
	}, nil
}

func describe(tools []toolserver.Tool) (text string) {
	for _, tool := range tools {
		line, _ := json.Marshal([]any{tool.Name, tool.Description, tool.Schema})
		text += string(line)
	}
	return text
}

func (r *relay) status() relayState {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.state
}

// beforeFinal has f called before the program gets this prompt's Final result.
func (r *relay) beforeFinal(f func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.onFinal = f
}

// ration makes each further call of this prompt wait for a permit, and voids those that are unused.
func (r *relay) ration() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.state.rationed, r.state.permits = true, 0
}

// permit lets one more rationed call through.
func (r *relay) permit() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.state.permits++
	r.changed.Broadcast()
}

// refuseCalls lets no further call through for this prompt.
func (r *relay) refuseCalls() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.upstream = nil
	r.changed.Broadcast()
}

func (r *relay) Tools(context.Context) ([]toolserver.Tool, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.tools, nil
}

func (r *relay) Call(_ context.Context, name string, args json.RawMessage) (toolserver.Result, error) {
	r.mu.Lock()
	upstream, prompt, onFinal := r.upstream, r.prompt, r.onFinal
	for upstream != nil && r.upstream == upstream && r.state.rationed && r.state.permits == 0 {
		r.changed.Wait()
	}
	if upstream == nil || r.upstream != upstream || r.state.answered {
		r.mu.Unlock()
		return toolserver.Result{Text: "Not run: this request is already answered. Stop here."}, nil
	}
	r.state.calls++
	r.state.permits--
	r.state.running = true
	r.mu.Unlock()

	result, err := upstream.Call(prompt, name, args)
	if result.Final && onFinal != nil {
		onFinal()
	}

	r.mu.Lock()
	defer r.mu.Unlock()
	if r.upstream == upstream {
		r.state.running, r.state.answered = false, result.Final
	}
	return result, err
}
