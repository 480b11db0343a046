package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/openqa-go/openqa/internal/app/launch"
	"github.com/openqa-go/openqa/internal/compile/export"
	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/core/prose"
	"github.com/openqa-go/openqa/internal/core/source"
)

func exportCommand() *cli.Command {
	return &cli.Command{
		Name:      "export",
		Usage:     "run tests, and print what they did as plain playwright-go",
		ArgsUsage: "[paths...]",
		Description: "A path is a spec, a folder or a glob. FILE:LINE is the one test there.\n" +
			"The result is one Go test file that needs only playwright-go. It is run once, to see that it passes.",
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "out", Aliases: []string{"o"}, Usage: "write the code to `FILE`, whose name should end in _test.go"},
			&cli.BoolFlag{Name: "force", Usage: "let --out replace a file", DisableDefaultText: true},
			&cli.StringFlag{Name: "package", Value: export.DefaultPackage, Usage: "put the code in the package `NAME`"},
			&cli.BoolFlag{Name: "no-try", Usage: "do not run the exported tests", DisableDefaultText: true},
		}, settingFlags("url", "project", "tags", "grep", "workers", "timeout", "wait", "headed", "browser-path", "server-command", "server-url", "exclude", "tests-dir")...),
		Action: exportTests,
	}
}

func exportTests(c *cli.Context) error {
	out := c.String("out")
	if _, err := os.Lstat(out); err == nil && !c.Bool("force") {
		return withCode(exitUsage, fmt.Errorf("%s exists, and may have been edited: name another file, or add --force", out))
	}
	s, err := loadSettings(c)
	if err != nil {
		return err
	}
	o := launch.ExportOptions{Package: c.String("package"), Untried: c.Bool("no-try")}
	if err := export.CheckPackage(o.Package); err != nil {
		return withCode(exitUsage, err)
	}
	if o.Targets, o.SpecPaths, err = specTargets(s, c.Args().Slice()); err != nil {
		return err
	}
	result, err := launch.Export(c.Context, s, o)
	if errors.As(err, new(source.Diagnostics)) || errors.Is(err, export.ErrNoTests) {
		return withCode(exitUsage, err)
	} else if err != nil {
		return withUsageCode(err)
	}
	if out == "" {
		_, err = c.App.Writer.Write(result.Source)
	} else if err = atomicfile.Write(out, result.Source, 0o644); err == nil {
		fmt.Fprintf(c.App.ErrWriter, "Wrote %s to %s\n", prose.Count(result.Tests, "test"), out)
	}
	if err != nil {
		return err
	}
	for _, note := range result.Notes {
		fmt.Fprintln(c.App.ErrWriter, prose.Printable(note.String()))
	}
	for _, gap := range result.Gaps {
		gap.Message = "not exported: " + gap.Message
		fmt.Fprintln(c.App.ErrWriter, prose.Printable(gap.String()))
	}
	if len(result.Gaps) > 0 {
		return withCode(exitFailed, errors.New(prose.Count(len(result.Gaps), "step")+" could not be exported: the code fails there until you mend it"))
	}
	return nil
}
