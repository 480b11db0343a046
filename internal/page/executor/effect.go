package executor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/series"
)

// Whether an action took effect: a field holds what it was given, and a form
// was sent. See js/effect.js.

// An entry is what a field holds after the last action entered something.
type entry struct {
	Value     string
	Before    string // what it held until then
	Spread    string // with the values of its neighbours, if the focus moved on to one
	Shown     bool   // it is empty, and the page shows what was typed, as a tag
	KeysTaken bool   // the page handled a key in the browser's place
	Private   bool
	Limit     int // its maxlength, or -1
}

// readBack raises a doubt unless the field m has kept text. The library goes
// on watching the field, and tells in its unrest if the entry is undone later.
func (e *Executor) readBack(ctx context.Context, o *operation, m *match, text string) error {
	if strings.ContainsAny(text, "\n\t") && o.Kind == plan.Type { // those are keys, which send or leave the field
		return nil
	}
	var c calm
	settled := false
	err := e.poll().until(ctx, func(last bool) (bool, error) {
		got, err := ask[*entry](ctx, e, m.frame, "entry", byID{m.ID})
		if errors.Is(err, errStale) || err == nil && got == nil { // the page took the field away
			return true, nil
		} else if err != nil {
			return true, err
		}
		loss := got.loss(text, o.Kind == plan.Type)
		if loss == "" {
			e.entered = m
			return true, nil
		}
		if !settled && !last { // an app may set the value a moment later
			u, err := e.unrest(ctx)
			settled = c.settled(u)
			return false, err
		}
		e.doubt = lostEntry(m, loss)
		if e.doubt.fault.Actual = quoteShort(got.Value); got.Private || e.opts.Secrets.In(text) {
			e.doubt.fault.Actual = fmt.Sprintf("%d characters", len([]rune(got.Value)))
		}
		return true, nil
	})
	if m.frame.IsDetached() || m.frame.Page().IsClosed() {
		return nil
	}
	return err
}

// loss says what became of text, or returns "" if the field holds it in some format.
func (got entry) loss(text string, added bool) string {
	want, value, before := essence(text), essence(got.Value), essence(got.Before)
	wanted, wantErr := strconv.ParseFloat(text, 64)
	held, heldErr := strconv.ParseFloat(got.Value, 64)
	numbers := wantErr == nil && heldErr == nil && !added
	if added && len(value) > len(before) {
		value = strings.TrimPrefix(value, before)
	}
	switch {
	case (got.Value == text || got.Value == scheme.ReplaceAllString(text, "")) && !added, got.Shown, numbers && wanted == held:
		return ""
	case text == "" && heldErr == nil && held != 0 && got.Value[0] != '+' && got.Value != got.Before:
		return "the page put another number in its place"
	case text == "" && (value != before || strings.Trim(value, "0") == ""):
		return "" // a mask may leave its own characters
	case text == "", got.Value == got.Before && (added || value != want) && value != "":
		return "it went back to the value that it had"
	case got.Value == "":
		return "it is empty"
	case !added && !numbers && value != want && numerals.ReplaceAllString(text, "0") == numerals.ReplaceAllString(got.Value, "0") && len(text) == len(got.Value):
		return "it holds other digits"
	case value != want && slices.Equal(slices.Sorted(slices.Values([]rune(value))), slices.Sorted(slices.Values([]rune(want)))) && !numerals.MatchString(want):
		return "its letters are in another order"
	case !added && want != "" && got.Value == got.Before+text && strings.TrimRightFunc(got.Before, unicode.IsLetter) != got.Before:
		return "the old text has stayed in front of it"
	case series.IsMiscarried(got.Value):
		return "it holds no value, but a script's mistake"
	case isOtherDay(text, got.Value) && !added:
		return "it holds another date"
	case numbers && signedOrFractional.MatchString(text):
		return "it holds another number"
	case value == want || want != "" && isSubsequence(want, essence(got.Spread)):
		return ""
	case len(value) < len(want) && got.Limit == len([]rune(got.Value)):
		return fmt.Sprintf("the value was cut to the field's maxlength of %d", got.Limit)
	case isSubsequence(value, want):
		return "the value was cut"
	case numbers && !isSubsequence(want, value):
		return "it holds another number"
	}
	return ""
}

func isOtherDay(a, b string) bool {
	const day = 24 * 3600
	first, second, areDates := series.Dates(a, b)
	return areDates && math.Floor(first/day) != math.Floor(second/day)
}

// scheme matches what a field for an address may drop, since it shows that beside itself.
var scheme = regexp.MustCompile(`^https?://`)

// signedOrFractional matches a number that becomes another if its punctuation is dropped.
var signedOrFractional = regexp.MustCompile(`^-\d|^\d+\.\d\d?$`)

// essence is text without what formatting adds or changes: case, spaces and punctuation.
func essence(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsNumber(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// isSubsequence reports whether whole has the characters of part in their order.
func isSubsequence(part, whole string) (found bool) {
	for _, r := range part {
		if _, whole, found = strings.Cut(whole, string(r)); !found {
			return false
		}
	}
	return true
}

func lostEntry(m *match, loss string) *doubt {
	f := fault.New(fault.NoEffect, "%s did not keep what it was given: %s", m.Was, loss).
		WithHint("if that is what the test is about, make the next step a check of the value that the field has")
	isField := m.List == 0 && m.Typeable
	return &doubt{fault: f, meantBy: func(check plan.Op, fresh bool) bool {
		if check.Kind == plan.CheckValue {
			return !check.IsAbsence()
		}
		// A list may be a menu of commands, and a field may hand its text to the page.
		mayHaveActed := !isField || loss == "it is empty" || loss == undoneLater
		return mayHaveActed && fresh && (check.Kind == plan.CheckText || check.Kind == plan.CheckVisible) && !check.IsAbsence()
	}}
}

const undoneLater = "the page undid it a moment later"

// watchChoice has the library watch a select or a checkbox that was just set.
// kept is whether its state, as the library words it, is the one that was asked for.
func (e *Executor) watchChoice(ctx context.Context, m *match, kept func(state string) bool) error {
	got, err := ask[*entry](ctx, e, m.frame, "entry", byID{m.ID})
	switch {
	case errors.Is(err, errStale) || m.frame.Page().IsClosed() || err == nil && got == nil:
		return nil
	case err != nil:
		return err
	case kept(got.Value):
		e.entered = m
		return nil
	}
	return e.poll().until(ctx, func(last bool) (bool, error) { // an app may set it once a server agrees
		u, err := e.unrest(ctx)
		if err != nil || u.Reacting && !last {
			return false, err
		}
		if got, err = ask[*entry](ctx, e, m.frame, "entry", byID{m.ID}); err == nil && got != nil && !kept(got.Value) {
			e.doubt = lostEntry(m, "it is still "+cmp.Or(map[string]string{"false": "not checked"}[got.Value], quoteShort(got.Value)))
		}
		return true, nil
	})
}

// awaitClosing fails if the page has done nothing about a click on the cross of a toast or a chip.
func (e *Executor) awaitClosing(ctx context.Context, o *operation, cross *match) error {
	err := e.poll().until(ctx, func(last bool) (bool, error) {
		s, err := e.probe(ctx, query{Target: o.Target, Purpose: toClick})
		if err != nil || !slices.Contains(s.IDs, cross.ID) {
			return true, err
		}
		if reacted, err := ask[bool](ctx, e, cross.frame, "hasReacted", none{}); reacted || err != nil {
			return true, err
		}
		if s.Unrest.Moving && !last { // a toast's own timer is not waited for
			return false, nil
		}
		return true, fault.New(fault.NoEffect, "%s is still there: the page did nothing about the click on its cross", o.Target.In)
	})
	if errors.Is(err, errDialog) { // it asks first
		return nil
	}
	return err
}

// doubtIfIgnored raises a doubt if the page has settled, and shows no sign of the last action.
func (e *Executor) doubtIfIgnored(ctx context.Context, frame playwright.Frame, message string) error {
	var c calm
	return e.poll().until(ctx, func(last bool) (bool, error) {
		ignored, _ := ask[bool](ctx, e, frame, "ignored", none{}) // a page that does not answer has moved on
		if _, dialogs := e.events.dialog(); !ignored || len(dialogs) > 0 || e.events.wasAsked() {
			return true, nil
		}
		if u, err := e.unrest(ctx); err != nil || !c.settled(u) && !last {
			return err != nil, nil
		}
		f := fault.New(fault.NoEffect, "%s", message).WithHint("if that is what the test is about, make the next step a check of its state or its value")
		e.doubt = &doubt{fault: f, negated: true, meantBy: func(check plan.Op, fresh bool) bool {
			return check.Kind == plan.CheckState || check.Kind == plan.CheckValue || fresh && !check.IsAbsence()
		}}
		return true, nil
	})
}

// A refusal is the browser's own, of a form with an invalid field.
type refusal struct{ Field, Message string }

func (e *Executor) noteRefusal(r *refusal) {
	if r == nil {
		return
	}
	f := fault.New(fault.NoEffect, "the browser refused to send the form: %q is invalid", r.Field).
		WithHint("if that is what the test is about, make the next step `The %q field is invalid`", r.Field)
	f.Actual = quoteShort(r.Message)
	e.doubt = &doubt{fault: f, mendableIn: e.step.Text, unsent: true, meantBy: func(check plan.Op, fresh bool) bool {
		ofField := check.Kind == plan.CheckState && (check.Name == "invalid" || check.Name == "focused" || check.Name == "required")
		return ofField || fresh && !check.IsAbsence() && (check.Kind == plan.CheckText || check.Kind == plan.CheckError || check.Kind == plan.CheckVisible)
	}}
}

// askOutcome finds out whether the action just made on el had a form refused. It
// returns errStale if its click was lost, and is to be made again.
func (e *Executor) askOutcome(ctx context.Context, el element) error {
	brief, cancel := context.WithTimeout(ctx, frameBound)
	defer cancel()
	got, _ := ask[struct { // a page that does not answer has moved on
		Refusal *refusal
		Lost    bool
	}](brief, e, el.frame, "outcome", none{})
	if e.noteRefusal(got.Refusal); got.Lost {
		return errStale
	}
	return nil
}
