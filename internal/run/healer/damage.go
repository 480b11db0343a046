package healer

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/openqa-go/openqa/internal/core/lexicon"
)

var (
	// leaked is what a program prints in place of a value or a translation that it lacks.
	leaked = regexp.MustCompile(`(?i)\b(undefined|null|nil|NaN|invalid date|translation missing|missing translation)\b|\[object |\[missing |` +
		`[{}\x{FFFD}]|%[sd]\b|\?\?|__|&#?\w+;|</?\w+>`)

	// key is a whole name in a form that only code has: nav.profile, SAVE_BUTTON, signIn, add-to-cart.
	key = regexp.MustCompile(`^\W*([A-Za-z][\w-]+([._:][A-Za-z][\w-]+)+|[a-z]{2,}([A-Z][a-z]+)+|[a-z]{2,}(-[a-z]{2,})+)\W*$`)

	ownPlaceholder = regexp.MustCompile(`\{\{[\w.][^{}]*\}\}`)
)

func isCode(label string) bool {
	label = ownPlaceholder.ReplaceAllString(label, " ")
	return leaked.MatchString(label) || key.MatchString(label)
}

// checkDamage forbids an element whose name has broken, whatever else it kept.
func (e *evidence) checkDamage(was *element) {
	for _, texts := range [][2]string{{was.label, e.label}, {was.Text, e.Text}} {
		if texts[0] != "" && isCode(texts[1]) && !isCode(texts[0]) {
			e.forbid("%q is code, not a name", texts[1])
		}
	}
	// A field is still labelled by the words beside it.
	labelled := e.kind.holdsValue() && contains(e.nearby, was.name.words)
	if !was.name.empty() && e.name.empty() && !labelled {
		e.forbid("its name went blank")
	}
}

// isProperName reports whether e is named like a person or a product: by
// several words in capitals, none of which interfaces use.
func (e *element) isProperName() bool {
	words := strings.Fields(e.label)
	lower := func(word string) bool { return !unicode.IsUpper([]rune(word)[0]) || word == strings.ToUpper(word) }
	return len(words) > 1 && !hasAny(words, lower) && !hasAny(e.name.terms, lexicon.IsKnown)
}
