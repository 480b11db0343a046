package source

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/openqa-go/openqa/internal/core/prose"
)

// Pos is a place in a file. Lines and columns count from 1, columns in
// characters; 0 means unknown.
type Pos struct {
	File         string
	Line, Column int
}

// String returns file:line:col, less what is unknown.
func (p Pos) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// A Diagnostic is one problem in a file.
type Diagnostic struct {
	Pos
	Message string
	Warning bool   // the file can be used all the same
	Syntax  bool   // the file is not well-formed YAML or Gherkin here
	Source  string // the line at Pos; empty if it may hold a secret
	Fix     string // that line as it should be written, if known
}

// Error returns the one line "file:line:col: message".
func (d Diagnostic) Error() string {
	if d.Warning {
		return printable(d.Pos.String() + ": warning: " + d.Message)
	}
	return printable(d.Pos.String() + ": " + d.Message)
}

// String returns Error, then the source line with a caret, then the fix. It
// holds no control characters but line ends, and does not end with one.
func (d Diagnostic) String() string {
	out := d.Error()
	gutter := fmt.Sprintf("%5d", d.Line)
	if strings.TrimSpace(d.Source) != "" {
		line, caret := excerpt(d.Source, d.Column)
		out += fmt.Sprintf("\n%s | %s\n%*s | %*s^", gutter, line, len(gutter), "", caret, "")
	}
	if d.Fix != "" {
		out += fmt.Sprintf("\n%*s | %s", len(gutter), "fix", printable(d.Fix))
	}
	return out
}

// excerpt returns the part of line around column, and how many terminal cells
// come before that column in it.
func excerpt(line string, column int) (text string, cells int) {
	const reach = 100
	runes := []rune(printable(line))
	at := min(max(column-1, 0), len(runes))
	before, after := string(runes[max(at-reach, 0):at]), string(runes[at:min(at+reach, len(runes))])
	if at > reach {
		before = "..." + before
	}
	if at+reach < len(runes) {
		after += "..."
	}
	for _, r := range before {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.Is(unicode.Mn, r):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			cells += 2
		default:
			cells++
		}
	}
	return before + after, cells
}

// printable keeps text on its line, with one character for each of its own.
func printable(text string) string { return prose.Printable(blanks.Replace(text)) }

var blanks = strings.NewReplacer("\t", "→", "\n", "\ufffd")

// Diagnostics are the problems of one or more files.
type Diagnostics []Diagnostic

// HasErrors reports whether any of ds is more than a warning.
func (ds Diagnostics) HasErrors() bool {
	return slices.ContainsFunc(ds, func(d Diagnostic) bool { return !d.Warning })
}

// Err returns the errors among ds as a Diagnostics, or nil if there are none.
func (ds Diagnostics) Err() error {
	if !ds.HasErrors() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(ds), func(d Diagnostic) bool { return d.Warning })
}

// Error returns every diagnostic in full, one below the other.
func (ds Diagnostics) Error() string {
	texts := make([]string, len(ds))
	for i, d := range ds {
		texts[i] = d.String()
	}
	return strings.Join(texts, "\n")
}

// Sorted returns ds in order of place, without repeats. It reorders ds.
func (ds Diagnostics) Sorted() Diagnostics {
	slices.SortFunc(ds, func(a, b Diagnostic) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column, cmp.Compare(a.Message, b.Message))
	})
	return slices.Compact(ds)
}
