package executor

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/series"
)

// The elements that a rule is about. See js/members.js.

// A memberQuery has a probe return every match, in the order on the screen.
type memberQuery struct {
	Part        *plan.Target `json:"part,omitempty"` // is read in place of the match that holds it
	PartPurpose purpose      `json:"partPurpose"`
	Collate     bool         `json:"collate,omitempty"`
}

// A member is what else is known of a match that a memberQuery has read.
type member struct {
	Parts       int    // how many the query's Part matches in it; it has been read only if that is one
	Row         string // the text of the row that it is or lies in
	Table       int64
	SumsUp      bool   // its row sums up the others
	InPart      bool   // its list draws only the rows that are scrolled to
	MarkedOrder string // its column header's aria-sort, if the query collates
	Figure      string
	Stamp       string
	WallClock   int64 // the page's local time, in milliseconds as if it were UTC
	Looks       []string
	Places      []int // in the alphabet, by each way to sort: the first goes by the value of numbers
}

func (m *match) isMarkedSorted() bool {
	return m.MarkedOrder == plan.Ascending || m.MarkedOrder == plan.Descending
}

func (m *match) cell() series.Cell {
	return series.Cell{Text: m.Figure, Language: m.Language, Stamp: m.Stamp, Now: time.UnixMilli(m.WallClock).UTC()}
}

func cellsOf(members []*match) []series.Cell {
	cells := make([]series.Cell, len(members))
	for i, m := range members {
		cells[i] = m.cell()
	}
	return cells
}

// withValues leaves out the members that are blank.
func withValues(members []*match) []*match {
	return slices.DeleteFunc(slices.Clone(members), func(m *match) bool { return m.cell().IsBlank() })
}

// label names a member in a failure.
func (m *match) label() string { return quoteShort(cmp.Or(m.Row, m.Figure, m.Was.Label())) }

const (
	overNothing = "there is none, and a rule over nothing fails"
	drawnInPart = "the list draws only the rows that are scrolled to, so the others cannot be judged: filter it, or show it in pages"
)

// members looks for all the matches of w. If there is none that a rule could
// be judged on, the verdict says why.
func (e *Executor) members(ctx context.Context, w *want, q query) ([]*match, verdict, error) {
	q.Target, q.Purpose = w.filled, toCount
	s, err := e.probe(ctx, q)
	if err != nil {
		return nil, verdict{}, err
	}
	v := verdict{unrest: s.Unrest, blank: s.Blank}
	if len(s.At) > 0 {
		v.miss = e.miss(w, s)
		return nil, v, nil
	}
	members, why := dataAmong(s.Matches, q.Members.Part)
	if why != "" {
		v.actual, v.hint = why, e.hintAtColumns(ctx, q)
		return nil, v, nil
	}
	v.subject = members[0].element()
	if q.Members.Part != nil {
		return members, v, nil
	}
	return members, v, e.noteRead(ctx, w, members, len(members), toCountAll)
}

// dataAmong leaves out the rows that sum up others, and the tables that lack
// part's column. Or else it says why a rule cannot be judged on members.
func dataAmong(members []*match, part *plan.Target) (data []*match, why string) {
	hasPart := map[int64]bool{}
	for _, m := range members {
		hasPart[m.Table] = hasPart[m.Table] || m.Parts > 0
	}
	for _, m := range members {
		switch {
		case m.SumsUp, part != nil && part.Column != "" && !hasPart[m.Table]:
		case m.InPart && !m.isMarkedSorted(): // a header's mark speaks for the rows that are not drawn
			return nil, drawnInPart
		default:
			data = append(data, m)
		}
	}
	if len(data) == 0 {
		return nil, overNothing
	}
	return data, ""
}

// hintAtColumns lists the page's columns, if q names one that is not among them.
func (e *Executor) hintAtColumns(ctx context.Context, q query) string {
	column := q.Target.Column
	if part := q.Members.Part; part != nil {
		column = cmp.Or(part.Column, column)
	}
	if column == "" || !q.Explain {
		return ""
	}
	names, _ := ask[[]string](ctx, e, e.Page().MainFrame(), "columnNames", none{}) // a hint can be done without
	if len(names) == 0 || slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, column) }) {
		return ""
	}
	return "the columns are " + describeAll(names, "")
}

// lacksOnePart says so if part is not found once in each member, and else returns "".
func lacksOnePart(members []*match, part *plan.Target) string {
	for _, m := range members {
		if m.Parts != 1 {
			return fmt.Sprintf("%s matches %d elements in %s", part, m.Parts, m.label())
		}
	}
	return ""
}

// inSeveralTables says so if members that must form one series do not, and else returns "".
func inSeveralTables(members []*match) string {
	if slices.ContainsFunc(members, func(m *match) bool { return m.Table != members[0].Table }) {
		return `it is in more than one table: say which, as in: the "Amount" column of the "Orders" table`
	}
	return ""
}

// pickRanked finds the elements of frame that hold the highest or the lowest value,
// for each part of t that asks for one. Or else it says why there is none.
func (e *Executor) pickRanked(ctx context.Context, frame playwright.Frame, t *plan.Target) (picked []int64, why string, err error) {
	var ranked []*plan.Target
	t.Walk(func(part *plan.Target) {
		if part.Highest != nil || part.Lowest != nil {
			ranked = append(ranked, part)
		}
	})
	for _, part := range slices.Backward(ranked) { // a scope comes before what lies in it
		all, by := *part, cmp.Or(part.Highest, part.Lowest)
		all.Highest, all.Lowest, all.Nth = nil, nil, 0
		q := query{Target: &all, Purpose: toCount, Picked: picked, Members: &memberQuery{Part: by, PartPurpose: asSubject}}
		s, err := ask[*sighting](ctx, e, frame, "probe", q)
		if err != nil || len(s.At) > 0 {
			return nil, "", err
		}
		winners, why := extremes(s.Matches, by, part.Highest != nil)
		if why != "" {
			return nil, why, nil
		}
		picked = append(picked, winners...)
	}
	return picked, "", nil
}

func extremes(members []*match, by *plan.Target, highest bool) (winners []int64, why string) {
	members, why = dataAmong(members, by)
	if why = cmp.Or(why, lacksOnePart(members, by)); why != "" {
		return nil, why
	}
	if members = withValues(members); len(members) == 0 {
		return nil, overNothing
	}
	values, err := series.Read(cellsOf(members), "")
	if err == nil && values == nil {
		values, err = series.Read(cellsOf(members), plan.AsNumbers) // such as "Price: $4"
	}
	if err != nil {
		return nil, err.Error()
	}
	best := slices.Min(values)
	if highest {
		best = slices.Max(values)
	}
	for i, m := range members {
		if values[i] == best {
			winners = append(winners, m.ID)
		}
	}
	return winners, ""
}
