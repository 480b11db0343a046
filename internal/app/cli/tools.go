package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/openqa-go/openqa/internal/compile/scaffold"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/runtime/tool"
)

func toolsCommand() *cli.Command {
	return &cli.Command{
		Name:   "tools",
		Usage:  "list the built-in tools and the project's own",
		Flags:  []cli.Flag{&cli.BoolFlag{Name: "json", Usage: "print JSON, with each tool's schema", DisableDefaultText: true}},
		Action: listTools,
		Subcommands: []*cli.Command{
			{Name: "new", Usage: "scaffold a tool and its test", ArgsUsage: "NAME", Action: newTool},
		},
	}
}

func listTools(c *cli.Context) error {
	if c.Args().Present() {
		return withCode(exitUsage, fmt.Errorf("`openqa tools` takes no argument; to make a tool, run `openqa tools new %s`", c.Args().First()))
	}
	s, err := loadSettings(c)
	if err != nil {
		return err
	}
	tools, err := scaffold.ListTools(c.Context, s)
	if err != nil {
		return withCode(exitUsage, err)
	}
	if c.Bool("json") {
		encoder := json.NewEncoder(c.App.Writer)
		encoder.SetIndent("", "  ")
		return encoder.Encode(tools)
	}
	for _, t := range tools {
		printTool(c.App.Writer, s, t)
	}
	return nil
}

func printTool(w io.Writer, s *settings.Settings, t *tool.Tool) {
	var args []string
	for _, name := range slices.Sorted(maps.Keys(t.Schema.Properties)) {
		if !slices.Contains(t.Schema.Required, name) {
			args = append(args, name+"?")
		}
	}
	fmt.Fprintf(w, "%s {%s}  [%s]\n    %s\n", t.Name, strings.Join(slices.Concat(t.Schema.Required, args), ", "), t.Category, t.Short)
	if err := t.Missing(func(name string) string { return s.Vars[name] }); err != nil {
		fmt.Fprintf(w, "    unavailable: %v\n", err)
	} else if s.Tools != nil && !slices.Contains(s.Tools, t.Name) {
		fmt.Fprintln(w, "    not offered to the agent: `tools` in openqa.yaml leaves it out")
	}
}

func newTool(c *cli.Context) error {
	if c.NArg() != 1 {
		return withCode(exitUsage, errors.New("name the tool: openqa tools new NAME"))
	}
	s, err := loadSettings(c)
	if err != nil {
		return err
	}
	written, err := scaffold.NewTool(c.Context, s, c.Args().First())
	if err != nil {
		return withCode(exitUsage, err)
	}
	fmt.Fprintf(c.App.Writer, "Wrote %s\nTest it with: go test ./%s\nTo use it, give a spec in tests/ the key: fixtureFile: ../%s\n",
		strings.Join(written, " and "), scaffold.ToolsDir, written[0])
	return nil
}
