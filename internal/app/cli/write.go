package cli

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/openqa-go/openqa/internal/author/author"
)

func writeCommand() *cli.Command {
	return &cli.Command{
		Name:      "write",
		Usage:     "write, verify and save one spec from a description",
		ArgsUsage: `"scenario"`,
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "url", Usage: "start at `URL`; the default is the project's base URL"},
			&cli.BoolFlag{Name: "dry-run", Usage: "print the spec, and save nothing", DisableDefaultText: true},
		}, accessFlags(), settingFlags(browsingSettings...)),
		Action: writeAction,
	}
}

func writeAction(c *cli.Context) error {
	if c.NArg() != 1 {
		return withCode(exitUsage, errors.New(`write takes one scenario in quotes, such as "search for ferns, open the first result, expect its title"`))
	}
	project, err := loadSettings(c)
	if err != nil {
		return err
	}
	address := cmp.Or(project.URLOverride, project.URL)
	if address == "" {
		return withCode(exitUsage, errors.New("write needs the app's address: give --url"))
	}
	o, s, err := exploreOptions(c, address)
	if err != nil {
		return err
	}
	out := explorePrinter{c.App.Writer, s.Verbose}
	o.OnEvent = out.progress
	result, err := author.Write(c.Context, s, c.Args().First(), author.Options{Options: o, DryRun: c.Bool("dry-run"), OnTest: out.verdict})
	if result == nil {
		return exploreCode(err)
	}
	for _, file := range result.Files {
		out.line("\n%s\n", strings.TrimSpace(file.Source))
	}
	if !c.Bool("dry-run") {
		out.files(result)
	}
	out.findings(result.Result, result.Report)
	return exploreCode(err)
}
