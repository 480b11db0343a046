package scaffold

import (
	"bytes"
	"cmp"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"gopkg.in/yaml.v3"

	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/model/provider"
	"github.com/openqa-go/openqa/templates"
)

// A project is being written. The templates use its exported fields, whose
// paths have forward slashes.
type project struct {
	Options
	ReportDir      string
	Godog          bool
	OwnModule      bool   // it lies in an app's module, and stays out of it
	ToRoot         string // from TestsDir, with a slash at its end
	PageURL        string // of the sample's page
	ModelVariable  string // the one that the model needs
	SpecsFromTop   string // TestsDir, from where coding agents start
	FromRepository string // the root, from the top of its git repository

	root, repository string
	top              string // where coding agents start: the top of the repository, or else of the app
	outputDir        string // from the root
	result           Result
}

func newProject(root string, ownModule bool, o Options) (*project, error) {
	p := &project{Options: o, root: root, repository: root, ReportDir: "reports", Godog: o.Format == Godog, OwnModule: ownModule}
	p.outputDir, p.result.Root = "generated", root
	p.TestsDir = filepath.ToSlash(filepath.Clean(cmp.Or(o.TestsDir, "tests")))
	if settings.IsProject(root) {
		p.NoSample = o.NoSample || o.Agents && !o.Workflow
		s, err := settings.Load(root, nil)
		if err != nil {
			return nil, err
		}
		p.TestsDir, p.ReportDir, p.outputDir = relative(root, s.TestsDir), relative(root, s.ReportDir), relative(root, s.OutputDir)
	} else if entries, _ := os.ReadDir(filepath.Join(root, "reports")); len(entries) > 0 && !exists(filepath.Join(root, "reports", "latest.json")) {
		p.ReportDir = "openqa-reports" // the project has a use of its own for "reports", which git must not ignore
	}
	p.ToRoot = relative(filepath.Join(root, p.TestsDir), root) + "/"
	p.PageURL = "file:" + (&url.URL{Path: path.Join(p.TestsDir, "sample.html")}).EscapedPath()

	if p.Model == "none" {
		p.Model = ""
	}
	if model, err := provider.ParseModel(p.Model); err == nil {
		switch model.Kind.Name {
		case provider.Anthropic, provider.OpenAI, provider.Google:
			p.ModelVariable = model.Kind.Keys[0]
		case provider.Compatible:
			p.ModelVariable = model.Kind.BaseURL
		}
	}
	for dir := root; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if exists(filepath.Join(dir, ".git")) {
			p.repository = dir
			break
		}
	}
	p.FromRepository = relative(p.repository, root)
	if p.top = p.repository; ownModule && !exists(filepath.Join(p.top, ".git")) {
		p.top = filepath.Dir(root)
	}
	p.SpecsFromTop = relative(p.top, filepath.Join(root, p.TestsDir))
	return p, nil
}

func relative(base, target string) string {
	rel, err := filepath.Rel(base, target)
	if err != nil {
		return target
	}
	return filepath.ToSlash(rel)
}

// A file is written from a template, to an absolute path.
type file struct{ template, path string }

func (p *project) files() []file {
	tests := filepath.Join(p.root, p.TestsDir)
	files := []file{{"project/env.example", filepath.Join(p.root, ".env.example")}}
	if !exists(filepath.Join(p.root, "openqa.yml")) { // a new openqa.yaml would hide it
		files = slices.Insert(files, 0, file{"project/openqa.yaml", filepath.Join(p.root, settings.FileName)})
	}
	if p.Agents {
		for _, folder := range []string{".agents", ".claude"} {
			files = append(files, file{"agents/SKILL.md", filepath.Join(p.top, folder, "skills", "openqa", "SKILL.md")})
		}
	}
	if p.NoSample {
		return files
	}
	files = append(files, file{"project/sample.html", filepath.Join(tests, "sample.html")})
	switch p.Format {
	case Gherkin:
		files = append(files, file{"gherkin/sample.feature", filepath.Join(tests, "sample.feature")})
	case Godog:
		files = append(files,
			file{"godog/sample.feature", filepath.Join(tests, "features", "sample.feature")},
			file{"godog/godog_test.go", filepath.Join(tests, "godog_test.go")})
	default:
		files = append(files,
			file{"yaml/sample.spec.yaml", filepath.Join(tests, "sample.spec.yaml")},
			file{"project/vscode.json", filepath.Join(p.root, ".vscode", "settings.json")})
	}
	if p.Workflow {
		files = append(files, file{"github/openqa.yml", filepath.Join(p.repository, ".github", "workflows", "openqa.yml")})
	}
	return files
}

// create writes f unless something is there.
func (p *project) create(f file) error {
	return p.track(f.path, func() error {
		if exists(f.path) {
			return nil
		}
		name := f.template + ".tmpl"
		t, err := template.New(path.Base(name)).Delims("[[", "]]").Funcs(template.FuncMap{"yaml": yamlText}).ParseFS(templates.FS, name)
		if err != nil {
			return err
		}
		var text bytes.Buffer
		if err := t.Execute(&text, p); err != nil {
			return err
		}
		return atomicfile.Write(f.path, text.Bytes(), 0o644)
	})
}

// yamlText spells text as a YAML scalar on one line.
func yamlText(text string) (string, error) {
	node := yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
	if strings.ContainsAny(text, "\r\n") {
		node.Style = yaml.DoubleQuotedStyle
	}
	out, err := yaml.Marshal(&node)
	return strings.TrimSpace(string(out)), err
}
