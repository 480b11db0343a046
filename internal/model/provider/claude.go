package provider

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/openqa-go/openqa/internal/core/procgroup"
)

// object is JSON on its way to an agent program.
type object = map[string]any

// claudeDriver drives Claude Code. A process holds one conversation, so two are
// kept: a test's steps, and a question asked between them.
type claudeDriver struct {
	launcher
	sessions []*claudeSession // the last used is last
}

type claudeSession struct {
	id      string
	model   Model
	process *procgroup.Child
	relay   *relay
	started bool
	cost    float64 // Claude Code reports a running total
}

func (d *claudeDriver) run(ctx context.Context, job Job) (Response, error) {
	s, err := d.session(job)
	if err != nil {
		return Response{}, err
	}
	changed, detach, err := s.relay.attach(ctx, job.Request)
	if err != nil {
		s.stop()
		return Response{}, err
	}
	defer detach()

	turn := &claudeTurn{claudeSession: s, job: job, resp: Response{Conversation: s.id}}
	switch {
	case !s.started:
		if err := s.start(d.launcher, job); err != nil {
			s.stop()
			return Response{}, err
		}
		// This hook is how a Final result ends a prompt with no further request.
		hook := []object{{"hookCallbackIds": []string{"after-tool"}}}
		s.control(object{"subtype": "initialize", "hooks": object{"PostToolBatch": hook}})
	case changed:
		s.control(object{"subtype": "mcp_reconnect", "serverName": "qa"})
	default:
		turn.sendPrompt()
	}
	err = turn.follow(ctx)
	turn.resp.ToolCalls = s.relay.status().calls
	if turn.done {
		d.sessions = append(d.sessions, s)
	} else {
		s.stop()
	}
	return turn.resp, err
}

// session takes job's conversation out of d.sessions, or makes a new one.
func (d *claudeDriver) session(job Job) (*claudeSession, error) {
	if i := slices.IndexFunc(d.sessions, func(s *claudeSession) bool { return s.id == job.Conversation }); i >= 0 {
		s := d.sessions[i]
		if d.sessions = slices.Delete(d.sessions, i, i+1); !s.process.Exited() {
			return s, nil
		}
		s.stop()
	}
	if len(d.sessions) > 1 {
		d.sessions[0].stop()
		d.sessions = d.sessions[1:]
	}
	relay, err := startRelay()
	return &claudeSession{id: rand.Text(), model: d.model, relay: relay}, err
}

func (d *claudeDriver) stop() {
	for _, s := range d.sessions {
		s.stop()
	}
	d.sessions = nil
}

func (s *claudeSession) start(l launcher, job Job) error {
	// No argument is empty: its quotes would break npm's claude.cmd in a folder with a space in its name.
	cmd, err := l.command("-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose", "--include-partial-messages",
		"--model", l.model.Name, "--system-prompt-file", "system.txt", "--mcp-config", "mcp.json", "--strict-mcp-config",
		"--tools=", "--allowedTools", "mcp__qa__*", "--permission-mode", "dontAsk",
		"--setting-sources=", "--disable-slash-commands", "--no-session-persistence")
	if err != nil {
		return err
	}
	cmd.Env = append(cmd.Env, "OPENQA_MCP_TOKEN="+s.relay.Token, "MAX_THINKING_TOKENS=0", "CLAUDE_CODE_MAX_RETRIES="+strconv.Itoa(Retries),
		"CLAUDE_CODE_DISABLE_ATTACHMENTS=1", // or "@file" in a page would send that file
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "CLAUDE_CODE_DISABLE_AUTO_MEMORY=1", "ENABLE_TOOL_SEARCH=false", "MAX_MCP_OUTPUT_TOKENS=100000")
	if cmd.Dir, err = os.MkdirTemp("", "openqa-claude-"); err != nil {
		return l.cannotStart(err)
	}
	servers := fmt.Sprintf(`{"mcpServers":{"qa":{"type":"http","url":%q,"headers":{"Authorization":"Bearer ${OPENQA_MCP_TOKEN}"}}}}`, s.relay.URL)
	for name, text := range map[string]string{"system.txt": cmp.Or(job.System, "Use the tools."), "mcp.json": servers} {
		if err := os.WriteFile(filepath.Join(cmd.Dir, name), []byte(text), 0o600); err != nil {
			_ = os.RemoveAll(cmd.Dir)
			return l.cannotStart(err)
		}
	}
	if s.process, err = procgroup.StartChild(cmd, cmd.Dir); err != nil {
		return l.cannotStart(err)
	}
	return nil
}

// control sends a request whose answer lets the prompt go.
func (s *claudeSession) control(request object) {
	s.process.Send(object{"type": "control_request", "request_id": rand.Text(), "request": request})
}

func (s *claudeSession) stop() {
	if s.process != nil {
		s.process.Stop()
	}
	_ = s.relay.Close()
}

// A claudeTurn follows Claude Code's events for one prompt.
type claudeTurn struct {
	*claudeSession
	job      Job
	resp     Response
	output   int  // the tokens of the replies before the current one
	done     bool // the result came, so the process can take another prompt
	overdraw bool // the budget stopped it
}

type claudeEvent struct {
	Type, Subtype, Result string
	RequestID             string `json:"request_id"`
	Response              struct{ Subtype, Error string }
	MCPServers            []struct{ Status string } `json:"mcp_servers"`
	Tools, Errors         []string
	Error                 string
	ErrorStatus           int     `json:"error_status"`
	APIErrorStatus        int     `json:"api_error_status"`
	IsError               bool    `json:"is_error"`
	Cost                  float64 `json:"total_cost_usd"`
	Event                 struct {
		Type    string
		Message struct{ Usage claudeUsage }
		Usage   claudeUsage
		Delta   struct {
			StopReason string `json:"stop_reason"`
		}
	}
}

type claudeUsage struct {
	Input   int `json:"input_tokens"`
	Read    int `json:"cache_read_input_tokens"`
	Written int `json:"cache_creation_input_tokens"`
	Output  int `json:"output_tokens"`
}

func (t *claudeTurn) sendPrompt() {
	prompt := t.job.Prompt
	if strings.HasPrefix(strings.TrimSpace(prompt), "/") { // or it is taken for a command
		prompt = "Step: " + prompt
	}
	content := []object{{"type": "text", "text": prompt}}
	if image := t.job.Image; len(image) > 0 {
		content = slices.Insert(content, 0, object{"type": "image", "source": object{"type": "base64", "media_type": http.DetectContentType(image), "data": image}})
	}
	t.process.Send(object{"type": "user", "message": object{"role": "user", "content": content}})
}

func (t *claudeTurn) follow(ctx context.Context) error {
	for !t.done {
		limit := t.job.Timeout
		if !t.started {
			limit = max(limit, startTimeout)
		}
		select {
		case line, ok := <-t.process.Lines:
			if !ok {
				return t.model.died(t.process)
			}
			var event claudeEvent
			_ = json.Unmarshal(line, &event) // events of other kinds reuse its names with other types
			if err := t.handle(event); err != nil {
				return err
			}
		case <-time.After(limit):
			if !t.relay.status().running {
				return t.model.Hung(limit)
			}
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func (t *claudeTurn) handle(e claudeEvent) error {
	switch {
	case e.Type == "control_response" && e.Response.Subtype == "error":
		return t.model.noTools(e.Response.Error)
	case e.Type == "control_response":
		t.sendPrompt()
	case e.Type == "control_request":
		t.process.Send(object{"type": "control_response", "response": object{"subtype": "success", "request_id": e.RequestID, "response": t.afterTool()}})
	case e.Type == "system" && e.Subtype == "init":
		t.started = true
		if len(e.MCPServers) != 1 || e.MCPServers[0].Status != "connected" {
			return t.model.noTools(fmt.Sprint("status ", e.MCPServers))
		}
		if i := slices.IndexFunc(e.Tools, func(name string) bool { return !strings.HasPrefix(name, "mcp__qa__") }); i >= 0 {
			return t.model.Refused(0, "Claude Code kept its built-in tool "+e.Tools[i]+" switched on, so openqa stopped it")
		}
	case e.Type == "system" && e.Subtype == "api_retry":
		t.resp.Usage.Requests++
		if e.Error == "authentication_failed" { // it would go on trying
			return t.model.Refused(cmp.Or(e.ErrorStatus, http.StatusUnauthorized), "authentication failed")
		}
	case e.Type == "stream_event":
		return t.count(e)
	case e.Type == "result":
		return t.finish(e)
	}
	return nil
}

// afterTool tells Claude Code whether it may make another request.
func (t *claudeTurn) afterTool() object {
	switch {
	case t.relay.status().answered:
	case t.job.Exceeds(t.resp.Usage):
		t.overdraw = true
	case t.resp.Usage.Requests >= t.job.MaxTurns:
		t.resp.OutOfTurns = true
	default:
		return object{}
	}
	return object{"continue": false, "stopReason": "This request is over; wait for the next."}
}

func (t *claudeTurn) count(e claudeEvent) error {
	usage := &t.resp.Usage
	switch e.Event.Type {
	case "message_start":
		u := e.Event.Message.Usage
		t.output = usage.OutputTokens
		usage.Requests++
		usage.InputTokens += u.Input + u.Read + u.Written
		usage.CachedTokens += u.Read
		// In case a release does not heed the hook.
		if usage.Requests > t.job.MaxTurns+Retries {
			return t.model.Refused(0, "Claude Code went on past OPENQA_MAX_TURNS, so openqa stopped it")
		}
	case "message_delta":
		usage.OutputTokens = t.output + e.Event.Usage.Output
		if e.Event.Delta.StopReason == "max_tokens" {
			return t.model.CutOff()
		}
		if e.Event.Delta.StopReason == "refusal" {
			return t.model.Declined(e.Event.Delta.StopReason)
		}
	}
	return nil
}

func (t *claudeTurn) finish(e claudeEvent) error {
	t.done = true
	t.resp.Usage.CostUSD, t.cost = e.Cost-t.cost, e.Cost
	state := t.relay.status()
	switch {
	case state.answered:
		t.resp.OutOfTurns = false
	case t.overdraw:
		return OverBudget()
	case t.resp.OutOfTurns:
	case e.IsError:
		return t.model.Refused(e.APIErrorStatus, cmp.Or(e.Result, strings.Join(e.Errors, "; "), e.Subtype))
	case state.calls == 0 && strings.TrimSpace(e.Result) == "":
		return t.model.Empty("")
	default:
		t.resp.Text = e.Result
	}
	return nil
}
