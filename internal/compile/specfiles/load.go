// Package specfiles loads a project's specs, with the shared files that they draw on.
package specfiles

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/core/source"
	"github.com/openqa-go/openqa/internal/core/specpaths"
	"github.com/openqa-go/openqa/yamlspec"
)

// A Project is the sources of a project, with its shared files parsed so that
// specs can draw on them. Names are from the root. Its own methods are safe for
// concurrent use.
type Project struct {
	specpaths.Files
	Definitions   *yamlspec.Shared
	SharedSources map[string][]byte    // those that could be read
	Problems      yamlspec.Diagnostics // of the shared files; a spec that draws on a broken one gets an error too

	read func(name string) ([]byte, error)
}

// Open finds the project's sources, and parses the shared ones.
func Open(s *settings.Settings) (*Project, error) {
	return OpenWith(s, func(name string) ([]byte, error) { return readLimited(filepath.Join(s.Root, name)) })
}

// OpenWith is Open for a caller that restricts which files may be read.
func OpenWith(s *settings.Settings, read func(name string) ([]byte, error)) (*Project, error) {
	files, err := specpaths.Find(s)
	if err != nil {
		return nil, err
	}
	p := &Project{Files: files, SharedSources: map[string][]byte{}, read: read}
	var unreadable yamlspec.Diagnostics
	for _, name := range files.Shared {
		if src, problem := p.Read(name); problem != nil {
			unreadable = append(unreadable, problem...)
		} else {
			p.SharedSources[name] = src
		}
	}
	p.Definitions, p.Problems = yamlspec.ParseShared(p.SharedSources)
	p.Definitions.ReadFile = read
	p.Problems = append(unreadable, p.Problems...)
	return p, nil
}

// Read returns the bytes of a source, or why it cannot be read.
func (p *Project) Read(name string) ([]byte, yamlspec.Diagnostics) {
	src, err := p.read(name)
	if err == nil {
		return src, nil
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return nil, yamlspec.Diagnostics{{Pos: yamlspec.Pos{File: name}, Message: "cannot read the file: " + err.Error()}}
}

// Parse reads src as if it were the spec called name. The Spec is never nil,
// but must not be run if the diagnostics hold an error.
func (p *Project) Parse(name string, src []byte) (*yamlspec.Spec, yamlspec.Diagnostics) {
	return yamlspec.Parse(name, src, p.Definitions)
}

// Unchanged reports whether the DataFiles of a Spec still have those hashes.
func (p *Project) Unchanged(dataFiles map[string]string) bool {
	for name, hash := range dataFiles {
		if src, err := p.read(name); err == nil && yamlspec.Hash(src) != hash || err != nil && hash != "" {
			return false
		}
	}
	return true
}

// Load is Read and then Parse.
func (p *Project) Load(name string) (*yamlspec.Spec, yamlspec.Diagnostics) {
	src, problem := p.Read(name)
	if problem != nil {
		return &yamlspec.Spec{File: name}, problem
	}
	return p.Parse(name, src)
}

// readLimited reads a file, or just enough of it to show that it is too large.
func readLimited(name string) ([]byte, error) {
	f, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	src := bytes.NewBuffer(make([]byte, 0, 8<<10))
	_, err = src.ReadFrom(io.LimitReader(f, source.MaxSize+1))
	return src.Bytes(), err
}
