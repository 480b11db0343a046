package toolserver

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// A Client is the Toolbox at an MCP address.
type Client struct {
	session   *mcp.ClientSession
	transport *http.Transport
}

// Dial connects to the endpoint at url, never through a proxy.
func Dial(ctx context.Context, url, token string) (*Client, error) {
	transport := &http.Transport{}
	session, err := mcp.NewClient(identity, nil).Connect(ctx, &mcp.StreamableClientTransport{
		Endpoint: url, HTTPClient: &http.Client{Transport: bearer{token, transport}}, MaxRetries: -1, DisableStandaloneSSE: true,
	}, &mcp.ClientSessionOptions{ProtocolVersion: protocol})
	if err != nil {
		transport.CloseIdleConnections()
		return nil, fmt.Errorf("connect to the tools at %s: %w", url, err)
	}
	return &Client{session, transport}, nil
}

// Tools lists the tools. Their Call fields are nil.
func (c *Client) Tools(ctx context.Context) ([]Tool, error) {
	var tools []Tool
	for listed, err := range c.session.Tools(ctx, nil) {
		if err != nil {
			return nil, fmt.Errorf("list the tools: %w", err)
		}
		tool := Tool{Name: listed.Name, Description: listed.Description}
		schema, err := json.Marshal(listed.InputSchema)
		if err == nil {
			err = json.Unmarshal(schema, &tool.Schema)
		}
		if err != nil {
			return nil, fmt.Errorf("read the schema of %s: %w", tool.Name, err)
		}
		// MCP's client forgets the order of properties. Models write arguments
		// in the order shown, so the required ones lead.
		tool.Schema = tool.schema()
		tool.Schema.PropertyOrder = tool.Schema.Required
		tools = append(tools, tool)
	}
	return tools, nil
}

// Call calls a tool. Args that are not JSON are sent as a string, which the
// server refuses like any other invalid arguments.
func (c *Client) Call(ctx context.Context, name string, args json.RawMessage) (Result, error) {
	params := &mcp.CallToolParams{Name: name}
	if json.Valid(args) {
		params.Arguments = args
	} else if len(args) > 0 {
		params.Arguments = string(args)
	}
	out, err := c.session.CallTool(ctx, params)
	if err != nil {
		return Result{}, fmt.Errorf("call %s: %w", name, err)
	}
	result := Result{IsError: out.IsError, Final: out.Meta[finalKey] == true}
	for _, content := range out.Content {
		switch content := content.(type) {
		case *mcp.TextContent:
			result.Text += content.Text
		case *mcp.ImageContent:
			result.Image = content.Data
		}
	}
	return result, nil
}

// Close ends the session.
func (c *Client) Close() error {
	defer c.transport.CloseIdleConnections()
	return c.session.Close()
}

type bearer struct {
	token string
	next  http.RoundTripper
}

func (b bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+b.token)
	return b.next.RoundTrip(r)
}
