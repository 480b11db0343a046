// Package wording reads the surface of a step: its words and quotations,
// whether it acts or checks, and the texts and numbers that it spells out.
// It knows nothing of pages or Plans.
package wording

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/openqa-go/openqa/internal/core/placeholder"
)

// A Token is a word, a quotation or a punctuation mark.
type Token struct {
	// Text is the token as written, without its quotes.
	Text string

	// Word is Text in lower case, with contractions spelled out: "isn't" is
	// the two tokens "is" and "not". It is empty for a quotation, so that
	// nothing in quotes is ever taken for a word of the sentence.
	Word string

	// Quote is the mark that opened a quotation, or 0.
	Quote rune

	// Start and End are byte offsets, quotes included.
	Start, End int
}

// IsQuoted reports whether t is a quotation.
func (t Token) IsQuoted() bool { return t.Quote != 0 }

// IsPunct reports whether t is a punctuation mark.
func (t Token) IsPunct() bool { return len(t.Word) == 1 && strings.Contains(punctuation, t.Word) }

// HasPlaceholder reports whether t holds a {{placeholder}}.
func (t Token) HasPlaceholder() bool { return len(placeholder.Find(t.Text)) > 0 }

// IsCapitalized reports whether t is a word that starts with a capital.
func (t Token) IsCapitalized() bool {
	r, _ := utf8.DecodeRuneInString(t.Text)
	return !t.IsQuoted() && unicode.IsUpper(r)
}

const punctuation = ".,;:!?()"

// closers holds, for each mark that opens a quotation, those that close it.
var closers = map[rune]string{
	'"': `"”`, '“': `”"`, '„': `“”`, '\'': `'’`, '‘': `’'`, '`': "`", '«': "»", '「': "」",
}

// Tokenize splits text into tokens. Quotations come first, so that "and" or
// a comma inside one is data. Placeholders, and the brackets of a selector,
// stay inside their word whatever they hold. A quote that is never closed
// stays part of its word.
func Tokenize(text string) []Token {
	s := scanner{text: text, opaque: map[int]int{}}
	for _, mark := range placeholder.Find(text) {
		s.opaque[mark.Start] = mark.End
	}
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		if unicode.IsSpace(r) {
			i += size
		} else if quotation, ok := s.quotation(i); ok {
			s.tokens = append(s.tokens, quotation)
			i = quotation.End
		} else if r == '(' && !strings.HasPrefix(text[i:], "(//") {
			s.add(i, i+1)
			i++
		} else {
			end := s.wordEnd(i)
			s.addWord(i, end)
			i = end
		}
	}
	return s.tokens
}

type scanner struct {
	text   string
	opaque map[int]int // from a placeholder's start to its end
	tokens []Token
}

// next returns the rune at i and where the following one starts. A
// placeholder counts as one letter.
func (s *scanner) next(i int) (rune, int) {
	if end, ok := s.opaque[i]; ok {
		return 'x', end
	}
	r, size := utf8.DecodeRuneInString(s.text[i:])
	return r, i + size
}

// quotation reads the quotation that opens at start, if one does.
func (s *scanner) quotation(start int) (Token, bool) {
	open, inside := s.next(start)
	if closers[open] == "" {
		return Token{}, false
	}
	end := s.closer(open, inside, true)
	if end < 0 {
		end = s.closer(open, inside, false)
	}
	if end < 0 {
		return Token{}, false
	}
	mark, after := s.next(end)
	text := s.text[inside:end]
	if open != '`' {
		text = strings.ReplaceAll(text, `\`+string(mark), string(mark))
	}
	return Token{Text: text, Quote: open, Start: start, End: after}, true
}

// closer finds the mark that ends a quotation: one that no letter follows,
// which rules out an apostrophe. With nested set, it passes over inner
// quotations and the brackets of a selector, and a backslash escapes a mark.
func (s *scanner) closer(open rune, from int, nested bool) int {
	nested = nested && open != '`'
	depth, brackets, previous := 0, 0, open
	for i := from; i < len(s.text); {
		r, after := s.next(i)
		following, _ := s.next(after)
		switch {
		case nested && previous == '\\':
		case nested && r == '[' && attribute.MatchString(s.text[i:]):
			brackets++
		case r == ']' && brackets > 0:
			brackets--
		case brackets > 0:
		case nested && r == open && strings.ContainsRune(" (", previous) && (continuesWord(following) || r != '"' && r != '\''):
			depth++
		case strings.ContainsRune(closers[open], r) && (open == '`' || !continuesWord(following)):
			if depth == 0 {
				return i
			}
			depth--
		}
		previous, i = r, after
	}
	return -1
}

// continuesWord reports whether r is a letter or digit of a script that
// puts spaces between its words.
func continuesWord(r rune) bool {
	return unicode.IsDigit(r) || unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic)
}

// wordEnd returns where the word that starts at start ends.
func (s *scanner) wordEnd(start int) int {
	brackets, previous := 0, ' '
	for i := start; i < len(s.text); {
		r, after := s.next(i)
		switch {
		case r == '[' && attribute.MatchString(s.text[i:]):
			brackets++
		case r == ']' && brackets > 0:
			brackets--
		case brackets > 0:
		case unicode.IsSpace(r):
			return i
		case i > start && !continuesWord(previous) && !strings.ContainsRune("(=}", previous):
			if _, ok := s.quotation(i); ok {
				return i
			}
		}
		previous, i = r, after
	}
	return len(s.text)
}

// addWord adds a word, and the punctuation that trails it as tokens of its own.
func (s *scanner) addWord(start, end int) {
	cut := end
	unopened := strings.Count(s.text[start:end], ")") - strings.Count(s.text[start:end], "(")
	for ; cut > start && strings.IndexByte(punctuation, s.text[cut-1]) >= 0; cut-- {
		if s.text[cut-1] == ')' {
			if unopened--; unopened < 0 {
				break
			}
		}
	}
	if cut > start {
		s.add(start, cut)
	}
	for i := cut; i < end; i++ {
		s.add(i, i+1)
	}
}

func (s *scanner) add(start, end int) {
	t := Token{Text: s.text[start:end], Start: start, End: end}
	for _, word := range spellOut(strings.ReplaceAll(strings.ToLower(t.Text), "’", "'")) {
		t.Word = word
		s.tokens = append(s.tokens, t)
	}
}

var contractions = map[string]string{
	"can't": "can not", "cannot": "can not", "cant": "can not", "won't": "will not", "dont": "do not",
	"doesnt": "does not", "isnt": "is not", "arent": "are not", "shouldnt": "should not",
	"i'm": "i am", "we're": "we are", "they're": "they are", "you're": "you are", "i've": "i have",
	"it's": "it is", "there's": "there is", "what's": "what is",
}

func spellOut(word string) []string {
	if long, ok := contractions[word]; ok {
		return strings.Fields(long)
	}
	if verb, ok := strings.CutSuffix(word, "n't"); ok && verb != "" {
		return []string{verb, "not"}
	}
	return []string{word}
}
