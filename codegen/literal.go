package codegen

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/dave/jennifer/jen"
)

// A literal is a composite literal.
//
// It lays itself out as gofmt would, because gofmt's time on a nested literal
// doubles with each level, and would be most of generate's.
type literal struct {
	typ      jen.Code // nil where Go lets it be left out
	block    bool     // one element to a line
	elements []element
}

// An element has a value or an inner literal, and may have a key.
type element struct {
	key   string
	value jen.Code
	inner *literal
}

func (e element) spansLines() bool { return e.inner != nil && e.inner.block }

func (e element) code(indent string) jen.Code {
	if e.inner != nil {
		return e.inner.code(indent)
	}
	return e.value
}

// code returns the literal for a line that starts with indent.
func (l *literal) code(indent string) jen.Code {
	layout := jen.Options{Open: "{", Separator: ", ", Close: "}"}
	if l.block {
		layout.Close = ",\n" + indent + "}"
		indent += "\t"
		layout.Open, layout.Separator = "{\n"+indent, ",\n"+indent
	}
	items := make([]jen.Code, len(l.elements))
	for i, e := range l.elements {
		if items[i] = e.code(indent); e.key != "" {
			items[i] = jen.Id(e.key + ":" + l.padding(i)).Add(items[i])
		}
	}
	if l.typ == nil {
		return jen.Custom(layout, items...)
	}
	return joined(l.typ, jen.Custom(layout, items...))
}

// padding aligns the value of element i with those of its neighbours. In a
// block, one-line elements that follow each other share a column.
func (l *literal) padding(i int) string {
	if !l.block || l.elements[i].spansLines() {
		return ""
	}
	width := 0
	for _, step := range [...]int{-1, 1} {
		for n := i; n >= 0 && n < len(l.elements) && !l.elements[n].spansLines(); n += step {
			width = max(width, len(l.elements[n].key))
		}
	}
	return strings.Repeat(" ", width-len(l.elements[i].key))
}

// joined returns parts with no spaces between them.
func joined(parts ...jen.Code) *jen.Statement { return jen.Custom(jen.Options{}, parts...) }

// qualified returns a name from the package at importPath, after prefix.
func qualified(prefix, importPath, name string) jen.Code {
	return joined(jen.Id(prefix), jen.Qual(importPath, name))
}

// add appends e. What holds a block is one too.
func (l *literal) add(e element) {
	l.elements, l.block = append(l.elements, e), l.block || e.spansLines()
}

// addItem is add for a slice or a map, in which Go lets an element's type be left out.
func (l *literal) addItem(e element) {
	if e.inner != nil {
		e.inner.typ = nil
	}
	l.add(e)
}

// text returns a string literal.
func text(value string) jen.Code { return jen.Id(quote(value)) }

// quote returns value as a Go string, in backquotes where that saves escapes.
func quote(value string) string {
	if strings.ContainsAny(value, `"\`) && !strings.Contains(value, "`") && printable(value) {
		return "`" + value + "`"
	}
	return strconv.Quote(value)
}

// commentText returns one line that is safe to put in a // comment.
func commentText(value string) string {
	if printable(strings.ReplaceAll(value, "\t", " ")) {
		return value
	}
	return strconv.Quote(value)
}

func printable(value string) bool {
	return utf8.ValidString(value) && !strings.ContainsFunc(value, func(r rune) bool { return !strconv.IsPrint(r) })
}
