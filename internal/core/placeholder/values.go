package placeholder

import (
	"crypto/rand"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// Values holds what the placeholders of one attempt stand for. It is safe
// for concurrent use.
type Values struct {
	*store
	params map[string]string
}

type store struct {
	env    func(name string) (string, bool)
	hasRow bool
	shift  atomic.Pointer[time.Duration] // of the test's clock; nil until it is set

	mu    sync.Mutex
	named map[string]string // cells, remembered values, and the variables used so far
	data  map[string]bool   // the cells that nothing has been remembered over
	dated map[string]string // those of them that hold a date, which is worked out when it is used
	zone  string
}

// NewValues returns the values of a data row, with a fresh {{unique}} and
// with {{env.NAME}} read through env. A cell may itself hold {{unique}},
// {{env.NAME}} and dates; anything else in it is text.
func NewValues(row map[string]string, env func(name string) (string, bool)) *Values {
	v := &Values{store: &store{env: env, hasRow: len(row) > 0, named: map[string]string{Unique: "u" + strings.ToLower(rand.Text()[:9])}}}
	v.data, v.dated = map[string]bool{}, map[string]string{}
	cells := make(map[string]string, len(row))
	for column, cell := range row {
		cells[column], v.data[column] = v.fillCell(cell), true
	}
	for column, cell := range row {
		if slices.ContainsFunc(Find(cell), func(m Mark) bool { return IsDate(m.Name) }) {
			v.dated[column] = cell
		}
	}
	maps.Copy(v.named, cells)
	return v
}

// fillCell fills the placeholders that a cell may hold. It sees no other cell.
func (v *Values) fillCell(cell string) string {
	v.mu.Lock()
	bare := &Values{store: &store{env: v.env, zone: v.zone, named: map[string]string{Unique: v.named[Unique]}}}
	v.mu.Unlock()
	bare.shift.Store(v.shift.Load())
	filled := mark.ReplaceAllStringFunc(cell, func(m string) string {
		if filled, err := bare.Fill(m); err == nil {
			return filled
		}
		return m
	})
	v.mu.Lock()
	defer v.mu.Unlock()
	maps.Copy(v.named, bare.named) // the variables that it used
	return filled
}

// IsData reports whether {{name}} is a cell of the row or a parameter of the group.
func (v *Values) IsData(name string) bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	_, isParam := v.params[name]
	return isParam || v.data[name]
}

// With returns v and the parameters of a group, which are filled from v.
// What is Set on the result is set on v.
func (v *Values) With(params map[string]string) *Values {
	return &Values{store: v.store, params: params}
}

// HasData reports whether v has a data row or the parameters of a group.
func (v *Values) HasData() bool { return v.hasRow || len(v.params) > 0 }

// Set gives {{name}} a value for later steps.
func (v *Values) Set(name, value string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.named[name] = value
	delete(v.data, name)
	delete(v.dated, name)
}

// Get returns the value of {{name}}, or an error that says how to give it one.
func (v *Values) Get(name string) (string, error) {
	if param, ok := v.params[name]; ok {
		return v.With(nil).Fill(param)
	}
	if secret, ok := strings.CutPrefix(name, TOTPPrefix); ok {
		return v.oneTimeCode(secret)
	}
	v.mu.Lock()
	value, isKnown := v.named[name]
	cell, isDated := v.dated[name]
	v.mu.Unlock()
	base, isSum := Base(name)
	switch {
	case isDated:
		return v.fillCell(cell), nil
	case isKnown:
		return value, nil
	case IsDate(name):
		return v.date(name)
	case isSum:
		if value, err := v.Get(base); err == nil {
			return sum(name, value)
		}
	}
	variable, isEnv := strings.CutPrefix(name, EnvPrefix)
	if !isEnv {
		return "", fmt.Errorf("{{%s}} has no value: add it to the test's data, or remember it in an earlier step", name)
	}
	value, ok := v.env(variable)
	if !ok {
		return "", fmt.Errorf("{{%s}} has no value: set %s in the environment or in .env", name, variable)
	}
	v.Set(name, value)
	return value, nil
}

// Fill returns text with its placeholders filled.
func (v *Values) Fill(text string) (string, error) {
	return Replace(text, func(name, _ string) (string, error) { return v.Get(name) })
}

// Known returns the row's cells, {{unique}}, the parameters, the remembered
// values and the variables that were used so far, by placeholder name.
func (v *Values) Known() map[string]string {
	v.mu.Lock()
	names := slices.Concat(slices.Collect(maps.Keys(v.params)), slices.Collect(maps.Keys(v.dated)))
	v.mu.Unlock()
	params := map[string]string{}
	for _, name := range names {
		if value, err := v.Get(name); err == nil {
			params[name] = value
		}
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	known := maps.Clone(v.named)
	maps.Copy(known, params)
	return known
}
