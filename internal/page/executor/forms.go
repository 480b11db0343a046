package executor

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/openqa-go/openqa/internal/core/fault"
	"github.com/openqa-go/openqa/internal/core/plan"
	"github.com/openqa-go/openqa/internal/core/textmatch"
)

func init() {
	defineAction(toFill, (*Executor).fill, plan.Fill, plan.Type)
	defineAction(toChoose, (*Executor).choose, plan.Select)
	defineAction(toTick, (*Executor).tick, plan.Tick, plan.Toggle)
	defineAction(toPoint, (*Executor).submit, plan.Submit)
	defineAction(toUpload, (*Executor).upload, plan.Upload)
}

// allowText refuses to give a secret to a frame that the step does not
// trust. With no frame it refuses every secret.
func (e *Executor) allowText(text string, frame playwright.Frame) error {
	if e.step.Trusted == nil || !e.opts.Secrets.Replayable(e.step.Text).In(text) {
		return nil
	}
	for frame != nil && strings.HasPrefix(frame.URL(), "about:") {
		frame = frame.ParentFrame()
	}
	if frame == nil {
		return fault.New(fault.Forbidden, "a secret can only be typed into a field of the app")
	}
	if !e.step.Trusted(frame.URL()) {
		return fault.New(fault.Forbidden, "a secret may not be typed on %s", frame.URL()).WithHint(originsHint)
	}
	return nil
}

const originsHint = "if it is part of the app, add its origin to `origins` in openqa.yaml"

func (e *Executor) fill(ctx context.Context, o *operation) error {
	g := gesture{do: func(h playwright.ElementHandle, timeout time.Duration) error {
		if o.Kind == plan.Fill {
			return h.Fill(o.Value, playwright.ElementHandleFillOptions{Timeout: milliseconds(timeout)})
		}
		if o.target != nil {
			if err := h.Press("ControlOrMeta+End"); err != nil {
				return err
			}
		}
		return h.Type(o.Value, playwright.ElementHandleTypeOptions{Timeout: new(0.0)})
	}}
	if o.Kind == plan.Fill {
		g.shortcut = e.byText(o.Value)
	}
	g.Reading.State = "editable"
	g.after = func(m *match) error { return e.readBack(ctx, o, m, o.Value) }
	g.before = func(m *match) error {
		if err := e.allowText(o.Value, m.frame); err != nil {
			return err
		}
		if strings.EqualFold(m.Was.Type, "password") {
			e.opts.Secrets.AddPassword(o.Value)
		}
		if !m.Typeable && o.Kind == plan.Fill && o.target != nil {
			return cmp.Or(e.set(ctx, o, m), errDone)
		}
		if o.Kind == plan.Type && (!m.Typeable && m.Was.Role != "" || m.State != nil && !*m.State) {
			return fault.New(fault.NotReady, "%s is not editable", m.Was)
		}
		return nil
	}
	if o.target != nil {
		return e.act(ctx, o, o.target, g)
	}
	if err := e.awaitReaction(ctx); err != nil {
		return err
	}
	m, err := e.focused(ctx)
	if err != nil || m == nil || !m.Typeable {
		return e.act(ctx, o, wanted(plan.Target{Role: "textbox"}), g)
	}
	if err := g.before(m); err != nil {
		return err
	}
	if err := e.touch(ctx, o, m, g); err != nil {
		return err
	}
	return g.after(m)
}

var switchWords = map[string]bool{
	"true": true, "yes": true, "on": true, "checked": true, "1": true,
	"false": false, "no": false, "off": false, "unchecked": false, "0": false,
}

// set fills a field that takes no typing: "Set Pot to Clay".
func (e *Executor) set(ctx context.Context, o *operation, m *match) error {
	on, isSwitch := switchWords[strings.ToLower(o.Value)]
	switch {
	case m.Was.Type == "file":
		if e.step.Trusted != nil {
			return fault.New(fault.Forbidden, "a file is uploaded, not typed")
		}
		upload := *o
		upload.Kind, upload.Values = plan.Upload, []string{o.Value}
		return e.upload(ctx, &upload)
	case m.Was.Role == "radio" && m.Was.Field != "" && (!on || !textmatch.Mentions(m.Was.Name, o.Target.Name)):
		group := `input[type=radio][name="` + escapeInCSS(m.Was.Field, "") + `"]`
		return e.pick(ctx, o, plan.Target{Name: o.Value, CSS: group}, nil)
	case slices.Contains([]string{"checkbox", "switch", "radio"}, m.Was.Role):
		if !isSwitch {
			return fault.New(fault.NotReady, "%s is set with yes or no, not with a text", m.Was)
		}
		return e.setChecked(ctx, o, o.target, toFill, func(bool) bool { return on })
	case m.Was.Role == "" && !strings.Contains(m.Was.Class+m.Was.ID, "select") && !strings.Contains(m.Was.Class+m.Was.ID, "dropdown"):
		return fault.New(fault.NotReady, "%s is not a field", m.Was)
	}
	return e.chooseIn(ctx, o, m, []string{o.Value})
}

func (e *Executor) tick(ctx context.Context, o *operation) error {
	return e.setChecked(ctx, o, o.target, toTick, func(now bool) bool { return o.Kind == plan.Tick && !o.Not || o.Kind == plan.Toggle && !now })
}

// setChecked clicks w unless it is in the wanted state already, and sees that the click took.
func (e *Executor) setChecked(ctx context.Context, o *operation, w *want, p purpose, wanted func(now bool) bool) error {
	checked := reading{State: "checked"}
	var goal bool
	err := e.act(ctx, o, w, gesture{query: query{Purpose: p, Reading: checked}, pointer: true, do: click, shortcut: e.byMouse(), before: func(m *match) error {
		if m.State == nil {
			return fault.New(fault.NotReady, "%s is not something that can be ticked", m.Was)
		}
		if goal = wanted(*m.State); goal == *m.State {
			return errDone
		}
		return nil
	}})
	if err != nil {
		return err
	}
	return e.poll().until(ctx, func(last bool) (bool, error) {
		m, err := e.read(ctx, w.found.element(), checked)
		switch {
		case errors.Is(err, errStale): // the page redrew it, or filtered it out
			return true, nil
		case err != nil || !sameThing(m, w.found):
			return true, err
		case m.State != nil && *m.State == goal && o.acted:
			return true, e.watchChoice(ctx, m, func(string) bool { return true })
		case m.State != nil && *m.State == goal:
			return true, nil
		case last:
			return true, fault.New(fault.NotReady, "clicking %s did not change its state", m.Was)
		}
		return false, nil
	})
}

// sameThing reports whether an element still stands for what it did: some
// frameworks hand a row's elements on to the next row.
func sameThing(now, before *match) bool { return now.Was.Row == before.Was.Row }

func (e *Executor) choose(ctx context.Context, o *operation) error {
	if len(o.Values) == 0 || slices.ContainsFunc(o.Values, func(v string) bool { return strings.TrimSpace(v) == "" }) {
		return fault.New(fault.Invalid, "the option to select has no name")
	}
	if err := e.allowText(strings.Join(o.Values, " "), e.Page().MainFrame()); err != nil {
		return err
	}
	if o.target == nil {
		for _, name := range o.Values {
			if err := e.pick(ctx, o, optionCalled(o, name), nil); err != nil {
				return err
			}
		}
		return nil
	}
	return e.act(ctx, o, o.target, gesture{before: func(m *match) error { return cmp.Or(e.chooseIn(ctx, o, m, o.Values), errDone) }})
}

// chooseIn picks options in a select, a group of radios or tabs, or a custom dropdown.
func (e *Executor) chooseIn(ctx context.Context, o *operation, list *match, names []string) error {
	if list.List != 0 {
		return e.chooseNative(ctx, o, list, names)
	}
	for _, name := range names {
		option := optionCalled(o, name)
		if slices.Contains([]string{"radiogroup", "group", "tablist", "listbox", "menu"}, list.Was.Role) && o.Target != nil {
			option.In = o.Target
			if s, err := e.probe(ctx, query{Target: &option, Purpose: asOption}); err == nil && s.Count > 0 {
				if err := e.pick(ctx, o, option, nil); err != nil {
					return err
				}
				continue
			}
			option.In = nil
		}
		if err := e.chooseCustom(ctx, o, list, option); err != nil {
			return err
		}
	}
	return nil
}

// chooseCustom opens a dropdown and clicks an option that the opening
// brought up, never the same words elsewhere on the page.
func (e *Executor) chooseCustom(ctx context.Context, o *operation, list *match, option plan.Target) error {
	q := query{Target: &option, Purpose: asOption}
	for {
		s, err := e.probe(ctx, q)
		if err != nil {
			return err
		}
		if s.Count == 0 || len(q.Skip) > 500 || slices.Contains(q.Skip, s.IDs[0]) {
			break
		}
		if state, err := e.read(ctx, list.element(), reading{State: "expanded"}); err == nil && state.State != nil && *state.State && s.Matches[0].Was.Role == "option" {
			return e.pick(ctx, o, option, q.Skip) // it is open already
		}
		q.Skip = append(q.Skip, s.IDs...)
	}
	if err := e.touch(ctx, o, list, gesture{do: click, shortcut: e.byMouse()}); err != nil {
		return err
	}
	if err := e.awaitReaction(ctx); err != nil {
		return err
	}
	// A list that is searched shows its options only once they are typed.
	if s, err := e.probe(ctx, q); err == nil && s.Count == 0 {
		if field, err := e.focused(ctx); err == nil && field != nil && field.Typeable && field.List == 0 {
			err := e.touch(ctx, o, field, gesture{do: func(h playwright.ElementHandle, _ time.Duration) error {
				return errors.Join(h.Press("ControlOrMeta+a"), h.Type(option.Name+option.Text))
			}})
			if err != nil {
				return err
			}
		}
	}
	return e.pick(ctx, o, option, q.Skip)
}

// pick finds an option of any kind by its name and chooses it.
func (e *Executor) pick(ctx context.Context, o *operation, option plan.Target, skip []int64) error {
	err := e.act(ctx, o, wanted(option), gesture{
		query: query{Purpose: asOption, Skip: skip, Reading: reading{State: "checked"}}, pointer: true, do: click, shortcut: e.byMouse(),
		before: func(m *match) error {
			switch {
			case m.List != 0:
				return cmp.Or(e.chooseNative(ctx, o, m, []string{option.Name + option.Text}), errDone)
			case m.State != nil && *m.State && m.Was.Tag == "input":
				return errDone
			}
			return nil
		},
		after: func(m *match) error {
			if m.Was.Tag != "input" || m.State == nil {
				return nil
			}
			return e.watchChoice(ctx, m, func(checked string) bool { return checked == "true" })
		},
	})
	if f, ok := errors.AsType[*fault.Error](err); ok && f.Reason == fault.TargetLost && o.acted {
		f.Reason, f.Message = fault.NotReady, "the list has no option "+option.String() // the list itself was found
	}
	return err
}

func (e *Executor) chooseNative(ctx context.Context, o *operation, m *match, names []string) error {
	var indexes []int
	var gone error
	list := element{m.frame, m.List}
	err := e.poll().until(ctx, func(last bool) (bool, error) { // options may still be loading
		if m, gone = e.read(ctx, list, reading{}); gone != nil {
			return true, nil // for the caller to look again, which this loop cannot
		}
		indexes = indexes[:0]
		for _, name := range names {
			i := optionIndex(m.Options, optionCalled(o, name))
			if i < 0 && last {
				return true, e.missingOption(m, name)
			}
			indexes = append(indexes, i)
		}
		return !slices.Contains(indexes, -1), nil
	})
	if err = cmp.Or(err, gone); err != nil {
		return err
	}
	err = e.touch(ctx, o, m, gesture{do: func(h playwright.ElementHandle, timeout time.Duration) error {
		_, err := h.SelectOption(playwright.SelectOptionValues{Indexes: &indexes}, playwright.ElementHandleSelectOptionOptions{Timeout: milliseconds(timeout)})
		return err
	}})
	if err != nil {
		return err
	}
	return e.watchChoice(ctx, m, func(labels string) bool {
		return !slices.ContainsFunc(indexes, func(i int) bool {
			label := m.Options[i].Label
			return !strings.Contains(", "+textmatch.Fold(labels)+", ", ", "+label+", ")
		})
	})
}

func (e *Executor) submit(ctx context.Context, o *operation) error {
	type id struct {
		ID int64 `json:"id"`
	}
	send := func(m *match) error {
		submitter, err := ask[*struct {
			ID     int64
			Button bool
		}](ctx, e, m.frame, "submitter", id{m.ID})
		switch {
		case err != nil:
			return err
		case submitter == nil:
			return fault.New(fault.TargetLost, "%s is not a form, nor in one", m.Was)
		case submitter.Button:
			button, err := e.read(ctx, element{m.frame, submitter.ID}, reading{})
			if err != nil {
				return err
			}
			return e.touch(ctx, o, button, gesture{do: click, shortcut: e.byMouse()})
		}
		if err := e.noteScript(ctx, element{m.frame, submitter.ID}, "form => form.requestSubmit()"); err != nil {
			return err
		}
		e.markAction(o)
		refused, err := ask[*refusal](ctx, e, m.frame, "submit", id{submitter.ID})
		e.noteRefusal(refused)
		return err
	}
	w := o.target
	if w == nil {
		if m, _ := e.focused(ctx); m != nil {
			if err := send(m); !fault.Is(err, fault.TargetLost) {
				return err
			}
		}
		w = wanted(plan.Target{Role: "form"})
	}
	return e.act(ctx, o, w, gesture{before: func(m *match) error { return cmp.Or(send(m), errDone) }})
}
