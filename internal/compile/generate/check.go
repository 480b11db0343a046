package generate

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/openqa-go/openqa/codegen"
	"github.com/openqa-go/openqa/internal/compile/inline"
	"github.com/openqa-go/openqa/internal/compile/repair"
	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/source"
	"github.com/openqa-go/openqa/yamlspec"
)

// check completes a volatile unit: it has its YAML repaired if need be, and
// checks its fixture files and `go:` steps.
func (p *pass) check(ctx context.Context, j *job) (err error) {
	defer func() {
		if j.checked = err == nil; !j.checked {
			delete(p.units, j.file) // half made, so not for the next pass
		}
	}()
	if j.input.Error != "" {
		if p.repairSpec(ctx, j); j.input.Error != "" {
			return ctx.Err()
		}
	}
	if j.HasGo && p.withoutGo() {
		j.leaveUnchecked()
		return nil
	}
	if p.toolchain == nil {
		p.toolchain = inline.NewToolchain(p.settings.Root, p.settings.Environ())
	}
	var fixtures []inline.Fixture
	for _, file := range j.input.Spec.FixtureFiles {
		fixture, fault, err := p.checkFixture(ctx, j, file)
		switch {
		case err != nil:
			return err
		case fault != nil:
			j.Diagnostics, j.input.Broken = append(j.Diagnostics, *fault), fault.Error()
		default:
			fixtures, j.input.Imports = append(fixtures, fixture), append(j.input.Imports, fixture.Path)
		}
	}
	if j.input.Error != "" {
		return ctx.Err()
	}
	file := p.toolchain.File(fixtures)
	j.input.Go = map[yamlspec.Pos]codegen.Code{}
	for step := range j.input.Spec.AllSteps() {
		if _, done := j.input.Go[step.Pos]; done || step.Kind != yamlspec.Go {
			continue
		}
		if j.input.Broken != "" { // its helpers would be reported as undefined
			j.input.Go[step.Pos] = codegen.Code{Error: j.input.Broken}
		} else if j.input.Go[step.Pos], err = p.checkStep(ctx, j, file, step); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// checkFixture returns the package of a fixture file, or why it cannot be used.
func (p *pass) checkFixture(ctx context.Context, j *job, file yamlspec.FixtureFile) (inline.Fixture, *yamlspec.Diagnostic, error) {
	raw, err := os.ReadFile(p.path(file.Path))
	if err != nil {
		d := p.diagnostic(j, file.Pos, fmt.Sprintf("the fixtureFile %s cannot be read: its path is taken from the spec's folder", file.Path))
		if errors.Is(err, os.ErrNotExist) {
			d.Message = strings.Replace(d.Message, "cannot be read", "does not exist", 1)
		}
		j.input.Error, j.Tests = d.Error(), 0
		return inline.Fixture{}, &d, nil
	}
	src := string(source.Normalize(raw))
	if fault := inline.FileSyntax(src); fault != nil {
		d := diagnosticIn(src, place(yamlspec.Pos{File: file.Path, Line: 1, Column: 1}, src, fault), "syntax error: "+fault.Message)
		if fixed, ok := p.repair(ctx, j, repair.GoFile(src, fault), d); ok {
			j.addRepair(d, src, fixed, nil)
			// The tests import the package as it is on disk.
			d.Message += "; `openqa generate --fix` applies the model's repair"
		}
		return inline.Fixture{}, &d, nil
	}
	fixture, err := p.toolchain.Fixture(ctx, p.path(path.Dir(file.Path)), p.path(path.Dir(j.output)))
	if err != nil || fixture.Problem == "" {
		return fixture, nil, err
	}
	first, _, _ := strings.Cut(fixture.Problem, "\n")
	return fixture, new(p.diagnostic(j, file.Pos, fmt.Sprintf("the fixtureFile %s cannot be used: %s", file.Path, first))), nil
}

// checkStep returns the code of a `go:` step, or the reason why it has none.
func (p *pass) checkStep(ctx context.Context, j *job, file *inline.File, step yamlspec.Step) (codegen.Code, error) {
	checked, err := file.Check(ctx, step.Text)
	repaired := false
	if fault, ok := errors.AsType[*inline.Error](err); ok {
		d := p.diagnostic(j, place(step.TextPos, step.Text, fault), fault.Message)
		var fixed string
		if strings.HasPrefix(fault.Message, "syntax error") {
			fixed, repaired = p.repair(ctx, j, repair.Snippet(step.Text, fault), d)
		}
		if repaired {
			checked, err = file.Check(ctx, fixed)
			if still, ok := errors.AsType[*inline.Error](err); ok {
				j.Diagnostics, repaired = append(j.Diagnostics, note(d, "the model's repair does not compile: "+still.Message)), false
			}
		}
		if !repaired {
			j.Diagnostics = append(j.Diagnostics, d)
			return codegen.Code{Error: d.Error()}, nil
		}
		j.addRepair(d, step.Text, fixed, &step)
	}
	if err != nil {
		return codegen.Code{}, err
	}
	for _, text := range checked.Strings() {
		for _, mark := range placeholder.Find(text) {
			d := p.diagnostic(j, step.TextPos, fmt.Sprintf("{{%s}} stays as it is: placeholders are not filled in a go step", mark.Name))
			d.Warning = true
			j.Diagnostics = append(j.Diagnostics, d)
		}
	}
	spec, err := filepath.Rel(p.path(path.Dir(j.output)), p.path(step.Pos.File))
	if err != nil {
		return codegen.Code{}, err
	}
	body, err := checked.Body(filepath.ToSlash(spec), step.TextPos.Line)
	return codegen.Code{Body: body, Imports: checked.Imports, Repaired: repaired}, err
}

// place returns where fault is in a file in which code starts at start.
func place(start yamlspec.Pos, code string, fault *inline.Error) yamlspec.Pos {
	lines := strings.Split(code, "\n")
	line := lines[min(fault.Line, len(lines))-1]
	start.Line += fault.Line - 1
	start.Column += utf8.RuneCountInString(line[:max(min(fault.Column-1, len(line)), 0)])
	return start
}

// diagnostic returns an error at pos, which is in j's spec or a shared file.
func (p *pass) diagnostic(j *job, pos yamlspec.Pos, message string) yamlspec.Diagnostic {
	return diagnosticIn(p.textOf(j, pos.File), pos, message)
}

func (p *pass) textOf(j *job, file string) string {
	if file == j.file {
		return string(source.Normalize(j.src))
	}
	return string(source.Normalize(p.project.SharedSources[file]))
}

func diagnosticIn(text string, pos yamlspec.Pos, message string) yamlspec.Diagnostic {
	d := yamlspec.Diagnostic{Pos: pos, Message: message}
	if lines := slices.Collect(strings.Lines(text)); pos.Line >= 1 && pos.Line <= len(lines) {
		d.Source = strings.TrimSuffix(lines[pos.Line-1], "\n")
	}
	return d
}

// note returns a warning that adds to d.
func note(d yamlspec.Diagnostic, message string) yamlspec.Diagnostic {
	return yamlspec.Diagnostic{Pos: d.Pos, Message: message, Warning: true}
}
