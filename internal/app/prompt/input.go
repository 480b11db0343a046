package prompt

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/term"

	"github.com/openqa-go/openqa/internal/author/inspect"
	"github.com/openqa-go/openqa/internal/author/live"
	"github.com/openqa-go/openqa/internal/core/atomicfile"
	"github.com/openqa-go/openqa/internal/core/settings"
)

const (
	historySize  = 100
	mostShown    = 20  // of the completions
	namesToOffer = 300 // how many of a page's elements can be completed
)

// An input is where lines come from, and where answers go.
type input struct {
	io.Writer
	lines *bufio.Reader // nil on a terminal

	terminal    *term.Terminal
	fd          int
	historyFile string
	history     []string // with no secrets
}

func newInput(s *settings.Settings, in io.Reader, out io.Writer) input {
	keys, _ := in.(*os.File)
	screen, _ := out.(*os.File)
	if keys == nil || screen == nil || !term.IsTerminal(int(keys.Fd())) || !term.IsTerminal(int(screen.Fd())) {
		return input{Writer: out, lines: bufio.NewReader(in)}
	}
	t := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{in, out}, "> ")
	i := input{Writer: t, terminal: t, fd: int(keys.Fd()), historyFile: filepath.Join(s.StateDir, "live", "history")}
	earlier, _ := os.ReadFile(i.historyFile) // there is none at first
	for line := range strings.Lines(string(earlier)) {
		i.history = append(i.history, strings.TrimSpace(line))
		t.History.Add(strings.TrimSpace(line))
	}
	return i
}

func (i *input) isTerminal() bool { return i.terminal != nil }

func (i *input) greet() {
	if i.isTerminal() {
		fmt.Fprintln(i, "Type a step, or look, undo, save, help or quit.")
	}
}

func (i *input) remember(line string) {
	if i.isTerminal() {
		i.history = append(i.history[max(len(i.history)-historySize+1, 0):], line)
		_ = atomicfile.Write(i.historyFile, []byte(strings.Join(i.history, "\n")+"\n"), 0o600) // a convenience only
	}
}

// read returns the next line, or false if there will be none.
func (i *input) read(ctx context.Context, session *live.Session) (string, bool) {
	readLine := func() (string, error) { return i.lines.ReadString('\n') }
	if i.isTerminal() {
		// Only while a line is typed, so that Ctrl-C can stop a step.
		cooked, err := term.MakeRaw(i.fd)
		if err != nil {
			return "", false
		}
		defer func() { _ = term.Restore(i.fd, cooked) }()
		if width, height, _ := term.GetSize(i.fd); width > 0 {
			_ = i.terminal.SetSize(width, height)
		}
		i.terminal.AutoCompleteCallback, readLine = i.completer(ctx, session), i.terminal.ReadLine
	}
	type result struct {
		line string
		ok   bool
	}
	done := make(chan result, 1)
	go func() {
		line, err := readLine()
		done <- result{strings.TrimPrefix(line, "\uFEFF"), err == nil || line != "" || errors.Is(err, term.ErrPasteIndicator)}
	}()
	select {
	case r := <-done:
		return r.line, r.ok && ctx.Err() == nil
	case <-ctx.Done():
	case <-session.Done():
	}
	return "", false
}

// completer answers Tab. It looks at the page once for each line.
func (i *input) completer(ctx context.Context, session *live.Session) func(string, int, rune) (string, int, bool) {
	var elements []inspect.Element
	return func(line string, at int, key rune) (string, int, bool) {
		if key != '\t' {
			return "", 0, false
		}
		if elements == nil {
			if seen := session.Do(ctx, live.Request{Command: live.Look, Limit: namesToOffer}); seen.View != nil {
				elements = seen.Elements
			}
		}
		choices := completions(line[:at], elements)
		if shared := sharedStart(choices); len(choices) == 1 || len(shared) > at {
			return shared + line[at:], len(shared), true
		}
		if more := len(choices) - mostShown; more > 0 {
			choices = append(slices.Clip(choices[:mostShown]), fmt.Sprintf("and %d more", more))
		}
		if len(choices) > 0 {
			fmt.Fprintln(i, "  "+strings.Join(choices, "\n  "))
		}
		return line, at, true
	}
}
