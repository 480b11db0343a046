package secret

import (
	"cmp"
	"reflect"
)

// Scrub redacts every exported string that *v reaches, in place. It leaves
// alone the fields tagged `secret:"no"`, by which files and tests are found,
// and keeps those tagged `secret:"replay"` fit to be put into a lock file.
func Scrub[T any](r *Redactor, v *T) {
	if r == nil {
		return
	}
	walk(reflect.ValueOf(v), "", func(text, tag string) string {
		switch tag {
		case "no":
			return text
		case "replay":
			return r.Replayable(text).Text(text)
		}
		return r.Text(text)
	})
}

// Rewrite passes every exported string that *v reaches through change, in place.
func Rewrite[T any](v *T, change func(string) string) {
	walk(reflect.ValueOf(v), "", func(text, _ string) string { return change(text) })
}

func walk(v reflect.Value, tag string, change func(text, tag string) string) {
	switch v.Kind() {
	case reflect.String:
		// Named string types are enumerations, never users' text.
		if v.CanSet() && v.Type() == reflect.TypeFor[string]() && v.Len() > 0 {
			v.SetString(change(v.String(), tag))
		}
	case reflect.Pointer:
		walk(v.Elem(), tag, change)
	case reflect.Slice:
		for i := range v.Len() {
			walk(v.Index(i), tag, change)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Type().Field(i); field.IsExported() {
				walk(v.Field(i), cmp.Or(tag, field.Tag.Get("secret")), change)
			}
		}
	}
}
