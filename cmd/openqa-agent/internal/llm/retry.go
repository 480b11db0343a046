package llm

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/model/provider"
	"github.com/openqa-go/openqa/internal/model/toolserver"
)

const (
	// maxRetries is how often a request is repeated after a 429, a 5xx or a broken connection.
	maxRetries = 5
	// maxGarbled is how often a reply is asked for again that the service itself calls malformed.
	maxGarbled = 3
)

// backoff returns the wait before a retry. All of them come to half a minute.
func backoff(retries int) time.Duration { return time.Second<<retries + rand.N(time.Second/4) }

// complete gets one reply, trying again where that can help. However many
// attempts that takes, usage gets one request: they are one turn of the model.
func (a *agent) complete(ctx context.Context, job provider.Job, tools []toolserver.Tool, c *conversation, usage *results.Usage) (r reply, err error) {
	usage.Requests++
	beforeGuess := -1 // how many options were refused before all tuning was dropped on a guess
	defer func() {
		if err != nil && beforeGuess >= 0 {
			a.options.refused = a.options.refused[:beforeGuess]
		}
	}()
	for retries, garbled := 0, 0; ; {
		a.options.sent = nil
		attempt, cancel := context.WithTimeout(ctx, job.Timeout)
		r, err = a.backend.complete(attempt, request{job.System, tools, c.messages, &a.options})
		expired := attempt.Err() != nil
		cancel()
		usage.Add(r.usage)

		wait, known := backoff(retries), len(a.options.refused)
		refused, isRefusal := errors.AsType[*refusal](err)
		switch {
		case err == nil && r.garbled && garbled < maxGarbled:
			garbled++
			continue
		case err == nil || ctx.Err() != nil:
			return r, err
		case expired:
			return r, a.model.Hung(job.Timeout)
		case !isRefusal:
			if err := a.giveUp(err, retries); err != nil {
				return r, err
			}
		case refused.aboutRequest() && a.options.drop(refused.message):
			continue
		case provider.Overflowed(refused.status, refused.message) && c.forgetEarlier():
			continue
		case provider.Unexplained(refused.status, refused.message) && a.model.Kind.Name == provider.Compatible && a.options.dropTuning():
			beforeGuess = known
			continue
		case refused.wait > provider.LongestWait:
			return r, a.model.Refused(refused.status, fmt.Sprintf("%s (it asks for a wait of %s)", refused.message, refused.wait.Round(time.Second)))
		case !refused.passing() || retries == maxRetries:
			return r, a.model.Refused(refused.status, refused.message)
		case refused.wait >= 0:
			wait = refused.wait
		}
		retries++
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return r, ctx.Err()
		}
	}
}

// giveUp explains err, which is no refusal, or returns nil if another try may help.
func (a *agent) giveUp(err error, retries int) error {
	broken, isBroken := errors.AsType[*url.Error](err)
	op, onNetwork := errors.AsType[*net.OpError](err)
	if !isBroken && !onNetwork && !errors.Is(err, io.ErrUnexpectedEOF) {
		return fault.New(fault.Model, "cannot read the reply of %s: %.400v", a.model, err).
			WithHint("check that %s, if it is set, is the address of that kind of API", a.model.Kind.BaseURL)
	}
	nobodyThere := onNetwork && op.Op == "dial" && retries > 0
	badAddress := isBroken && broken.Op == "parse"
	if nobodyThere || badAddress || retries >= provider.Retries {
		return fault.New(fault.Model, "cannot reach %s: %v", a.model, err).
			WithHint("check that the server is up, the network or proxy, and %s if it is set", a.model.Kind.BaseURL)
	}
	return nil
}

// aboutRequest reports whether the request may be at fault. OpenRouter says 404
// of that too, and llama-server 500.
func (r *refusal) aboutRequest() bool {
	switch r.status {
	case http.StatusBadRequest, http.StatusNotFound, http.StatusUnprocessableEntity, http.StatusInternalServerError:
		return true
	}
	return false
}

// passing reports whether the same request may succeed later.
func (r *refusal) passing() bool {
	busy := r.status == http.StatusRequestTimeout || r.status == http.StatusTooManyRequests || r.status >= http.StatusInternalServerError
	return busy && !provider.OutOfCredit(r.status, r.message)
}
