package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/run/heallog"
	"github.com/openqa-go/openqa/internal/run/recording"
)

func healCommand() *cli.Command {
	flags := func(more ...cli.Flag) []cli.Flag {
		from := &cli.StringFlag{Name: "from", Usage: "read the heals from `PATH`: a CI run's report folder, latest.json or " + heallog.FileName}
		return slices.Concat([]cli.Flag{from}, more, settingFlags("report-dir"))
	}
	asJSON := func() cli.Flag { return &cli.BoolFlag{Name: "json", Usage: "print JSON", DisableDefaultText: true} }
	return &cli.Command{
		Name:   "heal",
		Usage:  "list the heals; apply or dismiss a proposal, or undo a heal",
		Flags:  flags(asJSON()),
		Action: listHeals,
		Subcommands: []*cli.Command{
			{Name: "list", Usage: "list the heals as they stand (the default)", Flags: flags(asJSON()), Action: listHeals},
			{
				Name: "apply", Usage: "write proposed heals to the lock files", ArgsUsage: "ID...",
				Flags:  flags(&cli.BoolFlag{Name: "all", Usage: "apply the latest proposal for each step", DisableDefaultText: true}),
				Action: func(c *cli.Context) error { return reviewHeals(c, "applied", heallog.Apply) },
			},
			{
				Name: "dismiss", Usage: "turn proposals down, and change no recording", ArgsUsage: "ID...", Flags: flags(),
				Action: func(c *cli.Context) error { return reviewHeals(c, "dismissed", heallog.Dismiss) },
			},
			{
				Name: "undo", Usage: "put back the recordings that heals replaced", ArgsUsage: "ID...", Flags: flags(),
				Action: func(c *cli.Context) error { return reviewHeals(c, "undone", heallog.Undo) },
			},
		},
	}
}

func loadHeals(c *cli.Context) (*settings.Settings, []results.Heal, error) {
	s, err := loadSettings(c)
	if err != nil {
		return nil, nil, err
	}
	var heals []results.Heal
	if from := c.String("from"); from != "" {
		heals, err = heallog.Read(from)
	} else {
		heals, err = heallog.List(s)
	}
	return s, heals, withCode(exitUsage, err)
}

func listHeals(c *cli.Context) error {
	if c.Args().Present() {
		return withCode(exitUsage, fmt.Errorf("heal has no command %q; it has list, apply, dismiss and undo", c.Args().First()))
	}
	s, attempts, err := loadHeals(c)
	if err != nil {
		return err
	}
	w, heals := c.App.Writer, heallog.Standing(s, attempts)
	if c.Bool("json") {
		out := json.NewEncoder(w)
		out.SetIndent("", "  ")
		return out.Encode(heals)
	}
	count := map[results.HealOutcome]int{}
	for _, h := range heals {
		printHeal(w, h)
		count[h.Outcome]++
	}
	fmt.Fprintf(w, "%d healed, %d proposed, %d refused, %d reverted",
		count[results.Healed], count[results.Proposed], count[results.Refused], count[results.Reverted])
	if count[results.Outdated] > 0 {
		fmt.Fprintf(w, ", %d outdated", count[results.Outdated])
	}
	fmt.Fprintln(w)
	if count[results.Proposed] > 0 {
		from := ""
		if c.IsSet("from") {
			from = " --from " + c.String("from")
		}
		fmt.Fprintf(w, "To accept a proposal: openqa heal apply ID%s\n", from)
	}
	return nil
}

func printHeal(w io.Writer, h results.Heal) {
	fmt.Fprintf(w, "%s  %s  confidence %.2f (%s)  %s:%d\n", h.ID, h.Outcome, h.Confidence, h.By, h.File, h.Line)
	fmt.Fprintf(w, "  step:   %s\n  before: %s\n  after:  %s\n  why:    %s\n\n", h.Step, h.Original, cmp.Or(h.Replacement, "nothing"), h.Reasoning)
}

// reviewHeals does one thing to each heal that the command line names. One
// that fails does not stop the others.
func reviewHeals(c *cli.Context, done string, do func(*settings.Settings, results.Heal) error) error {
	if c.Args().Present() == c.Bool("all") {
		return withCode(exitUsage, fmt.Errorf("say which heals, as `openqa heal` lists them; see `%s --help`", c.Command.HelpName))
	}
	s, heals, err := loadHeals(c)
	if err != nil {
		return err
	}
	var chosen []results.Heal
	for _, id := range c.Args().Slice() {
		h, err := heallog.Find(heals, id)
		if err != nil {
			return withCode(exitUsage, err)
		}
		chosen = append(chosen, h)
	}
	if c.Bool("all") {
		chosen = slices.DeleteFunc(heallog.Standing(s, heals), func(h results.Heal) bool { return h.Outcome != results.Proposed })
		if len(chosen) == 0 {
			fmt.Fprintln(c.App.Writer, "There are no proposals.")
		}
	}
	var errs []error
	for _, h := range chosen {
		switch err := do(s, h); {
		case errors.Is(err, heallog.ErrNoChange):
			fmt.Fprintf(c.App.Writer, "%s is %s already\n", h.ID, done)
		case err != nil:
			errs = append(errs, err)
		default:
			fmt.Fprintf(c.App.Writer, "%s %s in %s: %s\n", h.ID, done, recording.Key{File: h.File, Project: h.Project}.Lock(), h.Step)
		}
	}
	return withCode(exitFailed, errors.Join(errs...))
}
