package report

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/openqa-go/openqa/codegen"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/secret"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/report/history"
	"github.com/openqa-go/openqa/internal/run/runlog"
)

// Last returns the last run, whether `openqa execute`, a merge or plain
// `go test` made it, or runlog.ErrNoRun.
//
// A package that does not compile logs nothing. Lest an older or a partial
// green run stand for such a `go test`, Last compiles the generated packages,
// and fails the tests of those that are broken.
func Last(ctx context.Context, s *settings.Settings) (*results.Run, error) {
	var newest history.Run
	if db, err := OpenHistory(ctx, s); err == nil { // without one, the reports and logs tell
		newest, _ = db.Last(ctx)
		_ = db.Close()
	}
	run, finished, err := lastOnRecord(s, newest.ID)
	if finished && !run.State.Ended() && isAlive(s, run.ID) {
		return nil, errors.New("a run is going on, and will write its own reports")
	}
	if err != nil && !errors.Is(err, runlog.ErrNoRun) {
		return nil, err
	}
	if finished && !run.OK() {
		return run, nil
	}
	var passed time.Time
	if finished {
		passed = run.Started.Add(time.Duration(run.DurationMS) * time.Millisecond)
	}
	broken := unbuilt(ctx, s, passed)
	if len(broken) == 0 {
		return run, errors.Join(err, ctx.Err())
	}
	ranThen := func(t results.Test) bool {
		return slices.ContainsFunc(broken, func(b results.Test) bool { return b.Package == path.Clean(t.Package) })
	}
	if run == nil || finished || slices.ContainsFunc(run.Tests, ranThen) {
		run = &results.Run{ID: runlog.NewID(), Started: time.Now()} // the one on record is from before the breakage
	}
	for _, t := range broken {
		if _, said, _ := strings.Cut(t.Error, "\n"); !slices.Contains(run.Errors, said) {
			run.Errors = append(run.Errors, said)
		}
	}
	run.Tests = append(run.Tests, broken...)
	return run, nil
}

// lastOnRecord prefers a finished run's report to its log, which lacks what
// only go knew: build failures, data races and tests that never started.
func lastOnRecord(s *settings.Settings, newestStored string) (run *results.Run, finished bool, err error) {
	id := runlog.Last(s)
	loggedAt := lastLogged(runlog.Dir(s, id))
	latest := filepath.Join(s.ReportDir, LatestJSON)
	// A merge, or a run that never built, has a report and no log.
	for _, file := range []string{latest, filepath.Join(runlog.Dir(s, newestStored), RunJSON), filepath.Join(runlog.Dir(s, id), RunJSON)} {
		if written, ok := modTime(file); ok && !written.Before(loggedAt) {
			if run, err = Read(file); err == nil && (run.ID == id || written.After(loggedAt)) {
				return run, true, nil
			}
		}
	}
	if id == "" && err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, false, err
	}
	run, err = runlog.Collect(s, id)
	return run, false, err
}

// unbuilt returns, as failed, the manifest's tests whose packages do not
// compile. Without a manifest or go there is nothing to tell. passed is when
// the last run ended well, or zero.
func unbuilt(ctx context.Context, s *settings.Settings, passed time.Time) (failed []results.Test) {
	manifest, err := codegen.ReadManifest(s.OutputDir)
	if err != nil || len(manifest.Specs) == 0 {
		return nil
	}
	var packages []string
	for _, spec := range manifest.Specs {
		packages = append(packages, spec.Package)
	}
	slices.Sort(packages)
	packages = slices.DeleteFunc(slices.Compact(packages), func(pkg string) bool { return isDataFrom(passed, filepath.Join(s.Root, pkg)) })
	if len(packages) == 0 {
		return nil
	}
	said, redact := compile(ctx, s, packages), secret.Of(s)
	for _, spec := range manifest.Specs {
		text := said[spec.Package]
		if text == "" {
			continue
		}
		test := results.Test{
			File: spec.File, Spec: spec.Name, Package: path.Clean(spec.Package), Status: results.Failed, Steps: []results.Step{},
			Error: runlog.NotStarted + "\n" + runlog.NotBuilt + "\n" + redact.Text(text), Unfinished: results.NotBuilt,
		}
		for _, t := range spec.Tests {
			for project, row := range t.Runs(s.ProjectNames()) {
				test.Name, test.Project = results.InProject(row.Name, project), project
				if test.Line, test.Tags = t.Line, t.Tags; t.Skip == "" && row.Skip == "" {
					failed = append(failed, test)
				}
			}
		}
	}
	return failed
}

// isDataFrom reports whether the package in dir holds only specs with no Go in
// them, all generated before then. `openqa run` needs no compiler for those, so
// neither does its report.
func isDataFrom(then time.Time, dir string) bool {
	names, _ := fs.Glob(os.DirFS(dir), "*.go") // the pattern is well formed
	return len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool {
		file := filepath.Join(dir, name)
		src, _ := os.ReadFile(file)
		parsed, err := parser.ParseFile(token.NewFileSet(), file, src, parser.ImportsOnly)
		written, _ := modTime(file)
		return err != nil || !codegen.IsGenerated(src) || written.After(then) || slices.ContainsFunc(parsed.Imports, func(spec *ast.ImportSpec) bool {
			return !slices.Contains([]string{"testing", "time", settings.ModulePath + "/runtime"}, strings.Trim(spec.Path.Value, `"`))
		})
	})
}

// compile returns the compiler's words on each of packages whose tests do not
// build. It links and runs nothing, and after a `go test` all is in go's cache.
func compile(ctx context.Context, s *settings.Settings, packages []string) map[string]string {
	cmd := exec.CommandContext(ctx, "go", append([]string{"list", "-e", "-export", "-test", "-json=Dir,Error,DepsErrors", "--"}, packages...)...)
	cmd.Dir = s.Root
	out, _ := cmd.Output()
	type goError struct{ Err string }
	said := map[string]string{}
	for decoder := json.NewDecoder(bytes.NewReader(out)); ; {
		var pkg struct {
			Dir        string
			Error      *goError
			DepsErrors []*goError
		}
		if decoder.Decode(&pkg) != nil {
			return said
		}
		if pkg.Error == nil && len(pkg.DepsErrors) > 0 {
			pkg.Error = pkg.DepsErrors[0]
		}
		if rel, err := filepath.Rel(s.Root, pkg.Dir); err == nil && pkg.Error != nil {
			said["./"+filepath.ToSlash(rel)] = strings.TrimSpace(pkg.Error.Err)
		}
	}
}
