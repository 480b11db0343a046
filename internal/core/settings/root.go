package settings

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// FileName is the name of the file that marks a project's root.
const FileName = "openqa.yaml"

// ModulePath is openqa's own Go module.
const ModulePath = "github.com/openqa-go/openqa"

// FindRoot returns the root of the project that dir belongs to, as an absolute path:
//
//   - the nearest folder from dir up that holds openqa.yaml;
//   - else, in an app's Go module or at the top of a repository, the project
//     with a module of its own that lies below;
//   - else the nearest folder that holds go.mod, or dir.
func FindRoot(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	module := ""
	for at := dir; ; at = filepath.Dir(at) {
		if IsProject(at) {
			return at, nil
		}
		if module == "" && isFile(filepath.Join(at, "go.mod")) {
			module = at
		}
		if at == filepath.Dir(at) {
			break
		}
	}
	root := cmp.Or(module, dir)
	_, noRepository := os.Stat(filepath.Join(root, ".git"))
	if !IsApp(root) && (module != "" || noRepository != nil) {
		return root, nil
	}
	found := projectsBelow(root)
	if len(found) > 1 {
		return "", fmt.Errorf("there are several projects here (%s): run openqa in the one that you mean", strings.Join(found, ", "))
	} else if len(found) == 1 {
		return filepath.Join(root, found[0]), nil
	}
	return root, nil
}

// projectsBelow returns the projects with a module of their own that are least
// deep below top, as paths from it.
func projectsBelow(top string) (found []string) {
	const deepest = 3
	level := []string{"."}
	for depth := 0; depth < deepest && found == nil; depth++ {
		var next []string
		for _, parent := range level {
			entries, _ := os.ReadDir(filepath.Join(top, parent)) // what cannot be read holds no project of this user's
			for _, entry := range entries {
				name := entry.Name()
				if !entry.IsDir() || name[0] == '.' || slices.Contains([]string{"node_modules", "vendor", "testdata"}, name) {
					continue
				}
				dir := filepath.Join(parent, name)
				if next = append(next, dir); IsProject(filepath.Join(top, dir)) && isFile(filepath.Join(top, dir, "go.mod")) {
					found = append(found, dir)
				}
			}
		}
		level = next
	}
	return found
}

// IsProject reports whether dir holds the file that marks a project's root.
func IsProject(dir string) bool { return projectFile(dir) != "" }

// IsApp reports whether dir is the root of a Go module, or else of a workspace,
// that has nothing to do with openqa.
func IsApp(dir string) bool {
	mod, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	if err != nil {
		return isFile(filepath.Join(dir, "go.work"))
	}
	return !bytes.Contains(mod, []byte(ModulePath))
}

// projectFile returns the name of the settings file in dir, or "".
func projectFile(dir string) string {
	for _, name := range []string{FileName, "openqa.yml"} {
		if isFile(filepath.Join(dir, name)) {
			return name
		}
	}
	return ""
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}
