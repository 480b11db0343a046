package gomodule

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/mod/modfile"

	"github.com/openqa-go/openqa/internal/core/atomicfile"
)

// ensureWorkspace returns the go.work under which the module in dir is built,
// or "" if it needs none. A workspace above that does not use the module is
// left alone: the module gets a go.work of its own, which go finds first.
func ensureWorkspace(dir string, src *source) (string, error) {
	path, own := findWorkspace(dir), filepath.Join(dir, "go.work")
	foreignVendor := exists(filepath.Join(dir, "vendor")) && !exists(filepath.Join(dir, "vendor", "modules.txt"))
	if path == "" && !foreignVendor {
		return "", nil
	}
	path = cmp.Or(path, own)
	work, used, contested, err := readWorkspace(path, dir)
	if err == nil && !used && path != own {
		path = own
		work, used, contested, err = readWorkspace(path, dir)
	}
	if err != nil {
		return "", err
	}
	before := modfile.Format(work.Syntax)

	var errs []error
	if isOlder(work.Go, src.mod.Go) {
		errs = append(errs, work.AddGoStmt(src.mod.Go.Version))
	}
	if !used {
		errs = append(errs, work.AddUse(".", ""))
	}
	// Two modules that each bring a runtime conflict, unless the workspace picks one.
	if contested && !replacesRuntime(work.Replace) {
		errs = append(errs, work.AddReplace(modulePath, "", relative(filepath.Dir(path), filepath.Join(dir, sourceDir)), ""))
	}
	work.Cleanup()
	if after := modfile.Format(work.Syntax); !bytes.Equal(before, after) {
		errs = append(errs, atomicfile.Write(path, after, 0o644))
	}
	return path, errors.Join(errs...)
}

// readWorkspace parses the go.work at path, or makes up a new one. It reports
// whether that uses the module in dir, and another that brings a runtime.
func readWorkspace(path, dir string) (work *modfile.WorkFile, used, contested bool, err error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		data = []byte("// This keeps go from taking a workspace above, or another language's vendor folder, for this module's.\n")
	} else if err != nil {
		return nil, false, false, err
	}
	if work, err = modfile.ParseWork(path, data, nil); err != nil {
		return nil, false, false, err
	}
	for _, use := range work.Use {
		other := use.Path
		if !filepath.IsAbs(other) {
			other = filepath.Join(filepath.Dir(path), other)
		}
		if sameDir(other, dir) {
			used = true
		} else if mod, err := readModule(other); err == nil && replacesRuntime(mod.Replace) {
			contested = true
		}
	}
	return work, used, contested, nil
}

// findWorkspace looks for go.work as the go command does.
func findWorkspace(dir string) string {
	switch named := os.Getenv("GOWORK"); named {
	case "off":
		return ""
	case "", "auto":
	default:
		return named
	}
	for ; ; dir = filepath.Dir(dir) {
		if path := filepath.Join(dir, "go.work"); exists(path) {
			return path
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
}

func sameDir(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// relative spells target as a go.work in base does.
func relative(base, target string) string {
	rel, err := filepath.Rel(base, target)
	if err != nil {
		return target
	}
	if rel = filepath.ToSlash(rel); modfile.IsDirectoryPath(rel) {
		return rel
	}
	return "./" + rel
}

// refreshVendor vendors again wherever go has vendored and the runtime there
// is missing or old. A vendor folder without modules.txt is not go's, and is
// never touched.
func refreshVendor(ctx context.Context, dir, workspace string, src *source) error {
	for _, base := range []string{dir, filepath.Dir(cmp.Or(workspace, filepath.Join(dir, "go.mod")))} {
		listing, err := os.ReadFile(filepath.Join(base, "vendor", "modules.txt"))
		if err != nil || bytes.Contains(listing, []byte(src.version)) && exists(filepath.Join(base, "vendor", RuntimePackage)) {
			continue
		}
		ofWorkspace := bytes.HasPrefix(listing, []byte("## workspace"))
		switch {
		case ofWorkspace && workspace != "":
			err = vendor(ctx, dir, workspace, "work")
		case !ofWorkspace && base == dir:
			err = vendor(ctx, dir, "off", "mod")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// vendor runs `go mod vendor` or `go work vendor`. These copy only what is
// imported, and the tests may not be written yet, so a file stands in for them.
func vendor(ctx context.Context, dir, workspace, kind string) error {
	standIn, err := os.MkdirTemp(dir, "openqa-vendor-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(standIn) }()
	if err := os.WriteFile(filepath.Join(standIn, "keep.go"), fmt.Appendf(nil, "package keep\n\nimport _ %q\n", RuntimePackage), 0o644); err != nil {
		return err
	}
	return goCommand(ctx, dir, workspace, kind, "vendor")
}
