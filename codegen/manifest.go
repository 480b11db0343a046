package codegen

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
)

// ManifestName is the manifest's file name in the output folder.
const ManifestName = "manifest.json"

// ManifestVersion is the version of the manifest's format.
const ManifestVersion = 1

// A Manifest lists the generated tests. Its paths use forward slashes.
type Manifest struct {
	Version int            `json:"version"`
	Specs   []ManifestSpec `json:"specs"` // sorted by File
}

// A ManifestSpec says where the tests of one spec file are.
type ManifestSpec struct {
	File    string         `json:"file"`    // the spec, from the project's root
	Output  string         `json:"output"`  // its Go file, from the project's root
	Package string         `json:"package"` // the folder of Output, as `go test` takes it in the root: ./generated/a
	Func    string         `json:"func"`    // its TestXxx, which is unique in Package
	Name    string         `json:"name"`
	URL     string         `json:"url,omitempty"`   // as the spec writes it
	Error   string         `json:"error,omitempty"` // why the spec is invalid; Func then fails with it
	Tests   []ManifestTest `json:"tests"`
}

// A ManifestTest is one test of a spec.
type ManifestTest struct {
	Name    string        `json:"name"` // with its placeholders unfilled
	Line    int           `json:"line"`
	EndLine int           `json:"endLine"`
	Tags    []string      `json:"tags,omitempty"`
	Skip    string        `json:"skip,omitempty"` // the reason not to run it, which may be another test's `only`
	Only    bool          `json:"only,omitempty"`
	Serial  *bool         `json:"serial,omitempty"` // its config.serial, else its spec's; nil if neither says
	Broken  string        `json:"broken,omitempty"` // why its inline Go does not compile
	Rows    []ManifestRow `json:"rows,omitempty"`
}

// A ManifestRow is one row of a test's data.
type ManifestRow struct {
	Name string `json:"name"` // the test's name, filled from the row's cells
	Skip string `json:"skip,omitempty"`
}

// Runs yields each row of t under each of projects. A test with no data has one row.
func (t ManifestTest) Runs(projects []string) iter.Seq2[string, ManifestRow] {
	rows := t.Rows
	if len(rows) == 0 {
		rows = []ManifestRow{{Name: t.Name}}
	}
	return func(yield func(string, ManifestRow) bool) {
		for _, project := range projects {
			for _, row := range rows {
				if !yield(project, row) {
					return
				}
			}
		}
	}
}

// ReadManifest reads the manifest in outputDir. If there is none, the error
// wraps [fs.ErrNotExist].
func ReadManifest(outputDir string) (*Manifest, error) {
	path := filepath.Join(outputDir, ManifestName)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w: run `openqa generate` first", path, fs.ErrNotExist)
	}
	if err != nil {
		return nil, err
	}
	var m Manifest
	if err := json.Unmarshal(data, &m); err != nil {
		return nil, fmt.Errorf("%s is damaged (%w): run `openqa generate`", path, err)
	}
	if m.Version != ManifestVersion {
		return nil, fmt.Errorf("%s has format version %d, and this openqa reads version %d: run `openqa generate`",
			path, m.Version, ManifestVersion)
	}
	return &m, nil
}
