package codegen

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/dave/jennifer/jen"
)

// reflected returns v as an element. It lets a new option reach generated code
// by being a field. A struct is named as runtime names it.
func reflected(key string, v reflect.Value) (e element) {
	e.key = key
	switch v.Kind() {
	case reflect.Struct:
		e.inner = &literal{typ: typeName("", v.Type())}
		for field, value := range v.Fields() {
			if !value.IsZero() {
				e.inner.addReflected(field.Name, value)
			}
		}
	case reflect.Slice: // an empty list overrides, where none inherits
		e.inner = &literal{typ: typeName("[]", v.Type().Elem())}
		for _, item := range v.Seq2() {
			e.inner.addReflected("", item)
		}
	case reflect.Map:
		e.inner = &literal{typ: typeName("map[string]", v.Type().Elem())}
		for _, name := range slices.SortedFunc(v.Seq(), func(a, b reflect.Value) int { return cmp.Compare(a.String(), b.String()) }) {
			e.inner.addReflected(quote(name.String()), v.MapIndex(name))
		}
	case reflect.Pointer:
		e.value = joined(jen.Id("new"), jen.Parens(reflected("", v.Elem()).code("")))
	case reflect.String:
		e.value = text(v.String())
	default:
		if d, ok := reflect.TypeAssert[time.Duration](v); ok {
			e.value = duration(d)
		} else {
			e.value = jen.Lit(v.Interface())
		}
	}
	return e
}

func (l *literal) addReflected(key string, v reflect.Value) {
	l.elements = append(l.elements, reflected(key, v))
}

func typeName(prefix string, t reflect.Type) jen.Code {
	if t.Kind() == reflect.Struct {
		return qualified(prefix, runtimePath, t.Name())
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
