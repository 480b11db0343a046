package wording

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/openqa-go/openqa/internal/core/lexicon"
)

// A Set is a set of lower-case words that tokens can be looked up in.
type Set lexicon.Set

// Words returns the set of the words in list, which spaces divide.
func Words(list string) Set { return Set(lexicon.Words(list)) }

// Verbs returns the set of the verbs in list, each in all of its forms.
func Verbs(list string) Set {
	set := Set{}
	for verb := range strings.FieldsSeq(list) {
		stem := strings.TrimSuffix(verb, "e")
		doubled := verb + verb[len(verb)-1:]
		forms := []string{verb, verb + "s", stem + "es", stem + "ing", doubled + "ing"}
		if irregular[verb] == nil { // "seed" is no form of "see"
			forms = append(forms, stem+"ed", doubled+"ed")
		}
		if root, ok := strings.CutSuffix(verb, "y"); ok {
			forms = append(forms, root+"ies", root+"ied")
		}
		for _, form := range append(forms, irregular[verb]...) {
			set[form] = true
		}
	}
	return set
}

var irregular = map[string][]string{
	"go": {"went"}, "choose": {"chose", "chosen"}, "write": {"wrote", "written"}, "see": {"saw"},
	"find": {"found"}, "make": {"made"}, "send": {"sent"}, "say": {"said"}, "take": {"took"}, "buy": {"bought"},
}

// In reports whether any of tokens is in s.
func (s Set) In(tokens []Token) bool {
	return slices.ContainsFunc(tokens, func(t Token) bool { return s[t.Word] })
}

var (
	attribute = regexp.MustCompile(`^\[[@\w.][^\]]*\]`)
	digits    = regexp.MustCompile(`\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+(?:\.\d+)?`)
	numbered  = regexp.MustCompile(`^(\d{1,4})(?:st|nd|rd|th)$`)
	address   = regexp.MustCompile(`(?i)^(?:(?:https?|file)://\S+|about:blank|\.{0,2}/(?:[^/\s]\S*)?|#/\S*|` +
		`(?:localhost|\d+(?:\.\d+){3}|www(?:\.[\w-]+){2,}|(?:[\w-]+\.)+(?:com|org|net|io|dev|app|ai|co|edu|gov|test|local|example|de|fr|uk|in))(?::\d+)?(?:[/?#]\S*)?)$`)

	cardinals = strings.Fields(`zero one two three four five six seven eight nine ten eleven twelve thirteen
		fourteen fifteen sixteen seventeen eighteen nineteen twenty`)
	tens     = strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety hundred")
	ordinals = strings.Fields("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth")
)

// Cardinal returns the whole number that word spells, in digits or letters.
func Cardinal(word string) (int, bool) {
	if n := slices.Index(cardinals, word); n >= 0 {
		return n, true
	}
	ten, unit, joined := strings.Cut(word, "-")
	if n := slices.Index(tens, ten); n >= 0 {
		if u := slices.Index(cardinals[1:10], unit); u >= 0 || !joined {
			return 10*(n+2) + u + 1, true
		}
	}
	n, err := strconv.ParseUint(word, 10, 31)
	return int(n), err == nil
}

// Ordinal returns the place that word names: 1 for "first" or "1st", and -1 for "last".
func Ordinal(word string) (int, bool) {
	if word == "last" {
		return -1, true
	}
	if m := numbered.FindStringSubmatch(word); m != nil {
		n, _ := Cardinal(m[1])
		return n, n > 0
	}
	n := slices.Index(ordinals, word) + 1
	return n, n > 0
}

// IsURL reports whether text is a URL, a bare host or a path.
func IsURL(text string) bool { return address.MatchString(text) }

// IsActionVerb reports whether word is a form of a verb that people give as an order.
func IsActionVerb(word string) bool { return gestures[word] || goals[word] }

var (
	// gestures are orders whatever follows them; goals may also open the
	// subject of a statement, as in "Search results appear".
	gestures = Verbs(`click double-click doubleclick right-click tap press hit hover fill enter type navigate
		go visit tick untick uncheck choose pick drag paste`)
	goals = Verbs(`accept activate add adjust agree answer append apply approve archive assign attach book browse buy
		cancel change checkout clear close collapse complete configure continue copy create deactivate decline decrease
		delete deselect disable discard dismiss do double download drop duplicate edit empty enable erase expand export
		filter finish focus follow give import increase input insert install invite join launch leave load log login logout
		make mark modify move open order pause pay perform place play populate post proceed provide publish purchase put
		refresh register reject reload remove rename reopen reorder repeat replace reply reset resize restore retry return
		right save scroll search select send set share sign signin signup skip slide sort specify start stop submit subscribe
		swipe switch take toggle try turn undo unselect update upload use view write zoom remember store note`)

	checkVerbs = Verbs("verify assert expect ensure validate see observe notice inspect examine")
	waitVerbs  = Verbs("wait pause sleep await")
	askVerbs   = Words("extract get read list describe summarize summarise count")

	questionWords = Words("what which who whose where why how")

	auxiliaries = Words("is are was were am has have had does do did should must shall will can could")
	predicates  = Words(`shows show displays display contains contain includes include reads says equals equal matches match
		appears appear disappears disappear exists exist remains remain stays stay becomes become opens closes loads
		lists holds changes increases decreases updates works looks renders redirects indicates reflects starts ends
		succeeds succeeded successful fails failed costs offers mentions reaches increased decreased gets goes returns belongs
		visible displayed shown present hidden enabled disabled`)
	subordinators = Words("that which who whose where when if unless until till once after before while so whether to")

	fillers = Words("given when then and but also now finally afterwards please just again")
	persons = Words("i we you they he she user users customer visitor admin shopper guest tester")

	determiners = Words("the a an this that these those my our your their its all each every some any another both")
	english     = Words("the of with from and not no there it its at for to by only than")
)
