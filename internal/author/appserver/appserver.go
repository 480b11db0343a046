// Package appserver starts the app that `server` in openqa.yaml describes.
package appserver

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/openqa-go/openqa/internal/core/procgroup"
	"github.com/openqa-go/openqa/internal/core/secret"
	"github.com/openqa-go/openqa/internal/core/settings"
)

const (
	startLimit   = 2 * time.Minute
	pollInterval = 50 * time.Millisecond
	keptOutput   = 64 << 10
	shownLines   = 20
)

// A Server is the app under test.
type Server struct {
	group    *procgroup.Group // nil unless Start started it
	output   tail
	redactor *secret.Redactor
}

// Start runs the server's command in the project's root, and waits until its
// URL answers. It starts nothing if the URL answers already, or if the project
// has no server. The caller must call Stop.
func Start(ctx context.Context, s *settings.Settings) (*Server, error) {
	server := &Server{redactor: secret.Of(s)}
	if s.Server.Command == "" {
		return server, nil
	}
	if _, err := probe(ctx, s.Server.URL); err == nil {
		return server, nil
	}
	cmd := procgroup.Shell(s.Server.Command)
	cmd.Dir, cmd.Env = s.Root, s.Environ()
	cmd.Stdout, cmd.Stderr = &server.output, &server.output
	var err error
	if server.group, err = procgroup.Start(cmd, ""); err != nil {
		return nil, fmt.Errorf("could not start server.command of openqa.yaml: %w", err)
	}
	if err := server.await(ctx, s.Server.URL); err != nil {
		server.Stop()
		return nil, err
	}
	return server, nil
}

func (s *Server) await(parent context.Context, url string) error {
	ctx, cancel := context.WithTimeout(parent, startLimit)
	defer cancel()
	var last error
	for {
		status, err := probe(ctx, url)
		if err == nil && status < http.StatusInternalServerError {
			return nil
		}
		if err == nil {
			last = fmt.Errorf("status %d", status)
		} else if ctx.Err() == nil || last == nil {
			last = err
		}
		if err := s.Failure(); err != nil {
			return err
		}
		select {
		case <-time.After(pollInterval):
		case <-ctx.Done():
			if parent.Err() != nil {
				return parent.Err()
			}
			return s.explain(fmt.Sprintf("server.url of openqa.yaml, %s, was not ready after %s: %v", url, startLimit, last))
		}
	}
}

// Started reports whether Start ran the command.
func (s *Server) Started() bool { return s.group != nil }

// Failure says how the command failed, or returns nil. Ending well is no
// failure, since `docker compose up -d` does so.
func (s *Server) Failure() error {
	if s.group == nil {
		return nil
	}
	select {
	case <-s.group.Done():
		if err := s.group.Err(); err != nil {
			return s.explain("server.command of openqa.yaml ended: " + err.Error())
		}
	default:
	}
	return nil
}

// Stop stops what Start started.
func (s *Server) Stop() {
	if s.group != nil {
		s.group.Stop()
	}
}

// explain returns problem followed by the command's last lines.
func (s *Server) explain(problem string) error {
	lines := strings.Split(strings.TrimSpace(s.redactor.Text(s.output.String())), "\n")
	lines = lines[max(0, len(lines)-shownLines):]
	return errors.New(strings.TrimSpace(s.redactor.Text(problem) + "\n  " + strings.Join(lines, "\n  ")))
}

// prober only asks whether something answers, so it sends nothing, follows no
// redirect, and accepts a development certificate.
var prober = &http.Client{
	Timeout:       30 * time.Second, // a development server may compile on its first request
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	Transport: &http.Transport{
		Proxy:             http.ProxyFromEnvironment,
		DisableKeepAlives: true,
		TLSClientConfig:   &tls.Config{InsecureSkipVerify: true},
	},
}

func probe(ctx context.Context, url string) (status int, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return 0, err
	}
	response, err := prober.Do(request)
	if err != nil {
		return 0, err
	}
	return response.StatusCode, response.Body.Close()
}

// A tail keeps the end of what is written to it.
type tail struct {
	mu   sync.Mutex
	data []byte
}

func (t *tail) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.data = append(t.data, p...)
	t.data = t.data[max(0, len(t.data)-keptOutput):]
	return len(p), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return string(t.data)
}
