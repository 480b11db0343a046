package grammar

import (
	"slices"
	"strings"
	"unicode"

	"github.com/openqa-go/openqa/internal/english/wording"
)

// Unquoted words may spell a name or a value, or only describe one. These
// lists tell which.
var (
	// sentenceWords belong to the sentence around a name.
	sentenceWords = wording.Words(`that what how why which who whose where when whenever while if unless until till or nor but then so because
		is are was were be been has have had does should must shall will can could not never longer it its itself them they
		these those same other another any each every either both some several random randomly times twice again still
		without except before after above below beneath between using via only there than very really properly correctly
		successfully corresponding respective desired appropriate relevant correct given whichever whatever somewhere
		anywhere outside away slowly quickly cheapest newest oldest latest largest smallest highest lowest biggest most
		least best topmost leftmost rightmost just newly recently previously remains remain stays shows displays contains
		appears opens see verify assert ensure expect click press e.g i.e etc`)

	// vagueOpeners make what follows a description: "all plants", "my order".
	vagueOpeners = wording.Words(`the a an all no one two three this my our your their his her and to in on at of for with from by as
		into over under out off up down i me we you`)

	particles = wording.Words("in on at of for with from by as into to over under inside within next near beside and the a an this")

	// descriptive words stand for a value and are never typed.
	descriptive = wording.Words(`valid invalid random new old unique existing wrong correct incorrect empty blank nothing something
		anything long short fake dummy sample example test current default different previous next last first second third today
		tomorrow yesterday now future past name username user password email e-mail address phone number text value values data
		details credentials information info date time code title description message comment query keyword term amount
		quantity zip postcode city town country surname characters digits letters spaces whitespace maximum minimum max min
		on off true false checked unchecked enabled disabled visible hidden all none everything option item file login`)

	pageNouns = wording.Words("page screen homepage")

	figure   = lazily(`^[-+]?[$€£¥]?\d[\d.,:/-]*[%€]?$`)
	numbered = lazily(`^\d+(?:st|nd|rd|th)$`)
	dataLike = lazily(`^[^<$%]*[\d@_][^>]*$|^-?[$€£]\d`)
)

// isPlain reports whether s holds only words, and no part of a contraction or foreign placeholder.
func (s span) isPlain() bool {
	if s.to < len(s.tokens) && s.tokens[s.to].Start == s.last().Start || s.from > 0 && s.tokens[s.from-1].Start == s.first().Start {
		return false
	}
	return !slices.ContainsFunc(s.words(), func(t wording.Token) bool {
		return t.IsQuoted() || t.IsPunct() || strings.ContainsAny(t.Text, "\"“”`<>[]()=\x00") || strings.Contains(t.Text, "${") ||
			strings.HasPrefix(t.Text, "'") || strings.HasSuffix(t.Text, "'")
	})
}

// isName reports whether the unquoted words of s can be an element's name.
// One that opens with a capital is taken as written, so it may hold more.
func (s span) isName() bool {
	words := s.words()
	if !s.isPlain() || len(words) > 6 || wording.IsURL(s.first().Text) {
		return false
	}
	opensStep := s.from == 0 || s.tokens[s.from-1].IsPunct()
	proper := s.first().IsCapitalized() && !opensStep
	if !proper && !s.opensName() {
		return false
	}
	for i, t := range words {
		capital := t.IsCapitalized() && (i > 0 || proper)
		switch {
		case (sentenceWords[t.Word] || t.Word == "no") && (!capital || i > 0 && words[i-1].Word == "and" || t.Word == "or"):
			return false
		case strings.Contains(t.Word, "/") && !t.HasPlaceholder() && !capital:
			return false
		case i > 0 && particles[t.Word] && !capital && !joinsName(words, i, proper):
			return false
		case i > 0 && i < len(words)-1 && !capital && singularRoles[t.Word] != "" && particles[words[i+1].Word]:
			return false // "Save button in red"
		}
	}
	return true
}

// opensName reports whether the lower-case word that opens s can open a name.
func (s span) opensName() bool {
	word := s.first().Word
	if _, ordinal := wording.Ordinal(word); ordinal {
		return s.isOrdinalLabel()
	}
	_, counted := wording.Cardinal(word)
	return !vagueOpeners[word] && (!counted || s.to-s.from == 1)
}

// isOrdinalLabel reports whether the ordinal that opens s is part of a label: "First Name", "last page".
func (s span) isOrdinalLabel() bool {
	if s.from+1 == len(s.tokens) {
		return s.first().IsCapitalized()
	}
	next := s.tokens[s.from+1]
	capital := s.first().IsCapitalized() && s.from > 0 && !next.IsQuoted()
	return capital || next.Word == "name" || next.Word == "page" || strings.HasSuffix(next.Word, "ed") &&
		!slices.Contains([]string{"checked", "unchecked", "selected", "disabled", "enabled"}, next.Word)
}

var phrasalVerbs = wording.Words("sign log check opt zoom add go back proceed continue return date terms")

// joinsName reports whether the small word at i can lie within a name.
func joinsName(words []wording.Token, i int, proper bool) bool {
	word, ends := words[i].Word, i == len(words)-1
	switch {
	case word == "and":
		// "Name with Ada and Town" is the middle of two clauses.
		return !ends && !particles.In(words[:i]) && !particles.In(words[i+1:]) && (proper && words[i+1].IsCapitalized() || words[i-1].Word == "terms")
	case articles[word] || word == "this":
		return proper && !ends && !particles[words[i-1].Word]
	case ends:
		return (word == "in" || word == "on" || word == "as" || word == "by") && (proper || phrasalVerbs[words[i-1].Word])
	case word == "to" && purposeVerbs[words[i+1].Word] && !phrasalVerbs[words[i-1].Word]:
		return false
	case word == "next" || word == "near" || word == "beside" || word == "inside" || word == "within":
		return false
	}
	return proper || phrasalVerbs[words[i-1].Word]
}

// isValue reports whether the unquoted words of s are a value to be taken as written.
func (s span) isValue() bool {
	words := s.words()
	if !s.isPlain() {
		return false
	}
	if len(words) == 1 && (s.first().HasPlaceholder() || dataLike().MatchString(s.first().Text) || wording.IsURL(s.first().Text)) {
		return !numbered().MatchString(s.first().Word)
	}
	_, counted := wording.Cardinal(s.first().Word)
	if len(words) > 1 && !s.first().IsCapitalized() || counted || !unicode.IsLetter([]rune(s.first().Text)[0]) {
		return false
	}
	return !slices.ContainsFunc(words, func(t wording.Token) bool {
		return descriptive[t.Word] || sentenceWords[t.Word] || vagueOpeners[t.Word] || particles[t.Word] || pluralRoles[t.Word] != "" || pageNouns[t.Word]
	})
}

// repeatsName reports whether an unquoted value only names its field again:
// "Enter Nickname in the nickname field".
func repeatsName(value, name string) bool {
	names := wording.Words(strings.ToLower(name))
	return slices.ContainsFunc(strings.Fields(strings.ToLower(value)), func(word string) bool { return names[word] })
}

var purposeVerbs = wording.Words(`continue proceed submit save open close log login sign confirm finish complete start begin go
	navigate view show reveal expand collapse add create delete remove search apply send dismiss return enter access edit
	update cancel focus move trigger launch display toggle activate accept register select clear filter sort see find load read bring enable disable choose`)

// isPurpose reports whether s, after "to", only says why: "to open the menu".
// A name, a number or a second clause in it may say more than that.
func (s span) isPurpose() bool {
	return s.isPlain() && purposeVerbs[s.first().Word] && !slices.ContainsFunc(s.words(), func(t wording.Token) bool {
		_, ordinal := wording.Ordinal(t.Word)
		_, counted := wording.Cardinal(t.Word)
		return t.IsCapitalized() || t.HasPlaceholder() || ordinal || counted || sentenceWords[t.Word] && t.Word != "it" && t != s.first() ||
			slices.Contains([]string{"and", "all", "tab", "window", "for", "with"}, t.Word)
	})
}
