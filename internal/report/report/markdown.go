package report

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/openqa-go/openqa/internal/core/prose"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/report/diagnose"
)

// The Markdown must fit a pull request's comment, which holds 65,536 characters.
const (
	causesBudget  = 30_000 // bytes, after which no further cause is started
	listedTests   = 5      // for each cause
	listedNotes   = 15     // in each of the other lists
	listedErrors  = 5
	longestBlock  = 2000
	longestInline = 200
	listsBudget   = 58_000
)

var statusIcons = map[results.Status]string{results.Passed: "✅", results.Failed: "❌", results.Flaky: "⚠️", results.Skipped: "➖"}

// markdown summarises run for a pull request.
func markdown(run *results.Run) []byte {
	var m document
	m.printf("## %s %s\n\n", statusIcons[overall(run)], Headline(run))
	facts := []string{Tally(run.Counts()), prose.Duration(run.DurationMS), usageLine(run.ModelCalls, run.Usage)}
	if run.Shard != "" {
		facts = append(facts, "shard "+inline(run.Shard))
	}
	if run.BaseURL != "" {
		facts = append(facts, code(run.BaseURL))
	}
	m.printf("%s\n", strings.Join(facts, " · "))

	for _, text := range run.Errors[:min(len(run.Errors), listedErrors)] {
		m.printf("\n### Error outside the tests\n")
		m.block("text", text)
	}
	m.more(len(run.Errors)-listedErrors, "error")
	groups := diagnose.Groups(run)
	for i, g := range groups {
		if m.Len() > causesBudget {
			m.more(len(groups)-i, "cause")
			break
		}
		m.cause(run, g)
	}
	m.list("Possible bugs", bugLines(run))
	m.list("Heals", healLines(run))
	m.list("To review", reviewLines(run))
	m.list("Skipped", skipLines(run))
	return m.Bytes()
}

type document struct{ bytes.Buffer }

func (m *document) printf(format string, args ...any) { fmt.Fprintf(m, format, args...) }

func (m *document) cause(run *results.Run, g diagnose.Group) {
	m.printf("\n### %s: %s\n\n", blameLabels[g.Cause.Blame], escape(prose.Line(g.Cause.Summary, 300)))
	for _, i := range g.Tests[:min(len(g.Tests), listedTests)] {
		t := &run.Tests[i]
		m.printf("- %s %s, %s", statusIcons[t.Status], inline(t.Name), code(place(t, failedStep(t))))
		if t.Status == results.Flaky {
			m.printf(" (flaky: passed on a retry)")
		}
		m.printf("\n")
	}
	if rest := len(g.Tests) - listedTests; rest > 0 {
		m.printf("- and %d more\n", rest)
	}
	first := &run.Tests[g.Tests[0]]
	evidence := first.FailedAttempt().Error
	if step := failedStep(first); step != nil && step.Failure != nil {
		evidence = "step:     " + stepLine(step) + "\n" + step.Failure.Error()
	}
	m.block("text", evidence)
	m.block("yaml", g.Cause.Fix)
	if g.Cause.Opinion != "" {
		m.printf("\n> **A model's opinion:** %s\n", escape(prose.Line(g.Cause.Opinion, longestBlock)))
	}
}

// stepLine is a step's text with its marks.
func stepLine(step *results.Step) string {
	line := prose.Line(step.Said(), longestBlock)
	if marks := stepMarks(step); len(marks) > 0 {
		line += " (" + strings.Join(marks, ", ") + ")"
	}
	return line
}

func bugLines(run *results.Run) (lines []string) {
	for _, bug := range run.PossibleBugs {
		line := fmt.Sprintf("**%s**: %s", inline(bug.Title), inline(bug.Detail))
		if bug.URL != "" {
			line += ", at " + code(bug.URL)
		}
		lines = append(lines, line)
	}
	return lines
}

func healLines(run *results.Run) (lines []string) {
	seen := map[string]bool{} // the rows of a test share its heals
	for i := range run.Tests {
		t := &run.Tests[i]
		for step := range t.AllSteps() {
			for _, h := range step.Heals {
				if change := place(t, step) + h.Original + h.Replacement + string(h.Outcome); h.Outcome != results.Refused && !seen[change] {
					seen[change] = true
					lines = append(lines, fmt.Sprintf("%s: %s → %s (%s, confidence %.2f)",
						code(place(t, step)), inline(h.Original), inline(h.Replacement), inline(string(h.Outcome)), h.Confidence))
				}
			}
		}
	}
	return lines
}

func reviewLines(run *results.Run) (lines []string) {
	seen := map[string]bool{} // the rows of a test share its lines
	add := func(at, mark, text string) {
		if !seen[at+mark] {
			seen[at+mark] = true
			lines = append(lines, fmt.Sprintf("%s, **%s**: %s", code(at), mark, text))
		}
	}
	for i := range run.Tests {
		t := &run.Tests[i]
		if t.NoChecks {
			add(place(t, nil), markNoChecks, inline(t.Name))
		} else if len(t.Warnings) > 0 {
			add(place(t, nil), markWarning, inline(t.Warnings[0]))
		}
		for j := range t.Steps {
			step := &t.Steps[j]
			if step.Via == results.ViaJudge {
				add(place(t, step), markJudged, inline(step.Text))
			}
			if step.Interpreted {
				add(place(t, step), markInterpreted, inline(step.Text)+" → "+inline(step.Plan.String()))
			}
			if len(step.Warnings) > 0 {
				add(place(t, step), markWarning, inline(step.Warnings[0]))
			}
			if problems := seriousProblems(step); len(problems) > 0 && t.Status != results.Failed {
				add(place(t, step), markPageProblem, inline(problems[0]))
			}
		}
	}
	return lines
}

func skipLines(run *results.Run) (lines []string) {
	for i := range run.Tests {
		if t := &run.Tests[i]; t.Status == results.Skipped {
			lines = append(lines, strings.TrimSuffix(fmt.Sprintf("%s, %s: %s", code(place(t, nil)), inline(t.Name), inline(t.SkipReason)), ": "))
		}
	}
	return lines
}

func (m *document) list(title string, lines []string) {
	if len(lines) == 0 {
		return
	}
	m.printf("\n### %s\n\n", title)
	shown := 0
	for ; shown < min(len(lines), listedNotes) && m.Len() < listsBudget; shown++ {
		m.printf("- %s\n", lines[shown])
	}
	m.more(len(lines)-shown, "line")
}

func (m *document) more(n int, noun string) {
	if n > 0 {
		m.printf("\nThe HTML report has %s.\n", prose.Count(n, "more "+noun))
	}
}

// block writes text in a fence that nothing in it can close.
func (m *document) block(language, text string) {
	if text = prose.Printable(prose.Clip(strings.TrimSpace(text), longestBlock)); text != "" {
		fence := ticksAround(text, "```")
		m.printf("\n%s%s\n%s\n%[1]s\n", fence, language, text)
	}
}

func code(text string) string {
	text = prose.Line(text, longestInline)
	ticks := ticksAround(text, "`")
	if len(ticks) > 1 || text == "" {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

// ticksAround lengthens ticks until text does not hold them.
func ticksAround(text, ticks string) string {
	for strings.Contains(text, ticks) {
		ticks += "`"
	}
	return ticks
}

func inline(text string) string { return escape(prose.Line(text, longestInline)) }

// escape disarms markup and links in one line of text. GitHub finds mentions
// and references after it has undone escapes, so a word joiner breaks those.
var escape = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "$", `\$`,
	"<", "&lt;", ">", "&gt;", "&", "&amp;", "://", `\://`, "www.", `www\.`, "@", "@&#8288;", "#", `\#&#8288;`,
).Replace
