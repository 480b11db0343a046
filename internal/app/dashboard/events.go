package dashboard

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/openqa-go/openqa/internal/app/dashboard/jobs"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/report/history"
	"github.com/openqa-go/openqa/internal/run/runlog"
)

// The types of a run's events.
const (
	statusEvent  = "status"  // a runView
	noticeEvent  = "notice"  // a string
	flowEvent    = "flow"    // a results.Flow, which is told again with its fate
	findingEvent = "finding" // a results.Finding
	triedEvent   = "tried"   // an explore.Tried
	trialEvent   = "trial"   // a runlog.Event of a flow that is being tried out
	testEvent    = "test"    // a runlog.Event of the run itself
	resultEvent  = "result"  // the run's tests, which replace those told before
	draftEvent   = "draft"   // a draft
	endEvent     = "end"     // a runView; always the last
)

const (
	heartbeat   = 20 * time.Second // keeps proxies from closing a quiet stream
	historyPoll = time.Second      // for a run of another process
)

// streamEvents follows a run to its end or, with wait=false, sends what there is.
// A run that has ended is told from its record, except to a watcher who resumes.
func (srv *Server) streamEvents(w http.ResponseWriter, r *http.Request, s *settings.Settings) error {
	run, err := findRun(r.Context(), s, r.PathValue("id"))
	if err != nil {
		return err
	}
	wait := r.URL.Query().Get("wait") != "false"
	seen, _ := strconv.Atoi(r.Header.Get("Last-Event-ID")) // anything else starts afresh
	w.Header().Set("Content-Type", "text/event-stream")
	if job := srv.queue.Find(run.ID); job != nil && (seen > 0 || !run.State.Ended()) {
		followJob(w, r, job, max(seen, 0), wait)
	} else {
		followRecord(w, r, s, run, wait)
	}
	return nil
}

func followJob(w http.ResponseWriter, r *http.Request, job *jobs.Job, seen int, wait bool) {
	pulse := time.NewTicker(heartbeat)
	defer pulse.Stop()
	for {
		events, last, more := job.Since(seen)
		for _, e := range events {
			seen++
			fmt.Fprintf(w, "id: %d\n", seen)
			send(w, e)
		}
		if flush(w); last || !wait {
			return
		}
		select {
		case <-more:
		case <-pulse.C:
			fmt.Fprint(w, ":\n\n")
		case <-r.Context().Done():
			return
		}
	}
}

// followRecord's events have no IDs, since there is no place in them to resume at.
func followRecord(w http.ResponseWriter, r *http.Request, s *settings.Settings, run history.Run, wait bool) {
	for !run.State.Ended() {
		send(w, jobs.NewEvent(statusEvent, viewOf(s, run)))
		if flush(w); !wait {
			return
		}
		select {
		case <-time.After(historyPoll):
		case <-r.Context().Done():
			return
		}
		if latest, err := findRun(r.Context(), s, run.ID); err == nil { // else the next look may do better
			run = latest
		}
	}
	send(w, foundEvents(run.Found)...)
	for i := range run.Found.Trials {
		send(w, jobs.NewEvent(trialEvent, runlog.Event{Kind: runlog.TestDone, Time: run.Started, Key: strconv.Itoa(i), Test: &run.Found.Trials[i]}))
	}
	send(w, resultEvents(r.Context(), s, run.ID)...)
	send(w, jobs.NewEvent(endEvent, viewOf(s, run)))
}

func send(w http.ResponseWriter, events ...jobs.Event) {
	for _, e := range events {
		fmt.Fprintf(w, "event: %s\ndata: %s\n\n", e.Type, e.Data)
	}
}

func flush(w http.ResponseWriter) {
	_ = http.NewResponseController(w).Flush() // a client that has gone ends the request's context
}

// foundEvents tells all of found but its trials, which are told step by step.
func foundEvents(found results.Found) (events []jobs.Event) {
	for _, note := range found.Notes {
		events = append(events, jobs.NewEvent(noticeEvent, note))
	}
	for _, flow := range found.Flows {
		events = append(events, jobs.NewEvent(flowEvent, flow))
	}
	for _, bug := range found.PossibleBugs {
		events = append(events, jobs.NewEvent(findingEvent, bug))
	}
	if d := found.Draft; d != nil {
		events = append(events, jobs.NewEvent(draftEvent, draft{Path: d.Path, Text: d.Text}))
	}
	return events
}

// resultEvents tells a run's tests, if it has any: from its report or, once
// that is pruned, from the history, which has no steps to show.
func resultEvents(ctx context.Context, s *settings.Settings, id string) []jobs.Event {
	var tests []results.Test
	if run, err := readReport(s, id); err == nil {
		tests = run.Tests
	} else {
		tests, _ = fromHistory(ctx, s, func(db *history.DB) ([]results.Test, error) { return db.Tests(ctx, id) }) // the counts still tell
	}
	if len(tests) == 0 {
		return nil
	}
	for i, test := range tests {
		tests[i] = slimTest(test)
	}
	return []jobs.Event{jobs.NewEvent(resultEvent, tests)}
}

// slimEvent leaves out the bulk that only the report shows.
func slimEvent(e runlog.Event) runlog.Event {
	if e.Test != nil {
		e.Test = new(slimTest(*e.Test))
	}
	if e.Step != nil {
		e.Step = &slimSteps(*e.Step)[0]
	}
	return e
}

func slimTest(t results.Test) results.Test {
	t.Steps, t.Earlier = slimSteps(t.Steps...), slices.Clone(t.Earlier)
	for i, attempt := range t.Earlier {
		t.Earlier[i].Steps = slimSteps(attempt.Steps...)
	}
	return t
}

func slimSteps(steps ...results.Step) []results.Step {
	slim := make([]results.Step, len(steps))
	for i, s := range steps {
		s.Plan, s.Exchange, s.Notes, s.Problems, s.Heals = nil, nil, nil, nil, slimHeals(s.Heals)
		slim[i] = s
	}
	return slim
}

func slimHeals(heals []results.Heal) []results.Heal {
	heals = slices.Clone(heals)
	for i := range heals {
		heals[i].Before, heals[i].After = nil, nil
	}
	return heals
}
