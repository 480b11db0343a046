// Package browser finds, installs and launches browsers, and hands out fresh
// contexts in them.
package browser

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"github.com/openqa-go/openqa/internal/core/settings"
)

// The browsers that Options.Name may name.
const (
	Chromium = "chromium"
	Firefox  = "firefox"
	WebKit   = "webkit"
)

// minNode is the oldest major version of Node.js that the driver runs on.
const minNode = 20

// Options say which browser to use. The zero value is a local headless Chromium.
type Options struct {
	Name   string // Chromium if empty
	Path   string // the program to launch, instead of one that is found
	URL    string // a Playwright server or CDP endpoint to use, instead of launching
	Headed bool
}

// OptionsFrom returns the Options that s asks for.
func OptionsFrom(s *settings.Settings) Options {
	return Options{Name: s.Browser, Path: s.BrowserPath, URL: s.BrowserURL, Headed: !s.Headless || s.PauseOnFailure}
}

func (o Options) name() string { return cmp.Or(o.Name, Chromium) }

// A NotReadyError says that the machine lacks something that tests need.
type NotReadyError struct {
	Problem string
	Fix     string
}

func (e *NotReadyError) Error() string { return e.Problem + "\nhint: " + e.Fix }

func notReady(fix, format string, args ...any) error {
	return &NotReadyError{Problem: fmt.Sprintf(format, args...), Fix: fix}
}

const installFix = "run `openqa install` (with --with-deps on a bare Linux machine)"

// Executable returns the machine's own program for o, or "" to use
// Playwright's download. Playwright drives only its own Firefox and WebKit.
func Executable(o Options) (string, error) {
	if o.Path != "" {
		path, err := exec.LookPath(o.Path)
		if err != nil {
			return "", notReady("correct or unset OPENQA_BROWSER_PATH", "there is no browser at %s", o.Path)
		}
		return filepath.Abs(path)
	}
	if o.name() != Chromium {
		return "", nil
	}
	for _, name := range chromiumNames(o.Headed) {
		if path, err := exec.LookPath(name); err == nil && !isSnapStub(path) {
			return path, nil
		}
	}
	return "", nil
}

// chromiumNames lists where Chromium may be, best first. The headless shell
// opens a page several times faster than the full browser.
func chromiumNames(headed bool) []string {
	var names []string
	if !headed {
		names = append(names, "chromium-headless-shell", "chrome-headless-shell")
	}
	names = append(names, "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge")
	switch runtime.GOOS {
	case "darwin":
		for _, app := range []string{"Chromium", "Google Chrome", "Microsoft Edge"} {
			names = append(names, "/Applications/"+app+".app/Contents/MacOS/"+app)
		}
	case "windows":
		for _, program := range []string{`Google\Chrome\Application\chrome.exe`, `Microsoft\Edge\Application\msedge.exe`} {
			for _, variable := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
				if dir := os.Getenv(variable); dir != "" {
					names = append(names, filepath.Join(dir, program))
				}
			}
		}
	}
	return names
}

// isSnapStub reports whether path is Ubuntu's script that only says to
// install the Chromium snap.
func isSnapStub(path string) bool {
	if info, err := os.Stat(path); err != nil || info.Size() > 16<<10 {
		return false
	}
	script, err := os.ReadFile(path)
	return err == nil && strings.Contains(string(script), "snap install chromium") && !exists("/snap/bin/chromium")
}

// findNode returns the Node.js to run the driver in dir with, or "".
func findNode(dir string) string {
	if path := os.Getenv(nodeVariable); path != "" {
		return path
	}
	for _, name := range []string{ownNode(dir), "node", "nodejs"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

// findFFmpeg returns the machine's own video encoder, or "".
func findFFmpeg() string {
	path, err := exec.LookPath("ffmpeg")
	if err != nil {
		return ""
	}
	return path
}

// ownNode is where a downloaded Node.js lies.
func ownNode(dir string) string {
	if runtime.GOOS == "windows" {
		return filepath.Join(dir, "node.exe")
	}
	return filepath.Join(dir, "node")
}

// nodeVersion returns the version of the Node.js at path, and whether the
// driver runs on it.
func nodeVersion(path string) (version string, ok bool) {
	out, err := exec.Command(path, "--version").Output()
	if err != nil {
		return "", false
	}
	version = strings.TrimSpace(string(out))
	major, _, _ := strings.Cut(strings.TrimPrefix(version, "v"), ".")
	n, err := strconv.Atoi(major)
	return version, err == nil && n >= minNode
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
