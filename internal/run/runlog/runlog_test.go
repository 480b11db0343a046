package runlog

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
)

func create(t *testing.T, s *settings.Settings, id string, events ...Event) *Writer {
	t.Helper()
	w, err := Create(s, id)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = w.Close() })
	for _, e := range events {
		if err := w.Write(e); err != nil {
			t.Fatal(err)
		}
	}
	return w
}

func TestUnfinishedTestsAreFailed(t *testing.T) {
	s := &settings.Settings{ReportDir: t.TempDir()}
	step := &results.Step{Status: results.Passed, Usage: results.Usage{Requests: 2}}
	create(t, s, "r",
		Event{Kind: Opened, Run: &results.Run{Frozen: true}},
		Event{Kind: Planned, Key: "c", Test: &results.Test{File: "c"}},
		Event{Kind: Started, Key: "a", Test: &results.Test{File: "a"}},
		Event{Kind: StepDone, Key: "a", Step: step},
		Event{Kind: TestDone, Key: "a", Test: &results.Test{File: "a", Status: results.Passed, Steps: []results.Step{*step}}})
	killed := create(t, s, "r",
		Event{Kind: Started, Key: "b", Test: &results.Test{File: "b"}},
		Event{Kind: StepDone, Key: "b", Step: step})
	_, _ = killed.file.WriteString(`{"kind":"done","key":"b"}` + "\n" + `{"kind":"done","key":"b","test":{"status":"passed"`)

	run, err := Collect(s, "")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, test := range run.Tests {
		got = append(got, test.File+" "+string(test.Status)+" "+test.Error)
	}
	if want := []string{"a passed ", "b failed " + NotFinished, "c failed " + NotStarted}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if run.ModelCalls != 4 || !run.Frozen || len(run.Tests[0].Steps) != 1 || len(run.Tests[1].Steps) != 1 {
		t.Errorf("got %+v", run)
	}
}

func TestCollectTakesTheLastRun(t *testing.T) {
	s := &settings.Settings{ReportDir: t.TempDir()}
	if _, err := Collect(s, ""); !errors.Is(err, ErrNoRun) {
		t.Errorf("got %v, want ErrNoRun", err)
	}
	create(t, s, "1", Event{Kind: Interrupted})
	create(t, s, "2", Event{Kind: Interrupted})
	if run, err := Collect(s, ""); err != nil || run.ID != "2" || !run.Interrupted {
		t.Errorf("got %+v, %v", run, err)
	}
	if _, err := Create(s, "../elsewhere"); err == nil {
		t.Error("an ID that leaves the report folder was accepted")
	}
}

func TestTailDeliversEachEventOnce(t *testing.T) {
	s := &settings.Settings{ReportDir: t.TempDir()}
	w := create(t, s, "r", Event{Kind: Planned, Key: "1", Test: &results.Test{}})
	_, _ = w.file.WriteString(`{"kind":"started",`)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var got []Kind
	err := Tail(ctx, s, "r", func(e Event) {
		if got = append(got, e.Kind); len(got) == 1 {
			_, _ = w.file.WriteString(`"key":"1","test":{}}` + "\n")
		} else if len(got) == 2 {
			create(t, s, "r", Event{Kind: Interrupted})
			cancel()
		}
	})
	if want := []Kind{Planned, Started, Interrupted}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func TestARefusalFailsTheRun(t *testing.T) {
	s := &settings.Settings{ReportDir: t.TempDir()}
	for range 2 {
		if err := Refuse(s, "one", "a bad tag"); err != nil {
			t.Fatal(err)
		}
	}
	if run, err := Collect(s, ""); err != nil || run.OK() || !slices.Equal(run.Errors, []string{"a bad tag"}) {
		t.Errorf("got %+v, %v", run, err)
	}
}

func TestARunOfNoTestsHasATime(t *testing.T) {
	s := &settings.Settings{ReportDir: t.TempDir()}
	w, err := Create(s, "one")
	if err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	if run, err := Collect(s, ""); err != nil || run.Started.IsZero() || run.DurationMS != 0 {
		t.Errorf("got %+v, %v", run, err)
	}
}
