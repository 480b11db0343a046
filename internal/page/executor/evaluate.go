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

// evaluate reads the page once and judges o. With explain set it also finds
// what to show for a failure.
func (e *Executor) evaluate(ctx context.Context, o *operation, explain bool) (v verdict, err error) {
	q := query{Purpose: purposeOf(o.Op), Explain: explain}
	switch o.Kind {
	case plan.CheckText, plan.CheckValue, plan.CheckOrder:
		q.Reading.Text = true
	case plan.CheckState:
		q.Reading = reading{State: o.Name, Text: o.Name == "empty"}
	case plan.CheckAttribute:
		q.Reading.Attribute = o.Name
	case plan.CheckStyle:
		q.Reading = reading{Style: o.Name, Expected: o.Value}
	}
	var s *sighting
	if o.target == nil {
		s, err = e.probe(ctx, q)
	} else {
		s, err = e.sight(ctx, o.target, q)
	}
	if err != nil {
		return v, err
	}
	_, dialogs := e.events.dialog()
	switch {
	case o.Kind == plan.CheckDialog, s.Count == 0 && len(dialogs) > 0 && asksAboutDialog(o) && (o.Kind == plan.CheckText || !o.Not):
		v, err = e.readDialog(o)
	case o.target == nil:
		v, err = e.judgePage(ctx, o, s)
	case len(s.At) > 0:
		v.miss = e.miss(o.target, s)
	case o.Kind == plan.CheckVisible || o.Kind == plan.CheckCount:
		v = e.judgeMatches(o, s)
	case !s.unique():
		v.miss = e.miss(o.target, s)
	default:
		o.target.found, e.last = s.Matches[0], s.Matches[0].element()
		v, err = judgeElement(o, s.Matches[0])
		v.fresh = s.Matches[0].Fresh
	}
	v = e.withNotices(o, v, s.Notices)
	v.unrest, v.blank = s.Unrest, s.Blank
	return v, err
}

func (e *Executor) judgePage(ctx context.Context, o *operation, s *sighting) (verdict, error) {
	switch o.Kind {
	case plan.CheckURL:
		address := e.page.URL()
		held, err := textmatch.CompareURL(address, o.Match, o.Value)
		return verdict{held: held != o.Not, actual: address}, err
	case plan.CheckTitle:
		title, err := await(ctx, e, e.page.Title)
		if err != nil {
			return verdict{}, err
		}
		return compare(o, []string{title})
	case plan.CheckTabs:
		return compareCount(o, len(e.page.Context().Pages())), nil
	case plan.CheckDownload:
		return e.readDownload(ctx, o)
	case plan.CheckOrder:
		return judgeOrder(o, s.Matches[0].Texts), nil
	}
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
		v.actual, v.near = quoteShort(near[0]), near[0]
		for _, line := range near[1:] {
			v.nearest = append(v.nearest, quoteShort(line))
		}
	} else if !v.held {
		v.actual = "nothing like it, on a page that reads " + v.actual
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
	v.nearest = describeEach(s.Nearest)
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

func judgeElement(o *operation, m *match) (v verdict, err error) {
	switch o.Kind {
	case plan.CheckOrder:
		return judgeOrder(o, m.Texts), nil
	case plan.CheckText:
		v, err = compare(o, m.Texts)
	case plan.CheckValue:
		if m.Value == nil {
			return verdict{actual: m.Was.String() + ", which holds no value"}, nil
		}
		values := []string{*m.Value}
		if i := slices.IndexFunc(m.Options, func(o option) bool { return o.Label == textmatch.Fold(*m.Value) }); i >= 0 {
			values = append(values, m.Options[i].Value)
		}
		v, err = compare(o, values)
	case plan.CheckState:
		if m.State == nil {
			return verdict{actual: fmt.Sprintf("%s, which is neither %s nor the opposite", m.Was, o.Name)}, nil
		}
		v = verdict{held: *m.State != o.Not, actual: map[bool]string{true: "it is ", false: "it is not "}[*m.State] + o.Name}
		if len(m.Texts) > 0 && !*m.State {
			v.actual = quoteShort(m.Texts[0])
		}
	case plan.CheckAttribute, plan.CheckStyle:
		if m.Property == nil || o.Match == plan.Present {
			return verdict{held: m.Property != nil != o.Not, actual: map[bool]string{true: "it is there", false: "it is missing"}[m.Property != nil]}, nil
		}
		normal := *o
		normal.Value = cmp.Or(m.Expected, o.Value)
		if o.Name == "class" && o.Match == plan.Contains { // "active" is not in "not-active"
			normal.Match = plan.Equals
			return compare(&normal, append([]string{*m.Property}, strings.Fields(*m.Property)...))
		}
		v, err = compare(&normal, []string{*m.Property})
	default:
		return v, fault.New(fault.Invalid, "the operation %s takes no target", o.Kind)
	}
	if m.Was.Type == "password" && o.Kind != plan.CheckStyle {
		v.actual = "something else (a password is not shown)"
	}
	return v, err
}

// withNotices lets the toasts that came and went since the last action speak.
// One that showed satisfies a check for its text. An alert that showed
// falsifies a check that there is none, though waiting saw it go.
func (e *Executor) withNotices(o *operation, v verdict, notices []notice) verdict {
	asText := *o
	asText.Kind, asText.Not = plan.CheckText, false
	switch t := o.Target; {
	case o.Kind == plan.CheckText && (t == nil || isBare(t, "alert", "status")):
	case o.Kind == plan.CheckVisible && isBare(t, "alert", "status"):
		asText.Match = plan.Present
	case o.Kind == plan.CheckVisible && t.In == nil && t.Name != "" && slices.Contains([]string{"", "alert", "status"}, t.Role):
		asText.Match, asText.Value = plan.Shows, t.Name
	default:
		return v
	}
	for _, n := range notices {
		if fit, err := compare(&asText, []string{n.Text}); err != nil || !fit.held {
			continue
		}
		expectedBefore := slices.ContainsFunc(e.seen, func(s string) bool {
			return textmatch.Mentions(n.Text, s) || textmatch.Mentions(s, asText.Value) || s == o.Target.String() && o.Target != nil
		})
		switch {
		case !o.Not && n.Gone && !v.held:
			return verdict{held: true, fresh: true}
		case o.Not && n.Alert && !o.Waits && !expectedBefore:
			return verdict{
				final: n.Gone, actual: "the message " + quoteShort(n.Text) + " after the last action",
				hint: `if it is meant to show and then go, write "Wait until ... is gone"`,
			}
		}
	}
	return v
}
