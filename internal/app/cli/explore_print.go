package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/author/author"
	"github.com/openqa-go/openqa/internal/author/explore"
	"github.com/openqa-go/openqa/internal/core/prose"
)

// An explorePrinter prints what exploring and writing find.
type explorePrinter struct {
	w       io.Writer
	verbose bool
}

// line prints one line, which may hold text from a page or a model.
func (p explorePrinter) line(format string, args ...any) {
	fmt.Fprintln(p.w, prose.Printable(fmt.Sprintf(format, args...)))
}

func (p explorePrinter) progress(e explore.Event) {
	switch {
	case e.Page != "":
		p.line("page     %s", e.Page)
	case e.Note != "":
		p.line("note     %s", e.Note)
	case e.Step != nil && p.verbose:
		p.line("tried    %s", e.Step.Text)
	}
}

func (p explorePrinter) verdict(test author.Test) {
	switch {
	case test.Saved: // its file is listed
	case test.Kept:
		p.line("kept     %s", test.Flow.Name)
	default:
		p.line("dropped  %s: %s", test.Flow.Name, test.Why)
	}
}

func (p explorePrinter) flows(found *explore.Result) {
	for _, flow := range found.Flows {
		login := ""
		if flow.LoggedIn {
			login = ", logged in"
		}
		p.line("\n%s (%s%s)", flow.Name, flow.Priority, login)
		for _, step := range flow.Steps {
			p.line("  %s", step)
		}
	}
	p.line("\n%s on %s%s.", prose.Count(len(found.Flows), "flow"), prose.Count(len(found.Pages), "page"), possibleBugs(found))
	p.usage(found)
}

// possibleBugs returns the end of a headline that counts them, or "".
func possibleBugs(found *explore.Result) string {
	if len(found.Findings) == 0 {
		return ""
	}
	return "; " + prose.Count(len(found.Findings), "possible bug")
}

func (p explorePrinter) usage(found *explore.Result) {
	if u := found.Usage; u.Requests > 0 {
		p.line("The model took %s and %s.", prose.Count(u.Requests, "request"), prose.Count(u.InputTokens+u.OutputTokens, "token"))
	}
}

func (p explorePrinter) files(result *author.Result) {
	for _, file := range result.Files {
		switch {
		case file.Unchanged:
			p.line("left     %s as it is, since there is no test to add", file.Path)
		case file.Edited:
			p.line("left     %s as it is, since it has been edited", file.Path)
		default:
			p.line("wrote    %s", file.Path)
		}
	}
	added := slices.DeleteFunc(slices.Clone(result.Tests), func(t author.Test) bool { return !t.Kept || t.Saved })
	p.line("%s%s.", prose.Count(len(added), "new test"), possibleBugs(result.Result))
	p.usage(result.Result)
}

// findings prints the possible bugs, whose evidence is in the file report, if there is one.
func (p explorePrinter) findings(found *explore.Result, report string) {
	for _, f := range found.Findings {
		p.line("\nPossible bug: %s", f.Title)
		for _, step := range f.Steps {
			p.line("  after %s", step)
		}
		p.line("  %s", strings.ReplaceAll(f.Detail, "\n", "\n  "))
		if f.URL != "" {
			p.line("  at %s", f.URL)
		}
	}
	if report != "" {
		p.line("\nEvidence: %s", fromWorkingDir(report))
	}
}
