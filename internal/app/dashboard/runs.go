package dashboard

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/openqa-go/openqa/internal/app/dashboard/jobs"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/report/history"
	"github.com/openqa-go/openqa/internal/report/report"
	"github.com/openqa-go/openqa/internal/run/runlog"
)

const defaultListLength = 100

// A runView is a run's record as the API gives it.
type runView struct {
	ID           string          `json:"id"`
	Kind         results.RunKind `json:"kind"`
	Title        string          `json:"title,omitempty"`
	Status       results.State   `json:"status"`
	Headline     string          `json:"headline"`
	Activity     string          `json:"activity,omitempty"`
	Started      time.Time       `json:"started"`
	DurationMS   int64           `json:"durationMs"`
	BaseURL      string          `json:"baseUrl,omitempty"`
	Model        string          `json:"model,omitempty"`
	Tests        int             `json:"tests"`
	Counts       results.Counts  `json:"counts"`
	PossibleBugs int             `json:"possibleBugs,omitempty"`
	Usage        results.Usage   `json:"usage"`
	Error        string          `json:"error,omitempty"`
	HasReport    bool            `json:"hasReport"`
	Webhook      string          `json:"webhook,omitempty"`
}

func viewOf(s *settings.Settings, run history.Run) runView {
	return runView{
		ID: run.ID, Kind: run.Kind, Title: run.Request.Title, Status: run.State, Headline: report.HeadlineOf(run), Activity: run.Activity,
		Started: run.Started, DurationMS: run.DurationMS, BaseURL: run.BaseURL, Model: run.Model, Tests: run.Total(), Counts: run.Counts,
		PossibleBugs: run.PossibleBugs, Usage: run.Usage, Error: run.Error, HasReport: run.State.Ended() && hasReport(s, run.ID), Webhook: run.Webhook,
	}
}

func (srv *Server) startRun(w http.ResponseWriter, r *http.Request) error {
	req, err := decode[runRequest](r)
	if err != nil {
		return err
	}
	o, err := srv.newOrder(r.Context(), req)
	if err != nil {
		return err
	}
	var queued runView
	err = srv.queue.Add(func(job *jobs.Job) (string, jobs.Work) {
		w := newWork(o, job)
		queued = viewOf(o.settings, w.record.Summary())
		return queued.ID, func(ctx context.Context) jobs.Event {
			ended := w.perform(ctx)
			if address := cmp.Or(req.Webhook, srv.webhook); address != "" && o.kind() != results.KindWrite {
				srv.deliveries.Go(func() { srv.announce(o.settings, ended, address) })
			}
			return jobs.NewEvent(endEvent, ended)
		}
	})
	if errors.Is(err, jobs.ErrFull) {
		w.Header().Set("Retry-After", "10")
		return withStatus(http.StatusTooManyRequests, err)
	} else if err != nil {
		return withStatus(http.StatusServiceUnavailable, err)
	}
	w.Header().Set("Location", "/api/runs/"+queued.ID)
	return reply(w, http.StatusAccepted, queued)
}

// announce posts a run that has ended to a webhook, and records how that went.
func (srv *Server) announce(s *settings.Settings, run runView, address string) {
	body, err := json.Marshal(struct {
		Event string    `json:"event"`
		Sent  time.Time `json:"sent"`
		Run   runView   `json:"run"`
	}{"run.ended", time.Now().UTC(), run})
	if err == nil {
		err = srv.sender.Send(srv.stopping, address, body)
	}
	outcome := "delivered"
	if err != nil {
		outcome = "failed: " + err.Error()
	}
	ctx := context.WithoutCancel(srv.stopping)
	if db, err := history.OpenExisting(ctx, s.ReportDir); err == nil { // every read of a broken history says so
		_ = errors.Join(db.SetWebhook(ctx, run.ID, outcome), db.Close())
	}
}

func listRuns(w http.ResponseWriter, r *http.Request, s *settings.Settings) error {
	limit, err := countParameter(r, "limit", defaultListLength)
	if err != nil {
		return err
	}
	runs, err := fromHistory(r.Context(), s, func(db *history.DB) ([]history.Run, error) { return db.Runs(r.Context(), limit) })
	if err != nil {
		return err
	}
	views := make([]runView, len(runs))
	for i, run := range runs {
		views[i] = viewOf(s, run)
	}
	return reply(w, http.StatusOK, struct {
		Runs []runView `json:"runs"`
	}{views})
}

func showRun(w http.ResponseWriter, r *http.Request, s *settings.Settings) error {
	run, err := findRun(r.Context(), s, r.PathValue("id"))
	if err != nil {
		return err
	}
	return reply(w, http.StatusOK, viewOf(s, run))
}

// cancelRun stops the job first, so that broken settings cannot keep it going.
func (srv *Server) cancelRun(w http.ResponseWriter, r *http.Request) error {
	job := srv.queue.Find(r.PathValue("id"))
	if job != nil {
		srv.queue.Cancel(job)
	}
	s, err := srv.settings(nil)
	if err != nil {
		return err
	}
	run, err := findRun(r.Context(), s, r.PathValue("id"))
	if err != nil {
		return err
	}
	if job == nil && !run.State.Ended() {
		return withStatus(http.StatusConflict, errors.New("this run was started elsewhere: stop it there"))
	}
	return reply(w, http.StatusAccepted, viewOf(s, run))
}

func showReport(w http.ResponseWriter, r *http.Request, s *settings.Settings) error {
	run, err := findRun(r.Context(), s, r.PathValue("id"))
	if err != nil {
		return err
	}
	if !run.State.Ended() {
		return withStatus(http.StatusConflict, fmt.Errorf("run %s has not ended", run.ID))
	}
	whole, err := readReport(s, run.ID)
	if err != nil {
		return err
	}
	return reply(w, http.StatusOK, whole)
}

func findRun(ctx context.Context, s *settings.Settings, id string) (history.Run, error) {
	run, err := fromHistory(ctx, s, func(db *history.DB) (history.Run, error) { return db.Run(ctx, id) })
	if err == nil && run.ID == "" {
		err = notFound("there is no run %q", id)
	}
	return run, err
}

// fromHistory returns what ask finds, or the zero value if nothing has run yet.
func fromHistory[T any](ctx context.Context, s *settings.Settings, ask func(*history.DB) (T, error)) (none T, err error) {
	db, err := report.OpenHistory(ctx, s)
	if errors.Is(err, history.ErrNoRuns) {
		return none, nil
	} else if err != nil {
		return none, err
	}
	defer func() { _ = db.Close() }()
	return ask(db)
}

func hasReport(s *settings.Settings, id string) bool {
	_, err := os.Stat(filepath.Join(runlog.Dir(s, id), report.RunJSON))
	return err == nil
}

func readReport(s *settings.Settings, id string) (*results.Run, error) {
	if !hasReport(s, id) {
		return nil, notFound("run %s has no report: no test ran, or it is older than the last %d runs (keepRuns)", id, s.KeepRuns)
	}
	return report.Read(filepath.Join(runlog.Dir(s, id), report.RunJSON))
}
