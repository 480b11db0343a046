package export

import (
	"embed"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/scanner"
	"go/token"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/openqa-go/openqa/internal/compile/inline"
	"github.com/openqa-go/openqa/internal/core/lexicon"
	"github.com/openqa-go/openqa/internal/core/literal"
	"github.com/openqa-go/openqa/internal/core/mock"
	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/secret"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/core/textmatch"
	"github.com/openqa-go/openqa/internal/page/plain"
)

// A file is an export in the making.
type file struct {
	settings  *settings.Settings
	options   Options
	secrets   *secret.Redactor
	toolchain *inline.Toolchain

	code    strings.Builder
	imports map[string]string // those of inline Go: paths by name
	names   map[string]bool   // of its functions
	result  Result
}

// declare returns name, with a number if the file has that name already.
func (f *file) declare(name string) string {
	free := name
	for n := 2; f.names[free] || slices.ContainsFunc(library().decls, func(d decl) bool { return d.name == free }); n++ {
		free = name + strconv.Itoa(n)
	}
	f.names[free] = true
	return free
}

func addNote(notes *[]Note, n Note) {
	if !slices.Contains(*notes, n) {
		*notes = append(*notes, n)
	}
}

//go:embed _helpers/*.go
var helperFiles embed.FS

// A decl is a helper: a function, method, type, constant or variable.
type decl struct{ name, source string }

type helpers struct {
	decls   []decl
	imports map[string]string // paths by name
}

var library = sync.OnceValue(func() helpers {
	h := helpers{imports: map[string]string{}}
	h.decls = append(h.decls, decl{"denyingWords", "const denyingWords = " + strconv.Quote(strings.Join(lexicon.Denials(), "|"))})
	for _, src := range slices.Concat(sources(helperFiles, "_helpers/*.go"), sources(plain.Source, "*.go"), sources(textmatch.Rules, "*.go"),
		sources(mock.Source, "*.go"), sources(literal.TimeSource, "*.go"), sources(placeholder.CodeSource, "*.go")) {
		parsed, err := parser.ParseFile(token.NewFileSet(), "", src, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			panic(err)
		}
		for _, d := range parsed.Decls {
			name, doc := describe(d)
			if start := d.Pos(); name != "" {
				if doc != nil {
					start = doc.Pos()
				}
				h.decls = append(h.decls, decl{name, string(src[start-parsed.FileStart : d.End()-parsed.FileStart])})
			}
		}
		for _, spec := range parsed.Imports {
			importPath, _ := strconv.Unquote(spec.Path.Value)
			h.imports[packageName(importPath)] = importPath
		}
	}
	h.decls = append(h.decls, decl{"readers", "// readers tells what a person sees: which elements show, and their texts, values and states.\nconst readers = " + rawString(readerScript())})
	return h
})

// sources returns the embedded files that match pattern.
func sources(files embed.FS, pattern string) (all [][]byte) {
	names, _ := fs.Glob(files, pattern) // the pattern is a constant
	for _, name := range names {
		src, _ := files.ReadFile(name)
		all = append(all, src)
	}
	return all
}

// describe returns the one name that d declares, or "" for imports.
func describe(d ast.Decl) (name string, doc *ast.CommentGroup) {
	switch d := d.(type) {
	case *ast.FuncDecl:
		return d.Name.Name, d.Doc
	case *ast.GenDecl:
		switch spec := d.Specs[0].(type) {
		case *ast.TypeSpec:
			return spec.Name.Name, d.Doc
		case *ast.ValueSpec:
			return spec.Names[0].Name, d.Doc
		}
	}
	return "", nil
}

func packageName(importPath string) string { return strings.TrimSuffix(path.Base(importPath), "-go") }

// mentions adds the identifiers of src to names, and those that qualify another to qualifiers.
func mentions(src string, names, qualifiers map[string]bool) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(src)), []byte(src), nil, 0)
	for free, dotted := "", false; ; {
		_, kind, text := s.Scan()
		switch kind {
		case token.EOF:
			return
		case token.IDENT:
			names[text] = true
		case token.PERIOD:
			qualifiers[free] = true
		}
		if free = ""; kind == token.IDENT && !dotted {
			free = text
		}
		dotted = kind == token.PERIOD
	}
}

// assemble returns the tests, followed by the helpers that they use.
func (f *file) assemble() ([]byte, error) {
	lib := library()
	names, qualifiers := map[string]bool{}, map[string]bool{}
	mentions(f.code.String(), names, qualifiers)
	used := make([]bool, len(lib.decls))
	for more := true; more; {
		more = false
		for i, d := range lib.decls {
			if !used[i] && names[d.name] {
				used[i], more = true, true
				mentions(d.source, names, qualifiers)
			}
		}
	}

	imports := maps.Clone(f.imports)
	for name, importPath := range lib.imports {
		if qualifiers[name] {
			imports[name] = importPath
		}
	}
	var standard, others []string
	for name, importPath := range imports {
		line := strconv.Quote(importPath)
		if name != packageName(importPath) {
			line = name + " " + line
		}
		if first, _, _ := strings.Cut(importPath, "/"); strings.Contains(first, ".") {
			others = append(others, line)
		} else {
			standard = append(standard, line)
		}
	}

	var out strings.Builder
	fmt.Fprintf(&out, "// Browser tests, exported from openqa specs. They are yours to edit.\n// BASE_URL points them at another address, and HEADLESS=false shows the browser.\n\n"+
		"package %s\n\nimport (\n%s\n\n%s\n)\n\n%s\n// The rest of the file serves the tests above.\n",
		f.options.Package, strings.Join(standard, "\n"), strings.Join(others, "\n"), &f.code)
	for i, d := range lib.decls {
		if used[i] {
			out.WriteString("\n" + d.source + "\n")
		}
	}
	src, err := format.Source([]byte(out.String()))
	if err != nil {
		return nil, fmt.Errorf("the exported code does not parse: %w", err)
	}
	return src, nil
}
