// Package prompt is the prompt of a live session: each line is a step, or one of a few commands.
package prompt

import (
	"context"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/openqa-go/openqa/internal/author/live"
	"github.com/openqa-go/openqa/internal/core/settings"
	"github.com/openqa-go/openqa/internal/core/specpaths"
	"github.com/openqa-go/openqa/internal/english/grammar"
	"github.com/openqa-go/openqa/internal/english/wording"
)

const help = `Type a step, such as Click "Save". Tab completes wordings and names, and Up brings back a line.
  look [WORDS]         list what is on the page, as targets to paste
  undo                 drop the last step, and start again without it
  steps                list the steps that are not saved yet
  save [FILE] [NAME]   replay them, and write them to a test; takes --replace and --force
  point                while recording, have the next click add a check, as Alt-click does
  1, 2, ...            while recording, add that offered check
  quit                 or Ctrl-D; a paused run goes on`

// A Prompt reads lines for one Session at a time.
type Prompt struct {
	input

	mu     sync.Mutex
	offers []string
}

// New returns a Prompt. If in and out are a terminal, lines can be edited, and
// those of earlier sessions in the project recalled.
func New(s *settings.Settings, in io.Reader, out io.Writer) *Prompt {
	return &Prompt{input: newInput(s, in, out)}
}

// Tell prints an Answer. It may be called while a line is being typed.
func (p *Prompt) Tell(a live.Answer) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if a.Offers != nil || a.Steps != nil {
		p.offers = a.Offers
	}
	if text := a.String(); text != "" {
		fmt.Fprintln(p, text)
	}
}

// An Outcome is how Run ended.
type Outcome struct {
	Quit  bool        // it was asked to, and did not just run out of input
	Worst live.Status // of the answers, if they were not to a person who saw them
}

// Run answers lines until there are no more, or session or ctx ends.
func (p *Prompt) Run(ctx context.Context, session *live.Session) (o Outcome) {
	o.Worst = live.Passed
	p.greet()
	for {
		line, ok := p.read(ctx, session)
		if line = strings.TrimSpace(line); !ok || line == "quit" || line == "exit" || line == "continue" {
			o.Quit = ok || p.isTerminal()
			return o
		}
		switch {
		case line == "" || strings.HasPrefix(line, "#"):
		case line == "help" || line == "?":
			fmt.Fprintln(p, help)
		default:
			answer := session.Do(ctx, p.request(line))
			if p.Tell(answer); o.Worst == live.Passed && !p.isTerminal() {
				o.Worst = answer.Status
			}
			p.remember(session.Redact(line))
		}
	}
}

var saveFlag = regexp.MustCompile(`\s--(replace|force|name)\b=?`)

// request reads a line. A command is in lower case, and gives way to a step
// that opens with the same word, as `look for "Saved"` does.
func (p *Prompt) request(line string) live.Request {
	p.mu.Lock()
	defer p.mu.Unlock()
	if n, err := strconv.Atoi(line); err == nil && n >= 1 && n <= len(p.offers) {
		return live.Request{Command: live.Step, Text: p.offers[n-1]}
	}
	step := live.Request{Command: live.Step, Text: line}
	word, rest, _ := strings.Cut(line, " ")
	switch command := live.Command(word); command {
	case live.Undo, live.Steps, live.Point:
		if rest == "" {
			return live.Request{Command: command}
		}
	case live.Look:
		if _, isStep := grammar.Parse(line, wording.Undeclared); !isStep {
			return live.Request{Command: command, Text: rest}
		}
	case live.Save:
		r := live.Request{Command: command, Replace: strings.Contains(line, " --replace"), Force: strings.Contains(line, " --force")}
		rest = strings.TrimSpace(saveFlag.ReplaceAllString(" "+rest, " "))
		if r.Text, r.Name, _ = strings.Cut(rest, " "); specpaths.IsSpec(strings.Trim(rest, `"'`)) {
			r.Text, r.Name = strings.Trim(rest, `"'`), ""
		}
		if r.Name = strings.Trim(r.Name, ` "'`); r.Name == "" || strings.Contains(r.Text, ".") {
			return r
		}
	default:
	}
	return step
}
