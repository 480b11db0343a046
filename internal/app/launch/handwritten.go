package launch

import (
	"bytes"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/codegen"
	"github.com/openqa-go/openqa/internal/compile/gomodule"
)

// A goFunc is a hand-written TestXxx.
type goFunc struct {
	file          string // from the project's root
	name          string
	line, endLine int
}

// findHandWritten returns, by package, the test functions of every package
// with a hand-written test file that imports the runtime. It takes the whole
// package, since a test may reach the runtime through a helper in another file.
func findHandWritten(root string, manifest *codegen.Manifest) (map[string][]goFunc, error) {
	generated := map[string]bool{}
	for _, spec := range manifest.Specs {
		generated[spec.Output] = true
	}
	testFiles, usesRuntime := map[string][]string{}, map[string]bool{}
	err := fs.WalkDir(os.DirFS(root), ".", func(file string, d fs.DirEntry, err error) error {
		switch {
		case file == ".":
			return err
		case err != nil, d.IsDir() && isOutside(root, file):
			return fs.SkipDir
		case d.IsDir() || !strings.HasSuffix(file, "_test.go") || generated[file]:
			return nil
		}
		pkg := packageOf(file)
		testFiles[pkg] = append(testFiles[pkg], file)
		usesRuntime[pkg] = usesRuntime[pkg] || importsRuntime(filepath.Join(root, file))
		return nil
	})
	funcs := map[string][]goFunc{}
	for pkg, files := range testFiles {
		for _, file := range files {
			if usesRuntime[pkg] {
				funcs[pkg] = append(funcs[pkg], testFuncs(root, file)...)
			}
		}
	}
	return funcs, err
}

// packageOf returns the folder of file as `go test` takes it.
func packageOf(file string) string {
	if dir := path.Dir(file); dir != "." {
		return "./" + dir
	}
	return "."
}

// isOutside reports whether `./...` skips dir, or it is another project.
func isOutside(root, dir string) bool {
	name := path.Base(dir)
	if strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") || slices.Contains([]string{"node_modules", "testdata", "vendor"}, name) {
		return true
	}
	return slices.ContainsFunc([]string{"go.mod", "openqa.yaml"}, func(marker string) bool {
		_, err := os.Stat(filepath.Join(root, dir, marker))
		return err == nil
	})
}

func importsRuntime(file string) bool {
	src, err := os.ReadFile(file)
	if err != nil || !bytes.Contains(src, []byte(gomodule.RuntimePackage)) {
		return false
	}
	if built, err := build.Default.MatchFile(filepath.Split(file)); err == nil && !built {
		return false
	}
	parsed, err := parser.ParseFile(token.NewFileSet(), file, src, parser.ImportsOnly)
	return err != nil || slices.ContainsFunc(parsed.Imports, func(spec *ast.ImportSpec) bool {
		return strings.HasPrefix(strings.Trim(spec.Path.Value, "\"`")+"/", gomodule.RuntimePackage+"/")
	})
}

func testFuncs(root, file string) []goFunc {
	fset := token.NewFileSet()
	parsed, err := parser.ParseFile(fset, filepath.Join(root, file), nil, parser.SkipObjectResolution)
	if err != nil {
		// A stand-in gets the package built, so that go reports the mistake.
		return []goFunc{{file: file, name: "Test"}}
	}
	var funcs []goFunc
	for _, decl := range parsed.Decls {
		if f, ok := decl.(*ast.FuncDecl); ok && f.Recv == nil && strings.HasPrefix(f.Name.Name, "Test") && f.Name.Name != "TestMain" {
			funcs = append(funcs, goFunc{file, f.Name.Name, fset.Position(f.Pos()).Line, fset.Position(f.End()).Line})
		}
	}
	return funcs
}
