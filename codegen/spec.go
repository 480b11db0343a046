package codegen

import (
	"github.com/dave/jennifer/jen"

	"github.com/openqa-go/openqa/yamlspec"
)

// spec returns the body of the runtime.Spec literal.
func (r *renderer) spec(tests []test) jen.Code {
	spec := r.Spec
	var f fields
	f.text("Name", spec.Name)
	f.text("File", spec.File)
	f.textMap("Sources", spec.Sources)
	if r.Error != "" {
		f.text("Error", r.Error)
		return f.block()
	}
	f.text("URL", spec.URL)
	f.config(spec.Config)
	r.steps(&f, "BeforeAll", spec.BeforeAll)
	r.steps(&f, "BeforeEach", spec.BeforeEach)
	r.steps(&f, "AfterEach", spec.AfterEach)
	r.steps(&f, "AfterAll", spec.AfterAll)
	list(&f, "Fixtures", "Fixture", spec.Fixtures, r.fixture)
	list(&f, "Tests", "Test", tests, r.test)
	return f.block()
}

func (r *renderer) fixture(fixture yamlspec.Fixture) jen.Code {
	var f fields
	f.text("Name", fixture.Name)
	f.text("File", r.sharedFile(fixture.Pos))
	f.flag("Reuse", fixture.Reuse)
	r.steps(&f, "Setup", fixture.Setup)
	r.steps(&f, "Teardown", fixture.Teardown)
	return f.block()
}

func (r *renderer) test(t test) jen.Code {
	var f fields
	f.text("Name", t.Name)
	f.number("Line", t.Pos.Line)
	f.texts("Tags", t.Tags)
	f.texts("Use", t.Use)
	f.flag("Slow", t.Slow)
	f.text("Skip", t.Skip)
	f.flag("Only", t.Only)
	f.text("Broken", t.broken)
	f.config(t.Config)
	list(&f, "Data", "Row", t.Data, func(row yamlspec.Row) jen.Code {
		var f fields
		f.textMap("Values", row.Values)
		f.text("Skip", row.Skip)
		return f.line()
	})
	r.steps(&f, "Steps", t.Steps)
	return f.block()
}

func (r *renderer) steps(f *fields, name string, steps []yamlspec.Step) {
	list(f, name, "Step", steps, r.step)
}

// stepField names the field of runtime.Step that holds each kind's text.
var stepField = [...]string{
	yamlspec.Plain: "Text", yamlspec.Verify: "Verify", yamlspec.Action: "Action",
	yamlspec.Judge: "Judge", yamlspec.Tool: "Tool", yamlspec.Go: "Text",
}

func (r *renderer) step(step yamlspec.Step) jen.Code {
	f := make(fields, 0, 2)
	f.number("Line", step.Pos.Line)
	f.text("File", r.sharedFile(step.Pos))
	if step.Kind == yamlspec.Go {
		f.add("Go", jen.Id(r.goFunc(step)))
	}
	f.text(stepField[step.Kind], step.Text)
	f.text("With", step.With)
	f.textMap("Params", step.Params)
	return f.line()
}

// sharedFile returns the file of pos, unless that is the spec itself.
func (r *renderer) sharedFile(pos yamlspec.Pos) string {
	if pos.File == r.Spec.File {
		return ""
	}
	return pos.File
}

func (f *fields) config(c yamlspec.Config) {
	var inner, viewport, credentials fields
	inner.duration("Timeout", c.Timeout)
	inner.duration("Wait", c.Wait)
	pointer(&inner, "Retries", c.Retries)
	pointer(&inner, "Serial", c.Serial)
	viewport.number("Width", c.Viewport.Width)
	viewport.number("Height", c.Viewport.Height)
	inner.nested("Viewport", "Viewport", viewport)
	inner.text("Device", c.Device)
	inner.text("Locale", c.Locale)
	inner.text("Timezone", c.Timezone)
	inner.textMap("Headers", c.Headers)
	credentials.text("Username", c.HTTPCredentials.Username)
	credentials.text("Password", c.HTTPCredentials.Password)
	inner.nested("HTTPCredentials", "Credentials", credentials)
	pointer(&inner, "IgnoreHTTPSErrors", c.IgnoreHTTPSErrors)
	if c.FailOn != nil && len(c.FailOn) == 0 { // an empty list overrides, where none inherits
		inner.add("FailOn", jen.Index().String().Values())
	}
	inner.texts("FailOn", c.FailOn)
	inner.texts("IgnoreErrors", c.IgnoreErrors)
	f.nested("Config", "Config", inner)
}
