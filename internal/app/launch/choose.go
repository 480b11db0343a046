package launch

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/codegen"
	"github.com/openqa-go/openqa/internal/compile/gomodule"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/run/selection"
)

// A choice is what a run is to run.
type choice struct {
	packages []*goPackage   // those that go builds; sorted
	direct   []*goPackage   // the parts of packages that are data, and run in this process; sorted
	list     selection.List // the specs that are not wanted whole
	urls     []string       // the `url` of each wanted spec
}

// A goPackage is a package with tests to run.
type goPackage struct {
	dir        string // as `go test` takes it in the project's root
	importPath string
	folder     int
	expected   []results.Test // its generated tests that must report; Status is set on those to be skipped
	funcs      []string       // its test functions that are wanted
	written    []goFunc       // its hand-written functions, wanted or not
	partial    bool           // some hand-written function is not wanted

	specs []dataSpec      // in a part that is data
	said  *packageVerdict // likewise
}

func (c *choice) expected() (tests []results.Test) {
	for _, pkg := range slices.Concat(c.direct, c.packages) {
		tests = append(tests, pkg.expected...)
	}
	return tests
}

// compiledList returns the list for test binaries, which also hold the specs that are data.
func (c *choice) compiledList() selection.List {
	list := maps.Clone(c.list)
	for _, pkg := range c.direct {
		for _, spec := range pkg.specs {
			list[spec.File] = nil
		}
	}
	return list
}

// addData adds a spec of the package in dir, to be run in this process.
func (c *choice) addData(dir string, spec dataSpec, expected []results.Test) {
	i, found := slices.BinarySearchFunc(c.direct, dir, func(pkg *goPackage, dir string) int { return cmp.Compare(pkg.dir, dir) })
	if !found {
		c.direct = slices.Insert(c.direct, i, &goPackage{dir: dir, said: &packageVerdict{tests: map[string]*verdict{}}})
	}
	pkg := c.direct[i]
	pkg.specs, pkg.expected = append(pkg.specs, spec), append(pkg.expected, expected...)
}

func choose(ctx context.Context, s *settings.Settings, o Options) (*choice, error) {
	manifest, err := readManifest(s, o)
	if err != nil {
		return nil, err
	}
	written, err := findHandWritten(s.Root, manifest)
	if err != nil {
		return nil, err
	}
	c := chooser{targets: o.Targets, used: make([]bool, len(o.Targets)), specs: map[string]bool{}}
	if c.selection, err = selection.Load(s); err != nil {
		return nil, &UsageError{err}
	}
	if o.RerunOf != "" {
		if c.failures, err = failuresIn(ctx, s, o.RerunOf); err != nil {
			return nil, err
		}
	}
	rootPath, err := gomodule.ImportPath(s.Root)
	if err != nil {
		return nil, err
	}

	chosen := &choice{list: selection.List{}}
	packages := map[string]*goPackage{}
	packageAt := func(dir string) *goPackage {
		if packages[dir] == nil {
			packages[dir] = &goPackage{dir: dir, importPath: path.Join(rootPath, dir)}
		}
		return packages[dir]
	}
	for _, spec := range manifest.Specs {
		pkg, expected := packageAt(spec.Package), c.wanted(s, spec, chosen)
		if len(expected) == 0 {
			continue
		}
		if data := o.Generated.Data(spec.File); data != nil {
			chosen.addData(pkg.dir, dataSpec{data, spec.Func}, expected)
		} else {
			pkg.expected, pkg.funcs = append(pkg.expected, expected...), append(pkg.funcs, spec.Func)
		}
	}
	for dir, funcs := range written {
		if c.addFuncs(funcs, packageAt(dir)) {
			chosen.urls = append(chosen.urls, "")
		}
	}
	if i := slices.Index(c.used, false); i >= 0 {
		return nil, usageErrorf("there is no test at %s", o.Targets[i])
	}
	all := slices.SortedFunc(maps.Values(packages), func(a, b *goPackage) int { return cmp.Compare(a.dir, b.dir) })
	assignFolders(all)
	chosen.packages = slices.DeleteFunc(all, func(pkg *goPackage) bool { return len(pkg.funcs) == 0 })
	if len(chosen.packages)+len(chosen.direct) == 0 && !c.matched { // there may be more shards than tests
		return nil, noTests(s, o)
	}
	return chosen, nil
}

// readManifest refuses a manifest that lacks a wanted spec, since a run without
// that spec could pass. A project of hand-written tests needs no manifest.
func readManifest(s *settings.Settings, o Options) (*codegen.Manifest, error) {
	manifest, err := codegen.ReadManifest(s.OutputDir)
	if errors.Is(err, fs.ErrNotExist) {
		manifest = &codegen.Manifest{}
	} else if err != nil {
		return nil, &UsageError{err}
	}
	unlisted, err := selection.Ungenerated(s)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if wanted := Narrow(o.Targets, unlisted); wanted != nil {
		return nil, usageErrorf("%s has not been generated: run `openqa generate` first, or use `openqa run`", wanted[0].Path)
	}
	return manifest, nil
}

func noTests(s *settings.Settings, o Options) error {
	var filters []string
	for _, t := range o.Targets {
		filters = append(filters, t.String())
	}
	if s.Tags != "" {
		filters = append(filters, "--tags "+s.Tags)
	}
	if s.Grep != "" {
		filters = append(filters, "--grep "+s.Grep)
	}
	if o.RerunOf != "" {
		filters = append(filters, "--failed")
	}
	if filters == nil {
		return usageErrorf("there are no tests: write a *.spec.yaml file, or start with `openqa init`")
	}
	return usageErrorf("no test matches %s", strings.Join(filters, ", "))
}

type chooser struct {
	selection *selection.Selection
	targets   []Target
	used      []bool              // for each target, whether it has named a test
	specs     map[string]bool     // the files of the manifest
	failures  map[string][]string // names by file; nil unless only failures are wanted
	matched   bool                // a test is wanted, if perhaps of another shard
}

// targeted reports whether a target that covers file also satisfies holds.
func (c *chooser) targeted(file string, holds func(Target) bool) bool {
	found := len(c.targets) == 0
	for i, t := range c.targets {
		if t.covers(file) && holds(t) {
			c.used[i], found = true, true
		}
	}
	return found
}

// wanted returns the tests of spec that must report, and notes it in the list and the urls of chosen.
func (c *chooser) wanted(s *settings.Settings, spec codegen.ManifestSpec, chosen *choice) (tests []results.Test) {
	base := results.Test{File: spec.File, Spec: spec.Name, Package: path.Clean(spec.Package)}
	c.specs[spec.File] = true
	failed, anyFailed := c.failures[spec.File]
	if spec.Error != "" {
		if !c.targeted(spec.File, func(Target) bool { return true }) || c.failures != nil && !anyFailed {
			chosen.list[spec.File] = nil
			return nil
		}
		base.Name, base.Error = cmp.Or(spec.Name, spec.File), spec.Error
		return []results.Test{base}
	}

	// A failure under a name that is gone was the whole spec's, or its test has been renamed.
	wholeFailed := slices.ContainsFunc(failed, func(name string) bool { return !hasTest(s, spec, name) })
	var names []string
	whole := true
	for _, test := range spec.Tests {
		for project, row := range test.Runs(s.ProjectNames()) {
			name := results.InProject(row.Name, project)
			asked := c.targeted(spec.File, func(t Target) bool {
				return (t.Line == 0 || test.Line <= t.Line && t.Line <= test.EndLine) && (t.Name == "" || t.Name == test.Name || t.Name == row.Name || t.Name == name)
			}) && (c.failures == nil || wholeFailed || slices.Contains(failed, name))
			if whole = whole && asked; asked {
				names = append(names, name)
			}
			// An `only` has all other tests skipped, so a frozen run must meet it, and refuse it.
			refused := test.Only && s.Frozen
			serial := *cmp.Or(s.Override.Serial, test.Serial, s.In(project).Config.Serial, new(false))
			candidate := selection.Test{File: spec.File, Spec: spec.Name, Name: row.Name, Project: project, Line: test.Line, Tags: test.Tags, Serial: serial}
			c.matched = c.matched || asked && c.selection.Matches(candidate)
			if refused || asked && c.selection.Has(candidate) {
				expected := base
				expected.Name, expected.Project, expected.Line, expected.Tags = name, project, test.Line, test.Tags
				if expected.SkipReason = cmp.Or(test.Skip, row.Skip); expected.SkipReason != "" {
					expected.Status = results.Skipped
				}
				tests = append(tests, expected)
			}
		}
	}
	if !whole {
		chosen.list[spec.File] = names
	}
	if len(tests) > 0 {
		chosen.urls = append(chosen.urls, spec.URL)
	}
	return tests
}

// hasTest reports whether a result of this name can come from spec, under any project.
func hasTest(s *settings.Settings, spec codegen.ManifestSpec, name string) bool {
	all := *s
	all.Chosen = nil
	for _, test := range spec.Tests {
		for project, row := range test.Runs(all.ProjectNames()) {
			if results.InProject(row.Name, project) == name {
				return true
			}
		}
	}
	return false
}

func (c *chooser) addFuncs(funcs []goFunc, pkg *goPackage) (wanted bool) {
	pkg.written = funcs
	for _, f := range funcs {
		if c.targeted(f.file, func(t Target) bool {
			return (t.Line == 0 || f.line <= t.Line && t.Line <= f.endLine) && (t.Name == "" || funcOf(t.Name) == f.name)
		}) && (c.failures == nil || c.mayHaveFailed(f, funcs)) {
			pkg.funcs, wanted = append(pkg.funcs, f.name), true
		} else {
			pkg.partial = true
		}
	}
	return wanted
}

// mayHaveFailed reports whether a failure in f's folder is named after f, or
// after none of its siblings, as a godog scenario is.
func (c *chooser) mayHaveFailed(f goFunc, siblings []goFunc) bool {
	for file, names := range c.failures {
		if (Target{Path: path.Dir(f.file)}).covers(file) && !c.specs[file] && slices.ContainsFunc(names, func(name string) bool {
			return funcOf(name) == f.name || !slices.ContainsFunc(siblings, func(other goFunc) bool { return other.name == funcOf(name) })
		}) {
			return true
		}
	}
	return false
}

// funcOf returns the function of a test, given its name as testing.T has it.
func funcOf(goTest string) string {
	name, _, _ := strings.Cut(goTest, "/")
	return name
}
