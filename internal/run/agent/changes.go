package agent

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/textmatch"
)

// shownBytes bounds what the review is shown of a page, or of what came onto it.
const shownBytes = 2_400

var bullet = regexp.MustCompile(`^( *)- `)

func linesOf(text string) []string { return strings.Split(strings.TrimRight(text, "\n"), "\n") }

// changes returns the lines that went from a page and those that came, each
// among its neighbours, or "" if the page is as it was.
func changes(before, after string) string {
	was, now := linesOf(before), linesOf(after)
	went, came := differences(was, now)
	if !slices.Contains(went, true) && !slices.Contains(came, true) {
		return ""
	}
	out := around(was, went, "-", shownBytes/3)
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

// maxCompared bounds the product of two lengths that are compared line by line.
const maxCompared = 4_000_000

// differences marks the lines of each list that are not in the longest sequence that both have.
func differences(was, now []string) (went, came []bool) {
	went, came = make([]bool, len(was)), make([]bool, len(now))
	same := func(i, j int) bool { return strings.TrimSpace(was[i]) == strings.TrimSpace(now[j]) }
	from, n, m := 0, len(was), len(now)
	for from < min(n, m) && same(from, from) {
		from++
	}
	for from < min(n, m) && same(n-1, m-1) {
		n, m = n-1, m-1
	}
	common := func(int, int) int32 { return 0 } // the length of that sequence from lines i and j on
	if width := m - from + 1; (n-from)*width <= maxCompared {
		table := make([]int32, (n-from+1)*width)
		common = func(i, j int) int32 { return table[(i-from)*width+j-from] }
		for i := n - 1; i >= from; i-- {
			for j := m - 1; j >= from; j-- {
				length := max(common(i+1, j), common(i, j+1))
				if same(i, j) {
					length = common(i+1, j+1) + 1
				}
				table[(i-from)*width+j-from] = length
			}
		}
	}
	for i, j := from, from; i < n || j < m; {
		switch {
		case i < n && j < m && same(i, j):
			i, j = i+1, j+1
		case j == m || i < n && common(i+1, j) >= common(i, j+1):
			went[i], i = true, i+1
		default:
			came[j], j = true, j+1
		}
	}
	return went, came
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
		out.WriteString(prefix + " " + bullet.ReplaceAllString(line, "$1") + "\n")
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
	if len(page) <= shownBytes/3 || !slices.Contains(marks[1:], true) {
		marks = slices.Repeat([]bool{true}, len(lines))
	}
	return around(lines, marks, " ", shownBytes*2/3)
}
