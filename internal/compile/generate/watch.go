package generate

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/core/specpaths"
	"github.com/openqa-go/openqa/yamlspec"
)

// Watch generates, and again whenever a spec, a shared file, a data file, Go
// code or the settings change, until ctx ends; it then returns nil.
//
// load gives the settings in place of s when their files change. report
// is called after the first pass and after each one that changed something or
// failed; changes that come while it runs make one further pass. The error that
// report gets leaves the outputs as they were, and does not end the watch.
func Watch(ctx context.Context, s *settings.Settings, load func() (*settings.Settings, error), opts Options,
	report func(*settings.Settings, Result, error),
) error {
	files, err := specpaths.Find(s)
	if err != nil {
		return err
	}
	if _, err := files.Select(s, opts.Paths); err != nil {
		if missing, ok := errors.AsType[*specpaths.PathError](err); !ok || !missing.NoMatch {
			return err
		}
	}
	w := &watcher{load: load, report: report, mustReport: true}
	if err := w.start(s, opts); err != nil {
		return err
	}
	defer func() { w.close() }()
	w.dirs = files.Dirs
	job := watchJob{Dirs: w.watched(), Matters: w.matters, Pass: func() []string {
		w.pass(ctx)
		return w.watched()
	}}
	if opts.ForRun {
		job.Quiet = runDebounce
	}
	return watchFolders(ctx, job)
}

type watcher struct {
	*generator
	load   func() (*settings.Settings, error)
	report func(*settings.Settings, Result, error)

	last            Result
	mustReport      bool // the last pass failed, or there was none with these settings
	settingsChanged bool
}

func (w *watcher) start(s *settings.Settings, opts Options) error {
	g, err := newGenerator(s, opts)
	if err != nil {
		return err
	}
	if w.generator != nil {
		w.close()
	}
	g.watching, w.generator, w.mustReport = true, g, true
	return nil
}

func (w *watcher) pass(ctx context.Context) {
	result, err := w.update(ctx)
	if ctx.Err() != nil {
		return
	}
	if w.mustReport && err == nil {
		result.Changed = result.Specs
	}
	if w.mustReport || err != nil || len(result.Changed)+len(result.Written)+len(result.Removed) > 0 ||
		!slices.Equal(result.Diagnostics, w.last.Diagnostics) {
		w.report(w.settings, result, err)
	}
	w.last, w.mustReport = result, err != nil
}

func (w *watcher) update(ctx context.Context) (Result, error) {
	if w.settingsChanged {
		s, err := w.load()
		if err == nil && !reflect.DeepEqual(s, w.settings) {
			err = w.start(s, w.opts)
		}
		if err != nil {
			return Result{}, err
		}
		w.settingsChanged = false
	}
	return w.generate(ctx)
}

// watched returns the folders whose files the outputs depend on.
func (w *watcher) watched() []string {
	dirs := append(slices.Clone(w.dirs), w.settings.Root, filepath.Join(w.settings.Root, ".openqa"))
	for _, u := range w.units {
		for file := range u.DataFiles {
			dirs = append(dirs, filepath.Dir(w.path(file)))
		}
		if u.volatile {
			for _, file := range u.input.Spec.FixtureFiles {
				dirs = append(dirs, filepath.Dir(w.path(file.Path)))
			}
		}
	}
	return dirs
}

func (w *watcher) isDataFile(path string) bool {
	for _, u := range w.units {
		for file := range u.DataFiles {
			if w.path(file) == path {
				return true
			}
		}
	}
	return false
}

// matters reports whether a change to path calls for a pass, and notes what
// that pass must look at afresh.
func (w *watcher) matters(path string) bool {
	switch name := filepath.Base(path); {
	case specpaths.IsScratch(name):
		return false
	case name == "openqa.yaml" || name == ".env":
		w.settingsChanged = true
		return true
	case name == "go.mod" || strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go"):
		w.goChanged = true
		return true
	case yamlspec.IsSpec(name) || yamlspec.IsShared(name) || w.isDataFile(path):
		return true
	case path == w.settings.OutputDir || path == w.settings.ReportDir || filepath.Base(filepath.Dir(path)) == ".openqa":
		return false
	}
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
