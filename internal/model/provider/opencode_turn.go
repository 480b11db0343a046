package provider

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/model/toolserver"
)

// An opencodeTurn follows OpenCode's events for one prompt.
type opencodeTurn struct {
	*opencodeDriver
	job     Job
	resp    Response
	calls   map[string]bool // the ids of those that its events have told of
	steps   int             // replies so far
	busy    bool            // OpenCode has taken the prompt up
	aborted bool            // openqa ended the prompt
	done    bool            // the session is idle again
	err     error           // the outcome, once done
}

type opencodeEvent struct {
	Type       string
	Properties struct {
		SessionID string
		Status    struct {
			Type, Message string
			Attempt       int
			Next          int64 // when, in Unix milliseconds
		}
		Error struct {
			Name string
			Data struct {
				Message    string
				StatusCode int
			}
		}
		Part opencodePart
	}
}

type opencodePart struct {
	SessionID, Type, Text, Reason, CallID string
	Time                                  struct{ End int64 }
	Cost                                  float64
	Tokens                                struct {
		Input, Output, Reasoning int
		Cache                    struct{ Read, Write int }
	}
}

func (t *opencodeTurn) run(ctx context.Context, toolsChanged bool) error {
	// OpenCode loads most of itself for the first prompt.
	limit := t.job.Timeout
	if len(t.sessions) == 0 {
		limit = max(limit, startTimeout)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	relay, hung := t.relay, t.model.Hung(t.job.Timeout)
	alive := make(chan time.Duration)
	go func() {
		for {
			select {
			case limit = <-alive:
			case <-ctx.Done():
				return
			case <-time.After(limit):
				if !relay.status().running {
					cancel(hung)
				}
			}
		}
	}()

	// OpenCode does not wait for its events to be read. A call that waits for
	// its own event cannot run after a limit that an earlier one reached.
	t.calls = map[string]bool{}
	relay.ration()
	events, err := t.subscribe(ctx)
	if err == nil {
		err = t.send(ctx, toolsChanged)
	}
	for err == nil && !t.done {
		e, ok := <-events
		if !ok {
			err = opencodeError{errors.New("OpenCode's events ended")}
		} else if cmp.Or(e.Properties.SessionID, e.Properties.Part.SessionID) == t.resp.Conversation {
			err = t.handle(ctx, e)
			if t.busy {
				select {
				case alive <- t.job.Timeout:
				case <-ctx.Done():
				}
			}
		}
	}
	if err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	return t.err
}

func (t *opencodeTurn) send(ctx context.Context, toolsChanged bool) error {
	if toolsChanged { // adding the server again makes OpenCode list its tools again
		var servers map[string]struct{ Status, Error string }
		err := t.post(ctx, "/mcp", object{"name": "qa", "config": object{
			"type": "remote", "url": t.relay.URL, "oauth": false, "timeout": time.Hour.Milliseconds(),
			"headers": object{"Authorization": "Bearer " + t.relay.Token},
		}}, &servers)
		if err != nil {
			return err
		}
		if qa := servers["qa"]; qa.Status != "connected" {
			return t.model.noTools(cmp.Or(qa.Error, qa.Status))
		}
	}
	session := struct{ ID string }{t.job.Conversation}
	if !t.sessions[session.ID] {
		// Without a title, OpenCode asks another model for one. The session's
		// rules outrank whatever the user's own configuration allows.
		rules := []object{{"permission": "*", "pattern": "*", "action": "deny"}, {"permission": "qa_*", "pattern": "*", "action": "allow"}}
		if err := t.post(ctx, "/session", object{"title": "openqa", "permission": rules}, &session); err != nil {
			return err
		}
		t.sessions[session.ID] = true
	}
	t.resp.Conversation = session.ID
	// OpenCode has no way to end a prompt at a tool's result: an abort before the
	// result loses the reply's usage, and one after it comes too late. But each
	// request goes to the model of the newest message, so a message for a model
	// that does not exist means that none is sent.
	server := t.opencodeServer
	t.relay.beforeFinal(func() {
		_ = server.post(ctx, "/session/"+session.ID+"/message", object{ // failing that, the abort ends it
			"agent": "qa", "noReply": true, "model": object{"providerID": "openqa", "modelID": "none"},
			"parts": []object{{"type": "text", "text": "(That request is answered.)\n"}},
		}, nil)
	})

	parts := []object{{"type": "text", "text": t.job.Prompt}}
	if image := t.job.Image; len(image) > 0 {
		parts = append(parts, object{"type": "file", "mime": http.DetectContentType(image), "url": toolserver.DataURL(image)})
	}
	vendor, name, _ := strings.Cut(t.model.Name, "/")
	return t.post(ctx, "/session/"+session.ID+"/prompt_async", object{
		"agent": "qa", "model": object{"providerID": vendor, "modelID": name}, "system": t.job.System, "parts": parts,
	}, nil)
}

// handle returns an error only if OpenCode can take no further prompt.
func (t *opencodeTurn) handle(ctx context.Context, e opencodeEvent) error {
	status, part, failure := e.Properties.Status, e.Properties.Part, e.Properties.Error
	switch {
	case e.Type == "session.status" && status.Type == "busy":
		t.busy = true
	case e.Type == "session.status" && status.Type == "retry":
		t.resp.Usage.Requests++
		if status.Attempt > Retries || time.Until(time.UnixMilli(status.Next)) > min(LongestWait, t.job.Timeout) {
			return t.abort(ctx, t.model.Refused(retriedStatus(status.Message), status.Message))
		}
	case e.Type == "session.error" && !t.aborted:
		if failure.Name == "ProviderAuthError" {
			failure.Data.StatusCode = http.StatusUnauthorized
		}
		message, _, _ := strings.Cut(cmp.Or(failure.Data.Message, failure.Name), "\n") // a stack trace may follow
		if t.err = t.model.Refused(failure.Data.StatusCode, message); failure.Name != "APIError" {
			return t.err // no idle event need follow
		}
	case part.Type == "text" && part.Time.End > 0:
		t.resp.Text = part.Text
	case part.Type == "tool" && !t.calls[part.CallID]:
		t.calls[part.CallID] = true
		t.relay.permit()
	case part.Type == "step-finish":
		clear(t.calls) // a server may number each reply's calls anew
		t.relay.ration()
		return t.afterStep(ctx, part)
	case e.Type == "session.idle" && t.busy:
		t.done = true
	}
	return nil
}

// afterStep counts a reply whose calls have run, and decides whether OpenCode
// may make another request.
func (t *opencodeTurn) afterStep(ctx context.Context, step opencodePart) error {
	tokens, state := step.Tokens, t.relay.status()
	t.steps++
	t.resp.Usage.Add(results.Usage{
		Requests: 1, InputTokens: tokens.Input + tokens.Cache.Read + tokens.Cache.Write, CachedTokens: tokens.Cache.Read,
		OutputTokens: tokens.Output + tokens.Reasoning, CostUSD: step.Cost,
	})
	switch {
	case state.answered:
		return t.abort(ctx, nil)
	case step.Reason == "length":
		return t.abort(ctx, t.model.CutOff())
	case step.Reason != "tool-calls" && state.calls == 0 && strings.TrimSpace(t.resp.Text) == "":
		return t.abort(ctx, t.model.Empty(step.Reason))
	case step.Reason == "stop":
	case t.job.Exceeds(t.resp.Usage):
		return t.abort(ctx, OverBudget())
	case t.steps >= t.job.MaxTurns:
		t.resp.OutOfTurns = true
		return t.abort(ctx, nil)
	}
	return nil
}

// abort ends the prompt with outcome. OpenCode may have begun another request.
func (t *opencodeTurn) abort(ctx context.Context, outcome error) error {
	if t.aborted {
		return nil
	}
	t.aborted, t.err = true, outcome
	t.relay.refuseCalls()
	return t.post(ctx, "/session/"+t.resp.Conversation+"/abort", object{}, nil)
}

// retriedStatus guesses the status behind a retry, which OpenCode leaves out.
func retriedStatus(message string) int {
	if text := strings.ToLower(message); strings.Contains(text, "rate") || strings.Contains(text, "too many") {
		return http.StatusTooManyRequests
	}
	return http.StatusServiceUnavailable
}
