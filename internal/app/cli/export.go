package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/openqa-go/openqa/internal/app/launch"
	"github.com/openqa-go/openqa/internal/compile/export"
	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/core/prose"
	"github.com/openqa-go/openqa/internal/run/selection"
	"github.com/openqa-go/openqa/yamlspec"
)

func exportCommand() *cli.Command {
	return &cli.Command{
		Name:      "export",
		Usage:     "print recorded tests as plain playwright-go",
		ArgsUsage: "[paths...]",
		Description: "A path is a spec, a folder or a glob. FILE:LINE is the one test there.\n" +
			"The result is one Go test file that needs only playwright-go.",
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "out", Aliases: []string{"o"}, Usage: "write the code to `FILE`, whose name should end in _test.go"},
			&cli.BoolFlag{Name: "force", Usage: "let --out replace a file", DisableDefaultText: true},
			&cli.StringFlag{Name: "package", Value: export.DefaultPackage, Usage: "put the code in the package `NAME`"},
		}, settingFlags("tags", "grep", "wait", "exclude", "tests-dir")...),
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
	targets, _, err := specTargets(s, c.Args().Slice())
	if err != nil {
		return err
	}
	s.Shard = ""
	selected, err := selection.Load(s)
	if err != nil {
		return withCode(exitUsage, err)
	}
	o := export.Options{Package: c.String("package"), Wanted: func(spec *yamlspec.Spec, test *yamlspec.Test, name string) bool {
		return slices.ContainsFunc(targets, func(t launch.Target) bool {
			return t.Path == spec.File && (t.Line == 0 || test.Pos.Line <= t.Line && t.Line <= test.EndLine)
		}) && selected.Has(selection.Test{File: spec.File, Spec: spec.Name, Name: name, Line: test.Pos.Line, Tags: test.Tags})
	}}
	for _, t := range targets {
		if !slices.Contains(o.Specs, t.Path) {
			o.Specs = append(o.Specs, t.Path)
		}
	}
	result, err := export.Run(c.Context, s, o)
	if err != nil {
		return withCode(exitUsage, err)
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
		return withCode(exitFailed, errors.New(prose.Count(len(result.Gaps), "step")+" could not be exported: the code fails at each page.todo until you write it"))
	}
	return nil
}
