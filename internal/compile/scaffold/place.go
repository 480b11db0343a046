package scaffold

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/openqa-go/openqa/internal/compile/gomodule"
	"github.com/openqa-go/openqa/internal/core/settings"
)

// guestFolders are where a project goes in an app's module, in order of preference.
var guestFolders = []string{"e2e", "openqa-e2e"}

// place returns the root of the project that is asked for in dir, and whether
// it needs a module of its own so as to stay out of an app's.
func place(dir string, o Options) (root string, ownModule bool, err error) {
	if root, err = filepath.Abs(dir); err != nil {
		return "", false, err
	}
	module := gomodule.Dir(root)
	if o.JoinModule || !settings.IsApp(module) {
		return root, false, nil
	}
	// A go.mod would take a folder's code, and files that are embedded from it, out of the app.
	namedForTests := filepath.Base(root) == guestFolders[0]
	meantForTests := dir != "." || namedForTests || isEmpty(root)
	mayBeModule := (root != module || namedForTests) && !gomodule.HoldsGo(root)
	if settings.IsProject(root) || meantForTests && mayBeModule {
		return root, mayBeModule, nil
	}
	if found, err := settings.FindRoot(root); err == nil && filepath.Dir(found) == root && settings.IsProject(found) {
		return found, true, nil
	}
	for _, name := range guestFolders {
		if guest := filepath.Join(root, name); isEmpty(guest) || settings.IsProject(guest) {
			return guest, !gomodule.HoldsGo(guest), nil
		}
	}
	return "", false, fmt.Errorf("%s has other uses for %s and %s: name a new folder, as in `openqa init browser-tests`", root, guestFolders[0], guestFolders[1])
}

// isEmpty reports whether nothing is at path, or a folder with nothing in it.
func isEmpty(path string) bool {
	entries, err := os.ReadDir(path)
	return !exists(path) || err == nil && len(entries) == 0
}
