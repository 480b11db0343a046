package grammar

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/openqa-go/openqa/internal/core/lexicon"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/source"
	"github.com/openqa-go/openqa/internal/english/wording"
)

// longestReworded bounds the cost of Nearest, which parses many variants.
const longestReworded = 24

// Nearest returns text with one small change that makes the grammar take it,
// or "" if there is none. The change mends a slip, puts a name in quotes, or
// puts a blank such as "name" in place of a description. Every other word
// stays, and so do the step's kind, polarity, literals and scope.
func Nearest(text string) string {
	whole, ok := newSpan(text, wording.Undeclared)
	if !ok || whole.to > longestReworded {
		return ""
	}
	for _, variants := range []iter.Seq[string]{whole.respelled, whole.requoted} {
		for variant := range variants {
			if p, _ := Parse(variant, wording.Undeclared); len(p) == 1 {
				return variant
			}
		}
	}
	return whole.blanked()
}

// replaced returns the step with s replaced.
func (s span) replaced(with string) string {
	return s.text[:s.first().Start] + with + s.text[s.last().End:]
}

// runs yields the runs of plain words in s that could be a name, the longest first.
func (s span) runs(yield func(span) bool) {
	for length := min(s.to-s.from-1, 6); length > 0; length-- {
		for from := s.from; from+length <= s.to; from++ {
			if run := (span{s.parser, from, from + length}); run.isPlain() && !yield(run) {
				return
			}
		}
	}
}

// knownWords are those of the tables, in order.
var knownWords = sync.OnceValue(func() []string {
	var all []string
	for _, r := range slices.Concat(worldActions, worldChecks, controlActions, controlChecks, actions, checks) {
		all = append(all, r.words)
	}
	for _, table := range []map[string]string{phrases, roleNouns} {
		for _, words := range table {
			all = append(all, words)
		}
	}
	words := strings.FieldsFunc(strings.Join(all, " "), func(r rune) bool { return strings.ContainsRune(" ,()[]|~!", r) })
	slices.Sort(words)
	return slices.Compact(words)
})

func isKnown(word string) bool {
	_, known := slices.BinarySearch(knownWords(), word)
	return known
}

// respelled yields the step with each word mended that is a slip for a known one.
func (s span) respelled(yield func(string) bool) {
	for i, t := range s.words() {
		if isKnown(t.Word) || len(t.Word) < 4 || wording.IsActionVerb(t.Word) || sentenceWords[t.Word] || lexicon.IsNegative(t.Word) || i > 0 && t.IsCapitalized() {
			continue
		}
		for _, word := range knownWords() {
			if isSlipOf(t.Word, word) && !yield(span{s.parser, i, i + 1}.replaced(t.Text[:1]+word[1:])) {
				return
			}
		}
	}
}

// isSlipOf reports whether typed is word with two letters swapped or one left
// out. Only a long word may have a wrong or an extra letter: a short one
// would be another word, as "clock" is to "click".
func isSlipOf(typed, word string) bool {
	if typed[0] != word[0] || len(word) < 4 {
		return false
	}
	for i := 1; i < len(word); i++ {
		swapped := i+1 < len(word) && typed == word[:i]+word[i+1:i+2]+word[i:i+1]+word[i+2:]
		if swapped || typed == word[:i]+word[i+1:] && i+1 < len(word) {
			return true
		}
	}
	return len(word) >= 6 && !strings.HasPrefix(typed, word) && source.EditDistance([]rune(typed), []rune(word)) == 1
}

// requoted yields the step with each name in quotes that a capital marks.
func (s span) requoted(yield func(string) bool) {
	for run := range s.runs {
		marked := run.from > 0 && run.first().IsCapitalized() && run.last().IsCapitalized()
		if marked && run.isName() && !pageNouns[run.last().Word] && !abstract[run.last().Word] && !yield(run.replaced(`"`+run.source()+`"`)) {
			return
		}
	}
}

// blanked returns the step with a blank in place of a description, such as
// "the cheapest pot", for its author to fill in.
func (s span) blanked() string {
	reading := wording.Read(s.text, wording.Undeclared)
	if reading.Kind == wording.Open || reading.Question {
		return ""
	}
	for run := range s.runs {
		if !run.isNounPhrase() {
			continue
		}
		blank := "text"
		if pageNouns[run.last().Word] {
			blank = "/path"
		}
		lead := ""
		if run.first().Word == "no" {
			lead = run.first().Text + " "
		}
		p, _ := Parse(run.replaced(lead+`"`+blank+`"`), wording.Undeclared)
		if len(p) != 1 || p.HasCheck() != (reading.Kind == wording.Check || reading.Wait) {
			continue
		}
		if blank = blankIn(p[0], blank); blank != "" {
			return run.replaced(lead + `"` + blank + `"`)
		}
	}
	return ""
}

// blankIn returns what to call the blank that op holds, or "" if it stands
// for a scope, or for both a field and its value.
func blankIn(op plan.Op, blank string) string {
	switch {
	case op.Kind.Is(plan.Addresses) != (blank == "/path"), op.Kind.Is(plan.Enters) && op.Target == nil:
		return ""
	case op.Kind == plan.Upload:
		return "file"
	case op.Value == blank || slices.Contains(op.Values, blank):
		return blank
	case op.Target != nil && op.Target.Name == blank && op.Kind != plan.CheckText:
		return "name"
	}
	return ""
}

var quantifying = wording.Words("all each every both only any some same other")

// isNounPhrase reports whether s is an article and words that only describe one thing.
func (s span) isNounPhrase() bool {
	saysMore := func(t wording.Token) bool {
		_, ordinal := wording.Ordinal(t.Word)
		_, counted := wording.Cardinal(t.Word)
		return ordinal || counted || dataLike().MatchString(t.Word) || t.HasPlaceholder() || particles[t.Word] || quantifying[t.Word] ||
			lexicon.IsNegative(t.Word) || sentenceWords[t.Word] && !strings.HasSuffix(t.Word, "est") && t.Word != "random" ||
			singularRoles[t.Word] != "" || stateNames[t.Word] || surroundings[t.Word]
	}
	return s.to-s.from > 1 && (articles[s.first().Word] || s.first().Word == "no") && !slices.ContainsFunc(s.words()[1:], saysMore)
}
