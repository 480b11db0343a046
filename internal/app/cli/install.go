package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/page/browser"
)

func installCommand() *cli.Command {
	return &cli.Command{
		Name:  "install",
		Usage: "get the Playwright driver and a browser, if the machine lacks them",
		Flags: append(settingFlags("project", "browser", "browser-path", "browser-url", "headed", "video"),
			&cli.BoolFlag{Name: "with-deps", Usage: "take the system's packages first, with apt", DisableDefaultText: true}),
		Before: noArguments,
		Action: func(c *cli.Context) error {
			s, err := loadSettings(c)
			if err != nil {
				return err
			}
			return install(c, s, c.Bool("with-deps"))
		},
	}
}

func doctorCommand() *cli.Command {
	return &cli.Command{
		Name:  "doctor",
		Usage: "say what this machine and project are missing",
		Flags: append(settingFlags("project", "browser", "browser-path", "browser-url", "headed", "model"),
			&cli.BoolFlag{Name: "call-model", Usage: "also send the model one small prompt, which spends a few tokens", DisableDefaultText: true}),
		Before: noArguments,
		Action: runDoctor,
	}
}

func noArguments(c *cli.Context) error {
	if c.Args().Present() {
		return usageError(c, errors.New(c.Command.Name+" takes no arguments"), false)
	}
	return nil
}

func install(c *cli.Context, s *settings.Settings, withDeps bool) error {
	for _, o := range browser.OptionsOfProjects(s) {
		if err := browser.Install(c.Context, browser.InstallOptions{Options: o, WithDeps: withDeps, Video: s.Video, Out: c.App.Writer}); err != nil {
			return err
		}
	}
	return nil
}

func runDoctor(c *cli.Context) error {
	s, err := loadSettings(c)
	if err != nil {
		return err
	}
	checks := examine(c.Context, s)
	if c.Bool("call-model") {
		checks = append(checks, callModel(c.Context, s))
	}
	if !printChecks(c.App.Writer, checks) {
		return exit(exitEnvironment)
	}
	return nil
}

func printChecks(w io.Writer, checks []browser.Check) (ok bool) {
	ok = true
	for _, check := range checks {
		if check.OK {
			fmt.Fprintf(w, "ok       %-10s %s\n", check.Name, check.Detail)
			continue
		}
		ok = false
		fmt.Fprintf(w, "MISSING  %-10s %s\n%20sfix: %s\n", check.Name, check.Detail, "", check.Fix)
	}
	return ok
}
