package gomodule

import (
	"crypto/sha256"
	_ "embed"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/mod/modfile"

	"github.com/openqa-go/openqa"
	"github.com/openqa-go/openqa/internal/core/atomicfile"
)

//go:generate go run ./update

// The go.mod and go.sum of the runtime alone, without what the command line
// and the model SDKs need.
var (
	//go:embed runtime.mod
	runtimeMod string
	//go:embed runtime.sum
	runtimeSum string
)

const sourceReadme = `# The openqa runtime

openqa generate writes this folder and replaces it after an upgrade, so do not edit it.
Commit it: go.mod points here, which lets a fresh clone run go test without openqa.
`

// source is the runtime as a module of its own.
type source struct {
	files   map[string][]byte // by slash-separated path
	mod     *modfile.File
	version string // changes with the files, so go.mod and vendor/modules.txt show when they are stale
}

var embeddedSource = sync.OnceValues(func() (*source, error) {
	files := map[string][]byte{
		"go.mod":    []byte(runtimeMod),
		"README.md": []byte(sourceReadme),
		// The project's own ignore rules and line-end conversion must not reach in here.
		".gitignore":     []byte("!*\n"),
		".gitattributes": []byte("* -text linguist-generated gitlab-generated\n"),
	}
	err := fs.WalkDir(openqa.Source, ".", func(path string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			files[path], err = openqa.Source.ReadFile(path)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	mod, err := modfile.Parse("runtime.mod", files["go.mod"], nil)
	if err != nil {
		return nil, err
	}
	hash := sha256.New()
	for _, path := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintln(hash, path, len(files[path]))
		hash.Write(files[path])
	}
	return &source{files, mod, fmt.Sprintf("v0.0.0-00010101000000-%x", hash.Sum(nil)[:6])}, nil
})

// write makes dir hold the source, and no Go file of another version.
func (src *source) write(dir string) error {
	for path, data := range src.files {
		if err := atomicfile.Write(filepath.Join(dir, path), data, 0o644); err != nil {
			return err
		}
	}
	return fs.WalkDir(os.DirFS(dir), ".", func(path string, d fs.DirEntry, err error) error {
		if _, ours := src.files[path]; err != nil || ours || d.IsDir() || strings.HasPrefix(d.Name(), ".") {
			return err
		}
		return os.Remove(filepath.Join(dir, path))
	})
}
