package source

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"
)

// FenceMessage explains a line of backticks around a file's text.
const FenceMessage = "this is the fence of a Markdown code block: remove it, and the one that closes it"

// A File is a normalized text, and the problems found in it so far.
type File struct {
	Name        string
	Text        string
	Diagnostics Diagnostics
	Private     bool // its lines may hold secrets, so diagnostics do not show them

	lines []string
}

// NewFile returns the file that holds src. If src is too large or is not
// text, the File has an error and no Text.
func NewFile(name string, src []byte) *File {
	f := &File{Name: name}
	if len(src) > MaxSize {
		f.Errorf(f.At(1, 1), "the file is larger than the limit of %d MiB: split it", MaxSize>>20)
		return f
	}
	f.Text = strings.TrimRight(string(Normalize(src)), "\x00\x1a") // padding, and the end mark of DOS
	for i, r := range f.Text {
		switch {
		case r >= ' ' && r < 0x7f, r == '\n', r == '\t':
			continue
		case r == utf8.RuneError && !strings.HasPrefix(f.Text[i:], "\ufffd"):
			f.refuse(i, fmt.Sprintf("byte 0x%02X is not UTF-8: save the file with the encoding UTF-8", f.Text[i]))
		case r < 0xa0:
			f.refuse(i, fmt.Sprintf("control character %U: remove it, or save the file as UTF-8 text", r))
		default:
			continue
		}
		break
	}
	return f
}

func (f *File) refuse(offset int, message string) {
	before := f.Text[:offset]
	column := utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1
	f.Diagnostics = Diagnostics{{Pos: f.At(strings.Count(before, "\n")+1, column), Message: message}}
	f.Text = ""
}

// At returns a place in f.
func (f *File) At(line, column int) Pos { return Pos{File: f.Name, Line: line, Column: column} }

// Lines returns the lines of f, which the caller must not change.
func (f *File) Lines() []string {
	if f.lines == nil {
		f.lines = strings.Split(f.Text, "\n")
	}
	return f.lines
}

// Line returns line n, or "" if there is none.
func (f *File) Line(n int) string {
	if lines := f.Lines(); n >= 1 && n <= len(lines) {
		return lines[n-1]
	}
	return ""
}

// Split returns the parts of a line before pos and from it.
func (f *File) Split(pos Pos) (before, from string) {
	line, column := f.Line(pos.Line), 1
	for i := range line {
		if column >= pos.Column {
			return line[:i], line[i:]
		}
		column++
	}
	return line, ""
}

// Find returns the place of the first text at pos or shortly after it, or
// else pos.
func (f *File) Find(pos Pos, text string) Pos {
	const reach = 50
	at := pos
	for range reach {
		_, from := f.Split(at)
		if before, _, ok := strings.Cut(from, text); ok {
			at.Column += utf8.RuneCountInString(before)
			return at
		}
		at.Line, at.Column = at.Line+1, 1
	}
	return pos
}

// Add records d, with its source line.
func (f *File) Add(d Diagnostic) {
	if !f.Private {
		d.Source = f.Line(d.Line)
	}
	f.Diagnostics = append(f.Diagnostics, d)
}

// Errorf records an error at pos.
func (f *File) Errorf(pos Pos, format string, args ...any) {
	f.Add(Diagnostic{Pos: pos, Message: fmt.Sprintf(format, args...)})
}

// Warnf records a warning at pos.
func (f *File) Warnf(pos Pos, format string, args ...any) {
	f.Add(Diagnostic{Pos: pos, Message: fmt.Sprintf(format, args...), Warning: true})
}

var shellVariable = regexp.MustCompile(`\$\{([A-Za-z_]\w*)\}`)

// WarnOfShellVariables warns of each ${NAME} in text, which starts at pos.
func (f *File) WarnOfShellVariables(pos Pos, text string) {
	if !strings.Contains(text, "${") {
		return
	}
	for _, m := range shellVariable.FindAllStringSubmatch(text, -1) {
		f.Warnf(f.Find(pos, m[0]), "%s stays text: write {{env.%s}} for the variable's value", m[0], m[1])
	}
}
