package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// flagsFirst moves a command's flags before its other arguments, since the
// parser stops at the first argument that is not a flag. Whatever follows
// "--" is never a flag.
func flagsFirst(commands []*cli.Command, args []string) ([]string, error) {
	if slices.Contains(args, completionFlag) {
		return args, nil
	}
	var command *cli.Command
	start := 1
	for ; start < len(args); start++ {
		i := slices.IndexFunc(commands, func(c *cli.Command) bool { return c.HasName(args[start]) })
		if i < 0 {
			break
		}
		command, commands = commands[i], commands[i].Subcommands
	}
	if command == nil {
		return args, nil
	}

	var flags, operands []string
	for rest := args[start:]; len(rest) > 0; rest = rest[1:] {
		arg := rest[0]
		if arg == "--" {
			operands = append(operands, rest[1:]...)
			break
		}
		if len(arg) < 2 || arg[0] != '-' {
			operands = append(operands, arg)
			continue
		}
		name, _, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		if name == "help" || name == "h" {
			return slices.Concat(args[:start], []string{"--help"}), nil
		}
		i := slices.IndexFunc(command.Flags, func(f cli.Flag) bool { return slices.Contains(f.Names(), name) })
		if i < 0 {
			return nil, unknownFlag(command, strings.Join(args[1:start], " "), name)
		}
		flags = append(flags, arg)
		if flag, ok := command.Flags[i].(cli.DocGenerationFlag); ok && flag.TakesValue() && !hasValue {
			if len(rest) == 1 {
				return nil, withCode(exitUsage, fmt.Errorf("%s needs a value", arg))
			}
			rest = rest[1:]
			flags = append(flags, rest[0])
		}
	}
	if len(operands) > 0 {
		flags = append(flags, "--")
	}
	return slices.Concat(args[:start], flags, operands), nil
}

func unknownFlag(command *cli.Command, path, name string) error {
	hint := ""
	if nearest := cli.SuggestFlag(command.Flags, name, true); nearest != "" {
		hint = " (did you mean " + nearest + "?)"
	}
	return withCode(exitUsage, fmt.Errorf("%s has no flag --%s%s; see `openqa %[1]s --help`", path, name, hint))
}
