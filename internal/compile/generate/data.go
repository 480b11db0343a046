package generate

import (
	"cmp"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/codegen"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/source"
	"github.com/openqa-go/openqa/internal/run/recording"
	"github.com/openqa-go/openqa/internal/run/suite"
	"github.com/openqa-go/openqa/runtime/tool"
	"github.com/openqa-go/openqa/yamlspec"
)

// Data returns the value that the generated code of the spec in file declares,
// which runs with no compiler. It returns nil if the spec can reach the
// project's own Go code, or was not generated. It is not safe for concurrent use.
func (r Result) Data(file string) *suite.Spec {
	if r.pass == nil {
		return nil
	}
	p := r.pass
	i, found := slices.BinarySearchFunc(p.jobs, file, func(j *job, file string) int { return cmp.Compare(j.file, file) })
	if !found || !p.jobs[i].wanted || p.jobs[i].blocked || p.reachesGo(p.jobs[i]) {
		return nil
	}
	input := *p.parsed(p.jobs[i])
	input.Only = p.only()
	return codegen.Value(input)
}

// A goPackage says what a folder of outputs links besides the runtime.
type goPackage struct {
	imports []string // the folders of its specs' fixtureFiles, whose tools all of them can call
	ownCode bool     // a hand-written file or an import may do anything before the tests
}

// reachesGo reports whether j's tests could go otherwise without their package's Go code.
func (p *pass) reachesGo(j *job) bool {
	if p.packages == nil {
		p.packages = p.surveyPackages()
	}
	pkg := p.packages[path.Dir(j.output)]
	return j.HasGo || pkg.ownCode || len(pkg.imports) > 0 && p.mayCallOwnTool(j)
}

func (p *pass) surveyPackages() map[string]goPackage {
	packages := map[string]goPackage{}
	outputs := make(map[string]bool, len(p.jobs))
	for _, j := range p.jobs {
		dir := path.Dir(j.output)
		packages[dir], outputs[j.output] = goPackage{imports: append(packages[dir].imports, j.Imports...)}, true
	}
	for dir, pkg := range packages {
		entries, _ := os.ReadDir(p.path(dir)) // it need not exist yet
		pkg.ownCode = slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
			return strings.HasSuffix(entry.Name(), ".go") && !outputs[path.Join(dir, entry.Name())]
		}) || slices.ContainsFunc(sorted(pkg.imports), func(dir string) bool { return prepares(p.path(dir)) })
		packages[dir] = pkg
	}
	return packages
}

// mayCallOwnTool reports whether a step of j names a tool that is not built in,
// was recorded with one, or is left to a model, which may choose one.
func (p *pass) mayCallOwnTool(j *job) bool {
	input := p.parsed(j)
	if input.Error != "" {
		return false
	}
	for step := range input.Spec.AllSteps() {
		if step.Kind == yamlspec.Tool && tool.Lookup(step.Text) == nil {
			return true
		}
	}
	steps := scopes(input.Spec)
	if p.hasModel() && !p.settings.Frozen && len(p.refusedSteps(j.file, steps)) > 0 {
		return true
	}
	isOwnTool := func(op plan.Op) bool { return op.Kind == plan.Tool && tool.Lookup(op.Name) == nil }
	store := recording.Open(p.settings)
	store.Expect(outline(j.file, steps))
	for scope, list := range steps {
		seen := map[string]int{}
		for _, step := range list {
			// A lock file that cannot be read fails the test either way.
			entry, _, _ := store.Find(recording.Key{File: j.file, Scope: scope, Step: step.Text, Occurrence: seen[step.Text]})
			if seen[step.Text]++; slices.ContainsFunc(entry.Plan, isOwnTool) {
				return true
			}
		}
	}
	return false
}

// parsed returns j's input, which a unit from the cache file lacks at first.
func (p *pass) parsed(j *job) *codegen.Input {
	if j.input == nil {
		spec, diagnostics := p.project.Parse(j.file, j.src)
		j.input = p.inputOf(j, spec, diagnostics)
	}
	return j.input
}

// only names the first spec that marks a test `only`, or is "".
func (p *pass) only() string {
	if i := slices.IndexFunc(p.jobs, func(j *job) bool { return j.HasOnly }); i >= 0 {
		return p.jobs[i].file
	}
	return ""
}

// forgetChecks has the Go of the specs that came from the cache file checked
// anew, since the packages that it uses may have changed. A run that will build
// nothing spares those whose outputs are current, and so never waits for go.
func (p *pass) forgetChecks() {
	cached := func(j *job) bool { return j.HasGo && !j.volatile }
	if !slices.ContainsFunc(p.jobs, cached) {
		return
	}
	builds := !p.opts.ForRun || slices.ContainsFunc(p.jobs, func(j *job) bool { return j.selected && p.reachesGo(j) })
	only := p.only()
	for _, j := range p.jobs {
		if !cached(j) {
			continue
		}
		if output, _ := os.ReadFile(p.path(j.output)); builds || j.Only != only || j.OutputHash != source.Hash(output) {
			j.unit = &unit{Key: j.Key}
			spec, diagnostics := p.project.Parse(j.file, j.src)
			p.adopt(j, spec, diagnostics)
		}
	}
}

// withoutGo reports whether this pass must do without the go command.
func (p *pass) withoutGo() bool {
	if !p.opts.ForRun {
		return false
	}
	_, err := exec.LookPath("go")
	return err != nil
}

// leaveUnchecked lets the manifest list the tests of j, whose Go cannot be checked.
func (j *job) leaveUnchecked() {
	j.unchecked, j.input.Go = true, map[yamlspec.Pos]codegen.Code{}
	for step := range j.input.Spec.AllSteps() {
		if step.Kind == yamlspec.Go {
			j.input.Go[step.Pos] = codegen.Code{}
		}
	}
}
