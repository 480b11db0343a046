package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/openqa-go/openqa/bench/internal/measure"
	"github.com/openqa-go/openqa/internal/core/results"
)

// A tally counts test runs. An error that belongs to no test counts as a failure.
type tally struct{ tests, failures int }

func (t *tally) add(more tally) { t.tests, t.failures = t.tests+more.tests, t.failures+more.failures }

// A project is a copy of an example, which later edits to the repository do not reach.
type project struct {
	tally
	name, url, dir, openqa string
	recorded               bool // if not, its first run records, and so is not frozen
}

// An app is a project's folder in the repository, and the address that it tests.
type app struct{ folder, url string }

func copyProjects(dir, openqa string, apps []app) ([]*project, error) {
	// In one module, the projects with Go in them compile the runtime only once.
	err := measure.WriteFile(filepath.Join(dir, "go.mod"), "module openqa.test/soak\n")
	var projects []*project
	for _, app := range apps {
		if err != nil || app.url == "" {
			continue
		}
		example, name := filepath.FromSlash(app.folder), filepath.Base(app.folder)
		if _, missing := os.Stat(example); missing != nil {
			return nil, fmt.Errorf("run this from the top of the repository: %w", missing)
		}
		p := &project{name: name, url: app.url, dir: filepath.Join(dir, name), openqa: openqa}
		settings, _ := os.ReadFile(filepath.Join(example, "openqa.yaml")) // the galleries have none
		locks, _ := filepath.Glob(filepath.Join(example, "tests", "*.lock.yaml"))
		p.recorded = len(locks) > 0
		err = errors.Join(os.RemoveAll(p.dir), measure.WriteFile(filepath.Join(p.dir, "openqa.yaml"), string(settings)))
		for _, folder := range []string{"tests", "tools"} {
			if _, missing := os.Stat(filepath.Join(example, folder)); missing == nil {
				err = errors.Join(err, os.CopyFS(filepath.Join(p.dir, folder), os.DirFS(filepath.Join(example, folder))))
			}
		}
		// The tools' own tests need the repository.
		unitTests, _ := filepath.Glob(filepath.Join(p.dir, "tools", "*_test.go"))
		for _, path := range unitTests {
			err = errors.Join(err, os.Remove(path))
		}
		projects = append(projects, p)
	}
	return projects, err
}

// run runs the project once. A run that ctx cuts short does not count.
func (p *project) run(ctx context.Context) (t tally, err error) {
	reports := filepath.Join(p.dir, "reports")
	if err := os.RemoveAll(reports); err != nil {
		return t, err
	}
	cmd := measure.Command(ctx, p.dir, p.openqa, "run", fmt.Sprint("--frozen=", p.recorded), "--retries", "0", "--workers", "2", "--url", p.url)
	p.recorded = true
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	out, exit := cmd.CombinedOutput()
	if ctx.Err() != nil {
		return t, nil
	}
	var run results.Run
	data, err := os.ReadFile(filepath.Join(reports, "latest.json"))
	if err != nil || json.Unmarshal(data, &run) != nil || len(run.Tests) == 0 {
		return t, fmt.Errorf("%s left no report:\n%s", p.name, out)
	}
	t = tally{tests: len(run.Tests), failures: len(run.Errors)}
	for _, test := range run.Tests {
		if test.Status != results.Passed {
			t.failures++
		}
	}
	if t.failures == 0 && exit == nil {
		return t, nil
	}
	t.failures = max(t.failures, 1)
	log.Printf("%s", out)
	return t, os.Rename(reports, p.dir+"-"+run.ID)
}
