package codegen

import (
	"reflect"

	"github.com/dave/jennifer/jen"

	"github.com/openqa-go/openqa/yamlspec"
)

// spec returns the runtime.Spec literal.
func (r *renderer) spec(tests []test) *literal {
	spec := r.Spec
	l := &literal{typ: jen.Qual(runtimePath, "Spec"), block: true}
	l.text("Name", spec.Name)
	l.text("File", spec.File)
	l.textMap("Sources", spec.Sources)
	if r.Error != "" {
		l.text("Error", r.Error)
		return l
	}
	if !HasOnly(spec) {
		l.text("HiddenBy", r.Only)
	}
	l.text("URL", spec.URL)
	l.config(spec.Config)
	r.steps(l, "BeforeAll", spec.BeforeAll)
	r.steps(l, "BeforeEach", spec.BeforeEach)
	r.steps(l, "AfterEach", spec.AfterEach)
	r.steps(l, "AfterAll", spec.AfterAll)
	list(l, "Fixtures", "Fixture", spec.Fixtures, r.fixture)
	list(l, "Tests", "Test", tests, r.test)
	return l
}

func (r *renderer) fixture(fixture yamlspec.Fixture) *literal {
	l := &literal{block: true}
	l.text("Name", fixture.Name)
	l.text("File", r.sharedFile(fixture.Pos))
	l.flag("Reuse", fixture.Reuse)
	r.steps(l, "Setup", fixture.Setup)
	r.steps(l, "Teardown", fixture.Teardown)
	return l
}

func (r *renderer) test(t test) *literal {
	l := &literal{block: true}
	l.text("Name", t.Name)
	l.number("Line", t.Pos.Line)
	l.texts("Tags", t.Tags)
	l.texts("Use", t.Use)
	l.flag("Slow", t.Slow)
	l.text("Skip", t.Skip)
	l.flag("SkipUnasked", t.SkipUnasked)
	l.flag("Only", t.Only)
	l.text("Broken", t.broken)
	l.config(t.Config)
	list(l, "Data", "Row", t.Data, func(row yamlspec.Row) *literal {
		l := &literal{}
		l.textMap("Values", row.Values)
		l.text("Skip", row.Skip)
		l.flag("SkipUnasked", row.Skip == hiddenRow)
		return l
	})
	r.steps(l, "Steps", t.Steps)
	return l
}

func (r *renderer) steps(l *literal, name string, steps []yamlspec.Step) {
	list(l, name, "Step", steps, r.step)
}

// stepField names the field of runtime.Step that holds each kind's text.
var stepField = [...]string{
	yamlspec.Plain: "Text", yamlspec.Verify: "Verify", yamlspec.Action: "Action",
	yamlspec.Judge: "Judge", yamlspec.Tool: "Tool", yamlspec.Go: "Text",
}

func (r *renderer) step(step yamlspec.Step) *literal {
	l := &literal{elements: make([]element, 0, 2)}
	l.number("Line", step.Pos.Line)
	l.text("File", r.sharedFile(step.Pos))
	if step.Kind == yamlspec.Go {
		l.add("Go", jen.Id(r.goFunc(step)))
	}
	l.text(stepField[step.Kind], step.Text)
	l.text("With", step.With)
	l.textMap("Params", step.Params)
	return l
}

// sharedFile returns the file of pos, unless that is the spec itself.
func (r *renderer) sharedFile(pos yamlspec.Pos) string {
	if pos.File == r.Spec.File {
		return ""
	}
	return pos.File
}

func (l *literal) config(c yamlspec.Config) {
	if v := reflect.ValueOf(c); !v.IsZero() {
		e := reflected("Config", v)
		e.inner.block = len(e.inner.elements) > 3
		l.elements = append(l.elements, e)
	}
}
