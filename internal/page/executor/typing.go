package executor

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
)

// Giving a field a text, as a person would. See js/fields.js.

func init() { defineAction(toFill, (*Executor).fill, plan.Fill, plan.Type) }

// entryFacts are what decides how a field is given its value.
type entryFacts struct {
	HeedsKeys bool   // something on the page listens to its keys
	OnlyPicks bool   // it is an input that only opens a list
	DateOrder string // "mdy" and the like, for a date field
	Row       int64  // the row of boxes that it is, or starts
	Boxes     []box
}

// A box takes one part of a code or a date.
type box struct {
	ID     int64
	Name   string
	Filled bool
}

var forEntry = reading{State: "editable", Entry: true}

func (e *Executor) fill(ctx context.Context, o *operation) error {
	g := gesture{query: query{Reading: forEntry}, before: func(m *match) error { return cmp.Or(e.give(ctx, o, m), errDone) }}
	if o.target != nil {
		return e.act(ctx, o, o.target, g)
	}
	if err := e.awaitReaction(ctx); err != nil {
		return err
	}
	m, err := e.focused(ctx)
	if err == nil && m != nil && m.Typeable {
		if m, err = e.read(ctx, m.element(), forEntry); err == nil {
			return e.give(ctx, o, m)
		}
	}
	return e.act(ctx, o, wanted(plan.Target{Role: "textbox"}), g)
}

// give hands o's Value to m, in the way that its kind of control takes one.
func (e *Executor) give(ctx context.Context, o *operation, m *match) error {
	if err := e.allowText(o.Value, m.frame); err != nil {
		return err
	}
	isSecret := e.opts.Secrets.Replayable(e.step.Text).In(o.Value)
	if strings.EqualFold(m.Was.Type, "password") {
		e.opts.Secrets.AddPassword(o.Value)
	}
	replaces, isLocked := o.Kind == plan.Fill, m.State != nil && !*m.State
	switch {
	case len(m.Entry.Boxes) > 0 && (!m.Typeable || utf8.RuneCountInString(o.Value) > 1 && !isLocked):
		return e.enterInBoxes(ctx, o, m)
	case replaces && (m.Was.Role == "slider" || m.Was.Role == "spinbutton" && !m.Typeable):
		return e.slide(ctx, o, m)
	case replaces && o.target != nil && (!m.Typeable || m.Entry.OnlyPicks):
		return e.set(ctx, o, m)
	case !replaces && (!m.Typeable && m.Was.Role != "" || isLocked):
		return fault.New(fault.NotReady, "%s is not editable", m.Was)
	}
	text, g := o.Value, gesture{}
	wantsKeys := o.Name == plan.ByKeys || m.Entry.HeedsKeys && len(text) <= longestTyped
	switch {
	case !replaces:
		g = typingAtEnd(text, o.target != nil)
	case slices.Contains(pickedTypes, m.Was.Type):
		text = standardForm(text, m.Was.Type, m.Entry.DateOrder)
		g = inserting(text, false)
	case wantsKeys && text != "" && !isSecret && !strings.ContainsAny(text, "\n\t"): // a secret's beginnings could not be hidden
		g = e.typingOver(text, m, isLocked)
	default:
		g = inserting(text, m.Entry.HeedsKeys && text != "")
		g.shortcut = e.byText(text, func(keys playwright.Keyboard) error { return insert(keys, text, m.Entry.HeedsKeys) })
	}
	err := e.typing(ctx, o, m, g)
	if isMalformed(err) {
		return fault.New(fault.Invalid, "%s takes no %s such as %q", m.Was, m.Was.Type, o.Value)
	}
	if err == nil && replaces && m.Entry.HeedsKeys && !slices.Contains(pickedTypes, m.Was.Type) {
		err = e.retype(ctx, o, m)
	}
	if err != nil {
		return err
	}
	e.unleft, e.filledWhole = m.element(), replaces && o.Name != plan.ByKeys
	return e.readBack(ctx, o, m, text)
}

// isMalformed reports whether an input refused a value that is not of its type. Playwright says so only in words.
func isMalformed(err error) bool {
	return err != nil && strings.Contains(err.Error(), "Malformed value")
}

// longestTyped is the longest text that Fill sends key by key. A person would paste a longer one.
const longestTyped = 100

// idleKey lets a page see a key go down and up after a text that came without any.
const idleKey = "Shift"

// typing makes a gesture of many keys, each of which may make a request without that being polling.
func (e *Executor) typing(ctx context.Context, o *operation, m *match, g gesture) error {
	e.events.setTyping(true)
	defer e.events.setTyping(false)
	return e.touch(ctx, o, m, g)
}

func (v *events) setTyping(typing bool) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.typing = typing
}

var untimed = playwright.ElementHandleTypeOptions{Timeout: new(0.0)}

func typingAtEnd(text string, moveThere bool) gesture {
	return gesture{do: func(h playwright.ElementHandle, _ time.Duration) error {
		if moveThere {
			if err := h.Press("ControlOrMeta+End"); err != nil {
				return err
			}
		}
		return h.Type(text, untimed)
	}}
}

// inserting replaces a field's text at once, as pasting does.
func inserting(text string, withKey bool) gesture {
	return gesture{do: func(h playwright.ElementHandle, timeout time.Duration) error {
		if err := h.Fill(text, playwright.ElementHandleFillOptions{Timeout: milliseconds(timeout)}); err != nil || !withKey {
			return err
		}
		return h.Press(idleKey)
	}}
}

func insert(keys playwright.Keyboard, text string, withKey bool) error {
	if text == "" {
		return keys.Press("Delete")
	}
	if err := keys.InsertText(text); err != nil || !withKey {
		return err
	}
	return keys.Press(idleKey)
}

// typingOver selects a field's text and types over it. Erasing it first would have some fields put in a default.
func (e *Executor) typingOver(text string, m *match, isLocked bool) gesture {
	endsWithKey := text[len(text)-1] < utf8.RuneSelf // the keyboard has no key for other characters
	g := gesture{do: func(h playwright.ElementHandle, timeout time.Duration) (err error) {
		switch {
		case isLocked: // this waits until it can be edited
			err = inserting("", false).do(h, timeout)
		case m.Was.Tag == "input" || m.Was.Tag == "textarea":
			err = h.SelectText(playwright.ElementHandleSelectTextOptions{Timeout: milliseconds(timeout)})
		default: // an editor keeps a selection of its own
			err = h.Press("ControlOrMeta+a")
		}
		if err == nil {
			err = h.Type(text, untimed)
		}
		if err != nil || endsWithKey {
			return err
		}
		return h.Press(idleKey)
	}}
	if endsWithKey && len(text) <= longestTyped/4 {
		g.shortcut = e.byText(text, func(keys playwright.Keyboard) error { return keys.Type(text) })
	}
	return g
}

// retype erases a field key by key and types again, if it did not take the
// text whole. A mask that reads the keys itself knows nothing of selections.
func (e *Executor) retype(ctx context.Context, o *operation, m *match) error {
	got, err := ask[*entry](ctx, e, m.frame, "entry", byID{m.ID})
	if errors.Is(err, errStale) || err != nil && m.frame.Page().IsClosed() {
		return nil
	}
	if got == nil || err != nil || strings.ContainsAny(o.Value, "\n\t") {
		return err
	}
	want, value, before := essence(o.Value), essence(got.Value), essence(got.Before)
	keptOld := before != "" && value != want && strings.HasPrefix(value, before) && !strings.HasPrefix(want, before)
	isAmiss := keptOld || !isSubsequence(want, value) && !got.Shown && got.Spread == "" || want == "" && value != ""
	ignoredText := value == before && e.opts.Secrets.In(o.Value) // it was inserted, and so no key was taken
	if !isAmiss || !got.KeysTaken && !ignoredText {
		return nil
	}
	return e.typing(ctx, o, m, gesture{do: func(h playwright.ElementHandle, _ time.Duration) error {
		for _, key := range slices.Concat([]string{"End"}, slices.Repeat([]string{"Backspace"}, min(len(got.Value), longestTyped))) {
			if err := h.Press(key); err != nil {
				return err
			}
		}
		return h.Type(o.Value, untimed)
	}})
}

var (
	valuePart = regexp.MustCompile(`\pN+|\pL+`)
	isoDate   = regexp.MustCompile(`^(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)$`)
)

// partsFor cuts text into one part for each box, or returns nil if it does not come apart so.
func partsFor(text string, boxes []box) (parts []string) {
	if date := isoDate.FindStringSubmatch(text); date != nil {
		for _, b := range boxes {
			if i := slices.IndexFunc(isoDate.SubexpNames(), func(name string) bool { return name != "" && strings.Contains(strings.ToLower(b.Name), name) }); i > 0 {
				parts = append(parts, date[i])
			}
		}
	}
	if len(parts) != len(boxes) {
		parts = valuePart.FindAllString(text, -1)
	}
	if len(parts) != len(boxes) {
		return nil
	}
	return parts
}

// enterInBoxes spreads a code or a date over a row of boxes.
func (e *Executor) enterInBoxes(ctx context.Context, o *operation, m *match) error {
	boxes := m.Entry.Boxes
	each := func(b box, do func(playwright.ElementHandle, time.Duration) error) error {
		return e.typing(ctx, o, &match{frame: m.frame, ID: b.ID, Was: m.Was}, gesture{do: do})
	}
	keys := func(text string) func(playwright.ElementHandle, time.Duration) error {
		return func(h playwright.ElementHandle, _ time.Duration) error { // slowly enough for the focus to move on
			return h.Type(text, playwright.ElementHandleTypeOptions{Delay: new(20.0), Timeout: new(0.0)})
		}
	}
	empty := func(all bool) (err error) {
		for _, b := range slices.Backward(boxes) {
			if err == nil && (all || b.Filled) {
				err = each(b, inserting("", false).do)
			}
		}
		return err
	}
	if err := empty(false); err != nil {
		return err
	}
	text := strings.Join(valuePart.FindAllString(o.Value, -1), "")
	parts := partsFor(o.Value, boxes)
	if parts != nil {
		text = strings.Join(parts, " ")
	} else {
		if err := each(boxes[0], keys(text)); err != nil {
			return err
		}
		// Where the focus moves on late, or for a whole row not at all, a person goes box by box.
		got, err := ask[*entry](ctx, e, m.frame, "entry", byID{m.Entry.Row})
		fellShort := err == nil && got != nil && got.Value != "" && len(got.Value) < len(text)
		if fellShort && len(text) == len(boxes) && (!m.Typeable || len(got.Value) > 1) {
			if parts, err = strings.Split(text, ""), empty(true); err != nil {
				return err
			}
		}
	}
	for i, part := range parts {
		if err := each(boxes[i], keys(part)); err != nil {
			return err
		}
	}
	return e.readBack(ctx, o, &match{frame: m.frame, ID: m.Entry.Row, Was: m.Was, Typeable: true}, text)
}

// leaveField takes the focus from the field that the last action typed into.
// A page may look at a value only then, and a person who sees nothing happen moves on.
func (e *Executor) leaveField(ctx context.Context) error {
	field := e.unleft
	if e.unleft = (element{}); field.frame == nil || field.frame.IsDetached() {
		return nil
	}
	left, err := ask[bool](ctx, e, field.frame, "leave", byID{field.id})
	if !left || err != nil {
		return err
	}
	return e.noteScript(ctx, field, "field => field.blur()")
}

// moveFocusTo focuses a control that Playwright would set without, so that the field before it is left.
func (e *Executor) moveFocusTo(ctx context.Context, control element) error {
	leaves := e.unleft.frame != nil
	e.unleft = element{}
	if _, err := ask[*none](ctx, e, control.frame, "focusOn", byID{control.id}); err != nil || !leaves {
		return err
	}
	return cmp.Or(e.noteScript(ctx, control, "control => control.focus()"), e.awaitReaction(ctx))
}

// patience is how long a step waits for a page at rest before it helps: by leaving a field, or by scrolling a list.
func (e *Executor) patience() time.Duration { return min(e.opts.Wait/3, 500*time.Millisecond) }
