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
		return e.pick(ctx, o, query{Target: &plan.Target{Name: o.Value, CSS: group}}, false)
	case slices.Contains([]string{"checkbox", "switch", "radio"}, m.Was.Role):
		if !isSwitch {
			return fault.New(fault.NotReady, "%s is set with yes or no, not with a text", m.Was)
		}
		return e.setChecked(ctx, o, o.target, toFill, func(bool) bool { return on })
	case m.Was.Role == "" && !m.PicksOptions:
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
	var position *playwright.Position
	do := func(h playwright.ElementHandle, timeout time.Duration) error {
		return clickAt(h, position, timeout)
	}
	err := e.act(ctx, o, w, gesture{query: query{Purpose: p, Reading: checked}, pointer: true, do: do, shortcut: e.byMouse(), before: func(m *match) (err error) {
		if m.State == nil {
			return fault.New(fault.NotReady, "%s is not something that can be ticked", m.Was)
		}
		if goal = wanted(*m.State); goal == *m.State {
			return errDone
		}
		position, err = ask[*playwright.Position](ctx, e, m.frame, "clickPosition", byID{m.ID})
		return err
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
			if err := e.pick(ctx, o, query{Target: new(optionCalled(o, name))}, false); err != nil {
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
	isGroup := slices.Contains([]string{"radiogroup", "group", "tablist", "toolbar", "listbox", "menu"}, list.Was.Role)
	holdsOptions := (isGroup || list.Was.Role == "" && !list.PicksOptions) && o.Target != nil
	for ; holdsOptions && len(names) > 0; names = names[1:] {
		q := query{Target: new(optionCalled(o, names[0])), Purpose: asOption}
		q.Target.In = o.Target
		s, err := e.probe(ctx, q)
		if err == nil && s.Count == 0 && list.Was.Role == "listbox" {
			err = e.sweep(ctx, q.Target, q)
			s, _ = e.probe(ctx, q)
		}
		if err != nil || s == nil || s.Count == 0 {
			break
		}
		if err := e.pick(ctx, o, q, false); err != nil {
			return err
		}
	}
	if len(names) == 0 {
		return nil
	}
	return e.chooseCustom(ctx, o, list, names)
}

// pick finds an option of any kind and chooses it, or with Not lets it go.
// One that is as wanted already is not clicked, since that would undo it.
// Chosen says that its list shows it as chosen, whatever its own markup says.
func (e *Executor) pick(ctx context.Context, o *operation, q query, chosen bool) error {
	option := *q.Target
	q.Purpose, q.Reading = asOption, reading{State: "selected"}
	err := e.act(ctx, o, wanted(option), gesture{
		query: q, pointer: true, do: click, shortcut: e.byMouse(),
		before: func(m *match) error {
			isOn := chosen || m.State != nil && *m.State
			switch {
			case m.List != 0:
				return cmp.Or(e.chooseNative(ctx, o, m, []string{option.Name + option.Text}), errDone)
			case o.Not && !isOn, !o.Not && isOn && (m.OneOfMany || m.Was.Tag == "input"):
				return errDone
			}
			return nil
		},
		after: func(m *match) error {
			if (m.Was.Role == "button" || m.Was.Role == "tab") && m.State != nil && !o.Not {
				return e.doubtIfIgnored(ctx, m.frame, m.Was.String()+" is still not selected")
			}
			if m.Was.Tag != "input" && m.Was.Role != "radio" || m.State == nil {
				return nil
			}
			return e.watchChoice(ctx, m, func(checked string) bool { return checked == "true" != o.Not })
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
	if err := e.moveFocusTo(ctx, list); err != nil {
		return err
	}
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
	if !m.OneOfMany && (o.Not || len(indexes) > 1) {
		return fault.New(fault.NotReady, "%s holds just one option at a time", m.Was)
	}
	if !slices.ContainsFunc(indexes, func(i int) bool { return m.Options[i].Selected == o.Not }) {
		return nil // a browser tells the page of no change
	}
	all := []int{}
	for i, option := range m.Options { // choosing adds to what is chosen
		if named := slices.Contains(indexes, i); named && !o.Not || !named && option.Selected && m.OneOfMany {
			all = append(all, i)
		}
	}
	err = e.touch(ctx, o, m, gesture{do: func(h playwright.ElementHandle, timeout time.Duration) error {
		_, err := h.SelectOption(playwright.SelectOptionValues{Indexes: &all}, playwright.ElementHandleSelectOptionOptions{Timeout: milliseconds(timeout)})
		return err
	}})
	if err != nil {
		return err
	}
	return e.watchChoice(ctx, m, func(labels string) bool {
		return !slices.ContainsFunc(indexes, func(i int) bool {
			label := m.Options[i].Label
			return strings.Contains(", "+textmatch.Fold(labels)+", ", ", "+label+", ") == o.Not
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
