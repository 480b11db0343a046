package jobs

import (
	"context"
	"encoding/json"
	"sync"
)

// An Event is one entry of a job's log.
type Event struct {
	Type string
	Data []byte // one line of JSON
}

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
	id     string
	work   Work
	ctx    context.Context
	cancel context.CancelFunc

	mu      sync.Mutex
	events  []Event
	ended   bool
	changed chan struct{} // closed and replaced with each event
}

// Emit adds e to the log.
func (j *Job) Emit(e Event) { j.add(e, false) }

// Since returns the events after the first n, whether they are the last, and
// a channel that is closed when there are more.
func (j *Job) Since(n int) (events []Event, last bool, more <-chan struct{}) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.events[min(n, len(j.events)):], j.ended, j.changed
}

func (j *Job) add(e Event, last bool) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.ended {
		return
	}
	j.events, j.ended = append(j.events, e), last
	close(j.changed)
	j.changed = make(chan struct{})
}
