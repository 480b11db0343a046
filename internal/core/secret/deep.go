package secret

import "reflect"

// Scrub redacts every exported string that *v reaches, in place.
func Scrub[T any](r *Redactor, v *T) {
	if r != nil {
		r.scrub(reflect.ValueOf(v))
	}
}

func (r *Redactor) scrub(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		// Named string types are enumerations, never users' text.
		if v.CanSet() && v.Type() == reflect.TypeFor[string]() {
			v.SetString(r.Text(v.String()))
		}
	case reflect.Pointer:
		r.scrub(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			r.scrub(v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if v.Type().Field(i).IsExported() {
				r.scrub(v.Field(i))
			}
		}
	}
}
