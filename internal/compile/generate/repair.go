package generate

import (
	"context"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/compile/repair"
	"github.com/openqa-go/openqa/yamlspec"
)

// A pendingRepair is a Repair that its source does not hold yet.
type pendingRepair struct {
	Repair
	job           *job
	broken, fixed string
	step          *yamlspec.Step // the `go:` step whose text they are; nil if they are the whole file's
}

func (j *job) addRepair(d yamlspec.Diagnostic, broken, fixed string, step *yamlspec.Step) {
	j.repairs = append(j.repairs, pendingRepair{
		Repair: Repair{Pos: d.Pos, Problem: d.Message, Diff: repair.Diff(broken, fixed)},
		job:    j, broken: broken, fixed: fixed, step: step,
	})
}

// repair returns the mended text of the problem at d, if repair is on and
// succeeds. A failed attempt is noted in j's diagnostics.
func (p *pass) repair(ctx context.Context, j *job, problem repair.Problem, d yamlspec.Diagnostic) (fixed string, ok bool) {
	var err error
	switch {
	case !p.hasModel() || p.opts.NoRepair || p.settings.Frozen:
		return "", false
	case p.opts.Check || !j.selected:
		fixed, err = p.repairer.Recall(problem)
	default:
		fixed, err = p.repairer.Repair(ctx, problem)
	}
	if err != nil && !errors.Is(err, repair.ErrNotAsked) {
		j.Diagnostics = append(j.Diagnostics, note(d, err.Error()))
	}
	return fixed, err == nil
}

// repairSpec reads j from a repair of its YAML, if it can have one.
func (p *pass) repairSpec(ctx context.Context, j *job) {
	i := slices.IndexFunc(j.Diagnostics, func(d yamlspec.Diagnostic) bool { return d.Syntax && d.File == j.file })
	if i < 0 || strings.EqualFold(path.Ext(j.file), ".feature") {
		return
	}
	d, src := j.Diagnostics[i], p.textOf(j, j.file)
	fixed, ok := p.repair(ctx, j, repair.Spec(j.file, src, p.project.Definitions, d), d)
	if !ok {
		return
	}
	spec, diagnostics := p.project.Parse(j.file, []byte(fixed))
	spec.Sources[j.file] = j.Key.Source // the tests compare it with the file on disk
	p.adopt(j, spec, diagnostics)
	j.input.Repaired, j.src = true, []byte(fixed)
	j.addRepair(d, src, fixed, nil)
}

// pendingRepairs returns those of the selected specs. One in a shared file is
// listed once.
func (p *pass) pendingRepairs() []pendingRepair {
	var all []pendingRepair
	for _, j := range p.jobs {
		for _, pending := range j.repairs {
			if j.selected && !slices.ContainsFunc(all, func(other pendingRepair) bool { return other.Repair == pending.Repair }) {
				all = append(all, pending)
			}
		}
	}
	return all
}

// fix writes at most one pending repair to each source, because it moves the
// places of the others, and returns those that it wrote.
func (p *pass) fix() (done []Repair) {
	for _, pending := range p.pendingRepairs() {
		if slices.ContainsFunc(done, func(r Repair) bool { return r.Pos.File == pending.Pos.File }) {
			continue
		}
		if err := p.rewrite(pending); err != nil {
			p.result.Diagnostics = append(p.result.Diagnostics, yamlspec.Diagnostic{
				Pos: pending.Pos, Message: "the repair cannot be written, so make it by hand: " + err.Error(),
			})
			continue
		}
		pending.Fixed = true
		done = append(done, pending.Repair)
	}
	return done
}

func (p *pass) rewrite(r pendingRepair) error {
	file := r.Pos.File
	if r.step == nil {
		return repair.Rewrite(p.path(file), r.broken, r.fixed)
	}
	src := p.textOf(r.job, file)
	for _, spelling := range repair.Spellings(src, *r.step, r.fixed) {
		if p.readsBack(r, spelling) {
			return repair.Rewrite(p.path(file), src, spelling)
		}
	}
	return errors.New("the step is not written on one line or as a | block")
}

// readsBack reports whether, with text as the file of r's step, the spec has
// the steps that it had, but for the repair.
func (p *pass) readsBack(r pendingRepair, text string) bool {
	src, shared := []byte(text), p.project.Definitions
	if r.Pos.File != r.job.file {
		sources := maps.Clone(p.project.SharedSources)
		sources[r.Pos.File], src = src, r.job.src
		shared, _ = yamlspec.ParseShared(sources) // its errors reach the spec that draws on it
		shared.ReadFile = p.project.Definitions.ReadFile
	}
	spec, diagnostics := yamlspec.Parse(r.job.file, src, shared)
	return !diagnostics.HasErrors() && slices.EqualFunc(
		slices.Collect(r.job.input.Spec.AllSteps()), slices.Collect(spec.AllSteps()),
		func(was, is yamlspec.Step) bool {
			if was.Pos == r.step.Pos {
				was.Text = r.fixed
			}
			return was.Kind == is.Kind && strings.TrimSpace(was.Text) == strings.TrimSpace(is.Text)
		})
}
