package wording

import (
	"slices"
	"strconv"
	"strings"

	"github.com/openqa-go/openqa/internal/core/lexicon"
	"github.com/openqa-go/openqa/internal/core/placeholder"
)

// Declared is what a spec says that a step is, apart from its words.
type Declared int

// What a spec can say of a step.
const (
	Undeclared     Declared = iota
	DeclaredCheck           // verify:
	DeclaredAction          // action:
)

// Kind is what a step must achieve to pass.
type Kind int

// The kinds of step.
const (
	Open   Kind = iota // the wording does not tell, as in another language
	Action             // an action that succeeded
	Check              // a check that held, and no change to the page
	Both               // an action and a check
)

func (k Kind) String() string { return [...]string{"open", "action", "check", "both"}[k] }

// A Reading is what the wording of a step suggests. It keeps the grammar from a
// misreading, and never binds a model.
type Reading struct {
	Kind Kind

	// Optional says that the action may have nothing to do: "if present".
	Optional bool

	// Wait says that the step only waits. Its Kind is Action.
	Wait bool

	// Question says that the step asks for a value and asserts nothing.
	Question bool

	// Negated says that a checking or waiting clause has a negative word outside quotes.
	Negated bool

	// Positional says that the step picks by place: first, last, 2nd.
	Positional bool

	// Literals are the quotations, numbers and bare placeholders, in order.
	// Ordinals and "e.g." asides are left out.
	Literals []Literal

	// URLs are the addresses, hosts and paths that the step names.
	URLs []string
}

// A Literal is a text or a number that a step spells out.
type Literal struct {
	Text    string // for a number, its digits with no thousands separator
	Number  bool
	InCheck bool // it stands in a clause that checks
	Negated bool // that clause is negative
}

// Read says what text suggests. What the spec declared of the step outranks its words.
func Read(text string, declared Declared) Reading {
	tokens := withoutExamples(Tokenize(text))
	parts := clauses(tokens)
	r := Reading{Kind: kindOf(parts, declared), Positional: isPositional(tokens), URLs: urls(tokens)}
	r.Wait = r.Kind == Action && every(parts, waiting)
	r.Question = every(parts, asking)
	r.Optional = r.Kind != Check && isOptional(parts)
	for _, c := range parts {
		checks := r.Kind == Check && c.role != condition || r.Kind == Open || r.Kind == Both && c.checks()
		negated := (checks || c.role == waiting) && isNegated(c.tokens)
		r.Negated = r.Negated || negated
		for _, l := range literals(c.tokens) {
			l.InCheck, l.Negated = checks, negated
			r.Literals = append(r.Literals, l)
		}
	}
	return r
}

func (c clause) checks() bool { return c.role == checking || c.role == actingAndChecking }

func every(parts []clause, r role) bool {
	return !slices.ContainsFunc(parts, func(c clause) bool { return c.role != r })
}

func kindOf(parts []clause, declared Declared) Kind {
	has := map[role]bool{}
	for _, c := range parts {
		has[c.role] = true
	}
	switch {
	case declared == DeclaredCheck:
		return Check
	case has[actingAndChecking], has[acting] && has[checking]:
		return Both
	case declared == DeclaredAction:
		return Action
	case has[checking], has[asking] && !has[acting]:
		return Check
	case has[acting], has[waiting]:
		return Action
	}
	return Open
}

// isOptional reports whether every action of the step hangs on a condition.
func isOptional(parts []clause) bool {
	for i, c := range parts {
		if c.role == condition && c.tokens[0].Word != "when" {
			// "Click Save, if it shows" is optional; "Click Save. If nothing happens, retry" is not.
			return i == 0 || i == 1 && len(parts) == 2 && !slices.ContainsFunc(c.tokens, isRetry)
		}
		if c.role == acting {
			i := slices.IndexFunc(c.tokens, func(t Token) bool { return t.Word == "if" && !t.IsCapitalized() || t.Word == "unless" })
			if i < 0 && firstPhrase(c.tokens, options) == "" && !strings.HasPrefix(c.tokens[0].Word, "optional") &&
				(len(parts) < 2 || parts[1].role != condition) {
				return false
			}
			if len(parts) < 2 || parts[1].role != condition {
				return !slices.ContainsFunc(parts[1:], func(c clause) bool { return c.role == acting })
			}
		}
	}
	return false
}

func isRetry(t Token) bool { return t.Word == "retry" || t.Word == "again" || t.Word == "fails" }

// isNegated passes over the "no" of "no more than", and capitals in a name.
func isNegated(tokens []Token) bool {
	for i, t := range tokens {
		bound := wordAt(tokens, i+2) == "than"
		name := i > 0 && t.IsCapitalized() && t.Text != strings.ToUpper(t.Text) && !joiners[tokens[i-1].Word] && !checkVerbs[tokens[i-1].Word]
		if lexicon.IsNegative(t.Word) && !bound && !name && !isMereState(tokens, i) {
			return true
		}
	}
	return firstPhrase(tokens, [][2]string{{"goes away", "gone"}, {"go away", "gone"}}) != ""
}

var (
	outcomes = Words("removed deleted closed closes dismissed missing hidden")
	overlays = Words("dialog modal popup pop-up menu panel drawer banner dropdown window toast tooltip overlay sidebar form tab")
	reports  = Words("says saying confirms confirming indicates indicating states stating about as")
)

// isMereState reports whether the word at i describes something that is
// there: "the issue is closed", "a toast says that it was deleted".
func isMereState(tokens []Token, i int) bool {
	word, before := tokens[i].Word, tokens[:i]
	return outcomes[word] && (determiners[wordAt(tokens, i-1)] || reports.In(before) || strings.HasPrefix(word, "close") && !overlays.In(before))
}

func isPositional(tokens []Token) bool {
	for i, t := range tokens {
		_, ordinal := Ordinal(t.Word)
		_, counted := Cardinal(wordAt(tokens, i-1))
		label := i > 0 && t.IsCapitalized() || wordAt(tokens, i+1) == "name" || t.Word == "second" && (counted || wordAt(tokens, i-1) == "a")
		if ordinal && !label || t.Word == "topmost" || t.Word == "penultimate" {
			return true
		}
	}
	return false
}

func literals(tokens []Token) []Literal {
	var found []Literal
	for i, t := range tokens {
		_, ordinal := Ordinal(t.Word)
		n, counted := Cardinal(t.Word)
		switch {
		case t.IsQuoted():
			found = append(found, Literal{Text: t.Text})
		case t.HasPlaceholder():
			for _, mark := range placeholder.Find(t.Text) {
				found = append(found, Literal{Text: t.Text[mark.Start:mark.End]})
			}
		case ordinal, IsURL(t.Text), t.Word == "one" && isPronoun(tokens, i):
		case counted && !digits.MatchString(t.Word):
			found = append(found, Literal{Text: strconv.Itoa(n), Number: true})
		case t.Word == "twice":
			found = append(found, Literal{Text: "2", Number: true})
		default:
			found = append(found, numbersIn(t.Word)...)
		}
	}
	return found
}

// isPronoun tells the "one" of "the red one" and "one of" from the number.
func isPronoun(tokens []Token, i int) bool {
	before := wordAt(tokens, i-1)
	_, ordinal := Ordinal(before)
	return ordinal || determiners[before] || before == "no" || wordAt(tokens, i+1) == "of" ||
		determiners[wordAt(tokens, i-2)] && i+1 == len(tokens) && !auxiliaries[before]
}

// numbersIn returns the numbers of "$4.50" or "3/10", but not of a name like "h1".
func numbersIn(word string) []Literal {
	var found []Literal
	for _, at := range digits.FindAllStringIndex(word, -1) {
		if at[0] > 0 && word[at[0]-1] >= 'a' && word[at[0]-1] <= 'z' {
			continue
		}
		number := strings.ReplaceAll(word[at[0]:at[1]], ",", "")
		if strings.TrimRight(word[:at[0]], "$€£") == "-" {
			number = "-" + number
		}
		found = append(found, Literal{Text: number, Number: true})
	}
	return found
}

func urls(tokens []Token) []string {
	var found []string
	for _, t := range tokens {
		if IsURL(t.Text) {
			found = append(found, t.Text)
		}
	}
	return found
}

// withoutExamples drops an aside that opens with "e.g.", up to the end of its brackets or clause.
func withoutExamples(tokens []Token) []Token {
	var kept []Token
	for i := 0; i < len(tokens); i++ {
		word := tokens[i].Word
		pair := word + " " + wordAt(tokens, i+1)
		bracketed := wordAt(tokens, i-1) == "("
		if word != "e.g" && word != "eg" && pair != "for example" && pair != "for instance" && pair != "such as" && (word != "like" || !bracketed) {
			kept = append(kept, tokens[i])
			continue
		}
		for i += 2; i < len(tokens); i++ {
			if w := tokens[i].Word; w == ")" || !bracketed && (w == ";" || w == "then" || auxiliaries[w] || checkVerbs[w]) {
				i--
				break
			}
		}
	}
	return kept
}

// options pairs the phrases that make an action optional with what they mean.
var options = [][2]string{
	{"( optional )", "if"}, {"when present", "if"}, {"when shown", "if"}, {"when visible", "if"}, {"as needed", "if"},
}

// firstPhrase returns the meaning of the first of phrases that tokens hold.
// A capital within the clause marks a name, as in "the All filter".
func firstPhrase(tokens []Token, phrases [][2]string) string {
	var words strings.Builder
	for i, t := range tokens {
		if i > 0 && t.IsCapitalized() && determiners[t.Word] {
			t.Word = ""
		}
		words.WriteString(" " + t.Word)
	}
	for _, p := range phrases {
		if strings.Contains(words.String()+" ", " "+p[0]+" ") {
			return p[1]
		}
	}
	return ""
}
