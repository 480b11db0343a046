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
// packages whose folders are named alike need different output folders.

// binaryLifetime is how long a binary is kept after its last use.
const binaryLifetime = 7 * 24 * time.Hour

func binaryDir(s *settings.Settings, folder int) string {
	return filepath.Join(s.StateDir, "bin", strconv.Itoa(folder))
}

// majorVersion is a last element that go passes over when it names a binary.
var majorVersion = regexp.MustCompile(`/v([2-9]|[1-9]\d+)$`)

// assignFolders takes all of a project's packages, so that each keeps its
// output folder whatever a run selects.
func assignFolders(packages []*goPackage) {
	taken := map[string]int{}
	for _, pkg := range packages {
		name := strings.ToLower(path.Base(majorVersion.ReplaceAllString(pkg.importPath, "")))
		pkg.folder = taken[name]
		taken[name]++
	}
}

// tidyBinaries hides the binaries from git, and removes those that have long gone unused.
func tidyBinaries(s *settings.Settings) error {
	dir := filepath.Dir(binaryDir(s, 0))
	binaries, _ := fs.Glob(os.DirFS(dir), "*/*.test*") // the pattern is well formed
	for _, name := range binaries {
		binary := filepath.Join(dir, name)
		if info, err := os.Stat(binary); err == nil && time.Since(info.ModTime()) > binaryLifetime {
			_ = os.Remove(binary) // it only takes up room
		}
	}
	return atomicfile.Write(filepath.Join(dir, ".gitignore"), []byte("*\n"), 0o644)
}
