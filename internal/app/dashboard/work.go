package dashboard

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"

	"github.com/openqa-go/openqa/internal/app/dashboard/jobs"
	"github.com/openqa-go/openqa/internal/app/launch"
	"github.com/openqa-go/openqa/internal/author/appserver"
	"github.com/openqa-go/openqa/internal/author/author"
	"github.com/openqa-go/openqa/internal/author/explore"
	"github.com/openqa-go/openqa/internal/compile/generate"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/secret"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/report/history"
	"github.com/openqa-go/openqa/internal/report/report"
	"github.com/openqa-go/openqa/internal/run/runlog"
)

// A work carries out an order. All that must last goes into its record, whose
// changes become events; only passing progress goes straight to the job.
type work struct {
	order
	record *report.Recorder
	job    *jobs.Job
}

func newWork(o order, job *jobs.Job) *work {
	w := &work{order: o, job: job, record: report.Queue(o.settings, o.kind(), o.title())}
	var told runView
	w.record.Watch(func(run history.Run, added results.Found) {
		if view := viewOf(o.settings, run); view != told {
			told = view
			job.Emit(jobs.NewEvent(statusEvent, view))
		}
		w.emit(foundEvents(added))
	})
	return w
}

func (w *work) emit(events []jobs.Event) {
	for _, e := range events {
		w.job.Emit(e)
	}
}

// perform returns the run as it ended.
func (w *work) perform(ctx context.Context) runView {
	if err := w.record.End(ctx, w.attempt(ctx)); err != nil {
		w.job.Emit(jobs.NewEvent(noticeEvent, "warning: "+err.Error()))
	}
	w.emit(resultEvents(context.WithoutCancel(ctx), w.settings, w.record.ID()))
	return viewOf(w.settings, w.record.Summary())
}

func (w *work) attempt(ctx context.Context) (err error) {
	defer func() {
		if cause := recover(); cause != nil { // one run must not take the others with it
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	w.record.Start()
	switch w.kind() {
	case results.KindExplore:
		return w.explore(ctx)
	case results.KindWrite:
		return w.write(ctx)
	default:
		return w.run(ctx)
	}
}

// run does what `openqa run` does.
func (w *work) run(ctx context.Context) error {
	w.record.Doing("Generating the tests")
	generated, err := generate.Run(ctx, w.settings, generate.Options{Paths: w.specPaths, ForRun: true})
	if err != nil {
		return err
	}
	_, err = launch.Run(ctx, w.settings, launch.Options{
		Record: w.record, Targets: w.targets, RerunOf: w.RerunOf, Generated: generated,
		OnEvent: func(e runlog.Event) { w.relay(testEvent, slimEvent(e)) },
	})
	return err
}

func (w *work) relay(kind string, e runlog.Event) {
	if e.Test != nil || e.Step != nil {
		w.job.Emit(jobs.NewEvent(kind, e))
	}
}

func (w *work) authorOptions() author.Options {
	secrets := secret.Of(w.settings)
	o := author.Options{Options: explore.Options{URL: w.URL}}
	o.OnEvent = func(e explore.Event) {
		if e.Step != nil {
			w.job.Emit(jobs.NewEvent(triedEvent, explore.Tried{Flow: secrets.Text(e.Step.Flow), Text: secrets.Text(e.Step.Text), OK: e.Step.OK}))
		}
	}
	o.OnRun = func(e runlog.Event) {
		w.record.Doing("Trying the steps")
		if e = slimEvent(e); e.Test != nil {
			e.Test.File = "" // a scratch file
		}
		if w.relay(trialEvent, e); e.Kind == runlog.TestDone && w.kind() == results.KindWrite {
			w.record.Add(results.Found{Trials: []results.Test{*e.Test}})
		}
	}
	return launch.Recorded(w.settings, w.record, o)
}

// explore does what `openqa run URL` does.
func (w *work) explore(ctx context.Context) error {
	app, err := appserver.Start(ctx, w.settings) // once for both parts
	if err != nil {
		return err
	}
	defer app.Stop()
	found, err := author.Generate(ctx, w.settings, w.authorOptions())
	if found != nil {
		w.record.Spend(found.Usage)
	}
	if err != nil {
		return err
	}
	for _, file := range found.Files {
		if file.Edited || file.Source != "" {
			w.targets = append(w.targets, launch.Target{Path: file.Path})
			w.specPaths = append(w.specPaths, filepath.Join(w.settings.Root, file.Path))
		}
	}
	vars := maps.Clone(w.settings.Vars)
	vars["BASE_URL"] = found.BaseURL
	aimed, err := settings.Load(w.settings.Root, vars)
	if err != nil {
		return err
	}
	w.settings = aimed
	return w.run(ctx)
}

// write does what `openqa write` does, short of saving.
func (w *work) write(ctx context.Context) error {
	options := w.authorOptions()
	options.DryRun = true
	written, err := author.Write(ctx, w.settings, w.Scenario, options)
	if written != nil {
		w.record.Spend(written.Usage)
	}
	if err != nil {
		return err
	}
	for _, file := range written.Files {
		w.record.Add(results.Found{Draft: &results.Draft{Path: file.Path, Text: file.Source, Recordings: file.Recordings}})
	}
	return nil
}
