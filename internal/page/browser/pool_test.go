package browser

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/mxschmitt/playwright-go"
)

func kill(t *testing.T, pid int) {
	t.Helper()
	p, err := os.FindProcess(pid)
	if err == nil {
		err = p.Kill()
	}
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for end := time.Now().Add(time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(end) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func TestDriverVersionIsPlaywrightGos(t *testing.T) {
	library.Lock()
	defer library.Unlock()
	if d, err := playwright.NewDriver(); err != nil || d.Version != driverVersion {
		t.Errorf("got %v, %v; want %s", d, err, driverVersion)
	}
}

func TestPoolReplacesWhatDies(t *testing.T) {
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	pool := newPool(t, Options{})

	c := open(t, pool)
	kill(t, browserPID(t, c))
	next := open(t, pool) // at once, whether or not the news has arrived
	if c.Lost() == nil || next.Lost() != nil {
		t.Errorf("the old context is lost: %v; the new: %v", c.Lost(), next.Lost())
	}

	if listed, _ := filepath.Glob(filepath.Join(temp, "openqa-pw*", "child-*")); len(listed) != 1 {
		t.Errorf("the launcher lists %v, want its one browser", listed)
	}
	kill(t, next.instance.driver.Pid())
	open(t, pool)
	if err := next.Lost(); err == nil || !strings.Contains(err.Error(), "driver") {
		t.Errorf("got %v, want the driver's end", err)
	}

	pool.Close()
	eventually(t, "the temporary folders are gone", func() bool {
		left, _ := os.ReadDir(temp)
		return len(left) == 0
	})
}
