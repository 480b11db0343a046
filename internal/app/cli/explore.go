package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/openqa-go/openqa/internal/author/appserver"
	"github.com/openqa-go/openqa/internal/author/author"
	"github.com/openqa-go/openqa/internal/author/explore"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
)

func exploreCommand() *cli.Command {
	return &cli.Command{
		Name:      "explore",
		Usage:     "list the flows of a running app, and write nothing",
		ArgsUsage: "URL",
		Flags: slices.Concat([]cli.Flag{
			&cli.BoolFlag{Name: "json", Usage: "print the pages, flows and possible bugs as JSON", DisableDefaultText: true},
		}, exploreFlags(), settingFlags(browsingSettings...)),
		Action: exploreAction,
	}
}

// browsingSettings are the setting flags that matter to a command that opens an app.
var browsingSettings = []string{
	"model", "max-tokens", "frozen", "strict", "verbose", "workers", "timeout", "wait", "headed", "browser", "browser-path", "browser-url",
	"viewport", "device", "locale", "headers", "ignore-https-errors", "origins", "tests-dir", "report-dir",
}

const withURL = "With a URL:"

// accessFlags are those of exploreFlags that write has too.
func accessFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "use", Category: withURL, Usage: "log in with the shared fixture `NAME`"},
		&cli.StringFlag{Name: "state", Category: withURL, Usage: "log in with the browser state saved in `FILE`"},
		&cli.BoolFlag{Name: "allow-destructive", Category: withURL, Usage: "also follow and press what deletes, pays or logs out", DisableDefaultText: true},
		&cli.IntFlag{Name: "max-dynamic-steps", Category: withURL, Value: explore.DefaultMaxDynamicSteps, Usage: "let the model add `N` steps to a flow on the way"},
	}
}

// exploreFlags returns the flags of every command that explores.
func exploreFlags() []cli.Flag {
	return append(accessFlags(),
		&cli.IntFlag{Name: "max-pages", Category: withURL, Value: explore.DefaultMaxPages, Usage: "capture at most `N` pages"},
		&cli.IntFlag{Name: "depth", Category: withURL, Value: explore.DefaultDepth, Usage: "go at most `N` links deep"},
		&cli.StringFlag{Name: "objective", Category: withURL, Usage: "steer the model's flows with `TEXT`"},
	)
}

// exploreOptions reads exploreFlags, and returns the settings for the app at address.
func exploreOptions(c *cli.Context, address string) (explore.Options, *settings.Settings, error) {
	o := explore.Options{
		URL: address, MaxPages: c.Int("max-pages"), Depth: c.Int("depth"), Use: c.String("use"), StatePath: c.String("state"),
		AllowDestructive: c.Bool("allow-destructive"), Objective: c.String("objective"), MaxDynamicSteps: new(c.Int("max-dynamic-steps")),
	}
	for _, name := range []string{"max-pages", "depth"} {
		if c.IsSet(name) && c.Int(name) < 1 {
			return o, nil, withCode(exitUsage, fmt.Errorf("--%s is at least 1", name))
		}
	}
	origin, err := explore.Origin(address)
	dir, dirErr := os.Getwd()
	if err := cmp.Or(withCode(exitUsage, err), dirErr); err != nil {
		return o, nil, err
	}
	if writesSpecs := c.Command.Name != "explore" && !c.Bool("dry-run"); writesSpecs {
		if err := ensureGuestProject(c, origin); err != nil {
			return o, nil, err
		}
	}
	vars := flagVariables(c)
	vars["BASE_URL"] = origin
	s, err := settings.Load(dir, vars)
	return o, s, withCode(exitUsage, err)
}

// exploreCode gives err its exit code.
func exploreCode(err error) error {
	if _, ok := errors.AsType[*explore.UsageError](err); ok {
		return withCode(exitUsage, err)
	}
	if errors.Is(err, author.ErrNothingKept) {
		return withCode(exitFailed, err)
	}
	return err
}

func exploreAction(c *cli.Context) error {
	if c.NArg() != 1 {
		return withCode(exitUsage, errors.New("explore takes one URL, such as http://localhost:3000"))
	}
	o, s, err := exploreOptions(c, c.Args().First())
	if err != nil {
		return err
	}
	server, err := appserver.Start(c.Context, s)
	if err != nil {
		return err
	}
	defer server.Stop()
	out := explorePrinter{c.App.Writer, s.Verbose}
	if !c.Bool("json") {
		o.OnEvent = out.progress
	}
	found, err := explore.Run(c.Context, s, o)
	if err != nil {
		return exploreCode(err)
	}
	if c.Bool("json") {
		encoder := json.NewEncoder(c.App.Writer)
		encoder.SetIndent("", "  ")
		return encoder.Encode(found)
	}
	out.flows(found)
	out.findings(found, "")
	return nil
}

var appAddress = regexp.MustCompile(`(?i)^(https?://|(localhost|[\d.]{7,15}|\[[\da-f:]+\])(:\d+)?(/|$))`)

// urlArgument returns the URL that generate or run was given in the place of paths, or "".
func urlArgument(c *cli.Context) (string, error) {
	if !slices.ContainsFunc(c.Args().Slice(), appAddress.MatchString) {
		for _, flag := range exploreFlags() {
			if name := flag.Names()[0]; c.IsSet(name) {
				return "", withCode(exitUsage, fmt.Errorf("--%s goes with a URL, as in `%s http://localhost:3000`", name, c.Command.HelpName))
			}
		}
		return "", nil
	}
	for _, name := range []string{"watch", "check", "failed", "url"} {
		if c.IsSet(name) {
			return "", withCode(exitUsage, fmt.Errorf("--%s cannot go with a URL to explore", name))
		}
	}
	if c.NArg() > 1 {
		return "", withCode(exitUsage, errors.New("give one URL to explore, or else paths"))
	}
	return c.Args().First(), nil
}

// orURL returns the action of a command that takes paths or a URL.
func orURL(withPaths cli.ActionFunc, withURL func(*cli.Context, *settings.Settings, author.Options) error) cli.ActionFunc {
	return func(c *cli.Context) error {
		address, err := urlArgument(c)
		if err != nil {
			return err
		} else if address == "" {
			return withPaths(c)
		}
		o, s, err := exploreOptions(c, address)
		if err != nil {
			return err
		}
		out := explorePrinter{c.App.Writer, s.Verbose}
		o.OnEvent = out.progress
		return withURL(c, s, author.Options{Options: o, OnTest: out.verdict})
	}
}

// writeSpecs writes an app's specs, tells spend what that asked of a model, and
// hands their paths to then.
func writeSpecs(c *cli.Context, s *settings.Settings, o author.Options, spend func(results.Usage), then func(paths []string) error) error {
	result, err := author.Generate(c.Context, s, o)
	if result == nil {
		return exploreCode(err)
	}
	spend(result.Usage)
	out := explorePrinter{c.App.Writer, s.Verbose}
	out.files(result)
	if err == nil {
		err = then(pathsOf(s, result))
	}
	out.findings(result.Result, result.Report)
	if err == nil && s.Strict && len(result.Findings) > 0 {
		return exit(exitFailed)
	}
	return exploreCode(err)
}

// generateExplored writes an app's specs, and turns them into Go tests.
func generateExplored(c *cli.Context, s *settings.Settings, o author.Options) error {
	return writeSpecs(c, s, o, func(results.Usage) {}, func(paths []string) error { return generatePaths(c, s, paths) })
}

func pathsOf(s *settings.Settings, result *author.Result) (paths []string) {
	for _, file := range result.Files {
		paths = append(paths, filepath.Join(s.Root, file.Path))
	}
	return paths
}

// generatePaths turns the specs at paths into Go tests.
func generatePaths(c *cli.Context, s *settings.Settings, paths []string) error {
	result, err := generateSpecs(c, s, paths)
	if err == nil && result.Failed() {
		return exit(exitUsage)
	}
	return err
}
