package tool

import (
	"fmt"
	"strings"

	"github.com/openqa-go/openqa/internal/core/fault"
)

// Status is which of the five outcomes a call had.
type Status string

// The statuses. The function of the like name makes an Outcome with each.
const (
	StatusSuccess      Status = "SUCCESS"
	StatusFailure      Status = "FAILURE"
	StatusCritical     Status = "CRITICAL_ERROR"
	StatusWarning      Status = "WARNING"
	StatusCannotVerify Status = "CANNOT_VERIFY"
)

// ErrorType is the class of a critical error, and of the runtime's own failures.
type ErrorType = fault.Type

// The classes of error.
const (
	ElementNotFound  = fault.ElementNotFound
	NavigationFailed = fault.NavigationFailed
	PermissionDenied = fault.PermissionDenied
	PageCrashed      = fault.PageCrashed
	NetworkError     = fault.NetworkError
	SessionExpired   = fault.SessionExpired
	UnsupportedPage  = fault.UnsupportedPage
	ValidationError  = fault.ValidationError
)

// An Outcome is how a call ended. The zero value is not a success.
type Outcome struct {
	Status  Status
	Type    ErrorType // of a critical error
	Message string
	Hints   []string // how a failure might be recovered from
}

// Success says that the action was done, or that the check holds.
func Success(format string, args ...any) Outcome { return outcome(StatusSuccess, format, args) }

// Failure fails the step. With a model, a failed action may be recovered
// from; a failed check never is.
func Failure(format string, args ...any) Outcome { return outcome(StatusFailure, format, args) }

// Critical ends the test at once.
func Critical(t ErrorType, format string, args ...any) Outcome {
	o := outcome(StatusCritical, format, args)
	o.Type = t
	return o
}

// Warning is reported, and the test goes on. It does not count as a check.
func Warning(format string, args ...any) Outcome { return outcome(StatusWarning, format, args) }

// CannotVerify lets the test go on, but it then ends skipped, or failed in a
// strict or frozen run.
func CannotVerify(format string, args ...any) Outcome {
	return outcome(StatusCannotVerify, format, args)
}

func outcome(status Status, format string, args []any) Outcome {
	return Outcome{Status: status, Message: fmt.Sprintf(format, args...)}
}

// WithHints returns o with hints for recovering from it.
func (o Outcome) WithHints(hints ...string) Outcome {
	o.Hints = append(o.Hints[:len(o.Hints):len(o.Hints)], hints...)
	return o
}

// String returns o as the agent and the logs show it: "[SUCCESS] ...".
func (o Outcome) String() string {
	label := string(o.Status)
	if o.Status == StatusCritical {
		label += ":" + string(o.Type)
	}
	text := "[" + label + "] " + o.Message
	if len(o.Hints) > 0 {
		text += "\nTry: " + strings.Join(o.Hints, "; ")
	}
	return text
}
