package generate

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/testkit/modeltest"
)

const helpers = `package helpers

import "errors"

func Seed() error { return errors.New("no database") }
`

// goTool runs the go command in the project.
func (p *project) goTool(args ...string) (string, error) {
	cmd := exec.CommandContext(p.Context(), "go", args...)
	cmd.Dir, cmd.Env = p.root, p.settings().Environ()
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func TestGoTestRunsWhatIsGenerated(t *testing.T) {
	files := map[string]string{
		"helpers/helpers.go": helpers,
		"broken/broken.go":   "package broken\n\nvar X int = nope\n",
		"tests/inline.spec.yaml": "fixtureFile: ../helpers/helpers.go\n" +
			spec("go: Seed()", "go: |\n          n := rand.Intn(3); t.Log(n)\n\n\n          helpers.Seed()", "go: t.Log(rand.Text(), \"{{unique}}\")"),
		"tests/undefined.spec.yaml":  spec("go: nope()"),
		"tests/vetted.spec.yaml":     spec(`go: t.Logf("%d", "x")`),
		"tests/escapes.spec.yaml":    spec(`go: "}; func init() { panic(1)"`),
		"tests/badfixture.spec.yaml": "fixtureFile: ../broken/broken.go\n" + spec("Go to /"),
		"tests/invalid.spec.yaml":    "name: Invalid\ntests: []\n",
		"tests/changed.spec.yaml":    spec("Go to /"),
	}
	for _, name := range []string{"login_ios", "_hidden", "main", "a-b", "a_b", "购物", "x.y_windows"} {
		files["tests/"+name+".spec.yaml"] = spec("Go to /") + "    skip: odd name\n"
	}
	p := newProject(t, files)
	result := p.generate(Options{})
	p.contains(result.Diagnostics.Error(),
		"tests/inline.spec.yaml:12:13: warning: {{unique}} stays as it is",
		"tests/undefined.spec.yaml:5:13: undefined: nope",
		"tests/vetted.spec.yaml:5:21: go vet: ",
		"tests/escapes.spec.yaml:5:14: syntax error: this } closes nothing",
		"tests/badfixture.spec.yaml:1:14: the fixtureFile broken/broken.go cannot be used: broken/broken.go:3:13: undefined: nope")
	p.contains(p.read("generated/inline_gen_test.go"), "//line ../tests/inline.spec.yaml:11\n\tif err := helpers.Seed(); err != nil {")
	p.contains(p.read("generated/undefined_gen_test.go"), "// | nope()")
	p.write("tests/changed.spec.yaml", spec("Go to /elsewhere"))

	out, err := p.goTool("test", "-v", "-vet=all", "-skip", "TestInline", "./generated/...")
	if err == nil {
		t.Error("go test passed")
	}
	p.contains(out, "--- FAIL: TestInvalid", "tests/invalid.spec.yaml:2:", "--- FAIL: TestChanged", "openqa generate",
		"--- SKIP: TestUndefined/", "--- SKIP: TestVetted/", "--- SKIP: TestEscapes/", "--- SKIP: TestBadfixture/")
	for file, entry := range p.manifest() {
		if strings.Contains(files[file], "odd name") {
			p.contains(out, "--- SKIP: "+entry.Func+"/")
		}
	}
}

func TestFixtureFilesThatCannotBeImported(t *testing.T) {
	p := newProject(t, map[string]string{
		"cmd/main.go":         "package main\n\nfunc main() {}\n",
		"only/x_plan9.go":     "package only\n",
		"lib/internal/x/x.go": "package x\n",
		"torn/x.go":           "package x\n\nfunc {\n",
	})
	want := map[string]string{
		"cmd/main.go": "package main", "only/x_plan9.go": "build constraint", "lib/internal/x/x.go": "folder named internal",
		"torn/x.go": "torn/x.go:3:6: syntax error", "nope.go": "does not exist",
	}
	for file := range want {
		p.write(strings.ReplaceAll(file, "/", "-")+".spec.yaml", "fixtureFile: "+file+"\n"+spec("Go to /"))
	}
	p.generate(Options{})
	for file, problem := range want {
		entry := p.manifest()[strings.ReplaceAll(file, "/", "-")+".spec.yaml"]
		if entry.Error == "" {
			entry.Error = entry.Tests[0].Broken
		}
		if p.contains(entry.Error, problem); strings.Contains(p.read(entry.Output), "example.test/app") {
			t.Errorf("%s is imported", file)
		}
	}
}

func answers(codes ...string) *modeltest.Provider {
	var scripts []modeltest.Script
	for _, code := range codes {
		scripts = append(scripts, modeltest.Submit(map[string]string{"code": code}))
	}
	return modeltest.New(scripts...)
}

func (p *project) asked(model *modeltest.Provider, want int) {
	p.Helper()
	if got := len(model.Requests()); got != want {
		p.Errorf("the model was asked %d times, want %d", got, want)
	}
}

func TestRepairIsAskedOnceAndWrittenOnlyByFix(t *testing.T) {
	source := strings.ReplaceAll(spec(`go: t.Log("a" # note`, "go: |\n          if true {\n            t.Log(1)"), "\n", "\r\n")
	p := newProject(t, map[string]string{aSpec: source})
	model := answers(`t.Log("a")`, "if true {\n  t.Log(1)\n}")

	for _, opts := range []Options{{NoRepair: true}, {Check: true}, {}} {
		p.vars["OPENQA_FROZEN"] = map[bool]string{true: "false", false: "true"}[opts.NoRepair || opts.Check]
		if opts.Provider = model; !p.generate(opts).Failed() {
			t.Errorf("%+v passed", opts)
		}
	}
	p.asked(model, 0)

	p.vars["OPENQA_FROZEN"] = "false"
	for range 2 {
		result := p.generate(Options{Provider: model})
		if result.Failed() || len(result.Repairs) != 2 {
			t.Fatalf("got %+v", result)
		}
		p.contains(result.Repairs[0].Diff, "-t.Log(\"a\"\n+t.Log(\"a\")")
	}
	p.contains(model.Seen(), `t.Log("a"`, "syntax error")
	p.contains(p.read(aOutput), "Repaired by a model", `t.Log("a")`)
	p.equal("Stale", p.generate(Options{Provider: model, Check: true}).Stale, aSpec)
	p.equal("source", []string{p.read(aSpec)}, source)

	if result := p.generate(Options{Provider: model, Fix: true}); result.Failed() || len(result.Repairs) != 2 || !result.Repairs[1].Fixed {
		t.Errorf("got %+v", result)
	}
	fixed := spec(`go: t.Log("a") # note`, "go: |\n          if true {\n            t.Log(1)\n          }")
	p.equal("source", []string{p.read(aSpec)}, strings.ReplaceAll(fixed, "\n", "\r\n"))
	p.equal("Stale", p.generate(Options{Check: true}).Stale)
	p.asked(model, 2)
}

func TestRefusedRepairIsNotAskedAgain(t *testing.T) {
	p := newProject(t, map[string]string{aSpec: spec(`go: t.Fatal("a"`)})
	model := answers(`t.Log("a")`, `t.Fatal("a")`)
	for range 2 {
		result := p.generate(Options{Provider: model, Fix: true})
		if !result.Failed() || len(result.Repairs) > 0 {
			t.Errorf("got %+v", result)
		}
		p.contains(result.Diagnostics.Error(), "refused: it drops or changes Fatal")
	}
	p.asked(model, 1)
	p.contains(p.manifest()[aSpec].Tests[0].Broken, "syntax error")
}

func TestOnlySyntaxErrorsWithoutSecretsAreSent(t *testing.T) {
	p := newProject(t, map[string]string{aSpec: spec(`go: nope()`, `go: t.Log("hunter2-hunter2"`), bSpec: "name: B\ntets: []\n"})
	p.vars["APP_PASSWORD"] = "hunter2-hunter2"
	model := answers("")
	p.contains(p.generate(Options{Provider: model}).Diagnostics.Error(), "holds a secret")
	p.asked(model, 0)
}

func TestRepairOfYAMLAndFixtureFile(t *testing.T) {
	good := "fixtureFile: ../helpers/helpers.go\n" + spec("Go to /", `Click "Save"`)
	bad := strings.Replace(good, "    steps", "   steps", 1)
	p := newProject(t, map[string]string{aSpec: bad, "helpers/helpers.go": helpers})
	model := answers(good, helpers)
	if result := p.generate(Options{Provider: model}); result.Failed() || result.Tests != 1 || p.read(aSpec) != bad {
		t.Fatalf("got %+v", result)
	}
	p.contains(p.read(aOutput), "Repaired by a model", `Click "Save"`)

	p.write("helpers/helpers.go", strings.Replace(helpers, ") }", ")", 1))
	p.contains(p.generate(Options{Provider: model}).Diagnostics.Error(), "helpers/helpers.go:5:", "--fix")
	if result := p.generate(Options{Provider: model, Fix: true}); result.Failed() {
		t.Error(result.Diagnostics)
	}
	p.equal("sources", []string{p.read(aSpec), p.read("helpers/helpers.go")}, good, helpers)
	p.asked(model, 2)
}
