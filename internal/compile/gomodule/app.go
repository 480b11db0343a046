package gomodule

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/core/prose"
	"github.com/openqa-go/openqa/internal/core/settings"
)

// ErrNoProject follows the folder of a module that Ensure will not change unasked.
var ErrNoProject = errors.New("is your app's Go module, and has no openqa project: `openqa init` starts one with a module of its own, " +
	"for you to move any specs into, and `openqa init --join-module` adds openqa to this module")

// CheckProject returns an ErrNoProject if root is no project, and lies in an app's module.
func CheckProject(root string) error {
	if dir := Dir(root); !settings.IsProject(root) && settings.IsApp(dir) && HoldsGo(dir) {
		return fmt.Errorf("%s %w", dir, ErrNoProject)
	}
	return nil
}

// Create gives dir a module of its own, unless it has one.
func Create(dir string) error {
	path := filepath.Join(dir, "go.mod")
	if exists(path) {
		return nil
	}
	mod, err := readModule(dir)
	if err != nil {
		return err
	}
	return atomicfile.Write(path, modfile.Format(mod.Syntax), 0o644)
}

// HoldsGo reports whether there is Go code other than tests in or below dir.
func HoldsGo(dir string) (found bool) {
	_ = filepath.WalkDir(dir, func(path string, d fs.DirEntry, err error) error { // the function returns no error of its own
		if err != nil || d.IsDir() && path != dir && (d.Name()[0] == '.' || d.Name() == "node_modules") {
			return fs.SkipDir
		}
		if found = filepath.Ext(path) == ".go" && !strings.HasSuffix(path, "_test.go"); found {
			return fs.SkipAll
		}
		return nil
	})
	return found
}

// Consequences notes the state of the module around root. If that is an app's,
// the function that it returns says what has since changed in the app's build.
func Consequences(root string) func() []string {
	dir := Dir(root)
	before, err := readModule(dir)
	if err != nil || !settings.IsApp(dir) {
		return func() []string { return nil }
	}
	others := []string{filepath.Join(dir, "go.sum"), findWorkspace(dir), filepath.Join(dir, "vendor", "modules.txt")}
	texts := make([][]byte, len(others))
	for i, path := range others {
		texts[i], _ = os.ReadFile(path) // it need not exist
	}
	return func() []string {
		after, err := readModule(dir)
		if err != nil || settings.IsApp(dir) {
			return nil
		}
		lines := differences(before, after)
		for i, path := range others {
			if text, _ := os.ReadFile(path); !bytes.Equal(text, texts[i]) {
				lines = append(lines, "it changed "+relative(dir, path))
			}
		}
		return append(lines,
			"go.mod points at "+sourceDir+", so a Dockerfile must copy that folder before `go mod download`",
			"`go test ./...` includes the browser tests, which need the app to be running")
	}
}

func differences(before, after *modfile.File) (lines []string) {
	if before.Go != nil && isOlder(before.Go, after.Go) {
		lines = append(lines, fmt.Sprintf("it raised the go line from %s to %s", before.Go.Version, after.Go.Version))
	}
	added := 0
	for _, r := range after.Require {
		switch had := required(before, r.Mod.Path); had {
		case "":
			added++
		case r.Mod.Version:
		default:
			lines = append(lines, fmt.Sprintf("it raised %s from %s to %s", r.Mod.Path, had, r.Mod.Version))
		}
	}
	return append(lines, "it added "+prose.Count(added, "requirement"))
}
