package session

import (
	"github.com/openqa-go/openqa/internal/page/executor"
	"github.com/openqa-go/openqa/internal/run/recording"
)

// OpenEnd sets Options.OpenEnded for the steps to come.
func (s *Session) OpenEnd() { s.opts.OpenEnded = true }

// Executor returns what drives the session's page.
func (s *Session) Executor() *executor.Executor { return s.exec }

// Unlearn returns what was worked out for a step, which Finish will then not record.
func (s *Session) Unlearn(key recording.Key) recording.Entry {
	defer delete(s.learned, key)
	return s.learned[key]
}
