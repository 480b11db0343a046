package selection

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A tagExpr reports whether a test with these tags is wanted.
type tagExpr func(tags []string) bool

var tagToken = regexp.MustCompile(`&&?|\|\|?|[(),!~]|[^\s&|(),!~]+`)

// parseTags reads a list of terms, each made of tags, "and", "or", "not" and
// brackets. A test must satisfy one of the terms, and all those that are
// negations: "smoke, cart, !slow" is "(smoke or cart) and not slow".
func parseTags(text string) (tagExpr, error) {
	p := tagParser{tagToken.FindAllString(text, -1)}
	var wanted, required []tagExpr
	for len(p.tokens) > 0 {
		if p.accept(",") {
			continue
		}
		before := p.tokens
		term, err := p.or()
		if err != nil {
			return nil, err
		}
		if isNegation(before[:len(before)-len(p.tokens)]) {
			required = append(required, term)
		} else {
			wanted = append(wanted, term)
		}
	}
	return func(tags []string) bool {
		return (wanted == nil || slices.ContainsFunc(wanted, func(e tagExpr) bool { return e(tags) })) &&
			!slices.ContainsFunc(required, func(e tagExpr) bool { return !e(tags) })
	}, nil
}

var (
	notWords = []string{"not", "!", "~"}
	andWords = []string{"and", "&", "&&"}
	orWords  = []string{"or", "|", "||"}
)

// isNegation reports whether term is a "not" and its operand alone.
func isNegation(term []string) bool {
	p := tagParser{term}
	if !p.accept(notWords...) {
		return false
	}
	_, err := p.operand()
	return err == nil && len(p.tokens) == 0
}

type tagParser struct{ tokens []string }

func (p *tagParser) accept(words ...string) bool {
	if len(p.tokens) == 0 || !slices.Contains(words, strings.ToLower(p.tokens[0])) {
		return false
	}
	p.tokens = p.tokens[1:]
	return true
}

func (p *tagParser) or() (tagExpr, error) {
	left, err := p.and()
	if err != nil || !p.accept(orWords...) {
		return left, err
	}
	right, err := p.or()
	return func(tags []string) bool { return left(tags) || right(tags) }, err
}

func (p *tagParser) and() (tagExpr, error) {
	left, err := p.operand()
	if err != nil || !p.accept(andWords...) {
		return left, err
	}
	right, err := p.and()
	return func(tags []string) bool { return left(tags) && right(tags) }, err
}

func (p *tagParser) operand() (tagExpr, error) {
	if len(p.tokens) == 0 {
		return nil, errors.New("a tag is missing at the end")
	}
	word := p.tokens[0]
	switch {
	case p.accept(notWords...):
		inner, err := p.operand()
		return func(tags []string) bool { return !inner(tags) }, err
	case p.accept("("):
		inner, err := p.or()
		if err == nil && !p.accept(")") {
			err = errors.New(`a ")" is missing`)
		}
		return inner, err
	case p.accept(slices.Concat(andWords, orWords, []string{")", ","})...):
		return nil, fmt.Errorf("a tag is missing before %q", word)
	}
	p.tokens = p.tokens[1:]
	name := strings.TrimPrefix(word, "@")
	return func(tags []string) bool {
		return slices.ContainsFunc(tags, func(tag string) bool { return strings.EqualFold(strings.TrimPrefix(tag, "@"), name) })
	}, nil
}
