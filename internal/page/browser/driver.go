package browser

import (
	"context"
	"crypto/sha256"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/atomicfile"
)

// driverVersion is the Playwright release that playwright-go speaks to. A
// test keeps the two equal.
const driverVersion = "1.64.1"

// The variables with which playwright-go and launcher.js are told what to use.
const (
	nodeVariable  = "PLAYWRIGHT_NODEJS_PATH"
	relayVariable = "OPENQA_RELAY_TO"
)

// SetsVariable reports whether this package sets the variable name, for the
// moment that a driver takes to start.
func SetsVariable(name string) bool {
	return name == nodeVariable || name == relayVariable
}

// PlainCall, put before a function for Evaluate, says that it takes and gives only
// JSON. launcher.js then calls it without loading a serializer into the document.
const PlainCall = "/*json*/"

//go:embed launcher.js
var launcher []byte

// library guards playwright-go's package-level state and the variables that it reads.
var library sync.Mutex

// driverDir returns playwright-go's own folder for the driver, so that one
// copy serves both.
func driverDir() (string, error) {
	if dir := os.Getenv("PLAYWRIGHT_DRIVER_PATH"); dir != "" {
		return filepath.Abs(dir)
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", notReady("set HOME, or PLAYWRIGHT_DRIVER_PATH to a folder", "there is no place for the Playwright driver: %v", err)
	}
	cache := ".cache"
	switch runtime.GOOS {
	case "windows":
		cache = `AppData\Local`
	case "darwin":
		cache = "Library/Caches"
	}
	return filepath.Join(home, cache, "ms-playwright-go", driverVersion), nil
}

func driverScript(dir string) string {
	if path := os.Getenv("PLAYWRIGHT_CLI_PATH"); path != "" {
		return path
	}
	return filepath.Join(dir, "package", "cli.js")
}

func hasDriver(dir string) bool { return exists(driverScript(dir)) }

// readyDriver returns the driver's folder, after installing it if need be.
func readyDriver(ctx context.Context) (string, error) {
	dir, err := driverDir()
	if err == nil && (!hasDriver(dir) || findNode(dir) == "") {
		err = installDriver(ctx, dir)
	}
	return dir, err
}

// launcherDir returns a folder that playwright-go takes for a driver's, and
// that holds launcher.js. Where that cannot be written, it returns dir.
func launcherDir(dir string) string {
	sum := sha256.Sum256(launcher)
	own := filepath.Join(dir, fmt.Sprintf("openqa-%x", sum[:6]))
	if atomicfile.Write(filepath.Join(own, "package", "cli.js"), launcher, 0o644) != nil {
		return dir
	}
	return own
}

// quickNode returns a script that stands in for node, or else node itself.
// playwright-go starts the driver once just to ask its version, which the script
// answers at once. own is the launcherDir of dir.
func quickNode(dir, own, node string) string {
	var installed struct{ Version string }
	data, _ := os.ReadFile(filepath.Join(dir, "package", "package.json"))
	if own == dir || json.Unmarshal(data, &installed) != nil || installed.Version != driverVersion ||
		runtime.GOOS == "windows" || os.Getenv("PLAYWRIGHT_CLI_PATH") != "" {
		return node
	}
	script := fmt.Appendf(nil, "#!/bin/sh\nif [ \"$2\" = --version ]; then echo Version %s; else exec '%s' \"$@\"; fi\n",
		driverVersion, strings.ReplaceAll(node, "'", `'\''`))
	path := filepath.Join(own, fmt.Sprintf("node-%.6x", sha256.Sum256(script)))
	if atomicfile.Write(path, script, 0o755) != nil || exec.Command(path, "", "--version").Run() != nil { // the disk may allow no programs
		return node
	}
	return path
}

// useNode has playwright-go use the Node.js at path until restore is called.
// The caller holds library.
func useNode(path string) (restore func()) { return setenv(nodeVariable, path) }

func setenv(name, value string) (restore func()) {
	old, had := os.LookupEnv(name)
	_ = os.Setenv(name, value)
	return func() {
		if had {
			_ = os.Setenv(name, old)
		} else {
			_ = os.Unsetenv(name)
		}
	}
}

// A driver is a running Playwright driver. It ends with this process, however
// that ends, and takes its browsers and temporary folders with it.
type driver struct {
	*playwright.Playwright
	gone chan struct{} // closed when it has ended
}

func startDriver(ctx context.Context, o Options) (*driver, error) {
	dir, err := readyDriver(ctx)
	if err != nil {
		return nil, err
	}
	// The end of its standard error is the only sign that a driver has died.
	stderr, stderrEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	d := &driver{gone: make(chan struct{})}
	var said []byte
	go func() {
		said, _ = io.ReadAll(io.LimitReader(stderr, 4<<10))
		_, _ = io.Copy(io.Discard, stderr)
		_ = stderr.Close()
		close(d.gone)
	}()
	scheduleAsBatch()
	d.Playwright, err = runDriver(dir, o, stderrEnd)
	_ = stderrEnd.Close()
	if err != nil {
		if _, ok := nodeVersion(findNode(dir)); !ok {
			return nil, notReady(installFix, "%s is not Node.js %d or later", findNode(dir), minNode)
		}
		if wait(ctx, closeTimeout, d.gone) {
			err = fmt.Errorf("%w\n%s", err, strings.TrimSpace(string(said)))
		}
		return nil, notReady("delete "+dir+" and run `openqa install`", "the Playwright driver did not start: %v", err)
	}
	return d, nil
}

func runDriver(dir string, o Options, stderr *os.File) (*playwright.Playwright, error) {
	library.Lock()
	defer library.Unlock()
	own := launcherDir(dir)
	defer useNode(quickNode(dir, own, findNode(dir)))()
	defer setenv(relayVariable, sharedAddress(o))()
	// Without a Logger, playwright-go would point the standard log at stderr.
	options := &playwright.RunOptions{DriverDirectory: own, Stderr: stderr, Logger: slog.New(slog.DiscardHandler)}
	if d, err := playwright.NewDriver(options); err == nil {
		// All of its commands share one SysProcAttr.
		detach(d.Command())
	}
	return playwright.Run(options)
}

func (d *driver) ended() bool {
	select {
	case <-d.gone:
		return true
	default:
		return false
	}
}

// stop ends the driver and its browsers, by force if need be.
func (d *driver) stop() {
	pid := d.Pid()
	if !d.ended() {
		go func() { _ = d.Stop() }()
		if !wait(context.Background(), closeTimeout, d.gone) {
			if p, err := os.FindProcess(pid); err == nil {
				_ = p.Kill()
			}
		}
	}
	removeScratch(pid)
}
