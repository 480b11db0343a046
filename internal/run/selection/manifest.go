package selection

import (
	"path/filepath"
	"slices"

	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/core/specpaths"
)

// A manifest is the part of codegen.Manifest that a test binary reads.
type manifest struct {
	Specs []struct {
		File, Name string
		Tests      []struct {
			Name, Skip string
			Serial     *bool
			Tags       []string
			Rows       []manifestRow
		}
	}
}

type manifestRow struct{ Name, Skip string }

func readManifest(s *settings.Settings) (m manifest, err error) {
	err = readJSON(filepath.Join(s.OutputDir, "manifest.json"), &m)
	return m, err
}

// Ungenerated returns the project's specs that its manifest lacks. If there is
// no manifest, that is all of them, and the error wraps fs.ErrNotExist.
func Ungenerated(s *settings.Settings) ([]string, error) {
	files, err := specpaths.Find(s)
	if err != nil {
		return nil, err
	}
	m, err := readManifest(s)
	listed := map[string]bool{}
	for _, spec := range m.Specs {
		listed[spec.File] = true
	}
	return slices.DeleteFunc(files.Specs, func(file string) bool { return listed[file] }), err
}
