package generate

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/fsnotify/fsnotify"
)

func TestWatchesDoNotPileUp(t *testing.T) {
	notify, err := fsnotify.NewWatcher()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = notify.Close() }()
	w, root := &folderWatcher{notify: notify}, t.TempDir()
	for _, name := range []string{"a", "b", "c"} {
		dir := filepath.Join(root, name)
		if err := os.Mkdir(dir, 0o755); err != nil {
			t.Fatal(err)
		}
		for _, isNew := range []bool{true, false} {
			if added, err := w.follow([]string{root, dir, filepath.Join(root, "gone")}); err != nil || added != isNew {
				t.Fatalf("follow = %v, %v", added, err)
			}
		}
		if got := slices.Sorted(slices.Values(notify.WatchList())); !slices.Equal(got, []string{root, dir}) {
			t.Errorf("watching %q", got)
		}
	}
}

func TestLimitsNameTheirSetting(t *testing.T) {
	for errno, setting := range map[syscall.Errno]string{syscall.ENOSPC: "max_user_watches", syscall.EMFILE: "max_user_instances"} {
		if err := explainWatchLimit(errno); !strings.Contains(err.Error(), "fs.inotify."+setting) {
			t.Error(err)
		}
	}
}
