package grammar

import (
	"regexp"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/textmatch"
	"github.com/openqa-go/openqa/internal/english/wording"
)

// Pages holds the addresses of a team's pages, by textmatch.PageName.
type Pages map[string]string

// longestPageName is in words.
const longestPageName = 6

var (
	pageWords = wording.Words("page screen")

	// These say which page is open, in words that would otherwise look for its address as a text.
	pageIsOpen = regexp.MustCompile(`(?i)^(?:then |and )?(?:(?:verify|check|ensure|assert)(?: that)? )?("[^"]+") (?:(?:is|should be) (?:shown|displayed|open|opened|loaded)|opens|loads|appears)\.?$`)
	seesPage   = regexp.MustCompile(`(?i)^(?:then |and )?(?:I|the user) (?:should )?sees? ("[^"]+")\.?$`)
)

// Spell returns text with an address in place of each page that it names, if
// the grammar then takes it as going there or as a check of being there.
// Otherwise it returns text.
func (pages Pages) Spell(text string, declared wording.Declared) string {
	if len(pages) == 0 {
		return text
	}
	spelled, addresses := pages.replace(text)
	if addresses == nil {
		return text
	}
	for _, form := range []*regexp.Regexp{pageIsOpen, seesPage} {
		if m := form.FindStringSubmatch(spelled); m != nil {
			spelled = "I should be on " + m[1]
		}
	}
	p, _ := ParseKnowing(spelled, declared, AnyPlaceholder)
	for _, address := range addresses {
		if !slices.ContainsFunc(p, func(op plan.Op) bool {
			return op.Value == address && (op.Kind == plan.Navigate || op.Kind == plan.OpenTab || op.Kind == plan.CheckURL)
		}) {
			return text
		}
	}
	return spelled
}

// replace puts a quoted address for each "the NAME page", taking the longest name.
func (pages Pages) replace(text string) (spelled string, addresses []string) {
	tokens, done := wording.Tokenize(text), 0
	for end, noun := range tokens {
		if !pageWords[noun.Word] && noun.Word != "homepage" {
			continue
		}
		for start := max(end-longestPageName, 0); start <= end; start++ {
			name := text[tokens[start].Start:noun.Start]
			if noun.Word == "homepage" {
				name += "home"
			}
			address, named := pages[textmatch.PageName(name)]
			if !named || tokens[start].Start < done || strings.Contains(name, "{{") || tokens[start].IsPunct() {
				continue
			}
			from := tokens[start].Start
			if start > 0 && tokens[start-1].Word == "the" {
				from = tokens[start-1].Start
			}
			spelled, done = spelled+text[done:from]+`"`+address+`"`, noun.End
			addresses = append(addresses, address)
			break
		}
	}
	return spelled + text[done:], addresses
}

var statesPage = regexp.MustCompile(`(?i)^(?:I am|I['’]m|(?:the )?user is|we are) (?:on|at) (?:\S+ ){1,7}(?:page|screen)\.?$`)

// StatesPage is StatesLocation for a step that may name one of a team's Pages.
func StatesPage(text string) bool { return statesPage.MatchString(text) }
