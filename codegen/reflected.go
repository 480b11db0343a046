package codegen

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/dave/jennifer/jen"

	"github.com/openqa-go/openqa/internal/run/suite"
	"github.com/openqa-go/openqa/yamlspec"
)

// reflected returns v as an element, leaving out the fields that hold their zero
// value. It lets a new key reach generated code by being a field.
func (r *renderer) reflected(key string, v reflect.Value) (e element) {
	e.key = key
	switch v.Kind() {
	case reflect.Struct:
		e.inner = r.fields(v)
	case reflect.Slice: // an empty list overrides, where none inherits
		ofStructs := v.Type().Elem().Kind() == reflect.Struct
		e.inner = &literal{typ: typeName("", v.Type()), block: ofStructs && v.Len() > 0}
		for _, item := range v.Seq2() {
			e.inner.addItem(r.reflected("", item))
		}
	case reflect.Map:
		e.inner = &literal{typ: typeName("", v.Type())}
		for _, name := range slices.SortedFunc(v.Seq(), func(a, b reflect.Value) int { return cmp.Compare(a.String(), b.String()) }) {
			e.inner.addItem(r.reflected(quote(name.String()), v.MapIndex(name)))
		}
	case reflect.Pointer:
		if e = r.reflected(key, v.Elem()); e.inner != nil {
			e.inner.typ = typeName("&", v.Type().Elem())
		} else {
			e.value = joined(jen.Id("new"), jen.Parens(e.value))
		}
	case reflect.String:
		e.value = text(v.String())
	default:
		if d, ok := reflect.TypeAssert[time.Duration](v); ok {
			e.value = duration(d)
		} else if v.CanInt() {
			e.value = jen.Id(strconv.FormatInt(v.Int(), 10))
		} else {
			e.value = jen.Lit(v.Interface())
		}
	}
	return e
}

// fields returns the literal of a struct.
func (r *renderer) fields(v reflect.Value) *literal {
	l := &literal{typ: typeName("", v.Type())}
	for i, name := range fieldNames(v.Type()) {
		switch value := v.Field(i); {
		case value.IsZero():
		case value.Kind() == reflect.Func:
			step, _ := reflect.TypeAssert[*suite.Step](v.Addr())
			l.add(element{key: name, value: jen.Id(r.goFunc(r.goSteps[step]))})
		default:
			l.add(r.reflected(name, value))
		}
	}
	switch v.Type() {
	case reflect.TypeFor[suite.Spec](), reflect.TypeFor[suite.Test](), reflect.TypeFor[suite.Fixture]():
		l.block = true
	case reflect.TypeFor[yamlspec.Config]():
		l.block = l.block || len(l.elements) > 3
	}
	return l
}

var knownFields sync.Map // reflect.Type to []string

// fieldNames remembers its answers, since reflect is slow to give them.
func fieldNames(t reflect.Type) []string {
	if names, ok := knownFields.Load(t); ok {
		return names.([]string)
	}
	var names []string
	for field := range t.Fields() {
		names = append(names, field.Name)
	}
	knownFields.Store(t, names)
	return names
}

// typeName spells t after prefix. A type of ours is named as runtime names it.
func typeName(prefix string, t reflect.Type) jen.Code {
	switch {
	case t.PkgPath() != "":
		return qualified(prefix, runtimePath, t.Name())
	case t.Kind() == reflect.Slice:
		return typeName(prefix+"[]", t.Elem())
	case t.Kind() == reflect.Map:
		return typeName(prefix+"map[string]", t.Elem())
	}
	return jen.Id(prefix + t.String())
}

// duration returns d as a multiple of the largest unit that divides it.
func duration(d time.Duration) jen.Code {
	name, size := "Nanosecond", time.Nanosecond
	for unit, length := range map[string]time.Duration{"Minute": time.Minute, "Second": time.Second, "Millisecond": time.Millisecond} {
		if d%length == 0 && length > size {
			name, size = unit, length
		}
	}
	return qualified(strconv.FormatInt(int64(d/size), 10)+" * ", "time", name)
}
