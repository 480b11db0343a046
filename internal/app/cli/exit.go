package cli

import (
	"errors"

	"github.com/urfave/cli/v2"
)

// The exit codes.
const (
	exitOK          = 0
	exitFailed      = 1 // a test failed, or --check found stale output
	exitUsage       = 2 // a bad spec, setting or command line
	exitEnvironment = 3 // the machine is not ready; also any error that was given no code
	exitInterrupted = 130
)

// An exitError ends the program with its code, after printing err if there is one.
type exitError struct {
	code int
	err  error
}

func (e *exitError) Error() string {
	if e.err == nil {
		return ""
	}
	return e.err.Error()
}

func (e *exitError) Unwrap() error { return e.err }

// withCode gives err an exit code. It returns nil for nil.
func withCode(code int, err error) error {
	if err == nil {
		return nil
	}
	return &exitError{code, err}
}

// exit ends a command that has already said what is wrong.
func exit(code int) error { return &exitError{code: code} }

func codeOf(err error) int {
	if coded, ok := errors.AsType[*exitError](err); ok {
		return coded.code
	}
	if _, ok := errors.AsType[cli.ExitCoder](err); ok { // the library's own, such as an unknown help topic
		return exitUsage
	}
	return exitEnvironment
}
