package repair

import (
	"errors"
	"fmt"
	"go/scanner"
	"go/token"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/openqa-go/openqa/internal/compile/inline"
)

// Snippet returns the Problem of a `go:` step with a syntax error.
func Snippet(code string, fault *inline.Error) Problem {
	return goProblem("a list of Go statements, in a function with t (testing.TB) and page (playwright.Page)", code, fault, inline.Syntax)
}

// GoFile returns the Problem of a Go file with a syntax error.
func GoFile(src string, fault *inline.Error) Problem {
	return goProblem("a Go source file", src, fault, inline.FileSyntax)
}

func goProblem(what, code string, fault *inline.Error, syntax func(string) *inline.Error) Problem {
	return Problem{What: what, Text: code, Error: fault.Error(), Accept: func(fixed string) error {
		if err := syntax(fixed); err != nil {
			return fmt.Errorf("it does not parse either: %w", err)
		}
		return sameGo(code, fixed)
	}}
}

// A term is a token that carries meaning, as brackets and commas do not.
type term struct {
	kind   token.Token
	text   string
	line   int
	called bool
}

// A scan is what the tokens of some code say.
type scan struct {
	terms    []term
	comments int
	torn     map[int]bool // the lines on which a token is itself malformed
}

func scanGo(code string) scan {
	result := scan{torn: map[int]bool{}}
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(code))
	s.Init(file, []byte(code), func(pos token.Position, _ string) { result.torn[pos.Line] = true }, scanner.ScanComments)
	for previous := token.ILLEGAL; ; {
		pos, kind, text := s.Scan()
		switch kind {
		case token.EOF:
			return result
		case token.COMMENT:
			result.comments++
		case token.LPAREN:
			if previous == token.IDENT {
				result.terms[len(result.terms)-1].called = true
			}
		case token.RPAREN, token.LBRACE, token.RBRACE, token.LBRACK, token.RBRACK,
			token.COMMA, token.SEMICOLON, token.PERIOD, token.COLON:
		case token.ASSIGN, token.DEFINE, token.EQL: // one is often typed for another
			result.terms = append(result.terms, term{kind: token.ASSIGN, text: "="})
		default:
			if text == "" {
				text = kind.String()
			}
			result.terms = append(result.terms, term{kind: kind, text: text, line: file.Line(pos)})
		}
		previous = kind
	}
}

// sameGo returns nil if fixed differs from broken in nothing but punctuation
// and the spelling of keywords.
func sameGo(broken, fixed string) error {
	before, after := scanGo(broken), scanGo(fixed)
	if len(before.torn) > 0 {
		return sameTornGo(broken, fixed, before, after)
	}
	for i, was := range before.terms {
		if i == len(after.terms) {
			return fmt.Errorf("it drops %s", was.text)
		}
		switch is := after.terms[i]; {
		case was.kind == token.IDENT && is.kind.IsKeyword() && misspells(was.text, is.text):
		case was.text != is.text:
			return fmt.Errorf("it drops or changes %s", was.text)
		case was.called && !is.called:
			return fmt.Errorf("it no longer calls %s", was.text)
		}
	}
	if len(after.terms) > len(before.terms) {
		return fmt.Errorf("it adds %s", after.terms[len(before.terms)].text)
	}
	return nil
}

// misspells reports whether word is keyword with letters swapped, doubled or
// in another case, or with one left out.
func misspells(word, keyword string) bool {
	word = strings.ToLower(word)
	return len(word) >= max(len(keyword)-1, 2) && len(word) <= len(keyword)+1 && strings.Trim(word, keyword) == ""
}

var methodCall = regexp.MustCompile(`\.(\pL\w*)\(`)

// sameTornGo is sameGo for code with a wrong or missing quote, whose tokens
// are not what its author meant. It compares characters instead.
func sameTornGo(broken, fixed string, before, after scan) error {
	bare := func(r rune) rune {
		if unicode.IsSpace(r) || strings.ContainsRune("\"'`“”‘’\\(){},;", r) {
			return -1
		}
		return r
	}
	if strings.Map(bare, broken) != strings.Map(bare, fixed) || after.comments > before.comments {
		return errors.New("it changes more than quotes and brackets")
	}
	for _, is := range after.terms {
		if is.kind != token.STRING {
			continue
		}
		content := is.text[1 : len(is.text)-1]
		if !strings.Contains(broken, content) && !strings.Contains(broken, strings.NewReplacer(`\\`, `\`, `\"`, `"`).Replace(content)) {
			return fmt.Errorf("it changes a literal to %s", is.text)
		}
	}
	for _, was := range before.terms {
		if was.kind.IsLiteral() && !before.torn[was.line] && !slices.ContainsFunc(after.terms, func(is term) bool { return is.text == was.text }) {
			return fmt.Errorf("it drops or changes %s", was.text)
		}
	}
	calls := map[string]int{}
	for _, is := range after.terms {
		if is.called {
			calls[is.text]++
		}
	}
	for i, line := range strings.Split(broken, "\n") {
		if !before.torn[i+1] {
			continue
		}
		for _, call := range methodCall.FindAllStringSubmatch(line, -1) {
			if calls[call[1]]--; calls[call[1]] < 0 {
				return fmt.Errorf("it no longer calls %s", call[1])
			}
		}
	}
	return nil
}
