package executor

import (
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
	defineAction(toPoint, (*Executor).awaitDialog, plan.AcceptDialog, plan.DismissDialog)
	defineCheck(plan.CheckDialog, execution{page: func(e *Executor, _ context.Context, o *operation, _ *sighting) (verdict, error) {
		return e.readDialog(o)
	}})
}

// onDialog closes an alert at once, as there is nothing to decide. A confirm
// or a prompt stays open for a step to answer.
func (v *events) onDialog(d playwright.Dialog) {
	v.mu.Lock()
	defer v.mu.Unlock()
	switch {
	case d.Type() == "beforeunload" && (!v.asksToLeave || v.stopped):
		go d.Accept() //nolint:errcheck // another listener may have answered it
	case v.stopped || v.pending != nil:
		go d.Dismiss() //nolint:errcheck // as above
	case d.Type() == "alert":
		v.dialogs = append(v.dialogs, d)
		go d.Accept() //nolint:errcheck // as above
	default:
		v.dialogs, v.pending = append(v.dialogs, d), d
		close(v.opened)
	}
}

func (v *events) askBeforeLeaving(asks bool) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.asksToLeave = asks
}

func (v *events) dialogOpened() <-chan struct{} {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.opened
}

// dialog returns the open dialog, if any, and the messages since the last action.
func (v *events) dialog() (open playwright.Dialog, messages []string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, d := range v.dialogs {
		messages = append(messages, d.Message())
	}
	return v.pending, messages
}

// alerts returns the messages of the alerts since the last action.
func (v *events) alerts() (messages []string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, d := range v.dialogs {
		if d.Type() == "alert" {
			messages = append(messages, d.Message())
		}
	}
	return messages
}

func (v *events) forgetDialog() {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.pending != nil {
		v.pending, v.opened = nil, make(chan struct{})
	}
}

func (v *events) restoreDialog(d playwright.Dialog) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.pending == nil {
		v.pending = d
		close(v.opened)
	}
}

// meetDialog deals with an operation that finds a dialog open, since the
// page answers no call until that closes.
func (e *Executor) meetDialog(ctx context.Context, o *operation) (handled bool, err error) {
	d, _ := e.events.dialog()
	if d == nil {
		return false, nil
	}
	button := ""
	if o.Kind == plan.Click {
		button = strings.ToLower(o.Target.Name)
	}
	switch {
	case o.Kind == plan.AcceptDialog || button == "ok":
		return true, e.answer(ctx, o, d, true)
	case o.Kind == plan.DismissDialog || button == "cancel":
		return true, e.answer(ctx, o, d, false)
	case o.Kind == plan.Settle:
		return true, nil
	case asksAboutDialog(o):
		v, err := e.readDialog(o)
		if err == nil && !v.held {
			err = e.falseCheck(o, v)
		}
		return true, err
	case d.Type() == "beforeunload": // the step's answer is for another dialog
		e.events.forgetDialog()
		return false, e.call(ctx, func() error { return d.Accept() })
	}
	// A test that holds the page may have answered it with a listener of its own.
	e.events.forgetDialog()
	brief, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	if _, err := e.unrest(brief); !errors.Is(err, context.DeadlineExceeded) {
		return false, nil
	}
	e.events.restoreDialog(d)
	return true, e.unansweredDialog()
}

func (e *Executor) unansweredDialog() *fault.Error {
	message := ""
	if d, _ := e.events.dialog(); d != nil {
		message = d.Message()
	}
	return fault.New(fault.Covered, "the browser's dialog %q is open", message).
		WithHint(`answer it first, with "Accept the dialog" or "Dismiss the dialog"`)
}

func (e *Executor) answer(ctx context.Context, o *operation, d playwright.Dialog, accept bool) error {
	if err := e.allowText(o.Value, e.page.MainFrame()); err != nil {
		return err
	}
	if accept && o.Value != "" && d.Type() != "prompt" {
		return fault.New(fault.NoEffect, "the browser's dialog %q has no field to type into", d.Message())
	}
	e.events.forgetDialog()
	e.events.askBeforeLeaving(false)
	o.acted = true
	e.notes.answered(accept, o.Value)
	err := e.call(ctx, func() error {
		switch {
		case !accept:
			return d.Dismiss()
		case o.Value == "":
			return d.Accept(d.DefaultValue())
		}
		return d.Accept(o.Value)
	})
	if errors.Is(err, errDialog) { // the next one opened
		return nil
	}
	return err
}

// awaitDialog is the action of answering a dialog that is not open yet.
func (e *Executor) awaitDialog(ctx context.Context, o *operation) error {
	var c calm
	return e.poll().until(ctx, func(last bool) (bool, error) {
		u, err := e.unrest(ctx) // errDialog has the operation start over
		open, shown := e.events.dialog()
		switch {
		case open != nil:
			return true, errDialog
		case err != nil:
			return true, err
		case len(shown) > 0 && (c.settled(u) || last): // an alert, which is closed already
			return true, e.refuseAlert(o, shown)
		case o.Optional && (last || c.settled(u)):
			return true, errSkipped
		case last:
			return true, fault.New(fault.TargetLost, "the browser showed no dialog within %v", e.opts.Wait).
				WithHint(`if the dialog is part of the page, click its button: Click "OK" in the dialog`)
		}
		return false, nil
	})
}

// refuseAlert fails a step that confirms where the page only had something to
// say, unless the step calls it an alert or the test has read it.
func (e *Executor) refuseAlert(o *operation, shown []string) error {
	wasRead := slices.ContainsFunc(e.seen, func(check *operation) bool {
		return asksAboutDialog(check) || check.Value != "" && textmatch.Mentions(shown[len(shown)-1], check.Value)
	})
	namesAlert := textmatch.Mentions(strings.ToLower(e.step.Text), "alert")
	followsQuestion := len(shown) > len(e.events.alerts())
	if o.Optional || wasRead || namesAlert || followsQuestion {
		return nil
	}
	f := fault.New(fault.NoEffect, "the page asked for no confirmation: it showed an alert")
	f.Actual = describeAll(shown, "")
	return f.WithHint("if the alert is meant, check it first with `The alert says \"...\"`, or write `Accept the alert`")
}

// asksAboutDialog reports whether o is a check that one of the browser's own
// dialogs can answer. People call those "the dialog" or "the alert" too.
func asksAboutDialog(o *operation) bool {
	if o.Kind == plan.CheckDialog {
		return true
	}
	return (o.Kind == plan.CheckText || o.Kind == plan.CheckVisible) && o.Target != nil && isBare(o.Target, "dialog", "alertdialog", "alert")
}

// isBare reports whether t is one of roles and nothing more.
func isBare(t *plan.Target, roles ...string) bool {
	return slices.Contains(roles, t.Role) && *t == plan.Target{Role: t.Role, Fingerprint: t.Fingerprint, Words: t.Words}
}

func (e *Executor) readDialog(o *operation) (verdict, error) {
	_, shown := e.events.dialog()
	switch {
	case o.Kind == plan.CheckVisible || o.Match == plan.Present:
		return verdict{held: len(shown) > 0 != o.Not, fresh: true, actual: describeAll(shown, "no dialog")}, nil
	case len(shown) == 0:
		return verdict{actual: "no dialog"}, nil
	}
	v, err := compare(o, shown[len(shown)-1:])
	v.fresh = true
	return v, err
}
