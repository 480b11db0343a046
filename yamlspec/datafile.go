package yamlspec

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/openqa-go/openqa/internal/core/source"
	"github.com/openqa-go/openqa/internal/core/yamldoc"
	"github.com/openqa-go/openqa/yamlspec/internal/datafile"
)

// IsData reports whether a file of this name can hold the rows of a test.
func IsData(name string) bool { return datafile.Is(name) }

// dataFiles reads the files that the tests of one spec name under `data`.
type dataFiles struct {
	read   func(name string) ([]byte, error)
	docs   map[string]*yamldoc.Doc
	hashes map[string]string // of every name that was tried; empty if it could not be read
}

func newDataFiles(shared *Shared) *dataFiles {
	read := shared.ReadFile
	if read == nil {
		read = func(string) ([]byte, error) { return nil, fs.ErrNotExist }
	}
	return &dataFiles{read: read, docs: map[string]*yamldoc.Doc{}, hashes: map[string]string{}}
}

// fileRows returns the rows of the file that the scalar n names.
func (r reader) fileRows(n *yaml.Node, t *test, files *dataFiles) []Row {
	doc := files.open(r.File, located{strings.TrimSpace(r.String(n, "data")), r.Pos(n)})
	if doc == nil {
		return nil
	}
	rows := reader{doc}.rows(doc.Root, t)
	if len(rows) == 0 && !doc.Diagnostics.HasErrors() {
		r.Errorf(r.Pos(n), "%s has no rows, so the test would never run: add a row", doc.Name)
	}
	return rows
}

// open returns the file that ref names from the folder of spec, or else from
// the project's root. It returns nil after an error.
func (files *dataFiles) open(spec *source.File, ref located) *yamldoc.Doc {
	name := strings.ReplaceAll(ref.text, `\`, "/")
	beside := path.Join(path.Dir(spec.Name), name)
	switch {
	case slices.Contains([]string{".xlsx", ".xls", ".ods", ".numbers"}, strings.ToLower(path.Ext(name))):
		spec.Errorf(ref.pos, "data cannot come from a workbook: save its sheet as CSV in UTF-8, and name that file")
		return nil
	case !datafile.Is(name):
		spec.Errorf(ref.pos, "data must be a list of rows, or the name of a %s file, not %.40q", strings.Join(datafile.Extensions, ", "), ref.text)
		return nil
	case path.IsAbs(name) || strings.Contains(name, ":") || strings.HasPrefix(beside, "../"):
		spec.Errorf(ref.pos, "a data file must be inside the project, and named from this file's folder")
		return nil
	}
	for _, file := range []string{beside, path.Clean(name)} {
		if doc := files.docs[file]; doc != nil {
			return doc
		} else if strings.HasPrefix(file, "../") {
			break
		}
		src, err := files.read(file)
		if files.hashes[file] = ""; errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			if cause, ok := errors.AsType[*fs.PathError](err); ok {
				err = cause.Err
			}
			spec.Errorf(ref.pos, "cannot read the data file %s: %v", file, err)
			return nil
		}
		files.hashes[file], files.docs[file] = Hash(src), datafile.Parse(file, src)
		return files.docs[file]
	}
	spec.Errorf(ref.pos, "there is no data file %s: check its spelling, and that it is named from this file's folder", beside)
	return nil
}

// addTo gives d the files as sources, and their problems.
func (files *dataFiles) addTo(d *draft) {
	if len(files.hashes) > 0 {
		d.spec.DataFiles = files.hashes
	}
	for name, doc := range files.docs {
		d.spec.Sources[name] = files.hashes[name]
		for _, problem := range doc.Diagnostics {
			problem.Syntax = false // that would have the spec itself repaired
			d.file.Diagnostics = append(d.file.Diagnostics, problem)
		}
	}
}
