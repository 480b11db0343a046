package live

import (
	"errors"
	"fmt"
	"strings"

	"github.com/openqa-go/openqa/internal/author/inspect"
	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/prose"
	"github.com/openqa-go/openqa/internal/core/results"
)

// A Command is something that a Session can be asked.
type Command string

// The commands. The comment on each names the fields of Request that it reads.
const (
	Step  Command = "step"  // runs Text
	Look  Command = "look"  // for the words in Text, listing up to Limit elements
	Undo  Command = "undo"  // the last step
	Steps Command = "steps" // lists those that are not saved yet
	Save  Command = "save"  // into the file Text, as the test Name; Replace, Force
	Point Command = "point" // while recording: the next click adds a check
	Close Command = "close"
)

// A Request is a Command with its arguments.
type Request struct {
	Command Command `json:"command"`
	Text    string  `json:"text,omitempty"`
	Limit   int     `json:"limit,omitempty"`
	Name    string  `json:"name,omitempty"`
	Replace bool    `json:"replace,omitempty"` // the step at which the test was opened gives way to the new ones
	Force   bool    `json:"force,omitempty"`   // write even if the replay fails
}

// Status is how a Request ended.
type Status string

// The statuses.
const (
	Passed  Status = "passed"
	Failed  Status = "failed"  // a step did not pass
	Invalid Status = "invalid" // the request was wrong, and nothing was done
	Broken  Status = "error"   // the machine or the browser is not fit
)

// An Answer is what came of a Request. It holds no secret.
type Answer struct {
	Status  Status `json:"status"`
	Message string `json:"message,omitempty"` // what was done
	Error   string `json:"error,omitempty"`   // what went wrong, with its hint

	Step       string       `json:"step,omitempty"`
	Plan       string       `json:"plan,omitempty"` // what the step was taken to mean
	Via        results.Via  `json:"via,omitempty"`
	DurationMS int64        `json:"durationMs,omitempty"`
	Failure    *fault.Error `json:"failure,omitempty"`
	Screenshot string       `json:"screenshot,omitempty" secret:"no"` // a file, until the session ends
	Warnings   []string     `json:"warnings,omitempty"`

	URL string `json:"url,omitempty"`
	*inspect.View

	File     string   `json:"file,omitempty" secret:"no"` // the spec that was opened or saved, from the project's root
	Line     int      `json:"line,omitempty"`             // of the step to come, or of the saved test
	Saved    bool     `json:"saved,omitempty"`
	NoChecks bool     `json:"noChecks,omitempty"` // the saved test checks nothing
	Steps    []string `json:"steps,omitempty"`    // those that were listed, saved, recorded or given up
	Offers   []string `json:"offers,omitempty"`   // checks of what a recorded action changed
}

// A refusal is the error of a wrong request.
type refusal struct{ error }

func refuse(format string, args ...any) error { return refusal{fmt.Errorf(format, args...)} }

// Problem returns the Answer that tells of err.
func Problem(err error) Answer {
	a := Answer{Status: Broken, Error: err.Error()}
	if _, wrong := errors.AsType[refusal](err); wrong {
		a.Status = Invalid
	}
	return a
}

// NoSession answers a Request for which no Session is open. how says how to open one.
func NoSession(r Request, how string) Answer {
	if r.Command == Close {
		return Answer{Status: Passed, Message: "No session was open."}
	}
	return Problem(refuse("no session is open: start one with %s", how))
}

// After adds to the Answer of a new Session what closing the one before gave up.
func (a Answer) After(closed Answer) Answer {
	if len(closed.Steps) > 0 {
		closed.Message = "the session before this one is closed, and these steps of it were not saved:"
		a.Warnings = append(a.Warnings, closed.String())
	}
	return a
}

// String words the Answer for a person or a model.
func (a Answer) String() string {
	var lines []string
	add := func(indent, text string) {
		for line := range strings.Lines(text) {
			lines = append(lines, indent+strings.TrimRight(line, "\n"))
		}
	}
	const below = "      "
	if add("", a.Message); a.Step != "" {
		label := map[bool]string{true: "PASS", false: "FAIL"}[a.Status == Passed]
		add("", fmt.Sprintf("%s  %s (%s)", label, a.Step, prose.Duration(a.DurationMS)))
		if a.Plan != "" {
			add(below, "plan: "+a.Plan)
		}
		add(below, a.Error)
	} else {
		add("", a.Error)
	}
	if a.Screenshot != "" {
		add(below, "screenshot: "+a.Screenshot)
	}
	for _, step := range a.Steps {
		add("  ", "- "+step)
	}
	for i, offer := range a.Offers {
		add(below, fmt.Sprintf("%d: %s", i+1, offer))
	}
	if a.View != nil {
		add("", a.page())
	}
	for _, warning := range a.Warnings {
		add("", "warning: "+warning)
	}
	return prose.Printable(strings.Join(lines, "\n"))
}

func (a Answer) page() string {
	if a.Dialog != "" {
		return fmt.Sprintf("The browser's dialog %q is open. Answer it with `Accept the dialog` or `Dismiss the dialog`.", a.Dialog)
	}
	lines := append([]string{fmt.Sprintf("%q at %s", a.Title, a.URL)}, a.Tabs...)
	for _, e := range a.Elements {
		notes := e.States
		if e.Value != "" {
			notes = append([]string{fmt.Sprintf("%q", e.Value)}, notes...)
		}
		if e.Href != "" {
			notes = append(notes, "to "+e.Href)
		}
		if len(e.Options) > 0 {
			notes = append(notes, "options: "+strings.Join(e.Options, " | "))
		}
		if lines = append(lines, "  "+e.Target); len(notes) > 0 {
			lines[len(lines)-1] += "   # " + strings.Join(notes, ", ")
		}
	}
	if len(a.Texts) > 0 {
		lines = append(lines, "Text:", "  "+strings.Join(a.Texts, "\n  "))
	}
	switch {
	case a.More > 0:
		lines = append(lines, fmt.Sprintf("And %d more. Give look some words to search for.", a.More))
	case len(a.Elements)+len(a.Texts) == 0:
		lines = append(lines, "Nothing was found.")
	}
	return strings.Join(lines, "\n")
}
