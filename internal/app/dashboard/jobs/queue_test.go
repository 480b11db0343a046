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
	job, err := q.Add(Summary{ID: id}, work)
	if err != nil {
		t.Fatal(err)
	}
	return job
}

func untilCancelled(ctx context.Context, _ *Job) (Status, error) {
	<-ctx.Done()
	return Errored, ctx.Err()
}

func TestJobsRunInOrderAndSurviveAPanic(t *testing.T) {
	q := NewQueue(3)
	defer q.Close()
	var order []string
	note := func(_ context.Context, job *Job) (Status, error) {
		order = append(order, job.Summary().ID)
		return Passed, nil
	}
	first := add(t, q, "first", untilCancelled)
	add(t, q, "a", note)
	broken := add(t, q, "broken", func(context.Context, *Job) (Status, error) { panic("oops") })
	last := add(t, q, "b", note)
	if _, err := q.Add(Summary{}, note); !errors.Is(err, ErrFull) {
		t.Errorf("one too many: %v", err)
	}
	q.Cancel(first)
	<-last.Done()
	if !slices.Equal(order, []string{"a", "b"}) || first.Summary().Status != Cancelled || broken.Summary().Status != Errored {
		t.Errorf("ran %v, and ended with %+v", order, q.List())
	}
}

func TestCloseCancelsEverything(t *testing.T) {
	q := NewQueue(1)
	all := []*Job{add(t, q, "running", untilCancelled), add(t, q, "waiting", nil)}
	q.Close()
	for _, job := range all {
		if events, last, _ := job.Since(0); !last || events[len(events)-1].Type != EndEvent || job.Summary().Status != Cancelled {
			t.Errorf("%+v has the events %s", job.Summary(), events)
		}
	}
	if _, err := q.Add(Summary{}, nil); !errors.Is(err, ErrClosed) {
		t.Errorf("after Close: %v", err)
	}
}

func TestOldJobsAreForgotten(t *testing.T) {
	q := NewQueue(0)
	defer q.Close()
	for i := range 2 * kept {
		<-add(t, q, strconv.Itoa(i), func(context.Context, *Job) (Status, error) { return Passed, nil }).Done()
	}
	if len(q.List()) > kept+1 || q.Find("0") != nil || q.Find(strconv.Itoa(2*kept-1)) == nil {
		t.Errorf("%d jobs are kept", len(q.List()))
	}
}
