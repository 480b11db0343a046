package executor

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/series"
	"github.com/openqa-go/openqa/internal/core/textmatch"
)

// The checks of what a page shows, each judged on one look.

func init() {
	defineCheck(plan.CheckVisible, execution{purpose: asPresence, all: (*Executor).judgeMatches, vacuous: vacuousPresence})
	defineCheck(plan.CheckCount, execution{purpose: toCount, all: (*Executor).judgeMatches, vacuous: vacuousNumber(0)})
	defineCheck(plan.CheckText, execution{
		purpose: asSubject, page: (*Executor).judgePageText,
		one: judgeText,
		tune: func(op plan.Op, q *query) {
			isCounter := op.Target != nil && op.Target.Role == "tab" && strings.Trim(op.Value, "0123456789") == ""
			q.Valued = op.Match == plan.Equals || textmatch.ComparesNumbers(op.Match) || isCounter
		},
	})
	defineCheck(plan.CheckOrder, execution{
		purpose: asSubject,
		tune:    func(_ plan.Op, q *query) { q.Reading.Content = true },
		page: func(_ *Executor, _ context.Context, o *operation, s *sighting) (verdict, error) {
			return judgeOrder(o, s.Matches[0].Texts), nil
		},
		one:     func(o *operation, m *match) (verdict, error) { return judgeOrder(o, m.Texts), nil },
		vacuous: func(o *operation) (bool, error) { return len(o.Values) < 2, nil },
	})
	defineCheck(plan.CheckValue, execution{purpose: asField, one: judgeValue, tune: func(_ plan.Op, q *query) { q.Reading.Text = true }})
	defineCheck(plan.CheckState, execution{one: judgeState, vacuous: vacuousState, tune: func(op plan.Op, q *query) {
		q.Purpose = cmp.Or(map[string]purpose{"checked": toTick, "selected": asOption, "expanded": toExpand, "empty": asSubject}[op.Name], asControl)
		q.Reading = reading{State: op.Name, Text: op.Name == "empty"}
		q.Valued = op.Name == "empty"
		q.Drawn = q.Purpose == toExpand || q.Purpose == asOption
	}})
	defineCheck(plan.CheckAttribute, execution{purpose: asControl, one: judgeProperty, tune: func(op plan.Op, q *query) {
		q.Reading.Attribute = op.Name
	}})
	defineCheck(plan.CheckStyle, execution{purpose: asControl, one: judgeProperty, tune: func(op plan.Op, q *query) {
		q.Reading = reading{Style: op.Name, Expected: op.Value}
	}})
}

func (e *Executor) judgePageText(ctx context.Context, o *operation, s *sighting) (verdict, error) {
	texts := s.Matches[0].Texts
	lines := strings.Split(strings.Join(texts, "\n"), "\n")
	if o.Match != plan.Contains && o.Match != plan.Shows {
		texts = append(texts, lines...) // a page never equals a text, but one of its blocks may
	}
	for _, text := range s.Unread { // a placeholder that only gives an example is not what is denied
		if strings.EqualFold(strings.TrimRight(text, "."), strings.TrimRight(textmatch.Fold(o.Value), ".")) {
			texts, lines = append(texts, text), append(lines, text)
		}
	}
	v, err := compare(o, texts)
	if v.held && len(s.FreshText) > 0 {
		fresh, _ := compare(o, s.FreshText)
		v.fresh = fresh.held
	}
	if !v.held && !o.Not && v.hint == "" && s.explained {
		v.hint, _ = ask[string](ctx, e, e.Page().MainFrame(), "unseenText", e.opts.Secrets.Text(o.Value)) // a hint can be done without
	}
	if near := textmatch.Nearest(lines, o.Value, 3); !v.held && len(near) > 0 {
		v.actual, v.near, v.seen = quoteShort(near[0]), near[0], near
		for _, line := range near[1:] {
			v.nearest = append(v.nearest, quoteShort(line))
		}
	} else if !v.held {
		v.actual, v.seen = "nothing like it, on a page that reads "+v.actual, nil
	}
	return v, err
}

func (e *Executor) judgeMatches(o *operation, s *sighting) verdict {
	v := verdict{held: s.Count > 0 != o.Not, actual: "no such element"}
	if isLowerBound := o.Match == plan.AtLeast || o.Match == plan.MoreThan; o.Kind == plan.CheckCount && s.InPart && (o.Not || !isLowerBound) {
		v = verdict{actual: drawnInPart}
	} else if o.Kind == plan.CheckCount {
		v = compareCount(o, s.Count)
	} else if s.Count > 0 {
		v.actual, v.fresh, e.last = s.Matches[0].Was.String(), s.Matches[0].Fresh, s.Matches[0].element()
	}
	if s.Count > 0 && !v.held && o.IsAbsence() && o.Target.Name != "" && s.Matches[0].Was.Label() == "" {
		v.hint = "an icon that has no name may be that one: give a selector"
	}
	if s.Count == 0 && !v.held {
		v.actual, v.hint = cmp.Or(s.Unseen, v.actual), e.suggestNames(o.Target, o.raw.Target.Name, s.NearNames)
	}
	v.nearest, v.seen = describeEach(s.Nearest), labels(s.Nearest)
	return v
}

func compareCount(o *operation, count int) verdict {
	expected, _ := textmatch.Number(o.Value) // refuseVacuous has seen that it is one
	return verdict{held: textmatch.CompareNumbers(float64(count), o.Match, expected) != o.Not, actual: strconv.Itoa(count)}
}

func judgeOrder(o *operation, texts []string) verdict {
	v := verdict{actual: quoteShort(texts[len(texts)-1])}
	for _, text := range texts {
		if places := textmatch.Places(text, o.Values); places != nil {
			order := make([]int, len(places))
			for i := range order {
				order[i] = i
			}
			slices.SortFunc(order, func(a, b int) int { return places[a] - places[b] })
			var found []string
			for _, i := range order {
				found = append(found, o.Values[i])
			}
			return verdict{held: slices.IsSorted(places) != o.Not, actual: "the order " + describeAll(found, "")}
		}
	}
	v.hint = "not all of the texts are there"
	return v
}

func judgeValue(o *operation, m *match) (verdict, error) {
	if m.Value == nil {
		return verdict{actual: m.Was.String() + ", which holds no value"}, nil
	}
	if m.Was.Type == "password" && o.Match == plan.Shows {
		return verdict{held: o.Not, hint: `it shows only dots; for what it holds, say "has the value"`}, nil
	}
	if m.Was.Type == "number" || m.Was.Type == "range" { // whose value is written alike in every language
		return compareIn("en", o, m.Values)
	}
	asked, values := *o, m.Values
	switch {
	case o.Name == plan.Member && m.Chosen != nil:
		values = slices.Concat(m.Chosen, []string{""})
	case o.Match == plan.Shows && m.PicksOptions: // an option is named whole
		asked.Match, values = plan.Equals, slices.Concat(values, m.Chosen, m.Offers)
	case o.Not:
		values = slices.Concat(values, m.Chosen)
	}
	isLabel := func(code string) bool {
		return slices.ContainsFunc(m.Options, func(c option) bool { return c.Label == code })
	}
	for _, option := range m.Options {
		if code, ok := option.code(); ok && option.Selected && !isLabel(code) && o.Match == plan.Equals && (!m.OneOfMany || o.Name == plan.Member) {
			values = append(values, code)
		}
	}
	v, err := compareIn(m.Language, &asked, values)
	if o.Name == plan.Member {
		v.actual = quoteShort(*m.Value)
	} else if o.Match == plan.Shows && !o.Not && !v.held && slices.ContainsFunc(m.Options, func(c option) bool { return c.Label == o.Value }) {
		v.hint = "that is one of its options, and is not chosen; to check that it is offered, say: ... has the option " + quoteShort(o.Value)
	}
	return v, err
}

func judgeText(o *operation, m *match) (verdict, error) {
	if isList := m.PicksOptions && (m.Was.Tag == "select" || m.Was.Role == "combobox"); o.Match == plan.Shows && (isList || m.Was.Type == "password") {
		return judgeValue(o, m)
	}
	if t := o.Target; o.Not && m.OnlyLeads && t.Role == "" && t.Name != "" && o.Match != plan.Equals && !series.IsAmount(o.Value) {
		return verdict{actual: "only " + m.Was.String(), hint: "that leads to it, and holds nothing: open it first"}, nil
	}
	if o.Match == plan.Contains && !o.Not && isOfData(o.Target) { // a row that is "Not paid" does not contain "paid"
		asked := *o
		asked.Match = plan.Shows
		o = &asked
	}
	return compareIn(m.Language, o, m.Texts)
}

func isOfData(t *plan.Target) bool {
	return t != nil && (t.Column != "" || slices.Contains([]string{"row", "listitem", "cell", plan.RoleCard}, t.Role))
}

func judgeState(o *operation, m *match) (verdict, error) {
	if m.State == nil {
		return verdict{actual: fmt.Sprintf("%s, which is neither %s nor the opposite", m.Was, o.Name), hint: m.Why}, nil
	}
	v := verdict{held: *m.State != o.Not, actual: map[bool]string{true: "it is ", false: "it is not "}[*m.State] + o.Name}
	if m.Why != "" {
		v.actual += ": " + m.Why
	}
	if len(m.Texts) > 0 && !*m.State {
		v.actual = quoteShort(m.Texts[0])
	}
	return v, nil
}

func judgeProperty(o *operation, m *match) (verdict, error) {
	if m.Property == nil || o.Match == plan.Present {
		return verdict{held: m.Property != nil != o.Not, actual: map[bool]string{true: "it is there", false: "it is missing"}[m.Property != nil]}, nil
	}
	normal := *o
	normal.Value = cmp.Or(m.Expected, o.Value)
	if o.Name == "class" && o.Match == plan.Contains { // "active" is not in "not-active"
		normal.Match = plan.Equals
		return compare(&normal, append([]string{*m.Property}, strings.Fields(*m.Property)...))
	}
	return compare(&normal, []string{*m.Property})
}

// compare judges the readings of one text: a positive check needs one of
// them to fit, and a negative one none.
func compare(o *operation, readings []string) (verdict, error) { return compareIn("", o, readings) }

// compareIn is compare for a text whose language is known.
func compareIn(language string, o *operation, readings []string) (verdict, error) {
	if textmatch.ComparesNumbers(o.Match) {
		return compareNumber(language, o, readings)
	}
	fits := textmatch.Compare
	if o.Not && o.Kind != plan.CheckAttribute && o.Kind != plan.CheckStyle {
		fits = textmatch.Refutes
	}
	anyCase := o.Not && o.Match != plan.Regexp && o.Match != plan.Shows && o.Kind == plan.CheckText
	v := verdict{held: o.Not, actual: quoteShort(readings[0]), seen: readings[:1]}
	for _, text := range readings {
		expected := o.Value
		if anyCase {
			text, expected = strings.ToLower(text), strings.ToLower(expected)
		}
		fit, err := fits(text, o.Match, expected)
		if err != nil {
			return v, fault.New(fault.Invalid, "%v", err)
		}
		if fit {
			v.held, v.hint = !o.Not, ""
			if o.Not && o.Match == plan.Contains && !textmatch.Mentions(text, expected) {
				v.hint = `"does not contain" finds the characters within a word too; "does not show" looks for whole words`
			}
			return v, nil
		}
		if !o.Not && v.hint == "" {
			v.hint = nearMiss(text, o.Match, expected)
		}
	}
	return v, nil
}

// nearMiss says which rule kept text from fitting, if it comes close.
func nearMiss(text string, match plan.Match, expected string) string {
	fits := func(text string, match plan.Match, expected string) bool {
		fit, _ := textmatch.Compare(text, match, expected) // a bad pattern is reported before this
		return fit
	}
	switch {
	case fits(strings.ToLower(text), match, strings.ToLower(expected)):
		return "the text differs only in upper and lower case"
	case match != plan.Shows && match != plan.Contains:
		return ""
	case fits(text, plan.Contains, expected):
		return `the words beside it deny it; if they do not matter, say "contains", as in: The page contains ` + quoteShort(expected)
	case fits(textmatch.Fold(text), match, expected):
		return "its words lie in separate blocks or rows: check each on its own"
	case strings.Contains(textmatch.Fold(text), textmatch.Fold(expected)):
		return "it is only a part of a longer word or number: write that whole"
	}
	return ""
}

// compareNumber judges the first reading that holds one clear number. Without
// one, the check and its negation both fail.
func compareNumber(language string, o *operation, readings []string) (verdict, error) {
	limit, err := textmatch.ReadNumber(o.Value, "en")
	if err != nil {
		return verdict{}, fault.New(fault.Invalid, "%q is not a number", o.Value)
	}
	wanted := series.Allowing(o.Value, limit)
	v := verdict{actual: quoteShort(readings[0]), seen: readings[:1]}
	for _, text := range numberReadings(readings) {
		n, err := textmatch.ReadNumber(text, language)
		if err == nil {
			shown := series.Allowing(text, n)
			v.held, v.hint = forAllAllowed(shown, wanted, func(a, b float64) bool { return textmatch.CompareNumbers(a, o.Match, b) != o.Not })
			if v.actual += ", which is " + strconv.FormatFloat(n, 'f', -1, 64); shown.Clashes(wanted) {
				v.held, v.hint = false, "they are in different units"
			}
			break
		}
		v.hint = fmt.Sprintf(`%v; name the element that holds just the number, or compare the text with "shows"`, err)
	}
	return v, nil
}

// numberReadings returns those in which to look for a number. The value comes
// first, and if that has no digit, one in a later reading is its caption's.
func numberReadings(readings []string) []string {
	if !strings.ContainsAny(readings[0], "0123456789") {
		return readings[:1]
	}
	return readings
}

// longestQuote bounds a text from the page in a failure.
const longestQuote = 300

// shortOnes returns those of texts that a failure can hold whole.
func shortOnes(texts []string) (short []string) {
	for _, text := range texts {
		if text = textmatch.Fold(text); len(text) <= longestQuote {
			short = append(short, text)
		}
	}
	return short
}

func quoteShort(text string) string {
	text = textmatch.Fold(text)
	if len(text) <= longestQuote {
		return `"` + text + `"`
	}
	// Cut between words, so that no part of a secret escapes redaction.
	return `"` + text[:strings.LastIndexByte(text[:longestQuote], ' ')+1] + `…"`
}

func describeAll(texts []string, ifNone string) string {
	if len(texts) == 0 {
		return ifNone
	}
	return quoteShort(strings.Join(texts, `", "`))
}
