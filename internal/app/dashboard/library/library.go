// Package library lists, checks and saves a project's specs for an editor. It
// hands out and writes no other file, whatever name it is given.
package library

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/compile/specfiles"
	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/core/source"
	"github.com/openqa-go/openqa/internal/core/specpaths"
	"github.com/openqa-go/openqa/yamlspec"
)

// The errors that a caller can act on.
var (
	ErrNotSpec  = errors.New("not one of this project's specs")
	ErrBadName  = errors.New("cannot be a new spec")
	ErrConflict = errors.New("nothing was saved")
)

// A Library is a project's specs, as they were found when it was opened. Its
// paths are from the project's root, with forward slashes.
type Library struct {
	settings *settings.Settings
	root     string // with its links resolved
	project  *specfiles.Project
}

// A File is a spec's text.
type File struct {
	Path    string `json:"path"`
	Text    string `json:"text"`
	Version string `json:"version"` // changes with any byte on disk
}

// Open finds the specs of a project.
func Open(s *settings.Settings) (*Library, error) {
	root, err := filepath.EvalSymlinks(s.Root)
	if err != nil {
		return nil, err
	}
	l := &Library{settings: s, root: root}
	l.project, err = specfiles.OpenWith(s, l.read)
	return l, err
}

// Read returns one of the specs.
func (l *Library) Read(name string) (File, error) {
	if !slices.Contains(l.project.Specs, name) {
		return File{}, fmt.Errorf("%s is %w", name, ErrNotSpec)
	}
	src, err := l.read(name)
	return newFile(name, src), err
}

// Save writes f if the file on disk is still at f.Version, where an empty
// version means that there must be no such file yet. It keeps CRLF line ends.
func (l *Library) Save(f File) (saved File, err error) {
	if !slices.Contains(l.project.Specs, f.Path) {
		if f.Version != "" {
			return File{}, fmt.Errorf("%s was moved or deleted on disk, so %w", f.Path, ErrConflict)
		}
		if err := l.checkNew(f.Path); err != nil {
			return File{}, err
		}
	}
	target, err := l.locate(f.Path)
	if err != nil {
		return File{}, err
	}
	err = atomicfile.Locked(filepath.Join(l.settings.StateDir, "editor.lock"), func() error {
		old, err := os.ReadFile(target)
		switch {
		case errors.Is(err, fs.ErrNotExist) && f.Version == "":
		case err != nil:
			return err
		case f.Version == "":
			return fmt.Errorf("%s exists already, so %w", f.Path, ErrConflict)
		case f.Version != version(old):
			return fmt.Errorf("%s has changed on disk since it was opened, so %w", f.Path, ErrConflict)
		}
		text, mode := source.Normalize([]byte(f.Text)), fs.FileMode(0o644)
		if bytes.Contains(old, []byte("\r\n")) {
			text = bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))
		}
		if info, err := os.Stat(target); err == nil {
			mode = info.Mode().Perm()
		}
		saved = newFile(f.Path, text)
		return atomicfile.Write(target, text, mode)
	})
	return saved, err
}

// checkNew refuses a name that a search for specs would not find again.
func (l *Library) checkNew(name string) error {
	s := l.settings
	hidden := strings.Contains("/"+name, "/.") || slices.Contains(strings.Split(name, "/"), "node_modules")
	abs := filepath.Join(s.Root, name)
	within := func(dir string) bool { return specpaths.Within(dir, abs) }
	switch {
	case !yamlspec.IsSpec(name) || specpaths.IsScratch(path.Base(name)):
		return fmt.Errorf("%q %w: its name must end in .spec.yaml, .spec.yml or .feature", name, ErrBadName)
	case !fs.ValidPath(name) || !filepath.IsLocal(name) || strings.ContainsAny(name, "\\\x00") || hidden || s.Excluded(name),
		!within(s.TestsDir) || slices.ContainsFunc([]string{s.OutputDir, s.ReportDir, s.StateDir}, within):
		return fmt.Errorf("%q %w: name a file in the tests folder, such as %s", name, ErrBadName, path.Join(l.Folder(), "login.spec.yaml"))
	}
	return nil
}

// Folder returns the folder for new specs.
func (l *Library) Folder() string {
	rel, _ := filepath.Rel(l.settings.Root, l.settings.TestsDir) // both are absolute
	return filepath.ToSlash(rel)
}

func (l *Library) read(name string) ([]byte, error) {
	target, err := l.locate(name)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(target)
}

// locate returns where name leads, which need not exist yet. It refuses a link
// that leaves the project or leads to another kind of file.
func (l *Library) locate(name string) (string, error) {
	dir, rest := filepath.Join(l.root, name), ""
	for {
		if _, err := os.Lstat(dir); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		dir, rest = filepath.Dir(dir), filepath.Join(filepath.Base(dir), rest)
	}
	dir, err := filepath.EvalSymlinks(dir)
	target := filepath.Join(dir, rest)
	base := filepath.Base(target)
	isSource := yamlspec.IsSpec(base) || yamlspec.IsShared(base)
	isData := !yamlspec.IsSpec(name) && !yamlspec.IsShared(name) && yamlspec.IsData(base) // only the parser asks for such a name
	if err != nil || !specpaths.Within(l.root, target) || !isSource && !isData {
		return "", fmt.Errorf("%s leads to a file that is %w", name, ErrNotSpec)
	}
	return target, nil
}

func newFile(name string, src []byte) File {
	return File{Path: name, Text: string(source.Normalize(src)), Version: version(src)}
}

func version(src []byte) string {
	sum := sha256.Sum256(src)
	return hex.EncodeToString(sum[:12])
}
