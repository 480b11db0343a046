package provider

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/procgroup"
)

const (
	// Retries is how often a request is repeated after a broken connection and,
	// by Claude Code and OpenCode, after a 429 or a 5xx.
	Retries = 3
	// LongestWait is the longest Retry-After that is waited out.
	LongestWait = time.Minute
)

var (
	aboutKey     = regexp.MustCompile(`(?i)api[ _-]?key|not logged in|login expired`)
	aboutModel   = regexp.MustCompile(`(?i)(unknown|invalid|unsupported|no such) model|model\b.*(not found|not exist|not_found)`)
	aboutFeature = regexp.MustCompile(`(?i)no endpoints found that support`)
	aboutCredit  = regexp.MustCompile(`(?i)credit balance|insufficient[ _]quota|billing_hard_limit`)
	aboutContext = regexp.MustCompile(`(?i)context[ _](length|size|window)|too long|too many tokens|exceeds the maximum number of tokens`)
)

// Overflowed reports whether a service's error says that the conversation is
// too long for the model.
func Overflowed(status int, message string) bool {
	return status == http.StatusRequestEntityTooLarge || status != http.StatusTooManyRequests && aboutContext.MatchString(message)
}

// OutOfCredit reports whether a service's error says that the account has no money.
func OutOfCredit(status int, message string) bool {
	return status == http.StatusPaymentRequired || aboutCredit.MatchString(message)
}

// Unexplained reports whether a service refused a request for no reason that is known here.
func Unexplained(status int, message string) bool {
	known := slices.ContainsFunc([]*regexp.Regexp{aboutKey, aboutModel, aboutCredit, aboutContext}, func(r *regexp.Regexp) bool { return r.MatchString(message) })
	return !known && (status == http.StatusBadRequest || status == http.StatusUnprocessableEntity)
}

// Refused explains an error from m's service. Status is 0 if unknown.
func (m Model) Refused(status int, message string) *fault.Error {
	what, hint := "failed", "check the model with `openqa doctor`, or name another in OPENQA_MODEL"
	switch {
	case OutOfCredit(status, message):
		what, hint = "is out of credit", "top up the account, or name another model in OPENQA_MODEL"
	case status == http.StatusTooManyRequests:
		what, hint = "is rate limited", "wait and run again, lower OPENQA_WORKERS, or raise the account's limit; recorded steps are kept"
	case Overflowed(status, message):
		what, hint = "cannot hold the prompt", "name a model with a larger context, or give the server one (llama-server -c 16384; OLLAMA_CONTEXT_LENGTH=16384 for Ollama)"
	case status >= http.StatusInternalServerError:
		what, hint = "is unavailable", "run again later, or look at the service's status or log; recorded steps are kept"
	case status == http.StatusUnauthorized || status == http.StatusForbidden || aboutKey.MatchString(message):
		what, hint = "did not accept the key or login", m.loginHint()
	case aboutFeature.MatchString(message):
		what, hint = "cannot take this request", "name a model that can call tools and, for questions about a picture, see images"
	case status == http.StatusNotFound || aboutModel.MatchString(message):
		what, hint = "is an unknown model", "check the name in OPENQA_MODEL against the provider's list"
		if m.Kind.Name == OpenCode {
			hint = "check the name in OPENQA_MODEL against `opencode models`; if its provider is missing there, " + m.loginHint()
		} else {
			hint += ", and " + m.Kind.BaseURL + " if it is set"
		}
	}
	if status != 0 {
		what += fmt.Sprintf(" (HTTP %d)", status)
	}
	message = cmp.Or(strings.Join(strings.Fields(message), " "), http.StatusText(status))
	return fault.New(fault.Model, "%s %s: %.400s", m, what, message).WithHint("%s", hint)
}

func (m Model) loginHint() string {
	switch m.Kind.Name {
	case ClaudeCode:
		return "run `claude auth login`; if ANTHROPIC_API_KEY is set, Claude Code uses that instead, so correct or unset it"
	case OpenCode:
		return "run `opencode auth login`, or set that provider's key"
	}
	return "set " + m.Kind.Keys[0] + " to a valid key, in the environment or in .env"
}

// Hung explains a wait for m that ran out.
func (m Model) Hung(after time.Duration) *fault.Error {
	return fault.New(fault.Model, "%s gave no answer in %s", m, after).
		WithHint("check that the service is up; for a slow model, raise OPENQA_MODEL_TIMEOUT")
}

// CutOff explains a reply that ended at the limit on output.
func (m Model) CutOff() *fault.Error {
	return fault.New(fault.Model, "the reply of %s was cut off at its limit on output", m).
		WithHint("split the step into smaller ones, or name a model that thinks less or has a larger context")
}

// Declined explains a reply that the model, or a filter in front of it, would not give.
func (m Model) Declined(why string) *fault.Error {
	return fault.New(fault.Model, "%s declined to answer (%.300s)", m, why).
		WithHint("running again will not help: reword the step, write it in plain steps, or name another model")
}

// Empty explains a reply with neither words nor calls. Why may be empty.
func (m Model) Empty(why string) *fault.Error {
	return fault.New(fault.Model, "%s gave an empty reply (%s)", m, cmp.Or(why, "no reason given")).
		WithHint("run again; if it recurs, reword the step or name a model that can call tools")
}

// OverBudget explains that a run has used all its tokens.
func OverBudget() *fault.Error {
	return fault.New(fault.Model, "this run has used all the tokens that it may").
		WithHint("raise OPENQA_MAX_TOKENS, or run again: steps that were recorded cost nothing more")
}

func (m Model) died(p *procgroup.Child) *fault.Error {
	return fault.New(fault.Model, "%s stopped unexpectedly (%s)", m.Kind.Program, p.Epitaph()).
		WithHint("run again; if it recurs, update it: %s", programs[m.Kind.Program].install)
}

func (m Model) noTools(status string) *fault.Error {
	return fault.New(fault.Model, "%s could not connect to openqa's tools (%s)", m.Kind.Program, status).
		WithHint("check that no managed policy forbids MCP servers and that nothing blocks 127.0.0.1")
}
