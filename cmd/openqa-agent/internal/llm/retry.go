package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/model/provider"
	"github.com/openqa-go/openqa/internal/model/toolserver"
)

// options tracks the parts of a request that not every model takes. Each is
// named by the word that a refusal of it holds, and is sent until refused.
type options struct{ sent, refused []string }

// use reports whether to send the option.
func (o *options) use(name string) bool {
	if slices.Contains(o.refused, name) {
		return false
	}
	o.sent = append(o.sent, name)
	return true
}

// drop gives up an option that message complains of, if there is one.
func (o *options) drop(message string) bool {
	message = strings.ReplaceAll(strings.ToLower(message), "tool choice", "tool_choice")
	i := slices.IndexFunc(o.sent, func(name string) bool { return strings.Contains(message, name) })
	if i >= 0 {
		o.refused = append(o.refused, o.sent[i])
	}
	return i >= 0
}

// complete gets one reply, trying again where that can help, and adds each
// attempt to usage. The SDKs' own retries are off, so that all behave alike.
func (a *agent) complete(ctx context.Context, job provider.Job, tools []toolserver.Tool, c *conversation, usage *results.Usage) (reply, error) {
	for retries := 0; ; {
		a.options.sent = nil
		attempt, cancel := context.WithTimeout(ctx, job.Timeout)
		r, err := a.backend.complete(attempt, request{job.System, tools, c.messages, &a.options})
		expired := attempt.Err() != nil
		cancel()
		r.usage.Requests = 1
		usage.Add(r.usage)

		wait := time.Second<<retries/2 + rand.N(time.Second/4)
		refused, isRefusal := errors.AsType[*refusal](err)
		broken, isBroken := errors.AsType[*url.Error](err)
		switch {
		case err == nil || ctx.Err() != nil:
			return r, err
		case expired:
			return r, a.model.Hung(job.Timeout)
		case isRefusal && provider.Overflowed(refused.status, refused.message) && c.forgetEarlier():
			continue
		case isRefusal && refused.aboutRequest() && a.options.drop(refused.message):
			continue
		case isRefusal:
			if refused.wait >= 0 {
				wait = refused.wait
			}
			if wait > provider.LongestWait {
				return r, a.model.Refused(refused.status, fmt.Sprintf("%s (it asks for a wait of %s)", refused.message, wait.Round(time.Second)))
			}
			if !refused.passing() || retries == provider.Retries {
				return r, a.model.Refused(refused.status, refused.message)
			}
		case isBroken:
			if op, ok := errors.AsType[*net.OpError](err); ok && op.Op == "dial" && retries > 0 || retries == provider.Retries || broken.Op == "parse" {
				return r, fault.New(fault.Model, "cannot reach %s: %v", a.model, broken).
					WithHint("check that the server is up, the network or proxy, and %s if it is set", a.model.Kind.BaseURL)
			}
		default:
			return r, fault.New(fault.Model, "cannot read the reply of %s: %.400v", a.model, err).
				WithHint("check that %s, if it is set, is the address of that kind of API", a.model.Kind.BaseURL)
		}
		retries++
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return r, ctx.Err()
		}
	}
}

// A refusal is an HTTP error from a model's service.
type refusal struct {
	status  int
	message string
	wait    time.Duration // from Retry-After; negative if there was none
}

func (r *refusal) Error() string { return fmt.Sprintf("HTTP %d: %s", r.status, r.message) }

// aboutRequest reports whether the request may be at fault. llama-server says
// 500 of that too.
func (r *refusal) aboutRequest() bool {
	return r.status == http.StatusBadRequest || r.status == http.StatusUnprocessableEntity || r.status == http.StatusInternalServerError
}

// passing reports whether the same request may succeed later.
func (r *refusal) passing() bool {
	return r.status == http.StatusRequestTimeout || r.status == http.StatusTooManyRequests || r.status >= http.StatusInternalServerError
}

// refusing turns HTTP errors into refusals before an SDK sees them, since each
// SDK has an error type of its own and not all keep the headers.
type refusing struct{ next http.RoundTripper }

func newHTTPClient() *http.Client { return &http.Client{Transport: refusing{http.DefaultTransport}} }

func (t refusing) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, err := t.next.RoundTrip(req)
	if err != nil || resp.StatusCode < http.StatusBadRequest {
		return resp, err
	}
	defer func() { _ = resp.Body.Close() }()
	text, _ := io.ReadAll(io.LimitReader(resp.Body, 1<<16))
	var body struct {
		Error   struct{ Message string }
		Message string
	}
	_ = json.Unmarshal(text, &body) // if it has another shape, all of it is the message
	return nil, &refusal{resp.StatusCode, cmp.Or(body.Error.Message, body.Message, string(text)), retryAfter(resp.Header.Get("Retry-After"))}
}

func retryAfter(header string) time.Duration {
	if seconds, err := strconv.ParseFloat(header, 64); err == nil && seconds >= 0 {
		return time.Duration(min(seconds, 1e6) * float64(time.Second))
	}
	if when, err := http.ParseTime(header); err == nil {
		return max(time.Until(when), 0)
	}
	return -1
}
