package live

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/atomicfile"
)

// secrets names the variable that a recorder made up for each password field,
// by the field's ID. Their values live only in the Session's settings.
type secrets map[int64]string

// variableFor returns the variable that holds a field's password: one of the
// project's if it has that value, and otherwise a new one.
func (made secrets) variableFor(s *Session, field int64, password string) string {
	vars := s.settings.Vars
	delete(vars, made[field]) // it held what had been typed so far
	delete(made, field)
	for _, name := range slices.Sorted(maps.Keys(vars)) {
		if vars[name] == password && s.settings.IsSecret(name) {
			return name
		}
	}
	name := "APP_PASSWORD"
	for n := 2; vars[name] != ""; n++ {
		name = fmt.Sprint("APP_PASSWORD_", n)
	}
	vars[name], made[field] = password, name
	return name
}

// hide has the test count the passwords so far among its secrets.
func (made secrets) hide(s *Session) {
	for _, name := range made {
		s.test.Secrets().Lookup(name)
	}
}

// unsetVariables says which of the variables in steps the person has yet to set.
func (r *recorder) unsetVariables(steps []string) (notes []string) {
	if r == nil {
		return nil
	}
	for _, name := range slices.Sorted(maps.Values(r.secrets)) {
		if slices.Contains(variablesIn(strings.Join(steps, "\n")), name) {
			notes = append(notes, fmt.Sprintf("the password that you typed is written nowhere: set %s in .env before you run the test", name))
		}
	}
	return notes
}

// placeUploads writes the files that the kept steps upload beside a spec, unless
// a test would find files of their names. remove takes them away again.
func (r *recorder) placeUploads(spec string) (remove func(), err error) {
	var written []string
	remove = func() {
		for _, file := range written {
			_ = os.Remove(file)
		}
	}
	if r == nil {
		return remove, nil
	}
	s := r.session
	for name, content := range r.uploads {
		beside := s.onDisk(path.Join(path.Dir(spec), name))
		used := slices.ContainsFunc(s.texts(), func(step string) bool { return strings.HasPrefix(step, "Upload") && strings.Contains(step, name) })
		if !used || name != filepath.Base(name) || exists(beside) || exists(s.onDisk(name)) {
			continue
		}
		if err := atomicfile.Write(beside, content, 0o644); err != nil {
			remove()
			return nil, err
		}
		written = append(written, beside)
	}
	return remove, nil
}

func exists(file string) bool {
	_, err := os.Lstat(file)
	return err == nil
}
