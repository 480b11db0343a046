// Package jobs runs work one piece at a time, and keeps a log of each piece
// that any number of watchers can replay and follow.
package jobs

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"
)

// kept is how many ended jobs stay in memory.
const kept = 50

// The reasons for which Add refuses a job.
var (
	ErrFull   = errors.New("the queue is full: wait for a run to end, or cancel one")
	ErrClosed = errors.New("the dashboard is stopping")
)

// Work does a job, and returns how it ended. It stops soon after ctx ends.
type Work func(ctx context.Context, job *Job) (Status, error)

// A Queue runs its jobs in order. It is safe for concurrent use.
type Queue struct {
	bound  int
	worker sync.WaitGroup

	mu      sync.Mutex
	all     []*Job // oldest first
	waiting []*Job
	busy    bool
	closed  bool
}

// NewQueue returns a queue in which bound jobs can wait behind the running one.
func NewQueue(bound int) *Queue { return &Queue{bound: bound} }

// Add queues work. Of summary, it sets Status and Started.
func (q *Queue) Add(summary Summary, work Work) (*Job, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	switch {
	case q.closed:
		return nil, ErrClosed
	case q.busy && len(q.waiting) >= q.bound:
		return nil, ErrFull
	}
	job := &Job{work: work, summary: summary, changed: make(chan struct{}), done: make(chan struct{})}
	job.ctx, job.cancel = context.WithCancel(context.Background())
	job.Update(func(s *Summary) { s.Status, s.Started = Queued, time.Now() })
	if len(q.all) > kept+q.bound {
		if i := slices.IndexFunc(q.all, func(j *Job) bool { return j.Summary().Status.Ended() }); i >= 0 {
			q.all = slices.Delete(q.all, i, i+1)
		}
	}
	q.all = append(q.all, job)
	if q.busy {
		q.waiting = append(q.waiting, job)
		return job, nil
	}
	q.busy = true
	q.worker.Go(func() {
		for next := job; next != nil; {
			status, err := perform(next)
			next = q.advance(next, status, err)
		}
	})
	return job, nil
}

func perform(job *Job) (status Status, err error) {
	defer func() {
		if cause := recover(); cause != nil { // one job must not take the others with it
			status, err = Errored, fmt.Errorf("internal error: %v", cause)
		}
	}()
	job.Update(func(s *Summary) { s.Status, s.Started = Running, time.Now() })
	status, err = job.work(job.ctx, job)
	if job.ctx.Err() != nil && status == Errored {
		return Cancelled, nil
	}
	return status, err
}

// advance ends a job and returns the next, as one step, so that whoever sees
// the end also finds room in the queue.
func (q *Queue) advance(job *Job, status Status, err error) (next *Job) {
	q.mu.Lock()
	defer q.mu.Unlock()
	job.end(status, err)
	if q.busy = len(q.waiting) > 0; q.busy {
		next, q.waiting = q.waiting[0], q.waiting[1:]
	}
	return next
}

// Find returns the job called id, or nil.
func (q *Queue) Find(id string) *Job {
	q.mu.Lock()
	defer q.mu.Unlock()
	if i := slices.IndexFunc(q.all, func(j *Job) bool { return j.Summary().ID == id }); i >= 0 {
		return q.all[i]
	}
	return nil
}

// List returns the jobs that are in memory, the newest first.
func (q *Queue) List() []Summary {
	q.mu.Lock()
	defer q.mu.Unlock()
	list := make([]Summary, 0, len(q.all))
	for _, job := range slices.Backward(q.all) {
		list = append(list, job.Summary())
	}
	return list
}

// Cancel ends a job that waits, and tells one that runs to stop.
func (q *Queue) Cancel(job *Job) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if i := slices.Index(q.waiting, job); i >= 0 {
		q.waiting = slices.Delete(q.waiting, i, i+1)
		job.end(Cancelled, nil)
	}
	job.cancel()
}

// Close cancels every job, and returns when all have ended.
func (q *Queue) Close() {
	q.mu.Lock()
	q.closed = true
	for _, job := range q.waiting {
		job.end(Cancelled, nil)
	}
	q.waiting = nil
	for _, job := range q.all {
		job.cancel()
	}
	q.mu.Unlock()
	q.worker.Wait()
}
