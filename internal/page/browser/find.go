// Package browser finds, installs and launches browsers, and hands out fresh
// contexts in them.
package browser

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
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

// OptionsOfProjects returns the Options of each browser that the projects of s use.
func OptionsOfProjects(s *settings.Settings) (all []Options) {
	for _, project := range s.ProjectNames() {
		if o := OptionsFrom(s.In(project)); !slices.Contains(all, o) {
			all = append(all, o)
		}
	}
	return all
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
// Playwright's download. Playwright drives only its own WebKit, and its own Firefox best.
func Executable(o Options) (string, error) {
	if o.Path != "" {
		path, err := exec.LookPath(o.Path)
		if err != nil {
			return "", notReady("correct or unset OPENQA_BROWSER_PATH", "there is no browser at %s", o.Path)
		}
		return filepath.Abs(path)
	}
	var names []string
	switch {
	case o.name() == Chromium:
		names = chromiumNames(o.Headed)
	case o.name() == Firefox && downloadDir(Firefox) == "":
		names = firefoxNames()
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil && !isSnap(path) {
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
			names = append(names, inProgramFolders(program)...)
		}
	}
	return names
}

// inProgramFolders returns the places where Windows may have program.
func inProgramFolders(program string) []string {
	var paths []string
	for _, variable := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
		if dir := os.Getenv(variable); dir != "" {
			paths = append(paths, filepath.Join(dir, program))
		}
	}
	return paths
}

var runsSnap = regexp.MustCompile(`(?s)^#!.*(/snap/bin/|snap (run|install) )`)

// isSnap reports whether path is a snap, or Ubuntu's script that runs one. A
// snap has a /tmp of its own, so its profile and downloads would be lost to the driver.
func isSnap(path string) bool {
	target, _ := filepath.EvalSymlinks(path)
	if strings.HasPrefix(target, "/snap/") || filepath.Base(target) == "snap" {
		return true
	}
	if info, err := os.Stat(path); err != nil || info.Size() > 16<<10 {
		return false
	}
	script, _ := os.ReadFile(path)
	return runsSnap.Match(script)
}

// downloadDir returns the folder of Playwright's download of a program, or "" if there is none.
func downloadDir(name string) string {
	driver, _ := driverDir()
	home := filepath.Dir(driverScript(driver))
	var list struct {
		Browsers []struct{ Name, Revision string }
	}
	data, _ := os.ReadFile(filepath.Join(home, "browsers.json"))
	_ = json.Unmarshal(data, &list) // without a driver, it has downloaded nothing

	cache, _ := os.UserCacheDir()
	downloads := cmp.Or(os.Getenv("PLAYWRIGHT_BROWSERS_PATH"), filepath.Join(cache, "ms-playwright"))
	if downloads == "0" {
		downloads = filepath.Join(home, ".local-browsers")
	}
	for _, b := range list.Browsers {
		if dir := filepath.Join(downloads, b.Name+"-"+b.Revision); b.Name == name && exists(dir) {
			return dir
		}
	}
	return ""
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

// findFFmpeg returns the machine's video encoder, else Playwright's, else "".
func findFFmpeg() string {
	if path, err := exec.LookPath("ffmpeg"); err == nil {
		return path
	}
	if dir := downloadDir("ffmpeg"); dir != "" {
		name := map[string]string{"darwin": "ffmpeg-mac", "windows": "ffmpeg-win64.exe"}[runtime.GOOS]
		return filepath.Join(dir, cmp.Or(name, "ffmpeg-linux"))
	}
	return ""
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
