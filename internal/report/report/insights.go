package report

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/openqa-go/openqa/internal/core/prose"
	"github.com/openqa-go/openqa/internal/core/results"
	"github.com/openqa-go/openqa/internal/report/history"
)

const barWidth = 20

// WriteInsights prints in for a terminal.
func WriteInsights(w io.Writer, in history.Insights) error {
	out := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	name := func(t history.TestID) string { return prose.Line(t.File, 80) + ": " + prose.Line(t.Name, 80) }

	section(out, "Pass rate over the last "+prose.Count(len(in.Trend), "run"), "", in.Trend, trendRow)
	section(out, "\nFlakiest tests", "RUNS\tUNSTEADY\tFAILED\tRETRIED\tFLIPS\tTEST", in.Flakiest, func(t history.FlakyTest) string {
		return fmt.Sprintf("%d\t%d\t%d\t%d\t%d\t%s", t.Runs, t.Unsteady, t.Failed, t.Retried, t.Flips, name(t.TestID))
	})
	section(out, "\nSlowest tests", "MEAN\tLONGEST\tTEST", in.Slowest, func(t history.SlowTest) string {
		return fmt.Sprintf("%s\t%s\t%s", prose.Duration(t.MeanMS), prose.Duration(t.MaxMS), name(t.TestID))
	})
	section(out, "\nHeal outcomes by confidence", "CONFIDENCE\tHEALED\tPROPOSED\tREVERTED\tREFUSED", in.Heals, func(b history.HealBand) string {
		return fmt.Sprintf("%.1f-%.1f\t%d\t%d\t%d\t%d", float64(b.From)/100, float64(b.From+10)/100, b.Healed, b.Proposed, b.Reverted, b.Refused)
	})
	section(out, "\nModel usage", "", in.Models, func(m history.ModelUsage) string {
		return fmt.Sprintf("%s\t%s\t%s", prose.Line(m.Model, 80), prose.Count(m.Runs, "run"), usageLine(m.Usage.Requests, m.Usage))
	})
	section(out, "\nHow steps were resolved", "", in.Steps, func(v history.ViaCount) string {
		return fmt.Sprintf("%s\t%d", prose.Line(string(v.Via), 20), v.Steps)
	})
	return out.Flush()
}

// section writes a table. Its errors show when out is flushed.
func section[T any](out *tabwriter.Writer, title, header string, items []T, row func(T) string) {
	lines := []string{title}
	if len(items) == 0 {
		lines = append(lines, "none")
	} else if header != "" {
		lines = append(lines, header)
	}
	for _, item := range items {
		lines = append(lines, row(item))
	}
	_, _ = fmt.Fprintln(out, strings.Join(lines, "\n  "))
}

func trendRow(r history.Run) string {
	// Rounded down, so that only a run with no failure shows 100%.
	percent := 100 * r.Passed / max(1, r.Ran())
	filled := percent * barWidth / 100
	rate, tally := fmt.Sprintf("%3d%%", percent), Tally(r.Counts)
	if r.Failed == 0 && (r.State != results.RunPassed || r.Ran() == 0) {
		rate, filled = "   -", 0 // the tests that it has do not speak for it
	}
	if r.Interrupted {
		tally += "; interrupted"
	} else if r.Error != "" {
		tally += "; errors outside the tests"
	}
	if r.PossibleBugs > 0 {
		tally += "; " + prose.Count(r.PossibleBugs, "possible bug")
	}
	return fmt.Sprintf("%s\t%s%s\t%s\t%s\t%s", r.Started.Format("2006-01-02 15:04"),
		strings.Repeat("█", filled), strings.Repeat("·", barWidth-filled), rate, prose.Duration(r.DurationMS), tally)
}
