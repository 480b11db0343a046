package executor

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/placeholder"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/textmatch"
)

// A verdict is one evaluation of a check.
type verdict struct {
	held    bool // with Not applied
	final   bool // looking again cannot make it hold
	fresh   bool // it rests on something that the last action brought up
	actual  string
	near    string // the page's likeliest text, to outline
	nearest []string
	hint    string
	miss    *fault.Error // its subject or scope was not found once
	unrest  unrest
	blank   bool
}

// check waits for o to hold. Holding is not enough while the page is on its
// way to something else: what was there before the last action counts only
// once the page has reacted, and an absence only once it has settled.
func (e *Executor) check(ctx context.Context, o *operation) error {
	var c calm
	return e.poll().until(ctx, func(last bool) (bool, error) {
		v, err := e.evaluate(ctx, o, last)
		if err != nil {
			return false, err
		}
		settled := c.settled(v.unrest)
		switch {
		case !v.held && o.Optional && (settled || last):
			return true, errSkipped
		case !v.held && (last || v.final || settled && v.miss != nil && v.miss.Reason == fault.Ambiguous):
			e.pointAt(ctx, v.near)
			return true, e.falseCheck(o, v)
		case !v.held:
			return false, nil
		case !o.IsAbsence():
			if !last && v.unrest.Reacting && (!v.fresh || o.Kind == plan.CheckCount) {
				return false, nil
			}
			e.seen = append(e.seen, o.Value, o.Target.String())
			return true, e.broken()
		case !last && (!settled || v.blank):
			return false, nil
		}
		return true, e.vouchForAbsence(v, settled)
	})
}

// pointAt has a screenshot outline the element that shows text, if one does.
func (e *Executor) pointAt(ctx context.Context, text string) {
	if text == "" {
		return
	}
	if s, err := e.probe(ctx, query{Target: &plan.Target{Name: text, Exact: true}, Purpose: asPresence}); err == nil && s.Count > 0 {
		e.last = s.Matches[0].element()
	}
}

// vouchForAbsence refuses an absence on a page that shows nothing for a
// reason of its own.
func (e *Executor) vouchForAbsence(v verdict, settled bool) error {
	status := e.events.document(e.page.MainFrame()).status
	switch {
	case e.broken() != nil:
		return e.broken()
	case v.unrest.Parsing:
		return fault.New(fault.CheckFailed, "the page is still loading, so an absence proves nothing")
	case v.blank:
		return fault.New(fault.CheckFailed, "the page is blank, so an absence proves nothing")
	case status >= 500:
		return fault.New(fault.CheckFailed, "the server answered with error %d, so an absence proves nothing", status)
	case status >= 400: // which a test may mean
		e.warn(fmt.Sprintf("the server answered with error %d, so this absence may prove nothing", status))
	case !settled:
		e.warn(fmt.Sprintf("the page was still busy after %v, when the absence was checked", e.opts.Wait))
	}
	return nil
}

func (e *Executor) falseCheck(o *operation, v verdict) error {
	if err := e.broken(); err != nil {
		return err
	}
	if v.miss != nil {
		return v.miss
	}
	if o.Optional {
		return errSkipped
	}
	f := fault.New(fault.CheckFailed, "the check is false")
	f.Expected, f.Actual, f.Candidates, f.Hint = o.String(), v.actual, v.nearest, v.hint
	e.hintAtTabs(f)
	return f
}

// holds reports whether a check is true at this moment, with no waiting.
func (e *Executor) holds(ctx context.Context, op plan.Op) bool {
	o, err := e.prepare(op)
	if open, _ := e.events.dialog(); err != nil || open != nil {
		return false
	}
	v, err := e.evaluate(ctx, o, false)
	return err == nil && v.held
}

// refuseVacuous refuses a check that cannot fail: one that expects an empty
// placeholder, or a positive one that also holds on a blank page.
func refuseVacuous(o *operation) error {
	if !o.Kind.IsCheck() {
		return nil
	}
	for i, raw := range append([]string{o.raw.Value}, o.raw.Values...) {
		if filled := append([]string{o.Value}, o.Values...)[i]; len(placeholder.Find(raw)) > 0 && strings.TrimSpace(filled) == "" {
			return fault.New(fault.Invalid, "%s is empty, so the check would prove nothing", raw).
				WithHint(`give it a value, or say that the element "is empty"`)
		}
	}
	var vacuous bool
	var err error
	switch o.Kind {
	case plan.CheckCount, plan.CheckTabs:
		n, ok := textmatch.Number(o.Value)
		if !ok {
			return fault.New(fault.Invalid, "%q is not a number", o.Value)
		}
		least := map[plan.Kind]float64{plan.CheckTabs: 1}[o.Kind]
		vacuous = textmatch.CompareNumbers(least, o.Match, n) != o.Not && textmatch.CompareNumbers(1e9, o.Match, n) != o.Not && o.Match != plan.Equals
	case plan.CheckVisible:
		vacuous = o.Target.String() == new(plan.Target).String() || slices.Contains([]string{"html", "body", "*", ":root"}, o.Target.CSS) && o.Target.Name+o.Target.Text == ""
	case plan.CheckOrder:
		vacuous = len(o.Values) < 2
	case plan.CheckState:
		if !slices.Contains(plan.States, o.Name) {
			return fault.New(fault.Invalid, "%q is not a state; the states are %s", o.Name, strings.Join(plan.States, ", "))
		}
	case plan.CheckURL:
		vacuous, err = textmatch.CompareURL("about:blank", o.Match, o.Value)
		vacuous = !o.Not && (vacuous || o.Match != plan.Equals && o.Match != plan.EndsWith && strings.Trim(o.Value, "/") == "")
	default:
		vacuous, err = textmatch.Compare("", o.Match, o.Value)
		hasSubject := o.Target != nil && o.Match == plan.Equals || o.Match == plan.Regexp && o.Target != nil && !matchesAnything(o.Value)
		vacuous = vacuous && !o.Not && !hasSubject || o.Value == "" && o.Match != plan.Equals && o.Match != plan.Present
	}
	if err != nil {
		return fault.New(fault.Invalid, "%v", err)
	}
	if vacuous {
		return fault.New(fault.Invalid, "the check that %s cannot fail", o.Op).WithHint("expect something that a broken page would not show")
	}
	return nil
}

func matchesAnything(pattern string) bool {
	held, _ := textmatch.Compare("\x00 Zz 9", plan.Regexp, pattern)
	return held
}

// compare judges the readings of one text: a positive check needs one of
// them to fit, and a negative one none, in any case.
func compare(o *operation, readings []string) (verdict, error) {
	match, expected := o.Match, o.Value
	lenient := o.Not && match != plan.Regexp && o.Kind == plan.CheckText
	if lenient && match == plan.Shows {
		match = plan.Contains
	}
	v := verdict{held: o.Not, actual: quoteShort(readings[0])}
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

func quoteShort(text string) string {
	const limit = 300
	text = textmatch.Fold(text)
	if len(text) <= limit {
		return `"` + text + `"`
	}
	// Cut between words, so that no part of a secret escapes redaction.
	return `"` + text[:strings.LastIndexByte(text[:limit], ' ')+1] + `…"`
}

func describeAll(texts []string, ifNone string) string {
	if len(texts) == 0 {
		return ifNone
	}
	return quoteShort(strings.Join(texts, `", "`))
}
