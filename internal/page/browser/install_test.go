package browser

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

// driverArchive packs a stand-in for the driver's npm package.
func driverArchive(t *testing.T) []byte {
	dir := t.TempDir()
	err := errors.Join(
		os.MkdirAll(filepath.Join(dir, "package", "lib"), 0o755),
		os.WriteFile(filepath.Join(dir, "package", "cli.js"), nil, 0o644),
		os.WriteFile(filepath.Join(dir, "package", "lib", "coreBundle.js"),
			[]byte("pageError.location.url pageError.location.lineNumber pageError.location.columnNumber"), 0o644))
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	files := tar.NewWriter(zipped)
	if err := errors.Join(err, files.AddFS(os.DirFS(dir)), files.Close(), zipped.Close()); err != nil {
		t.Fatal(err)
	}
	return archive.Bytes()
}

func TestDriverIsInstalledOnceAndWhole(t *testing.T) {
	installed, err := readyDriver(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	archive := driverArchive(t)
	var downloads atomic.Int32
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if downloads.Add(1) == 1 {
			_, _ = w.Write(archive[:len(archive)-30])
			return
		}
		_, _ = w.Write(archive)
	}))
	defer mirror.Close()
	dir := t.TempDir()
	t.Setenv(nodeVariable, findNode(installed))
	t.Setenv("PLAYWRIGHT_GO_NPM_REGISTRY", mirror.URL)
	t.Setenv("PLAYWRIGHT_DRIVER_PATH", dir)

	if _, err := readyDriver(t.Context()); err == nil || !strings.Contains(err.Error(), "openqa install") || hasDriver(dir) {
		t.Fatalf("a download that was cut off gave %v, and a driver: %v", err, hasDriver(dir))
	}
	if check := Doctor(t.Context(), Options{})[1]; check.OK {
		t.Errorf("with no driver, got %+v", check)
	}
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			if _, err := readyDriver(t.Context()); err != nil || !hasDriver(dir) {
				t.Errorf("got %v", err)
			}
		})
	}
	wg.Wait()
	if n := downloads.Load(); n != 2 {
		t.Errorf("%d downloads, want the bad one and one more", n)
	}
}

func TestInstallOnAReadyMachine(t *testing.T) {
	var out strings.Builder
	o := Options{Path: os.Getenv("OPENQA_BROWSER_PATH")}
	if err := Install(t.Context(), InstallOptions{Options: o, Out: &out}); err != nil || !strings.Contains(out.String(), "Browser: chromium ") {
		t.Errorf("got %v and\n%s", err, &out)
	}
}
