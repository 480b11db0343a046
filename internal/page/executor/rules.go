package executor

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/series"
)

// The checks that are made of all the matches of a target.

func init() {
	defineCheck(plan.CheckEvery, execution{purpose: toCount, rule: (*Executor).judgeEvery, vacuous: vacuousEvery})
	defineCheck(plan.CheckSorted, execution{purpose: toCount, rule: (*Executor).judgeSorted, vacuous: canFail})
	defineCheck(plan.CheckLook, execution{
		purpose: asPresence, one: judgeLook, vacuous: canFail,
		tune: func(_ plan.Op, q *query) { q.Reading.Looks = true },
	})
}

func canFail(*operation) (bool, error) { return false, nil }

// askedOfEach returns the checks of which each member must meet one, or all if they are negated.
func askedOfEach(o *operation) (checks []*operation) {
	values := o.Values
	if len(values) == 0 {
		values = []string{o.Value}
	}
	for _, value := range values {
		check := &operation{Op: o.Asked(), raw: o.raw.Asked()}
		check.Target, check.Value = cmp.Or(o.To, o.Target), value
		checks = append(checks, check)
	}
	return checks
}

func vacuousEvery(o *operation) (bool, error) {
	for _, check := range askedOfEach(o) {
		isVacuous := executions[check.Kind].vacuous
		if isVacuous == nil {
			isVacuous = vacuousText
		}
		if vacuous, err := isVacuous(check); vacuous || err != nil {
			return vacuous, err
		}
	}
	// Rows that are picked for a text hold that text.
	repeatsFilter := o.Asks == plan.CheckText && o.To == nil && !o.Not && (o.Match == plan.Contains || o.Match == plan.Shows)
	return repeatsFilter && o.Target.Text != "" && slices.Contains(append(o.Values, o.Value), o.Target.Text), nil
}

func (e *Executor) judgeEvery(ctx context.Context, o *operation, explain bool) (verdict, error) {
	checks := askedOfEach(o)
	q := queryOf(checks[0].Op)
	q.Explain, q.Members = explain, &memberQuery{Part: o.To, PartPurpose: q.Purpose}
	members, v, err := e.members(ctx, o.target, q)
	if members == nil {
		return v, err
	}
	var failed []*match
	for _, m := range members {
		own, err := judgeMember(checks, m)
		if err != nil {
			return v, err
		}
		if !own.held {
			if failed = append(failed, m); len(failed) == 1 {
				v.actual, v.hint, e.last = own.actual, own.hint, m.element()
			}
		}
	}
	if v.held = len(failed) == 0; !v.held {
		if first := failed[0].label(); !strings.HasPrefix(v.actual, first) {
			v.actual = first + ": " + v.actual
		}
		v.actual = fmt.Sprintf("it is false of %d of %d, first of %s", len(failed), len(members), v.actual)
	}
	return v, nil
}

func judgeMember(checks []*operation, m *match) (v verdict, err error) {
	first := checks[0]
	switch {
	case first.Kind == plan.CheckVisible:
		return verdict{held: m.Parts > 0 != first.Not, actual: fmt.Sprintf("it has %d of them", m.Parts)}, nil
	case m.Parts != 1:
		return verdict{actual: fmt.Sprintf("%s matches %d elements in it", first.Target, m.Parts)}, nil
	}
	for _, check := range checks {
		if v, err = executions[check.Kind].one(check, m); err != nil || v.held != check.Not {
			break
		}
	}
	if m.Was.Type == "password" {
		m.Figure, v.actual = "", "something else (a password is not shown)"
	}
	return v, err
}

func judgeLook(o *operation, m *match) (verdict, error) {
	v := verdict{held: slices.Contains(m.Looks, o.Name) != o.Not, actual: "most of its text is " + cmp.Or(strings.Join(m.Looks, " and "), "of no one colour")}
	if !o.Not {
		v.hint = "if only a part of it is meant, name that part, such as its cell"
	}
	return v, nil
}

func (e *Executor) judgeSorted(ctx context.Context, o *operation, explain bool) (verdict, error) {
	q := query{Explain: explain, Members: &memberQuery{Part: o.To, PartPurpose: asSubject, Collate: true}}
	all, v, err := e.members(ctx, o.target, q)
	if all == nil {
		return v, err
	}
	members := withValues(all)
	if v.actual = cmp.Or(inSeveralTables(all), lacksOnePart(all, o.To)); v.actual != "" {
		return v, nil
	} else if len(members) == 0 {
		v.actual = "they are all blank, and a rule over nothing fails"
		return v, nil
	}
	orders, err := ordersOf(members, o.Value)
	if err != nil {
		v.actual = err.Error()
		return v, nil //nolint:nilerr // the page may yet show what can be read
	}
	if e.notes != nil && o.Value != plan.AsTexts && series.Ranks(cellsOf(members)) != nil {
		e.notes.Gap = "the words are sorted by their rank"
	}
	v.actual = disorder(members, orders, o.Name)
	if from := slices.Index(all, members[0]); v.actual == "" && slices.Index(all, members[len(members)-1])-from >= len(members) {
		v.actual = "a blank stands between the values"
	}
	if marked := members[0].MarkedOrder; v.actual == "" && !o.Not && o.Name != "" && o.Name != marked && members[0].isMarkedSorted() {
		v.actual = "the column's header says " + marked
	}
	if v.held = (v.actual == "") != o.Not; v.actual == "" {
		v.actual = "they are in that order"
	}
	if slices.Min(orders[0]) == slices.Max(orders[0]) && v.held && !v.unrest.Reacting {
		e.warn("there is only one value, which is in any order")
	}
	return v, nil
}

// ordersOf returns the members' values, once for each way in which they may fairly be sorted.
func ordersOf(members []*match, as string) (orders [][]float64, err error) {
	cells, byMagnitude := cellsOf(members), as == plan.AsMagnitudes
	if byMagnitude {
		as = ""
	}
	values, err := series.Read(cells, as)
	if values != nil || err != nil {
		return [][]float64{values}, err
	}
	if !slices.ContainsFunc(cells, func(c series.Cell) bool { return essence(c.Text) != "" || c.Text != cells[0].Text }) {
		return nil, fmt.Errorf("they all read %s: their values are drawn, and not written", cells[0])
	}
	if ranks := series.Ranks(cells); ranks != nil && (byMagnitude || as == "" && !numerals.MatchString(cells[0].Text)) {
		return [][]float64{ranks}, nil
	}
	if i := slices.IndexFunc(cells, func(c series.Cell) bool { return !numerals.MatchString(c.Text) }); byMagnitude && i >= 0 {
		return nil, fmt.Errorf(`it is not known how high %s is: say "alphabetically", or list the texts "in this order"`, cells[i])
	}
	orders = make([][]float64, len(members[0].Places))
	if byMagnitude || as == "" && !slices.ContainsFunc(members, func(m *match) bool { return unicode.IsLetter([]rune(m.Figure)[0]) }) {
		orders = orders[:1] // what starts with a number goes by its value
	}
	for i := range orders {
		for _, m := range members {
			orders[i] = append(orders[i], float64(m.Places[i]))
		}
	}
	return orders, nil
}

// disorder names the first neighbours that break the first of the orders, unless one of them runs that way.
func disorder(members []*match, orders [][]float64, way string) (first string) {
	for _, values := range orders {
		falls := way == plan.Descending || way == "" && values[0] > values[len(values)-1]
		at := 1
		for at < len(values) && (values[at-1] == values[at] || values[at-1] > values[at] == falls) {
			at++
		}
		if at == len(values) {
			return ""
		}
		first = cmp.Or(first, quoteShort(members[at-1].Figure)+" comes before "+quoteShort(members[at].Figure))
	}
	return first
}
