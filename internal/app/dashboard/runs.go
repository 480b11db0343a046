package dashboard

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/openqa-go/openqa/internal/app/dashboard/jobs"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/report/history"
	"github.com/openqa-go/openqa/internal/report/report"
	"github.com/openqa-go/openqa/internal/run/runlog"
)

const (
	defaultListLength = 100
	heartbeat         = 20 * time.Second // keeps proxies from closing a quiet stream
)

func (srv *Server) startRun(w http.ResponseWriter, r *http.Request) error {
	req, err := decode[runRequest](r)
	if err != nil {
		return err
	}
	if req.RerunOf != "" {
		if err := srv.inherit(r, &req); err != nil {
			return err
		}
	}
	o, err := srv.newOrder(req)
	if err != nil {
		return err
	}
	summary := jobs.Summary{ID: runlog.NewID(), Kind: o.kind(), Title: o.title(), Model: o.settings.Model}
	job, err := srv.queue.Add(summary, o.perform)
	if errors.Is(err, jobs.ErrFull) {
		w.Header().Set("Retry-After", "10")
		return withStatus(http.StatusTooManyRequests, err)
	} else if err != nil {
		return withStatus(http.StatusServiceUnavailable, err)
	}
	srv.remember(summary.ID, req)
	if address := cmp.Or(req.Webhook, srv.webhook); address != "" && o.kind() != kindWrite {
		srv.deliveries.Go(func() { srv.announce(job, address) })
	}
	w.Header().Set("Location", "/api/runs/"+summary.ID)
	return reply(w, http.StatusAccepted, job.Summary())
}

// announce calls a webhook when job has ended.
func (srv *Server) announce(job *jobs.Job, address string) {
	<-job.Done()
	body, err := json.Marshal(struct {
		Event string       `json:"event"`
		Sent  time.Time    `json:"sent"`
		Run   jobs.Summary `json:"run"`
	}{"run.ended", time.Now().UTC(), job.Summary()})
	if err == nil {
		err = srv.sender.Send(srv.stopping, address, body)
	}
	outcome := "delivered"
	if err != nil {
		outcome = "failed: " + err.Error()
	}
	job.Update(func(s *jobs.Summary) { s.Webhook = outcome })
}

func (srv *Server) listRuns(w http.ResponseWriter, r *http.Request, s *settings.Settings) error {
	limit, err := countParameter(r, "limit", defaultListLength)
	if err != nil {
		return err
	}
	// The history is read first: a run that is in neither list has not been queued yet.
	recorded, err := recordedRuns(r, s, limit)
	if err != nil {
		return err
	}
	list := srv.queue.List()
	for i := range list {
		list[i].HasReport = list[i].HasReport && hasReport(s, list[i].ID)
	}
	for _, run := range recorded {
		if srv.queue.Find(run.ID) == nil {
			list = append(list, recordedSummary(s, run))
		}
	}
	slices.SortStableFunc(list, func(a, b jobs.Summary) int { return cmp.Compare(b.ID, a.ID) })
	return reply(w, http.StatusOK, struct {
		Runs []jobs.Summary `json:"runs"`
	}{list[:min(limit, len(list))]})
}

func (srv *Server) showRun(w http.ResponseWriter, r *http.Request, s *settings.Settings) error {
	summary, err := srv.summaryOf(r, s, r.PathValue("id"))
	if err != nil {
		return err
	}
	return reply(w, http.StatusOK, summary)
}

func (srv *Server) cancelRun(w http.ResponseWriter, r *http.Request) error {
	job := srv.queue.Find(r.PathValue("id"))
	if job == nil {
		return notFound("this dashboard has started no run %q", r.PathValue("id"))
	}
	srv.queue.Cancel(job)
	return reply(w, http.StatusAccepted, job.Summary())
}

func (srv *Server) showReport(w http.ResponseWriter, r *http.Request, s *settings.Settings) error {
	summary, err := srv.summaryOf(r, s, r.PathValue("id"))
	if err != nil {
		return err
	}
	if !summary.Status.Ended() {
		return withStatus(http.StatusConflict, fmt.Errorf("run %s has not ended", summary.ID))
	}
	run, err := readReport(s, summary.ID)
	if err != nil {
		return err
	}
	return reply(w, http.StatusOK, run)
}

// streamEvents sends a run's events from the first, or from where an earlier
// stream broke off, until the run ends.
func (srv *Server) streamEvents(w http.ResponseWriter, r *http.Request, s *settings.Settings) error {
	id := r.PathValue("id")
	job := srv.queue.Find(id)
	if job == nil {
		return srv.replayRecorded(w, r, s, id)
	}
	sent, _ := strconv.Atoi(r.Header.Get("Last-Event-ID")) // anything else starts afresh
	sent = max(sent, 0)
	pulse := time.NewTicker(heartbeat)
	defer pulse.Stop()
	for {
		events, last, more := job.Since(sent)
		sendEvents(w, sent, events)
		if sent += len(events); last {
			return nil
		}
		select {
		case <-more:
		case <-pulse.C:
			fmt.Fprint(w, ":\n\n")
		case <-r.Context().Done():
			return nil
		}
	}
}

// replayRecorded streams the outcome of a run that is not in memory.
func (srv *Server) replayRecorded(w http.ResponseWriter, r *http.Request, s *settings.Settings, id string) error {
	summary, err := srv.summaryOf(r, s, id)
	if err != nil {
		return err
	}
	var events []jobs.Event
	if run, err := readReport(s, id); err == nil { // else it was pruned
		events = append(events, resultOf(run))
	}
	sendEvents(w, 0, append(events, jobs.NewEvent(jobs.EndEvent, summary)))
	return nil
}

func sendEvents(w http.ResponseWriter, before int, events []jobs.Event) {
	w.Header().Set("Content-Type", "text/event-stream")
	for i, e := range events {
		fmt.Fprintf(w, "id: %d\nevent: %s\ndata: %s\n\n", before+i+1, e.Type, e.Data)
	}
	_ = http.NewResponseController(w).Flush() // a client that has gone ends the request's context
}

func (srv *Server) summaryOf(r *http.Request, s *settings.Settings, id string) (jobs.Summary, error) {
	if job := srv.queue.Find(id); job != nil {
		return job.Summary(), nil
	}
	recorded, err := recordedRuns(r, s, -1)
	if err != nil {
		return jobs.Summary{}, err
	}
	if i := slices.IndexFunc(recorded, func(run history.Run) bool { return run.ID == id }); i >= 0 {
		return recordedSummary(s, recorded[i]), nil
	}
	return jobs.Summary{}, notFound("there is no run %q", id)
}

func recordedRuns(r *http.Request, s *settings.Settings, limit int) ([]history.Run, error) {
	return fromHistory(r, s, func(db *history.DB) ([]history.Run, error) { return db.Runs(r.Context(), limit) })
}

// fromHistory returns what ask finds, or the zero value if nothing has run yet.
func fromHistory[T any](r *http.Request, s *settings.Settings, ask func(*history.DB) (T, error)) (none T, err error) {
	db, err := history.OpenExisting(r.Context(), s.ReportDir)
	if errors.Is(err, history.ErrNoRuns) {
		return none, nil
	} else if err != nil {
		return none, err
	}
	defer func() { _ = db.Close() }()
	return ask(db)
}

func recordedSummary(s *settings.Settings, run history.Run) jobs.Summary {
	return jobs.Summary{
		ID: run.ID, Kind: kindRun, Status: statusOf(run.Interrupted, run.Error != "", run.Counts), Started: run.Started,
		DurationMS: run.DurationMS, BaseURL: run.BaseURL, Model: run.Model, Counts: run.Counts, Usage: run.Usage, Error: run.Error,
		Tests: run.Passed + run.Failed + run.Flaky + run.Skipped, HasReport: hasReport(s, run.ID),
	}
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
