package codegen

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/dave/jennifer/jen"
)

// fields collects the elements of a composite literal in the order given,
// leaving out those that hold their zero value.
type fields []jen.Code

func (f *fields) add(name string, value jen.Code) { *f = append(*f, jen.Id(name+":").Add(value)) }

// line returns the literal's braces and elements on one line.
func (f *fields) line() jen.Code { return jen.Values(*f...) }

// block returns the literal's braces and elements, one to a line.
func (f *fields) block() jen.Code {
	return jen.Custom(jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}, *f...)
}

// fitted returns a short literal as a line, and a long one as a block.
func (f *fields) fitted() jen.Code {
	if len(*f) > 4 {
		return f.block()
	}
	return f.line()
}

func (f *fields) text(name, value string) {
	if value != "" {
		f.add(name, text(value))
	}
}

func (f *fields) number(name string, value int) {
	if value != 0 {
		f.add(name, jen.Id(strconv.Itoa(value)))
	}
}

func (f *fields) flag(name string, value bool) {
	if value {
		f.add(name, jen.True())
	}
}

func (f *fields) texts(name string, values []string) {
	var items fields
	for _, value := range values {
		items = append(items, text(value))
	}
	if len(items) > 0 {
		f.add(name, jen.Index().String().Add(items.line()))
	}
}

func (f *fields) textMap(name string, values map[string]string) {
	if len(values) == 0 {
		return
	}
	var items fields
	for _, key := range slices.Sorted(maps.Keys(values)) {
		items.add(quote(key), text(values[key]))
	}
	f.add(name, jen.Map(jen.String()).String().Add(items.line()))
}

func (f *fields) duration(name string, d time.Duration) {
	for _, unit := range []struct {
		name string
		size time.Duration
	}{{"Minute", time.Minute}, {"Second", time.Second}, {"Millisecond", time.Millisecond}, {"Nanosecond", time.Nanosecond}} {
		if d != 0 && d%unit.size == 0 {
			f.add(name, jen.Id(strconv.FormatInt(int64(d/unit.size), 10)).Op("*").Qual("time", unit.name))
			return
		}
	}
}

// nested adds a literal of the runtime's type typ.
func (f *fields) nested(name, typ string, inner fields) {
	if len(inner) > 0 {
		f.add(name, jen.Qual(runtimePath, typ).Add(inner.fitted()))
	}
}

func pointer[T int | bool](f *fields, name string, value *T) {
	if value != nil {
		f.add(name, jen.New(jen.Lit(*value)))
	}
}

// list adds a slice of the runtime's type typ, with an element to a line.
func list[T any](f *fields, name, typ string, values []T, element func(T) jen.Code) {
	if len(values) == 0 {
		return
	}
	items := make(fields, len(values))
	for i, value := range values {
		items[i] = element(value)
	}
	f.add(name, jen.Index().Qual(runtimePath, typ).Add(items.block()))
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
