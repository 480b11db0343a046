package report

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"time"
)

// patience is how long an opener gets to fail. Some stay until the browser closes.
const patience = time.Second

// OpenInBrowser shows target, a URL or an absolute path, with the program that BROWSER
// names or else the system's default.
func OpenInBrowser(target string) error {
	var cmd *exec.Cmd
	switch program := os.Getenv("BROWSER"); {
	case program != "":
		cmd = exec.Command(program, target)
	case runtime.GOOS == "darwin":
		cmd = exec.Command("open", target)
	case runtime.GOOS == "windows":
		cmd = exec.Command("rundll32", "url.dll,FileProtocolHandler", target)
	default:
		cmd = exec.Command("xdg-open", target)
	}
	err := cmd.Start()
	if err == nil {
		done := make(chan error, 1)
		go func() { done <- cmd.Wait() }()
		select {
		case err = <-done:
		case <-time.After(patience):
		}
	}
	if err != nil {
		return fmt.Errorf("could not open a browser (%w); open %s yourself, or set BROWSER", err, target)
	}
	return nil
}
