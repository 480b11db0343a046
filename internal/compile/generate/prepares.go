package generate

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// prepares reports whether the Go package in dir has an init function that does
// more than register tools, such as start a server or set a variable.
func prepares(dir string) bool {
	entries, _ := os.ReadDir(dir) // checkFixture reports what is wrong with it
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		if !strings.HasSuffix(entry.Name(), ".go") || strings.HasSuffix(entry.Name(), "_test.go") {
			return false
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, entry.Name()), nil, parser.SkipObjectResolution)
		return err == nil && slices.ContainsFunc(file.Decls, func(decl ast.Decl) bool {
			f, ok := decl.(*ast.FuncDecl)
			isInit := ok && f.Name.Name == "init" && f.Recv == nil && f.Body != nil
			return isInit && slices.ContainsFunc(f.Body.List, func(s ast.Stmt) bool { return !registersTool(s) })
		})
	})
}

func registersTool(statement ast.Stmt) bool {
	if s, ok := statement.(*ast.ExprStmt); ok {
		if call, ok := s.X.(*ast.CallExpr); ok {
			if name, ok := call.Fun.(*ast.SelectorExpr); ok {
				pkg, ok := name.X.(*ast.Ident)
				return ok && pkg.Name == "tool" && name.Sel.Name == "Register"
			}
		}
	}
	return false
}
