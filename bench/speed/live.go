package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"

	"github.com/openqa-go/openqa/bench/internal/measure"
	"github.com/openqa-go/openqa/internal/app/prompt"
	"github.com/openqa-go/openqa/internal/author/live"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/page/browser"
)

// live times lines at the prompt, from reading each to printing its answer,
// beside the same steps in a test.
func (b *bench) live(ctx context.Context) error {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, stockPage) }))
	defer server.Close()
	project, err := settings.Load(b.dir, map[string]string{"OPENQA_MODEL": "none"})
	if err != nil {
		return err
	}
	s := &stepper{pool: browser.NewPool(browser.OptionsFrom(project)), url: server.URL, settings: project}
	defer s.pool.Close()

	var trials []*measure.Trial
	var rows []measure.Row
	for _, kind := range kinds {
		steps := make([]step, b.size)
		for i := range steps {
			steps[i] = kind.steps[i%len(kind.steps)]
		}
		inTest, typed := s.trial(ctx, "in a test", steps, s.inEnglish(ctx, nil)), s.atPrompt(ctx, kind.name+", at the prompt", steps)
		trials, rows = append(trials, inTest, typed), append(rows, measure.Row{Work: typed, Beside: inTest, Goal: 1.2})
	}
	if err := measure.Interleave(b.rounds, trials...); err != nil {
		return err
	}
	return measure.Print(os.Stdout, fmt.Sprintf("One step of %d in a row, %d rounds", b.size, b.rounds), rows...)
}

func (s *stepper) atPrompt(ctx context.Context, name string, steps []step) *measure.Trial {
	var session *live.Session
	typeIn := func(steps ...step) error {
		var lines, answers strings.Builder
		for _, step := range steps {
			lines.WriteString(step.text + "\n")
		}
		if prompt.New(s.settings, strings.NewReader(lines.String()), &answers).Run(ctx, session).Worst != live.Passed {
			return errors.New(answers.String())
		}
		return nil
	}
	return &measure.Trial{Name: name, Units: len(steps), Prepare: func() error {
		var answer live.Answer
		if session, answer = live.Open(ctx, s.settings, live.Options{Target: s.url, Pool: s.pool}); session == nil {
			return errors.New(answer.Error)
		}
		return typeIn(see)
	}, Run: func() error { return typeIn(steps...) }, Finish: func() error {
		session.Close()
		return nil
	}}
}
