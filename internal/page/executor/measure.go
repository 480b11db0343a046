package executor

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/series"
	"github.com/openqa-go/openqa/internal/core/textmatch"
)

// The numbers that a page shows or adds up to, and the check that compares them.

func init() {
	defineCheck(plan.CheckNumber, execution{purpose: asSubject, rule: (*Executor).judgeNumber, vacuous: vacuousComparison})
}

// A measure is a number to take of the page.
type measure struct {
	*want
	of     plan.Aggregate
	column string // that of the numbers that it is compared with

	underPopups bool // it may lie behind a dialog
	explain     bool
}

// A quantity is what a measure gave. Its verdict does not hold, and says what was read.
type quantity struct {
	verdict
	series.Amount
	text      string // as the page has it, or the number
	details   string
	price     string       // the text with its period or code, if it is a price
	share     series.Share // if it has no one number
	found     bool
	hasNumber bool
	unshown   bool // it is a counter that is left out while it is zero
}

func (e *Executor) measure(ctx context.Context, m measure) (quantity, error) {
	switch m.of {
	case "":
		return e.measureShown(ctx, m)
	case plan.Count:
		s, err := e.probe(ctx, query{Target: m.filled, Purpose: toCount, Explain: m.explain})
		if err != nil {
			return quantity{}, err
		}
		got := quantity{verdict: verdict{unrest: s.Unrest, blank: s.Blank}}
		if len(s.At) > 0 {
			got.miss = e.miss(m.want, s)
			return got, nil
		}
		return got.with(series.Amount{Value: float64(s.Count)}), e.noteRead(ctx, m.want, s.Matches, s.Count, toCountAll)
	}
	all, v, err := e.valuesOf(ctx, m)
	got, members := quantity{verdict: v}, withValues(all)
	if all == nil {
		return got, err
	}
	if got.actual = inSeveralTables(all); len(members) == 0 {
		got.actual = "they are all blank, and a rule over nothing fails"
	}
	if got.actual != "" {
		return got, nil
	}
	amount, err := series.Aggregate(cellsOf(members), m.of)
	if err != nil {
		got.actual = err.Error()
		return got, nil //nolint:nilerr // the page may yet show what can be read
	}
	return got.with(amount), nil
}

// valuesOf returns the matches of m. If one of its scopes has several, they are rows with one match each.
func (e *Executor) valuesOf(ctx context.Context, m measure) ([]*match, verdict, error) {
	all, v, err := e.members(ctx, m.want, query{Explain: m.explain, Members: &memberQuery{}})
	if v.miss == nil || v.miss.Reason != fault.Ambiguous {
		return all, v, err
	}
	part, rows := m.filled.Clone(), m.raw
	holder := part
	for rows = rows.In; rows != nil && rows != v.miss.Lost; rows = rows.In {
		holder = holder.In
	}
	if rows == nil || rows.Role == "table" {
		return all, v, err
	}
	w := &want{raw: rows, filled: holder.In}
	holder.In = nil
	if all, v, err = e.members(ctx, w, query{Members: &memberQuery{Part: part, PartPurpose: asSubject}}); all != nil {
		if v.actual = lacksOnePart(all, part); v.actual != "" {
			all = nil
		}
	}
	return all, v, err
}

func (m quantity) with(amount series.Amount) quantity {
	m.Amount, m.found, m.hasNumber = amount, true, true
	m.text = textmatch.FormatNumber(amount.Value)
	m.actual = m.text
	return m
}

// counterName matches "basket count", and gives what has the counter.
var counterName = regexp.MustCompile(`(?i)^(.+) (?:count|counter|badge)$`)

// counted matches a name with a whole number that is no price: "Basket (2)".
var counted = regexp.MustCompile(`^[^\d\p{Sc}]{0,24}\d[\d,]*[^\d\p{Sc}]{0,12}$`)

// measureShown reads the one element of m.
func (e *Executor) measureShown(ctx context.Context, m measure) (quantity, error) {
	q := query{Purpose: asSubject, Reading: reading{Text: true, Details: true}, Valued: true, UnderPopups: m.underPopups, Explain: m.explain}
	s, err := e.sight(ctx, m.want, q)
	if err != nil {
		return quantity{}, err
	}
	got := quantity{verdict: verdict{unrest: s.Unrest, blank: s.Blank}}
	owner := counterName.FindStringSubmatch(cmp.Or(m.filled.Words, m.filled).Name)
	switch {
	case s.unique() && (owner == nil || s.Matches[0].Texts[0] != ""):
		m.found, e.last = s.Matches[0], s.Matches[0].element()
		return e.readNumber(ctx, got, m, s.Matches[0])
	case s.unique():
		got = got.with(series.Amount{})
		got.unshown = true
		return got, nil
	case owner != nil && s.Count == 0 && len(s.At) == 0 && !m.filled.Quoted:
		// "The basket count" is the number at "Basket", which may show none while it is empty.
		q.Target = &plan.Target{Name: owner[1], In: m.filled.In}
		at, err := e.probe(ctx, q)
		if err != nil {
			return got, err
		}
		if at.unique() && counted.MatchString(at.Matches[0].Texts[0]) {
			return e.readNumber(ctx, got, m, at.Matches[0])
		}
		if at.unique() && at.Matches[0].TakesClicks && !strings.ContainsAny(at.Matches[0].Texts[0], "0123456789") {
			got = got.with(series.Amount{})
			got.unshown = true
			return got, nil
		}
	}
	got.miss = e.miss(m.want, s)
	return got, nil
}

var (
	priced   = regexp.MustCompile(`^\p{Sc}?[\d.,]+ ?\p{Sc}?( ?(/ ?|per )\pL+| [A-Z]{3})?$`)
	withNote = regexp.MustCompile(`^(\p{Sc}?[\d.,]+) \(.*\)$`) // "4.2 (10 reviews)"
)

// readNumber takes the first reading of el that holds one number. A caption in
// a table's last row stands for the cell under the column that is compared.
func (e *Executor) readNumber(ctx context.Context, got quantity, m measure, el *match) (quantity, error) {
	if err := e.noteRead(ctx, m.want, []*match{el}, 1, toRead); err != nil {
		return got, err
	}
	beside, err := ask[struct{ InColumn, Others []string }](ctx, e, el.frame, "figuresBeside", struct {
		ID     int64  `json:"id"`
		Column string `json:"column"`
	}{el.ID, m.column})
	if err != nil {
		return got, err
	}
	if m.filled.Name == "" || m.filled.Column != "" {
		beside.InColumn, beside.Others = nil, beside.Others[:min(1, len(beside.Others))]
	}
	language := el.Language
	if el.Was.Type == "number" || el.Was.Type == "range" { // whose value is written alike in every language
		language = "en"
	}
	if el.Texts[0] == "" && len(el.Values) > 0 { // a bar
		el.Texts, language = el.Values, "en"
	}
	got.found, got.subject, got.fresh, got.text = true, el.element(), el.Fresh, el.uncaptioned()
	got.details = el.Details
	if priced.MatchString(el.Texts[0]) {
		got.price = el.Texts[0]
	}
	if got.actual = quoteShort(got.text); el.Was.Type == "password" {
		got.actual = "a password, which is not shown"
		return got, nil
	}
	var unreadable error
	for _, text := range slices.Concat(beside.InColumn, numberReadings(el.Texts), beside.Others, withNote.FindStringSubmatch(got.text)) {
		amount, err := series.ReadAmount(text, language)
		if unreadable = cmp.Or(unreadable, err); err == nil {
			if got.Amount, got.hasNumber = amount, true; !slices.Contains(el.Texts, text) || !numerals.MatchString(got.text) {
				got.text, got.actual = textmatch.Fold(text), quoteShort(text)
			}
			return got, nil
		}
	}
	got.share = series.ReadShare(got.text, language)
	got.hint = fmt.Sprintf("%v; name the element that holds just the number", unreadable)
	return got, nil
}

func vacuousComparison(o *operation) (bool, error) {
	if o.Match != plan.Equals && !textmatch.ComparesNumbers(o.Match) {
		return false, fmt.Errorf("numbers cannot be compared by %q", o.Match)
	}
	if o.To == nil && o.Of == plan.Count {
		return vacuousNumber(0)(o)
	}
	return o.To != nil && o.Of == o.ToOf && o.Target.String() == o.To.String(), nil
}

func (e *Executor) judgeNumber(ctx context.Context, o *operation, explain bool) (verdict, error) {
	var left, right quantity
	m := measure{want: o.target, of: o.Of, explain: explain}
	if o.To != nil {
		m.column = o.To.Column
	}
	left, err := e.measure(ctx, m)
	// Two elements that are said to be equal may show any texts.
	areTexts := o.To != nil && o.Of+o.ToOf == "" && o.Match == plan.Equals
	isRead := func(q quantity) bool { return q.hasNumber || areTexts && q.found && q.text != "" }
	if err != nil || !isRead(left) {
		return left.verdict, err
	}
	if o.To == nil {
		right.Amount, err = e.amountOf(o.Value)
	} else if right, err = e.measure(ctx, measure{want: o.to, of: o.ToOf, column: o.Target.Column, explain: explain}); err == nil && !isRead(right) {
		return right.verdict, nil
	}
	if err != nil {
		return verdict{}, err
	}
	v := left.verdict
	if v.unrest = v.unrest.or(right.unrest); o.To != nil {
		v.actual += ", and " + o.ToOf.Of(o.To) + " is " + right.actual
	}
	switch isNothing := func(of plan.Aggregate, m quantity) bool { return of == plan.Count && m.Value == 0 || m.unshown }; {
	case o.To != nil && (isNothing(o.Of, left) && right.Value == 0 || isNothing(o.ToOf, right) && left.Value == 0):
		v.hint = "there is nothing to count, and a rule over nothing fails"
	case o.To != nil && o.Of+o.ToOf == "" && left.subject == right.subject && left.text == right.text:
		v.hint = "both names stand for one element"
	case areTexts && (!series.IsAmount(left.text) || !series.IsAmount(right.text) || !left.hasNumber || !right.hasNumber):
		v.held, v.hint = left.text == right.text != o.Not, ""
	case left.Clashes(right.Amount):
		v.hint = "they are in different units"
	case o.Of == plan.Average && right.Rounds(left.Value), o.ToOf == plan.Average && left.Rounds(right.Value):
		v.held = fitsNumber(0, o.Match, 0) != o.Not // an average is shown rounded
	default:
		v.held, v.hint = forAllAllowed(left.Amount, right.Amount, func(a, b float64) bool { return fitsNumber(a, o.Match, b) != o.Not })
	}
	return v, nil
}

// forAllAllowed reports whether holds is true of two amounts, also where one is only a bound, such as "99+".
func forAllAllowed(a, b series.Amount, holds func(a, b float64) bool) (held bool, hint string) {
	for _, x := range a.Ends() {
		for _, y := range b.Ends() {
			if holds(x, y) {
				continue
			}
			if holds(a.Value, b.Value) {
				hint = "the page gives only a bound, and not all that it allows would do"
			}
			return false, hint
		}
	}
	return true, ""
}

// fitsNumber compares two results of arithmetic.
func fitsNumber(actual float64, match plan.Match, expected float64) bool {
	difference, _ := strconv.ParseFloat(textmatch.FormatNumber(actual-expected), 64) // it has just been written
	return textmatch.CompareNumbers(difference, match, 0)
}

// amountOf reads a number that a step gives. One that was remembered is in the language of its page.
func (e *Executor) amountOf(text string) (series.Amount, error) {
	language, remembered := e.languages[text]
	if !remembered {
		language = "en"
	}
	amount, err := series.ReadAmount(text, language)
	if err != nil {
		return amount, fault.New(fault.Invalid, "%s is not a number: %v", quoteShort(text), err)
	}
	return amount, nil
}
