package placeholder

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/openqa-go/openqa/internal/core/textmatch"
)

// Restorer returns the inverse of Fill: a function that turns the values in
// a text from the page back into placeholders, so that one recording serves
// every row. The placeholders of step are always restored. Others are
// restored only if their value is too distinct to stand there by chance.
func (v *Values) Restorer(step string) func(text string) string {
	values, inStep := map[string]string{}, map[string]int{}
	for name, value := range v.Known() {
		if len(value) >= 3 && strings.ContainsFunc(value, unicode.IsLetter) && !textmatch.Mentions(mark.ReplaceAllString(step, " "), value) {
			values[name] = value
		}
	}
	for _, m := range Find(step) {
		if value, err := v.Get(m.Name); err == nil && strings.TrimSpace(value) != "" {
			values[m.Name], inStep[m.Name] = value, 1
		}
	}
	names := slices.SortedFunc(maps.Keys(values), func(a, b string) int {
		return cmp.Or(len(values[b])-len(values[a]), inStep[b]-inStep[a], cmp.Compare(a, b))
	})
	return func(text string) string {
		// Private-use characters stand in, so that no value is found inside a placeholder's name.
		var pairs []string
		for i, name := range names {
			standIn := string(rune(0xF0000 + i))
			if name == Unique {
				text = strings.ReplaceAll(text, values[name], standIn)
			} else {
				text = textmatch.Replace(text, values[name], standIn)
			}
			pairs = append(pairs, standIn, "{{"+name+"}}")
		}
		return strings.NewReplacer(pairs...).Replace(Escape(text))
	}
}
