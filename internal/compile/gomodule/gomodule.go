// Package gomodule makes the Go module around a project able to build its
// tests. openqa's own module is not published, so the runtime's source is
// written into the project, and go.mod points at it.
package gomodule

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/version"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"

	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/core/settings"
)

const (
	modulePath = settings.ModulePath

	// RuntimePackage is the import path that tests use.
	RuntimePackage = modulePath + "/runtime"

	// sourceDir is where the runtime's source goes, from the module's root.
	sourceDir = "./.openqa/runtime"
)

// Ensure brings the module around the project at root up to date with this
// program's runtime, creating one if there is none. It starts no process when
// nothing has changed. It leaves alone openqa's own module, and one that
// replaces it by a checkout. Its error is an ErrNoProject if that would change
// an app's module in which nobody has started a project.
func Ensure(ctx context.Context, root string) error {
	dir := Dir(root)
	mod, err := readModule(dir)
	if err != nil {
		return err
	}
	if mod.Module.Mod.Path == modulePath || slices.ContainsFunc(mod.Replace, func(r *modfile.Replace) bool {
		return r.Old.Path == modulePath && r.New.Path != sourceDir
	}) {
		return nil
	}

	if err := CheckProject(root); err != nil {
		return err
	}

	src, err := embeddedSource()
	if err != nil {
		return err
	}
	if err := src.write(filepath.Join(dir, sourceDir)); err != nil {
		return err
	}
	if !isCurrent(dir, mod, src) {
		if err := require(ctx, dir, mod, src); err != nil {
			return err
		}
	}
	workspace, err := ensureWorkspace(dir, src)
	if err != nil {
		return err
	}
	return refreshVendor(ctx, dir, workspace, src)
}

// Dir returns the root of the module that holds the project at root, looking
// no further up than its repository. With no such module it returns root.
func Dir(root string) string {
	for dir := root; ; dir = filepath.Dir(dir) {
		if exists(filepath.Join(dir, "go.mod")) {
			return dir
		}
		if exists(filepath.Join(dir, ".git")) || dir == filepath.Dir(dir) {
			return root
		}
	}
}

// ImportPath returns the import path of the folder root.
func ImportPath(root string) (string, error) {
	dir := Dir(root)
	mod, err := readModule(dir)
	if err != nil {
		return "", err
	}
	return path.Join(mod.Module.Mod.Path, relative(dir, root)), nil
}

// GoVersion returns the oldest Go that builds the runtime, such as "go1.26.0".
func GoVersion() string {
	_, rest, _ := strings.Cut(runtimeMod, "\ngo ")
	return "go" + strings.Fields(rest)[0]
}

// Add makes the module around root require a module, given as PATH@VERSION,
// unless it requires some version of it already.
func Add(ctx context.Context, root, pathAtVersion string) error {
	dir := Dir(root)
	mod, err := readModule(dir)
	if path, _, _ := strings.Cut(pathAtVersion, "@"); err != nil || required(mod, path) != "" {
		return err
	}
	if err := goCommand(ctx, dir, "off", "get", pathAtVersion); err != nil || !exists(filepath.Join(dir, "vendor", "modules.txt")) {
		return err
	}
	return vendor(ctx, dir, "off", "mod")
}

// readModule parses the go.mod in dir, or makes up a new one.
func readModule(dir string) (*modfile.File, error) {
	path := filepath.Join(dir, "go.mod")
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		data = []byte("module " + moduleName(dir) + "\n")
		if exists(filepath.Join(dir, "package.json")) {
			data = append(data, "\nignore node_modules\n"...) // some npm packages hold Go files
		}
	} else if err != nil {
		return nil, err
	}
	mod, err := modfile.Parse(path, data, nil)
	if err == nil && mod.Module == nil {
		err = fmt.Errorf("%s has no module line", path)
	}
	return mod, err
}

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

func moduleName(dir string) string {
	name := "openqa.test/" + strings.Trim(notInName.ReplaceAllString(strings.ToLower(filepath.Base(dir)), "-"), "-")
	if module.CheckPath(name) != nil || strings.HasSuffix(name, "/vendor") {
		return "openqa.test/project"
	}
	return name
}

// isCurrent goes by the version alone, so that it does not put back what
// `go mod tidy` found needless.
func isCurrent(dir string, mod *modfile.File, src *source) bool {
	return required(mod, modulePath) == src.version && replacesRuntime(mod.Replace) && exists(filepath.Join(dir, "go.sum"))
}

func replacesRuntime(replaces []*modfile.Replace) bool {
	return slices.ContainsFunc(replaces, func(r *modfile.Replace) bool { return r.Old.Path == modulePath })
}

// required returns the version at which mod requires path, or "".
func required(mod *modfile.File, path string) string {
	for _, r := range mod.Require {
		if r.Mod.Path == path {
			return r.Mod.Version
		}
	}
	return ""
}

// require adds the runtime and what it needs to go.mod and go.sum. It lowers
// no version.
func require(ctx context.Context, dir string, mod *modfile.File, src *source) error {
	mixed := slices.ContainsFunc(mod.Require, func(r *modfile.Require) bool {
		return r.Mod.Path != modulePath && required(src.mod, r.Mod.Path) != r.Mod.Version
	})
	var errs []error
	if isOlder(mod.Go, src.mod.Go) {
		errs = append(errs, mod.AddGoStmt(src.mod.Go.Version))
		if mod.Toolchain != nil && version.Compare(mod.Toolchain.Name, "go"+src.mod.Go.Version) <= 0 {
			mod.DropToolchainStmt()
		}
	}
	errs = append(errs, mod.AddRequire(modulePath, src.version), mod.AddReplace(modulePath, "", sourceDir, ""))
	for _, r := range src.mod.Require {
		if have := required(mod, r.Mod.Path); have == "" {
			mod.AddNewRequire(r.Mod.Path, r.Mod.Version, true)
		} else if semver.Compare(have, r.Mod.Version) < 0 {
			errs = append(errs, mod.AddRequire(r.Mod.Path, r.Mod.Version))
		}
	}
	mod.Cleanup()
	mod.SetRequireSeparateIndirect(mod.Require)
	mod.Cleanup()
	if err := errors.Join(append(errs, mergeSums(filepath.Join(dir, "go.sum")))...); err != nil {
		return err
	}
	modPath := filepath.Join(dir, "go.mod")
	original, _ := os.ReadFile(modPath) // a mixed module has one
	if err := atomicfile.Write(modPath, modfile.Format(mod.Syntax), 0o644); err != nil || !mixed {
		return err
	}
	// The module has requirements of its own, so go must settle the two sets.
	// The whole graph may not load outside a workspace, which is no fault of ours.
	_ = goCommand(ctx, dir, "off", "list", "-mod=mod", "-m", "all")
	if err := goCommand(ctx, dir, "off", "list", "-mod=mod", "-deps", RuntimePackage); err != nil {
		return errors.Join(err, atomicfile.Write(modPath, original, 0o644))
	}
	return nil
}

func isOlder(have, want *modfile.Go) bool {
	return have == nil || version.Compare("go"+have.Version, "go"+want.Version) < 0
}

// mergeSums adds the runtime's checksums to the go.sum at path, in go's order.
func mergeSums(path string) error {
	old, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	var sums []module.Version // each with its hash after the version
	for line := range strings.Lines(string(old) + "\n" + runtimeSum) {
		if path, rest, ok := strings.Cut(strings.TrimSpace(line), " "); ok {
			sums = append(sums, module.Version{Path: path, Version: rest})
		}
	}
	release := func(sum module.Version) string {
		v, _, _ := strings.Cut(sum.Version, " ")
		return strings.TrimSuffix(v, "/go.mod")
	}
	slices.SortFunc(sums, func(a, b module.Version) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), semver.Compare(release(a), release(b)), cmp.Compare(a.Version, b.Version))
	})
	var merged bytes.Buffer
	for _, sum := range slices.Compact(sums) {
		fmt.Fprintln(&merged, sum.Path, sum.Version)
	}
	return atomicfile.Write(path, merged.Bytes(), 0o644)
}

// goCommand runs go in dir, with GOWORK set to workspace.
func goCommand(ctx context.Context, dir, workspace string, args ...string) error {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "GOWORK="+workspace)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("`go %s` failed in %s: %w\n%s", strings.Join(args, " "), dir, err, strings.TrimSpace(stderr.String()))
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
