package specpaths

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/openqa-go/openqa/internal/core/settings"
)

// A PathError says why a path that was asked for names no spec.
type PathError struct {
	Path, Reason string
	NoMatch      bool // the path could name a spec, but none is there now
}

func (e *PathError) Error() string { return fmt.Sprintf("%s: %s", e.Path, e.Reason) }

// Select returns the specs that paths name: files, folders and globs, in which
// ** stands for any number of folders. They are absolute or from the working
// folder; none means every spec. A spec that is named but that Find left out is
// added to files.
//
// If a path names nothing the error is a *PathError, and the specs of the other
// paths are returned with it.
func (files *Files) Select(s *settings.Settings, paths []string) ([]string, error) {
	if len(paths) == 0 {
		return files.Specs, nil
	}
	f := &finder{Files: *files, settings: s}
	var selected []string
	var failed *PathError
	for _, given := range paths {
		specs, err := f.named(given)
		if err == nil && len(specs) == 0 {
			err = &PathError{given, "no spec file is there (*.spec.yaml, *.spec.yml or *.feature)", true}
		}
		if err != nil && (failed == nil || failed.NoMatch && !err.NoMatch) {
			failed = err
		}
		selected = append(selected, specs...)
	}
	f.Specs = append(f.Specs, selected...)
	*files = f.files()
	slices.Sort(selected)
	if failed != nil {
		return slices.Compact(selected), failed
	}
	return slices.Compact(selected), nil
}

// Locate returns the path that a command line means by given. Outside the
// project, a path that does not lead into it is taken from its root, as are
// the paths that a run prints.
func Locate(s *settings.Settings, given string) string {
	inProject := func(name string) bool {
		abs, err := filepath.Abs(name)
		_, inside := fromRoot(s.Root, abs)
		return err == nil && inside
	}
	if filepath.IsAbs(given) || inProject(".") || inProject(given) {
		return given
	}
	return filepath.Join(s.Root, given)
}

func (f *finder) named(given string) ([]string, *PathError) {
	abs, err := filepath.Abs(Locate(f.settings, given))
	if err != nil {
		return nil, &PathError{Path: given, Reason: err.Error()}
	}
	if _, err := os.Stat(abs); err != nil && filepath.Base(abs) == "..." { // as go test spells a folder
		abs = filepath.Dir(abs)
	}
	rel, ok := fromRoot(f.settings.Root, abs)
	if !ok {
		return nil, &PathError{Path: given, Reason: "it is outside the project at " + f.settings.Root + ": run openqa in the spec's own project"}
	}
	info, err := os.Stat(abs)
	switch {
	case err != nil && strings.ContainsAny(given, "*?[{"):
		if !doublestar.ValidatePattern(rel) {
			return nil, &PathError{Path: given, Reason: "this is not a valid glob"}
		}
		return f.below(func(spec string) bool { return settings.GlobCovers(rel, spec) }), nil
	case err != nil:
		return nil, &PathError{given, "no such file or folder", true}
	case info.IsDir():
		dir := filepath.Join(f.settings.Root, filepath.FromSlash(rel))
		if !slices.Contains(f.Dirs, dir) {
			if err := f.search(dir, rel, true); err != nil {
				return nil, &PathError{Path: given, Reason: err.Error()}
			}
		}
		return f.below(func(spec string) bool { return rel == "." || strings.HasPrefix(spec, rel+"/") }), nil
	case !IsSpec(rel) || !info.Mode().IsRegular():
		return nil, &PathError{Path: given, Reason: "this is not a spec: its name must end in .spec.yaml, .spec.yml or .feature"}
	}
	f.Dirs = append(f.Dirs, filepath.Join(f.settings.Root, filepath.FromSlash(path.Dir(rel))))
	return []string{rel}, nil
}

func (f *finder) below(wanted func(spec string) bool) []string {
	return slices.DeleteFunc(slices.Clone(f.Specs), func(spec string) bool { return !wanted(spec) })
}

// fromRoot returns abs from root with forward slashes, also where one of the
// two is spelled through a symbolic link.
func fromRoot(root, abs string) (string, bool) {
	if rel, err := filepath.Rel(root, abs); err == nil && filepath.IsLocal(rel) {
		return filepath.ToSlash(rel), true
	}
	rootInfo, err := os.Stat(root)
	for dir := abs; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if info, err := os.Stat(dir); err == nil && os.SameFile(info, rootInfo) {
			return fromRoot(dir, abs)
		}
	}
	return "", false
}
