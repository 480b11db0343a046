package codegen

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/openqa-go/openqa/internal/run/suite"
)

func TestRuntimeNamesEveryTypeThatGeneratedCodeSpells(t *testing.T) {
	declared := map[string]bool{}
	files, _ := fs.Glob(os.DirFS(".."), "runtime/*.go")
	for _, name := range files {
		file, err := parser.ParseFile(token.NewFileSet(), "../"+name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			if spec, ok := node.(*ast.TypeSpec); ok && spec.Assign.IsValid() && !strings.HasSuffix(name, "_test.go") {
				declared[spec.Name.Name] = true
			}
		}
	}
	seen := map[reflect.Type]bool{}
	var visit func(reflect.Type)
	visit = func(typ reflect.Type) {
		if seen[typ] {
			return
		}
		switch seen[typ] = true; typ.Kind() {
		case reflect.Pointer, reflect.Slice, reflect.Map:
			visit(typ.Elem())
		case reflect.Struct:
			if !declared[typ.Name()] {
				t.Errorf("package runtime needs an alias for %s", typ)
			}
			for field := range typ.Fields() {
				visit(field.Type)
			}
		}
	}
	visit(reflect.TypeFor[suite.Spec]())
}
