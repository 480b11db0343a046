package yamldoc

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/openqa-go/openqa/internal/core/source"
)

const (
	opensWithQuote       = "this text opens with a quote, so YAML ends it at the closing one: put all of it in quotes"
	opensWithPlaceholder = "YAML reads an unquoted {{ as the start of a mapping: put the text in quotes"
	opensWithIndicator   = "YAML gives a leading %c a meaning of its own: put the text in quotes"
)

// String returns the scalar n as it is spelled: 01234, 10.50, no and null are
// those texts.
func (d *Doc) String(n *yaml.Node, what string) string {
	if n == nil {
		return ""
	}
	if !Is(n, yaml.ScalarNode) {
		d.Mismatch(n, what, "text")
		return ""
	}
	n = Resolve(n)
	lostToTag := n.Style&yaml.TaggedStyle != 0 && n.Tag != "!!str"
	if lostToTag || n.Anchor != "" && n.Value == "" && n.Style == 0 {
		if _, from := d.Split(d.Pos(n)); from != "" {
			d.needsQuotes(d.Pos(n), fmt.Sprintf(opensWithIndicator, from[0]))
		}
	}
	return n.Value
}

// Value returns the scalar n as parse reads it. what names n in messages, and
// an error of parse says what the text must be.
func Value[T any](d *Doc, n *yaml.Node, what string, parse func(string) (T, error)) (value T) {
	if Absent(n) {
		return value
	}
	value, err := parse(Resolve(n).Value)
	if err != nil {
		d.Mismatch(n, what, err.Error())
	} else if !Is(n, yaml.ScalarNode) {
		d.Mismatch(n, what, "text")
	}
	return value
}

// Strings returns the scalars of the list n, or n alone.
func (d *Doc) Strings(n *yaml.Node, what string) []string {
	var list []string
	for _, item := range Items(n) {
		if text := strings.TrimSpace(d.String(item, "an item of "+what)); text != "" {
			list = append(list, text)
		}
	}
	return list
}

// Prose is String for text in a person's own words. It also reports words
// that YAML would silently drop or join.
func (d *Doc) Prose(n *yaml.Node, what string) string {
	text := d.String(n, what)
	if n = Resolve(n); Is(n, yaml.ScalarNode) && n.Style != yaml.DoubleQuotedStyle {
		d.checkPlain(d.Pos(n), text)
	}
	return text
}

// Sentence returns the text of a list item such as `Verify total: 5`, which
// YAML takes for a mapping. It reports false if n is more than a sentence.
func (d *Doc) Sentence(n *yaml.Node) (string, bool) {
	if n = Resolve(n); len(n.Content) != 2 {
		return "", false
	}
	key, value := n.Content[0], n.Content[1]
	_, from := d.Split(d.Pos(key))
	text, _ := cutComment(from)
	switch {
	case key.Kind != yaml.ScalarNode || value.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		return "", false
	case key.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		d.needsQuotes(d.Pos(key), opensWithQuote)
		return text, true
	case value.Kind == yaml.ScalarNode && value.Style == 0 && value.Anchor == "":
		// The value may go on over more lines, or end at a comma of a [list].
		if joined := strings.TrimSpace(key.Value + ": " + value.Value); n.Style == yaml.FlowStyle || !strings.HasSuffix(text, value.Value) {
			text = joined
		}
	case n.Style == yaml.FlowStyle || LastLine(value) != key.Line:
		return "", false
	case value.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		_, rest := d.Split(d.Pos(value))
		if rest == "" || opensLongQuote(rest) {
			return "", false
		}
		text = strings.TrimSuffix(from, rest) + quotedText.FindString(rest)
	}
	d.checkPlain(d.Pos(key), text)
	return text, true
}

// CheckCommas reports an unquoted sentence of the [list] n that a comma cut in
// two: within a quotation, or within a number.
func (d *Doc) CheckCommas(n *yaml.Node) {
	if n = Resolve(n); !Is(n, yaml.SequenceNode) || n.Style != yaml.FlowStyle {
		return
	}
	for i := 1; i < len(n.Content); i++ {
		first, next := n.Content[i-1], n.Content[i]
		if first.Style != 0 || next.Style != 0 || next.Value == "" {
			continue
		}
		if closesQuote(first.Value, next.Value) || next.Kind == yaml.ScalarNode && unicode.IsDigit(rune(next.Value[0])) && touches(first, next) {
			d.Errorf(d.Pos(first), "inside [ ] a comma ends a step: put this one in quotes, or list the steps with dashes")
		}
	}
}

// touches reports whether only a comma stands between two unquoted scalars.
func touches(first, next *yaml.Node) bool {
	return first.Line == next.Line && first.Column+utf8.RuneCountInString(first.Value)+1 == next.Column
}

// LastLine returns the line on which the last value within n starts.
func LastLine(n *yaml.Node) int {
	for len(n.Content) > 0 {
		n = n.Content[len(n.Content)-1]
	}
	if n.Style&yaml.LiteralStyle != 0 {
		return n.Line + strings.Count(strings.TrimRight(n.Value, "\n"), "\n") + 1
	}
	return n.Line
}

// BarePlaceholder reports, as an error too, whether n is an unquoted {{name}}.
func (d *Doc) BarePlaceholder(n *yaml.Node) bool {
	n = Resolve(n)
	if n.Kind != yaml.MappingNode || len(n.Content) == 0 || n.Content[0].Kind != yaml.MappingNode {
		return false
	}
	before, from := d.Split(d.Pos(n))
	end := strings.Index(from, "}}")
	if !strings.HasPrefix(from, "{{") || end < 0 {
		return false
	}
	d.Add(source.Diagnostic{Pos: d.Pos(n), Message: opensWithPlaceholder, Fix: before + quote(from[:end+2]) + from[end+2:]})
	return true
}

// needsQuotes reports the text from pos to the end of its line.
func (d *Doc) needsQuotes(pos source.Pos, message string) {
	before, from := d.Split(pos)
	d.Add(source.Diagnostic{Pos: pos, Message: message, Fix: before + quoteLine(from)})
}

// checkPlain follows text through the source from pos, if it is unquoted
// there. It reports a list item that was folded into it, and a # that cut it.
func (d *Doc) checkPlain(pos source.Pos, text string) {
	if !d.hasComments && !strings.Contains(text, " - ") {
		return
	}
	before, rest := d.Split(pos)
	if strings.HasPrefix(rest, "&") {
		_, rest, _ = strings.Cut(rest, " ")
	}
	line := pos.Line
	for word := range strings.FieldsSeq(text) {
		for rest = strings.TrimLeftFunc(rest, unicode.IsSpace); rest == "" && line < len(d.Lines()); {
			line++
			rest = strings.TrimLeftFunc(d.Line(line), unicode.IsSpace)
			if word == "-" && strings.HasPrefix(rest, "-") {
				d.Errorf(d.Find(d.At(line, 1), "-"), "this item is indented further than the one above, so YAML joins them into one: line up the dashes")
			}
		}
		var plain bool
		if rest, plain = strings.CutPrefix(rest, word); !plain {
			return
		}
	}
	comment := strings.TrimLeft(rest, " \t")
	if !cutsText(text, comment) {
		return
	}
	whole := d.Line(line)
	problem := source.Diagnostic{
		Pos:     d.At(line, utf8.RuneCountInString(whole[:len(whole)-len(comment)])+1),
		Message: "YAML reads this # as the start of a comment and drops the rest: put the text in quotes (a real comment has a space after its #)",
	}
	if line == pos.Line {
		problem.Fix = strings.TrimRight(before, " ") + " " + quoteLine(strings.TrimSpace(whole[len(before):]))
	}
	d.Add(problem)
}

// cutsText reports whether what YAML takes for a comment is the rest of text.
func cutsText(text, comment string) bool {
	after, ok := strings.CutPrefix(comment, "#")
	return ok && (after != "" && after[0] != ' ' && after[0] != '\t' || closesQuote(text, after))
}

// closesQuote reports whether after ends a quotation that text leaves open.
func closesQuote(text, after string) bool {
	var closer rune
	runes := []rune(text)
	inWord := func(i int) bool {
		return i >= 0 && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	for i, r := range runes {
		apostrophe := r == '\'' || r == '’'
		switch {
		case closer == 0 && (!apostrophe || !inWord(i-1)):
			closer = closers[r]
		case r == closer && (!apostrophe || !inWord(i+1)):
			closer = 0
		}
	}
	return closer != 0 && strings.ContainsRune(after, closer)
}

var closers = map[rune]rune{'"': '"', '\'': '\'', '`': '`', '“': '”', '‘': '’', '«': '»', '「': '」'}

// cutComment splits unquoted text where YAML starts a comment.
func cutComment(line string) (text, comment string) {
	for i := 1; i < len(line); i++ {
		if line[i] == '#' && (line[i-1] == ' ' || line[i-1] == '\t') {
			return strings.TrimRight(line[:i], " \t"), line[i:]
		}
	}
	return strings.TrimRight(line, " \t"), ""
}

func quote(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

// quoteLine quotes the rest of a line, up to a comment that was meant as one.
func quoteLine(line string) string {
	for end := 0; ; end++ {
		_, comment := cutComment(line[end:])
		end = len(line) - len(comment)
		text := strings.TrimRight(line[:end], " \t")
		if comment == "" {
			return quote(text)
		}
		if !cutsText(text, comment) {
			return quote(text) + " " + comment
		}
	}
}

// Cell is Prose for the value of p, which a person means as data. It also
// reports a value that a comma cut short, as in {price: 1,299}.
func (d *Doc) Cell(p Pair) string {
	if Absent(p.Value) && p.Value.Value == "" && p.Key.Style == 0 {
		before, from := d.Split(d.Pos(p.Key))
		after := strings.TrimSpace(strings.TrimPrefix(from, p.Name))
		if strings.HasSuffix(strings.TrimSpace(before), ",") && !strings.HasPrefix(after, ":") {
			d.Errorf(d.Pos(p.Key), "inside { } a comma ends a value, so %q became a key: put the whole value in quotes", p.Name)
		}
	}
	return d.Prose(p.Value, p.Name)
}
