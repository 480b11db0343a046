package grammar

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/english/wording"
)

// A pattern matches tokens from at up to end at most, and calls next for each
// way that it can, until next accepts one. Patterns are written like this:
//
//	word        that word, in any case
//	click~      any form of the verb
//	show!       any form but "showing", which describes and states nothing
//	(a|b c)     one of these
//	[a|b c]     one of these, or nothing
//	$name       a phrase from the table in phrases.go
//	<name>      a slot from the table in slots.go, which reads a run of tokens
//	+not        a mark, which consumes nothing; see parts.mark
type pattern func(p *parser, at, end int, m parts, next continuation) bool

type continuation func(at int, m parts) bool

// parts is what the slots and marks of a pattern have gathered so far.
type parts struct {
	plan.Op
	ruleParts
	scope   *plan.Target // where a text is looked for
	element plan.Target  // the element that a pattern of targets.go describes
	bare    bool         // Value was not quoted, and may only describe a value
	either  bool         // "or" joined Values
	times   int

	mayAct     bool // the lead-in is also an order: "check", "confirm"
	hasPurpose bool // "to ..." followed, which may be all that tells the target
	mayBeText  bool // the pattern in Value may be meant letter for letter
}

// mark applies "+key" or "+key=value".
func (m *parts) mark(key, value string) {
	switch key {
	case "not":
		m.Not = !m.Not
	case "waits":
		m.Waits = true
	case "optional":
		m.Optional = true
	case "kind":
		m.Kind = plan.Kind(value)
	case "match":
		m.Match = plan.Match(value)
	case "name":
		m.Name = value
	case "value":
		m.Value = value
	case "hold":
		m.Values = append(slices.Clip(m.Values), value)
	case "role":
		m.element.Role = strings.ReplaceAll(value, "_", " ")
	case "css":
		m.element.CSS = value
	case "state":
		m.element.State = strings.ReplaceAll(value, "_", " ")
	case "mayact":
		m.mayAct = value != "no"
	case "twice":
		m.times = 2
	default:
		if !m.markRule(key, value) {
			panic("grammar: unknown mark +" + key)
		}
	}
}

var spaced = strings.NewReplacer("(", " ( ", ")", " ) ", "[", " [ ", "]", " ] ", "|", " | ")

// A node is a compiled piece of a pattern.
type node struct {
	match pattern

	// possible reports whether the step has the words that match needs, in any
	// order. It rules out most of the tables at a glance.
	possible func(*parser) bool
}

func always(*parser) bool { return true }

// A compiler turns the notation into nodes. It panics on a malformed source,
// which is a fault in this package's tables.
type compiler struct {
	slots   map[string]slot
	phrases map[string]node // those compiled so far
	items   []string        // what is left of the source
}

func (c compiler) compile(source string) node {
	c.items = strings.Fields(spaced.Replace(source) + " )")
	compiled := c.choice(")")
	if len(c.items) > 0 {
		panic(fmt.Sprintf("grammar: unbalanced pattern %q", source))
	}
	return compiled
}

// choice compiles alternatives up to closer.
func (c *compiler) choice(closer string) node {
	var options, sequence []node
	for {
		item := c.items[0]
		c.items = c.items[1:]
		if item != "|" && item != closer {
			sequence = append(sequence, c.item(item))
			continue
		}
		options, sequence = append(options, inOrder(sequence)), nil
		if item == closer {
			return anyOf(options...)
		}
	}
}

func (c *compiler) item(item string) node {
	switch {
	case item == "(":
		return c.choice(")")
	case item == "[":
		return anyOf(c.choice("]"), inOrder(nil))
	case item[0] == '$':
		return c.phrase(item[1:])
	case item[0] == '<':
		return c.slot(strings.Trim(item, "<>"))
	case item[0] == '+':
		key, value, _ := strings.Cut(item[1:], "=")
		new(parts).mark(key, value)
		return node{func(_ *parser, at, _ int, m parts, next continuation) bool {
			m.mark(key, value)
			return next(at, m)
		}, always}
	case strings.HasSuffix(item, "~"), strings.HasSuffix(item, "!"):
		forms := wording.Verbs(item[:len(item)-1])
		if strings.HasSuffix(item, "!") {
			maps.DeleteFunc(forms, func(form string, _ bool) bool { return strings.HasSuffix(form, "ing") })
		}
		return node{func(p *parser, at, end int, m parts, next continuation) bool {
			return at < end && forms[p.tokens[at].Word] && next(at+1, m)
		}, func(p *parser) bool { return forms.In(p.tokens) }}
	}
	return node{func(p *parser, at, end int, m parts, next continuation) bool {
		return at < end && p.tokens[at].Word == item && next(at+1, m)
	}, func(p *parser) bool { return p.vocabulary[item] }}
}

func (c *compiler) phrase(name string) node {
	if _, done := c.phrases[name]; !done {
		source := cmp.Or(phrases[name], rulePhrases[name])
		if source == "" {
			panic("grammar: unknown phrase $" + name)
		}
		c.phrases[name] = c.compile(source)
	}
	return c.phrases[name]
}

// slot offers the slot called name ever longer runs of tokens.
func (c *compiler) slot(name string) node {
	s, ok := c.slots[name]
	if !ok {
		panic("grammar: unknown slot <" + name + ">")
	}
	return node{func(p *parser, at, end int, m parts, next continuation) bool {
		for to := at + 1; to <= min(end, at+s.longest) && p.spend(); to++ {
			if filled, ok := s.read(span{p, at, to}, m); ok && next(to, filled) {
				return true
			}
		}
		return false
	}, always}
}

func nothing(_ *parser, at, _ int, m parts, next continuation) bool { return next(at, m) }

func anyOf(options ...node) node {
	if len(options) == 1 {
		return options[0]
	}
	return node{func(p *parser, at, end int, m parts, next continuation) bool {
		for _, option := range options {
			if option.match(p, at, end, m, next) {
				return true
			}
		}
		return false
	}, func(p *parser) bool {
		return slices.ContainsFunc(options, func(option node) bool { return option.possible(p) })
	}}
}

func inOrder(sequence []node) node {
	switch len(sequence) {
	case 0:
		return node{nothing, always}
	case 1:
		return sequence[0]
	}
	first, rest := sequence[0], inOrder(sequence[1:])
	return node{func(p *parser, at, end int, m parts, next continuation) bool {
		return first.match(p, at, end, m, func(at int, m parts) bool { return rest.match(p, at, end, m, next) })
	}, func(p *parser) bool { return first.possible(p) && rest.possible(p) }}
}

// A span is a run of a step's tokens.
type span struct {
	*parser
	from, to int
}

func (s span) words() []wording.Token { return s.tokens[s.from:s.to] }

func (s span) first() wording.Token { return s.tokens[s.from] }

func (s span) last() wording.Token { return s.tokens[s.to-1] }

// wordBefore returns the word that s follows, or "".
func (s span) wordBefore() string {
	if s.from == 0 {
		return ""
	}
	return s.tokens[s.from-1].Word
}

// source returns the span as it was written.
func (s span) source() string { return s.text[s.first().Start:s.last().End] }

// matches reports whether pat takes the whole span in a way that accept agrees to.
func (s span) matches(pat pattern, m parts, accept func(parts) bool) bool {
	return pat(s.parser, s.from, s.to, m, func(at int, m parts) bool { return at == s.to && accept(m) })
}
