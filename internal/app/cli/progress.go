package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"charm.land/lipgloss/v2"
	"golang.org/x/term"

	"github.com/openqa-go/openqa/internal/app/launch"
	"github.com/openqa-go/openqa/internal/core/prose"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/run/runlog"
)

// A progress prints a run as it goes: a line for each test, and on a terminal a
// status line below them. It is safe for concurrent use.
type progress struct {
	out     io.Writer
	verbose bool
	width   func() int // of the terminal; nil elsewhere
	colored bool

	mu           sync.Mutex
	expected     int
	planned      int
	done, failed int
	running      map[string]string // names, by event key
	latest       string            // the key of the test that started last
	statusShown  bool
}

// newProgress returns a Printer on out. A verbose one prints every step.
func newProgress(out io.Writer, verbose bool) *progress {
	p := &progress{out: out, verbose: verbose, running: map[string]string{}}
	if file, ok := out.(*os.File); ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" {
		lipgloss.EnableLegacyWindowsANSI(file)
		p.colored = os.Getenv("NO_COLOR") == ""
		p.width = func() int {
			width, _, _ := term.GetSize(int(file.Fd()))
			return width
		}
	}
	return p
}

// Start prints what is about to run.
func (p *progress) Start(start launch.Start) {
	const mostURLs = 3
	p.update(func() {
		p.expected = start.Tests
		for _, base := range start.BaseURLs[:min(mostURLs, len(start.BaseURLs))] {
			p.printf("Base URL %s (from %s)\n", oneLine(base.URL), oneLine(base.Source))
		}
		if more := len(start.BaseURLs) - mostURLs; more > 0 {
			p.printf("and %s\n", prose.Count(more, "more base URL"))
		}
	})
}

// Notice prints a line.
func (p *progress) Notice(text string) { p.update(func() { p.printf("%s\n", prose.Printable(text)) }) }

// Event prints what e adds.
func (p *progress) Event(e runlog.Event) {
	p.update(func() {
		switch e.Kind {
		case runlog.Planned:
			p.planned++
		case runlog.Started:
			p.running[e.Key], p.latest = oneLine(e.Test.Name), e.Key
		case runlog.Paused:
			p.printf("%s %s has failed; close its browser window to go on\n", p.paint(yellow, "PAUSE"), p.running[e.Key])
		case runlog.StepDone:
			p.step(p.running[e.Key], e.Step)
		case runlog.TestDone:
			delete(p.running, e.Key)
			if p.done++; e.Test.Status == results.Failed {
				p.failed++
			}
			p.printf("%s %s %s\n", p.label(e.Test.Status), title(e.Test), p.paint(faint, remark(e.Test)))
		}
	})
}

// step prints a step if asked to, and always what a model took a check to mean.
func (p *progress) step(test string, step *results.Step) {
	recorded := step.Interpreted && step.Via == results.ViaAgent && step.Status == results.Passed
	if !p.verbose && !recorded {
		return
	}
	about := strings.TrimSuffix(fmt.Sprintf("%s, %s, %s", step.Status, prose.Duration(step.DurationMS), step.Via), ", ")
	p.printf("      %s %s %s\n", p.paint(faint, fmt.Sprintf("%s:%d", test, step.Line)), oneLine(step.Said()), p.paint(faint, "("+about+")"))
	if recorded {
		for _, op := range step.Plan {
			p.printf("        interpreted as: %s\n", oneLine(op.String()))
		}
	}
}

// Close removes the status line.
func (p *progress) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.hideStatus()
}

// update calls change, which may print, with the status line out of its way.
func (p *progress) update(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.hideStatus()
	change()
	if p.width != nil {
		// A line that wrapped could not be erased.
		p.printf("%s", p.paint(faint, lipgloss.NewStyle().MaxWidth(max(p.width()-1, 0)).Render(p.status())))
		p.statusShown = true
	}
}

func (p *progress) hideStatus() {
	if p.statusShown {
		p.printf("\r\x1b[K")
		p.statusShown = false
	}
}

func (p *progress) status() string {
	if p.planned == 0 && p.done == 0 && len(p.running) == 0 {
		return "Building the tests..."
	}
	status := fmt.Sprintf("%d/%d", p.done, max(p.expected, p.planned, p.done+len(p.running)))
	if p.failed > 0 {
		status += fmt.Sprintf(", %d failed", p.failed)
	}
	if len(p.running) > 0 {
		status += fmt.Sprintf(", %d running  %s", len(p.running), p.running[p.latest])
	}
	return status
}

func (p *progress) printf(format string, args ...any) { fmt.Fprintf(p.out, format, args...) }

var (
	faint  = lipgloss.NewStyle().Faint(true)
	red    = lipgloss.NewStyle().Foreground(lipgloss.Red)
	green  = lipgloss.NewStyle().Foreground(lipgloss.Green)
	yellow = lipgloss.NewStyle().Foreground(lipgloss.Yellow)
)

func (p *progress) paint(style lipgloss.Style, text string) string {
	if p.colored {
		return style.Render(text)
	}
	return text
}

func (p *progress) label(status results.Status) string {
	switch status {
	case results.Passed:
		return p.paint(green, "PASS ")
	case results.Flaky:
		return p.paint(yellow, "FLAKY")
	case results.Skipped:
		return p.paint(faint, "SKIP ")
	default:
		return p.paint(red, "FAIL ")
	}
}

func title(t *results.Test) string {
	if t.Line == 0 {
		return oneLine(t.File + " " + t.Name)
	}
	return oneLine(fmt.Sprintf("%s:%d %s", t.File, t.Line, t.Name))
}

func remark(t *results.Test) string {
	switch {
	case t.Status == results.Skipped:
		return "(" + oneLine(t.SkipReason) + ")"
	case t.NoChecks:
		return "(" + prose.Duration(t.DurationMS) + ", checked nothing)"
	}
	return "(" + prose.Duration(t.DurationMS) + ")"
}

func oneLine(text string) string { return prose.Line(text, 500) }
