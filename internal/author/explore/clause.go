package explore

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/author/survey"
	"github.com/openqa-go/openqa/internal/core/lexicon"
	"github.com/openqa-go/openqa/internal/core/textmatch"
	"github.com/openqa-go/openqa/internal/english/wording"
)

// A clause that is no plain step may still name something that the page
// offers: its search, its login, a link or an entry of a list. The lexicon says
// which deed the clause starts with, and the page's inventory gives the steps.

// An offer turns a clause into steps, by looking at the page.
type offer func(*play, context.Context) error

// errUnclear says that the page does not offer what a clause names.
var errUnclear = errors.New("the page offers nothing of the kind")

var (
	leadIns    = lexicon.Words("i we you user the a an to for at on up see please")
	openings   = lexicon.Words("go visit click tap follow select navigate")
	titleNouns = lexicon.Words("title name heading headline")
)

// offerFor returns the offer that clause asks for, or nil.
func offerFor(clause string) offer {
	tokens := skipLeadIns(wording.Tokenize(clause), "see")
	if len(tokens) == 0 {
		return nil
	}
	var words []string
	for _, token := range tokens {
		words = append(words, token.Word)
	}
	deed, object := "", skipLeadIns(tokens[1:], "")
	if terms := lexicon.Terms(words); len(terms) == 1 && terms[0] == "login" {
		return (*play).logIn
	} else if len(terms) > 0 {
		deed = terms[0]
	}
	if len(object) == 0 {
		return nil
	}
	name := clause[object[0].Start:object[len(object)-1].End]
	if len(object) == 1 {
		name = object[0].Text
	}
	isQualified := len(object) > 1 && slices.ContainsFunc(object, wording.Token.IsQuoted)
	position, isPosition := wording.Ordinal(object[0].Word)
	switch opens := openings[words[0]] || openings[deed] || lexicon.Family(deed) == "show"; {
	case checkVerbs[words[0]] || words[0] == "check":
		if len(object) == 2 && object[0].Word == "its" && titleNouns[object[1].Word] {
			return (*play).expectTitle
		}
	case (deed == "search" || words[0] == "look" && words[1] == "for") && !isQualified:
		return func(p *play, ctx context.Context) error { return p.searchFor(ctx, name) }
	case opens && isPosition && !isQualified && !namesRole(object):
		return func(p *play, ctx context.Context) error { return p.openEntry(ctx, position) }
	case opens && !isPlain(clause):
		if last := len(object) - 1; last > 0 && object[last].Word == "page" {
			name = strings.Trim(clause[object[0].Start:object[last-1].End], `"'“”`)
		}
		return func(p *play, ctx context.Context) error { return p.openLink(ctx, name) }
	}
	return nil
}

// skipLeadIns drops the small words that tokens start with, stopping at keep.
func skipLeadIns(tokens []wording.Token, keep string) []wording.Token {
	for len(tokens) > 1 && leadIns[tokens[0].Word] && tokens[0].Word != keep {
		tokens = tokens[1:]
	}
	return tokens
}

// namesRole reports whether "the first ..." is of a kind of element, such as a
// link or a checkbox, which the grammar counts itself.
func namesRole(object []wording.Token) bool {
	return isPlain("Verify the " + object[len(object)-1].Text + " is focused")
}

func (p *play) searchFor(ctx context.Context, term string) error {
	for _, form := range p.page.Forms {
		if field, ok := form.Search(); ok {
			return p.do(ctx, sequence(p.fill(field, term), []Step{{Text: "Press Enter"}})...)
		}
	}
	return errUnclear
}

// openEntry opens the nth link of the page's first list. A negative n counts from the end.
func (p *play) openEntry(ctx context.Context, n int) error {
	var entries []survey.Link
	for _, link := range p.page.Links {
		isEntry := link.Visible && link.Name != "" && link.List != "" && p.isOwn(link.URL)
		if isEntry && (len(entries) == 0 || link.List == entries[0].List) {
			entries = append(entries, link)
		}
	}
	if n < 0 {
		n += len(entries) + 1
	}
	if n < 1 || n > len(entries) {
		return errUnclear
	}
	p.opened = entries[n-1].Name
	return p.do(ctx, p.clickLink(p.page, entries[n-1])...)
}

func (p *play) expectTitle(ctx context.Context) error {
	if p.opened == "" {
		name := heading(p.page, p.before)
		if name == "" {
			return errUnclear
		}
		p.opened = name
	}
	mentions := func(text string) bool { return textmatch.Mentions(text, p.opened) }
	if !slices.ContainsFunc(p.page.Headings, mentions) && mentions(p.page.Title) {
		return p.do(ctx, say("Verify the page title contains %s", p.text(p.opened))...)
	}
	if len(p.page.Headings) > 0 && p.page.Headings[0] == p.opened { // a list of results may have it as a lesser heading
		p.expect(incidental(p.checkAddress(p.page)))
	}
	return p.do(ctx, say("Verify the %s heading is visible", p.text(p.opened))...)
}

func (p *play) openLink(ctx context.Context, name string) error {
	i := slices.IndexFunc(p.page.Links, func(l survey.Link) bool { return l.Visible && strings.EqualFold(l.Name, name) })
	if i < 0 {
		return errUnclear
	}
	p.opened = p.page.Links[i].Name
	return p.do(ctx, p.clickLink(p.page, p.page.Links[i])...)
}

func (p *play) logIn(ctx context.Context) error {
	if !p.hasCredentials() {
		return usagef("set %s and %s", userVariable, passwordVariable)
	}
	i := slices.IndexFunc(p.page.Links, func(l survey.Link) bool { return l.Visible && loginWords.MatchString(l.Name) })
	if p.page.LoginForm() == nil && i >= 0 {
		if err := p.do(ctx, p.clickLink(p.page, p.page.Links[i])...); err != nil {
			return err
		}
	}
	at := placeOf(p.flow.Steps, p.page)
	if at == nil {
		return errUnclear
	}
	return p.do(ctx, sequence(p.fill(at.user, userMark), p.fill(at.password, passwordMark), p.submit(at.page, at.form),
		say("Verify the %s field is not visible", p.fieldName(at.password)))...)
}
