package launch

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/core/settings"
)

// go links a test anew on every run, unless -o names a folder in which its
// binary is up to date. There go names a binary after its package's folder, so
// packages whose folders are named alike need different folders: shelves.

// shelfLife is how long a binary is kept after its last use.
const shelfLife = 7 * 24 * time.Hour

func shelfDir(s *settings.Settings, shelf int) string {
	return filepath.Join(s.StateDir, "bin", strconv.Itoa(shelf))
}

// majorVersion is a last element that go passes over when it names a binary.
var majorVersion = regexp.MustCompile(`/v([2-9]|[1-9]\d+)$`)

// assignShelves takes all of a project's packages, so that each keeps its
// shelf whatever a run selects.
func assignShelves(packages []*goPackage) {
	taken := map[string]int{}
	for _, pkg := range packages {
		name := strings.ToLower(path.Base(majorVersion.ReplaceAllString(pkg.importPath, "")))
		pkg.shelf = taken[name]
		taken[name]++
	}
}

// tidyShelves hides the shelves from git, and removes the binaries that have long gone unused.
func tidyShelves(s *settings.Settings) error {
	dir := filepath.Dir(shelfDir(s, 0))
	binaries, _ := fs.Glob(os.DirFS(dir), "*/*.test*") // the pattern is well formed
	for _, name := range binaries {
		binary := filepath.Join(dir, name)
		if info, err := os.Stat(binary); err == nil && time.Since(info.ModTime()) > shelfLife {
			_ = os.Remove(binary) // it only takes up room
		}
	}
	return atomicfile.Write(filepath.Join(dir, ".gitignore"), []byte("*\n"), 0o644)
}
