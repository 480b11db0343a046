package executor

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/series"
	"github.com/openqa-go/openqa/internal/core/textmatch"
)

// What a test keeps of a page, and the check of what it has kept.

func init() {
	defineAction(asSubject, (*Executor).remember, plan.Remember)
	defineAction(asSubject, (*Executor).rememberNumber, plan.RememberNumber)
	defineAction(asControl, (*Executor).rememberAttribute, plan.RememberAttribute)
	defineAction(asSubject, (*Executor).rememberMatch, plan.RememberMatch)
	executions[plan.CheckRemembered] = execution{act: (*Executor).checkRemembered, vacuous: vacuousRemembered}
}

// keep gives {{name}} a text from a page in the given language.
func (e *Executor) keep(name, text, language string) {
	if e.languages == nil {
		e.languages = map[string]string{}
	}
	e.languages[text] = language
	e.step.Values.Set(name, text)
}

// normalizeNumber rewrites a remembered number that a text is compared with, as a step would write it.
func (e *Executor) normalizeNumber(o *operation) {
	language, isRemembered := e.languages[o.Value]
	readsText := o.Kind == plan.CheckText || o.Kind == plan.CheckValue || o.Kind == plan.CheckEvery
	if !isRemembered || !readsText || o.Value == o.raw.Value || !textmatch.ComparesNumbers(o.Match) {
		return
	}
	if n, err := textmatch.ReadNumber(o.Value, language); err == nil {
		o.Value = textmatch.FormatNumber(n)
	}
}

// uncaptioned returns the shortest reading of m's text.
func (m *match) uncaptioned() string {
	shortest := m.Texts[0]
	for _, text := range m.Texts {
		if text != "" && len(text) < len(shortest) {
			shortest = text
		}
	}
	return textmatch.Fold(shortest)
}

// awaitValue calls read until it gives no fault on a settled page. What was read is then final.
func (e *Executor) awaitValue(ctx context.Context, read func(last bool) (unrest, *fault.Error, error)) error {
	var c calm
	p := e.poll()
	return p.until(ctx, func(last bool) (bool, error) {
		u, lack, err := read(last)
		switch isFinal := c.isReadable(u, p.elapsed()); {
		case err != nil || !last && (lack != nil || !isFinal):
			return false, err
		case lack != nil:
			return true, cmp.Or(e.broken(), error(lack))
		}
		if waiting := e.unanswered(); last && len(waiting) > 0 && !waiting[0].followUp {
			return true, e.noAnswer(&waiting[0])
		}
		return true, nil
	})
}

func nothingToRemember(o *operation, actual, hint string) *fault.Error {
	f := fault.New(fault.CheckFailed, "there is nothing to keep as {{%s}}", o.Name)
	f.Expected, f.Actual, f.Hint = o.String(), actual, hint
	return f
}

func (e *Executor) remember(ctx context.Context, o *operation) error {
	err := e.awaitValue(ctx, func(bool) (unrest, *fault.Error, error) {
		u, err := e.unrest(ctx)
		return u, nil, err
	})
	if err != nil {
		return err
	}
	if o.target == nil {
		e.step.Values.Set(o.Name, e.Page().URL())
		return nil
	}
	m, err := e.locate(ctx, e.poll(), o.target, query{Purpose: asSubject, Reading: reading{Text: true}, Valued: true}, o.Optional)
	if err != nil {
		return err
	}
	e.keep(o.Name, m.uncaptioned(), m.Language)
	return nil
}

func (e *Executor) rememberNumber(ctx context.Context, o *operation) error {
	var got quantity
	err := e.awaitValue(ctx, func(last bool) (_ unrest, _ *fault.Error, err error) {
		if got, err = e.measure(ctx, measure{want: o.target, of: o.Of, explain: last}); err != nil || got.hasNumber {
			return got.unrest, nil, err
		}
		return got.unrest, cmp.Or(got.miss, nothingToRemember(o, got.actual, got.hint)), nil
	})
	if err == nil {
		e.keep(o.Name, textmatch.FormatNumber(got.Value), "en")
	}
	return err
}

func (e *Executor) rememberAttribute(ctx context.Context, o *operation) error {
	var m *match
	err := e.awaitValue(ctx, func(last bool) (unrest, *fault.Error, error) {
		s, err := e.sight(ctx, o.target, query{Purpose: asControl, Reading: reading{Attribute: o.Value}, Explain: last})
		switch {
		case err != nil:
			return unrest{}, nil, err
		case !s.unique():
			return s.Unrest, e.miss(o.target, s), nil
		}
		if m, e.last = s.Matches[0], s.Matches[0].element(); m.Property == nil {
			return s.Unrest, nothingToRemember(o, m.Was.String()+" has no such attribute", ""), nil
		}
		return s.Unrest, nil, nil
	})
	if err != nil {
		return err
	}
	value := *m.Property
	if o.Value == "href" || o.Value == "src" {
		m.Was.Href, value = "", fromAnywhere(value, m.frame.URL()) // it varies, or the test would not ask
	}
	o.target.found = m
	e.keep(o.Name, value, "en")
	return nil
}

// fromAnywhere completes an address that is relative to its page, so that a later step can open it.
func fromAnywhere(address, page string) string {
	base, err := url.Parse(page)
	if err != nil || strings.HasPrefix(address, "/") || address == "" {
		return address
	}
	if whole, err := base.Parse(address); err == nil && !strings.Contains(address, "://") {
		return whole.String()
	}
	return address
}

func (e *Executor) rememberMatch(ctx context.Context, o *operation) error {
	pattern, err := regexp.Compile(o.Value)
	if err != nil {
		return fault.New(fault.Invalid, "/%s/ is not a pattern: %v", o.Value, err)
	}
	var found []string
	language := ""
	err = e.awaitValue(ctx, func(last bool) (u unrest, _ *fault.Error, err error) {
		var s *sighting
		if q := (query{Purpose: asSubject, Reading: reading{Text: true}, Explain: last}); o.target == nil {
			s, err = e.probe(ctx, q)
		} else if s, err = e.sight(ctx, o.target, q); err == nil && !s.unique() {
			return s.Unrest, e.miss(o.target, s), nil
		}
		if err != nil {
			return u, nil, err
		}
		m := s.Matches[0]
		if language = m.Language; o.target != nil {
			o.target.found = m
		}
		for _, text := range m.Texts {
			if found = wholeMatches(pattern, text); len(found) > 0 {
				break
			}
		}
		switch len(found) {
		case 0:
			return s.Unrest, nothingToRemember(o, "no text matches", ""), nil
		case 1:
			return s.Unrest, nil, nil
		}
		return s.Unrest, nothingToRemember(o, fmt.Sprintf("%d different texts match", len(found)),
			`say where it is ("in the dialog"), or add the words before it and put brackets around the part to keep: /Code (\d+)/`), nil
	})
	if err == nil {
		e.keep(o.Name, found[0], language)
	}
	return err
}

// wholeMatches returns the different texts that pattern, or its first group,
// matches within a block and without splitting a number or a word.
func wholeMatches(pattern *regexp.Regexp, text string) (found []string) {
	for line := range strings.Lines(text) {
		line = textmatch.Fold(line)
		splits := func(at int) bool {
			before, _ := utf8.DecodeLastRuneInString(line[:at])
			after, _ := utf8.DecodeRuneInString(line[at:])
			isCased := func(r rune) bool { return unicode.IsUpper(r) || unicode.IsLower(r) }
			return unicode.IsDigit(before) && unicode.IsDigit(after) || isCased(before) && isCased(after)
		}
		for _, at := range pattern.FindAllStringSubmatchIndex(line, -1) {
			from, to := at[0], at[1]
			if len(at) > 2 && at[2] >= 0 {
				from, to = at[2], at[3]
			}
			if kept := line[from:to]; kept != "" && !splits(at[0]) && !splits(at[1]) && !slices.Contains(found, kept) {
				found = append(found, kept)
			}
		}
	}
	return found
}

func vacuousRemembered(o *operation) (bool, error) {
	if len(placeholder.Find(o.raw.Values[0])) == 0 || o.raw.Values[0] == o.raw.Value {
		return true, nil
	}
	if o.Match == plan.Equals || textmatch.ComparesNumbers(o.Match) {
		return false, nil
	}
	return vacuousText(o)
}

// bareNumber matches a number as a step writes it. With a leading zero it is a code.
var bareNumber = regexp.MustCompile(`^-?(0|[1-9]\d{0,11})(\.\d+)?$`)

// checkRemembered compares two values, and needs no page. A value is compared
// by its characters: a code starts with its first digit.
func (e *Executor) checkRemembered(_ context.Context, o *operation) error {
	actual, expected := textmatch.Fold(o.Values[0]), textmatch.Fold(o.Value)
	var fits bool
	switch o.Match {
	case plan.StartsWith:
		fits = strings.HasPrefix(actual, expected)
	case plan.EndsWith:
		fits = strings.HasSuffix(actual, expected)
	case plan.Contains, plan.Shows:
		fits = strings.Contains(actual, expected) || o.Not && strings.Contains(strings.ToLower(actual), strings.ToLower(expected))
	case plan.Regexp:
		fits, _ = textmatch.Compare(actual, o.Match, o.Value) // vacuousRemembered has tried the pattern
	default:
		left, leftErr := e.amountOf(actual)
		right, rightErr := e.amountOf(expected)
		areNumbers := leftErr == nil && rightErr == nil && !left.Clashes(right)
		if o.Match == plan.Equals {
			isFigure := bareNumber.MatchString(expected) && amountOnly.MatchString(actual) || bareNumber.MatchString(actual) && amountOnly.MatchString(expected)
			fits = actual == expected || isFigure && areNumbers && fitsNumber(left.Value, o.Match, right.Value)
		} else if areNumbers {
			fits = fitsNumber(left.Value, o.Match, right.Value)
		} else if a, b, ok := series.Dates(actual, expected); ok {
			fits = fitsNumber(a, o.Match, b)
		} else {
			return e.falseCheck(o, verdict{actual: quoteShort(actual), hint: "the two are not numbers in one unit, nor dates"})
		}
	}
	if fits == o.Not {
		return e.falseCheck(o, verdict{actual: quoteShort(actual)})
	}
	return nil
}

// amountOnly matches a number with no words but a currency's sign.
var amountOnly = regexp.MustCompile(`^[-\p{Sc} ]*(0([.,]\d+)?|[1-9][\d.,' ]*)[\p{Sc} ]*$`)
