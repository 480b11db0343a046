package placeholder

import (
	"crypto/rand"
	"fmt"
	"maps"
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
}

// NewValues returns the values of a data row, with a fresh {{unique}} and
// with {{env.NAME}} read through env. A cell may itself hold {{unique}} and
// {{env.NAME}}; anything else in it is text.
func NewValues(row map[string]string, env func(name string) (string, bool)) *Values {
	v := &Values{store: &store{env: env, hasRow: len(row) > 0, named: map[string]string{Unique: "u" + strings.ToLower(rand.Text()[:9])}}}
	cells := make(map[string]string, len(row))
	for column, cell := range row {
		cells[column] = mark.ReplaceAllStringFunc(cell, func(m string) string {
			if filled, err := v.Fill(m); err == nil {
				return filled
			}
			return m
		})
	}
	maps.Copy(v.named, cells)
	return v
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
	defer v.mu.Unlock()
	if value, ok := v.named[name]; ok {
		return value, nil
	}
	variable, isEnv := strings.CutPrefix(name, EnvPrefix)
	if !isEnv {
		return "", fmt.Errorf("{{%s}} has no value: add it to the test's data, or remember it in an earlier step", name)
	}
	value, ok := v.env(variable)
	if !ok {
		return "", fmt.Errorf("{{%s}} has no value: set %s in the environment or in .env", name, variable)
	}
	v.named[name] = value
	return value, nil
}

// Fill returns text with its placeholders filled.
func (v *Values) Fill(text string) (string, error) {
	return Replace(text, func(name, _ string) (string, error) { return v.Get(name) })
}

// Known returns the row's cells, {{unique}}, the parameters, the remembered
// values and the variables that were used so far, by placeholder name.
func (v *Values) Known() map[string]string {
	params := map[string]string{}
	for name := range v.params {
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
