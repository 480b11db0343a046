// Package cli is the openqa command line: flags in, exit code out. The work
// itself is done by other packages.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/urfave/cli/v2"

	"github.com/openqa-go/openqa/internal/app/version"
	"github.com/openqa-go/openqa/internal/core/source"
)

// commands are in the order that help lists them. An action writes to
// c.App.Writer and c.App.ErrWriter, and stops when c.Context is done.
func commands() []*cli.Command {
	return []*cli.Command{
		initCommand(), installCommand(), doctorCommand(),
		runCommand(), generateCommand(), executeCommand(),
		liveCommand(), mcpCommand(), exploreCommand(), writeCommand(), proveCommand(), exportCommand(),
		reportCommand(), healCommand(), toolsCommand(), serveCommand(), completionCommand(),
	}
}

// Main runs the command line args, whose first is the program's name, and
// returns the exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)

	app := newApp(stdin, stdout, stderr)
	args, err := flagsFirst(app.Commands, args)
	if err == nil {
		err = app.RunContext(ctx, args)
	}
	if err == nil {
		return exitOK
	}
	if errors.Is(err, context.Canceled) && ctx.Err() != nil {
		fmt.Fprintln(stderr, "openqa: interrupted")
		return exitInterrupted
	}
	if diagnostics, ok := errors.AsType[source.Diagnostics](err); ok {
		fmt.Fprintln(stderr, diagnostics) // each line starts with its place, for editors
	} else if err.Error() != "" {
		fmt.Fprintln(stderr, "openqa:", err)
	}
	return codeOf(err)
}

func newApp(stdin io.Reader, stdout, stderr io.Writer) *cli.App {
	app := &cli.App{
		Name:                 "openqa",
		HelpName:             "openqa",
		Usage:                "browser tests in plain English, run by go test",
		Version:              version.String(),
		Commands:             commands(),
		EnableBashCompletion: true,
		Reader:               stdin,
		Writer:               stdout,
		ErrWriter:            stderr,
		ExitErrHandler:       func(*cli.Context, error) {}, // Main prints errors and picks the code
		OnUsageError:         usageError,
		Action:               noCommand,

		DisableSliceFlagSeparator: true,
	}
	quietUsage(app.Commands)
	return app
}

// noCommand runs when the first argument names no command.
func noCommand(c *cli.Context) error {
	if !c.Args().Present() {
		return cli.ShowAppHelp(c)
	}
	var names []string
	for _, command := range c.App.VisibleCommands() {
		names = append(names, command.Name)
	}
	return withCode(exitUsage, fmt.Errorf("unknown command %q; the commands are %s", c.Args().First(), strings.Join(names, ", ")))
}

// quietUsage makes a bad flag one line on standard error, not a page of help.
// It also frees the words "help" and "h" for use as paths.
func quietUsage(commands []*cli.Command) {
	for _, command := range commands {
		command.OnUsageError = usageError
		command.HideHelpCommand = len(command.Subcommands) == 0
		quietUsage(command.Subcommands)
	}
}

func usageError(c *cli.Context, err error, _ bool) error {
	return withCode(exitUsage, fmt.Errorf("%w; see `%s --help`", err, c.Command.HelpName))
}
