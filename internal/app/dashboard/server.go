// Package dashboard is the web app and REST API of `openqa serve`. It does its
// work through the packages that the command line uses.
package dashboard

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"maps"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/openqa-go/openqa/internal/app/dashboard/jobs"
	"github.com/openqa-go/openqa/internal/app/dashboard/webhook"
	"github.com/openqa-go/openqa/internal/author/live"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/run/heallog"
)

// DefaultQueue is how many runs may wait unless Options say otherwise.
const DefaultQueue = 10

// The variables that a Server reads when it is made.
const (
	TokenVariable         = "OPENQA_TOKEN"
	WebhookVariable       = "OPENQA_WEBHOOK_URL"
	WebhookSecretVariable = "OPENQA_WEBHOOK_SECRET"
)

// Options configure a Server.
type Options struct {
	Dir   string            // a folder of the project
	Flags map[string]string // settings by variable name, as for settings.Load
	Hosts []string          // names, besides loopback's, by which the server may be reached
	Queue int               // how many runs may wait behind the running one
}

// A Server serves one project. It reads the project's settings and files anew
// for each request, so it needs no restart.
type Server struct {
	options Options
	guard   guard
	queue   *jobs.Queue
	webhook string
	sender  webhook.Sender
	live    live.Holder

	stopping   context.Context
	stop       context.CancelFunc
	deliveries sync.WaitGroup
}

// New returns a Server with a fresh token.
func New(o Options) (*Server, error) {
	srv := &Server{options: o, queue: jobs.NewQueue(o.Queue)}
	s, err := srv.settings(nil)
	if err != nil {
		return nil, err
	}
	srv.guard = guard{token: rand.Text(), fixedToken: s.Vars[TokenVariable], hosts: o.Hosts}
	srv.sender = webhook.Sender{Secret: cmp.Or(s.Vars[WebhookSecretVariable], srv.guard.fixedToken, srv.guard.token), Pauses: webhook.DefaultPauses}
	if srv.webhook = s.Vars[WebhookVariable]; srv.webhook != "" {
		if err := webhook.CheckURL(srv.webhook); err != nil {
			return nil, err
		}
	}
	srv.stopping, srv.stop = context.WithCancel(context.Background())
	return srv, nil
}

// URL returns the address that lets a browser in, for a server at hostPort.
func (srv *Server) URL(hostPort string) string {
	return "http://" + hostPort + "/?token=" + srv.guard.token
}

// Serve answers on listener until ctx ends. It then cancels the runs, and
// returns when they have stopped. A Server serves once.
func (srv *Server) Serve(ctx context.Context, listener net.Listener) error {
	mux := http.NewServeMux()
	for _, r := range srv.routes() {
		mux.Handle(r.pattern, r.handler)
	}
	guard := srv.guard
	if addr, ok := listener.Addr().(*net.TCPAddr); ok {
		guard.anyAddress = !addr.IP.IsLoopback()
	}
	server := &http.Server{
		Handler:           guard.protect(mux),
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	var err error
	select {
	case err = <-failed:
	case <-ctx.Done():
	}
	srv.queue.Close() // which ends the event streams
	srv.stop()
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	if server.Shutdown(grace) != nil {
		err = errors.Join(err, server.Close())
	}
	srv.live.Close()
	srv.deliveries.Wait()
	return err
}

// settings loads the project's settings, with overrides on top.
func (srv *Server) settings(overrides map[string]string) (*settings.Settings, error) {
	flags := map[string]string{}
	maps.Copy(flags, srv.options.Flags)
	maps.Copy(flags, overrides)
	s, err := settings.Load(srv.options.Dir, flags)
	return s, withStatus(http.StatusBadRequest, err)
}

type route struct {
	pattern string
	handler handler
}

// routes lists all that is served. openapi.yaml describes those under /api.
func (srv *Server) routes() []route {
	return []route{
		{"GET /{$}", srv.page},
		{"GET /app/{file}", asset},
		{"GET /reports/{path...}", srv.project(artifact)},

		{"GET /api/openapi.json", openAPI},
		{"GET /api/runs", srv.project(listRuns)},
		{"POST /api/runs", srv.startRun},
		{"GET /api/runs/{id}", srv.project(showRun)},
		{"POST /api/runs/{id}/cancel", srv.cancelRun},
		{"GET /api/runs/{id}/events", srv.project(srv.streamEvents)},
		{"GET /api/runs/{id}/report", srv.project(showReport)},

		{"GET /api/project", srv.project(showProject)},
		{"GET /api/specs", srv.library(listSpecs)},
		{"GET /api/specs/{path...}", srv.library(readSpec)},
		{"PUT /api/specs/{path...}", srv.project(saveSpec)},
		{"POST /api/check", srv.library(checkSpec)},
		{"GET /api/code/{path...}", srv.project(showCode(generatedGo))},
		{"POST /api/export/{path...}", srv.project(showCode(exportedGo))},

		{"POST /api/live", srv.project(srv.openLive)},
		{"POST /api/live/step", srv.stepLive},
		{"POST /api/live/pick", srv.pickLive},
		{"GET /api/live/page", srv.showLive},
		{"POST /api/live/close", srv.closeLive},

		{"GET /api/insights", srv.project(showInsights)},
		{"GET /api/heals", srv.project(listHeals)},
		{"POST /api/heals/{id}/apply", srv.project(reviewHeal(heallog.Apply))},
		{"POST /api/heals/{id}/dismiss", srv.project(reviewHeal(heallog.Dismiss))},
		{"POST /api/heals/{id}/undo", srv.project(reviewHeal(undoOrDismiss))},

		{"GET /api/settings", srv.project(showSettings)},
		{"PUT /api/settings", srv.saveSettings},
		{"POST /api/settings/test", srv.testModel},
	}
}
