package yamldoc

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/openqa-go/openqa/internal/core/source"
)

var (
	// linePrefix matches a line's indentation, dashes and key.
	linePrefix  = regexp.MustCompile(`^( *)((?:-(?: +|$))*)(?:([\pL\pN_<][^\s:#"']*|[\pL\pN_][\pL\pN_ -]*):(?:[ \t]+|$))?`)
	pastedSpace = regexp.MustCompile(`^([ -]*[\w-]+:)\x{a0}`) // no-break, after a key
	keyLike     = regexp.MustCompile(`^[a-z<][A-Za-z0-9_<-]*$`)
	blockHeader = regexp.MustCompile(`^(?:[&!]\S+ +)*[|>][-+0-9]*[ \t]*(?:#.*)?$`)
	quotedText  = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'`)
	tagMark     = regexp.MustCompile(`(^|[\[,]\s*)@`)
	flowText    = regexp.MustCompile(`(^\[|[^{]\{|,|: )\s*((?:[^,:\[\]{}"']*\{\{[^{}]*\}\})+[^,\[\]{}]*)`)
)

// proseKeys hold text in which a colon can only be text.
var proseKeys = []string{"name", "description", "skip", "verify", "action", "judge", "go"}

// KeyLike reports whether word is written as a key is, not as a sentence starts.
func KeyLike(word string) bool { return keyLike.MatchString(word) }

// A parent is a key whose value the current line is within.
type parent struct {
	key    string
	column int
}

// mend returns the lines of a file that is not valid YAML with the usual slips
// put right. It reports each, unless what was meant is certain.
func (d *Doc) mend(stepLists []string) []string {
	lines := slices.Clone(d.Lines())
	var parents []parent
	owner := -1 // lines indented further than this go on with a value
	for i := range lines {
		if body := strings.TrimSpace(lines[i]); body == "" {
			if owner < 0 || indentOf(lines[i]) <= owner {
				lines[i] = ""
			}
			continue
		} else if owner >= 0 && indentOf(lines[i]) > owner {
			continue
		} else if body[0] == '#' {
			lines[i] = body
			continue
		}
		line := pastedSpace.ReplaceAllString(d.mendBlanks(i+1, lines[i]), "$1 ")
		m := linePrefix.FindStringSubmatch(line)
		indent, column, key, start := len(m[1]), len(m[1])+len(m[2]), m[3], len(m[0])
		item := m[2] != ""
		parents = slices.DeleteFunc(parents, func(p parent) bool { return p.column > indent || p.column == indent && !item })
		within := ""
		if len(parents) > 0 {
			within = parents[len(parents)-1].key
		}
		step := item && slices.Contains(stepLists, within)
		if step && !KeyLike(key) {
			key, start = "", column
		}
		value := line[start:]
		owner = -1
		switch {
		case value == "" || value[0] == '#' || value[0] == '&' && !strings.Contains(strings.TrimSpace(value), " "):
			if key != "" {
				parents = append(parents, parent{key, column})
			}
		case key == "tags" || within == "tags":
			value = tagMark.ReplaceAllString(value, "$1 ")
			parents = append(parents, parent{"tags", column})
		case key == "" && !item:
		case blockHeader.MatchString(value) || opensLongQuote(value):
			if owner = column; key == "" {
				owner = indent
			}
		default:
			pos := d.At(i+1, utf8.RuneCountInString(line[:start])+1)
			value = d.mendValue(pos, line[:start], value, step && key == "" || slices.Contains(proseKeys, key), key != "")
		}
		lines[i] = line[:start] + value
	}
	return lines
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

func opensLongQuote(value string) bool {
	at := quotedText.FindStringIndex(value)
	return (value[0] == '"' || value[0] == '\'') && (at == nil || at[0] > 0)
}

// mendBlanks puts spaces for the tabs and no-break spaces that indent a line.
func (d *Doc) mendBlanks(number int, line string) string {
	lead := line[:len(line)-len(strings.TrimLeft(line, " -\t\u00a0\u3000"))]
	at := strings.IndexAny(lead, "\t\u00a0\u3000")
	if at < 0 {
		return line
	}
	mended := strings.NewReplacer("-\t", "- ", "\t", "  ", "\u00a0", " ", "\u3000", "  ").Replace(lead) + line[len(lead):]
	d.guessedIndent = true
	what := "a tab"
	if lead[at] != '\t' {
		what = "a no-break or wide space"
	}
	d.Add(source.Diagnostic{Pos: d.At(number, at+1), Syntax: true, Fix: mended,
		Message: "this line is indented with " + what + ", which YAML does not allow: use spaces"})
	return mended
}

// mendValue returns value, the rest of a line after before, as valid YAML if
// it can tell how. prose says that it is a sentence, keyed that a key leads it.
func (d *Doc) mendValue(pos source.Pos, before, value string, prose, keyed bool) string {
	report := func(message, mended string) string {
		d.Add(source.Diagnostic{Pos: pos, Message: message, Syntax: true, Fix: before + mended})
		return mended
	}
	text, _ := cutComment(value)
	switch c := value[0]; {
	case c == '"' || c == '\'':
		rest := strings.TrimSpace(value[len(quotedText.FindString(value)):])
		switch {
		case rest == "" || rest[0] == '#' || rest[0] == ':' && !prose && !keyed || strings.Trim(rest, ",]} ") == "":
		case c == '\'' && strings.HasSuffix(text, "'") && strings.Count(text, "'")%2 == 1:
			return report("an apostrophe ends text in single quotes: write it twice", quote(text[1:len(text)-1]))
		default:
			return report(opensWithQuote, quoteLine(value))
		}
	case strings.HasPrefix(value, "{{"):
		return report(opensWithPlaceholder, quoteLine(value))
	case c == '[' || c == '{':
		if prose && !strings.ContainsAny(text[len(text)-1:], "]},[{") && strings.ContainsAny(text, "]}") {
			return report(fmt.Sprintf(opensWithIndicator, c), quoteLine(value))
		}
		if mended := quoteFlowText(value); mended != value {
			return report("inside [ ] or { }, text that holds {{ must be in quotes", mended)
		}
	case strings.ContainsRune("@`%|>,", rune(c)), c == '*' && !strings.Contains(d.Text, "&"+strings.TrimRight(text[1:], ",]}")), text == "*":
		if c == '*' && KeyLike(text[1:]) {
			break // an alias with no anchor
		}
		return report(fmt.Sprintf(opensWithIndicator, c), quoteLine(value))
	case c == '&' || c == '!' || c == '*':
	case strings.Contains(text, ": ") || strings.HasSuffix(text, ":"):
		if _, err := decode(strings.TrimSpace(before + value)); err == nil {
			break // a mapping, which Sentence reads
		}
		if prose {
			return quote(text) // Prose reports a # that cut it
		}
		if keyed && !strings.ContainsAny(text[len(text)-1:], ",]}") {
			return report("YAML reads a colon and a space as the start of a mapping: put the text in quotes", quoteLine(value))
		}
	}
	return value
}

// quoteFlowText quotes each unquoted value of a [list] or {mapping} that holds
// a placeholder.
func quoteFlowText(value string) string {
	masked := quotedText.ReplaceAllStringFunc(value, func(q string) string { return strings.Repeat(`"`, len(q)) })
	masked, _ = cutComment(masked)
	for _, m := range slices.Backward(flowText.FindAllStringSubmatchIndex(masked, -1)) {
		value = value[:m[4]] + quote(strings.TrimSpace(value[m[4]:m[5]])) + value[m[5]:]
	}
	return value
}
