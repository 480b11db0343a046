package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/urfave/cli/v2"

	"github.com/openqa-go/openqa/internal/core/option"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/core/specpaths"
	"github.com/openqa-go/openqa/internal/model/provider"
)

// settingFlags returns the flags called names, or with no names all of them.
// Each stands for a variable, which settings.Load checks, so that a flag and its
// variable accept the same things. loadSettings reads them.
func settingFlags(names ...string) []cli.Flag {
	var flags []cli.Flag
	for _, o := range optionFlags() {
		spelled := strings.Fields(o.Flag)
		if len(names) > 0 && !slices.Contains(names, spelled[0]) {
			continue
		}
		usage := o.Help + " [$" + o.Variable + "]"
		if o.Inverse {
			usage = o.Help + " [$" + o.Variable + "=false]"
		}
		switch o.Value.Form {
		case option.Switch:
			flags = append(flags, &cli.BoolFlag{Name: spelled[0], Aliases: spelled[1:], Usage: usage, DisableDefaultText: true})
		case option.Repeated:
			flags = append(flags, &cli.StringSliceFlag{Name: spelled[0], Aliases: spelled[1:], Usage: usage})
		default:
			flags = append(flags, &cli.StringFlag{Name: spelled[0], Aliases: spelled[1:], Usage: usage})
		}
	}
	if len(flags) < len(names) {
		panic("cli: a command asks for a setting flag that does not exist")
	}
	return flags
}

var optionFlags = sync.OnceValue(settings.Flags)

// flagVariables returns the setting flags that were given, by variable name.
func flagVariables(c *cli.Context) map[string]string {
	vars := map[string]string{}
	for _, o := range optionFlags() {
		name, _, _ := strings.Cut(o.Flag, " ")
		if !c.IsSet(name) {
			continue
		}
		value := c.String(name)
		switch o.Value.Form {
		case option.Switch:
			value = strconv.FormatBool(c.Bool(name) != o.Inverse)
		case option.Repeated:
			value = strings.Join(c.StringSlice(name), ",")
		case option.Path:
			if abs, err := filepath.Abs(value); err == nil && value != "" {
				value = abs
			}
		}
		vars[o.Variable] = value
	}
	return vars
}

// loadSettings returns the settings of the project around the working folder,
// overridden by the command's setting flags.
func loadSettings(c *cli.Context) (*settings.Settings, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	s, err := settings.Load(dir, flagVariables(c))
	if err != nil {
		return nil, withCode(exitUsage, err)
	}
	for _, warning := range s.Warnings {
		fmt.Fprintln(c.App.ErrWriter, warning.String())
	}
	if !specpaths.Within(s.Root, dir) {
		fmt.Fprintln(c.App.ErrWriter, "Using the project in", fromWorkingDir(s.Root))
	}
	if runsTests := slices.Contains([]string{"run", "execute", "serve"}, c.Command.Name); runsTests && !s.Frozen {
		warnOfMissingProgram(c, s)
	}
	return s, nil
}

// warnOfMissingProgram says how to get the program that the model needs, if
// that is missing. It is no error, since plain and recorded steps run without it.
func warnOfMissingProgram(c *cli.Context, s *settings.Settings) {
	if model, err := provider.ParseModel(s.Model); err == nil {
		if _, err := provider.Locate(s, model); err != nil {
			fmt.Fprintln(c.App.ErrWriter, "warning:", err)
		}
	}
}
