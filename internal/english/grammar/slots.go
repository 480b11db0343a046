package grammar

import (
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
	longestTarget  = 28
	longestElement = 14 // a target without its scope
	longestList    = 40
	mostRepeats    = 100
)

// slots returns the table of slots, as <name> in a pattern.
func slots() map[string]slot {
	return map[string]slot{
		// Targets.
		"target":      targetSlot(func(*plan.Target, span) bool { return true }),
		"spelled":     targetSlot(func(t *plan.Target, _ span) bool { return !isDescription(t) }),
		"subject":     targetSlot(func(t *plan.Target, _ span) bool { return canBeRead(t) }),
		"container":   targetSlot(func(_ *plan.Target, s span) bool { return s.scope() != nil }),
		"field":       targetSlot(isField),
		"described":   targetSlot(func(t *plan.Target, s span) bool { return isField(t, s) && !s.first().IsQuoted() }),
		"chooser":     targetSlot(func(t *plan.Target, _ span) bool { return holdsOptions(t) }),
		"dropdown":    targetSlot(func(t *plan.Target, _ span) bool { return t.Role == plan.RoleDropdown }),
		"tickable":    {longestTarget, readTickable},
		"destination": {longestTarget, readDestination},
		"clickable":   {longestTarget, readClickable},
		"scope":       {longestTarget, func(s span, m parts) (parts, bool) { m.scope = s.scope(); return m, m.scope != nil }},
		"section":     {longestTarget, func(s span, m parts) (parts, bool) { m.scope = s.section(); return m, m.scope != nil }},
		"counted":     {8, func(s span, m parts) (parts, bool) { m.Target = s.element(tables().counted); return m, m.Target != nil }},

		// Parts of a target.
		"role":         roleSlot(singularRoles),
		"roles":        roleSlot(pluralRoles),
		"quotedrole":   {1, readQuotedRole},
		"csselement":   quotedWord("css_element"),
		"xpathelement": quotedWord("xpath_element"),
		"my":           {1, readMy},
		"its":          {1, readIts},
		"linktext":     {1, readLinkText},
		"nth":          {3, readNth},
		"place":        {1, readPlace},
		"name":         {6, readName},
		"propername":   {6, readProperName},
		"quotedname":   {1, readQuotedName},
		"heldtext":     {1, readHeldText},
		"selector": {1, func(s span, m parts) (parts, bool) {
			ok := selector(&m.element, s.first().Text, s.first().IsQuoted() || s.isSelector())
			return m, ok
		}},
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
		"datum": valueSlot(1, func(s span) (string, bool) {
			return s.first().Text, s.isValue() && dataLike().MatchString(s.first().Text)
		}),
		"figure":   valueSlot(1, func(s span) (string, bool) { return s.first().Text, figure().MatchString(s.first().Word) }),
		"caption":  {5, readCaption},
		"sentence": {12, readSentence},
		"old":      {5, readOldValue},
		"texts":    listSlot(span.shownText),
		"files":    listSlot(span.file),
		"options":  {longestList, readOptions},
		"option":   {4, readOption},
		"quotedoption": {1, func(s span, m parts) (parts, bool) {
			text, ok := s.literal()
			m.Values = []string{text}
			return m, ok
		}},
		"earlier": {1, func(s span, m parts) (parts, bool) { return addText(s, m, len(m.Values)) }},
		"later":   {1, func(s span, m parts) (parts, bool) { return addText(s, m, 0) }},
		"url":     valueSlot(1, span.url),
		"address": valueSlot(1, span.address),
		"regexp":  {1, func(s span, m parts) (parts, bool) { return readRegexp(s, m, s.namesPattern()) }},
		"pattern": {1, func(s span, m parts) (parts, bool) { return readRegexp(s, m, true) }},
		"slashed": {8, readSlashed},
		"status":  valueSlot(1, span.status),
		"key":     valueSlot(5, func(s span) (string, bool) { return s.key(false) }),
		"anykey":  valueSlot(5, func(s span) (string, bool) { return s.key(true) }),
		"modifier": {1, func(s span, m parts) (parts, bool) {
			m.Values = []string{modifiers[s.first().Word]}
			return m, m.Values[0] != ""
		}},
		"count":    valueSlot(1, span.count),
		"duration": valueSlot(3, span.duration),
		"pixels":   valueSlot(2, submatch(`^(\d+) ?(?:px|pixels)$`, "$1")),
		"size":     valueSlot(5, span.size),
		"times":    {1, readTimes},
		"tabplace": {1, readTabPlace},
		"variable": {1, readVariable},
		"property": {1, func(s span, m parts) (parts, bool) {
			m.Name = s.first().Text
			return m, identifier().MatchString(m.Name) && !articles[m.Name]
		}},

		// What is around the page.
		"stored":    {1, readStored},
		"method":    {1, readMethod},
		"route":     {1, readRoute},
		"parts":     {longestList, readParts},
		"tally":     {1, readTally},
		"recipient": {1, readRecipient},
		"moment":    valueSlot(7, span.moment),
		"span":      valueSlot(8, span.timeSpan),

		// Words that are read and left out of the Plan.
		"label":   {3, func(s span, m parts) (parts, bool) { return m, s.isName() }},
		"noun":    {1, func(s span, m parts) (parts, bool) { return m, s.isName() && !strings.HasSuffix(s.first().Word, "ly") }},
		"purpose": {7, func(s span, m parts) (parts, bool) { m.hasPurpose = true; return m, s.isPurpose() }},
		"open":    {1, func(s span, m parts) (parts, bool) { return m, s.first().Word == "(" }},
		"close":   {1, func(s span, m parts) (parts, bool) { return m, s.first().Word == ")" }},
	}
}

func quotedWord(word string) slot {
	return slot{1, func(s span, m parts) (parts, bool) { return m, s.first().IsQuoted() && s.first().Text == word }}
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
	if !ok || s.isNotation() {
		return "", false
	}
	if selector(&t, text, s.first().Quote == '`') {
		// "#ferns" is a hashtag where it is seen; a denial has to cover the selector too.
		before := s.wordBefore()
		isSeen := seeVerbs[before] && text[0] == '#' && !lexicon.IsNegative(s.tokens[max(s.from-2, 0)].Word)
		ok = s.first().Quote != '`' && (textVerbs[before] && t.XPath == "" && !certainCSS().MatchString(text) || isSeen && t.Name != "")
	}
	return text, ok && strings.TrimSpace(text) != ""
}

var (
	textVerbs = wording.Verbs("text message word show display say contain include read")
	seeVerbs  = wording.Verbs("see")
	fileLike  = lazily(`^\S*\w\.[A-Za-z]\w{0,4}$`)
)

func (s span) file() (string, bool) {
	text, quoted := s.literal()
	return text, text != "" && (quoted || fileLike().MatchString(text))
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
	return m, ok && (!m.bare || s.first().IsCapitalized() || dataLike().MatchString(m.Value))
}

// readCaption reads the unquoted text of "I see Welcome back".
func readCaption(s span, m parts) (parts, bool) {
	m.Values, m.bare = []string{s.source()}, true
	return m, s.first().IsCapitalized() && s.isValue()
}

// readSentence reads an unquoted text that small words are part of: "Thanks for your order".
func readSentence(s span, m parts) (parts, bool) {
	m.Value, m.Values, m.bare = s.source(), []string{s.source()}, true
	describes := slices.ContainsFunc(s.words(), func(t wording.Token) bool {
		return insides[t.Word] || joiners[t.Word] || sentenceWords[t.Word] && !copulas[t.Word] || t.Word == "as" || t.Word == "with" ||
			pluralRoles[t.Word] != "" || pageNouns[t.Word] || noticeNouns[t.Word]
	})
	quotes := sayVerbs[s.wordBefore()] && figure().MatchString(s.first().Word) || s.first().IsCapitalized()
	return m, s.isPlain() && quotes && !describes && s.to-s.from > 1
}

var (
	copulas  = wording.Words("is are was were be been has have successfully")
	sayVerbs = wording.Verbs("say read")
)

// readOldValue reads what a field is changed from into Values.
func readOldValue(s span, m parts) (parts, bool) {
	old, ok := readValue(s, m)
	m.Values = []string{old.Value}
	return m, ok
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

var relativePage = lazily(`^[\w./-]+\.(?:html?|php|aspx?|jsp)(?:[?#]\S*)?$|^[a-z][\w.-]*/[\w./-]*(?:[?#]\S*)?$`)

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
	return text, spaced || wording.IsURL(text) || relativePage().MatchString(text)
}

// address returns a URL or a part of one.
func (s span) address() (string, bool) {
	text, ok := s.literal()
	return text, text != "" && (ok || wording.IsURL(text) || strings.ContainsAny(text, "=#") && !s.first().IsPunct())
}

var placeholderMarks = lazily(`\{\{[^{}]*\}\}`)

func (s span) count() (string, bool) {
	t := s.first()
	if t.Word == "no" {
		return "0", true
	}
	if n, ok := wording.Cardinal(strings.ToLower(t.Text)); ok {
		return strconv.Itoa(n), true
	}
	return t.Text, !t.IsQuoted() && t.HasPlaceholder() && placeholderMarks().ReplaceAllString(t.Text, "") == ""
}

// status returns an HTTP status.
func (s span) status() (string, bool) {
	t := s.first()
	n, _ := wording.Cardinal(t.Text)
	return t.Text, n >= 100 && n < 600 || t.HasPlaceholder()
}

var dimensions = lazily(`^"?(\d+|\{\{[^{}]+\}\})"? ?(?:px)? ?(?:[xX×]|by) ?"?(\d+|\{\{[^{}]+\}\})(?:px)?"?$`)

// size returns a width and a height as "375x667", or a placeholder for both.
func (s span) size() (string, bool) {
	if m := dimensions().FindStringSubmatch(s.source()); m != nil {
		return m[1] + "x" + m[2], true
	}
	text, ok := s.literal()
	return text, ok && text != "" && placeholderMarks().ReplaceAllString(text, "") == ""
}

var timeWords = lazily(`^"?([\w.]+?)"? ?(?:(ms|millis|milliseconds?)|(s|secs?|seconds?)|(mins?|minutes?))$`)

func (s span) duration() (string, bool) {
	m := timeWords().FindStringSubmatch(strings.ToLower(s.source()))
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
	return text, err == nil && figure().MatchString(amount)
}

// submatch reads words that match expr, and rewrites them as template.
func submatch(expr, template string) func(span) (string, bool) {
	re := lazily(expr)
	return func(s span) (string, bool) {
		text := strings.ToLower(s.source())
		return re().ReplaceAllString(text, template), re().MatchString(text)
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

var identifier = lazily(`^[\pL_][\pL\pN_-]*$`)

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
	return name, identifier().MatchString(strings.ReplaceAll(name, " ", "_")) && name != placeholder.Unique && !articles[t.Word]
}
