package lexicon

import (
	"maps"
	"slices"
	"strings"
)

var (
	denials = Words("not no never none nothing neither nor without cannot")

	// contracted are the verbs that take "n't", as they are spelled before it.
	contracted = Words("is are was were do does did has have had ca could wo would should must")

	absences = Words(`gone hidden invisible absent missing disappear disappears disappeared vanish vanishes vanished
		removed deleted closed closes dismissed lacks excludes unchecked unticked unselected deselected`)

	failures = Words("failed unable")

	reversers = Words("un de dis non in")

	apostrophes = strings.NewReplacer("'", "", "’", "")
)

// Denials lists, in order, the words other than contractions that deny what
// follows them. It is for code that cannot call Denies, such as a page script.
func Denials() []string { return slices.Sorted(maps.Keys(denials)) }

// Denies reports whether a lower-case word denies what follows it: "not",
// "never", "isn't". A contraction may lack its apostrophe.
func Denies(word string) bool {
	verb, cut := strings.CutSuffix(apostrophes.Replace(word), "nt")
	return denials[word] || cut && contracted[verb]
}

// IsNegative reports whether a lower-case word denies, or says that something is not there.
func IsNegative(word string) bool { return Denies(word) || absences[word] }

// HasDenial reports whether text denies something or reports that it failed.
func HasDenial(text string) bool {
	return slices.ContainsFunc(split(text), func(word string) bool {
		word = strings.Trim(word, "'’")
		return Denies(word) || failures[word]
	})
}

// Reverses reports whether one of two lower-case words is the other with a
// prefix that turns it round: "follow" and "unfollow".
func Reverses(a, b string) bool {
	if len(a) < len(b) {
		a, b = b, a
	}
	prefix, ok := strings.CutSuffix(a, b)
	return ok && len(b) > 2 && reversers[strings.TrimSuffix(prefix, "-")]
}
