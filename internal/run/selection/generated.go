package selection

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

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

// MatchesNothing reports whether the tags and the pattern of s are sure to
// select no test of the project. Only running a hand-written test tells its
// tags and name, so a project that has one is never sure.
func MatchesNothing(s *settings.Settings) bool {
	if s.Tags == "" && s.Grep == "" {
		return false
	}
	sel, selectionErr := Load(s)
	tests, manifestErr := manifestTests(s)
	if selectionErr != nil || manifestErr != nil || len(tests) == 0 {
		return false
	}
	return !slices.ContainsFunc(tests, func(t listedTest) bool { return sel.Matches(t.Test) }) && !mayHaveHandWritten(s)
}

func mayHaveHandWritten(s *settings.Settings) bool {
	files, err := specpaths.Find(s)
	return err != nil || slices.ContainsFunc(append(files.Dirs, s.OutputDir), func(dir string) bool {
		names, _ := fs.Glob(os.DirFS(dir), "*_test.go") // the pattern is well formed
		return slices.ContainsFunc(names, func(name string) bool {
			src, _ := os.ReadFile(filepath.Join(dir, name)) // go could not build it either
			return !strings.HasSuffix(name, "_gen_test.go") && bytes.Contains(src, []byte(settings.ModulePath+"/runtime"))
		})
	})
}
