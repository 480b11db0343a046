package inline

import (
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"unicode"

	"golang.org/x/tools/go/types/typeutil"
)

// guardErrors returns the edits that make each call whose error is dropped
// fail the test instead. Playwright reports a failed assertion that way, and
// a step that ignored it would pass.
func (u *unit) guardErrors() []edit {
	var edits []edit
	guard := func(statements []ast.Stmt) {
		for _, statement := range statements {
			for labeled, ok := statement.(*ast.LabeledStmt); ok; labeled, ok = statement.(*ast.LabeledStmt) {
				statement = labeled.Stmt
			}
			s, ok := statement.(*ast.ExprStmt)
			if !ok {
				continue
			}
			if others, ok := u.dropsError(s.X); ok {
				open, closed := "", ""
				if startsWithLiteral(s.X) {
					open, closed = "(", ")"
				}
				start, end := u.pos(s.Pos()), u.pos(s.End())
				edits = append(edits,
					edit{start, start, "if " + strings.Repeat("_, ", others) + "err := " + open},
					edit{end, end, closed + "; err != nil { " + u.fatal(s.Pos()) + "(err) }"})
			}
		}
	}
	ast.Inspect(u.file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.BlockStmt:
			guard(n.List)
		case *ast.CaseClause:
			guard(n.Body)
		case *ast.CommClause:
			guard(n.Body)
		}
		return true
	})
	return edits
}

// dropsError reports whether x is a call whose last result is an error that
// matters, and how many other results it has.
func (u *unit) dropsError(x ast.Expr) (others int, ok bool) {
	call, ok := ast.Unparen(x).(*ast.CallExpr)
	if !ok {
		return 0, false
	}
	if callee := typeutil.StaticCallee(u.info, call); callee != nil && callee.Pkg() != nil {
		if name := callee.FullName(); strings.HasPrefix(name, "fmt.Print") || strings.HasPrefix(name, "(*strings.Builder)") {
			return 0, false
		}
	}
	last := u.info.TypeOf(call)
	if results, ok := last.(*types.Tuple); ok {
		if results.Len() == 0 {
			return 0, false
		}
		others = results.Len() - 1
		last = results.At(others).Type()
	}
	return others, last != nil && types.Identical(last, types.Universe.Lookup("error").Type())
}

// fatal returns the function that fails the test at pos.
func (u *unit) fatal(pos token.Pos) string {
	scope := u.pkg.Scope().Innermost(pos)
	if _, t := scope.LookupParent("t", pos); t == nil || !strings.Contains(t.Type().String(), "testing.T") {
		return "panic" // the step has a t of its own
	}
	for n := range ast.Preorder(u.file) {
		if f, ok := n.(*ast.FuncLit); ok && f.Pos() < pos && pos < f.End() {
			return "t.Error" // it may run on another goroutine, which must not call Fatal
		}
	}
	return "t.Fatal"
}

// pos returns the snippet's position for one in the unit's file.
func (u *unit) pos(pos token.Pos) token.Pos {
	return u.snippet.fset.File(u.snippet.file.Pos()).Pos(u.offset(pos) + len(head))
}

// startsWithLiteral reports whether x, such as T{}.Do(), needs brackets in an if.
func startsWithLiteral(x ast.Expr) bool {
	for {
		switch e := x.(type) {
		case *ast.CallExpr:
			x = e.Fun
		case *ast.SelectorExpr:
			x = e.X
		case *ast.IndexExpr:
			x = e.X
		case *ast.CompositeLit:
			return true
		default:
			return false
		}
	}
}

// Body returns the step's statements, formatted, with //line comments that
// place each of them in file, where the step's code starts on line.
func (c *Checked) Body(file string, line int) (string, error) {
	src, err := format.Source([]byte(head + c.snippet.code + tail))
	if err != nil {
		return "", err
	}
	fset := token.NewFileSet()
	formatted, err := parser.ParseFile(fset, "", src, parser.SkipObjectResolution)
	if err != nil {
		return "", err
	}
	body := formatted.Decls[0].(*ast.FuncDecl).Body
	lines := strings.Split(string(src), "\n")

	// Formatting splits and joins lines, but keeps the statements and their order.
	origin := map[int]int{}
	before, after := statements(c.snippet.body), statements(body)
	for i := range min(len(before), len(after)) {
		if at := fset.Position(after[i].Pos()); strings.TrimSpace(lines[at.Line-1][:at.Column-1]) == "" {
			origin[at.Line] = line + c.snippet.fset.Position(before[i].Pos()).Line - 2
		}
	}
	file = strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return '_'
		}
		return r
	}, file)

	var out []string
	next := 0 // the line that the compiler would give to the next one; 0 before the first comment
	for n := fset.Position(body.Lbrace).Line + 1; n < fset.Position(body.Rbrace).Line; n++ {
		if want := origin[n]; want != 0 && want != next {
			out, next = append(out, fmt.Sprintf("//line %s:%d", file, want)), want
		}
		out = append(out, lines[n-1])
		if next != 0 {
			next++
		}
	}
	return strings.Trim(strings.Join(out, "\n"), "\n"), nil
}

// Strings returns the step's string literals, as they are written.
func (c *Checked) Strings() []string {
	var all []string
	for n := range ast.Preorder(c.snippet.body) {
		if lit, ok := n.(*ast.BasicLit); ok && lit.Kind == token.STRING {
			all = append(all, lit.Value)
		}
	}
	return all
}

// statements lists the statements within body, less those that gofmt drops.
func statements(body *ast.BlockStmt) []ast.Stmt {
	var all []ast.Stmt
	for n := range ast.Preorder(body) {
		if _, empty := n.(*ast.EmptyStmt); !empty {
			if s, ok := n.(ast.Stmt); ok {
				all = append(all, s)
			}
		}
	}
	return all
}
