package live

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/author/inspect"
	"github.com/openqa-go/openqa/internal/core/prose"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/run/suite"
)

// start runs the subject up to its place, on a fresh page, and holds it there.
func (s *Session) start(ctx context.Context) (Answer, error) {
	spec := s.subject.suite()
	if spec.Error != "" {
		return Answer{}, refuse("%s, so this test cannot be opened live; `openqa run --pause-on-failure` keeps its page open", spec.Error)
	}
	test := &spec.Tests[s.subject.index]
	test.Steps = append(test.Steps, suite.Step{Text: filler})
	if row := slices.IndexFunc(test.Data, func(row suite.Row) bool { return row.Skip == "" }); len(test.Data) > 0 {
		test.Data = []suite.Row{{Values: test.Data[max(row, 0)].Values}}
	}

	paused, resume, ended := make(chan *suite.Paused), make(chan struct{}), make(chan []results.Test, 1)
	options := suite.Options{Pool: s.pool, Prepare: inspect.Prepare, Breakpoint: new(s.subject.above), Pause: func(_ context.Context, p *suite.Paused) {
		paused <- p
		<-resume
	}}
	if s.recorder != nil {
		options.Prepare = s.recorder.prepare
	}
	runner, err := suite.Open(s.settings, options)
	if err != nil {
		return Answer{}, err
	}
	life, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer context.AfterFunc(ctx, cancel)()
	go func() {
		tests := runner.Run(life, spec)
		runner.Close()
		cancel()
		ended <- tests
	}()

	select {
	case s.test = <-paused:
		s.release = func() { close(resume); <-ended }
		s.recorder.resume()
		return s.arrived(), nil
	case tests := <-ended:
		for _, t := range tests {
			if t.Line == test.Line && t.Unfinished == results.NotSetUp {
				return Answer{}, refuse("%s", s.withoutPlace(t))
			} else if t.Line == test.Line {
				return Answer{}, errors.New(s.withoutPlace(t))
			}
		}
		return Answer{}, errors.New("the test did not start")
	}
}

// withoutPlace returns why a test did not run, and leaves out a file that is not there.
func (s *Session) withoutPlace(t results.Test) string {
	if s.subject.onDisk {
		return t.Error + t.SkipReason
	}
	return strings.TrimPrefix(t.Error, fmt.Sprintf("%s:%d: ", t.File, t.Line))
}

// stop lets go of the test.
func (s *Session) stop() {
	if s.recorder.suspend(); s.release != nil {
		s.release()
	}
	s.test, s.release = nil, nil
}

// arrived says where the test stands. If it failed on its way, the Session's
// steps will go before the step that failed.
func (s *Session) arrived() Answer {
	test, subject := s.test.Test(), s.subject
	answer := Answer{Status: Passed}
	failed := slices.IndexFunc(test.Steps, func(step results.Step) bool { return step.Status == results.Failed })
	if failed >= 0 {
		answer = s.answerOf(test.Steps[failed])
		s.moveTo(ownSteps(test.Steps[:failed]))
	}
	if !subject.onDisk {
		if failed < 0 {
			answer.Message = "Opened " + s.test.Executor().Page().URL()
		}
		return answer
	}
	answer.File, answer.Line = test.File, subject.source.Line(subject.place)
	switch {
	case failed >= 0:
		answer.Message = fmt.Sprintf("%s:%d: %q failed here, and the page is as it left it.", test.Steps[failed].File, test.Steps[failed].Line, test.Name)
	case answer.Line == 0:
		answer.Message = fmt.Sprintf("Ran all of %q.", test.Name)
	default:
		next := subject.test().Steps[min(subject.above, len(subject.test().Steps)-1)]
		answer.Message = fmt.Sprintf("Ran %s of %q. Next is %s:%d: %s", prose.Count(subject.above, "step"), test.Name, test.File, answer.Line, next.Text)
	}
	return answer
}

// ownSteps counts the steps that belong to no hook or fixture.
func ownSteps(steps []results.Step) int {
	return len(slices.DeleteFunc(slices.Clone(steps), func(step results.Step) bool { return step.Phase != "" }))
}
