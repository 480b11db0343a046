//go:build linux

package browser

import (
	"os"
	"path/filepath"
	"testing"
)

func TestTheMachinesBrowserIsNeverASnap(t *testing.T) {
	bin := t.TempDir()
	t.Setenv("PATH", bin)
	t.Setenv("PLAYWRIGHT_BROWSERS_PATH", t.TempDir())
	for name, script := range map[string]string{
		"snap": "", "google-chrome": "", "firefox": "",
		"chromium-browser": `exec /snap/bin/chromium "$@"`, "firefox-esr": `exec snap run firefox "$@"`,
	} {
		if err := os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\n"+script), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink("snap", filepath.Join(bin, "chromium")); err != nil { // as /snap/bin/chromium is
		t.Fatal(err)
	}
	for name, want := range map[string]string{Chromium: "google-chrome", Firefox: "firefox"} {
		if got, err := Executable(Options{Name: name}); got != filepath.Join(bin, want) {
			t.Errorf("%s is %q (%v), want %s", name, got, err, want)
		}
	}
}
