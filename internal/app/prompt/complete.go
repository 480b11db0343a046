package prompt

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/openqa-go/openqa/internal/author/inspect"
)

// A pattern is a wording: an opening, then perhaps a target and one of some endings.
type pattern struct {
	opening string
	roles   string // of the targets that fit; "" for none, and "*" for all
	endings []string
}

const (
	typeable = "textbox searchbox spinbutton combobox slider"
	tickable = "checkbox radio switch menuitemcheckbox menuitemradio"
)

var patterns = []pattern{
	{"Click ", "*", nil}, {"Double-click ", "*", nil}, {"Right-click ", "*", nil}, {"Hover over ", "*", nil}, {"Scroll to ", "*", nil},
	{"Fill ", typeable, []string{` with "`}}, {"Clear ", typeable, nil}, {"Check ", tickable, nil}, {"Uncheck ", tickable, nil},
	{"Verify ", "*", []string{" is visible", " is not visible", " is enabled", " is disabled", " is checked", ` has the value "`, ` shows "`}},
	{opening: `Select "`}, {opening: `Upload "`}, {opening: `Go to "`}, {opening: "Go back"}, {opening: "Reload the page"},
	{opening: "Press Enter"}, {opening: "Press Escape"}, {opening: "Press Tab"},
	{opening: "Accept the dialog"}, {opening: "Dismiss the dialog"}, {opening: "Switch to the new tab"}, {opening: "Close the tab"},
	{opening: `I see "`}, {opening: `I do not see "`}, {opening: `Wait for "`},
	{opening: `The URL is "`}, {opening: `The URL contains "`}, {opening: `The page title is "`},
}

var commands = []string{"look", "undo", "steps", "save ", "help", "quit"}

// completions returns the lines that typed may be the start of, each as far as its next choice.
func completions(typed string, elements []inspect.Element) (lines []string) {
	offer := func(line string) bool {
		fits := len(line) > len(typed) && strings.EqualFold(line[:len(typed)], typed)
		if fits && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
		return fits
	}
	for _, command := range commands {
		if strings.HasPrefix(command, typed) {
			offer(command)
		}
	}
	var byName []string
	for _, p := range patterns {
		if offer(p.opening) || len(typed) < len(p.opening) || !strings.EqualFold(typed[:len(p.opening)], p.opening) {
			continue
		}
		words := strings.Fields(strings.ToLower(strings.ReplaceAll(typed[len(p.opening):], `"`, " ")))
		for _, e := range elements {
			for _, option := range e.Options {
				offer(`Select "` + option + `" from ` + e.Target)
			}
			if p.roles != "*" && !slices.Contains(strings.Fields(p.roles), e.Role) || offer(p.opening+e.Target) {
				continue
			}
			for _, ending := range p.endings {
				offer(p.opening + e.Target + ending)
			}
			if !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(strings.ToLower(e.Target), word) }) {
				byName = append(byName, p.opening+e.Target)
			}
		}
	}
	if lines == nil { // `Click fern` leads to the targets that hold that word
		return byName
	}
	return lines
}

// sharedStart returns what all of lines start with.
func sharedStart(lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	shared := lines[0]
	for _, line := range lines {
		for !strings.HasPrefix(line, shared) {
			_, size := utf8.DecodeLastRuneInString(shared)
			shared = shared[:len(shared)-size]
		}
	}
	return shared
}
