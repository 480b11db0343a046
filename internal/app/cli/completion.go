package cli

import (
	"embed"
	"errors"

	"github.com/urfave/cli/v2"
)

// completionFlag is the last argument when a completion script asks for words.
const completionFlag = "--generate-bash-completion"

//go:embed completion
var completionScripts embed.FS

func completionCommand() *cli.Command {
	return &cli.Command{
		Name:        "completion",
		Usage:       "print a shell's completion script",
		ArgsUsage:   "bash|zsh|fish|powershell",
		Description: "For example, in ~/.bashrc:  source <(openqa completion bash)",
		Action:      printCompletion,
	}
}

func printCompletion(c *cli.Context) error {
	script, err := completionScripts.ReadFile("completion/openqa." + c.Args().First())
	if err != nil || c.NArg() != 1 {
		return withCode(exitUsage, errors.New("completion takes one of bash, zsh, fish and powershell"))
	}
	_, err = c.App.Writer.Write(script)
	return err
}
