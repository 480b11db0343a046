// Package export prints what a run has noted as plain playwright-go: one Go
// test file that depends on nothing else. It finds no element itself.
package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/token"
	"path/filepath"
	"slices"

	"github.com/openqa-go/openqa/internal/compile/inline"
	"github.com/openqa-go/openqa/internal/compile/specfiles"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/secret"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/core/source"
	"github.com/openqa-go/openqa/yamlspec"
)

// DefaultPackage names the file's package, unless Options do.
const DefaultPackage = "e2e_test"

// Options say what to export.
type Options struct {
	Ran     []results.Test // of a run that took notes, in one project
	Package string
}

// A Result is an exported file.
type Result struct {
	Source []byte
	Tests  int // rows count each

	// Gaps are the steps that could not be exported. The code fails at each, so
	// that it never passes with less than the spec asks.
	Gaps []Note

	// Notes are about code that may need a hand, but is no weaker for it.
	Notes []Note

	origins map[string]origin // of each test, by its name in Go
}

// An origin is where a test stands in its spec, and whether it failed there.
type origin struct {
	yamlspec.Pos
	failed bool
}

// A Note is about one place in a spec, or with no File about the whole export.
type Note struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}

func (n Note) String() string {
	if n.File == "" {
		return n.Message
	}
	return fmt.Sprintf("%s:%d: %s", n.File, n.Line, n.Message)
}

// ErrNoTests says that Options pick no test.
var ErrNoTests = errors.New("no test is selected, so there is nothing to export")

// CheckPackage refuses a name that a Go package cannot have.
func CheckPackage(name string) error {
	if !token.IsIdentifier(name) || name == "_" {
		return fmt.Errorf("%q cannot name a Go package", name)
	}
	return nil
}

// Print exports the tests that ran, and writes no file. The error for an
// invalid spec is a source.Diagnostics.
func Print(ctx context.Context, s *settings.Settings, o Options) (*Result, error) {
	o.Package = cmp.Or(o.Package, DefaultPackage)
	if err := CheckPackage(o.Package); err != nil {
		return nil, err
	}
	if len(o.Ran) > 0 {
		s = s.In(o.Ran[0].Project)
	}
	var names []string
	for _, test := range o.Ran {
		names = append(names, test.File)
	}
	slices.Sort(names)
	specs, err := load(s, slices.Compact(names))
	if err != nil {
		return nil, err
	}
	f := &file{
		settings: s, options: o, secrets: secret.Of(s).Replayable(""),
		toolchain: inline.NewToolchain(s.Root, s.Environ()), imports: map[string]string{}, names: map[string]bool{},
	}
	f.result.origins = map[string]origin{}
	for _, spec := range specs {
		if err := f.addSpec(ctx, spec); err != nil {
			return nil, err
		}
	}
	if f.result.Tests == 0 {
		return nil, ErrNoTests
	}
	if f.result.Source, err = f.assemble(); err != nil {
		return nil, err
	}
	return &f.result, nil
}

// load parses specs, with the project's shared files.
func load(s *settings.Settings, names []string) ([]*yamlspec.Spec, error) {
	project, err := specfiles.Open(s)
	if err != nil {
		return nil, err
	}
	var specs []*yamlspec.Spec
	var invalid source.Diagnostics
	for _, name := range names {
		if !filepath.IsLocal(name) || !yamlspec.IsSpec(filepath.Base(name)) {
			return nil, fmt.Errorf("%s is not a spec of this project", name)
		}
		spec, problems := project.Load(name)
		specs, invalid = append(specs, spec), append(invalid, slices.DeleteFunc(problems, func(d source.Diagnostic) bool { return d.Warning })...)
	}
	if len(invalid) > 0 {
		return nil, invalid
	}
	return specs, nil
}
