package source

import (
	"fmt"
	"strings"
)

// Nearest returns the one of names that word is most likely a slip for, or ""
// if none is close.
func Nearest(word string, names []string) string {
	a := fold(word)
	best, least := "", 1+min(len(a)/4+1, len(a)/2, 3)
	for _, name := range names {
		b := fold(name)
		if max(len(a)-len(b), len(b)-len(a)) >= least {
			continue
		}
		if d := EditDistance(a, b); d < least {
			best, least = name, d
		}
	}
	return best
}

// IsSlip reports whether word is name but for case and at most one keystroke.
func IsSlip(word, name string) bool { return EditDistance(fold(word), fold(name)) <= 1 }

// Suggest returns the end of a message about an unknown word: the nearest of
// names if there is one, then the list of them all, introduced by label.
func Suggest(word string, names []string, label string) string {
	const most = 30
	if len(names) == 0 {
		return ""
	}
	list := label + ": " + strings.Join(names[:min(len(names), most)], ", ")
	if len(names) > most {
		list += ", ..."
	}
	if near := Nearest(word, names); near != "" {
		return fmt.Sprintf("; did you mean %q? (%s)", near, list)
	}
	return " (" + list + ")"
}

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

func fold(word string) []rune { return []rune(separators.Replace(strings.ToLower(word))) }

// EditDistance counts the insertions, deletions, changes and swaps from a to b.
func EditDistance(a, b []rune) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range old {
		old[j] = j
	}
	for i := range a {
		row[0] = i + 1
		for j := range b {
			change := old[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, old[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
		older, old, row = old, row, older
	}
	return old[len(b)]
}
