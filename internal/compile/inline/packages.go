package inline

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
)

// A Toolchain answers questions about a project's Go packages through the go
// command, and remembers the answers. It is not safe for concurrent use.
type Toolchain struct {
	dir string
	env []string

	fset     *token.FileSet
	importer types.Importer
	listed   map[string]*listing // by import path
	byName   [2]map[string][]string
}

// A listing is a package as `go list -json` describes it.
type listing struct {
	Name, ImportPath, Dir, Export string
	Imports                       []string
	Error                         *struct{ Pos, Err string }
	DepsErrors                    []struct{ Pos, Err string }
}

// NewToolchain returns a Toolchain that runs the go command in dir with env.
func NewToolchain(dir string, env []string) *Toolchain {
	tc := &Toolchain{dir: dir, env: env, fset: token.NewFileSet(), listed: map[string]*listing{}}
	tc.importer = importer.ForCompiler(tc.fset, "gc", func(path string) (io.ReadCloser, error) {
		p := tc.listed[path]
		if p == nil || p.Export == "" {
			return nil, cmp.Or(p.problem(), errors.New("it was not built"))
		}
		return os.Open(p.Export)
	})
	return tc
}

func (p *listing) problem() error {
	if p == nil {
		return nil
	}
	fault := p.Error
	if fault == nil && len(p.DepsErrors) > 0 {
		fault = &p.DepsErrors[0]
	}
	if fault == nil {
		return nil
	}
	lines := slices.DeleteFunc(strings.Split(strings.TrimSpace(fault.Err), "\n"), func(line string) bool {
		return strings.HasPrefix(line, "# ")
	})
	message := strings.Join(lines, "\n")
	if fault.Pos != "" {
		message = fault.Pos + ": " + message
	}
	return errors.New(message)
}

func (tc *Toolchain) list(ctx context.Context, args ...string) ([]*listing, error) {
	cmd := exec.CommandContext(ctx, "go", append([]string{"list", "-e"}, args...)...)
	cmd.Dir, cmd.Env = tc.dir, tc.env
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("checking Go code needs a working go command: go list: %w\n%s", err, bytes.TrimSpace(stderr.Bytes()))
	}
	var found []*listing
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		p := new(listing)
		if err := decoder.Decode(p); err != nil {
			return nil, fmt.Errorf("go list: %w", err)
		}
		found = append(found, p)
	}
	return found, nil
}

// build compiles the packages that patterns name, unless that was done.
func (tc *Toolchain) build(ctx context.Context, patterns ...string) ([]*listing, error) {
	var known []*listing
	var missing []string
	for _, pattern := range patterns {
		if p := tc.listed[pattern]; p != nil {
			known = append(known, p)
		} else {
			missing = append(missing, pattern)
		}
	}
	if len(missing) == 0 {
		return known, nil
	}
	args := []string{"-export", "-json=Name,ImportPath,Dir,Export,Imports,Error,DepsErrors", "--"}
	found, err := tc.list(ctx, append(args, missing...)...)
	for _, p := range found {
		tc.listed[p.ImportPath] = p
	}
	return append(known, found...), err
}

// A Fixture is the package of a spec's fixtureFile.
type Fixture struct {
	Path    string // its import path
	Problem string // why it cannot be imported, if so

	name    string
	imports []string
}

// Fixture compiles the package in dir, for import by a package in importer.
// Both folders are absolute.
func (tc *Toolchain) Fixture(ctx context.Context, dir, importer string) (Fixture, error) {
	found, err := tc.build(ctx, dir)
	if err != nil {
		return Fixture{}, err
	}
	if len(found) != 1 {
		return Fixture{Problem: "its folder is not one Go package"}, nil
	}
	p := found[0]
	tc.listed[dir] = p
	f := Fixture{Path: p.ImportPath, name: p.Name, imports: p.Imports}
	switch problem := p.problem(); {
	case p.Name == "main":
		f.Problem = "it is in package main, which cannot be imported: give its package another name"
	case problem != nil:
		f.Problem = problem.Error()
	case module.CheckImportPath(p.ImportPath) != nil:
		f.Problem = "its folder's name cannot be part of an import path: move it to a folder with a plain name"
	case p.Export == "":
		f.Problem = "its folder holds no Go file to import: a build constraint may leave it out"
	case !visible(dir, importer):
		f.Problem = "it is below a folder named internal, which the generated tests cannot import: move it out"
	}
	return f, nil
}

// visible applies Go's rule for folders named internal.
func visible(dir, importer string) bool {
	dir, importer = filepath.ToSlash(dir)+"/", filepath.ToSlash(importer)+"/"
	at := strings.LastIndex(dir, "/internal/")
	return at < 0 || strings.HasPrefix(importer, dir[:at+1])
}

// The places where packages are sought by name.
const (
	standard = iota // the standard library
	required        // the project's module, and those that it requires directly
)

// named returns the import paths of the packages called name in place,
// shortest first.
func (tc *Toolchain) named(ctx context.Context, place int, name string) ([]string, error) {
	if tc.byName[place] == nil {
		patterns := []string{"std"}
		if place == required {
			patterns = tc.modulePatterns()
		}
		found, err := tc.list(ctx, append([]string{"-find", "-json=Name,ImportPath", "--"}, patterns...)...)
		if err != nil {
			return nil, err
		}
		slices.SortStableFunc(found, func(a, b *listing) int { return len(a.ImportPath) - len(b.ImportPath) })
		tc.byName[place] = map[string][]string{}
		for _, p := range found {
			if !hidden(p.ImportPath) {
				tc.byName[place][p.Name] = append(tc.byName[place][p.Name], p.ImportPath)
			}
		}
	}
	return tc.byName[place][name], nil
}

func hidden(path string) bool {
	return strings.HasPrefix(path, "vendor/") || strings.Contains("/"+path+"/", "/internal/")
}

func (tc *Toolchain) modulePatterns() []string {
	patterns := []string{"./..."}
	for dir := tc.dir; ; dir = filepath.Dir(dir) {
		if src, err := os.ReadFile(filepath.Join(dir, "go.mod")); err == nil {
			if mod, err := modfile.ParseLax("go.mod", src, nil); err == nil {
				for _, r := range mod.Require {
					if !r.Indirect && !strings.HasPrefix(runtimePath, r.Mod.Path+"/") {
						patterns = append(patterns, r.Mod.Path+"/...")
					}
				}
			}
			return patterns
		}
		if dir == filepath.Dir(dir) {
			return patterns
		}
	}
}

// exports reports whether the package at path, once built, exports name.
func (tc *Toolchain) exports(path, name string) bool {
	pkg, err := tc.importer.Import(path)
	return err == nil && token.IsExported(name) && pkg.Scope().Lookup(name) != nil
}
