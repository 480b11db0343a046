package llm

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"strconv"
	"strings"
	"time"
)

// An endpoint is the one address of a service that openqa posts to.
type endpoint struct {
	url       string
	header    http.Header
	transport http.RoundTripper // nil for the default one
}

func newEndpoint(base, path string) endpoint {
	return endpoint{url: strings.TrimSuffix(base, "/") + "/" + path, header: http.Header{"Content-Type": {"application/json"}, "User-Agent": {"openqa"}}}
}

// set adds a header, unless value is empty.
func (e endpoint) set(name, value string) {
	if value != "" {
		e.header.Set(name, value)
	}
}

func (e endpoint) setBearer(token string) {
	if token != "" {
		e.header.Set("Authorization", "Bearer "+token)
	}
}

// setFrom adds the headers in a variable, which has "Name: value" on each line.
func (e endpoint) setFrom(variable string) {
	for line := range strings.Lines(os.Getenv(variable)) {
		name, value, _ := strings.Cut(line, ":")
		e.set(strings.TrimSpace(name), strings.TrimSpace(value))
	}
}

// post sends in and decodes the answer into out. An HTTP error is a *refusal.
func (e endpoint) post(ctx context.Context, in, out any) error {
	data, err := json.Marshal(in)
	if err != nil {
		return err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, e.url, bytes.NewReader(data))
	if err != nil {
		return err
	}
	req.Header = e.header.Clone()
	client := http.Client{Transport: e.transport, CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if next.URL.Host != req.URL.Host || len(via) > 5 { // the key is for this host alone
			return http.ErrUseLastResponse
		}
		return nil
	}}
	resp, err := client.Do(req)
	if err != nil {
		return err
	}
	defer func() { _ = resp.Body.Close() }()
	if resp.StatusCode >= http.StatusMultipleChoices {
		text, _ := io.ReadAll(io.LimitReader(resp.Body, 1<<16))
		return readRefusal(resp.StatusCode, resp.Header.Get("Retry-After"), text)
	}
	return json.NewDecoder(resp.Body).Decode(out)
}

// A refusal is an HTTP error from a model's service.
type refusal struct {
	status  int
	message string
	wait    time.Duration // that the service asks for; negative if it does not
}

func (r *refusal) Error() string { return fmt.Sprintf("HTTP %d: %s", r.status, r.message) }

func readRefusal(status int, waitHeader string, text []byte) *refusal {
	var body struct {
		Message string
		Error   struct {
			Message, Type, Code string
			Metadata            struct{ Raw string }          // OpenRouter: what the model's own host said
			Details             []struct{ RetryDelay string } // Google
		}
	}
	_ = json.Unmarshal(text, &body) // fields of another type stay empty
	e := body.Error
	r := &refusal{status, cmp.Or(e.Message, body.Message, string(text)), retryAfter(waitHeader)}
	if e.Metadata.Raw != "" {
		r.message += ": " + e.Metadata.Raw
	}
	if kind := cmp.Or(e.Type, e.Code); kind != "" { // only this tells OpenAI's "no credit" from a rate limit
		r.message += " [" + strings.TrimSuffix(kind+" "+strings.TrimPrefix(e.Code, kind), " ") + "]"
	}
	for _, detail := range e.Details {
		if wait, err := time.ParseDuration(detail.RetryDelay); err == nil {
			r.wait = max(r.wait, wait)
		}
	}
	return r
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

// encode returns the JSON of a value that always has one.
func encode[T any](v T) json.RawMessage {
	data, _ := json.Marshal(v)
	return data
}
