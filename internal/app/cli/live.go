package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/openqa-go/openqa/internal/app/background"
	"github.com/openqa-go/openqa/internal/author/inspect"
	"github.com/openqa-go/openqa/internal/author/live"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/core/specpaths"
)

const liveTarget = "[URL | FILE:LINE]"

func liveCommand() *cli.Command {
	asJSON := func(more ...cli.Flag) []cli.Flag {
		return append(more, &cli.BoolFlag{Name: "json", Usage: "print the answer as JSON", DisableDefaultText: true})
	}
	return &cli.Command{
		Name:      "live",
		Usage:     "write a test on the live page, one step at a time",
		ArgsUsage: liveTarget,
		Description: "With no command it opens a browser and a prompt, at which each line is a step.\n" +
			"FILE:LINE first runs that test up to the step on that line. The commands do the same for scripts.",
		Flags:  liveFlags(),
		Action: livePrompt,
		Subcommands: []*cli.Command{
			{
				Name: "open", Usage: "start a session in the background, in place of any other", ArgsUsage: liveTarget, Action: liveAnswer(liveOpen),
				Flags: append(asJSON(&cli.DurationFlag{Name: "idle", Usage: "end after `TIME` with no command", Value: live.DefaultIdle}), liveFlags()...),
			},
			{Name: "step", Usage: "run a step, and keep it if it passes", ArgsUsage: "STEP...", Flags: asJSON(), Action: liveAnswer(liveSteps)},
			{
				Name: "look", Usage: "list what is on the page, as targets to paste into a step", ArgsUsage: "[WORDS...]", Action: liveAnswer(liveLook),
				Flags: asJSON(
					&cli.StringFlag{Name: "search", Usage: "list only what holds all of `WORDS`"},
					&cli.IntFlag{Name: "limit", Usage: "list up to `N` elements", Value: inspect.DefaultLimit}),
			},
			{Name: "undo", Usage: "drop the last step, and start again without it", Flags: asJSON(), Action: liveAnswer(liveBare)},
			{Name: "steps", Usage: "list the steps that are not saved yet", Flags: asJSON(), Action: liveAnswer(liveBare)},
			{
				Name: "save", Usage: "replay the steps from a fresh start, and write them to a test", ArgsUsage: "[FILE]", Action: liveAnswer(liveSave),
				Flags: asJSON(
					&cli.StringFlag{Name: "name", Usage: "call the new test `NAME`"},
					&cli.BoolFlag{Name: "replace", Usage: "drop the step at which the test was opened", DisableDefaultText: true},
					&cli.BoolFlag{Name: "force", Usage: "write even if the replay fails", DisableDefaultText: true}),
			},
			{Name: "close", Usage: "end the session", Flags: asJSON(), Action: liveAnswer(liveBare)},
			{
				Name: "record", Usage: "turn what you do in a browser into steps", ArgsUsage: liveTarget, Action: liveRecord,
				Flags: append([]cli.Flag{
					&cli.StringFlag{Name: "save", Usage: "at the end, save the steps to `FILE`"},
					&cli.StringFlag{Name: "name", Usage: "call that test `NAME`"},
				}, liveFlags()...),
			},
			{Name: "serve", Hidden: true, Action: func(c *cli.Context) error {
				s, err := loadSettings(c)
				if err != nil {
					return err
				}
				return background.Run(c.Context, s, c.App.Reader, c.App.Writer)
			}},
		},
	}
}

func liveFlags() []cli.Flag {
	return settingFlags("url", "project", "model", "timeout", "wait", "headed", "browser", "browser-path", "browser-url",
		"viewport", "device", "locale", "timezone", "headers", "ignore-https-errors", "origins")
}

// liveAnswer makes an action that prints one Answer, and ends with its exit code.
func liveAnswer(ask func(*cli.Context, *settings.Settings) live.Answer) cli.ActionFunc {
	return func(c *cli.Context) error {
		var answer live.Answer
		if s, err := loadSettings(c); err != nil {
			answer = wrongUse("%v", err)
		} else {
			answer = ask(c, s)
		}
		if c.Context.Err() != nil {
			return c.Context.Err()
		}
		if err := printAnswer(c, answer); err != nil {
			return err
		}
		return exitOf(answer.Status)
	}
}

func printAnswer(c *cli.Context, answer live.Answer) error {
	switch {
	case c.Bool("json"):
		out := json.NewEncoder(c.App.Writer)
		out.SetEscapeHTML(false)
		return out.Encode(answer)
	case answer.Status == live.Invalid || answer.Status == live.Broken:
		fmt.Fprintln(c.App.ErrWriter, "openqa:", answer)
	default:
		fmt.Fprintln(c.App.Writer, answer)
	}
	return nil
}

func exitOf(status live.Status) error {
	switch status {
	case live.Passed:
		return nil
	case live.Failed:
		return exit(exitFailed)
	case live.Invalid:
		return exit(exitUsage)
	}
	return exit(exitEnvironment)
}

func wrongUse(format string, args ...any) live.Answer {
	return live.Answer{Status: live.Invalid, Error: fmt.Sprintf(format, args...)}
}

var errOneTarget = errors.New("give one URL or FILE:LINE")

func liveOpen(c *cli.Context, s *settings.Settings) live.Answer {
	switch {
	case c.NArg() > 1:
		return wrongUse("%v", errOneTarget)
	case c.Duration("idle") <= 0:
		return wrongUse("--idle needs a time above zero, such as 15m")
	}
	return background.Start(c.Context, s, []string{"live", "serve"}, c.Args().First(), c.Duration("idle"))
}

// liveSteps runs each argument as a step, until one fails.
func liveSteps(c *cli.Context, s *settings.Settings) live.Answer {
	steps := c.Args().Slice()
	if len(steps) == 0 || len(steps) > 1 && !strings.Contains(steps[0], " ") {
		return wrongUse(`give each step as one argument, in quotes: openqa live step 'Click "Save"'`)
	}
	for {
		answer := background.Send(c.Context, s, live.Request{Command: live.Step, Text: steps[0]})
		if steps = steps[1:]; len(steps) == 0 || answer.Status != live.Passed || printAnswer(c, answer) != nil {
			return answer
		}
	}
}

func liveLook(c *cli.Context, s *settings.Settings) live.Answer {
	search := strings.Join(append(c.Args().Slice(), c.String("search")), " ")
	return background.Send(c.Context, s, live.Request{Command: live.Look, Text: search, Limit: c.Int("limit")})
}

func liveSave(c *cli.Context, s *settings.Settings) live.Answer {
	file := c.Args().First()
	if c.NArg() > 1 {
		return wrongUse("save takes one file; give the test's name with --name")
	}
	if specpaths.IsSpec(file) { // the session may have been opened in another folder
		var err error
		if file, err = filepath.Abs(specpaths.Locate(s, file)); err != nil {
			return live.Problem(err)
		}
	}
	return background.Send(c.Context, s, live.Request{Command: live.Save, Text: file, Name: c.String("name"), Replace: c.Bool("replace"), Force: c.Bool("force")})
}

// liveBare sends a command that has no arguments.
func liveBare(c *cli.Context, s *settings.Settings) live.Answer {
	if c.Args().Present() {
		return wrongUse("%s takes no arguments", c.Command.Name)
	}
	return background.Send(c.Context, s, live.Request{Command: live.Command(c.Command.Name)})
}
