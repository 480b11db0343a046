// Package inline turns the text of a `go:` step into the body of a function
// that is known to compile: it works out the imports, finds the helpers of the
// spec's fixture package, type-checks and vets the result, and keeps positions
// pointing into the spec.
package inline

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
)

// An Error is a fault in Go code.
type Error struct {
	Line, Column int // from 1, in the code that was given
	Message      string
}

func (e *Error) Error() string { return fmt.Sprintf("%d:%d: %s", e.Line, e.Column, e.Message) }

// The code that surrounds a snippet while it is parsed. head is one line.
const (
	head = "package p; func _(t testing.TB, page playwright.Page) {\n"
	tail = "\n}\n"
)

// A snippet is a step's code, parsed as the body of a function.
type snippet struct {
	code string
	fset *token.FileSet
	file *ast.File
	body *ast.BlockStmt
}

// Syntax returns nil if code is a list of Go statements that stays inside its step.
func Syntax(code string) *Error {
	_, err := parse(code)
	return err
}

// FileSyntax returns nil if src parses as a Go file.
func FileSyntax(src string) *Error {
	fset := token.NewFileSet()
	_, err := parser.ParseFile(fset, "", src, parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		return errorAt(src, list[0].Pos.Offset, list[0].Msg)
	}
	return nil
}

// directive matches the comments that the compiler or gofmt would act on
// beyond the step.
var directive = regexp.MustCompile(`^(//go:|//\s*\+build|/[/*]line )`)

func parse(code string) (*snippet, *Error) {
	if err := confined(code); err != nil {
		return nil, err
	}
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", head+code+tail, parser.ParseComments)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		offset, message := list[0].Pos.Offset-len(head), list[0].Msg
		if offset >= len(code) { // what was found is not the author's
			message, _, _ = strings.Cut(message, ", found ")
			message += " at the end of the step"
		}
		return nil, errorAt(code, offset, "syntax error: "+message)
	}
	s := &snippet{code: code, fset: fset, file: file, body: file.Decls[0].(*ast.FuncDecl).Body}
	if len(s.body.List) == 0 {
		return nil, &Error{1, 1, "this go step holds no statement"}
	}
	return s, nil
}

// confined refuses code that closes the step's function, or holds a directive.
func confined(code string) *Error {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(code))
	s.Init(file, []byte(code), nil, scanner.ScanComments)
	for depth := 0; ; {
		pos, tok, text := s.Scan()
		switch tok {
		case token.EOF:
			return nil
		case token.LBRACE:
			depth++
		case token.RBRACE:
			if depth--; depth < 0 {
				return errorAt(code, file.Offset(pos), "syntax error: this } closes nothing that the step opened")
			}
		case token.IMPORT:
			return errorAt(code, file.Offset(pos), "a go step needs no import: remove it, and the package is found by its name")
		case token.COMMENT:
			if directive.MatchString(text) {
				return errorAt(code, file.Offset(pos), "a go step cannot hold a compiler directive: remove this comment")
			}
		default:
		}
	}
}

// errorAt returns an Error at offset, or at the end of code if that comes first.
func errorAt(code string, offset int, message string) *Error {
	before := code[:max(0, min(offset, len(strings.TrimRight(code, " \t\n"))))]
	return &Error{
		Line:    1 + strings.Count(before, "\n"),
		Column:  len(before) - strings.LastIndexByte(before, '\n'),
		Message: message,
	}
}

// offset returns where pos is in the snippet's code.
func (s *snippet) offset(pos token.Pos) int { return s.fset.File(s.file.Pos()).Offset(pos) - len(head) }

// An edit replaces the code between two positions. It adds no line.
type edit struct {
	start, end token.Pos
	text       string
}

// with returns the snippet after edits, which must not overlap.
func (s *snippet) with(edits []edit) (*snippet, *Error) {
	slices.SortStableFunc(edits, func(a, b edit) int { return int(a.start - b.start) })
	var out strings.Builder
	last := 0
	for _, e := range edits {
		out.WriteString(s.code[last:s.offset(e.start)] + e.text)
		last = s.offset(e.end)
	}
	return parse(out.String() + s.code[last:])
}

// A use is a name that the snippet does not declare.
type use struct {
	name   *ast.Ident
	member string // X in name.X, if it is used so
}

// free returns the uses of names that neither the snippet nor Go declares.
func (s *snippet) free() []use {
	var uses []use
	members := map[*ast.Ident]string{}
	ast.Inspect(s.body, func(n ast.Node) bool {
		if sel, ok := n.(*ast.SelectorExpr); ok {
			if id, ok := sel.X.(*ast.Ident); ok {
				members[id] = sel.Sel.Name
			}
		}
		return true
	})
	for _, id := range s.file.Unresolved { // go/types cannot run until the imports are known
		if id.Pos() > s.body.Lbrace && types.Universe.Lookup(id.Name) == nil {
			uses = append(uses, use{id, members[id]})
		}
	}
	return uses
}
