package jobs

import (
	"context"
	"encoding/json"
	"sync"
	"time"

	"github.com/openqa-go/openqa/internal/core/results"
)

// Status is where a job stands.
type Status string

// A job is Queued, then Running, and ends in one of the others.
const (
	Queued    Status = "queued"
	Running   Status = "running"
	Passed    Status = "passed"
	Failed    Status = "failed"
	Cancelled Status = "cancelled"
	Errored   Status = "error" // it reached no verdict
)

// Ended reports whether s is final.
func (s Status) Ended() bool { return s != Queued && s != Running }

// A Summary is a job, or a recorded run, at one moment.
type Summary struct {
	ID         string         `json:"id"`
	Kind       string         `json:"kind"`
	Title      string         `json:"title,omitempty"`
	Status     Status         `json:"status"`
	Activity   string         `json:"activity,omitempty"` // what it is doing now
	Started    time.Time      `json:"started"`            // while it waits, when it was queued
	DurationMS int64          `json:"durationMs"`
	BaseURL    string         `json:"baseUrl,omitempty"`
	Model      string         `json:"model,omitempty"`
	Tests      int            `json:"tests"`
	Counts     results.Counts `json:"counts"`
	Usage      results.Usage  `json:"usage"`
	Error      string         `json:"error,omitempty"`
	HasReport  bool           `json:"hasReport"`
	Webhook    string         `json:"webhook,omitempty"` // how its delivery went
}

// An Event is one entry of a job's log.
type Event struct {
	Type string
	Data []byte // one line of JSON
}

// The types of the events that hold a Summary. End is a job's last.
const (
	StatusEvent = "status"
	EndEvent    = "end"
)

// NewEvent returns an event that holds value.
func NewEvent[T any](kind string, value T) Event {
	data, err := json.Marshal(value)
	if err != nil {
		kind = "notice"
		data, _ = json.Marshal(err.Error()) // a string always encodes
	}
	return Event{kind, data}
}

// A Job is a piece of work and all that it has told so far. It is safe for
// concurrent use.
type Job struct {
	work   Work
	ctx    context.Context
	cancel context.CancelFunc

	mu      sync.Mutex
	summary Summary
	events  []Event
	changed chan struct{} // closed and replaced with each event
	done    chan struct{}
}

// Summary returns j as it stands.
func (j *Job) Summary() Summary {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.summary
}

// Done returns a channel that is closed when j has ended.
func (j *Job) Done() <-chan struct{} { return j.done }

// Emit adds e to the log.
func (j *Job) Emit(e Event) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.add(e)
}

// Update changes the summary, and logs it unless j has ended.
func (j *Job) Update(change func(*Summary)) {
	j.mu.Lock()
	defer j.mu.Unlock()
	change(&j.summary)
	if !j.summary.Status.Ended() {
		j.add(NewEvent(StatusEvent, j.summary))
	}
}

// Since returns the events after the first n, whether they are the last, and
// a channel that is closed when there are more.
func (j *Job) Since(n int) (events []Event, last bool, more <-chan struct{}) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.events[min(n, len(j.events)):], j.summary.Status.Ended(), j.changed
}

func (j *Job) add(e Event) {
	j.events = append(j.events, e)
	close(j.changed)
	j.changed = make(chan struct{})
}

func (j *Job) end(status Status, err error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.summary.Status == Running {
		j.summary.DurationMS = time.Since(j.summary.Started).Milliseconds()
	}
	j.summary.Status, j.summary.Activity = status, ""
	if err != nil {
		j.summary.Error = err.Error()
	}
	j.add(NewEvent(EndEvent, j.summary))
	j.cancel()
	close(j.done)
}
