package inline

import (
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/types"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
)

const (
	runtimePath    = "github.com/openqa-go/openqa/runtime"
	playwrightPath = "github.com/mxschmitt/playwright-go"
)

// A File checks the `go:` steps of one spec. They share one Go file, and so
// one name for each package.
type File struct {
	tc       *Toolchain
	fixtures []Fixture
	names    map[string]string // by import path
}

// File starts on a spec whose fixture packages, which must compile, are given.
func (tc *Toolchain) File(fixtures []Fixture) *File {
	return &File{tc: tc, fixtures: fixtures, names: map[string]string{
		"testing": "testing", "time": "time", runtimePath: "runtime", playwrightPath: "playwright",
	}}
}

// Checked is a step that compiles.
type Checked struct {
	Imports map[string]string // the names that its body gives to packages, by import path
	snippet *snippet
}

// Check makes code the body of a function. In it, a package needs no import,
// a fixture's helper needs no package name, and a call whose error is dropped
// fails the test if there is one. The error is an *Error if code is at fault.
func (f *File) Check(ctx context.Context, code string) (*Checked, error) {
	written, fault := parse(code)
	if fault != nil {
		return nil, fault
	}
	found, err := f.tc.build(ctx, "testing", playwrightPath)
	if err != nil {
		return nil, err
	}
	for _, p := range found {
		if err := p.problem(); err != nil {
			return nil, fmt.Errorf("go steps cannot be checked: %w", err)
		}
	}
	imports, edits, err := f.resolve(ctx, written)
	if err != nil {
		return nil, err
	}
	s, fault := written.with(edits)
	if fault != nil {
		return nil, fault
	}
	unit, fault := f.tc.typeCheck(s, imports)
	if fault == nil {
		fault = unit.vet()
	}
	if fault != nil {
		fault.Column -= written.growth(edits, fault)
		return nil, fault
	}
	if s, fault = s.with(unit.guardErrors()); fault != nil {
		return nil, fault
	}
	return &Checked{Imports: imports, snippet: s}, nil
}

// resolve finds a package for each name that s does not declare.
func (f *File) resolve(ctx context.Context, s *snippet) (imports map[string]string, edits []edit, err error) {
	uses := s.free()
	members := map[string][]string{}
	for _, u := range uses {
		if u.member != "" {
			members[u.name.Name] = append(members[u.name.Name], u.member)
		}
	}
	imports = map[string]string{}
	for _, u := range uses {
		name, importPath, text := u.name.Name, "", ""
		if i := slices.IndexFunc(f.fixtures, func(x Fixture) bool { return f.tc.exports(x.Path, name) }); i >= 0 {
			importPath = f.fixtures[i].Path
			text = f.nameOf(importPath, f.fixtures[i].name) + "." + name
		} else if u.member != "" {
			if importPath, err = f.find(ctx, name, members[name]); err != nil {
				return nil, nil, err
			}
		}
		if importPath == "" {
			continue // the type check says that it is undefined
		}
		imports[importPath] = f.nameOf(importPath, name)
		if text == "" {
			text = imports[importPath]
		}
		edits = append(edits, edit{u.name.Pos(), u.name.End(), text})
	}
	return imports, edits, nil
}

// nameOf returns the file's name for a package: wanted, unless that is taken.
func (f *File) nameOf(importPath, wanted string) string {
	if f.names[importPath] == "" {
		taken := append(slices.Collect(maps.Values(f.names)), "t", "page", "err", "init")
		name := wanted
		for n := 2; slices.Contains(taken, name) || types.Universe.Lookup(name) != nil; n++ {
			name = wanted + strconv.Itoa(n)
		}
		f.names[importPath] = name
	}
	return f.names[importPath]
}

// find returns the first package called name that exports all of members;
// failing that the first one called name, for the type check to say what it
// lacks; failing that "".
func (f *File) find(ctx context.Context, name string, members []string) (string, error) {
	first := ""
	for _, candidates := range []func() ([]string, error){
		func() ([]string, error) { return f.near(name), nil },
		func() ([]string, error) { return f.tc.named(ctx, standard, name) },
		func() ([]string, error) { return f.tc.named(ctx, required, name) },
	} {
		paths, err := candidates()
		if err != nil {
			return "", err
		}
		found, err := f.tc.build(ctx, paths...)
		if err != nil {
			return "", err
		}
		for _, importPath := range paths {
			if !slices.ContainsFunc(found, func(p *listing) bool { return p.ImportPath == importPath && p.Name == name }) {
				continue
			}
			if !slices.ContainsFunc(members, func(m string) bool { return !f.tc.exports(importPath, m) }) {
				return importPath, nil
			}
			if first == "" {
				first = importPath
			}
		}
	}
	return first, nil
}

// near returns the packages most likely meant by name: the fixtures, those
// that the generated file imports anyway, and those that the fixtures import.
func (f *File) near(name string) []string {
	var paths []string
	for _, fixture := range f.fixtures {
		if fixture.name == name {
			paths = append(paths, fixture.Path)
		}
	}
	switch name {
	case "runtime":
		paths = append(paths, runtimePath)
	case "playwright":
		paths = append(paths, playwrightPath)
	}
	for _, fixture := range f.fixtures {
		for _, importPath := range fixture.imports {
			if strings.Contains(path.Base(path.Dir(importPath))+"/"+path.Base(importPath), name) && !hidden(importPath) {
				paths = append(paths, importPath)
			}
		}
	}
	return paths
}

// A unit is a snippet that passed the type check, in a file with its imports.
type unit struct {
	snippet *snippet
	tc      *Toolchain
	file    *ast.File
	pkg     *types.Package
	info    *types.Info
	start   int // the offset of the snippet's code in file
}

func (tc *Toolchain) typeCheck(s *snippet, imports map[string]string) (*unit, *Error) {
	var prefix strings.Builder
	prefix.WriteString(`package p; import ("testing"; playwright "` + playwrightPath + `"`)
	for _, importPath := range slices.Sorted(maps.Keys(imports)) {
		if importPath != "testing" && importPath != playwrightPath {
			fmt.Fprintf(&prefix, "; %s %q", imports[importPath], importPath)
		}
	}
	prefix.WriteString(")" + strings.TrimPrefix(head, "package p"))
	file, err := parser.ParseFile(tc.fset, "step.go", prefix.String()+s.code+tail, parser.SkipObjectResolution)
	if err != nil {
		return nil, &Error{1, 1, err.Error()}
	}
	u := &unit{snippet: s, tc: tc, file: file, start: prefix.Len(), info: &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Selections: map[*ast.SelectorExpr]*types.Selection{}, Implicits: map[ast.Node]types.Object{},
		Instances: map[*ast.Ident]types.Instance{}, Scopes: map[ast.Node]*types.Scope{}, FileVersions: map[*ast.File]string{},
	}}
	var fault *Error
	config := types.Config{Importer: tc.importer, Error: func(err error) {
		if e, ok := err.(types.Error); ok && fault == nil { //nolint:errorlint // go/types passes it bare
			fault = u.errorAt(e.Pos, e.Msg)
		}
	}}
	u.pkg, _ = config.Check("p", tc.fset, []*ast.File{file}, u.info) // its error is the one in fault
	return u, fault
}

// growth returns how many bytes edits added before fault on its line.
func (s *snippet) growth(edits []edit, fault *Error) int {
	added := 0
	for _, e := range edits {
		if at := errorAt(s.code, s.offset(e.start), ""); at.Line == fault.Line && at.Column+added < fault.Column {
			added += len(e.text) - int(e.end-e.start)
		}
	}
	return added
}
