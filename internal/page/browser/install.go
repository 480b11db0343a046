package browser

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/mxschmitt/playwright-go"
)

// InstallOptions say what Install gets.
type InstallOptions struct {
	Options
	WithDeps bool      // take the system's packages first, and the libraries that a download needs
	Video    bool      // also get the encoder that videos need
	Out      io.Writer // for progress; nil is silent
}

// Install gets whatever the machine lacks of Node.js, the driver and a
// browser, and then proves that the browser starts.
func Install(ctx context.Context, o InstallOptions) error {
	if o.Out == nil {
		o.Out = io.Discard
	}
	dir, err := driverDir()
	if err != nil {
		return err
	}
	if o.WithDeps {
		if err := installPackages(ctx, dir, o); err != nil {
			return err
		}
	}
	if _, ok := nodeVersion(findNode(dir)); !ok || !hasDriver(dir) {
		_, _ = fmt.Fprintf(o.Out, "Getting the Playwright driver %s\n", driverVersion)
		if err := installDriver(ctx, dir); err != nil {
			return err
		}
	}
	path, err := Executable(o.Options)
	if err != nil {
		return err
	}
	if path == "" && o.URL == "" {
		if err := download(ctx, dir, o, o.name()); err != nil {
			return err
		}
	}
	if o.Video && findFFmpeg() == "" {
		if err := download(ctx, dir, o, "ffmpeg"); err != nil {
			return err
		}
	}
	for _, check := range Doctor(ctx, o.Options) {
		if !check.OK {
			return &NotReadyError{Problem: check.Name + ": " + check.Detail, Fix: check.Fix}
		}
		_, _ = fmt.Fprintf(o.Out, "%s: %s\n", check.Name, check.Detail)
	}
	return nil
}

// download has Playwright fetch its own build of what.
func download(ctx context.Context, dir string, o InstallOptions, what string) error {
	args := []string{driverScript(dir), "install", what}
	if o.WithDeps {
		args = append(args, "--with-deps")
	}
	if err := run(ctx, o.Out, findNode(dir), args...); err != nil {
		return notReady("install it from your system's packages (`openqa install --with-deps` does so for Chromium and Firefox on Debian), or set OPENQA_BROWSER_PATH",
			"could not download %s: %v", what, err)
	}
	return nil
}

// installPackages takes what is missing from apt, where there is one and it
// offers them. Downloads make up for the rest.
func installPackages(ctx context.Context, dir string, o InstallOptions) error {
	if _, err := exec.LookPath("apt-get"); err != nil {
		return nil //nolint:nilerr // not a Debian-like system
	}
	var wanted [][]string // each is a list of alternatives
	if findNode(dir) == "" {
		wanted = append(wanted, []string{"nodejs"})
	}
	if path, _ := Executable(o.Options); path == "" && o.URL+o.Path == "" {
		wanted = append(wanted, browserPackages(o.Options)...)
	}
	if o.Video && findFFmpeg() == "" {
		wanted = append(wanted, []string{"ffmpeg"})
	}
	if len(wanted) == 0 {
		return nil
	}
	if err := apt(ctx, o.Out, "update"); err != nil {
		// One unreachable source fails the update, though the others are usable.
		_, _ = fmt.Fprintf(o.Out, "apt-get update: %v\n", err)
	}
	var packages []string
	for _, names := range wanted {
		for _, name := range names {
			if out, err := exec.CommandContext(ctx, "apt-cache", "show", name).Output(); err == nil && len(out) > 0 {
				packages = append(packages, name)
				break
			}
		}
	}
	if len(packages) == 0 {
		return nil
	}
	if err := apt(ctx, o.Out, append([]string{"install", "--yes", "--no-install-recommends"}, packages...)...); err != nil {
		return notReady("run it as a user who may install packages, or leave out --with-deps", "apt-get could not install %v: %v", packages, err)
	}
	return nil
}

// browserPackages returns what to ask apt for, each as a list of alternatives.
// Ubuntu's firefox and chromium-browser are left out, as they only install snaps.
func browserPackages(o Options) [][]string {
	fonts := []string{"fonts-liberation"}
	switch {
	case o.name() == Chromium && o.Headed:
		return [][]string{{"chromium"}, fonts}
	case o.name() == Chromium:
		return [][]string{{"chromium-headless-shell", "chromium"}, fonts}
	case o.name() == Firefox && downloadDir(Firefox) == "":
		return [][]string{{"firefox-esr"}, fonts}
	}
	return nil
}

func apt(ctx context.Context, out io.Writer, args ...string) error {
	args = append([]string{"env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-q"}, args...)
	if os.Geteuid() != 0 {
		return run(ctx, out, "sudo", args...)
	}
	return run(ctx, out, args[0], args[1:]...)
}

func run(ctx context.Context, out io.Writer, name string, args ...string) error {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Stdout, cmd.Stderr = out, out
	return cmd.Run()
}

// installDriver puts the driver in dir, with a Node.js of its own if the
// machine has none that will do. Many processes may call it at once, and a
// kill leaves no half of a driver in dir.
func installDriver(ctx context.Context, dir string) error {
	if err := fetchDriver(ctx, dir); err != nil {
		return notReady("check the network, then run `openqa install`; PLAYWRIGHT_GO_NPM_REGISTRY and NODE_MIRROR name mirrors",
			"could not install the Playwright driver in %s: %v", dir, err)
	}
	return nil
}

func fetchDriver(ctx context.Context, dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(dir, "install.lock"))
	if _, err := lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return err
	}
	defer func() { _ = lock.Unlock() }()

	node := findNode(dir)
	_, hasNode := nodeVersion(node)
	if hasNode && hasDriver(dir) {
		return nil
	}
	if !hasNode && os.Getenv(nodeVariable) != "" {
		return fmt.Errorf("%s names %s, which is not Node.js %d or later", nodeVariable, node, minNode)
	}
	staging := filepath.Join(dir, "partial")
	if err := os.RemoveAll(staging); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(staging) }()

	library.Lock()
	defer library.Unlock()
	if hasNode {
		defer useNode(node)()
	}
	if err := playwright.Install(&playwright.RunOptions{DriverDirectory: staging, SkipInstallBrowsers: true}); err != nil {
		return err
	}
	if !hasNode {
		if err := os.Rename(ownNode(staging), ownNode(dir)); err != nil {
			return err
		}
	}
	if hasDriver(dir) {
		return nil
	}
	target := filepath.Join(dir, "package")
	return errors.Join(os.RemoveAll(target), os.Rename(filepath.Join(staging, "package"), target))
}
