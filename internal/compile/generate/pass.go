package generate

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/openqa-go/openqa/codegen"
	"github.com/openqa-go/openqa/internal/compile/gomodule"
	"github.com/openqa-go/openqa/internal/compile/scaffold"
	"github.com/openqa-go/openqa/internal/compile/specfiles"
	"github.com/openqa-go/openqa/internal/core/specpaths"
	"github.com/openqa-go/openqa/yamlspec"
)

// A pass looks at the project once, and updates the output folder.
type pass struct {
	*generator
	jobs   []*job // sorted by file
	result Result

	project    *specfiles.Project
	sharedHash string

	packages map[string]goPackage // by folder; nil until reachesGo needs it

	verdicts, nearest sync.Map // the grammar's answers so far
}

// A job is one spec in a pass.
type job struct {
	*unit
	file, output string // from the root
	src          []byte
	selected     bool
	wanted       bool // it is selected, has an output already, or is marked `only`

	// What became of its output.
	written bool // with Check, it would have been
	blocked bool // a file that is not ours has its name
}

func (p *pass) run(ctx context.Context) error {
	if err := p.list(); err != nil {
		return err
	}
	readAll := func() error { return each(ctx, p.jobs, func(j *job) error { p.read(j); return nil }) }
	if err := untilStopped(ctx, readAll); err != nil {
		return err
	}
	p.forgetChecks()
	specRemoved := p.remember()
	if len(p.jobs) > 0 && !p.opts.Check {
		consequences := gomodule.Consequences(p.settings.Root)
		if err := scaffold.Refresh(ctx, p.settings.Root); err != nil && (!errors.Is(err, exec.ErrNotFound) || !p.opts.ForRun) {
			return err
		}
		p.result.Joined = consequences()
	}
	for _, j := range p.jobs {
		// The test that has the others skipped must be there to run, or to be refused.
		j.wanted = j.wanted || j.HasOnly
		if j.volatile && !j.checked && j.wanted {
			if err := p.check(ctx, j); err != nil {
				return err
			}
		}
	}
	if err := p.write(ctx); err != nil {
		return err
	}
	p.reconcile(specRemoved)
	return ctx.Err()
}

// list finds the specs and their places, and reads the shared files.
func (p *pass) list() error {
	project, err := specfiles.Open(p.settings)
	if err != nil {
		return err
	}
	p.result.Specs, err = project.Select(p.settings, p.opts.Paths)
	p.project, p.dirs, p.result.Diagnostics = project, project.Dirs, project.Problems
	if missing, ok := errors.AsType[*specpaths.PathError](err); err != nil && (!ok || !missing.NoMatch || !p.watching) {
		return err
	}
	places := codegen.Places(project.Specs, p.testsDir)
	for _, file := range project.Specs {
		_, selected := slices.BinarySearch(p.result.Specs, file)
		p.jobs = append(p.jobs, &job{
			unit: &unit{Key: unitKey{Place: places[file]}},
			file: file, output: path.Join(p.outputDir, places[file].Output), selected: selected,
		})
	}
	for _, file := range slices.Sorted(maps.Keys(project.SharedSources)) {
		p.sharedHash = yamlspec.Hash([]byte(p.sharedHash + file + yamlspec.Hash(project.SharedSources[file])))
	}
	return nil
}

// read gives j the unit of an earlier pass if that still holds, and otherwise
// parses its file.
func (p *pass) read(j *job) {
	if j.wanted = j.selected; !j.wanted {
		_, err := os.Lstat(p.path(j.output))
		j.wanted = err == nil
	}
	var problem yamlspec.Diagnostics
	if j.src, problem = p.project.Read(j.file); problem != nil {
		p.adopt(j, &yamlspec.Spec{File: j.file}, problem)
		return
	}
	j.Key.Source, j.Key.Shared = yamlspec.Hash(j.src), p.sharedHash
	if known := p.units[j.file]; known != nil && known.Key == j.Key && p.project.Unchanged(known.DataFiles) {
		j.unit = known
		return
	}
	spec, diagnostics := p.project.Parse(j.file, j.src)
	p.adopt(j, spec, diagnostics)
}

// adopt fills j's unit from the result of a parse.
func (p *pass) adopt(j *job, spec *yamlspec.Spec, diagnostics yamlspec.Diagnostics) {
	diagnostics = append(diagnostics, p.checkTools(j, spec)...)
	j.DataFiles = spec.DataFiles
	j.Diagnostics, j.input = diagnostics, p.inputOf(j, spec, diagnostics)
	if j.input.Error != "" {
		j.volatile = slices.ContainsFunc(diagnostics, func(d yamlspec.Diagnostic) bool { return d.Syntax })
		j.HasOnly, j.HasGo, j.Imports, j.Tests, j.Refused = false, false, nil, 0, nil
		return
	}
	j.HasOnly = codegen.HasOnly(spec)
	for _, t := range spec.Tests {
		j.Tests += max(len(t.Data), 1)
	}
	j.HasGo, j.Imports = len(spec.FixtureFiles) > 0, nil
	for _, file := range spec.FixtureFiles {
		j.Imports = append(j.Imports, path.Dir(file.Path))
	}
	for step := range spec.AllSteps() {
		j.HasGo = j.HasGo || step.Kind == yamlspec.Go
	}
	j.volatile = j.volatile || j.HasGo
	steps := scopes(spec)
	j.Outline = outline(j.file, steps)
	if !p.hasModel() {
		j.Refused = p.refusedSteps(j.file, steps)
	}
}

func (p *pass) inputOf(j *job, spec *yamlspec.Spec, diagnostics yamlspec.Diagnostics) *codegen.Input {
	var lines []string
	for _, d := range diagnostics {
		if !d.Warning {
			lines = append(lines, d.Error())
		}
	}
	return &codegen.Input{Spec: spec, OutputDir: p.outputDir, Place: j.Key.Place, Error: strings.Join(lines, "\n")}
}

// remember keeps the jobs' units for the next pass, and reports whether a spec
// that was known has gone.
func (p *pass) remember() (specRemoved bool) {
	units := make(map[string]*unit, len(p.jobs))
	for _, j := range p.jobs {
		units[j.file] = j.unit
	}
	for file := range p.units {
		specRemoved = specRemoved || units[file] == nil
	}
	p.unsaved = p.unsaved || !maps.Equal(units, p.units)
	p.units = units
	return specRemoved
}

// report completes the Result. before holds the units of the previous pass.
func (p *pass) report(before map[string]*unit) Result {
	r := p.result
	r.pass, p.packages = p, nil // repairs and removals have changed them
	for _, j := range p.jobs {
		if j.blocked {
			r.Diagnostics = append(r.Diagnostics, yamlspec.Diagnostic{
				Pos:     yamlspec.Pos{File: j.file},
				Message: fmt.Sprintf("its tests belong in %s, but that file was not written by openqa: move it away", j.output),
			})
		}
		if j.HasOnly {
			r.Diagnostics = append(r.Diagnostics, yamlspec.Diagnostic{
				Pos: yamlspec.Pos{File: j.file}, Warning: true,
				Message: "a test here is marked only, so the project's other tests are skipped",
			})
		}
		if !j.selected {
			continue
		}
		r.Tests += j.Tests
		r.Diagnostics = append(r.Diagnostics, j.Diagnostics...)
		was := before[j.file]
		if !p.watching || was != j.unit || j.written {
			r.Changed = append(r.Changed, j.file)
		}
		if p.watching && was != nil && was.Diagnostics.HasErrors() && !j.Diagnostics.HasErrors() {
			r.Recovered = append(r.Recovered, j.file)
		}
	}
	for _, pending := range p.pendingRepairs() {
		r.Repairs = append(r.Repairs, pending.Repair)
		if p.opts.Check {
			r.Stale = append(r.Stale, pending.Pos.File)
		}
	}
	r.Stale, r.Diagnostics, r.Unplanned = sorted(r.Stale), r.Diagnostics.Sorted(), p.unplanned()
	return r
}
