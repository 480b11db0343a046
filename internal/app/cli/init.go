package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"charm.land/huh/v2"
	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"github.com/openqa-go/openqa/internal/compile/scaffold"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/core/source"
)

func initCommand() *cli.Command {
	return &cli.Command{
		Name:        "init",
		Usage:       "start a project whose sample passes at once",
		ArgsUsage:   "[dir]",
		Description: "Asks a few questions on a terminal. It never overwrites a file. In a Go module it makes the project in e2e/, with a module of its own.",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "yes", Aliases: []string{"y"}, Usage: "ask nothing", DisableDefaultText: true},
			&cli.StringFlag{Name: "url", Usage: "the app is at `URL`"},
			&cli.StringFlag{Name: "model", Usage: "use the model `PROVIDER/NAME`", DefaultText: "none"},
			&cli.StringFlag{Name: "tests-dir", Usage: "keep the specs in `DIR`", Value: "tests"},
			&cli.StringFlag{Name: "format", Usage: "write the sample in `FORMAT`: " + strings.Join(scaffold.Formats, ", "), Value: scaffold.YAML},
			&cli.BoolFlag{Name: "github", Usage: "also write a GitHub Actions workflow", DisableDefaultText: true},
			&cli.BoolFlag{Name: "agents", Usage: "also write a skill that teaches coding agents to write tests", DisableDefaultText: true},
			&cli.BoolFlag{Name: "join-module", Usage: "in a Go module, add openqa to that module, so that tests can import the app", DisableDefaultText: true},
		},
		Action: runInit,
	}
}

func runInit(c *cli.Context) error {
	if c.NArg() > 1 {
		return usageError(c, errors.New("init takes one folder"), false)
	}
	dir := cmp.Or(c.Args().First(), ".")
	o := scaffold.Options{URL: c.String("url"), Model: c.String("model"), TestsDir: c.String("tests-dir"), Format: c.String("format"), Workflow: c.Bool("github")}
	o.JoinModule, o.Agents = c.Bool("join-module"), c.Bool("agents")
	if err := o.Check(); err != nil {
		return withCode(exitUsage, err)
	}
	around, _ := settings.FindRoot(dir)
	onlyAddsSkill := o.Agents && settings.IsProject(around)
	asking := !c.Bool("yes") && !onlyAddsSkill && isTerminal(c.App.Reader) && isTerminal(c.App.Writer)
	if asking {
		if err := ask(c, initQuestions(&o)...); err != nil {
			return err
		}
	}

	root, err := startProject(c, dir, o)
	if err != nil {
		return err
	}
	s, err := settings.Load(root, nil)
	if err != nil {
		return withCode(exitUsage, err)
	}
	warnOfMissingProgram(c, s)
	if asking {
		if err := offerInstall(c, s); err != nil {
			return err
		}
	}
	next := "`openqa run`"
	if found, _ := settings.FindRoot("."); found != root {
		next += " in " + fromWorkingDir(root)
	}
	fmt.Fprintf(c.App.Writer, "\nNext: %s. Commit %s with the rest: it holds the runtime that the tests import.\n", next, fromWorkingDir(filepath.Join(root, ".openqa")))
	return nil
}

// startProject runs scaffold.Init, prints what it did, and returns the project's root.
func startProject(c *cli.Context, dir string, o scaffold.Options) (string, error) {
	result, err := scaffold.Init(c.Context, dir, o)
	if asked, _ := filepath.Abs(dir); err == nil && asked != result.Root {
		fmt.Fprintf(c.App.Writer, "The project is in %s, with a Go module of its own, so your app's build is as it was.\n", fromWorkingDir(result.Root))
	}
	for _, change := range result.Changes {
		fmt.Fprintf(c.App.Writer, "%-8s %s\n", change.Action, fromWorkingDir(filepath.Join(result.Root, change.Path)))
	}
	printJoined(c, result.Joined)
	if _, bad := errors.AsType[source.Diagnostics](err); bad {
		err = withCode(exitUsage, err)
	}
	return result.Root, err
}

// ensureGuestProject starts a project for the specs that a command is about to
// write, if they would otherwise land in an app's Go module.
func ensureGuestProject(c *cli.Context, address string) error {
	root, err := settings.FindRoot(".")
	if err != nil || settings.IsProject(root) || !settings.IsApp(root) {
		return withCode(exitUsage, err)
	}
	_, err = startProject(c, root, scaffold.Options{URL: address, NoSample: true})
	return err
}

func printJoined(c *cli.Context, consequences []string) {
	if len(consequences) > 0 {
		fmt.Fprintf(c.App.Writer, "\nopenqa has joined your app's Go module:\n  - %s\n", strings.Join(consequences, "\n  - "))
	}
}

func initQuestions(o *scaffold.Options) []huh.Field {
	return []huh.Field{
		huh.NewInput().Title("Where does the app run?").Description("Leave it empty to say later.").
			Placeholder("http://localhost:3000").Value(&o.URL).Validate(scaffold.CheckURL),
		huh.NewInput().Title("Which model works out free-form steps?").
			Description("PROVIDER/NAME, such as claude-code/sonnet. Leave it empty for none: plain steps need no model.").
			Value(&o.Model).Validate(scaffold.CheckModel),
		huh.NewInput().Title("Which folder holds the tests?").Value(&o.TestsDir).Validate(scaffold.CheckTestsDir),
		huh.NewSelect[string]().Title("How will they be written?").Value(&o.Format).Options(
			huh.NewOption("YAML", scaffold.YAML),
			huh.NewOption("Gherkin", scaffold.Gherkin),
			huh.NewOption("Gherkin with godog, beside step definitions of your own", scaffold.Godog)),
		huh.NewConfirm().Title("Add a GitHub Actions workflow?").Value(&o.Workflow),
	}
}

func offerInstall(c *cli.Context, s *settings.Settings) error {
	wanted := true
	if err := ask(c, huh.NewConfirm().Title("Get the driver and a browser now, if they are missing?").Value(&wanted)); err != nil || !wanted {
		return err
	}
	return install(c, s, false)
}

// ask puts the questions one at a time.
func ask(c *cli.Context, questions ...huh.Field) error {
	var groups []*huh.Group
	for _, question := range questions {
		groups = append(groups, huh.NewGroup(question))
	}
	err := huh.NewForm(groups...).WithInput(c.App.Reader).WithOutput(c.App.Writer).RunWithContext(c.Context)
	if errors.Is(err, huh.ErrUserAborted) {
		return withCode(exitInterrupted, errors.New("interrupted"))
	}
	return cmp.Or(c.Context.Err(), err)
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
