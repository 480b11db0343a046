package grammar

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/openqa-go/openqa/internal/core/lexicon"
	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/english/wording"
)

// A slot reads a run of at most longest tokens into the parts gathered so far.
type slot struct {
	longest int
	read    func(span, parts) (parts, bool)
}

const (
	longestTarget = 28
	longestList   = 40
	mostRepeats   = 100
)

// slotNamed is the table of slots, as <name> in a pattern.
func slotNamed(name string) (slot, bool) {
	s, ok := map[string]slot{
		// Targets.
		"target":      targetSlot(func(*plan.Target, span) bool { return true }),
		"spelled":     targetSlot(func(t *plan.Target, _ span) bool { return !isDescription(t) }),
		"subject":     targetSlot(func(t *plan.Target, _ span) bool { return canBeRead(t) }),
		"container":   targetSlot(func(_ *plan.Target, s span) bool { return s.scope() != nil }),
		"field":       targetSlot(isField),
		"described":   targetSlot(func(t *plan.Target, s span) bool { return isField(t, s) && !s.first().IsQuoted() }),
		"chooser":     targetSlot(isChooser),
		"tickable":    {longestTarget, readTickable},
		"destination": {longestTarget, func(s span, m parts) (parts, bool) { m.To = s.target(); return m, m.To != nil }},
		"scope":       {longestTarget, func(s span, m parts) (parts, bool) { m.scope = s.scope(); return m, m.scope != nil }},
		"section":     {longestTarget, func(s span, m parts) (parts, bool) { m.scope = s.section(); return m, m.scope != nil }},
		"counted":     {8, func(s span, m parts) (parts, bool) { m.Target = s.element(tables().counted); return m, m.Target != nil }},

		// Parts of a target.
		"role":           roleSlot(singularRoles),
		"roles":          roleSlot(pluralRoles),
		"nth":            {3, readNth},
		"place":          {1, readPlace},
		"name":           {6, readName},
		"propername":     {6, readProperName},
		"quotedname":     {1, readQuotedName},
		"heldtext":       {1, readHeldText},
		"selector":       {1, func(s span, m parts) (parts, bool) { ok := selector(&m.element, s.first().Text, true); return m, ok }},
		"likelyselector": {1, readLikelySelector},
		"css":            locatorSlot(func(t *plan.Target, text string) { t.CSS = text }),
		"xpath":          locatorSlot(func(t *plan.Target, text string) { t.XPath = text }),
		"testid":         locatorSlot(func(t *plan.Target, text string) { t.TestID = text }),
		"id":             locatorSlot(func(t *plan.Target, text string) { t.CSS = "[id=" + strconv.Quote(strings.TrimPrefix(text, "#")) + "]" }),
		"class": locatorSlot(func(t *plan.Target, text string) {
			t.CSS = "[class~=" + strconv.Quote(strings.TrimPrefix(text, ".")) + "]"
		}),

		// Values.
		"literal": valueSlot(1, span.literal),
		"value":   {5, readValue},
		"said":    {4, readSaid},
		"figure":  valueSlot(1, func(s span) (string, bool) { return s.first().Text, figure.MatchString(s.first().Word) }),
		"caption": {5, readCaption},
		"texts":   listSlot(span.shownText),
		"files":   listSlot(span.file),
		"options": {longestList, readOptions},
		"option":  {4, readOption},
		"earlier": {1, func(s span, m parts) (parts, bool) { return addText(s, m, len(m.Values)) }},
		"later":   {1, func(s span, m parts) (parts, bool) { return addText(s, m, 0) }},
		"url":     valueSlot(1, span.url),
		"address": valueSlot(1, span.address),
		"regexp":  {1, readRegexp},
		"key":     valueSlot(5, func(s span) (string, bool) { return s.key(false) }),
		"anykey":  valueSlot(5, func(s span) (string, bool) { return s.key(true) }),
		"modifier": {1, func(s span, m parts) (parts, bool) {
			m.Values = []string{modifiers[s.first().Word]}
			return m, m.Values[0] != ""
		}},
		"count":    valueSlot(1, span.count),
		"duration": valueSlot(3, span.duration),
		"pixels":   valueSlot(2, submatch(`^(\d+) ?(?:px|pixels)$`, "$1")),
		"size":     valueSlot(3, submatch(`^"?(\d+) ?(?:x|×|by) ?(\d+)"?$`, "${1}x$2")),
		"times":    {1, readTimes},
		"tabplace": {1, readTabPlace},
		"variable": {1, readVariable},
		"property": {1, func(s span, m parts) (parts, bool) {
			m.Name = s.first().Text
			return m, identifier.MatchString(m.Name) && !articles[m.Name]
		}},

		// Words that are read and left out of the Plan.
		"label":   {3, func(s span, m parts) (parts, bool) { return m, s.isName() }},
		"purpose": {7, func(s span, m parts) (parts, bool) { return m, s.isPurpose() }},
	}[name]
	return s, ok
}

func valueSlot(longest int, read func(span) (string, bool)) slot {
	return slot{longest, func(s span, m parts) (_ parts, ok bool) {
		m.Value, ok = read(s)
		return m, ok
	}}
}

// literal returns a quotation or a bare placeholder.
func (s span) literal() (string, bool) {
	t := s.first()
	return t.Text, s.to-s.from == 1 && (t.IsQuoted() || t.HasPlaceholder())
}

// shownText returns a literal that a page could show.
func (s span) shownText() (string, bool) {
	text, ok := s.literal()
	var t plan.Target
	if selector(&t, text, false) {
		// "#ferns" is a hashtag where it is seen; a denial has to cover the selector too.
		before := s.tokens[max(s.from-1, 0)].Word
		isSeen := seeVerbs[before] && text[0] == '#' && !lexicon.IsNegative(s.tokens[max(s.from-2, 0)].Word)
		ok = ok && s.first().Quote != '`' && (textVerbs[before] && t.XPath == "" && !certainCSS.MatchString(text) || isSeen && t.Name != "")
	}
	return text, ok && strings.TrimSpace(text) != ""
}

var (
	textVerbs = wording.Verbs("text message word show display say contain include read")
	seeVerbs  = wording.Verbs("see")
	fileLike  = regexp.MustCompile(`^\S*\w\.[A-Za-z]\w{0,4}$`)
)

func (s span) file() (string, bool) {
	text, quoted := s.literal()
	return text, text != "" && (quoted || fileLike.MatchString(text))
}

func readValue(s span, m parts) (_ parts, ok bool) {
	if m.Value, ok = s.literal(); ok {
		return m, true
	}
	m.Value, m.bare = s.source(), true
	return m, s.isValue()
}

// readSaid reads what a check expects. Unquoted, a lower-case word is an adjective: "the total is correct".
func readSaid(s span, m parts) (parts, bool) {
	m, ok := readValue(s, m)
	return m, ok && (!m.bare || s.first().IsCapitalized() || dataLike.MatchString(m.Value))
}

// readCaption reads the unquoted text of "I see Welcome back".
func readCaption(s span, m parts) (parts, bool) {
	m.Values, m.bare = []string{s.source()}, true
	return m, s.first().IsCapitalized() && s.isValue()
}

// listSlot reads `"a", "b" and "c"` into Values.
func listSlot(item func(span) (string, bool)) slot {
	return slot{longestList, func(s span, m parts) (parts, bool) {
		m.Values = nil
		joined, and := true, false
		for at := s.from; at < s.to; at++ {
			word := s.tokens[at].Word
			if at > s.from && (word == "," || word == "and" || word == "or" || word == "nor") {
				joined, and, m.either = true, and || word == "and", m.either || word == "or" || word == "nor"
				continue
			}
			if !joined {
				return m, false
			}
			text, ok := item(span{s.parser, at, at + 1})
			if !ok {
				return m, false
			}
			m.Values, joined = append(m.Values, text), false
		}
		return m, !joined && (!m.either || !and && m.Kind.IsCheck())
	}}
}

func readOptions(s span, m parts) (parts, bool) {
	if list, ok := listSlot(span.literal).read(s, m); ok {
		return list, true
	}
	return readOption(s, m)
}

func readOption(s span, m parts) (parts, bool) {
	said, ok := readSaid(s, parts{})
	m.Values = []string{said.Value}
	return m, ok && s.to-s.from <= 4
}

func addText(s span, m parts, at int) (parts, bool) {
	text, ok := s.shownText()
	m.Values = slices.Insert(slices.Clone(m.Values), at, text)
	return m, ok
}

var relativePage = regexp.MustCompile(`^[\w./-]+\.(?:html?|php|aspx?|jsp)(?:[?#]\S*)?$|^[a-z][\w.-]*/[\w./-]*(?:[?#]\S*)?$`)

// url returns an address, and never the name of a page.
func (s span) url() (string, bool) {
	text := s.first().Text
	if marks := placeholder.Find(text); len(marks) > 0 && marks[0].Start == 0 {
		name := strings.ToLower(marks[0].Name)
		named := slices.ContainsFunc([]string{"url", "path", "link", "address", "route", "href", "host"}, func(part string) bool {
			return strings.Contains(name, part)
		})
		return text, named || s.isAddress != nil && s.isAddress(marks[0].Name) || strings.HasPrefix(text[marks[0].End:], "/")
	}
	spaced := s.first().IsQuoted() && strings.HasPrefix(text, "/") && !strings.HasPrefix(text, "//")
	return text, spaced || wording.IsURL(text) || relativePage.MatchString(text)
}

// address returns a URL or a part of one.
func (s span) address() (string, bool) {
	text, ok := s.literal()
	return text, text != "" && (ok || wording.IsURL(text) || strings.ContainsAny(text, "=#") && !s.first().IsPunct())
}

// readRegexp reads what follows "matches". A text with nothing of a pattern in it is to be equalled.
func readRegexp(s span, m parts) (parts, bool) {
	text, ok := s.literal()
	before := s.tokens[s.from-1].Word
	said := !strings.HasPrefix(before, "match") && before != "the"
	special := strings.ContainsAny(placeholderMarks.ReplaceAllString(text, ""), `\^*+[(|`) || strings.HasSuffix(text, "$")
	if len(text) > 2 && text[0] == '/' && strings.HasSuffix(strings.TrimSuffix(text, "i"), "/") && (special || !ok) {
		if text = text[1:]; strings.HasSuffix(text, "i") {
			text = "(?i)" + strings.TrimSuffix(text, "i")
		}
		text, ok, said = strings.TrimSuffix(text, "/"), true, true
	}
	m.Value = text
	if !said && !special {
		return m, ok || wording.IsURL(text)
	}
	m.Match = plan.Regexp
	_, err := regexp.Compile(placeholderMarks.ReplaceAllString(text, "x"))
	return m, ok && err == nil && text != "" && !strings.Contains(text, "**")
}

var placeholderMarks = regexp.MustCompile(`\{\{[^{}]*\}\}`)

func (s span) count() (string, bool) {
	t := s.first()
	if t.Word == "no" {
		return "0", true
	}
	if n, ok := wording.Cardinal(strings.ToLower(t.Text)); ok {
		return strconv.Itoa(n), true
	}
	return t.Text, !t.IsQuoted() && t.HasPlaceholder() && placeholderMarks.ReplaceAllString(t.Text, "") == ""
}

var timeWords = regexp.MustCompile(`^"?([\w.]+?)"? ?(?:(ms|millis|milliseconds?)|(s|secs?|seconds?)|(mins?|minutes?))$`)

func (s span) duration() (string, bool) {
	m := timeWords.FindStringSubmatch(strings.ToLower(s.source()))
	if m == nil {
		return "", false
	}
	amount := m[1]
	if n, ok := wording.Cardinal(amount); ok {
		amount = strconv.Itoa(n)
	} else if amount == "a" {
		amount = "1"
	}
	text := amount + []string{"ms", "s", "m"}[slices.IndexFunc(m[2:], func(unit string) bool { return unit != "" })]
	_, err := time.ParseDuration(text)
	return text, err == nil && figure.MatchString(amount)
}

// submatch reads words that match expr, and rewrites them as template.
func submatch(expr, template string) func(span) (string, bool) {
	re := regexp.MustCompile(expr)
	return func(s span) (string, bool) {
		text := strings.ToLower(s.source())
		return re.ReplaceAllString(text, template), re.MatchString(text)
	}
}

func readTimes(s span, m parts) (_ parts, ok bool) {
	m.times, ok = wording.Cardinal(s.first().Word)
	return m, ok && m.times > 0 && m.times <= mostRepeats
}

func readTabPlace(s span, m parts) (parts, bool) {
	n, ok := wording.Ordinal(s.first().Word)
	if !ok {
		n, ok = wording.Cardinal(s.first().Word)
	}
	if m.Name = strconv.Itoa(n); n < 0 {
		m.Name = "last"
	}
	return m, ok && n != 0
}

var identifier = regexp.MustCompile(`^[\pL_][\pL\pN_-]*$`)

func readVariable(s span, m parts) (_ parts, ok bool) {
	m.Name, ok = variableName(s.first())
	return m, ok
}

// variableName reads total, "total" or {{total}}.
func variableName(t wording.Token) (string, bool) {
	name := t.Text
	if marks := placeholder.Find(name); len(marks) == 1 && marks[0].End-marks[0].Start == len(name) {
		name = marks[0].Name
	}
	return name, identifier.MatchString(strings.ReplaceAll(name, " ", "_")) && name != placeholder.Unique && !articles[t.Word]
}
