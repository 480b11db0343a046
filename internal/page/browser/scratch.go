package browser

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// scratchPrefix starts the name of a launcher's temporary folder.
func scratchPrefix(pid int) string { return fmt.Sprintf("openqa-pw%d-", pid) }

// removeScratch removes the temporary folder of a launcher that was killed
// before it could do so itself.
func removeScratch(pid int) {
	entries, _ := os.ReadDir(os.TempDir())
	for _, e := range entries {
		if dir := filepath.Join(os.TempDir(), e.Name()); strings.HasPrefix(e.Name(), scratchPrefix(pid)) {
			endChildren(dir)
			// A killed process may yet finish the write that it was in.
			for tries := 0; os.RemoveAll(dir) != nil && tries < 20; tries++ {
				time.Sleep(50 * time.Millisecond)
			}
		}
	}
}

// endChildren kills the browsers that launcher.js listed in dir. Left to shut
// down by themselves, they would write their profiles there again.
func endChildren(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		if name, ok := strings.CutPrefix(e.Name(), "child-"); ok {
			if pid, err := strconv.Atoi(name); err == nil && pid > 1 {
				killGroup(pid)
			}
		}
	}
}
