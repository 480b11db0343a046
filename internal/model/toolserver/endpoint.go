package toolserver

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	// protocol is pinned so that every client gets a session, through which
	// it can cancel a call.
	protocol = "2025-11-25"
	// finalKey marks a Final result in its _meta.
	finalKey = "openqa/final"
	// requestHeader carries a key of Endpoint.requests through the MCP SDK.
	requestHeader = "Openqa-Request"
)

var identity = &mcp.Implementation{Name: "openqa", Version: "1"}

// A Toolbox lists tools and calls them by name. An error from Call means that
// the call could not be made, not that the tool failed.
type Toolbox interface {
	Tools(ctx context.Context) ([]Tool, error)
	Call(ctx context.Context, name string, args json.RawMessage) (Result, error)
}

// An Endpoint serves a Toolbox on a random loopback port.
type Endpoint struct {
	URL   string
	Token string // the bearer token that every request must carry

	http *http.Server
	mcp  *mcp.Server
	stop context.CancelFunc
	busy chan struct{} // holds a value while a call runs
	// requests holds the context of each HTTP request in progress, so that a
	// call ends when its client leaves or dies. The SDK would let it run on.
	requests sync.Map
}

// Serve serves box until Close. Calls run one at a time.
func Serve(box Toolbox) (*Endpoint, error) {
	life, stop := context.WithCancel(context.Background())
	listener, err := new(net.ListenConfig).Listen(life, "tcp", "127.0.0.1:0")
	if err != nil {
		stop()
		return nil, fmt.Errorf("serve the model's tools on loopback: %w", err)
	}
	e := &Endpoint{URL: "http://" + listener.Addr().String() + "/mcp", Token: rand.Text(), stop: stop, busy: make(chan struct{}, 1)}
	e.mcp = mcp.NewServer(identity, &mcp.ServerOptions{
		Capabilities:              &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}},
		SupportedProtocolVersions: []string{protocol, "2025-06-18", "2025-03-26"},
	})
	e.mcp.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
			switch req := req.(type) {
			case *mcp.ListToolsRequest:
				return list(ctx, box)
			case *mcp.CallToolRequest:
				ctx, cancel := context.WithCancel(ctx)
				defer cancel()
				request, ok := e.requests.Load(req.Extra.Header.Get(requestHeader))
				if !ok {
					return nil, context.Canceled
				}
				defer context.AfterFunc(request.(context.Context), cancel)()
				return e.call(ctx, box, req.Params)
			}
			return next(ctx, method, req)
		}
	})
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return e.mcp }, &mcp.StreamableHTTPOptions{JSONResponse: true})
	e.http = &http.Server{Handler: e.authorized(handler), ReadHeaderTimeout: time.Minute, BaseContext: func(net.Listener) context.Context { return life }}
	go func() { _ = e.http.Serve(listener) }() // returns at Close
	return e, nil
}

// Close stops serving and cancels the context of a call in progress, for
// which it does not wait.
func (e *Endpoint) Close() error {
	e.stop()
	err := e.http.Close()
	for session := range e.mcp.Sessions() {
		go func() { _ = session.Close() }() // waits for its calls
	}
	return err
}

func (e *Endpoint) authorized(next http.Handler) http.Handler {
	want := []byte("Bearer " + e.Token)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if subtle.ConstantTimeCompare([]byte(r.Header.Get("Authorization")), want) != 1 {
			http.Error(w, "wrong or missing bearer token", http.StatusUnauthorized)
			return
		}
		id := rand.Text()
		r.Header.Set(requestHeader, id)
		e.requests.Store(id, r.Context())
		defer e.requests.Delete(id)
		next.ServeHTTP(w, r)
	})
}

func list(ctx context.Context, box Toolbox) (mcp.Result, error) {
	tools, err := box.Tools(ctx)
	if err != nil {
		return nil, err
	}
	out := &mcp.ListToolsResult{Tools: []*mcp.Tool{}}
	for _, tool := range tools {
		out.Tools = append(out.Tools, &mcp.Tool{
			Name: tool.Name, Description: tool.Description, InputSchema: tool.listedSchema(),
			// Without this, Claude Code swaps a long result for a file's path.
			Meta: mcp.Meta{"anthropic/maxResultSizeChars": 200_000},
		})
	}
	return out, nil
}

func (e *Endpoint) call(ctx context.Context, box Toolbox, params *mcp.CallToolParamsRaw) (mcp.Result, error) {
	select {
	case e.busy <- struct{}{}:
		defer func() { <-e.busy }()
	case <-ctx.Done():
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	result, err := box.Call(ctx, params.Name, params.Arguments)
	if err != nil {
		return nil, err
	}
	out := &mcp.CallToolResult{IsError: result.IsError, Content: []mcp.Content{}}
	if result.Text != "" {
		out.Content = append(out.Content, &mcp.TextContent{Text: result.Text})
	}
	if len(result.Image) > 0 {
		out.Content = append(out.Content, &mcp.ImageContent{Data: result.Image, MIMEType: http.DetectContentType(result.Image)})
	}
	if result.Final {
		out.Meta = mcp.Meta{finalKey: true}
	}
	return out, nil
}
