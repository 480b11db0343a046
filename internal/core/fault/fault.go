// Package fault holds the typed errors with which a step fails.
package fault

import (
	"errors"
	"fmt"
	"strings"

	"github.com/openqa-go/openqa/internal/core/plan"
)

// Type is the class of a failure, shared by the runtime and by tools.
type Type string

// The classes of failure.
const (
	ElementNotFound  Type = "ELEMENT_NOT_FOUND"
	NavigationFailed Type = "NAVIGATION_FAILED"
	PermissionDenied Type = "PERMISSION_DENIED"
	PageCrashed      Type = "PAGE_CRASHED"
	NetworkError     Type = "NETWORK_ERROR"
	SessionExpired   Type = "SESSION_EXPIRED"
	UnsupportedPage  Type = "UNSUPPORTED_PAGE"
	ValidationError  Type = "VALIDATION_ERROR"
)

// Reason says more exactly what went wrong. Code branches on it, never on a
// message.
type Reason string

// The reasons for which a step fails.
const (
	TargetLost  Reason = "target_lost"  // nothing matched within the wait, or the match is not the recorded element
	Ambiguous   Reason = "ambiguous"    // several elements match equally well
	Covered     Reason = "covered"      // another element takes the click
	NotReady    Reason = "not_ready"    // the target is disabled, read-only or of the wrong kind
	CheckFailed Reason = "check_failed" // a check was evaluated and is false
	Unreachable Reason = "unreachable"  // a page could not be loaded
	Crashed     Reason = "crashed"      // the page, browser or driver is gone
	TimedOut    Reason = "timed_out"    // the test's time ran out
	Interrupted Reason = "interrupted"  // the run was stopped
	Unresolved  Reason = "unresolved"   // neither a recording, the grammar nor an agent gave a Plan
	Model       Reason = "model"        // the provider failed
	Forbidden   Reason = "forbidden"    // the agent's rules do not allow it
	Invalid     Reason = "invalid"      // the step or its Plan cannot be run as written
	ToolFailed  Reason = "tool_failed"  // a tool, a judge or inline Go said no
	PageProblem Reason = "page_problem" // a script error or failed request that config makes fatal
	BrokenPage  Reason = "broken_page"  // an error page, or a page whose scripts or requests did not work
	NoEffect    Reason = "no_effect"    // a field did not keep its value, or a form was not sent
)

var types = map[Reason]Type{
	TargetLost: ElementNotFound, Ambiguous: ElementNotFound, Covered: ElementNotFound, NotReady: ElementNotFound,
	Unreachable: NavigationFailed, Crashed: PageCrashed, Model: NetworkError, Forbidden: PermissionDenied,
}

// An Error is a step's failure.
type Error struct {
	Type       Type     `json:"type"`
	Reason     Reason   `json:"reason"`
	Message    string   `json:"message"`
	Expected   string   `json:"expected,omitempty"`
	Actual     string   `json:"actual,omitempty"`
	Candidates []string `json:"candidates,omitempty"` // the nearest or the equal matches
	Hint       string   `json:"hint,omitempty"`       // what to do about it

	// These hold, for programs, facts that the texts above give to people.
	Wanted []string `json:"wanted,omitempty"` // the names and texts that the step looked for
	Seen   []string `json:"seen,omitempty"`   // the names and texts that the page had in their place, likeliest first
	URL    string   `json:"url,omitempty"`    // the address that could not be loaded

	// Critical says that the test must end at once, with no recovery.
	Critical bool `json:"critical,omitempty"`

	// Untouched says that a failed action certainly did nothing to the page.
	Untouched bool `json:"-"`

	// Misfit says that the element is not of a kind for the action, which so
	// did nothing. The step's words may have been misread.
	Misfit bool `json:"-"`

	// Lost points at the part of the Op that was not found or not unique: its
	// Target or To, or a scope of theirs. It is set for TargetLost and Ambiguous.
	Lost *plan.Target `json:"-"`
}

// New returns an Error of the Type that goes with reason.
func New(reason Reason, format string, args ...any) *Error {
	t, ok := types[reason]
	if !ok {
		t = ValidationError
	}
	return &Error{Type: t, Reason: reason, Message: fmt.Sprintf(format, args...)}
}

// From returns the Error in err's chain, or a new one for reason.
func From(err error, reason Reason) *Error {
	if e, ok := errors.AsType[*Error](err); ok {
		return e
	}
	return New(reason, "%v", err)
}

// Is reports whether err is an Error with the given reason.
func Is(err error, reason Reason) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && e.Reason == reason
}

// WithHint sets e's hint and returns e.
func (e *Error) WithHint(format string, args ...any) *Error {
	e.Hint = fmt.Sprintf(format, args...)
	return e
}

// Error returns the message, with the details on further lines.
func (e *Error) Error() string {
	lines := []string{e.Message}
	if e.Expected != "" {
		lines = append(lines, "expected: "+e.Expected)
	}
	if e.Actual != "" {
		lines = append(lines, "found:    "+e.Actual)
	}
	if len(e.Candidates) > 0 {
		heading := "nearest:"
		if e.Reason == Ambiguous {
			heading = "matches:"
		}
		lines = append(lines, heading+"  "+strings.Join(e.Candidates, "\n          "))
	}
	if e.Hint != "" {
		lines = append(lines, "hint:     "+e.Hint)
	}
	return strings.Join(lines, "\n")
}
