package browser

import (
	"bufio"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

// sharedVariable holds an offer, as JSON.
const sharedVariable = "OPENQA_SHARED_BROWSER"

// An offer is a shared browser that a Pool with the same Options may use.
type offer struct {
	Address string
	Options Options
}

// sharedAddress returns where a parent process shares a browser for o, or "".
func sharedAddress(o Options) string {
	var shared offer
	o.Name = o.name()
	if json.Unmarshal([]byte(os.Getenv(sharedVariable)), &shared) != nil || shared.Options != o {
		return ""
	}
	return shared.Address
}

// A Shared is one driver and browser for all the test binaries of a run. It
// ends with this process, if it is not closed before.
type Shared struct {
	env  []string
	stop func()
}

// Share starts a browser in the background for the children that are given
// Env. It cannot fail: a child that finds no shared browser starts its own,
// and reports what is wrong.
func Share(ctx context.Context, o Options) *Shared {
	none := &Shared{stop: func() {}}
	cmd := shareCommand(ctx, o)
	if cmd == nil {
		return none
	}
	scheduleAsBatch()
	lifeline, err := cmd.StdinPipe()
	if err != nil {
		return none
	}
	out, err := cmd.StdoutPipe()
	if err != nil || cmd.Start() != nil {
		return none
	}
	shared := &Shared{stop: sync.OnceFunc(func() {
		_ = lifeline.Close()
		force := time.AfterFunc(closeTimeout, func() { _ = cmd.Process.Kill() })
		defer force.Stop()
		_ = cmd.Wait()
		removeScratch(cmd.Process.Pid)
	})}
	address, err := bounded(ctx, openTimeout, func() (string, error) { return bufio.NewReader(out).ReadString('\n') })
	if err == nil {
		o.Name = o.name()
		value, _ := json.Marshal(offer{Address: strings.TrimSpace(address), Options: o})
		shared.env = []string{sharedVariable + "=" + string(value)}
	}
	return shared
}

// shareCommand returns the command that shares a browser, or nil if there can be none.
func shareCommand(ctx context.Context, o Options) *exec.Cmd {
	path, err := Executable(o)
	if err != nil || o.URL != "" || sharesFocus(o) || os.Getenv("PLAYWRIGHT_CLI_PATH") != "" {
		return nil
	}
	dir, err := readyDriver(ctx)
	if err != nil {
		return nil
	}
	own := launcherDir(dir)
	if own == dir {
		return nil
	}
	options, _ := json.Marshal(launchOptions(o, path))
	cmd := exec.Command(findNode(dir), filepath.Join(own, "package", "cli.js"), "share", o.name(), string(options))
	detach(cmd)
	return cmd
}

// Env returns the variables to add to a child's environment.
func (s *Shared) Env() []string { return s.env }

// Close stops the browser, and waits for it.
func (s *Shared) Close() { s.stop() }
