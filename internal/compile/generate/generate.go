// Package generate brings a project's output folder in line with its specs,
// once or on every change. Only what has changed is read closely and written.
package generate

import (
	"context"
	"errors"
	"maps"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/openqa-go/openqa/internal/compile/inline"
	"github.com/openqa-go/openqa/internal/compile/repair"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/model/provider"
	"github.com/openqa-go/openqa/yamlspec"
)

// Options say what to generate, and how.
type Options struct {
	// Paths are files, folders and globs, absolute or from the working folder.
	// None means every spec. Other specs are not reported on, and are written
	// only to keep an existing output up to date.
	Paths []string

	Check    bool // write nothing and ask no model; list what is out of date in Result.Stale
	Fix      bool // write repairs to the sources
	NoRepair bool // leave syntax errors as they are

	// ForRun says that the tests will be run through Result.Data. The pass then
	// asks go only if they need it, and leaves a missing go for the run to report.
	ForRun bool

	// Provider makes the repairs. Nil means the one that the settings name.
	Provider provider.Provider
}

// A Result says what a pass did. Its paths are from the project's root, with
// forward slashes, and sorted.
type Result struct {
	Specs []string // those that Paths selected
	Tests int      // how many they hold, with each row counted

	Written, Removed []string // outputs
	Stale            []string // with Check: the outputs and sources that a pass with Fix would change

	// Changed lists the Specs whose tests may behave otherwise than after the
	// previous pass of a Watch; all of them after a first pass.
	Changed []string
	// Recovered lists the Specs that had errors in that pass, and now have none.
	Recovered []string

	// Joined says what changed in the build of an app whose module the project has just joined.
	Joined []string

	Diagnostics yamlspec.Diagnostics
	Repairs     []Repair
	Usage       results.Usage // of the model, for repairs

	// Unplanned holds a warning for each step that will fail for want of a
	// model: the grammar cannot take it, and it has no recording.
	Unplanned yamlspec.Diagnostics

	pass *pass // for Data
}

// Failed reports whether a spec is invalid or holds Go that does not compile.
// The other specs were generated all the same.
func (r Result) Failed() bool { return r.Diagnostics.HasErrors() }

// A Repair is a model's accepted mending of a syntax error.
type Repair struct {
	Pos     yamlspec.Pos // of the error
	Problem string
	Diff    string
	Fixed   bool // it was written to the source
}

// Run generates the project's tests. Faults in specs are in the Result. The
// error is a *specpaths.PathError if one of Paths names no spec, and otherwise
// a fault of the machine.
func Run(ctx context.Context, s *settings.Settings, opts Options) (Result, error) {
	g, err := newGenerator(s, opts)
	if err != nil {
		return Result{}, err
	}
	result, err := g.generate(ctx)
	g.unsaved = g.unsaved && err == nil // a pass that was refused leaves nothing behind
	g.close()
	return result, err
}

// A generator holds what one pass leaves for the next.
type generator struct {
	settings  *settings.Settings
	opts      Options
	outputDir string // from the root, with forward slashes
	testsDir  string // likewise
	watching  bool

	units     map[string]*unit // by spec file
	unsaved   bool             // units differs from the cache file
	dirs      []string         // the folders that the last pass searched
	repairer  *repair.Repairer
	toolchain *inline.Toolchain // nil until a spec needs it
	goChanged bool              // what was learnt from the project's Go code no longer holds
}

func newGenerator(s *settings.Settings, opts Options) (*generator, error) {
	outputDir, outputErr := filepath.Rel(s.Root, s.OutputDir)
	testsDir, testsErr := filepath.Rel(s.Root, s.TestsDir)
	g := &generator{
		settings: s, opts: opts, outputDir: filepath.ToSlash(outputDir), testsDir: filepath.ToSlash(testsDir),
		repairer: &repair.Repairer{Settings: s, Provider: opts.Provider},
	}
	g.units = g.loadCache()
	return g, errors.Join(outputErr, testsErr)
}

// close saves the cache and stops the provider. The outputs depend on neither.
func (g *generator) close() {
	if g.unsaved && !g.opts.Check {
		_ = g.saveCache()
	}
	_ = g.repairer.Close()
}

// generate makes a pass, and another whenever Fix has rewritten a source: one
// repair can uncover the next.
func (g *generator) generate(ctx context.Context) (Result, error) {
	g.repairer.Usage = results.Usage{}
	before := maps.Clone(g.units)
	var fixed []Repair
	var written, removed []string
	for {
		if g.goChanged {
			g.toolchain, g.goChanged = nil, false
			maps.DeleteFunc(g.units, func(_ string, u *unit) bool { return u.volatile })
		}
		p := &pass{generator: g}
		if err := p.run(ctx); err != nil {
			return Result{}, err
		}
		written, removed = append(written, p.result.Written...), append(removed, p.result.Removed...)
		if g.opts.Fix && !g.opts.Check {
			if done := p.fix(); len(done) > 0 {
				fixed = append(fixed, done...)
				g.goChanged = true
				continue
			}
		}
		r := p.report(before)
		r.Written, r.Removed = sorted(written), sorted(removed)
		r.Repairs, r.Usage = append(fixed, r.Repairs...), g.repairer.Usage
		return r, nil
	}
}

// path returns the absolute path of a file given from the root.
func (g *generator) path(file string) string {
	return filepath.Join(g.settings.Root, filepath.FromSlash(file))
}

func sorted(list []string) []string {
	slices.Sort(list)
	return slices.Compact(list)
}

// each calls do for every item, on all processors, in about the order given.
func each[T any](ctx context.Context, items []T, do func(T) error) error {
	queue := make(chan T, len(items))
	for _, item := range items {
		queue <- item
	}
	close(queue)
	group, ctx := errgroup.WithContext(ctx)
	for range min(runtime.GOMAXPROCS(0), len(items)) {
		group.Go(func() error {
			for item := range queue {
				if err := ctx.Err(); err != nil {
					return err
				}
				if err := do(item); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// untilStopped waits for work, which cannot be interrupted, or for the end of
// ctx. Work that is left behind must touch no file, and nothing that outlives the pass.
func untilStopped(ctx context.Context, work func() error) error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
