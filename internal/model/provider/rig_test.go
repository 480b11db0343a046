package provider_test

import (
	"bytes"
	"context"
	"encoding/json"
	"image"
	"image/png"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/model/provider"
	"github.com/openqa-go/openqa/internal/model/toolserver"
	"github.com/openqa-go/openqa/internal/testkit/modeltest"
)

type (
	Reply = modeltest.Reply
	Args  = modeltest.Args
)

var (
	formats = []modeltest.Format{modeltest.Anthropic, modeltest.OpenAI, modeltest.Google, modeltest.Compatible}
	finish  = modeltest.Calls("finish", nil)
)

func click(ref string) Reply { return modeltest.Calls("click", Args{"ref": ref}) }

// A rig is a real provider between a scripted model and a few tools.
type rig struct {
	t        *testing.T
	model    *modeltest.Server
	settings *settings.Settings
	tools    *toolserver.Server
	provider provider.Provider // made for the first prompt, so that settings can be changed until then

	mu      sync.Mutex
	replies []Reply
	clicked []string
}

// newRig's settings hold none of this machine's keys, and a scratch HOME.
func newRig(t *testing.T, format modeltest.Format) *rig {
	r := &rig{t: t}
	r.model = modeltest.Serve(t, format, r.reply)
	vars, home := r.model.Vars(), t.TempDir()
	for _, name := range []string{"HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME"} {
		vars[name] = home
	}
	// Whatever is not for loopback goes to the scripted server, which refuses it.
	for _, name := range []string{"HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "http_proxy", "https_proxy", "all_proxy", "NPM_CONFIG_REGISTRY", "npm_config_registry"} {
		vars[name] = r.model.URL
	}
	vars["NO_PROXY"], vars["no_proxy"], vars["DBUS_SESSION_BUS_ADDRESS"], vars["XDG_RUNTIME_DIR"] = "", "", "", ""
	vars["OPENQA_AGENT_PATH"] = modeltest.AgentPath(t)
	r.settings = &settings.Settings{Root: home, StateDir: t.TempDir(), Model: vars["OPENQA_MODEL"], Vars: vars}
	r.serveTools()
	return r
}

// serveTools moves the tools to a new address.
func (r *rig) serveTools(more ...toolserver.Tool) {
	var err error
	if r.tools, err = toolserver.Start(); err != nil {
		r.t.Fatal(err)
	}
	closeAtEnd(r.t, r.tools)
	ref := &jsonschema.Schema{Type: "object", Required: []string{"ref"}, Properties: map[string]*jsonschema.Schema{"ref": {Type: "string"}}}
	r.tools.SetTools(append(more,
		toolserver.Tool{Name: "click", Description: "Clicks.", Schema: ref, Call: r.click},
		fixed("screenshot", toolserver.Result{Text: "Here.", Image: picture()}),
		fixed("finish", toolserver.Result{Text: "Finished.", Final: true}),
	))
}

func closeAtEnd(t *testing.T, c io.Closer) {
	t.Cleanup(func() {
		if err := c.Close(); err != nil {
			t.Error(err)
		}
	})
}

func fixed(name string, result toolserver.Result) toolserver.Tool {
	return toolserver.Tool{Name: name, Description: name, Call: func(context.Context, json.RawMessage) toolserver.Result { return result }}
}

func picture() []byte {
	var b bytes.Buffer
	_ = png.Encode(&b, image.NewGray(image.Rect(0, 0, 8, 8)))
	return b.Bytes()
}

func (r *rig) click(_ context.Context, raw json.RawMessage) toolserver.Result {
	var args struct{ Ref string }
	_ = json.Unmarshal(raw, &args)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.clicked = append(r.clicked, args.Ref)
	return toolserver.Result{Text: "Clicked. <snapshot>page after " + args.Ref + "</snapshot>"}
}

// reply gives the queued replies, and repeats the last.
func (r *rig) reply(modeltest.Request) Reply {
	r.mu.Lock()
	defer r.mu.Unlock()
	reply := r.replies[0]
	if len(r.replies) > 1 {
		r.replies = r.replies[1:]
	}
	return reply
}

func (r *rig) script(replies ...Reply) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.replies, r.clicked = replies, nil
}

func (r *rig) run(req provider.Request, replies ...Reply) (provider.Response, error) {
	return r.runContext(r.t.Context(), req, replies...)
}

func (r *rig) runContext(ctx context.Context, req provider.Request, replies ...Reply) (provider.Response, error) {
	r.t.Helper()
	if r.provider == nil {
		var err error
		if r.provider, err = provider.New(r.settings); err != nil {
			r.t.Fatal(err)
		}
		closeAtEnd(r.t, r.provider.(io.Closer))
	}
	r.script(replies...)
	req.System, req.MCPURL, req.MCPToken = "You test pages.", r.tools.URL, r.tools.Token
	if req.Prompt == "" {
		req.Prompt = "Do it."
	}
	return r.provider.Run(ctx, req)
}

func (r *rig) mustRun(req provider.Request, replies ...Reply) provider.Response {
	r.t.Helper()
	resp, err := r.run(req, replies...)
	if err != nil {
		r.t.Fatalf("Run: %v", err)
	}
	return resp
}

func (r *rig) last() modeltest.Request {
	requests := r.model.Requests()
	return requests[len(requests)-1]
}

func (r *rig) wantClicks(refs ...string) {
	r.t.Helper()
	r.mu.Lock()
	defer r.mu.Unlock()
	if !slices.Equal(r.clicked, refs) {
		r.t.Errorf("clicked %q, want %q", r.clicked, refs)
	}
}

func (r *rig) wantRequests(n int) {
	r.t.Helper()
	if got := len(r.model.Requests()); got != n {
		r.t.Errorf("the model got %d requests, want %d", got, n)
	}
}

func transcript(req modeltest.Request) (text string, images int) {
	for _, m := range req.Messages {
		text, images = text+m.Text+"\n", images+m.Images
	}
	return text, images
}

// wantFault wants a failure of the model, with a hint, that holds each phrase.
func wantFault(t *testing.T, err error, phrases ...string) {
	t.Helper()
	if !fault.Is(err, fault.Model) || fault.From(err, fault.Model).Hint == "" {
		t.Fatalf("got %v, want a model fault with a hint that says %q", err, phrases)
	}
	for _, phrase := range phrases {
		if !strings.Contains(err.Error(), phrase) {
			t.Errorf("the error lacks %q:\n%v", phrase, err)
		}
	}
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o700); err != nil {
		t.Fatal(err)
	}
}

// blocking returns a tool that calls started and waits to be cancelled.
func blocking(name string, started func()) toolserver.Tool {
	return toolserver.Tool{Name: name, Description: name, Call: func(ctx context.Context, _ json.RawMessage) toolserver.Result {
		started()
		<-ctx.Done()
		return toolserver.Errorf("cancelled")
	}}
}
