// Package scaffold starts a project whose sample passes at once.
package scaffold

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/compile/gomodule"
	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/core/literal"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/model/provider"
	"github.com/openqa-go/openqa/yamlspec"
)

// The formats that a project's tests can be written in.
const (
	YAML    = "yaml"
	Gherkin = "gherkin"
	Godog   = "godog"
)

// Formats lists the formats, the default first.
var Formats = []string{YAML, Gherkin, Godog}

// godogModule is what a godog project gets. A test keeps it at the version in our go.mod.
const godogModule = "github.com/cucumber/godog@v0.16.0"

// Options describe a project. Each may be empty.
type Options struct {
	URL      string // of the app
	Model    string
	TestsDir string // from the project's root
	Format   string
	Workflow bool // also write a GitHub Actions workflow
	Agents   bool // also write the skill for coding agents; in a project that is there, with no sample

	JoinModule bool // in an app's Go module, add to that module and make none
	NoSample   bool
}

// A Result is what Init did.
type Result struct {
	Root    string // of the project; absolute
	Changes []Change
	Joined  []string // what changed in the build of an app whose module the project joined
}

// A Change is what Init did about one file.
type Change struct {
	Action string // "created", "updated" or "kept"
	Path   string // from the project's root
}

// CheckURL says what is wrong with an Options.URL.
func CheckURL(text string) error {
	if _, absolute, err := literal.URL(text); text != "" && (err != nil || !absolute) {
		return fmt.Errorf("%q is not a URL such as http://localhost:3000", text)
	}
	return nil
}

// CheckModel says what is wrong with an Options.Model.
func CheckModel(text string) error {
	if text == "" || text == "none" {
		return nil
	}
	_, err := provider.ParseModel(text)
	return err
}

// CheckTestsDir says what is wrong with an Options.TestsDir.
func CheckTestsDir(text string) error {
	first, _, _ := strings.Cut(filepath.ToSlash(filepath.Clean(text)), "/")
	switch {
	case text != "" && !filepath.IsLocal(text):
		return fmt.Errorf("the tests folder %q must be a relative path inside the project", text)
	case slices.Contains([]string{"generated", "reports", ".openqa", ".git", "node_modules"}, first):
		return fmt.Errorf("the tests cannot go in %s, which has another use", first)
	}
	return nil
}

// Check says what is wrong with o.
func (o Options) Check() error {
	if o.Format != "" && !slices.Contains(Formats, o.Format) {
		return fmt.Errorf("there is no format %q; the formats are %s", o.Format, strings.Join(Formats, ", "))
	}
	return errors.Join(CheckURL(o.URL), CheckModel(o.Model), CheckTestsDir(o.TestsDir))
}

// Init makes dir a project or, if that is part of an app's Go module, a folder
// in it that is a module of its own. It overwrites no file of the user's: it
// adds lines to .gitignore, .gitattributes and go.mod, and keeps whatever else
// is there. An openqa.yaml that is there decides the folders.
func Init(ctx context.Context, dir string, o Options) (Result, error) {
	if err := o.Check(); err != nil {
		return Result{}, err
	}
	root, ownModule, err := place(dir, o)
	if err != nil {
		return Result{}, err
	}
	p, err := newProject(root, ownModule, o)
	if err != nil {
		return Result{}, err
	}
	err = p.write(ctx)
	return p.result, err
}

func (p *project) write(ctx context.Context) error {
	for _, f := range p.files() {
		if err := p.create(f); err != nil {
			return err
		}
	}
	if err := errors.Join(p.ignore(), p.markGenerated(), writeSchemas(p.root)); err != nil {
		return err
	}
	module := p.root
	if !p.OwnModule {
		module = gomodule.Dir(p.root)
		consequences := gomodule.Consequences(p.root)
		defer func() { p.result.Joined = consequences() }()
	}
	return p.track(filepath.Join(module, "go.mod"), func() error {
		if err := gomodule.Create(module); err != nil {
			return err
		}
		if err := gomodule.Ensure(ctx, p.root); err != nil || !p.Godog {
			return err
		}
		return gomodule.Add(ctx, p.root, godogModule)
	})
}

// Refresh brings what this program wrote into the project at root up to date:
// the runtime, go.mod and, if Init wrote them, the schemas.
func Refresh(ctx context.Context, root string) error {
	if exists(filepath.Join(root, specSchema)) {
		if err := writeSchemas(root); err != nil {
			return err
		}
	}
	return gomodule.Ensure(ctx, root)
}

const (
	specSchema     = ".openqa/spec.schema.json"
	settingsSchema = ".openqa/openqa.schema.json"
)

func writeSchemas(root string) error {
	return errors.Join(
		atomicfile.Write(filepath.Join(root, specSchema), yamlspec.Schema(), 0o644),
		atomicfile.Write(filepath.Join(root, settingsSchema), settings.Schema(), 0o644))
}

func (p *project) ignore() error {
	rules := []string{".env", "/.openqa/state/"}
	if filepath.IsLocal(p.ReportDir) {
		rules = append(rules, "/"+p.ReportDir+"/")
	}
	return p.addRules(".gitignore", rules)
}

// markGenerated has GitHub and GitLab fold what openqa writes, in reviews. The
// runtime's folder marks itself.
func (p *project) markGenerated() error {
	var rules []string
	for _, pattern := range []string{"*_gen_test.go", "manifest.json"} {
		rules = append(rules, strings.ReplaceAll(path.Join("/", p.outputDir, "**", pattern), " ", "[[:space:]]"))
	}
	rules = append(rules, "/.openqa/*.schema.json")
	for i := range rules {
		rules[i] += " linguist-generated gitlab-generated"
	}
	return p.addRules(".gitattributes", rules)
}

// addRules adds the rules that one of git's files lacks.
func (p *project) addRules(name string, rules []string) error {
	path := filepath.Join(p.root, name)
	old, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for line := range strings.Lines(string(old)) {
		rules = slices.DeleteFunc(rules, func(rule string) bool {
			line = strings.TrimSpace(line)
			return line == rule || rule != ".env" && strings.Trim(line, "/") == strings.Trim(rule, "/")
		})
	}
	return p.track(path, func() error {
		if len(rules) == 0 {
			return nil
		}
		text := "# openqa\n" + strings.Join(rules, "\n") + "\n"
		if len(old) > 0 {
			text = "\n" + text
		}
		if bytes.Contains(old, []byte("\r\n")) {
			text = strings.ReplaceAll(text, "\n", "\r\n")
		}
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
		if err != nil {
			return err
		}
		_, err = file.WriteString(text)
		return errors.Join(err, file.Close())
	})
}

// track notes what change does to the file at path.
func (p *project) track(path string, change func() error) error {
	before, missing := os.ReadFile(path)
	if err := change(); err != nil {
		return err
	}
	action := "kept"
	if after, _ := os.ReadFile(path); missing != nil && after != nil {
		action = "created"
	} else if !bytes.Equal(before, after) {
		action = "updated"
	}
	rel, _ := filepath.Rel(p.root, path)
	p.result.Changes = append(p.result.Changes, Change{action, filepath.ToSlash(cmp.Or(rel, path))})
	return nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
