package provider

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/openqa-go/openqa/internal/core/procgroup"
)

// opencodeDriver drives `opencode serve`, which holds every conversation.
type opencodeDriver struct {
	launcher
	opencodeServer
	process  *procgroup.Child
	relay    *relay
	sessions map[string]bool
}

// An opencodeServer is the HTTP API of one process.
type opencodeServer struct {
	client        *http.Client
	url, password string
}

var listening = regexp.MustCompile(`listening on (http://127\.0\.0\.1:\d+)`)

func (d *opencodeDriver) run(ctx context.Context, job Job) (resp Response, err error) {
	if d.process == nil || d.process.Exited() {
		d.stop()
		if err := d.start(ctx, max(job.Timeout, startTimeout)); err != nil {
			d.stop()
			return resp, err
		}
	}
	turn := &opencodeTurn{opencodeDriver: d, job: job}
	changed, detach, err := d.relay.attach(ctx, job.Request)
	if err != nil {
		return resp, err
	}
	defer detach()
	err = turn.run(ctx, changed)
	turn.resp.ToolCalls = d.relay.status().calls
	if !turn.done {
		if _, broken := errors.AsType[opencodeError](err); broken && ctx.Err() == nil {
			select {
			case <-time.After(time.Second):
				err = d.model.Refused(0, err.Error())
			case <-d.process.Lines: // closed, if it died
				d.process.Kill()
				err = d.model.died(d.process)
			}
		}
		d.stop()
	}
	return turn.resp, err
}

func (d *opencodeDriver) start(ctx context.Context, limit time.Duration) error {
	// Asked for port 0, OpenCode tries 4096 first, where the user's own would be.
	probe, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return d.cannotStart(err)
	}
	port := strconv.Itoa(probe.Addr().(*net.TCPAddr).Port)
	if d.relay, err = startRelay(); errors.Join(err, probe.Close()) != nil {
		return d.cannotStart(err)
	}
	cmd, err := d.command("serve", "--pure", "--hostname", "127.0.0.1", "--port", port)
	if err != nil {
		return err
	}
	// The top-level rule holds even if OpenCode falls back to its default agent.
	only := json.RawMessage(`{"*":"deny","qa_*":"allow"}`)
	config, _ := json.Marshal(object{
		"share": "disabled", "autoupdate": false, "snapshot": false, "permission": only,
		"tool_output": object{"max_bytes": 200_000, "max_lines": 10_000},
		"agent":       object{"qa": object{"mode": "primary", "prompt": "Work only through the qa_ tools.", "permission": only}},
	})
	d.password, d.sessions = rand.Text(), map[string]bool{}
	// OpenCode closes an idle connection after 5 s, and when busy does so with a request already on it.
	d.client = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	if cmd.Dir, err = os.MkdirTemp("", "openqa-opencode-"); err != nil {
		return d.cannotStart(err)
	}
	cmd.Env = append(cmd.Env, "OPENCODE_CONFIG_CONTENT="+string(config), "OPENCODE_SERVER_PASSWORD="+d.password,
		"OPENCODE_DB=:memory:", // keeps pages out of the user's history, and parallel tests out of one database
		"OPENCODE_DISABLE_PROJECT_CONFIG=1", "OPENCODE_DISABLE_CLAUDE_CODE=1", "OPENCODE_DISABLE_MODELS_FETCH=1", "OPENCODE_DISABLE_AUTOUPDATE=1")
	if d.process, err = procgroup.StartChild(cmd, cmd.Dir); err != nil {
		return d.cannotStart(err)
	}
	for deadline := time.After(limit); ; {
		select {
		case line, ok := <-d.process.Lines:
			if !ok {
				return d.model.died(d.process)
			}
			if m := listening.FindSubmatch(line); m != nil {
				d.url = string(m[1])
				return nil
			}
		case <-deadline:
			return d.model.Hung(limit)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (d *opencodeDriver) stop() {
	if d.process != nil {
		d.process.Kill()
	}
	if d.relay != nil && d.relay.Endpoint != nil {
		_ = d.relay.Close()
	}
	d.process, d.relay = nil, nil
}

// An opencodeError is a failure to talk to OpenCode's server.
type opencodeError struct{ error }

func (d opencodeServer) open(ctx context.Context, method, path string, body io.Reader) (io.ReadCloser, error) {
	req, err := http.NewRequestWithContext(ctx, method, d.url+path, body)
	if err != nil {
		return nil, err
	}
	req.SetBasicAuth("opencode", d.password)
	req.Header.Set("Content-Type", "application/json")
	resp, err := d.client.Do(req)
	if err != nil {
		return nil, opencodeError{err}
	}
	if resp.StatusCode >= http.StatusMultipleChoices {
		text, _ := io.ReadAll(io.LimitReader(resp.Body, 1000))
		_ = resp.Body.Close()
		return nil, opencodeError{fmt.Errorf("OpenCode answered %s with %s: %s", path, resp.Status, text)}
	}
	return resp.Body, nil
}

// post sends in and, unless out is nil, decodes the answer into it.
func (d opencodeServer) post(ctx context.Context, path string, in object, out any) error {
	data, err := json.Marshal(in)
	if err != nil {
		return err
	}
	body, err := d.open(ctx, http.MethodPost, path, bytes.NewReader(data))
	if err != nil {
		return err
	}
	defer func() { _ = body.Close() }()
	if data, err = io.ReadAll(body); err == nil && out != nil {
		err = json.Unmarshal(data, out)
	}
	if err != nil {
		return opencodeError{err}
	}
	return nil
}

// subscribe returns the server's events until ctx ends or the server does.
func (d opencodeServer) subscribe(ctx context.Context) (<-chan opencodeEvent, error) {
	body, err := d.open(ctx, http.MethodGet, "/event", nil)
	if err != nil {
		return nil, err
	}
	events := make(chan opencodeEvent)
	go func() {
		defer close(events)
		defer func() { _ = body.Close() }()
		for reader := bufio.NewReader(body); ; {
			line, err := reader.ReadString('\n')
			if err != nil {
				return
			}
			if data, ok := strings.CutPrefix(line, "data:"); ok {
				var event opencodeEvent
				_ = json.Unmarshal([]byte(data), &event) // events of other kinds reuse its names with other types
				select {
				case events <- event:
				case <-ctx.Done():
					return
				}
			}
		}
	}()
	<-events // the greeting: from here on, nothing is missed
	return events, nil
}
