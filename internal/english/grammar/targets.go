package grammar

import (
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/english/wording"
)

// elementWords are the ways to name one element, the most explicit first.
const elementWords = `($the [<nth>] [<role>] [with|matching|by|at] [the] ((css [selector]|selector|locator) [:] <css>|xpath [:] <xpath>)
	| $the [<nth>] [<role>] (with|having|by) [the] ((test id|testid|test-id|data-testid) <testid>|id <id>|class <class>)
	| $the (<css> <csselement>|<xpath> <xpathelement>)
	| $the [<nth>] (element [matching] <selector>|<selector> element|<likelyselector> [<role>]|<role> <likelyselector>) [with [the] text <quotedname>]
	| $my $narrowed (<quotedname> [<role>|<quotedrole>]|<role> $called <quotedname>)
	| $the [<nth>] (<quotedname> $thing|$thing $called <quotedname>)
	| $the <quotedname> submit <role>
	| $the link to <linktext> +role=link
	| [the] (main|page|page's) (heading|headline) +css=h1
	) [$containing <heldtext>]
	| $the $narrowed (<role> $holding|($thing|anything|something) $containing) <heldtext>
	| $my $narrowed <role>
	| [the] <role> [number|#] <place>
	| $my [<nth>] <name> [?] <role> [$containing <heldtext>]
	| $the <role> ($called|for|of) <propername>
	| (button|btn) <name> +role=button
	| [the|<my>] <name>`

// countedWords are the ways to name several elements.
const countedWords = `((element|elements) [matching] <selector> | <selector> (element|elements) | <likelyselector> [<roles>]) [$containing <heldtext>]
	| $narrowed (<quotedname> <roles>|<roles> $called <quotedname>|<roles> $holding <heldtext>|<roles>)
	| <propername> <roles>`

// pronoun stands for the target of the clause before, until resolve replaces it.
const pronoun = "\x00it"

var (
	insides  = wording.Words("in inside within on from at")
	besides  = wording.Words("beside near for of by")
	beneaths = wording.Words("under")
	articles = wording.Words("the a an")
)

// target returns the element that s names, or nil. The result is shared: clone it to change it.
func (s span) target() *plan.Target {
	key := [2]int{s.from, s.to}
	t, known := s.targets[key]
	if !known {
		if t = s.readTarget(); t != nil && namesSurroundings(t) {
			t = nil
		}
		s.targets[key] = t
	}
	return t
}

func (s span) readTarget() *plan.Target {
	if s.to-s.from == 1 && s.first().Word == "it" {
		return &plan.Target{Name: pronoun, Quoted: true}
	}
	if slices.ContainsFunc(s.words(), endsTarget) {
		return nil
	}
	whole := s.element(tables().element)
	if whole != nil && (whole.Name == "" || whole.Quoted) {
		return whole
	}
	for at := s.from + 1; at < s.to-1; at++ {
		if t := s.splitAt(at); t != nil {
			return t
		}
	}
	return whole
}

// relatives are the words of a sentence that a target may hold: `the row that has "Fern"`.
var relatives = wording.Words("that which whose has shows contains it its highest lowest largest smallest biggest most least latest newest oldest")

// endsTarget reports whether t can be no part of a target, which spares trying the patterns.
func endsTarget(t wording.Token) bool {
	return sentenceWords[t.Word] && !relatives[t.Word] && !t.IsCapitalized()
}

// splitAt reads s as an element, the preposition at at, and a second element.
func (s span) splitAt(at int) *plan.Target {
	word, rest := s.tokens[at].Word, span{s.parser, at + 1, s.to}
	nextTo := word == "next" && rest.first().Word == "to"
	if nextTo || word == "inside" && rest.first().Word == "of" {
		rest.from++
	}
	if rest.from >= rest.to || !nextTo && !insides[word] && !besides[word] && !beneaths[word] {
		return nil
	}
	t := span{s.parser, s.from, at}.element(tables().element)
	if t == nil {
		return nil
	}
	// "Sign in form" and "Terms of Use" are names.
	marked := articles[rest.first().Word] || rest.first().IsQuoted() || rest.first().HasPlaceholder() || singularRoles[rest.first().Word] == "row"
	if isDescription(t) && !marked && (!rest.first().IsCapitalized() || word == "of" || word == "by") {
		return nil
	}
	other := rest.target()
	switch {
	case other == nil:
		return nil
	case beneaths[word]:
		return within(t, rest.section())
	case insides[word]:
		return within(t, rest.scope())
	case slices.Contains(containerRoles, other.Role) && (word == "of" || word == "for"):
		return inScope(t, other)
	case (word == "for" || word == "of") && isUnnamed(t) && slices.Contains(selfNamed, t.Role):
		return nil // `a menu item for "Pots"` may be called so, or stand beside it
	case isDescription(other) && !rest.first().IsCapitalized(), word == "by":
		return nil
	case t.Role == roleColumn && other.Role == "":
		t.In = &plan.Target{Role: "row", Name: other.Name, Quoted: other.Quoted}
	default:
		t.Near = other
	}
	return t
}

// element returns a new target for the one element that s names by words.
func (s span) element(words pattern) (t *plan.Target) {
	if s.to-s.from > longestElement {
		return nil
	}
	s.matches(words, parts{}, func(m parts) bool {
		if m.element != (plan.Target{Role: roleAny}) && m.element != (plan.Target{Role: roleText}) {
			t = &m.element
		}
		return t != nil
	})
	return t
}

// scope returns the element that s names, if it can be one that holds others.
func (s span) scope() *plan.Target {
	t := s.target()
	switch {
	case t == nil, slices.Contains([]string{"button", "link", "tab", "checkbox"}, t.Role) && (t.Name == "" || !t.Quoted):
		return nil
	case isDescription(t) && (s.first().Word != "the" || !canBeRead(t)):
		return nil // "in red", "in the correct order"
	}
	return t
}

// section returns the part of the page that `under "Billing"` names.
func (s span) section() *plan.Target {
	t := s.target().Clone()
	switch {
	case t == nil, isDescription(t) && !s.last().IsCapitalized():
		return nil
	case t.Name != "" && (t.Role == "" || t.Role == "heading" || t.Role == roleHeader):
		t.Role = plan.RoleSection
	case !slices.Contains(containerRoles, t.Role) || t.Name == "":
		return nil
	}
	return t
}

// within is inScope for a scope that the step names: nil means that it could not be read.
func within(t, scope *plan.Target) *plan.Target {
	if scope == nil {
		return nil
	}
	return inScope(t, scope)
}

// inScope returns a copy of t that lies in scope, or t itself for the whole page.
func inScope(t, scope *plan.Target) *plan.Target {
	if scope == nil {
		return t
	}
	t = t.Clone()
	outer := t
	for outer.In != nil {
		outer = outer.In
	}
	outer.In = scope
	return t
}

// isDescription reports whether t is just some unquoted words, with no role.
func isDescription(t *plan.Target) bool {
	return t.Name != "" && !t.Quoted && (t.Role == "" || t.Role == roleAny || t.Role == roleText || t.Role == roleItem)
}

// isUnnamed reports whether t is only a role.
func isUnnamed(t *plan.Target) bool { return *t == plan.Target{Role: t.Role} }

// surroundings are what a test runs in. Unquoted, they name no element.
var surroundings = wording.Words(`browser window viewport clock timezone locale geolocation cookie cookies localstorage
	sessionstorage clipboard network`)

// namesSurroundings reports whether t is something like "the clock" or "the next browser tab".
func namesSurroundings(t *plan.Target) bool {
	words := strings.Fields(t.Name)
	if t.Quoted || len(words) == 0 {
		return false
	}
	if t.Role == "tab" {
		return slices.Contains(words, "browser") || slices.Contains([]string{"next", "previous", "new", "opened"}, words[len(words)-1])
	}
	return t.Role == "" && (surroundings[words[len(words)-1]] || words[0] == "browser" || words[0] == "viewport")
}

// abstract words make a subject something other than an element with a text.
var abstract = wording.Words(`color colour background font size width height length order position style class attribute
	url title cookie cookies storage response request api database console clipboard email mail file download log logs
	page screen tab window browser user i we they there corner top bottom left right middle center centre side
	number format language theme mode focus placeholder value system app application site html source`)

var unseen = wording.Words("response request api http database console")

// canBeRead reports whether t may be taken for an element whose text a check reads.
func canBeRead(t *plan.Target) bool {
	if !isDescription(t) {
		return true
	}
	words := strings.Fields(strings.ToLower(t.Name))
	head := words[len(words)-1]
	if before, _, ok := strings.Cut(strings.Join(words, " "), " of "); ok {
		head = before[strings.LastIndex(before, " ")+1:]
	}
	if len(words) == 2 && (head == "number" || head == "title") {
		head = strings.TrimPrefix(words[0], "order") // "the order number" is shown; "the page title" may not be
	}
	return !abstract[head] && !unseen[words[0]]
}
