package jobs

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"testing"
)

func add(t *testing.T, q *Queue, id string, work Work) *Job {
	t.Helper()
	if err := q.Add(func(*Job) (string, Work) { return id, work }); err != nil {
		t.Fatal(err)
	}
	return q.Find(id)
}

// await returns the type of job's last event.
func await(job *Job) string {
	for {
		events, last, more := job.Since(0)
		if last {
			return events[len(events)-1].Type
		}
		<-more
	}
}

func untilCancelled(ctx context.Context) Event {
	<-ctx.Done()
	return Event{Type: "cancelled"}
}

func TestJobsRunInOrder(t *testing.T) {
	q := NewQueue(3)
	defer q.Close()
	var order []string
	noting := func(id string) *Job {
		return add(t, q, id, func(context.Context) Event {
			order = append(order, id)
			return Event{Type: "done"}
		})
	}
	first, _, waiting, last := add(t, q, "first", untilCancelled), noting("a"), add(t, q, "waiting", untilCancelled), noting("b")
	if err := q.Add(nil); !errors.Is(err, ErrFull) {
		t.Errorf("one too many: %v", err)
	}
	q.Cancel(waiting)
	await(waiting) // out of turn
	q.Cancel(first)
	if await(last) != "done" || await(first) != "cancelled" || !slices.Equal(order, []string{"a", "b"}) {
		t.Errorf("ran %v", order)
	}
}

func TestCloseCancelsEverything(t *testing.T) {
	q := NewQueue(1)
	all := []*Job{add(t, q, "running", untilCancelled), add(t, q, "waiting", untilCancelled)}
	q.Close()
	for _, job := range all {
		if events, last, _ := job.Since(0); !last || events[0].Type != "cancelled" {
			t.Errorf("%s has the events %s", job.id, events)
		}
	}
	if err := q.Add(nil); !errors.Is(err, ErrClosed) {
		t.Errorf("after Close: %v", err)
	}
}

func TestOldJobsAreForgotten(t *testing.T) {
	q := NewQueue(0)
	defer q.Close()
	for i := range 2 * kept {
		await(add(t, q, strconv.Itoa(i), func(context.Context) Event { return Event{} }))
	}
	if q.Find(strconv.Itoa(kept-1)) != nil || q.Find(strconv.Itoa(kept)) == nil {
		t.Errorf("%d jobs are kept", len(q.ended))
	}
}
