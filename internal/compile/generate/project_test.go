package generate

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/openqa-go/openqa/codegen"
	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/core/settings"
)

// A project is a scratch project whose module uses this checkout, so that it
// shares its build cache.
type project struct {
	*testing.T
	root string
	vars map[string]string
}

func newProject(t *testing.T, files map[string]string) *project {
	t.Helper()
	checkout, err := filepath.Abs("../../..")
	if err != nil {
		t.Fatal(err)
	}
	p := &project{T: t, root: checkout, vars: map[string]string{"OPENQA_FROZEN": "false", "OPENQA_MODEL": ""}}
	const module = "github.com/openqa-go/openqa"
	mod := strings.Replace(p.read("go.mod"), module, "example.test/app", 1) +
		"\nrequire " + module + " v0.0.0\nreplace " + module + " => " + filepath.ToSlash(checkout) + "\n"
	sum := p.read("go.sum")
	p.root = t.TempDir()
	p.write("go.mod", mod)
	p.write("go.sum", sum)
	p.write("openqa.yaml", "")
	for name, content := range files {
		p.write(name, content)
	}
	return p
}

// spec returns a spec with one test of steps, the first of them on line 5.
func spec(steps ...string) string {
	return "name: Spec\ntests:\n  - name: Test\n    steps:\n      - " + strings.Join(steps, "\n      - ") + "\n"
}

func (p *project) path(name string) string { return filepath.Join(p.root, filepath.FromSlash(name)) }

func (p *project) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p *project) write(name, content string) {
	p.Helper()
	p.must(atomicfile.Write(p.path(name), []byte(content), 0o644))
}

// read returns a file's text, or "" if there is none.
func (p *project) read(name string) string {
	content, _ := os.ReadFile(p.path(name))
	return string(content)
}

func (p *project) load() (*settings.Settings, error) { return settings.Load(p.root, p.vars) }

func (p *project) settings() *settings.Settings {
	p.Helper()
	s, err := p.load()
	p.must(err)
	return s
}

func (p *project) generate(opts Options) Result {
	p.Helper()
	result, err := Run(p.Context(), p.settings(), opts)
	p.must(err)
	return result
}

// manifest returns the manifest's entries by spec file.
func (p *project) manifest() map[string]codegen.ManifestSpec {
	p.Helper()
	m, err := codegen.ReadManifest(p.path("generated"))
	p.must(err)
	specs := map[string]codegen.ManifestSpec{}
	for _, s := range m.Specs {
		specs[s.File] = s
	}
	return specs
}

// files returns the text of every file in the project.
func (p *project) files() map[string]string {
	all := map[string]string{}
	p.must(fs.WalkDir(os.DirFS(p.root), ".", func(name string, _ fs.DirEntry, err error) error {
		all[name] = p.read(name)
		return err
	}))
	return all
}

func (p *project) equal(what string, got []string, want ...string) {
	p.Helper()
	if !slices.Equal(got, want) {
		p.Errorf("%s = %q, want %q", what, got, want)
	}
}

func (p *project) contains(text string, wanted ...string) {
	p.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			p.Errorf("%q is not in:\n%s", want, text)
		}
	}
}
