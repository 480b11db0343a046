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
	"github.com/openqa-go/openqa/internal/core/textmatch"
)

// The checks of what a page shows, each judged on one look.

func init() {
	defineCheck(plan.CheckVisible, execution{purpose: asPresence, all: (*Executor).judgeMatches, vacuous: vacuousPresence})
	defineCheck(plan.CheckCount, execution{purpose: toCount, all: (*Executor).judgeMatches, vacuous: vacuousNumber(0)})
	defineCheck(plan.CheckText, execution{
		purpose: asSubject, page: (*Executor).judgePageText,
		one: func(o *operation, m *match) (verdict, error) { return compare(o, m.Texts) },
	})
	defineCheck(plan.CheckOrder, execution{
		purpose: asSubject,
		page: func(_ *Executor, _ context.Context, o *operation, s *sighting) (verdict, error) {
			return judgeOrder(o, s.Matches[0].Texts), nil
		},
		one:     func(o *operation, m *match) (verdict, error) { return judgeOrder(o, m.Texts), nil },
		vacuous: func(o *operation) (bool, error) { return len(o.Values) < 2, nil },
	})
	defineCheck(plan.CheckValue, execution{purpose: asField, one: judgeValue, tune: func(_ plan.Op, q *query) { q.Reading.Text = true }})
	defineCheck(plan.CheckState, execution{one: judgeState, vacuous: vacuousState, tune: func(op plan.Op, q *query) {
		q.Purpose = cmp.Or(map[string]purpose{"checked": toTick, "selected": asOption, "empty": asSubject}[op.Name], asControl)
		q.Reading = reading{State: op.Name, Text: op.Name == "empty"}
	}})
	defineCheck(plan.CheckAttribute, execution{purpose: asControl, one: judgeProperty, tune: func(op plan.Op, q *query) {
		q.Reading.Attribute = op.Name
	}})
	defineCheck(plan.CheckStyle, execution{purpose: asControl, one: judgeProperty, tune: func(op plan.Op, q *query) {
		q.Reading = reading{Style: op.Name, Expected: op.Value}
	}})
}

func (e *Executor) judgePageText(_ context.Context, o *operation, s *sighting) (verdict, error) {
	texts := s.Matches[0].Texts
	lines := strings.Split(strings.Join(texts, "\n"), "\n")
	if o.Match != plan.Contains && o.Match != plan.Shows {
		texts = append(texts, lines...) // a page never equals a text, but one of its blocks may
	}
	v, err := compare(o, texts)
	if v.held && len(s.FreshText) > 0 {
		fresh, _ := compare(o, s.FreshText)
		v.fresh = fresh.held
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
	if o.Kind == plan.CheckCount {
		v = compareCount(o, s.Count)
	} else if s.Count > 0 {
		v.actual, v.fresh, e.last = s.Matches[0].Was.String(), s.Matches[0].Fresh, s.Matches[0].element()
		switch was := s.Matches[0].Was; {
		case !v.held || s.Matches[0].Rank < partial || was.Name == "" || was.Role == "" || o.Target.Name == "" || strings.EqualFold(was.Name, o.Target.Name):
		case o.Target.Quoted && slices.Contains([]string{"button", "link", "tab", "menuitem", "option"}, was.Role):
			v.held, v.hint = false, "its whole name must match" // "Save as draft" is no proof of "Save"
		default:
			e.warn(fmt.Sprintf("nothing is named just %q, so the check took %s", o.Target.Name, was))
		}
	}
	v.nearest, v.seen = describeEach(s.Nearest), labels(s.Nearest)
	return v
}

func compareCount(o *operation, count int) verdict {
	expected, _ := textmatch.Number(o.Value) // refuseVacuous has seen that it is one
	return verdict{held: textmatch.CompareNumbers(float64(count), o.Match, expected) != o.Not, actual: strconv.Itoa(count)}
}

func judgeOrder(o *operation, texts []string) verdict {
	v := verdict{actual: quoteShort(texts[0])}
	for _, text := range texts {
		if present, ordered := textmatch.InOrder(text, o.Values); present {
			found := slices.Clone(o.Values)
			slices.SortFunc(found, func(a, b string) int {
				return textmatch.Index(textmatch.Fold(text), a) - textmatch.Index(textmatch.Fold(text), b)
			})
			return verdict{held: ordered != o.Not, actual: "the order " + describeAll(found, "")}
		}
	}
	v.hint = "not all of the texts are there"
	return v
}

func judgeValue(o *operation, m *match) (verdict, error) {
	if m.Value == nil {
		return verdict{actual: m.Was.String() + ", which holds no value"}, nil
	}
	values := []string{*m.Value}
	if i := slices.IndexFunc(m.Options, func(o option) bool { return o.Label == textmatch.Fold(*m.Value) }); i >= 0 {
		values = append(values, m.Options[i].Value)
	}
	return compare(o, values)
}

func judgeState(o *operation, m *match) (verdict, error) {
	if m.State == nil {
		return verdict{actual: fmt.Sprintf("%s, which is neither %s nor the opposite", m.Was, o.Name)}, nil
	}
	v := verdict{held: *m.State != o.Not, actual: map[bool]string{true: "it is ", false: "it is not "}[*m.State] + o.Name}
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
// them to fit, and a negative one none, in any case.
func compare(o *operation, readings []string) (verdict, error) {
	match, expected := o.Match, o.Value
	lenient := o.Not && match != plan.Regexp && o.Kind == plan.CheckText
	if lenient && match == plan.Shows {
		match = plan.Contains
	}
	v := verdict{held: o.Not, actual: quoteShort(readings[0]), seen: readings[:1]}
	for _, text := range readings {
		if lenient {
			text, expected = strings.ToLower(text), strings.ToLower(expected)
		}
		fits, err := textmatch.Compare(text, match, expected)
		if err != nil {
			return v, fault.New(fault.Invalid, "%v", err)
		}
		if fits {
			v.held = !o.Not
			return v, nil
		}
		if again, _ := textmatch.Compare(strings.ToLower(text), match, strings.ToLower(expected)); again && !o.Not {
			v.hint = "the text differs only in upper and lower case"
		}
	}
	return v, nil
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
