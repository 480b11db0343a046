package agent

import (
	"fmt"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/textmatch"
)

// shownBytes bounds what the review is shown of a page, or of what came onto it.
const shownBytes = 2_400

func linesOf(text string) []string { return strings.Split(strings.TrimRight(text, "\n"), "\n") }

// changes returns the lines that went from a page and those that came, each
// among its neighbours, or "" if the page is as it was.
func changes(before, after string) string {
	if before == after {
		return ""
	}
	was, now := linesOf(before), linesOf(after)
	went, came := surplus(was, now), surplus(now, was)
	if !slices.Contains(went, true) && !slices.Contains(came, true) { // only their order has changed
		for i := range now {
			went[i], came[i] = was[i] != now[i], was[i] != now[i]
		}
	}
	out := around(was, went, "-", shownBytes/2)
	if slices.Contains(came, true) {
		return out + "It now has:\n" + around(now, came, "+", shownBytes)
	}
	// What is left tells whether all went that should have.
	at := slices.Index(went, true)
	return out + "It now has:\n" + around(now, near(len(now), at), " ", shownBytes/2)
}

// near marks the few of n lines that are around the one at an index.
func near(n, at int) []bool {
	marks := make([]bool, n)
	for i := max(0, at-4); i < min(n, at+8); i++ {
		marks[i] = true
	}
	return marks
}

// surplus marks the lines that others has fewer of. Where several are alike, it
// takes those between the start and the end that both have in common.
func surplus(lines, others []string) []bool {
	same := func(a, b string) bool { return strings.TrimSpace(a) == strings.TrimSpace(b) }
	from, to, end := 0, len(lines), len(others)
	for from < min(to, end) && same(lines[from], others[from]) {
		from++
	}
	for from < min(to, end) && same(lines[to-1], others[end-1]) {
		to, end = to-1, end-1
	}
	left := map[string]int{}
	for _, line := range others[from:end] {
		left[strings.TrimSpace(line)]++
	}
	marks := make([]bool, len(lines))
	for i := from; i < to; i++ {
		left[strings.TrimSpace(lines[i])]--
		marks[i] = left[strings.TrimSpace(lines[i])] < 0
	}
	return marks
}

// around returns the marked lines, each after sign, with two neighbours on either side.
func around(lines []string, marks []bool, sign string, limit int) string {
	var out strings.Builder
	next := 0
	for i, line := range lines {
		if !slices.Contains(marks[max(0, i-2):min(len(marks), i+3)], true) {
			continue
		}
		if out.Len() > limit {
			fmt.Fprintf(&out, "… and more, in the %d lines that follow\n", len(lines)-i)
			break
		}
		if i > next {
			out.WriteString("…\n")
		}
		prefix := " "
		if marks[i] {
			prefix = sign
		}
		out.WriteString(prefix + " " + strings.Replace(line, "- ", "", 1) + "\n")
		next = i + 1
	}
	return out.String()
}

// excerpt returns a short page whole, and of a long one its address and the parts that mention texts.
func excerpt(page string, texts []string) string {
	lines := linesOf(page)
	marks := make([]bool, len(lines))
	for i, line := range lines {
		marks[i] = i == 0 || slices.ContainsFunc(texts, func(text string) bool { return textmatch.Mentions(line, text) })
	}
	if len(page) <= shownBytes || !slices.Contains(marks[1:], true) {
		marks = slices.Repeat([]bool{true}, len(lines))
	}
	return around(lines, marks, " ", shownBytes)
}
