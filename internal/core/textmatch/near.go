package textmatch

import (
	"cmp"
	"slices"
	"strings"
)

// Nearest returns up to n of the texts that resemble wanted, likeliest first.
func Nearest(texts []string, wanted string, n int) []string {
	pairs := letterPairs(wanted)
	scores := map[string]float64{}
	var near []string
	for _, text := range texts {
		if _, seen := scores[text]; seen {
			continue
		}
		has, shared := letterPairs(text), 0
		for pair := range pairs {
			if has[pair] {
				shared++
			}
		}
		scores[text] = 2 * float64(shared) / float64(max(1, len(pairs)+len(has)))
		if Mentions(text, wanted) {
			scores[text]++
		}
		if scores[text] >= 0.4 {
			near = append(near, text)
		}
	}
	slices.SortStableFunc(near, func(a, b string) int { return cmp.Compare(scores[b], scores[a]) })
	return near[:min(n, len(near))]
}

func letterPairs(text string) map[[2]rune]bool {
	pairs := map[[2]rune]bool{}
	previous := ' '
	for _, r := range strings.ToLower(Fold(text)) + " " {
		pairs[[2]rune{previous, r}] = true
		previous = r
	}
	return pairs
}
