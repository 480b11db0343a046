//go:build unix

package appserver

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/testkit/porttest"
)

// TestMain makes this binary the app, which is unwell for its first requests.
func TestMain(m *testing.M) {
	if address := os.Getenv("APPSERVER_TEST_ADDRESS"); address != "" {
		var requests atomic.Int32
		panic(http.ListenAndServe(address, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			if requests.Add(1) < 4 {
				w.WriteHeader(http.StatusServiceUnavailable)
			}
		})))
	}
	os.Exit(m.Run())
}

func project(t *testing.T, command string) *settings.Settings {
	address := porttest.Free(t)
	self, _ := os.Executable()
	return &settings.Settings{
		Root: t.TempDir(), Server: settings.Server{Command: command, URL: "http://" + address},
		Vars: map[string]string{"APP": self, "APPSERVER_TEST_ADDRESS": address, "PATH": os.Getenv("PATH"), "DB_PASSWORD": "hunter2-hunter2"},
	}
}

func TestStartsWaitsAndStops(t *testing.T) {
	s := project(t, `"$APP"; true`)
	server, err := Start(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	if status, err := probe(t.Context(), s.Server.URL); status != http.StatusOK || !server.Started() {
		t.Errorf("after Start: status %d, %v", status, err)
	}
	server.Stop()
	if _, err := probe(t.Context(), s.Server.URL); err == nil {
		t.Error("the app answers after Stop")
	}
}

func TestUsesTheRunningServer(t *testing.T) {
	running := httptest.NewTLSServer(http.NotFoundHandler())
	defer running.Close()
	s := project(t, "exit 1")
	s.Server.URL = running.URL
	server, err := Start(t.Context(), s)
	if err != nil || server.Started() {
		t.Fatalf("got %v, %v", server, err)
	}
	server.Stop()
}

func TestFailureShowsOutputWithoutSecrets(t *testing.T) {
	_, err := Start(t.Context(), project(t, `echo "no login with $DB_PASSWORD" >&2; exit 7`))
	if want := "exit status 7\n  no login with {{env.DB_PASSWORD}}"; err == nil || !strings.HasSuffix(err.Error(), want) {
		t.Errorf("got %v, want %q at its end", err, want)
	}
}

func TestWaitingCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Start(ctx, project(t, "exec sleep 600")); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
