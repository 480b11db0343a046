package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/urfave/cli/v2"

	"github.com/openqa-go/openqa/internal/app/mcpserver"
	"github.com/openqa-go/openqa/internal/core/settings"
)

func mcpCommand() *cli.Command {
	return &cli.Command{
		Name:        "mcp",
		Usage:       "serve the live session and the running of specs to a coding agent",
		Description: "Speaks MCP on standard input and output. Start it in the project's folder. It needs no model or key.",
		Flags:       liveFlags(),
		Action:      serveMCP,
	}
}

func serveMCP(c *cli.Context) error {
	if c.Args().Present() {
		return withCode(exitUsage, errors.New("mcp takes no arguments: run it in the project's folder"))
	}
	transport := &mcp.IOTransport{Reader: io.NopCloser(c.App.Reader), Writer: unclosed{c.App.Writer}}
	return mcpserver.Serve(c.Context, transport, mcpserver.Options{
		Settings: func() (*settings.Settings, error) { return loadSettings(c) },
		Command:  func(ctx context.Context, args ...string) (string, int) { return runSelf(ctx, flagVariables(c), args) },
	})
}

type unclosed struct{ io.Writer }

func (unclosed) Close() error { return nil }

// runSelf runs this program with more variables, and returns its output and exit code.
func runSelf(ctx context.Context, variables map[string]string, args []string) (string, int) {
	program, err := os.Executable()
	if err != nil {
		return err.Error(), exitEnvironment
	}
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env, cmd.WaitDelay = os.Environ(), 10*time.Second
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) } // so that teardown runs
	for name, value := range variables {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	output, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		return err.Error(), exitEnvironment
	}
	return string(output), cmd.ProcessState.ExitCode()
}
