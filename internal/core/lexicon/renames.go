package lexicon

import (
	"slices"
	"strings"
)

// IsGeneric reports whether a term only spells out what a control did anyway,
// so that its name may gain or lose it: the "message" of "Send message".
func IsGeneric(term string) bool { return generics[term] }

// IsState reports whether a term says how something went, or that it cannot be done.
func IsState(term string) bool { return states[term] || failures[term] }

// Links reports whether a word leads from a verb to where, how or for whom it is done.
func Links(word string) bool { return prepositions[word] }

// SamePlace reports whether two names, as Terms, are both what sites call one
// kind of page: "Journal" and "Stories".
func SamePlace(a, b []string) bool {
	return slices.ContainsFunc(places, func(place Set) bool {
		names := func(terms []string) bool {
			return len(terms) > 0 && !slices.ContainsFunc(terms, func(term string) bool { return !place[term] })
		}
		return names(a) && names(b)
	})
}

// IsKnown reports whether a term is in any of the lists of interface words.
func IsKnown(term string) bool {
	listed := synonyms[term] != "" || families[term] != "" || qualifiers[term] || openers[term] || generics[term]
	return listed || slices.ContainsFunc(places, func(place Set) bool { return place[term] })
}

var generics = Words(`account profile settings details info form message comment note entry record task todo file document photo
	page results filter filters selection cart order request application feedback newsletter conditions address link code
	product products site website center centre section securely online today with`)

var states = Words(`error errors failure unavailable disabled expired pending denied blocked locked invalid loading sold soon
	missing unknown offline`)

var prepositions = Words("to for with via from by at into and or")

var places = func() (sets []Set) {
	for line := range strings.Lines(`blog journal stories news articles posts updates insights magazine newsroom press latest
		docs documentation guide guides manual handbook reference
		help faq faqs questions customer service care center centre desk get
		about company story who we are
		contact get in touch talk reach
		pricing prices plans rates
		shop store products catalog browse
		careers jobs work with join team hiring
		account profile settings
		home dashboard overview
		orders order purchases purchase history
		deals offers sale specials promotions
		terms conditions service use legal
		privacy policy notice statement
		forum forums community discussions
		locations stores store locator finder search
		reports analytics statistics stats insights
		inbox messages mail
		users members people team
		wishlist wish list favorite saved`) {
		sets = append(sets, Words(line))
	}
	return sets
}()
