// Package jobs runs work one piece at a time, and keeps a log of each piece
// that any number of watchers can replay and follow.
package jobs

import (
	"context"
	"errors"
	"slices"
	"sync"
)

// kept is how many ended jobs stay in memory, for watchers that lag behind.
const kept = 10

// The reasons for which Add refuses a job.
var (
	ErrFull   = errors.New("the queue is full: wait for a run to end, or cancel one")
	ErrClosed = errors.New("the dashboard is stopping")
)

// Work does a job, and returns its last event. It stops soon after ctx ends.
// If the job is cancelled while it waits, ctx has ended from the start.
type Work func(ctx context.Context) Event

// A Queue runs its jobs in order. It is safe for concurrent use.
type Queue struct {
	bound  int
	worker sync.WaitGroup

	mu     sync.Mutex
	open   []*Job // the running one, and then those that wait
	ended  []*Job
	closed bool
}

// NewQueue returns a queue in which bound jobs can wait behind the running one.
func NewQueue(bound int) *Queue { return &Queue{bound: bound} }

// Add queues the work that prepare returns, which is called only if there is room.
func (q *Queue) Add(prepare func(*Job) (id string, work Work)) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	switch {
	case q.closed:
		return ErrClosed
	case len(q.open) > q.bound:
		return ErrFull
	}
	job := &Job{changed: make(chan struct{})}
	job.ctx, job.cancel = context.WithCancel(context.Background())
	job.id, job.work = prepare(job)
	if q.open = append(q.open, job); len(q.open) == 1 {
		q.start(job)
	}
	return nil
}

// start ends job and starts the next as one step, so that whoever sees the last
// event also finds room in the queue.
func (q *Queue) start(job *Job) {
	q.worker.Go(func() {
		last := job.work(job.ctx)
		q.mu.Lock()
		defer q.mu.Unlock()
		if q.end(job, last); len(q.open) > 0 {
			q.start(q.open[0])
		}
	})
}

func (q *Queue) end(job *Job, last Event) {
	job.cancel()
	job.add(last, true)
	q.open = slices.DeleteFunc(q.open, func(other *Job) bool { return other == job })
	q.ended = append(q.ended[max(0, len(q.ended)-kept+1):], job)
}

// Find returns the job called id, or nil.
func (q *Queue) Find(id string) *Job {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, job := range slices.Concat(q.open, q.ended) {
		if job.id == id {
			return job
		}
	}
	return nil
}

// Cancel ends a job that waits, and tells one that runs to stop.
func (q *Queue) Cancel(job *Job) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if job.cancel(); slices.Index(q.open, job) > 0 {
		q.end(job, job.work(job.ctx))
	}
}

// Close cancels every job, and returns when all have ended.
func (q *Queue) Close() {
	q.mu.Lock()
	q.closed = true
	for _, job := range q.open {
		job.cancel()
	}
	q.mu.Unlock()
	q.worker.Wait()
}
