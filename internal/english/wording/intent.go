package wording

import (
	"slices"
	"strings"
)

// A role is what one clause does in its step.
type role int

const (
	unknown role = iota
	acting
	checking
	actingAndChecking
	waiting
	asking
	condition
)

type clause struct {
	tokens []Token
	role   role
}

var (
	joiners    = Words("and then but , ; . ! ?")
	conditions = Words("if unless when whenever")
	screens    = Words("screen window viewport")
	boxes      = Words("box boxes checkbox checkboxes radio option off out")
	inquiries  = Words("that if whether for")
	purposes   = Verbs("verify check confirm ensure assert validate")
)

// clauses divides a step and says what each part does. A part with no verb
// of its own belongs to its neighbour: `"A" and "B" are shown` is one clause.
func clauses(tokens []Token) []clause {
	var found []clause
	start := 0 // of the tokens that no clause holds yet
	for _, part := range split(tokens) {
		r := roleOf(tokens[part[0]:part[1]], len(found) == 0)
		if r == acting && len(found) > 0 && found[len(found)-1].role == checking && !isOrder(tokens, part[0]) {
			r = unknown
		}
		switch {
		case r != unknown:
			found = append(found, clause{tokens[start:part[1]], r})
		case len(found) > 0:
			last := &found[len(found)-1]
			last.tokens = tokens[start-len(last.tokens) : part[1]]
		default:
			continue
		}
		start = part[1]
	}
	if len(found) == 0 {
		return []clause{{tokens, roleOfFragment(tokens)}}
	}
	return found
}

// isOrder reports whether the part at start, which follows a check, is a new
// order and not the end of a list: "The menu offers copy, paste and delete".
func isOrder(tokens []Token, start int) bool {
	before, verb := wordAt(tokens, start-1), wordAt(tokens, start)
	if before != "and" && before != "," || fillers[verb] || persons[verb] {
		return true
	}
	if start+1 == len(tokens) || tokens[start+1].IsPunct() || joiners[wordAt(tokens, start+1)] {
		return false
	}
	object := tokens[start+1]
	return gestures[verb] || determiners[object.Word] || object.IsQuoted() || object.Word == "it" || object.Word == "them"
}

// split returns the bounds of the parts between joining words. A check may
// also hang on an action: "... to verify that", "... until".
func split(tokens []Token) [][2]int {
	var parts [][2]int
	start := 0
	for i, t := range tokens {
		verifies := t.Word == "to" && (purposes[wordAt(tokens, i+1)] && hasPredicate(tokens[i+2:]) ||
			slices.Contains([]string{"verify", "assert"}, wordAt(tokens, i+1)) || wordAt(tokens, i+2) == "sure")
		denies := t.Word == "not" && wordAt(tokens, i-1) == "but"
		if joiners[t.Word] || verifies || denies {
			parts = append(parts, [2]int{start, i})
			start = i + 1
			if denies {
				start = i
			}
		}
	}
	return append(parts, [2]int{start, len(tokens)})
}

func wordAt(tokens []Token, i int) string {
	if i < 0 || i >= len(tokens) {
		return ""
	}
	return tokens[i].Word
}

func roleOf(tokens []Token, first bool) role {
	for len(tokens) > 0 && (tokens[0].IsPunct() || fillers[tokens[0].Word] || strings.HasPrefix(tokens[0].Word, "optional") ||
		asides[tokens[0].Word] && determiners[wordAt(tokens, 1)]) {
		tokens = tokens[1:]
	}
	if len(tokens) == 0 {
		return unknown
	}
	if conditions[tokens[0].Word] {
		return roleOfCondition(tokens)
	}
	person := 0
	if determiners[tokens[0].Word] {
		person = 1
	}
	if persons[wordAt(tokens, person)] && len(tokens) > person+1 {
		if r, ok := roleOfPerson(tokens[person+1:]); ok {
			return r
		}
	}
	// In `Click Save and Close`, the second capital continues a name.
	if !first && len(tokens) == 1 && tokens[0].IsCapitalized() {
		return unknown
	}
	if r, ok := roleOfLabel(tokens); ok {
		return r
	}
	return roleOfOrder(tokens, first)
}

var (
	// Both kinds of word open a label as readily as an order, but no order
	// puts a thing's detail straight after one of the first kind.
	things      = Words("order checkout purchase login logout signin signup")
	thingsOrNot = Words("search filter sort upload download export import post reply update store book return zoom")
	details     = Words(`total subtotal count status state number id date time summary confirmation result results message
		error success failure complete amount price size progress level history details page form button link`)
)

// roleOfLabel reads a clause with no verb whose first word only looks like
// one: "Order total: $5". Where it may be either, the role is unknown.
func roleOfLabel(tokens []Token) (role, bool) {
	word, next := tokens[0].Word, wordAt(tokens, 1)
	if !goals[word] || hasPredicate(tokens[1:]) {
		return unknown, false
	}
	outcome := strings.HasSuffix(next, "ed") && len(next) > 4 && (len(tokens) == 2 || wordAt(tokens, 2) == ":")
	labelled := next != "" && wordAt(tokens, 2) == ":" && !adverbials[next] && next != "to"
	singular, plural := strings.CutSuffix(word, "s")
	switch {
	case things[word] && (details[next] || outcome), (things[word] || thingsOrNot[word]) && next == "not",
		plural && (things[singular] || thingsOrNot[singular]) && next == ":":
		return checking, true
	case things[word] && labelled, thingsOrNot[word] && (outcome || details[next] && (labelled || len(tokens) == 2)),
		strings.HasSuffix(word, "ed") && word != "proceed" && (labelled || next == ":"):
		return unknown, true
	}
	return unknown, false
}

// roleOfCondition also reads a condition that no comma ends: "If it shows close it".
func roleOfCondition(tokens []Token) role {
	if slices.ContainsFunc(tokens, func(t Token) bool { return t.Word == "verify" || t.Word == "should" }) {
		return checking
	}
	return condition
}

// roleOfPerson reads what follows "I" or "the user".
func roleOfPerson(rest []Token) (role, bool) {
	verb := rest[0].Word
	switch {
	case (verb == "have" || verb == "has" || verb == "will") && IsActionVerb(wordAt(rest, 1)):
		return acting, true
	case (verb == "have" || verb == "has") && screens[wordAt(rest, 2)] && wordAt(rest, 1) == "a":
		return acting, true // "I have a screen that is 900 by 700 pixels"
	case auxiliaries[verb]:
		able := slices.IndexFunc(rest, func(t Token) bool { return t.Word == "can" || t.Word == "to" })
		if able >= 0 && able < 4 && IsActionVerb(wordAt(rest, able+1)) && wordAt(rest, able+1) != "view" {
			return actingAndChecking, true
		}
		return checking, true
	case verb == "get" || verb == "gets":
		return checking, true
	}
	r := roleOfOrder(rest, true)
	return r, r != unknown
}

// roleOfOrder reads a clause by its first word.
func roleOfOrder(tokens []Token, first bool) role {
	verb, rest := tokens[0].Word, tokens[1:]
	switch {
	case checkVerbs[verb], verb == "should", verb == "shows", verb == "displays", verb == "contains",
		verb == "look" && wordAt(rest, 0) == "for", strings.HasPrefix(verb, "make") && wordAt(rest, 0) == "sure":
		return checking
	case waitVerbs[verb] && (!goals[verb] || !determiners[wordAt(rest, 0)]):
		return waiting
	case verb == "check" || verb == "checks" || verb == "checked":
		if r := roleOfCheck(rest); r != unknown || first {
			return r
		}
		if wordAt(rest, 0) == "it" {
			return acting
		}
		return checking // what an action led to: "Add a fern and check the basket"
	case verb == "confirm" || verb == "confirms":
		if inquiries[wordAt(rest, 0)] || hasPredicate(rest) {
			return checking
		}
		return acting
	case first && questionWords[verb], first && askVerbs[verb] && determiners[wordAt(rest, 0)] && !hasPredicate(rest):
		return asking
	case (verb == "show" || verb == "hide" || verb == "get") && !hasPredicate(rest):
		return acting
	case verb == "do" && wordAt(rest, 0) == "not":
		return roleOfOrder(append(rest[1:len(rest):len(rest)], Token{}), first)
	case auxiliaries[verb] && (verb != "do" || !determiners[wordAt(rest, 0)]):
		return checking
	case IsActionVerb(verb):
		return roleOfAction(verb, rest, first)
	case hasPredicate(tokens), verb == "not", verb == "no":
		return checking
	case first && determiners[verb] && gestures[wordAt(rest, 1)] && strings.HasSuffix(rest[1].Word, "s"):
		return acting // "The manager clicks Save"
	case first && determiners[verb] && verb != "a" && verb != "an":
		return checking
	case first && determiners[wordAt(rest, 0)] && !adverbials[verb] && !determiners[verb] && wordAt(rest, 0) != "a":
		return acting // an order with a rare verb: "Water the fern"
	}
	return unknown
}

// asides open a statement, and would pass for a rare verb: "Overall the order costs $5".
var asides = Words(`altogether overall together currently initially eventually immediately instead meanwhile still
	here there today soon later afterward otherwise however therefore thus so yet lastly`)

var adverbials = Words("in on at inside within under for from with after before as by only near once")

// roleOfAction tells an order from a statement that opens with a verb's look-alike.
func roleOfAction(verb string, rest []Token, first bool) role {
	if !hasPredicate(rest) {
		if !first && len(rest) == 0 && strings.HasSuffix(verb, "ed") {
			return unknown // "... is visible and selected"
		}
		if strings.HasSuffix(wordAt(rest, 0), "ed") && wordAt(rest, 1) == "successfully" {
			return checking // "Order placed successfully"
		}
		return acting
	}
	object := determiners[wordAt(rest, 0)] || rest[0].IsQuoted()
	switch {
	case strings.HasSuffix(verb, "ing") && (object || gestures[verb]):
		return actingAndChecking // "Clicking Save shows a toast"
	case auxiliaries.In(mainPart(rest)):
		if object {
			return actingAndChecking
		}
		return checking
	case gestures[verb] || object || predicates[rest[0].Word] && !strings.HasSuffix(rest[0].Word, "s") && rest[0].Word != "succeeded" && rest[0].Word != "failed":
		return acting // "Click show more", "Enable hidden files"
	}
	return checking
}

// roleOfCheck reads what follows the word "check".
func roleOfCheck(rest []Token) role {
	switch {
	case inquiries[wordAt(rest, 0)], hasPredicate(rest):
		return checking
	case boxes.In(rest), len(rest) == 1 && rest[0].IsQuoted():
		return acting
	case slices.ContainsFunc(rest, func(t Token) bool { return t.Word == "of" || digits.MatchString(t.Word) }):
		return checking
	}
	return unknown
}

// roleOfFragment reads a step with no known verb. In English that describes
// what should be there: "3 items in the basket".
func roleOfFragment(tokens []Token) role {
	if len(tokens) == 0 || strings.HasPrefix(tokens[0].Word, "check") {
		return unknown
	}
	first := tokens[0]
	_, counted := Cardinal(first.Word)
	if strings.HasSuffix(wordAt(tokens, 1), "ed") && english.In(tokens) || wordAt(tokens, 1) == "message" {
		return checking // "Pots sorted by price", "Error message for the email"
	}
	if first.IsQuoted() && (len(tokens) == 1 || english.In(tokens)) || counted || first.Word == "only" || (first.Word == "a" || first.Word == "an") && english.In(tokens) {
		return checking
	}
	return unknown
}

// mainPart returns tokens up to the first subordinate clause.
func mainPart(tokens []Token) []Token {
	for i, t := range tokens {
		if subordinators[t.Word] && (t.Word != "to" || IsActionVerb(wordAt(tokens, i+1)) || predicates[wordAt(tokens, i+1)] || wordAt(tokens, i+1) == "see") {
			return tokens[:i]
		}
	}
	return tokens
}

// hasPredicate reports whether tokens state something, outside of names and
// subordinate clauses.
func hasPredicate(tokens []Token) bool {
	if determiners[wordAt(tokens, 0)] && !IsActionVerb(wordAt(tokens, 1)) && auxiliaries.In(tokens) && !subordinators.In(tokens) {
		return true
	}
	main := mainPart(tokens)
	for i, t := range main {
		if (auxiliaries[t.Word] || predicates[t.Word]) && !t.IsCapitalized() && !determiners[wordAt(main, i-1)] {
			return true
		}
	}
	// "The plant that I added is listed" has its own verb after the inner one.
	return determiners[wordAt(tokens, 0)] && len(main) < len(tokens) && lastIsStatement(tokens[len(main)+1:])
}

// lastIsStatement reports whether a verb follows the one that a subordinate clause needs for itself.
func lastIsStatement(tokens []Token) bool {
	return len(tokens) > 2 && auxiliaries.In(tokens[2:]) && (persons[tokens[0].Word] || auxiliaries[tokens[0].Word])
}
