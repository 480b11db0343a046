package dashboard

import (
	"context"
	"errors"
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
)

// perform is the jobs.Work of an order.
func (o order) perform(ctx context.Context, job *jobs.Job) (jobs.Status, error) {
	f := &feed{job: job, redact: secret.Of(o.settings).Text}
	work := o.run
	switch o.kind() {
	case kindExplore:
		work = o.explore
	case kindWrite:
		work = o.write
	}
	status, err := work(ctx, f)
	if err != nil {
		err = errors.New(f.redact(err.Error()))
	}
	return status, err
}

// run does what `openqa run` does.
func (o order) run(ctx context.Context, f *feed) (jobs.Status, error) {
	f.activity("Generating the tests")
	generated, err := generate.Run(ctx, o.settings, generate.Options{Paths: o.specPaths})
	if err != nil {
		return jobs.Errored, err
	}
	for _, d := range append(generated.Diagnostics, generated.Unplanned...) {
		f.notice(d.Error())
	}
	run, err := launch.Run(ctx, o.settings, launch.Options{
		ID: f.job.Summary().ID, Targets: o.targets, Failed: o.RerunOf != "", FailedIn: o.RerunOf,
		OnStart: f.start, OnEvent: f.progress, OnNotice: f.notice,
	})
	if run == nil {
		return jobs.Errored, err
	}
	f.result(run) // which holds err too
	status := statusOf(run.Interrupted, len(run.Errors) > 0, run.Counts())
	if status == jobs.Passed && generated.Failed() { // as the command's exit code says
		return jobs.Failed, generated.Diagnostics.Err()
	}
	return status, nil
}

// statusOf returns the verdict on a run that has a report.
func statusOf(interrupted, hasErrors bool, n results.Counts) jobs.Status {
	switch {
	case interrupted:
		return jobs.Cancelled
	case hasErrors || n.Failed > 0:
		return jobs.Failed
	}
	return jobs.Passed
}

func (o order) authorOptions(f *feed) author.Options {
	return author.Options{Options: explore.Options{URL: o.URL, OnEvent: f.explored}, OnRun: f.trial, OnTest: f.verified}
}

// explore does what `openqa run URL` does.
func (o order) explore(ctx context.Context, f *feed) (jobs.Status, error) {
	app, err := appserver.Start(ctx, o.settings) // once for both parts
	if err != nil {
		return jobs.Errored, err
	}
	defer app.Stop()
	found, err := author.Generate(ctx, o.settings, o.authorOptions(f))
	if err != nil {
		return jobs.Errored, err
	}
	for _, file := range found.Files {
		if file.Edited || file.Source != "" {
			o.targets = append(o.targets, launch.Target{Path: file.Path})
			o.specPaths = append(o.specPaths, filepath.Join(o.settings.Root, file.Path))
		}
	}
	vars := maps.Clone(o.settings.Vars)
	vars["BASE_URL"] = found.BaseURL
	if o.settings, err = settings.Load(o.settings.Root, vars); err != nil {
		return jobs.Errored, err
	}
	return o.run(ctx, f)
}

// write does what `openqa write` does, short of saving.
func (o order) write(ctx context.Context, f *feed) (jobs.Status, error) {
	options := o.authorOptions(f)
	options.DryRun = true
	written, err := author.Write(ctx, o.settings, o.Scenario, options)
	if errors.Is(err, author.ErrNothingKept) && ctx.Err() == nil {
		return jobs.Failed, err
	} else if err != nil {
		return jobs.Errored, err
	}
	for _, file := range written.Files {
		f.job.Emit(jobs.NewEvent(draftEvent, draft{Path: file.Path, Text: file.Source}))
	}
	f.job.Update(func(s *jobs.Summary) { s.Usage = written.Usage })
	return jobs.Passed, nil
}
