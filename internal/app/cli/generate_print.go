package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/openqa-go/openqa/internal/compile/generate"
	"github.com/openqa-go/openqa/internal/core/prose"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/core/source"
)

// maxListed is how many written or removed files are named without --verbose.
const maxListed = 10

// printGenerated prints the problems of a pass to standard error, or as
// annotations to standard output, and then what it changed.
func printGenerated(c *cli.Context, s *settings.Settings, r generate.Result) {
	printJoined(c, r.Joined)
	out := c.App.Writer
	problem := func(d source.Diagnostic) { fmt.Fprintln(c.App.ErrWriter, d.String()) }
	if c.String("format") == "github" {
		problem = func(d source.Diagnostic) { fmt.Fprintln(out, annotation(s, d)) }
	}
	for _, d := range slices.Concat(r.Diagnostics, r.Unplanned) {
		problem(d)
	}
	if n := len(r.Unplanned); n > 0 {
		fmt.Fprintf(c.App.ErrWriter, "%s will fail for want of a model: reword, or set OPENQA_MODEL.\n", prose.Count(n, "step"))
	}
	for _, repair := range r.Repairs {
		outcome := "repaired by the model; `openqa generate --fix` writes this to the source"
		if repair.Fixed {
			outcome = "repaired by the model, and written to the source"
		}
		problem(source.Diagnostic{Pos: repair.Pos, Warning: true, Message: repair.Problem + ": " + outcome})
		fmt.Fprintln(out, repair.Diff)
	}
	for _, file := range r.Stale {
		problem(source.Diagnostic{Pos: source.Pos{File: file}, Message: "out of date"})
	}
	for _, file := range r.Recovered {
		fmt.Fprintf(out, "%s is fixed\n", file)
	}
	for _, change := range []struct {
		verb  string
		files []string
	}{{"wrote", r.Written}, {"removed", r.Removed}} {
		if len(change.files) > maxListed && !s.Verbose {
			change.files = []string{prose.Count(len(change.files), "file")}
		}
		for _, file := range change.files {
			fmt.Fprintln(out, change.verb, file)
		}
	}
	fmt.Fprintln(out, generateSummary(r))
}

func generateSummary(r generate.Result) string {
	summary := prose.Count(len(r.Specs), "spec") + ", " + prose.Count(r.Tests, "test")
	switch errs := len(slices.DeleteFunc(slices.Clone(r.Diagnostics), func(d source.Diagnostic) bool { return d.Warning })); {
	case errs > 0:
		return summary + ", " + prose.Count(errs, "error")
	case len(r.Stale) > 0 && len(r.Repairs) > 0:
		return summary + ": out of date; run `openqa generate --fix`"
	case len(r.Stale) > 0:
		return summary + ": out of date; run `openqa generate`"
	case len(r.Specs) > 0 && len(r.Written)+len(r.Removed) == 0:
		return summary + ": up to date"
	}
	return summary
}

var (
	annotationText     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	annotationProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// annotation returns d as a workflow command of GitHub Actions, which takes
// paths from the root of the repository.
func annotation(s *settings.Settings, d source.Diagnostic) string {
	file := d.File
	if rel, err := filepath.Rel(cmp.Or(os.Getenv("GITHUB_WORKSPACE"), s.Root), filepath.Join(s.Root, file)); err == nil && filepath.IsLocal(rel) {
		file = filepath.ToSlash(rel)
	}
	command := "::error"
	if d.Warning {
		command = "::warning"
	}
	command += " file=" + annotationProperty.Replace(file)
	if d.Line > 0 {
		command += fmt.Sprintf(",line=%d", d.Line)
	}
	if d.Column > 0 {
		command += fmt.Sprintf(",col=%d", d.Column)
	}
	if d.Fix != "" {
		d.Message += "\nfix: " + strings.TrimSpace(d.Fix)
	}
	return command + "::" + annotationText.Replace(d.Message)
}
