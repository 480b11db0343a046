package dashboard

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/openqa-go/openqa/internal/appserver"
	"github.com/openqa-go/openqa/internal/author"
	"github.com/openqa-go/openqa/internal/dashboard/jobs"
	"github.com/openqa-go/openqa/internal/execute"
	"github.com/openqa-go/openqa/internal/explore"
	"github.com/openqa-go/openqa/internal/generate"
	"github.com/openqa-go/openqa/internal/results"
	"github.com/openqa-go/openqa/internal/secret"
)

// perform is the jobs.Work of an order.
func (o order) perform(ctx context.Context, job *jobs.Job) (jobs.Status, error) {
	f := &feed{job: job, redact: secret.New(o.settings.Secrets()).Text}
	work := o.run
	if o.kind() != kindRun {
		work = o.author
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
	run, err := execute.Run(ctx, o.settings, execute.Options{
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

// author does what `openqa run URL` does, or tries a scenario.
func (o order) author(ctx context.Context, f *feed) (jobs.Status, error) {
	f.activity("Opening the app")
	app, err := appserver.Start(ctx, o.settings)
	if err != nil {
		return jobs.Errored, err
	}
	defer app.Stop()
	options := author.Options{Options: explore.Options{URL: o.URL, OnEvent: f.explored}, OnRun: f.trial, OnTest: f.verified}
	if o.kind() == kindWrite {
		return o.write(ctx, f, options)
	}
	found, err := author.Generate(ctx, o.settings, options)
	if err != nil {
		return jobs.Errored, err
	}
	for _, file := range found.Files {
		f.notice("Spec: " + file.Path)
		o.targets = append(o.targets, execute.Target{Path: file.Path})
		o.specPaths = append(o.specPaths, filepath.Join(o.settings.Root, file.Path))
	}
	if len(o.targets) == 0 {
		return jobs.Errored, errors.New("no flow that makes a reliable test was found at this URL")
	}
	return o.run(ctx, f)
}

func (o order) write(ctx context.Context, f *feed, options author.Options) (jobs.Status, error) {
	written, err := author.Write(ctx, o.settings, o.Scenario, options)
	if err != nil {
		return jobs.Errored, err
	}
	if len(written.Files) == 0 {
		return jobs.Failed, errors.New("the scenario could not be made into a test that passes")
	}
	f.job.Emit(jobs.NewEvent(draftEvent, draft{Path: written.Files[0].Path, Text: written.Files[0].Source}))
	return jobs.Passed, nil
}
