package library

import (
	"cmp"
	"path"
	"slices"
)

// An Outline is what the parser makes of a spec's text.
type Outline struct {
	Path     string    `json:"path"`
	Name     string    `json:"name"`
	Tests    int       `json:"tests"` // with each row of data counted
	Problems []Problem `json:"problems"`
}

// A Problem is an error or a warning. Line is 0 if it is not in the spec itself.
type Problem struct {
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
	Warning bool   `json:"warning"`
	Fix     string `json:"fix,omitempty"` // the line as it should be
}

// List outlines every spec.
func (l *Library) List() []Outline {
	list := make([]Outline, len(l.project.Specs))
	for i, name := range l.project.Specs {
		if src, err := l.read(name); err != nil {
			list[i] = Outline{Path: name, Name: path.Base(name), Problems: []Problem{{Message: err.Error()}}}
		} else {
			list[i] = l.Check(name, src)
		}
	}
	return list
}

// Check outlines src as if it were the file name.
func (l *Library) Check(name string, src []byte) Outline {
	spec, diagnostics := l.project.Parse(name, src)
	o := Outline{Path: name, Name: cmp.Or(spec.Name, path.Base(name)), Problems: []Problem{}}
	for _, test := range spec.Tests {
		o.Tests += max(1, len(test.Data))
	}
	for _, d := range diagnostics {
		p := Problem{Line: d.Line, Column: d.Column, Message: d.Message, Warning: d.Warning, Fix: d.Fix}
		if d.File != name {
			p = Problem{Message: d.Error(), Warning: d.Warning}
		}
		o.Problems = append(o.Problems, p)
	}
	return o
}

// Valid reports whether o has no problem worse than a warning.
func (o Outline) Valid() bool {
	return !slices.ContainsFunc(o.Problems, func(p Problem) bool { return !p.Warning })
}
