// Package specpaths finds a project's spec files, and those among them that
// paths on a command line name.
package specpaths

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/settings"
)

// Files are the sources of a project.
type Files struct {
	Specs  []string // sorted; from the root, with forward slashes
	Shared []string // likewise
	Dirs   []string // the folders that were searched; absolute
}

// Find searches the project. It leaves out editors' scratch files, nested
// projects, node_modules, openqa's own folders, what the settings exclude and,
// outside the tests folder, hidden, linked and vendor folders.
func Find(s *settings.Settings) (Files, error) {
	f := &finder{settings: s}
	err := f.search(s.Root, ".", s.TestsDir == s.Root)
	return f.files(), err
}

type finder struct {
	Files
	settings *settings.Settings
	linked   []string // the targets of the links to folders that are being searched
}

func (f *finder) files() Files {
	for _, list := range []*[]string{&f.Specs, &f.Shared, &f.Dirs} {
		slices.Sort(*list)
		*list = slices.Compact(*list)
	}
	return f.Files
}

// search adds what is in dir, which is rel from the root. In a folder that is
// meant for tests, less is left out.
func (f *finder) search(dir, rel string, forTests bool) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		if errors.Is(err, fs.ErrNotExist) || !forTests && rel != "." {
			return nil
		}
		return err
	}
	if rel != "." && !f.leadsToTests(dir) && slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == "openqa.yaml" }) {
		return nil
	}
	f.Dirs = append(f.Dirs, dir)
	for _, entry := range entries {
		name, kind := entry.Name(), entry.Type()
		if kind&fs.ModeSymlink != 0 {
			info, err := os.Stat(filepath.Join(dir, name))
			if err != nil {
				continue
			}
			kind = info.Mode().Type()
		}
		switch {
		case kind.IsDir():
			if err := f.enter(filepath.Join(dir, name), path.Join(rel, name), forTests, !entry.IsDir()); err != nil {
				return err
			}
		case !kind.IsRegular() || IsScratch(name) || f.excluded(rel, name):
		case IsShared(name):
			f.Shared = append(f.Shared, path.Join(rel, name))
		case IsSpec(name):
			f.Specs = append(f.Specs, path.Join(rel, name))
		}
	}
	return nil
}

// enter searches a subfolder, unless it is one to leave out.
func (f *finder) enter(dir, rel string, forTests, isLink bool) error {
	s, name := f.settings, path.Base(rel)
	switch {
	case f.leadsToTests(dir):
		forTests = forTests || dir == s.TestsDir
	case dir == s.OutputDir || dir == s.ReportDir || dir == s.StateDir,
		name == "node_modules" || name == ".git" || name == ".openqa" || s.Excluded(rel),
		(!forTests || s.TestsDir == s.Root) && (isLink || name == "vendor" || strings.HasPrefix(name, ".")):
		return nil
	}
	if isLink {
		target, err := filepath.EvalSymlinks(dir)
		parent, parentErr := filepath.EvalSymlinks(filepath.Dir(dir))
		if err != nil || parentErr != nil || Within(target, parent) || slices.Contains(f.linked, target) {
			return nil //nolint:nilerr // a link that is broken or leads in a circle holds no specs
		}
		f.linked = append(f.linked, target)
		defer func() { f.linked = f.linked[:len(f.linked)-1] }()
	}
	return f.search(dir, rel, forTests)
}

func (f *finder) excluded(dir, name string) bool {
	return len(f.settings.Exclude) > 0 && f.settings.Excluded(path.Join(dir, name))
}

func (f *finder) leadsToTests(dir string) bool { return Within(dir, f.settings.TestsDir) }

// Within reports whether the clean path name is dir or lies below it.
func Within(dir, name string) bool {
	const separator = string(filepath.Separator)
	return strings.HasPrefix(name+separator, strings.TrimSuffix(dir, separator)+separator)
}

// IsScratch reports whether a file that is named like a spec is an editor's
// lock or the system's metadata.
func IsScratch(name string) bool {
	return slices.ContainsFunc([]string{".#", "._", ".~", "~$"}, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}
