// Command update works out which modules the runtime needs, and rewrites
// runtime.mod and runtime.sum to match.
// `go generate ./internal/compile/gomodule` runs it.
package main

import (
	"errors"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/atomicfile"
)

func main() {
	if err := update(filepath.Join("..", "..", "..")); err != nil {
		log.Fatal(err)
	}
}

func update(root string) error {
	// Whoever uses an adapter below the runtime, such as godog's, brings its library.
	core, err := packageDirs(root, "./runtime")
	if err != nil {
		return err
	}
	return tidyAlone(root, core)
}

// packageDirs returns the folders of this module that pattern is built from, on any system.
func packageDirs(root, pattern string) ([]string, error) {
	var dirs []string
	for _, system := range []string{"linux", "darwin", "windows"} {
		out, err := goCommand(root, "GOOS="+system, "list", "-deps", "-f",
			"{{if and .Module .Module.Main}}.{{slice .ImportPath (len .Module.Path)}}{{end}}", pattern)
		if err != nil {
			return nil, err
		}
		for dir := range strings.FieldsSeq(out) {
			dirs = append(dirs, path.Clean(dir))
		}
	}
	slices.Sort(dirs)
	return slices.Compact(dirs), nil
}

// tidyAlone tidies a module of just the packages in dirs, without their tests.
// Starting from the real go.mod keeps the versions that were tested.
func tidyAlone(root string, dirs []string) error {
	tmp, err := os.MkdirTemp("", "openqa-update-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(tmp) }()
	files := []string{"go.mod", "go.sum"}
	for _, dir := range dirs {
		sources, _ := fs.Glob(os.DirFS(root), dir+"/*.go") // the pattern is well formed
		files = append(files, slices.DeleteFunc(sources, func(name string) bool { return strings.HasSuffix(name, "_test.go") })...)
	}
	for _, name := range files {
		if err := copyFile(filepath.Join(root, name), filepath.Join(tmp, name)); err != nil {
			return err
		}
	}
	if _, err := goCommand(tmp, "GOWORK=off", "mod", "tidy"); err != nil {
		return err
	}
	return errors.Join(copyFile(filepath.Join(tmp, "go.mod"), "runtime.mod"), copyFile(filepath.Join(tmp, "go.sum"), "runtime.sum"))
}

func copyFile(from, to string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return atomicfile.Write(to, data, 0o644)
}

func goCommand(dir, variable string, args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), variable)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	return string(out), err
}
